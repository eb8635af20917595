//! C for operands and for the operations that have a result and no effect.
//!
//! Every value is held in the smallest unsigned type that fits, with the bytes above its own clear.
//! Nothing is computed in a signed type that could overflow.

use crate::word::*;

const fn type_bits(bits: u8) -> u8 {
    whole(bits).next_power_of_two()
}

pub(super) const fn unsigned_type(bits: u8) -> &'static str {
    match type_bits(bits) {
        8 => "u8",
        16 => "u16",
        _ => "u32",
    }
}

pub(super) fn number(number: u128) -> String {
    format!("{number:#x}u")
}

pub(super) fn operand(operand: Operand) -> String {
    match operand {
        Operand::Value(value) => format!("v{}", value.0),
        // A constant must be of the same type as a variable, or C would widen what it meets.
        Operand::Int(value, bits) => format!("({}){}", unsigned_type(bits), number(value)),
        Operand::Undefined(bits) => format!("({})0", unsigned_type(bits)),
        Operand::Address(object, 0) => format!("(u32)o{}", object.0),
        Operand::Address(object, offset) => format!("(u32)((u8 *)o{} + {offset})", object.0),
    }
}

fn signed_operand(function: &Function, a: Operand) -> String {
    let bits: u8 = whole(function.bits(a));
    match (type_bits(bits), type_bits(bits) - bits) {
        (held, 0) => format!("(s{held}){}", operand(a)),
        (held, spare) => format!("((s{held})({} << {spare}) >> {spare})", operand(a)),
    }
}

pub(super) fn comparison(function: &Function, test: Test, sides: [Operand; 2]) -> String {
    let [a, b]: [String; 2] =
        sides.map(
            |side: Operand| {
                if test.is_signed() { signed_operand(function, side) } else { operand(side) }
            },
        );
    let sign: &str = match test {
        Test::Eq => "==",
        Test::Ne => "!=",
        Test::Ult | Test::Slt => "<",
        Test::Uge | Test::Sge => ">=",
    };
    format!("{a} {sign} {b}")
}

/// The result of `instruction`, if that is all that it does.
pub(super) fn pure(function: &Function, instruction: &Instruction) -> Option<String> {
    let expression: String = match (&instruction.op, &instruction.args[..]) {
        (&Op::Binary(op), &[a, b]) => binary(function, op, a, b),
        // As a pointer, GCC sees the addressing modes.
        (Op::Offset(_), &[a, b]) => format!("(u32)((u8 *){} + {})", operand(a), operand(b)),
        (&Op::Compare(test), &[a, b]) => comparison(function, test, [a, b]),
        (Op::Select, &[condition, yes, no]) => {
            format!("{} ? {} : {}", operand(condition), operand(yes), operand(no))
        }
        (Op::Resize, &[a]) => operand(a),
        (Op::SignExtend, &[a]) => signed_operand(function, a),
        _ => return None,
    };
    let bits: u8 = whole(function.bits(instruction.results[0]));
    Some(if bits == type_bits(bits) {
        expression
    } else {
        format!("({expression}) & {}", number(mask(bits)))
    })
}

fn binary(function: &Function, op: Binary, a: Operand, b: Operand) -> String {
    let signed = |side: Operand| signed_operand(function, side);
    let sign: &str = match op {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::UDiv | Binary::SDiv => "/",
        Binary::URem | Binary::SRem => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Shl => "<<",
        Binary::LShr | Binary::AShr => ">>",
    };
    match op {
        Binary::SDiv | Binary::SRem => format!("{} {sign} {}", signed(a), signed(b)),
        Binary::AShr => format!("{} {sign} {}", signed(a), operand(b)),
        // C would do these in `int`.
        Binary::Mul | Binary::Shl if function.bits(a) <= 16 => {
            format!("(u32){} {sign} {}", operand(a), operand(b))
        }
        _ => format!("{} {sign} {}", operand(a), operand(b)),
    }
}
