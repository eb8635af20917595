//! Every kind of art file in the collection, on every machine. Other tests hold the frames that are
//! read to other people's readers; this one holds the compiled bytes to the frames.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use kineo_art::unstable::{Compiled, Error, Machine, compile_manifest};
use toml_writer::ToTomlValue;

use crate::collection::with_collection;
use crate::third_party::{files, frame_size};

/// How each machine's refusals state what the hardware cannot do.
const HARDWARE: [&str; 12] = [
    "can show a translucent pixel",
    "NES sprites share 12",
    "the NES has 64",
    "the NES shows 8",
    "tiles that NES sprites can use",
    "the C64 has 16",
    "the C64 shows 8",
    "has 8, which the multiplexer makes 32",
    "blocks that C64 sprites can use",
    "the Spectrum's screen is",
    "the Amiga's screen is",
    "The Amiga's sprites show 15",
];

/// Answers the two questions that only the artist can: what is clear, and what is ink.
fn compile(path: &Path, machine: Machine) -> Result<Compiled, Error> {
    let folder = tempfile::TempDir::new().unwrap();
    let manifest = folder.path().join("kineo.toml");
    let mut text = format!("[sheets.a]\nfile = {}\n", path.to_str().unwrap().to_toml_value());
    text.extend(frame_size(path).map(|size| format!("frame = '{size}'\n")));
    loop {
        fs::write(&manifest, &text).unwrap();
        match compile_manifest(&manifest, machine) {
            Err(error)
                if ["ink and paper", "plainly the"].iter().any(|it| error.message.contains(it)) =>
            {
                text += error.help.lines().nth(1).unwrap();
                text += "\n";
            }
            outcome => return outcome,
        }
    }
}

fn check(machine: Machine, least: usize) {
    with_collection(|collection| {
        let kinds = ["aseprite", "png", "json", "gif", "iff", "chr", "msb", "nss", "spd", "spm"];
        let paths = kinds.iter().flat_map(|kind| files(collection, kind));
        let mut compared = 0;
        // That one is a game's own data.
        for path in paths.filter(|path| !path.ends_with("pepper.json")) {
            let compiled = match compile(&path, machine) {
                Ok(compiled) => compiled,
                Err(error) => {
                    eprintln!("REFUSED {machine:?} {}", error.message);
                    assert!(
                        HARDWARE.iter().any(|reason| error.message.contains(reason)),
                        "{error}"
                    );
                    assert!(
                        error.message.contains(": frame ") && error.picture.png().is_some(),
                        "{error}"
                    );
                    continue;
                }
            };
            let colours = &compiled.report().colours;
            let shown: BTreeMap<_, _> =
                colours.iter().map(|colour| (colour.art, colour.shown)).collect();
            let most = if machine == Machine::Spectrum { 2 } else { usize::MAX };
            assert_eq!(
                shown.values().collect::<BTreeSet<_>>().len(),
                shown.len().min(most),
                "{path:?}"
            );
            for (number, frame) in compiled.sheets[0].frames.iter().enumerate() {
                let expected = frame.pixels.iter().map(|pixel| pixel.map(|art| shown[&art]));
                assert!(expected.eq(compiled.decode(0, number).pixels), "{path:?} {number}");
            }
            compared += 1;
        }
        assert!(compared >= least, "only {compared} files compiled");
    });
}

#[test]
fn decodes_to_its_own_pixels_or_is_beyond_the_nes() {
    check(Machine::Nes, 84);
}

#[test]
fn decodes_to_its_own_pixels_or_is_beyond_the_c64() {
    check(Machine::C64, 84);
}

#[test]
fn decodes_to_its_own_pixels_or_is_beyond_the_spectrum() {
    check(Machine::Spectrum, 110);
}

#[test]
fn decodes_to_its_own_pixels_or_is_beyond_the_amiga() {
    check(Machine::Amiga, 100);
}
