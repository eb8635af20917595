//! Splits wide integers in two. It is done at 64 bits and then at 32, so GCC computes with nothing
//! wider than a register: its register allocator can lose half of a 64-bit value.

use std::collections::HashMap;

use crate::error::Result;
use crate::llvm::too_wide;
use crate::word::Binary::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, Xor};
use crate::word::*;

/// The low half has the width that is being split at, and the high half the rest.
#[derive(Clone, Copy)]
struct Pair {
    high: Operand,
    low: Operand,
}

struct Halves {
    /// The width of a low half.
    half: u8,
    /// The high and low halves of each wider value.
    values: HashMap<Value, [Value; 2]>,
}

/// Leaves no integer of more than `half` bits, given none of more than twice that.
pub(super) fn split(function: &mut Function, half: u8) -> Result<()> {
    number_wide_switches(function, half);
    let halves: Halves = Halves::of(function, half);
    let mut is_supported: bool = true;
    rewrite(function, |builder: &mut Builder<'_>, _, instruction: &mut Instruction| {
        let results = instruction.results.iter().map(|&result: &Value| Operand::from(result));
        if !instruction
            .args
            .iter()
            .copied()
            .chain(results)
            .any(|o: Operand| builder.function.bits(o) > half)
        {
            return None;
        }
        let results: Vec<Value> = halves.of_values(&instruction.results);
        if let Op::Call(_) | Op::Barrier = instruction.op {
            (instruction.args, instruction.results) =
                (halves.of_operands(&instruction.args), results);
            return None;
        }
        let replacements: Option<Vec<Operand>> = halves.expand(builder, instruction);
        is_supported &= replacements.is_some();
        for (result, replacement) in results.into_iter().zip(replacements.into_iter().flatten()) {
            builder.assign(result, replacement);
        }
        Some(Vec::new())
    });
    for block in &mut function.blocks {
        block.params = halves.of_values(&block.params);
        for edge in block.exit.edges_mut() {
            edge.args = halves.of_operands(&edge.args);
        }
        if let Exit::Return(results) = &mut block.exit {
            *results = halves.of_operands(results);
        }
    }
    let widths = |&bits: &u8| if bits > half { vec![whole(bits) - half, half] } else { vec![bits] };
    function.returns = function.returns.iter().flat_map(widths).collect();
    is_supported.then_some(()).ok_or_else(too_wide)
}

/// Makes a switch on a wide integer one on the number of its case.
fn number_wide_switches(function: &mut Function, half: u8) {
    for block in 0..function.blocks.len() {
        let Exit::Switch(subject, mut cases, other) = function.blocks[block].exit.clone() else {
            continue;
        };
        let bits: u8 = function.bits(subject);
        if bits <= half {
            continue;
        }
        let mut builder: Builder<'_> = Builder { function, block };
        let mut chosen: Operand = Operand::int(0, 32);
        for (number, (case, _)) in (1..).zip(&mut cases) {
            let is_this: Operand =
                builder.compare(Test::Eq, subject, Operand::Int(*case, bits), bits);
            chosen = builder.select(is_this, Operand::Int(number, 32), chosen, 32);
            *case = number;
        }
        builder.exit(Exit::Switch(chosen, cases, other));
    }
}

impl Halves {
    fn of(function: &mut Function, half: u8) -> Self {
        let values: Vec<Value> = (0..function.value_count()).map(Value).collect();
        let halve = |value: Value| {
            let bits: u8 = whole(function.bits(value));
            (bits > half)
                .then(|| (value, [function.add_value(bits - half), function.add_value(half)]))
        };
        Self { half, values: values.into_iter().filter_map(halve).collect() }
    }

    fn pair(&self, operand: Operand) -> Option<Pair> {
        let half: u8 = self.half;
        let [high, low]: [Operand; 2] = match operand {
            Operand::Value(value) => self.values.get(&value)?.map(Operand::from),
            Operand::Int(number, bits) if bits > half => [
                Operand::Int(number >> half, whole(bits) - half),
                Operand::Int(number & mask(half), half),
            ],
            Operand::Undefined(bits) => return self.pair(Operand::int(0, bits)),
            _ => return None,
        };
        Some(Pair { high, low })
    }

    fn of_operands(&self, operands: &[Operand]) -> Vec<Operand> {
        let parts = |&whole: &Operand| self.pair(whole).map_or(vec![whole], Pair::parts);
        operands.iter().flat_map(parts).collect()
    }

    fn of_values(&self, values: &[Value]) -> Vec<Value> {
        values
            .iter()
            .flat_map(|value: &Value| {
                self.values.get(value).map_or(vec![*value], |halves: &[Value; 2]| halves.to_vec())
            })
            .collect()
    }

    /// The instruction's result, or its two halves.
    fn expand(&self, builder: &mut Builder<'_>, instruction: &Instruction) -> Option<Vec<Operand>> {
        let bits: u8 = instruction
            .results
            .first()
            .map_or(0, |&result: &Value| whole(builder.function.bits(result)));
        let half: u8 = self.half;
        let high_bits: u8 = bits.saturating_sub(half);
        let result: Pair = match (&instruction.op, &instruction.args[..]) {
            (&Op::Compare(test), &[a, b]) => {
                return Some(vec![compare(builder, test, self.pair(a)?, self.pair(b)?)]);
            }
            (&Op::Store(access), &[pointer, _, value]) => {
                let value: Pair = self.pair(value)?;
                let (rest, rest_access): (Operand, Access) =
                    low_place(builder, pointer, builder.function.bits(value.high), access);
                builder.store(pointer, value.high, access);
                builder.store(rest, value.low, rest_access);
                return Some(Vec::new());
            }
            (Op::Resize, &[a]) if bits <= half => {
                return Some(vec![builder.resize(self.pair(a)?.low, bits)]);
            }
            (&Op::Load(access), &[pointer, _]) => {
                let (rest, rest_access): (Operand, Access) =
                    low_place(builder, pointer, high_bits, access);
                Pair {
                    high: builder.load(pointer, high_bits, access),
                    low: builder.load(rest, half, rest_access),
                }
            }
            (Op::Select, &[condition, yes, no]) => {
                let (yes, no): (Pair, Pair) = (self.pair(yes)?, self.pair(no)?);
                Pair {
                    high: builder.select(condition, yes.high, no.high, high_bits),
                    low: builder.select(condition, yes.low, no.low, half),
                }
            }
            (op @ (Op::Resize | Op::SignExtend), &[a]) => {
                self.widened(builder, a, *op == Op::SignExtend)
            }
            (&Op::Binary(op @ (Shl | LShr | AShr)), &[a, Operand::Int(by, _)]) => {
                let a: Pair = self.widened(builder, a, op == AShr);
                shift(builder, op, a, by.min(u128::from(half) * 2 - 1) as u8)
            }
            (&Op::Binary(op), &[a, b]) => {
                let (a, b): (Pair, Pair) =
                    (self.widened(builder, a, false), self.widened(builder, b, false));
                arithmetic(builder, op, a, b)?
            }
            _ => return None,
        };
        Some(Pair { high: builder.resize(result.high, high_bits), ..result }.parts())
    }

    /// `a` in two full halves.
    fn widened(&self, builder: &mut Builder<'_>, a: Operand, is_signed: bool) -> Pair {
        let half: u8 = self.half;
        let op: Op = if is_signed { Op::SignExtend } else { Op::Resize };
        if let Some(pair) = self.pair(a) {
            return Pair { high: builder.emit(op, &[pair.high], half), ..pair };
        }
        let low: Operand = builder.emit(op, &[a], half);
        Pair {
            high: if is_signed {
                builder.with_constant(AShr, low, (half - 1).into(), half)
            } else {
                Operand::int(0, half)
            },
            low,
        }
    }
}

impl Pair {
    fn parts(self) -> Vec<Operand> {
        vec![self.high, self.low]
    }
}

/// In memory the low half follows the high one.
fn low_place(
    builder: &mut Builder<'_>,
    pointer: Operand,
    high_bits: u8,
    access: Access,
) -> (Operand, Access) {
    let even: bool = access.even && high_bits.is_multiple_of(16);
    (builder.field(pointer, Operand::int((high_bits / 8).into(), 8)), Access { even, ..access })
}

fn compare(builder: &mut Builder<'_>, test: Test, a: Pair, b: Pair) -> Operand {
    let high_bits: u8 = builder.function.bits(a.high);
    let half: u8 = builder.function.bits(a.low);
    let unsigned: Test = match test {
        Test::Slt => Test::Ult,
        Test::Sge => Test::Uge,
        _ => test,
    };
    let is_tied: Operand = builder.compare(Test::Eq, a.high, b.high, high_bits);
    let by_low: Operand = builder.compare(unsigned, a.low, b.low, half);
    let by_high: Operand = builder.compare(test, a.high, b.high, high_bits);
    builder.select(is_tied, by_low, by_high, 1)
}

fn shift(builder: &mut Builder<'_>, op: Binary, a: Pair, by: u8) -> Pair {
    let half: u8 = builder.function.bits(a.low);
    let mut shifted =
        |op: Binary, part: Operand, by: u8| builder.with_constant(op, part, by.into(), half);
    let zero: Operand = Operand::int(0, half);
    match op {
        _ if by == 0 => a,
        Shl if by >= half => Pair { high: shifted(Shl, a.low, by - half), low: zero },
        LShr if by >= half => Pair { high: zero, low: shifted(LShr, a.high, by - half) },
        _ if by >= half => {
            Pair { high: shifted(AShr, a.high, half - 1), low: shifted(AShr, a.high, by - half) }
        }
        Shl => {
            let (kept, carried, low): (Operand, Operand, Operand) = (
                shifted(Shl, a.high, by),
                shifted(LShr, a.low, half - by),
                shifted(Shl, a.low, by),
            );
            Pair { high: builder.binary(Or, kept, carried, half), low }
        }
        _ => {
            let (kept, carried, high): (Operand, Operand, Operand) = (
                shifted(LShr, a.low, by),
                shifted(Shl, a.high, half - by),
                shifted(op, a.high, by),
            );
            Pair { high, low: builder.binary(Or, kept, carried, half) }
        }
    }
}

fn arithmetic(builder: &mut Builder<'_>, op: Binary, a: Pair, b: Pair) -> Option<Pair> {
    let half: u8 = builder.function.bits(a.low);
    let low: Operand = builder.binary(op, a.low, b.low, half);
    let high: Operand = match op {
        And | Or | Xor => builder.binary(op, a.high, b.high, half),
        Add | Sub => {
            let (smaller, larger): (Operand, Operand) =
                if op == Add { (low, a.low) } else { (a.low, b.low) };
            let carry: Operand = builder.compare(Test::Ult, smaller, larger, half);
            let carry: Operand = builder.resize(carry, half);
            let high: Operand = builder.binary(op, a.high, b.high, half);
            builder.binary(op, high, carry, half)
        }
        Mul if half == 64 => {
            let terms: [Operand; 3] = [
                high_product(builder, a.low, b.low),
                builder.binary(Mul, a.high, b.low, half),
                builder.binary(Mul, a.low, b.high, half),
            ];
            terms
                .into_iter()
                .reduce(|sum: Operand, term: Operand| builder.binary(Add, sum, term, half))?
        }
        _ => return None,
    };
    Some(Pair { high, low })
}

/// The top 64 bits of the product of two 64-bit numbers, by long multiplication in 32-bit digits.
fn high_product(builder: &mut Builder<'_>, a: Operand, b: Operand) -> Operand {
    let digits = |builder: &mut Builder<'_>, number: Operand| Pair {
        high: builder.with_constant(LShr, number, 32, 64),
        low: builder.with_constant(And, number, 0xFFFF_FFFF, 64),
    };
    let multiply_and_add = |builder: &mut Builder<'_>, a: Operand, b: Operand, carry: Operand| {
        let product: Operand = builder.binary(Mul, a, b, 64);
        builder.binary(Add, product, carry, 64)
    };
    let (a, b): (Pair, Pair) = (digits(builder, a), digits(builder, b));
    let first: Operand = builder.binary(Mul, a.low, b.low, 64);
    let first: Pair = digits(builder, first);
    let second: Operand = multiply_and_add(builder, a.high, b.low, first.high);
    let second: Pair = digits(builder, second);
    let third: Operand = multiply_and_add(builder, a.low, b.high, second.low);
    let third: Pair = digits(builder, third);
    let fourth: Operand = multiply_and_add(builder, a.high, b.high, second.high);
    builder.binary(Add, fourth, third.high, 64)
}
