//! Other people's art, which is not in the repository, against readers that are not ours.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use kineo_art::unstable::{Error, Machine, Rgb, Size, Transparency, compile_file};

use crate::collection::with_collection;
use crate::fixtures::*;

/// The width of a picture and its RGBA bytes.
type Picture = (usize, Vec<u8>);

pub fn files(collection: &Path, extension: &str) -> BTreeSet<PathBuf> {
    let folders = fs::read_dir(collection)
        .unwrap()
        .filter_map(|entry| fs::read_dir(entry.unwrap().path()).ok());
    let paths = folders.flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// A PNG does not say how large its frames are.
pub fn frame_size(path: &Path) -> Option<Size> {
    const FRAME_SIZES: [(&str, &str); 7] = [
        ("pepper", "96x40"),
        ("dino", "24x21"),
        ("bat.png", "16x16"),
        ("snake", "16x16"),
        ("Deliveryman", "16x16"),
        ("tony", "32x32"),
        ("explosion", "32x32"),
    ];
    let name = path.to_str().filter(|name| name.ends_with(".png"))?;
    FRAME_SIZES.iter().find(|size| name.contains(size.0))?.1.parse().ok()
}

fn opaque(picture: &Picture) -> Vec<Option<Rgb>> {
    picture
        .1
        .chunks(4)
        .map(|pixel| (pixel[3] != 0).then(|| Rgb([pixel[0], pixel[1], pixel[2]])))
        .collect()
}

/// Its row of the grid, and its pixels.
type HiresSprite = (usize, Vec<[usize; 2]>);

/// A sprite for each colour of each cell of a 24x21 grid.
fn hires_sprites(picture: &Picture) -> Vec<HiresSprite> {
    let mut sprites: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, pixel) in opaque(picture).into_iter().enumerate() {
        let (x, y) = (at % picture.0, at / picture.0);
        if let Some(colour) = pixel {
            sprites.entry((y / 21, x / 24, colour)).or_default().push([x % 24, y % 21]);
        }
    }
    sprites.into_iter().map(|(cell, pixels)| (cell.0, pixels)).collect()
}

/// Runs `test` for each machine with hardware sprites. It returns how many files compiled, which must reach `least`.
fn on_each_machine(least: [usize; 3], test: impl Fn(&Path, Machine) -> usize) {
    with_collection(|collection| {
        for (&machine, least) in [Machine::Nes, Machine::C64, Machine::Amiga].iter().zip(least) {
            let compared = test(collection, machine);
            assert!(compared >= least, "only {compared} files compiled for {machine:?}");
        }
    });
}

/// Checks that the reason given is true of the pictures.
fn check_refusal(machine: Machine, path: &Path, error: &Error, pictures: &[Picture]) {
    let message = &error.message;
    let colours: BTreeSet<Rgb> = pictures.iter().flat_map(opaque).flatten().collect();
    let alphas: BTreeSet<u8> =
        pictures.iter().flat_map(|picture| picture.1.chunks(4).map(|pixel| pixel[3])).collect();
    let cells_on_the_canvas_grid = |picture: &Picture| {
        let drawn = opaque(picture).into_iter().enumerate().filter(|(_, pixel)| pixel.is_some());
        drawn.map(|(at, _)| (at % picture.0 / 8, at / picture.0 / 8)).collect::<BTreeSet<_>>().len()
    };
    let most_colours = if machine == Machine::Nes { 12 } else { 16 };
    let is_true = if message.contains("the first one too many") {
        // One of the colours may be the key.
        (0..2).any(|keys| {
            colours.len() > most_colours + keys
                && message.contains(&format!("has {} ", colours.len() - keys))
        })
    } else if message.contains("translucent") {
        alphas.iter().any(|alpha| message.contains(&format!("alpha {alpha} of")))
    } else if message.contains("plainly the background") {
        alphas == BTreeSet::from([255])
    } else if message.contains("sprites show 15") {
        (0..2).any(|keys| {
            colours.len() > 16 + keys && message.contains(&format!("has {} ", colours.len() - keys))
        })
    } else if message.contains("screen is 320x256") {
        pictures[0].0 > 320 || pictures[0].1.len() / 4 / pictures[0].0 > 256
    } else if message.contains("C64") {
        // Not even the plainest cut would do.
        let cuts: Vec<Vec<_>> = pictures.iter().map(hires_sprites).collect();
        let busy = |cut: &[HiresSprite], band| {
            cut.iter().filter(|sprite| sprite.0 == band || sprite.0 == band + 1).count()
        };
        if message.contains("run out") {
            cuts.iter().flatten().map(|sprite| &sprite.1).collect::<BTreeSet<_>>().len() > 240
        } else if message.contains("on a line") {
            cuts.iter().any(|cut| cut.iter().any(|sprite| busy(cut, sprite.0) > 8))
        } else {
            message.contains("has 8, which the multiplexer makes 32")
                && cuts.iter().any(|cut| cut.len() > 32)
        }
    } else if message.contains("the NES has 64") || message.contains("run out") {
        pictures.iter().any(|picture| cells_on_the_canvas_grid(picture) > 64)
    } else if message.contains("on a line") {
        pictures[0].0 * colours.len().div_ceil(3) > 64
    } else {
        false
    };
    assert!(is_true && message.starts_with(path.to_str().unwrap()), "{error}");
}

#[test]
fn every_aseprite_file_decodes_as_asefile_draws_it_or_is_rightly_refused() {
    on_each_machine([36, 37, 40], |collection, machine| {
        let mut compared = 0;
        for path in files(collection, "aseprite") {
            let mut bytes = fs::read(&path).unwrap();
            // asefile rejects reverse ping-pong, so it gets the file with its tags in an unknown chunk.
            if path.ends_with("ball.aseprite") {
                let at = bytes.windows(4).position(|window| window == [0, 0, 0x18, 0x20]).unwrap();
                bytes[at + 2] = 0x17;
            }
            let file = asefile::AsepriteFile::read(&bytes[..]).unwrap();
            let draw = |frame| (file.width(), file.frame(frame).image().into_raw());
            let pictures: Vec<Picture> = (0..file.num_frames()).map(draw).collect();
            match compile_file(&path, None, machine) {
                Ok(compiled) => {
                    assert_eq!(compiled.sheets[0].frames.len(), pictures.len());
                    for (frame, picture) in pictures.iter().enumerate() {
                        assert!(
                            decoded(&compiled, 0, frame).pixels == opaque(picture),
                            "{path:?} {frame}"
                        );
                    }
                    compared += 1;
                }
                Err(error) => check_refusal(machine, &path, &error, &pictures),
            }
        }
        compared
    });
}

#[test]
fn every_png_decodes_to_its_own_pixels_or_is_rightly_refused() {
    on_each_machine([30, 30, 33], |collection, machine| {
        let mut compared = 0;
        for path in files(collection, "png") {
            let name = path.strip_prefix(collection).unwrap().to_str().unwrap();
            let size = frame_size(&path);
            let picture = read_png(&fs::read(&path).unwrap());
            let compiled = match compile_file(&path, size, machine) {
                Ok(compiled) => compiled,
                Err(error) => {
                    check_refusal(machine, &path, &error, &[picture]);
                    continue;
                }
            };
            let (sheet, source) = (&compiled.sheets[0], opaque(&picture));
            let key = if sheet.transparency == Transparency::Alpha { None } else { source[0] };
            let (width, height, columns) =
                (sheet.size.width, sheet.size.height, picture.0 / sheet.size.width);
            assert_eq!(sheet.frames.len() * width * height, source.len());
            for frame in 0..sheet.frames.len() {
                let corner = frame / columns * height * picture.0 + frame % columns * width;
                let rows = (0..height).flat_map(|y| &source[corner + y * picture.0..][..width]);
                let expected: Vec<_> = rows.map(|pixel| pixel.filter(|_| *pixel != key)).collect();
                assert!(decoded(&compiled, 0, frame).pixels == expected, "{name} {frame}");
            }
            compared += 1;
        }
        compared
    });
}

#[test]
fn an_aseprite_file_and_its_exported_strip_compile_alike() {
    with_collection(|collection| {
        let [source, export] = ["aseprite", "png"].map(|extension| {
            let path = collection.join("goaseprite/16x16Deliveryman").with_extension(extension);
            compile_file(&path, "16x16".parse().ok(), Machine::Nes).unwrap()
        });
        assert_eq!(source.assembly(), export.assembly());
    });
}

#[test]
fn a_walk_cycle_is_picked_out_of_a_page_of_tiles() {
    with_collection(|collection| {
        let page = fs::read(collection.join("nes-nrom-template/spritegfx.png")).unwrap();
        let compiled = sheet(&page, "frame = '16x24'\noffset = [0, 8]\ncount = 8").unwrap();
        assert_eq!(compiled.sheets[0].transparency, Transparency::Index(0));
        assert_eq!((compiled.report().colours.len(), budget(&compiled, "max_cells")), (3, 6));
    });
}

#[test]
fn line_art_and_art_of_many_colours_fit_the_c64_without_a_manifest() {
    with_collection(|collection| {
        let compile = |name, size: &str| {
            compile_file(&collection.join(name), size.parse().ok(), Machine::C64).unwrap()
        };
        assert!(budget(&compile("c64-tony/walk.png", "32x32"), "max_cells") <= 4);
        let deliveryman = compile("goaseprite/16x16Deliveryman.aseprite", "");
        assert_eq!(budget(&deliveryman, "max_cells"), deliveryman.report().colours.len());
    });
}
