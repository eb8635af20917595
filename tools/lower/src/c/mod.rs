//! Writes C for GCC to compile for the 68000.
//!
//! LLVM has optimised the program and GCC chooses the instructions, so the passes here only remove
//! what C on this CPU cannot say. `docs/reference/m68k.md` explains the guards against odd addresses.

mod accesses;
mod blocks;
mod halves;
mod wide_calls;
mod write;

use crate::error::{Error, Result};
use crate::llvm::Module;
use crate::object::rust_name;
use crate::word::{Cpu, Program, Runtime, verify};
use crate::{Options, Symbol};

/// `entries` are the functions that other code calls by name.
pub(crate) fn translate(
    module: Module,
    entries: &[usize],
    options: &Options,
) -> Result<(String, Vec<Symbol>)> {
    if let Some(error) = module.unreadable.into_values().next() {
        return Err(error);
    }
    let mut program: Program = module.program;
    entries.iter().for_each(|&entry: &usize| program.functions[entry].exported = true);

    // The list grows as functions turn out to need run-time routines.
    let mut runtime: Runtime = Runtime::default();
    let mut index: usize = 0;
    while index < program.functions.len() {
        let place: String = format!("`{}`", rust_name(&program.functions[index].symbol));
        legalise(&mut program, index, &mut runtime)
            .map_err(|error: Error| error.within(|| place))?;
        index += 1;
    }
    write::program(&program, &module.pointed_to, options)
}

fn legalise(program: &mut Program, index: usize, runtime: &mut Runtime) -> Result<()> {
    blocks::replace_routines(&mut program.functions[index]);
    wide_calls::call_loops(&mut program.functions[index]);
    runtime.link(program, index, Cpu { moves_blocks: false })?;
    halves::split(&mut program.functions[index], 64)?;
    wide_calls::call_library(&mut program.functions[index]);
    halves::split(&mut program.functions[index], 32)?;
    accesses::split(&mut program.functions[index]);
    verify(&program.functions[index]).map_err(Error::unreadable)
}
