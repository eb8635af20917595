//! The written programs in `programs/corpus`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{
    EVERY_PROFILE, FAST, FASTEST, PROGRAMS, Profile, Program, SMALL, Setup, is_thorough, setting,
};
use crate::{TINY_ZERO_PAGE, assert_no_faults};

pub fn corpus_file(topic: &str) -> PathBuf {
    Path::new(PROGRAMS).join(format!("corpus/{topic}.rs"))
}

/// Checks each case in `usual_profiles`, every other one with a tiny zero page.
fn check(program: &Program, usual_profiles: &[Profile]) {
    let profiles = if is_thorough() { EVERY_PROFILE } else { usual_profiles };
    let roomy = Setup::default();
    let setups = [roomy, Setup { zero_page_bytes: Some(TINY_ZERO_PAGE), ..roomy }];
    assert_no_faults(&program.compare(profiles, |_, case| {
        if is_thorough() { setups.to_vec() } else { vec![setups[program.number_of(case) % 2]] }
    }));
}

macro_rules! topics {
    ($profile:ident: $($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            let topic = stringify!($topic);
            check(&Program::read(topic, &corpus_file(topic)), &[$profile]);
        }
    )*};
}
topics!(SMALL: addressing assembly_calls calls displacements iterators memory recursion register_pairs statics text);
topics!(FAST: aggregates collections control_flow wide_integers);

macro_rules! topics_of_the_68000 {
    ($($topic:ident: $($profile:ident)*;)*) => {$(
        #[test]
        fn $topic() {
            let topic = stringify!($topic);
            check(&Program::read(topic, &corpus_file(topic)).only_for("m68k"), &[$($profile),*]);
        }
    )*};
}
topics_of_the_68000! {
    alignment: SMALL FASTEST;
    long_jumps: SMALL;
    word_registers: SMALL;
}

/// The source of `integers.rs` for one type, given with the unsigned and signed types of its width.
pub fn integers([integer, unsigned, signed]: [&str; 3]) -> String {
    fs::read_to_string(corpus_file("integers")).unwrap()
        + &format!("type T = {integer};\ntype U = {unsigned};\ntype S = {signed};\n")
}

/// Unless thorough, the types take turns, so that each case meets a signed and an unsigned one.
macro_rules! integer_types {
    ($($test:ident: $integer:ident $unsigned:ident $signed:ident, turn $turn:literal;)*) => {$(
        #[test]
        fn $test() {
            let source = integers([stringify!($integer), stringify!($unsigned), stringify!($signed)]);
            check(&Program::new(stringify!($test), &source).sampled($turn, 4), &[SMALL]);
        }
    )*};
}
integer_types! {
    integers_u8: u8 u8 i8, turn 0;
    integers_i8: i8 u8 i8, turn 2;
    integers_u16: u16 u16 i16, turn 1;
    integers_i16: i16 u16 i16, turn 3;
    integers_u32: u32 u32 i32, turn 2;
    integers_i32: i32 u32 i32, turn 0;
    integers_u64: u64 u64 i64, turn 3;
    integers_i64: i64 u64 i64, turn 1;
}

/// The 6502's convention passes only two bytes.
#[test]
fn wide_assembly_calls() {
    let mut program = Program::read("wide_assembly_calls", &corpus_file("wide_assembly_calls"));
    program.exports.extend((1..=7).map(|bytes| format!("take_{bytes}")));
    program.exports.extend((1..=4).map(|bytes| format!("give_{bytes}")));
    check(&program.only_for("z80"), &[SMALL]);
}

#[test]
fn stack_calls() {
    let mut program = Program::read("stack_calls", &corpus_file("stack_calls"));
    program.exports = vec!["take".to_owned(), "give_pointer".to_owned()];
    check(&program.only_for("m68k"), &[SMALL]);
}

#[test]
fn regressions() {
    check(&Program::read("regressions", &corpus_file("regressions")), EVERY_PROFILE);
}

/// Each `main_x` is interrupted by `handler_x`, and then by a handler that uses everything.
#[test]
fn interrupts() {
    let program = Program::read("interrupts", &corpus_file("interrupts"));
    let profiles = if is_thorough() { EVERY_PROFILE } else { &[SMALL] };
    assert_no_faults(&program.compare(profiles, |_, case| {
        let Some(topic) = case.strip_prefix("main_") else { return Vec::new() };
        let handlers = [format!("handler_{topic}"), "handler_everything".to_owned()];
        let handlers = program.cases.iter().filter(|case| handlers.contains(case));
        handlers.map(|handler| Setup { interrupt: Some(handler), ..Setup::default() }).collect()
    }));
}

#[test]
fn the_harness_notices_each_kind_of_difference() {
    let expected = [
        "output 0 is 0x01000000, not 0x00000000",
        "1 bytes too many",
        "returned, where the host panicked",
        "aborted, where the host returned",
        "panicked on line",
        "wrote to 0x1fff",
        "still running",
    ];
    assert_faults(&faulty_program("disagreeing"), &expected);
}

#[test]
fn the_harness_notices_each_misuse_of_the_z80() {
    let expected = [
        "used IY",
        "used the alternate registers",
        "used the alternate registers",
        "used I or R",
        "changed how interrupts are taken",
        "moved SP",
        "returned with SP",
        "wrote to",
        "wrote to",
        "jumped to",
    ];
    assert_faults(&faulty_program("misbehaving").only_for("z80"), &expected);
}

#[test]
fn the_harness_notices_each_misuse_of_the_68000() {
    let expected = [
        "address error",
        "address error",
        "address error",
        "not a 68000 instruction",
        "not a 68000 instruction",
        "not a 68000 instruction",
        "used TAS",
        "used SR",
        "exception 5",
        "read the write-only port",
        "no memory or port of that width",
        "a register that it should keep",
        "wrote to",
        "jumped to",
    ];
    assert_faults(&faulty_program("misbehaving_m68k").only_for("m68k"), &expected);
}

fn faulty_program(name: &str) -> Program {
    Program::read(name, &Path::new(PROGRAMS).join(format!("{name}.rs")))
}

/// On every CPU, each case must fail with its line of `expected`.
fn assert_faults(program: &Program, expected: &[&str]) {
    let faults = program.compare(&[FAST], |_, _| vec![Setup::default()]);
    assert_eq!(faults.len(), expected.len() * program.cpus.len(), "{faults:#?}");
    for (fault, expected) in faults.iter().zip(expected.iter().cycle()) {
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
#[ignore = "checks the file that KINEO_SOURCE names"]
fn own_program() {
    let file: PathBuf = setting("KINEO_SOURCE").expect("KINEO_SOURCE should name a Rust file");
    check(&Program::read("own_program", &file), EVERY_PROFILE);
}
