//! The Amiga's colours, sprites, bobs and memory.

mod cutting;
mod registers;

use std::collections::BTreeSet;

use fastrand::Rng;
use kineo_art::unstable::{Compiled, Error, Machine, Rgb};

use crate::c64::marks;
use crate::fixtures::*;

/// A row of pixels, after a clear one.
fn row(colours: impl IntoIterator<Item = [u8; 3]>) -> Vec<u8> {
    let opaque = colours.into_iter().flat_map(|[red, green, blue]| [red, green, blue, 255]);
    let data: Vec<u8> = [0; 4].into_iter().chain(opaque).collect();
    png_with((data.len() / 4, 1), &data, |encoder| encoder.set_color(png::ColorType::Rgba))
}

/// Colours that the machine has exactly.
fn tone(number: usize) -> [u8; 3] {
    [0, number / 8 * 0x33, number % 8 * 0x11].map(|level| level as u8)
}

/// A row `width` wide, in each of `tones` in turn.
fn strip(tones: std::ops::Range<usize>, width: usize) -> Vec<u8> {
    row(tones.cycle().take(width).map(tone))
}

fn screen(tones: std::ops::Range<usize>, height: usize) -> Vec<u8> {
    let data: Vec<u8> = tones.cycle().take(320 * height).flat_map(tone).collect();
    png_with((320, height), &data, |encoder| encoder.set_color(png::ColorType::Rgb))
}

/// Compiles sheets a, b and so on, each with its own keys, and checks that they decode as drawn.
fn compile_over(
    sheets: &[(Vec<u8>, &str)],
    background: &[u8],
    more: &str,
) -> Result<Compiled, Error> {
    let mut manifest = format!("{more}\n");
    let mut files = vec![("back.png", background)];
    for (name, (art, keys)) in ["a", "b", "c", "d"].into_iter().zip(sheets) {
        manifest += &format!("[sheets.{name}]\nfile = '{name}'\n{keys}\n");
        files.push((name, art));
    }
    let compiled = game_for(Machine::Amiga, manifest, &files)?;
    for (index, sheet) in compiled.sheets.iter().enumerate() {
        for (number, frame) in sheet.frames.iter().enumerate() {
            assert!(decoded(&compiled, index, number) == *frame, "{} {number}", sheet.name);
        }
    }
    Ok(compiled)
}

fn compile(sheets: &[(Vec<u8>, &str)]) -> Result<Compiled, Error> {
    compile_over(sheets, &[], "")
}

const BACKGROUND: &str = "amiga.background = 'back.png'";
const BOBS: &str = "drawn_as = 'bobs'";
const SPRITES: &str = "drawn_as = 'sprites'";

/// Its plain sprites, attached ones and bobs.
fn parts(compiled: &Compiled) -> [usize; 3] {
    let [all, attached, bobs] =
        ["cells", "attached_cells", "bobs"].map(|key| budget(compiled, key));
    [all - attached, attached, bobs]
}

#[test]
fn colours_are_rounded_and_those_that_would_merge_are_kept_a_step_apart() {
    let numbers = |colours: &[[u8; 3]]| {
        let compiled = compile(&[(row(colours.iter().copied()), "")]).unwrap();
        let report = compiled.report();
        let number = |art| report.colours.iter().find(|ink| ink.art == Rgb(art)).unwrap().number;
        colours.iter().copied().map(number).collect::<Vec<_>>()
    };
    assert_eq!(
        numbers(&[[0xFF, 0x88, 0], [8, 9, 0xF6], [0x27, 0x89, 0xCD]]),
        [0xF80, 0x01E, 0x28C]
    );
    // The second is exact, and the third keeps the number that the first would like next.
    let crowd = [[0x4B, 0x46, 0x44], [0x44; 3], [0x5B, 0x44, 0x44]];
    assert_eq!(numbers(&crowd), [0x454, 0x444, 0x544]);

    let greys: Vec<[u8; 3]> = (0x80..0x8F).map(|level| [level; 3]).collect();
    let distinct = BTreeSet::from_iter(numbers(&greys));
    let is_near =
        |number: &u16| [0, 4, 8].iter().all(|shift| (7..=9).contains(&(number >> shift & 15)));
    assert!(distinct.len() == 15 && distinct.iter().all(is_near), "{distinct:x?}");
}

#[test]
fn the_backdrop_stands_out_unless_it_is_asked_for_or_there_is_no_room() {
    let backdrop = |art: Vec<u8>, more: &str| {
        let compiled = compile_over(&[(art, "")], &screen(3..19, 256), more).unwrap();
        (compiled.report().backdrop.0, compiled.warnings().concat())
    };
    let sky = || row([[0x66, 0xAA, 0xFF]]);
    assert_eq!(backdrop(strip(0..3, 3), ""), (0x6AF, String::new()));
    assert_eq!(backdrop(sky(), "").0, 0x347);
    assert_eq!(backdrop(sky(), "backdrop = '#66aaff'").0, 0x6AF);
    assert_eq!(backdrop(sky(), "backdrop = '#68aaff'").0, 0x7AF);
    assert_eq!(backdrop(sky(), "backdrop = '#66aaff'\namiga.backdrop = '#112233'").0, 0x123);
    assert_eq!(backdrop(sky(), BACKGROUND), (0x003, String::new()));

    let (number, warning) =
        backdrop(strip(0..16, 16), "backdrop = '#003377'\namiga.backdrop = '#003388'");
    assert!(number == 0x037 && warning.contains("backdrop = \"#003377\""), "{warning}");
    assert_eq!(backdrop(strip(0..16, 16), "backdrop = '#003377'"), (0x037, String::new()));
}

#[test]
fn a_sheet_is_sprites_if_it_can_be_and_otherwise_bobs() {
    for (colours, width, expected) in [
        (3, 16, [1, 0, 0]),
        (3, 128, [8, 0, 0]),
        (3, 129, [0, 0, 1]),
        (4, 17, [0, 2, 0]),
        (15, 64, [0, 4, 0]),
        (15, 65, [0, 0, 1]),
        (16, 16, [0, 0, 1]),
        (16, 320, [0, 0, 1]),
    ] {
        let compiled = compile(&[(strip(0..colours, width), "")]).unwrap();
        assert_eq!(parts(&compiled), expected, "{colours} colours, {width} wide");
    }
    assert_eq!(parts(&compile(&[(strip(0..3, 16), BOBS)]).unwrap()), [0, 0, 1]);
    // Clear columns take no channel.
    let far_apart = paint(200, 2, |x, y| if x == 199 * y { 'r' } else { '.' });
    assert_eq!(parts(&compile(&[(png(&far_apart), "")]).unwrap()), [2, 0, 0]);
    assert_eq!(parts(&compile(&[(png(".."), ""), (png(".."), BOBS)]).unwrap()), [0; 3]);
}

#[test]
fn three_colours_are_repeated_on_as_many_pairs_as_the_other_sprites_allow() {
    let pairs = |sheets: &[(Vec<u8>, &str)]| {
        let rust = compile(sheets).unwrap().rust();
        let as_drawn = rust.lines().filter(|line| line.contains("const FLIP_0"));
        let pairs = |line: &str| match line.contains("Part::attached") {
            true => "attached".to_owned(),
            false => line.split_once("0b").unwrap().1[..4].to_owned(),
        };
        as_drawn.map(pairs).collect::<Vec<_>>().join(" ")
    };
    let sheet = |tones| (strip(tones, 16), "");
    assert_eq!(pairs(&[sheet(0..3), sheet(1..3)]), "1111 1111");
    assert_eq!(pairs(&[sheet(0..3), sheet(3..6)]), "0011 1100");
    assert_eq!(pairs(&[sheet(0..3), sheet(3..6), sheet(6..9)]), "0011 1100 attached");
    assert_eq!(pairs(&[sheet(0..3), sheet(0..6)]), "1111 attached");
    assert_eq!(pairs(&[sheet(0..3), sheet(0..9)]), "0111 attached");
    assert_eq!(pairs(&[sheet(0..3), sheet(0..12)]), "0011 attached");
    assert_eq!(pairs(&[sheet(0..3), sheet(0..15)]), "attached attached");
    // A pose too wide to attach has the first claim.
    assert_eq!(pairs(&[sheet(0..3), (strip(3..6, 128), "")]), "attached 1111");
    let own = |tones, keys| (strip(tones, 16), keys);
    assert_eq!(
        pairs(&[
            own(0..3, "pairs = 3"),
            own(3..5, "pairs = [0]"),
            own(4..6, "pairs = [0]"),
            sheet(6..9)
        ]),
        "1000 0001 0001 0110"
    );
}

#[test]
fn an_earlier_sheet_gives_up_the_sprites_if_only_that_makes_room() {
    let sheets = [(strip(0..10, 16), ""), (strip(20..30, 16), "")];
    let compiled = compile(&sheets).unwrap();
    assert_eq!(compiled.report().drawn_as, ["sprites", "bobs"]);
    assert!(compiled.warnings().concat().contains("sheet \"b\" is drawn as bobs"));
    let compiled = compile_over(&sheets, &screen(0..16, 200), BACKGROUND).unwrap();
    assert_eq!(compiled.report().drawn_as, ["bobs", "sprites"]);
    let compiled = compile(&[(strip(0..10, 16), BOBS), (strip(20..30, 16), "")]).unwrap();
    assert_eq!(
        (&*compiled.report().drawn_as, compiled.warnings().len()),
        (&["bobs", "sprites"][..], 0)
    );
}

#[test]
fn equal_images_are_stored_once_across_frames_flips_and_sheets() {
    let bytes = |sheets: &[(Vec<u8>, &str)]| {
        let compiled = compile(sheets).unwrap();
        let images = compiled.rust().matches("pub const IMAGE_").count();
        [budget(&compiled, "pose_bytes"), budget(&compiled, "pose_bytes_facing_both_ways"), images]
    };
    // Two rows are 12 bytes as a sprite and 32 as a bob, and a pose has 16 of tables.
    let (lopsided, moved) = (|| png("rg. r.."), png("rg..rg r...r."));
    assert_eq!(bytes(&[(lopsided(), "")]), [28, 56, 4]);
    assert_eq!(bytes(&[(lopsided(), BOBS)]), [48, 96, 4]);
    assert_eq!(bytes(&[(png("rgr .r."), "")]), [28, 44, 2]);
    assert_eq!(bytes(&[(lopsided(), ""), (moved, "frame = '3x2'")]), [60, 120, 4]);
}

#[test]
fn what_the_amiga_cannot_show_is_refused_with_a_remedy() {
    let one = |tones, width, keys| compile(&[(strip(tones, width), keys)]);
    assert_refused(one(0..17, 17, ""), &["a: frame 0", "has 17 colours", "repaint 1", "#000011"]);
    assert_refused(one(0..16, 16, SPRITES), &["sprites to 16", "drawn_as = \"bobs\""]);
    assert_refused(one(0..4, 65, SPRITES), &["frame 0", "5 sprites", "4 colours", "64 pixels"]);
    assert_refused(one(0..3, 33, "pairs = 1"), &["3 sprites", "32 pixels"]);
    assert_refused(one(0..4, 4, "pairs = 1"), &["has 4 colours", "kineo.toml:4: pairs = 1"]);
    assert_refused(one(0..3, 4, "pairs = [4]"), &["from 0 to 3"]);
    assert_refused(one(0..3, 4, "pairs = []"), &["from 0 to 3"]);
    assert_refused(one(0..3, 4, "pairs = 0\ndrawn_as = 'bobs'"), &["leave `pairs` out"]);
    assert_refused(one(0..3, 4, "drawn_as = 'bob'"), &["did you mean `bobs`"]);
    assert_refused(one(0..3, 321, ""), &["frame 0", "321x1", "--frame"]);
    assert_refused(one(0..3, 4, "pivot = [4096, 0]\npixel_width = 2"), &["from its pivot"]);
    let two = |first, second| compile(&[(strip(0..3, 16), first), (strip(3..10, 16), second)]);
    assert_refused(two("pairs = [0, 1, 2, 3]", SPRITES), &["b: ", "fewer pairs"]);

    let over = |tones, background: Vec<u8>| {
        compile_over(&[(strip(0..15, 16), ""), (strip(tones, 16), "")], &background, BACKGROUND)
    };
    assert_refused(over(0..1, screen(0..17, 256)), &["back.png: it has 17", "kineo.toml:1"]);
    assert_refused(over(0..1, screen(0..2, 255)), &["320x255", "320x256 or 320x200"]);
    assert_refused(over(31..32, screen(15..31, 256)), &["b: ", "to 32", "#009977"]);
    assert_refused(
        over(20..30, screen(10..20, 256)),
        &["b: ", "background to 20", "sprites to 25"],
    );

    let mut random = Rng::with_seed(1);
    let large = png(&noise(&mut random, 256, 2560, ".r"));
    assert_refused(compile(&[(large, "frame = '256x256'")]), &["a: frame 4", "512 KiB"]);
}

#[test]
fn refusals_name_the_frame_and_the_pixel_and_mark_the_place() {
    // Four colours, of which blue is only in the second frame.
    let art = || png("rg. kr. ... k.b");
    let on_a_pair = || compile(&[(art(), "frame = '3x2'\npairs = 0\npixel_width = 2")]);
    assert_refused(on_a_pair(), &["a: frame ", "(clip `all`)", "one too many is #1e3cdc, at 2,1"]);
    assert_eq!(marks(on_a_pair()), "[[4, 1, 2, 1]]");

    let stray = || row((0..16).chain(0..17).map(tone));
    assert_refused(compile(&[(stray(), "")]), &["frame 0", "#006600, at 33,0"]);
    assert_eq!(marks(compile(&[(stray(), "")])), "[[33, 0, 1, 1]]");
    let background = compile_over(&[], &screen(0..17, 256), BACKGROUND);
    assert_eq!(marks(background), "[[14, 0, 1, 1]]");

    let wide = || compile(&[(strip(0..3, 33), "pairs = 1\npivot = [-9, 4]")]);
    assert_refused(wide(), &["on line 0", "#000000 #000011 #000022"]);
    assert_eq!(marks(wide()), "[[1, 0, 16, 1], [17, 0, 16, 1], [33, 0, 1, 1]]");
    assert_eq!(marks(compile(&[(strip(0..3, 321), "")])), "[[1, 0, 321, 1]]");
}
