//! Compiles a test program with stock rustc: natively, or to LLVM IR.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use super::{PROGRAMS, run};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A file in `targets/`, and the flags and profile settings that it alone needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    machine: &'static str,
    own_flags: &'static [&'static str],
    own_settings: &'static [&'static str],
}

/// The 8-bit machines' files differ only in their vendor, which no test program reads.
pub const EIGHT_BIT: Target =
    Target { machine: "nes", own_flags: kineo_lower::AVR_FLAGS, own_settings: &[] };
/// LLVM's own code generator does run on `compiler_builtins`, and crashes at opt-level `s`.
pub const AMIGA: Target = Target {
    machine: "amiga",
    own_flags: &[],
    own_settings: &["package.compiler_builtins.opt-level=2"],
};

impl Target {
    fn file(self) -> PathBuf {
        Path::new(REPOSITORY).join(format!("targets/{}.json", self.machine))
    }

    fn flags(self) -> Vec<&'static str> {
        [kineo_lower::RUSTC_FLAGS, self.own_flags].concat()
    }
}

/// How the target's copy of a program is optimised.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub opt_level: &'static str,
    /// Whether the panic handler reports the line. If not, LLVM merges every panic into one.
    pub locate_panics: bool,
}

pub const SMALL: Profile = Profile { opt_level: "s", locate_panics: false };
pub const FAST: Profile = Profile { opt_level: "2", locate_panics: true };
pub const FASTEST: Profile = Profile { opt_level: "3", locate_panics: false };
pub const EVERY_PROFILE: &[Profile] = &[SMALL, FAST, FASTEST];

/// Writes the crate root that joins `program.rs` in `folder` to the runtime.
pub fn write_root(folder: &Path, cases: &[String]) {
    let cases: String =
        cases.iter().enumerate().map(|(tag, case)| format!("    {tag} {case}\n")).collect();
    let runtime = Path::new(PROGRAMS).join("runtime/mod.rs");
    let root = format!(
        "#![cfg_attr(not(host), no_std, no_main, feature(asm_experimental_arch))]\n\
         #[macro_use]\n#[path = {runtime:?}]\npub mod runtime;\npub mod program;\ncases! {{\n{cases}}}\n"
    );
    fs::write(folder.join("root.rs"), root).unwrap();
}

/// Builds the native executable, unoptimised so that it shares no optimiser fault with the target.
pub fn build_native(folder: &Path) -> Result<PathBuf, String> {
    let executable = folder.join("native");
    run(rustc(folder, None)
        .args(["--cfg=host", "-Cdebug-assertions=off", "-Cstrip=symbols", "-o"])
        .arg(&executable))?;
    Ok(executable)
}

/// Returns the IR of the whole program, made as a game's is.
pub fn build_ir(folder: &Path, target: Target, profile: Profile) -> Result<String, String> {
    let ir = folder.join(format!("O{}.ll", profile.opt_level));
    run(rustc(folder, Some(target))
        .args(["-Clto=fat", "-Ccodegen-units=1", "-Cpanic=abort"])
        // rustc leaves out LTO unless it links.
        .args(["-Clinker=true", "--emit=link"])
        .arg(format!("--emit=llvm-ir={}", ir.display()))
        .arg(format!("-Copt-level={}", profile.opt_level))
        .args(profile.locate_panics.then_some("--cfg=locate_panics"))
        .arg("--out-dir")
        .arg(folder))?;
    Ok(fs::read_to_string(ir).unwrap())
}

/// Checks the program as a library, so that all that is `pub` counts as used.
pub fn lint(folder: &Path, target: Option<Target>) -> Result<(), String> {
    run(compiler("clippy-driver", folder, target)
        .args(["--crate-type=lib", "--emit=metadata", "--deny=warnings"])
        .arg(if target.is_some() { "-Cpanic=abort" } else { "--cfg=host" })
        .arg("--out-dir")
        .arg(folder))?;
    Ok(())
}

fn rustc(folder: &Path, target: Option<Target>) -> Command {
    let mut rustc = compiler("rustc", folder, target);
    // Random programs are full of sums that overflow and comparisons that are always true.
    rustc.arg("--cap-lints=allow");
    rustc
}

fn compiler(name: &str, folder: &Path, target: Option<Target>) -> Command {
    let mut rustc = Command::new(name);
    rustc.env("RUSTC_BOOTSTRAP", "1").args(["--edition=2024", "-Zunstable-options"]);
    if let Some(target) = target {
        rustc.arg("--target").arg(target.file()).args(target.flags());
    }
    rustc.args(library_flags(target)).arg(folder.join("root.rs"));
    rustc
}

/// The flags that give rustc `heapless` and, for a target, `core`. Cargo keeps them between runs.
fn library_flags(target: Option<Target>) -> Vec<String> {
    static BUILT: Mutex<Option<HashMap<Option<Target>, Vec<String>>>> = Mutex::new(None);
    let mut built = BUILT.lock().expect("the libraries failed to build in another test");
    let entry = built.get_or_insert_default().entry(target);
    entry.or_insert_with(|| build_libraries(target)).clone()
}

fn build_libraries(target: Option<Target>) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(Path::new(PROGRAMS).join("libraries")).env("RUSTC_BOOTSTRAP", "1");
    cargo.args(["build", "--release", "--locked", "--message-format=json-render-diagnostics"]);
    // With a game's folder and settings, one build of `core` serves these tests and the games'.
    cargo.arg("--target-dir").arg(Path::new(REPOSITORY).join("target/games"));
    if let Some(target) = target {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", target.flags().join("\x1f"));
        let settings = ["lto='fat'", "panic='abort'", "trim-paths='object'"];
        let settings = settings.iter().chain(target.own_settings);
        cargo.args(settings.map(|setting| format!("--config=profile.release.{setting}")));
        cargo.args(["-Zjson-target-spec", "-Zbuild-std=core", "-Ztrim-paths", "--target"]);
        cargo.arg(target.file());
    }
    let mut flags = Vec::new();
    for line in run(&mut cargo).unwrap_or_else(|error| panic!("{error}")).lines() {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        let prefix = match message["target"]["name"].as_str() {
            Some("core") => "noprelude,nounused:core",
            Some("compiler_builtins") => "noprelude,nounused:compiler_builtins",
            Some("heapless") => "heapless",
            _ => continue,
        };
        for file in message["filenames"].as_array().unwrap() {
            let file = Path::new(file.as_str().unwrap());
            flags.push(format!("--extern={prefix}={}", file.display()));
            flags.push(format!("-Ldependency={}", file.parent().unwrap().display()));
        }
    }
    flags
}
