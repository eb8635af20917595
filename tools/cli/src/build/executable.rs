//! Runs cargo on a game, and finds what it has made.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cargo_metadata::Message;
use kineo_art::unstable::{CACHE_VARIABLE, PROGRESS_VARIABLE};
use miette::{IntoDiagnostic, Result, bail, miette};

use super::{Project, project};
use crate::{progress, toolchain};

/// What cargo's linker wrote.
pub struct Executable {
    pub path: PathBuf,
    /// The assembly that `kineo_art::build()` wrote, if the game calls it.
    pub art: Option<PathBuf>,
}

impl Executable {
    /// Gives `cargo rustc` what it needs with either toolchain. `profile` has settings for the release profile.
    pub fn configure(cargo: &mut Command, project: &Project, profile: &[&str], logs: bool) {
        cargo
            .args(["-Zbuild-std=core", "--message-format=json-render-diagnostics"])
            .args(["--bin", &project.bin])
            .args(project.features.iter().map(|features: &String| format!("--features={features}")))
            .args(logs.then(|| format!("--features={}/emulator-log", project.kineo_alias)))
            .args(
                profile.iter().map(|setting: &&str| format!("--config=profile.release.{setting}")),
            )
            .args(project.art_compiler_setting())
            .env(CACHE_VARIABLE, project::art_cache(&project.target_folder))
            .stderr(Stdio::inherit());
        if !project.chooses_opt_level {
            set_unless_set(cargo, "CARGO_PROFILE_RELEASE_OPT_LEVEL", "s");
        }
        // Set even without logs, because a change to it rebuilds defmt's macros and all that use them.
        set_unless_set(cargo, "DEFMT_LOG", "info");
    }

    /// Runs a `cargo` that has been [configured](Self::configure).
    pub fn build(cargo: &mut Command, project: &Project) -> Result<Self> {
        let output: Output = progress::relay(&project.home(), |file: &Path| {
            toolchain::capture(cargo.env(PROGRESS_VARIABLE, file))
        })?;
        if !output.status.success() {
            bail!("`{}` does not compile, for the reason above", project.bin);
        }
        let (mut path, mut art): (Option<PathBuf>, Option<PathBuf>) = (None, None);
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message.into_diagnostic()? {
                Message::CompilerArtifact(artifact) if artifact.target.is_bin() => {
                    path = artifact.executable.map(PathBuf::from);
                }
                Message::BuildScriptExecuted(script) if script.package_id == project.package => {
                    art = art_in(script.out_dir.as_ref());
                }
                _ => {}
            }
        }
        Ok(Self { path: path.ok_or_else(|| miette!("cargo built no binary"))?, art })
    }
}

fn set_unless_set(command: &mut Command, variable: &str, value: &str) {
    if env::var_os(variable).is_none() {
        command.env(variable, value);
    }
}

/// The art's assembly, if a build script has left any in `out_dir`.
pub fn art_in(out_dir: &Path) -> Option<PathBuf> {
    Some(out_dir.join("kineo_art.s")).filter(|path: &PathBuf| path.exists())
}
