//! Lowers the LLVM IR of a whole Rust program to 6502 assembly for ca65, Z80 assembly for sdasz80,
//! or C that GCC compiles for the 68000.
//!
//! This crate is internal to kineo: its API changes whenever `cargo kineo` needs it to.
//!
//! For an 8-bit CPU the program passes through four forms, each a folder:
//!
//! 1. `llvm` reads the text, as far as the entry points reach.
//! 2. `word` makes every call direct, narrows integers by their ranges, and replaces what the CPU
//!    has no instruction for.
//! 3. `byte` splits words into bytes and drops those that are not needed.
//! 4. `mos6502` or `z80` chooses instructions and registers, and writes the source.
//!
//! Only the last is particular to one CPU. For the 68000, `c` takes over after the first.

mod byte;
mod c;
mod cfg;
mod data_layout;
mod error;
mod layout;
mod liveness;
mod llvm;
mod mos6502;
mod object;
mod rustc_flags;
mod word;
mod z80;

use data_layout::DataLayout;
pub use error::Error;
pub use rustc_flags::{AVR_FLAGS, PROFILE, RUSTC_FLAGS};

/// The flags that `m68k-linux-gnu-gcc` must compile the result of [`to_c`] with.
pub const GCC_FLAGS: &[&str] = &[
    "-m68000",
    "-O2",
    "-w",
    "-ffreestanding",
    "-ffunction-sections",
    "-fno-pic",
    "-fomit-frame-pointer",
    "-fno-asynchronous-unwind-tables",
    // LLVM has inlined what it should, and kept to `#[inline(never)]`.
    "-fno-inline",
    // A 16-bit entry overflows without an error in a function of more than 32 KiB.
    "-mlong-jump-table-offsets",
    // Pointers are integers in this C, and zero is an address like any other.
    "-fno-strict-aliasing",
    "-fno-tree-pta",
    "-fwrapv-pointer",
    "-fno-delete-null-pointer-checks",
    // When it moves a store out of a loop, this GCC repeats the volatile ones beside it.
    "-fno-tree-loop-im",
    // This GCC ignores `-mstrict-align`, so these passes would join bytes into words at odd addresses.
    "-fno-store-merging",
    "-fdisable-tree-bswap",
    "-fno-tree-vectorize",
    "-fno-tree-loop-distribute-patterns",
];

/// How the program meets the assembly that it is linked with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The exported function that start-up code calls. On an 8-bit CPU it initialises the
    /// program's statics.
    pub main: String,
    /// Other exported functions that assembly calls on the main thread, once `main` has begun.
    pub exports: Vec<String>,
    /// Exported functions that interrupt handlers call, after saving A, X and Y; or AF, BC, DE, HL
    /// and IX; or d0, d1, a0 and a1. On an 8-bit CPU each gets its own copy of all that it reaches.
    /// Those that the program does not define are ignored.
    pub interrupts: Vec<String>,
    /// The assembly routine to jump to on an abort or a stack overflow.
    pub abort: String,
    /// On the Z80 and the 68000, the symbol at the lowest address that the stack may reach. Only
    /// functions that may be recursive refer to it.
    pub stack_limit: String,
    /// On the 6502, `extern` statics whose names start with this are in the zero page.
    pub zero_page_prefix: String,
    /// On the 6502, how many bytes of zero page the program may take.
    pub zero_page_bytes: usize,
    /// On an 8-bit CPU, the size of the stack that recursive functions use, if there are any.
    pub recursion_bytes: usize,
    /// On the 68000, include GCC's 64-bit routines even if only C that is linked in needs them.
    pub wide_arithmetic: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            main: "main".to_owned(),
            exports: Vec::new(),
            interrupts: Vec::new(),
            abort: "abort".to_owned(),
            stack_limit: "stack_limit".to_owned(),
            zero_page_prefix: "zp_".to_owned(),
            zero_page_bytes: 192,
            recursion_bytes: 256,
            wide_arithmetic: false,
        }
    }
}

/// A lowered program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lowered {
    /// One source file.
    pub source: String,
    /// The label of each function and static in it.
    pub symbols: Vec<Symbol>,
    /// The `defmt` symbols that the program uses, with its version and encoding markers.
    pub log_symbols: Vec<LogSymbol>,
}

/// A function or static, for maps and messages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// Its assembly label.
    pub label: String,
    /// Its path in Rust, such as `game::Actor::update`.
    pub rust_name: String,
}

/// A `defmt` symbol. It takes no memory: its address is the number that the program logs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LogSymbol {
    /// Its name, which for a format string is JSON.
    pub name: String,
    /// Its address in the `.defmt` section.
    pub address: u16,
}

/// Lowers `ir`, the text that `rustc --emit=llvm-ir` writes after fat LTO, for ca65.
///
/// # Errors
///
/// If the program needs something that is not supported, such as floating point. With line tables
/// in the IR, the error names the function and line even when they were inlined.
pub fn to_6502(ir: &str, options: &Options) -> Result<Lowered, Error> {
    for_8_bits(ir, options, word::Cpu { moves_blocks: false }, mos6502::assemble)
}

/// As [`to_6502`], for the Z80 and sdasz80.
///
/// Code, constants and variables are in the areas `CODE`, `RODATA` and `BSS`. The link must start
/// an area named `ALIGN<n>_...` at a multiple of `n`.
///
/// # Errors
///
/// As [`to_6502`].
pub fn to_z80(ir: &str, options: &Options) -> Result<Lowered, Error> {
    for_8_bits(ir, options, word::Cpu { moves_blocks: true }, z80::assemble)
}

/// As [`to_6502`], for the 68000: C to compile with [`GCC_FLAGS`], and link without libgcc.
///
/// Each function and static has a section of its own under `.text`, `.rodata`, `.data` or `.bss`,
/// or its `#[link_section]`. The loader must give statics their first values.
///
/// # Errors
///
/// As [`to_6502`].
pub fn to_c(ir: &str, options: &Options) -> Result<Lowered, Error> {
    lower(ir, options, DataLayout::M68k, |module: llvm::Module, entries: &[Vec<usize>]| {
        c::translate(module, &entries.concat(), options)
    })
}

fn for_8_bits(
    ir: &str,
    options: &Options,
    cpu: word::Cpu,
    assemble: impl FnOnce(word::Program, &Options) -> Result<(String, Vec<Symbol>), Error>,
) -> Result<Lowered, Error> {
    lower(ir, options, DataLayout::EightBit, |module: llvm::Module, entries: &[Vec<usize>]| {
        assemble(word::prepare(module, entries, options.recursion_bytes, cpu)?, options)
    })
}

/// `write` is given the module, and each thread's exported functions.
fn lower(
    ir: &str,
    options: &Options,
    layout: DataLayout,
    write: impl FnOnce(llvm::Module, &[Vec<usize>]) -> Result<(String, Vec<Symbol>), Error>,
) -> Result<Lowered, Error> {
    // Exports have a thread of their own, since assembly that Rust has called may call them.
    let mut threads: Vec<&[String]> = vec![std::slice::from_ref(&options.main), &options.exports];
    threads.extend(options.interrupts.chunks(1));
    let (module, entries): (llvm::Module, Vec<Vec<usize>>) = llvm::read(ir, &threads, layout)?;
    if entries[0].is_empty() || entries[1].len() < options.exports.len() {
        let required: Vec<&str> =
            threads[..2].iter().copied().flatten().map(String::as_str).collect();
        return Err(Error::new(format!("it must export `{}`", required.join("` and `"))));
    }
    let log_symbols: Vec<LogSymbol> = module.log_symbols.clone();
    let (source, symbols): (String, Vec<Symbol>) = write(module, &entries)?;
    Ok(Lowered { source, symbols, log_symbols })
}
