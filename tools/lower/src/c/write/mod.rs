//! The C file: the run-time routines, declarations, functions, and then the data.

mod code;
mod counters;
mod data;
mod expressions;

use std::collections::{BTreeMap, BTreeSet};

use super::wide_calls::is_in_library;
use crate::error::Result;
use crate::layout::{self, Labels};
use crate::object::{ObjectId, Storage};
use crate::word::*;
use crate::{Options, Symbol};

const PRELUDE: &str = include_str!("../runtime/prelude.c");
const WIDE_ARITHMETIC: &str = include_str!("../runtime/wide.c");
const ROUTINES: [&str; 2] =
    [include_str!("../runtime/arithmetic.s"), include_str!("../runtime/memory.s")];

struct Writer<'p> {
    program: &'p Program,
    labels: Labels,
    /// The functions that code which GCC compiled from somebody's C may call.
    shared: BTreeSet<usize>,
    /// Those that check the stack's depth. Every cycle of calls has one.
    may_recur: BTreeSet<usize>,
    /// A name for each external routine and each way of calling it.
    externals: BTreeMap<(&'p str, Signature), String>,
}

/// The widths of a function's parameters and results, in whole bytes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    params: Vec<u8>,
    results: Vec<u8>,
}

pub(super) fn program(
    program: &Program,
    pointed_to: &[usize],
    options: &Options,
) -> Result<(String, Vec<Symbol>)> {
    let operands = program
        .functions
        .iter()
        .flat_map(|function: &Function| &function.blocks)
        .flat_map(Block::operands);
    let named = operands.filter_map(|operand: Operand| match operand {
        Operand::Address(object, _) => Some(object),
        _ => None,
    });
    let used: BTreeSet<ObjectId> = layout::reached_objects(named, &program.objects);
    let exported =
        (0..program.functions.len()).filter(|&index: &usize| program.functions[index].exported);
    let mut writer: Writer<'_> = Writer {
        program,
        labels: Labels::new(program, &used),
        shared: exported.chain(pointed_to.iter().copied()).collect(),
        may_recur: may_recur(program, pointed_to),
        externals: BTreeMap::new(),
    };
    let mut text: String = PRELUDE.to_owned();
    if options.wide_arithmetic || program.functions.iter().any(calls_wide_arithmetic) {
        text += WIDE_ARITHMETIC;
    }
    text += &as_assembly(&ROUTINES.concat());
    text += &format!(
        "void abort_program(void) {} __attribute__((noreturn));\n",
        asm_name(&options.abort)?
    );
    text += &format!("extern u8 stack_limit[] {};\n", asm_name(&options.stack_limit)?);
    text += &writer.declare_externals()?;
    text += &writer.declare_objects(&used)?;
    for index in 0..program.functions.len() {
        text += &writer.declare_function(index)?;
    }
    for index in 0..program.functions.len() {
        text += &writer.function(index)?;
    }
    text += &as_assembly(&writer.data(&used)?);
    Ok((text, writer.labels.symbols(program)))
}

fn calls_wide_arithmetic(function: &Function) -> bool {
    function.instructions().any(|it: &Instruction| {
        matches!(&it.op, Op::Call(Callee::External(symbol)) if is_in_library(symbol))
    })
}

fn may_recur(program: &Program, pointed_to: &[usize]) -> BTreeSet<usize> {
    let graph: CallGraph = CallGraph::new(program);
    let calls_on =
        |call: &Instruction| matches!(call.op, Op::Call(Callee::Function(_) | Callee::Pointer));
    let by_pointer = pointed_to
        .iter()
        .copied()
        .filter(|&index: &usize| program.functions[index].instructions().any(calls_on));
    (0..program.functions.len())
        .filter(|&index: &usize| graph.is_recursive(index))
        .chain(by_pointer)
        .collect()
}

impl<'p> Writer<'p> {
    fn declare_externals(&mut self) -> Result<String> {
        let mut text: String = String::new();
        for function in &self.program.functions {
            for call in function.instructions() {
                let Op::Call(Callee::External(symbol)) = &call.op else { continue };
                let key: (&'p str, Signature) =
                    (symbol, Signature::of_call(function, &call.args, &call.results));
                if !self.externals.contains_key(&key) {
                    let name: String = format!("e{}", self.externals.len());
                    text += &format!("{} {};\n", key.1.declaration(&name), asm_name(symbol)?);
                    self.externals.insert(key, name);
                }
            }
        }
        Ok(text)
    }

    /// With no size, GCC can assume nothing about an access past the end of an external one.
    fn declare_objects(&self, used: &BTreeSet<ObjectId>) -> Result<String> {
        let mut text: String = String::new();
        for &id in used {
            if !matches!(self.program.objects[id].storage, Storage::Local(_)) {
                text += &format!("extern u8 o{}[] {};\n", id.0, asm_name(self.label_of(id))?);
            }
        }
        Ok(text)
    }

    fn declare_function(&self, index: usize) -> Result<String> {
        // Only assembly names a function whose address is taken, and GCC does not read that.
        let is_shared: bool = self.shared.contains(&index);
        let attributes: &str = if is_shared { " __attribute__((used))" } else { "" };
        Ok(format!(
            "{} {}{attributes};\n",
            self.header(index),
            asm_name(&self.labels.routines[index])?
        ))
    }

    fn header(&self, index: usize) -> String {
        let function: &Function = &self.program.functions[index];
        let signature: Signature = Signature::of(function);
        let linkage: &str = if function.exported { "" } else { "static " };
        let result: &str =
            if self.returns_pointer(index) { "void *" } else { signature.result_type() };
        format!("{linkage}{result} f{index}({})", signature.parameters())
    }

    /// GCC returns a pointer in both a0 and d0, and its callers take it from a0. Any 32-bit result
    /// may be one.
    fn returns_pointer(&self, index: usize) -> bool {
        self.shared.contains(&index) && self.program.functions[index].returns == [32]
    }

    fn label_of(&self, object: ObjectId) -> &str {
        match self.program.objects[object].storage {
            Storage::Code(function) => &self.labels.routines[function],
            _ => &self.labels.objects[object.0],
        }
    }
}

impl Signature {
    fn of(function: &Function) -> Self {
        Self {
            params: function.blocks[0]
                .params
                .iter()
                .map(|&param: &Value| whole(function.bits(param)))
                .collect(),
            results: function.returns.iter().map(|&bits: &u8| whole(bits)).collect(),
        }
    }

    fn of_call(caller: &Function, args: &[Operand], results: &[Value]) -> Self {
        Self {
            params: args.iter().map(|&arg: &Operand| whole(caller.bits(arg))).collect(),
            results: results.iter().map(|&result: &Value| whole(caller.bits(result))).collect(),
        }
    }

    /// Two results come back in d0 and d1, as the halves of a `u64`.
    fn returns_pair(&self) -> bool {
        self.results.len() == 2
    }

    /// The results that come back through pointers, which follow the other parameters.
    fn stored_results(&self) -> &[u8] {
        if self.returns_pair() { &[] } else { self.results.get(1..).unwrap_or_default() }
    }

    fn result_type(&self) -> &'static str {
        match self.results.first() {
            Some(_) if self.returns_pair() => "u64",
            Some(&bits) => expressions::unsigned_type(bits),
            None => "void",
        }
    }

    fn parameters(&self) -> String {
        let plain =
            |(at, &bits): (usize, &u8)| format!("{} a{at}", expressions::unsigned_type(bits));
        let pointer = |(at, &bits): (usize, &u8)| {
            format!("volatile {} *r{at}", expressions::unsigned_type(bits))
        };
        let stored = self.stored_results().iter().enumerate().map(pointer);
        let all: Vec<String> = self.params.iter().enumerate().map(plain).chain(stored).collect();
        if all.is_empty() { "void".to_owned() } else { all.join(", ") }
    }

    fn declaration(&self, name: &str) -> String {
        format!("{} {name}({})", self.result_type(), self.parameters())
    }
}

/// Every name in the C is one of ours, so no symbol can clash with a keyword or a built-in.
fn asm_name(symbol: &str) -> Result<String> {
    layout::check_symbol(symbol, "GNU as", &[])?;
    Ok(format!("__asm__(\"{symbol}\")"))
}

/// Wraps assembly that has no backslash, and leaves out its comments.
fn as_assembly(assembly: &str) -> String {
    let statements =
        assembly.lines().filter_map(|line: &str| line.split('|').next()).map(str::trim);
    let quoted = |line: &str| format!("    \"{}\\n\"\n", line.replace('"', "\\\""));
    let lines: String = statements.filter(|line: &&str| !line.is_empty()).map(quoted).collect();
    format!("\n__asm__(\n{lines}    \".text\\n\");\n\n")
}
