//! Seeded random programs.

use std::fs;

use crate::harness::{EVERY_PROFILE, FAST, Program, Setup, is_thorough, setting};
use crate::{TINY_ZERO_PAGE, assert_no_faults, generator};

#[test]
fn random_programs() {
    let first: u64 = setting("KINEO_SEED").unwrap_or(0);
    let count: u64 = setting("KINEO_COUNT").unwrap_or(1);
    let (mut faults, mut functions) = (Vec::new(), 0);
    for seed in first..first + count {
        let source = generator::program(seed);
        functions += source.lines().filter(|line| is_random_function(line)).count();
        let program = Program::new(&format!("random{seed}"), &source);
        let cases = &program.cases;
        let found = program.compare(EVERY_PROFILE, |profile, case| {
            let number = program.number_of(case);
            let roomy = Setup::default();
            let tight = Setup { zero_page_bytes: Some(TINY_ZERO_PAGE), ..roomy };
            let interrupted =
                Setup { interrupt: Some(&cases[(number + 1) % cases.len()]), ..roomy };
            let level =
                EVERY_PROFILE.iter().position(|it| it.opt_level == profile.opt_level).unwrap();
            // Each case meets every opt-level and every setup, or in a sample one of each.
            let setup = [interrupted, roomy, tight][(number / 3 + number + 2 * level) % 3];
            Vec::from_iter((is_thorough() || level == number % 3).then_some(setup))
        });
        // A long run would fill the disk. One seed on its own is somebody debugging.
        if found.is_empty() && count > 1 {
            fs::remove_dir_all(&program.folder).unwrap();
        }
        found.iter().for_each(|fault| println!("{fault}"));
        faults.extend(found);
    }
    println!("{functions} functions in {count} programs");
    assert_no_faults(&faults);
}

/// GCC loses half of a 64-bit value in this one, unless `kineo-lower` has split it.
#[test]
fn a_wide_value_among_many_on_the_68000() {
    let program = Program::new("wide_among_many", &generator::program(1012)).only_for("m68k");
    assert!(program.cases.iter().any(|case| case == "case2"));
    let setups = |_, case: &str| Vec::from_iter((case == "case2").then(Setup::default));
    assert_no_faults(&program.compare(&[FAST], setups));
}

fn is_random_function(line: &str) -> bool {
    line.contains("unsafe fn top(") || line.contains("unsafe fn helper")
}
