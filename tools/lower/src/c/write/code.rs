//! A function's variables and statements. `v` is a value, `n` what an edge passes for a block's
//! parameter, and `o` an object.

use std::collections::BTreeSet;

use super::counters::Counter;
use super::expressions::{self, operand, unsigned_type};
use super::{Signature, Writer};
use crate::error::{Error, Result};
use crate::object::{Object, ObjectId, Storage, rust_name};
use crate::word::*;

/// GCC can read the middle two bytes of anything wider than this as one word, at an odd address.
const WIDEST_SAFE_READ: u8 = 16;
/// The stack pointer is only ever even.
const STACK_ALIGNMENT: usize = 2;

impl Writer<'_> {
    pub(super) fn function(&self, index: usize) -> Result<String> {
        let function: &Function = &self.program.functions[index];
        let order: Vec<usize> = function.cfg().order;
        let uses: Vec<usize> = function.use_counts();
        let mut lines: Vec<String> = self.locals(function);
        lines.extend(variables(function));
        lines.extend(self.may_recur.contains(&index).then(|| "CHECK_STACK();".to_owned()));
        for (at, &param) in function.blocks[0].params.iter().enumerate() {
            lines.push(format!("n{} = a{at};{}", param.0, guard(function, 'n', param)));
        }
        for number in order {
            let block: &Block = &function.blocks[number];
            lines.push(format!("b{number}:;"));
            lines.extend(block.params.iter().map(|param: &Value| format!("v{0} = n{0};", param.0)));
            let counter: Option<Counter<'_>> = Counter::ending(block, function, &uses);
            for (at, instruction) in block.instructions.iter().enumerate() {
                if counter.as_ref().is_some_and(|it: &Counter<'_>| it.instructions.contains(&at)) {
                    continue;
                }
                let place = || format!("`{}`", rust_name(&function.symbol));
                lines.push(
                    self.statement(function, instruction)
                        .map_err(|error: Error| error.within(place))?,
                );
            }
            lines.push(match counter {
                Some(counter) => self.step_and_branch(function, number, &counter),
                None => self.exit(index, &block.exit),
            });
        }
        Ok(format!(
            "\n// {}\n{} {{\n    {}\n}}\n",
            self.labels.routines[index],
            self.header(index),
            lines.join("\n    ")
        ))
    }

    /// The object on the stack that `operand` points into.
    fn local_in(&self, operand: Operand) -> Option<ObjectId> {
        let Operand::Address(id, _) = operand else { return None };
        matches!(self.program.objects[id].storage, Storage::Local(_)).then_some(id)
    }

    fn locals(&self, function: &Function) -> Vec<String> {
        let operands = function.blocks.iter().flat_map(Block::operands);
        let locals: BTreeSet<ObjectId> =
            operands.filter_map(|it: Operand| self.local_in(it)).collect();
        let declare = |id: ObjectId| {
            let (Object { size, align, .. }, number): (&Object, usize) =
                (&self.program.objects[id], id.0);
            match align.checked_sub(STACK_ALIGNMENT) {
                None => format!("u8 o{number}[{size}];"),
                Some(0) => format!("u8 o{number}[{size}] EVEN;"),
                Some(slack) => format!(
                    "u8 room{number}[{size} + {slack}] EVEN; u32 o{number} = ((u32)room{number} + {slack}) & -{align};"
                ),
            }
        };
        locals.into_iter().map(declare).collect()
    }

    fn step_and_branch(&self, function: &Function, block: usize, counter: &Counter<'_>) -> String {
        let Counter { pointer, bits, step, if_zero, otherwise, .. }: Counter<'_> = *counter;
        let name: &str = if step < 0 { "subq" } else { "addq" };
        let size: char = match bits {
            8 => 'b',
            16 => 'w',
            _ => 'l',
        };
        let is_fixed: bool =
            matches!(pointer, Operand::Address(..)) && self.local_in(pointer).is_none();
        let form: &str = if is_fixed { "STEP_FIXED" } else { "STEP" };
        format!(
            "{form}(\"{name}.{size} #{}\", *({} *){}, z{block}); {} z{block}: {}",
            step.abs(),
            unsigned_type(bits),
            operand(pointer),
            jump(function, otherwise),
            jump(function, if_zero)
        )
    }

    fn statement(&self, function: &Function, instruction: &Instruction) -> Result<String> {
        let place = |pointer: Operand, bits: u8, is_volatile: bool| {
            let qualifier: &str = if is_volatile { "volatile " } else { "" };
            format!("*({qualifier}{} *){}", unsigned_type(bits), operand(pointer))
        };
        Ok(match (&instruction.op, &instruction.args[..], &instruction.results[..]) {
            (Op::Load(access), &[pointer, _], &[result]) => {
                let read: String = place(pointer, function.bits(result), access.volatile);
                format!("v{} = {read};{}", result.0, guard(function, 'v', result))
            }
            (Op::Store(access), &[pointer, _, value], _) => {
                format!(
                    "{} = {};",
                    place(pointer, function.bits(value), access.volatile),
                    operand(value)
                )
            }
            (Op::Barrier, exposed, _) => {
                let inputs: Vec<String> = exposed
                    .iter()
                    .map(|&arg: &Operand| format!("\"g\"({})", operand(arg)))
                    .collect();
                format!("__asm__ volatile(\"\" : : {} : \"memory\");", inputs.join(", "))
            }
            (Op::Call(callee), args, results) => self.call(function, callee, args, results)?,
            (_, _, [result]) if let Some(expression) = expressions::pure(function, instruction) => {
                format!("v{} = {expression};", result.0)
            }
            (op, ..) => return Err(Error::unreadable(format!("{op:?} has the wrong operands"))),
        })
    }

    fn call(
        &self,
        caller: &Function,
        callee: &Callee,
        args: &[Operand],
        results: &[Value],
    ) -> Result<String> {
        let (pointer, args): (&[Operand], &[Operand]) =
            args.split_at(usize::from(*callee == Callee::Pointer));
        let signature: Signature = Signature::of_call(caller, args, results);
        let name: String = match callee {
            &Callee::Function(index)
                if Signature::of(&self.program.functions[index]) == signature =>
            {
                format!("{}f{index}", if self.returns_pointer(index) { "(u32)" } else { "" })
            }
            Callee::External(symbol) => {
                self.externals[&(symbol.as_str(), signature.clone())].clone()
            }
            Callee::Pointer => {
                format!("(({}){})", signature.declaration("(*)"), operand(pointer[0]))
            }
            _ => return Err(Error::new("it calls a function with the wrong signature")),
        };
        let stored: &[u8] = signature.stored_results();
        let places = (0..stored.len()).map(|at: usize| format!("&t{at}"));
        let args: Vec<String> = args.iter().copied().map(operand).chain(places).collect();
        let call: String = format!("{name}({})", args.join(", "));
        Ok(match results {
            [] => format!("{call};"),
            [result] => format!("v{} = {call};", result.0),
            [first, second] if signature.returns_pair() => {
                format!("{{ u64 t = {call}; v{} = t >> 32; v{} = t; }}", first.0, second.0)
            }
            [first, rest @ ..] => {
                let declare =
                    |(at, &bits): (usize, &u8)| format!("volatile {} t{at}; ", unsigned_type(bits));
                let fetch = |(at, result): (usize, &Value)| format!("v{} = t{at}; ", result.0);
                let before: String = stored.iter().enumerate().map(declare).collect();
                let after: String = rest.iter().enumerate().map(fetch).collect();
                format!("{{ {before}v{} = {call}; {after}}}", first.0)
            }
        })
    }

    fn exit(&self, index: usize, exit: &Exit) -> String {
        let function: &Function = &self.program.functions[index];
        let jump = |edge: &Edge| jump(function, edge);
        match exit {
            Exit::Jump(edge) => jump(edge),
            Exit::Branch(test, sides, [yes, no]) => {
                format!(
                    "if ({}) {{ {} }} {}",
                    expressions::comparison(function, *test, *sides),
                    jump(yes),
                    jump(no)
                )
            }
            Exit::Switch(subject, cases, other) => {
                let case = |(number, edge): &(u128, Edge)| {
                    format!("\n    case {}: {}", expressions::number(*number), jump(edge))
                };
                let cases: String = cases.iter().map(case).collect();
                format!(
                    "switch ({}) {{{cases}\n    default: {}\n    }}",
                    operand(*subject),
                    jump(other)
                )
            }
            Exit::Return(results) => {
                match results.iter().copied().map(operand).collect::<Vec<String>>().as_slice() {
                    [] => "return;".to_owned(),
                    [result] if self.returns_pointer(index) => format!("return (void *){result};"),
                    [first, second] if Signature::of(function).returns_pair() => {
                        format!("return JOIN({first}, {second});")
                    }
                    [first, rest @ ..] => {
                        let store = |(at, result): (usize, &String)| format!("*r{at} = {result}; ");
                        format!(
                            "{}return {first};",
                            rest.iter().enumerate().map(store).collect::<String>()
                        )
                    }
                }
            }
            Exit::Abort => "abort_program();".to_owned(),
            Exit::Unreachable => "__builtin_unreachable();".to_owned(),
        }
    }
}

fn jump(function: &Function, edge: &Edge) -> String {
    let pass = |(param, &arg): (&Value, &Operand)| format!("n{} = {}; ", param.0, operand(arg));
    let passed: String = function.blocks[edge.to].params.iter().zip(&edge.args).map(pass).collect();
    format!("{passed}goto b{};", edge.to)
}

/// What follows the reading of a variable from memory.
fn guard(function: &Function, letter: char, value: Value) -> String {
    let is_at_risk: bool = function.bits(value) > WIDEST_SAFE_READ;
    if is_at_risk { format!(" IN_REGISTER({letter}{});", value.0) } else { String::new() }
}

fn variables(function: &Function) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for block in &function.blocks {
        let of = |value: &Value| unsigned_type(function.bits(*value));
        let results =
            block.instructions.iter().flat_map(|instruction: &Instruction| &instruction.results);
        lines.extend(
            block.params.iter().map(|param: &Value| format!("{0} v{1}, n{1};", of(param), param.0)),
        );
        lines.extend(results.map(|result: &Value| format!("{} v{};", of(result), result.0)));
    }
    lines
}
