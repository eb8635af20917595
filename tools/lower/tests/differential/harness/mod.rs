//! Runs a Rust program on the host and on emulated CPUs, and compares them.

mod cpu;
mod m68k;
mod mos6502;
mod ports;
mod rustc;
mod transcript;
mod z80;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fs, panic};

use kineo_lower::Options;

pub use self::cpu::Cpu;
use self::cpu::Image;
pub use self::mos6502::Mos6502;
use self::ports::Ports;
use self::rustc::Target;
pub use self::rustc::{EVERY_PROFILE, FAST, FASTEST, Profile, SMALL};
use self::transcript::{Boot, Run};

pub const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/differential");

/// A new CPU is a line here, a file beside this one, and start-up code in `programs/runtime`.
const CPUS: &[&dyn Cpu] = &[&Mos6502, &z80::Z80, &m68k::M68k];

/// One way to lower and run a case.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Setup<'case> {
    /// A CPU that has no zero page ignores this.
    pub zero_page_bytes: Option<usize>,
    /// Another case, which is run from interrupts at random times.
    pub interrupt: Option<&'case str>,
}

/// A source file whose top-level `pub fn`s are test cases.
pub struct Program {
    pub cases: Vec<String>,
    pub cpus: Vec<&'static dyn Cpu>,
    /// The functions that its assembly routines call.
    pub exports: Vec<String>,
    pub folder: PathBuf,
    source_file: Option<PathBuf>,
}

impl Program {
    pub fn new(name: &str, source: &str) -> Self {
        let folder = setting("KINEO_SCRATCH").unwrap_or(PathBuf::from(SCRATCH)).join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("program.rs"), source).unwrap();
        let cases: Vec<String> = source
            .lines()
            .filter_map(|line| Some(line.strip_prefix("pub fn ")?.split_once('(')?.0.to_owned()))
            .collect();
        assert!(!cases.is_empty(), "{name} has no `pub fn`");
        rustc::write_root(&folder, &cases);
        Self { cases, cpus: chosen_cpus(), exports: Vec::new(), folder, source_file: None }
    }

    /// Reads `file`. Assembly routines that it calls are beside it, in `<stem>.<cpu>.s`.
    pub fn read(name: &str, file: &Path) -> Self {
        let source = fs::read_to_string(file).unwrap();
        Self { source_file: Some(file.to_owned()), ..Self::new(name, &source) }
    }

    pub fn only_for(mut self, cpu: &str) -> Self {
        self.cpus.retain(|it| it.name() == cpu);
        self
    }

    /// Unless the run is thorough or names its cases, keeps every `turns`th case from `turn` on.
    pub fn sampled(mut self, turn: usize, turns: usize) -> Self {
        if !is_thorough() && setting::<String>("KINEO_CASE").is_none() {
            self.cases = self.cases.into_iter().skip(turn).step_by(turns).collect();
            rustc::write_root(&self.folder, &self.cases);
        }
        self
    }

    pub fn number_of(&self, case: &str) -> usize {
        self.cases.iter().position(|it| it == case).unwrap()
    }

    pub fn ir(&self, cpu: &dyn Cpu, profile: Profile) -> String {
        rustc::build_ir(&self.folder, cpu.target(), profile).unwrap_or_else(|log| panic!("{log}"))
    }

    /// Runs clippy on the host's copy and on the 8-bit CPUs'.
    pub fn lint(&self) -> Result<(), String> {
        rustc::lint(&self.folder, None)?;
        rustc::lint(&self.folder, Some(rustc::EIGHT_BIT))
    }

    /// CPUs that have one target file share one run of rustc.
    pub fn ir_for_each_cpu(&self, profile: Profile) -> Vec<(&'static dyn Cpu, String)> {
        let mut built: BTreeMap<Target, String> = BTreeMap::new();
        let mut ir = |cpu: &dyn Cpu| {
            built.entry(cpu.target()).or_insert_with(|| self.ir(cpu, profile)).clone()
        };
        self.cpus.iter().map(|&cpu| (cpu, ir(cpu))).collect()
    }

    /// Returns a line for each CPU, case and setup in which the target differs from the host.
    /// `plan` gives the setups for each profile and case.
    pub fn compare<'case>(
        &self,
        profiles: &[Profile],
        plan: impl Fn(Profile, &str) -> Vec<Setup<'case>>,
    ) -> Vec<String> {
        let native = rustc::build_native(&self.folder).unwrap_or_else(|log| panic!("{log}"));
        let mut transcripts: BTreeMap<(String, usize), Vec<Boot>> = BTreeMap::new();
        let mut transcript = |case: &str, runs: usize| {
            let record = || transcript::record(&native, case, runs);
            let record = || record().unwrap_or_else(|log| panic!("{case}, on the host: {log}"));
            transcripts.entry((case.to_owned(), runs)).or_insert_with(record).clone()
        };
        let runs = setting("KINEO_RUNS").unwrap_or(if is_thorough() { 96 } else { 32 });

        let mut faults = Vec::new();
        for &profile in profiles.iter().filter(|it| is_chosen("KINEO_OPT", it.opt_level)) {
            for (cpu, ir) in self.ir_for_each_cpu(profile) {
                let folder = self.folder.join(cpu.name());
                fs::create_dir_all(&folder).unwrap();
                for case in self.cases.iter().filter(|case| is_chosen("KINEO_CASE", case)) {
                    for setup in distinct_on(cpu, plan(profile, case)) {
                        let mut handler = setup
                            .interrupt
                            .map_or(Vec::new(), |case| transcript(case, 8 * runs).swap_remove(0));
                        handler.retain(|run| run.panic_line.is_none());
                        let stem = folder.join(file_stem(case, profile, setup));
                        let result = self.build(cpu, &ir, case, setup, &stem).and_then(|image| {
                            replay(&*image, &transcript(case, runs), &handler, &stem)
                        });
                        faults.extend(result.err().map(|it| format!("{}.s: {it}", stem.display())));
                    }
                }
            }
        }
        faults
    }

    fn build(
        &self,
        cpu: &dyn Cpu,
        ir: &str,
        case: &str,
        setup: Setup<'_>,
        stem: &Path,
    ) -> Result<Box<dyn Image>, String> {
        let mut options = options_for(case);
        options.exports.clone_from(&self.exports);
        options.interrupts.extend(setup.interrupt.map(|case| format!("case_{case}")));
        options.zero_page_bytes = setup.zero_page_bytes.unwrap_or(options.zero_page_bytes);
        let lowered = panic::catch_unwind(|| cpu.lower(ir, &options))
            .map_err(|_| "kineo-lower panicked")?
            .map_err(|error| format!("refused: {error}"))?;
        fs::write(stem.with_extension(cpu.source_extension()), lowered.source).unwrap();
        let routines =
            self.source_file.as_ref().map(|it| it.with_extension(format!("{}.s", cpu.name())));
        cpu.link(stem, &options, routines.as_deref().filter(|file| file.exists()))
    }
}

fn chosen_cpus() -> Vec<&'static dyn Cpu> {
    let mut cpus = CPUS.to_vec();
    cpus.retain(|cpu| is_chosen("KINEO_CPU", cpu.name()));
    assert!(!cpus.is_empty(), "KINEO_CPU names no CPU");
    cpus
}

/// `setups`, less those that would give `cpu` the same program again.
fn distinct_on<'case>(cpu: &dyn Cpu, setups: Vec<Setup<'case>>) -> Vec<Setup<'case>> {
    let mut distinct = Vec::new();
    for mut setup in setups {
        setup.zero_page_bytes.take_if(|_| !cpu.has_zero_page());
        if !distinct.contains(&setup) {
            distinct.push(setup);
        }
    }
    distinct
}

/// Options that make `case` the program's entry, so that the other cases are left out.
pub fn options_for(case: &str) -> Options {
    let mut options = Options::default();
    options.main = format!("case_{case}");
    options.recursion_bytes = 1024;
    options
}

fn replay(image: &dyn Image, boots: &[Boot], handler: &[Run], stem: &Path) -> Result<(), String> {
    let trace = setting::<String>("KINEO_TRACE").map(|_| stem.with_extension("trace"));
    let mut interrupts = 0;
    for (boot, seed) in boots.iter().zip(0..) {
        let mut ports = Ports::new(boot, handler);
        image.run(&mut ports, seed, trace.as_deref());
        ports.verdict().unwrap().clone()?;
        interrupts += ports.interrupts_served(handler);
    }
    if interrupts == 0 && !handler.is_empty() {
        return Err("no interrupt was served".to_owned());
    }
    Ok(())
}

fn file_stem(case: &str, profile: Profile, setup: Setup<'_>) -> String {
    let zero_page = setup.zero_page_bytes.map_or(String::new(), |bytes| format!("-zp{bytes}"));
    let interrupt = setup.interrupt.map_or(String::new(), |case| format!("-with-{case}"));
    format!("{case}-O{}{zero_page}{interrupt}", profile.opt_level)
}

/// The value of an environment variable.
pub fn setting<T: FromStr>(name: &str) -> Option<T> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be {text:?}")))
}

pub fn is_thorough() -> bool {
    setting::<String>("KINEO_THOROUGH").is_some()
}

fn is_chosen(variable: &str, name: &str) -> bool {
    setting::<String>(variable).is_none_or(|chosen| chosen.split(',').any(|it| it == name))
}

/// Returns what `command` prints, or its complaint.
fn run(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    if !output.status.success() {
        // SDCC's tools complain on both streams.
        let log = String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
        return Err(format!("{name} failed ({}): {log}", output.status));
    }
    Ok(String::from_utf8(output.stdout).unwrap())
}
