//! Finds rust-mos, and has cargo compile a game with it.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use miette::{Result, bail, miette};

use crate::build::Project;
use crate::build::executable::Executable;
use crate::machine::Machine;
use crate::toolchain::{self, Package};

/// Names the folder that has rust-mos's `bin`, if that is not rustup's toolchain `mos`.
const FOLDER_VARIABLE: &str = "KINEO_RUST_MOS";
const REMEDY: &str = "install it from https://github.com/mrk-its/rust-mos, then run `rustup \
                      toolchain link mos FOLDER` or set KINEO_RUST_MOS to that folder";

pub const SDK: Package =
    Package { name: "llvm-mos-sdk", website: "https://github.com/llvm-mos/llvm-mos-sdk" };
/// The SDK's driver for no machine in particular. The others bring their own start-up.
pub const LINKER: &str = "mos-common-clang";

/// `linker/llvm-mos.ld` relies on the game being one object, and its symbols are read afterwards.
const PROFILE: &[&str] =
    &["lto='fat'", "codegen-units=1", "panic='abort'", "incremental=false", "strip=false"];

pub struct RustMos {
    rustc: PathBuf,
    /// Later releases want numbers in a target file where this one wants strings.
    is_1_87: bool,
}

impl RustMos {
    pub fn find() -> Result<Self> {
        let rustc: PathBuf = match env::var_os(FOLDER_VARIABLE) {
            Some(folder) => {
                toolchain::find(Path::new(&folder).join("bin/rustc")).ok_or_else(|| {
                    let folder: &Path = folder.as_ref();
                    miette!(
                        help = REMEDY,
                        "{FOLDER_VARIABLE} is {}, which has no bin/rustc",
                        folder.display()
                    )
                })?
            }
            None => {
                let mut rustup: Command = Command::new("rustup");
                toolchain::output_of(rustup.args(["which", "--toolchain", "mos", "rustc"]))
                    .map(|path: String| path.trim_end().into())
                    .map_err(|_| miette!(help = REMEDY, "rust-mos is not installed"))?
            }
        };
        let ask = |flag: &str| toolchain::output_of(Command::new(&rustc).arg(flag));
        if !ask("--print=target-list")?.lines().any(|name: &str| name.starts_with("mos-")) {
            bail!(help = REMEDY, "{} is not rust-mos: it has no 6502 target", rustc.display());
        }
        let version: String = ask("--version")?;
        let minor: u32 =
            version.split('.').nth(1).and_then(|it: &str| it.parse().ok()).unwrap_or(0);
        if minor < 87 {
            bail!(
                help = REMEDY,
                "kineo needs rust-mos 1.87 or later, but this is {}",
                version.trim_end()
            );
        }
        SDK.require(LINKER)?;
        Ok(Self { rustc, is_1_87: minor == 87 })
    }

    pub fn build(&self, project: &Project, machine: Machine, logs: bool) -> Result<Executable> {
        Executable::build(&mut self.cargo_rustc(project, machine, logs)?, project)
    }

    /// Its own cargo, if it has one.
    fn cargo(&self) -> Command {
        let own: PathBuf = self.rustc.with_file_name(format!("cargo{EXE_SUFFIX}"));
        let mut cargo: Command = if own.is_file() { Command::new(own) } else { toolchain::cargo() };
        // Building `core` and using a target file are unstable.
        cargo.env("RUSTC", &self.rustc).env("RUSTC_BOOTSTRAP", "1");
        cargo
    }

    fn cargo_rustc(&self, project: &Project, machine: Machine, logs: bool) -> Result<Command> {
        let release: &str = if self.is_1_87 { "1.87/" } else { "" };
        let vendor: &str = if machine == Machine::Nes { "nes-nrom" } else { "c64" };
        let target: String = format!("targets/rust-mos/{release}mos-{vendor}-none.json");
        // In one target folder, cargo would take two games of one name for the same game.
        let game: u64 = BuildHasherDefault::<DefaultHasher>::new().hash_one(&project.manifest);
        let folder: PathBuf = project.home().join(format!("rust-mos-{game:016x}"));
        // An older cargo does not know this flag, and a newer one insists on it.
        let unstable: String = toolchain::output_of(self.cargo().args(["-Z", "help"]))?;

        let mut cargo: Command = self.cargo();
        cargo
            .args(["rustc", "--release"])
            .args(unstable.contains("json-target-spec").then_some("-Zjson-target-spec"))
            .args([Path::new("--manifest-path"), &project.manifest])
            .args([Path::new("--target"), &project.kineo_folder.join(target)])
            .args([Path::new("--target-dir"), &folder])
            // Flags that are set for the host's programs are not for a 6502's.
            .env("CARGO_ENCODED_RUSTFLAGS", "");
        Executable::configure(&mut cargo, project, PROFILE, logs);
        cargo.args(["--", &format!("-Clinker={LINKER}")]);
        for argument in link_arguments(&project.kineo_folder) {
            cargo.arg([OsString::from("-Clink-arg="), argument].into_iter().collect::<OsString>());
        }
        Ok(cargo)
    }
}

/// What [`LINKER`] needs beside rustc's own arguments.
pub fn link_arguments(kineo: &Path) -> [OsString; 8] {
    [
        "-nostartfiles".into(),
        // The kernels and the art are linked afterwards.
        "-Wl,--emit-relocs".into(),
        "-Wl,--unresolved-symbols=ignore-all".into(),
        "-T".into(),
        kineo.join("linker/llvm-mos.ld").into(),
        "-flto".into(),
        "-Os".into(),
        kineo.join("src/runtime/llvm_mos/reentrant.c").into(),
    ]
}
