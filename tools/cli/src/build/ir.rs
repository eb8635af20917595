//! Has cargo compile a game, `core` included, to one module of LLVM IR.
//!
//! Cargo does not track a file that `--emit` writes: after a change of features or of binary it may
//! rightly do nothing, and leave another build's IR there. So this program poses as the linker, and
//! "links" by copying the IR to the executable's path. The executable is what cargo keeps fresh.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kineo_lower::PROFILE;
use miette::{IntoDiagnostic, Result};

use super::executable::Executable;
use super::{OwnFiles, Project};
use crate::files::{self, cannot};
use crate::format::Format;
use crate::machine::Machine;
use crate::toolchain;

/// Among the linker's arguments, it tells this program which part it is playing.
const LINKER_MARK: &str = "--kineo-stand-in-linker";

/// A game as rustc leaves it.
pub struct Compiled {
    /// The whole program.
    pub ir: String,
    /// The assembly that `kineo_art::build()` wrote, if the game calls it.
    pub art: Option<PathBuf>,
    pub own: OwnFiles,
}

pub fn compile(project: &Project, format: Format, logs: bool) -> Result<Compiled> {
    let own: OwnFiles = OwnFiles::of(&project.metadata, &project.manifest, format.machine())?;
    forget_namesake(project, format.machine())?;
    let Executable { path, art }: Executable =
        Executable::build(&mut cargo_rustc(project, format, logs)?, project)?;
    Ok(Compiled { ir: files::read_text(&path)?, art, own })
}

/// In a shared target folder, cargo takes two games of one name for the same game, and judges by
/// the times of their files that the other's build is fresh.
fn forget_namesake(project: &Project, machine: Machine) -> Result<()> {
    let record: PathBuf =
        project.home().join(machine.name()).join(format!("{}.origin", project.name));
    let origin: &[u8] = project.manifest.as_os_str().as_encoded_bytes();
    if fs::read(&record).is_ok_and(|last: Vec<u8>| last != origin) {
        toolchain::output_of(cargo("clean", project, machine).args(["--package", &project.name]))?;
    }
    files::write(&record, origin)
}

fn cargo(subcommand: &str, project: &Project, machine: Machine) -> Command {
    let target: PathBuf = project.kineo_folder.join(format!("targets/{}.json", machine.name()));
    let stand_in: &[&str] = if machine == Machine::Amiga { &[] } else { kineo_lower::AVR_FLAGS };
    let mut command: Command = toolchain::cargo();
    command
        .args([subcommand, "--release", "-Zjson-target-spec"])
        .args([Path::new("--manifest-path"), &project.manifest])
        .args([Path::new("--target"), &target])
        // Building `core` and using a target file are unstable, but the compiler is pinned.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", [kineo_lower::RUSTC_FLAGS, stand_in].concat().join("\x1f"));
    command
}

fn cargo_rustc(project: &Project, format: Format, logs: bool) -> Result<Command> {
    let mut command: Command = cargo("rustc", project, format.machine());
    command
        .arg("-Ztrim-paths")
        // The art compiler spends as much memory on speed as the image has.
        .env(kineo_art::unstable::FORMAT_VARIABLE, format.name());
    Executable::configure(&mut command, project, PROFILE, logs);
    if format.machine() == Machine::Amiga {
        // None of it is used, but LLVM's 68000 code generator crashes on it at levels 0, s and z.
        command.arg("--config=profile.release.package.compiler_builtins.opt-level=2");
    }

    let mut linker: OsString = OsString::from("-Clinker=");
    linker.push(env::current_exe().into_diagnostic()?);
    // Line tables let an error name a function that has been inlined. They change no code.
    command.args(["--", "--emit=llvm-ir", "-Cdebuginfo=line-tables-only"]);
    command.arg(linker).arg(format!("-Clink-arg={LINKER_MARK}"));
    Ok(command)
}

/// Does the linker's part if rustc ran this program as its linker.
pub fn stand_in_for_linker() -> Option<Result<()>> {
    let args: Vec<OsString> = env::args_os().collect();
    if !args.iter().any(|arg: &OsString| arg == LINKER_MARK) {
        return None;
    }
    let executable: &Path = args.iter().skip_while(|arg: &&OsString| *arg != "-o").nth(1)?.as_ref();
    let ir: PathBuf = executable.with_extension("ll");
    Some(fs::copy(&ir, executable).map(drop).map_err(cannot("copy", &ir)))
}
