//! Colours, hires and multicolour sprites, and cutting on the C64.

mod offsets;

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use kineo_art::unstable::{Compiled, Error, Machine, starter};
use tempfile::TempDir;

use crate::fixtures::*;

fn c64_sheet(art: &[u8], more: &str) -> Result<Compiled, Error> {
    let manifest = format!("[sheets.hero]\nfile = 'hero.art'\n{more}");
    game_for(Machine::C64, manifest, &[("hero.art", art)])
}

/// The places that a refusal marks, each as left, top, width and height.
#[track_caller]
pub fn marks(outcome: Result<Compiled, Error>) -> String {
    let picture = outcome.err().expect("it is refused").picture;
    assert!(picture.png().is_some());
    format!("{picture:?}")
}

/// All the sprites, and the multicolour ones, of a picture that must decode to itself.
#[track_caller]
fn sprites(art: &str) -> [usize; 2] {
    let compiled = c64_sheet(&png(art), "transparent = 'alpha'").unwrap();
    assert_eq!(pictures(&compiled), [art]);
    [budget(&compiled, "cells"), budget(&compiled, "multicolour_cells")]
}

fn doubled(art: &str) -> String {
    art.chars().flat_map(|letter| vec![letter; if letter == ' ' { 1 } else { 2 }]).collect()
}

fn solid(width: usize, height: usize) -> String {
    paint(width, height, |_, _| 'r')
}

fn png_of(colours: &[u32]) -> Vec<u8> {
    // One colour to a band, so that no line is crowded.
    let pixel = |y: usize| if y.is_multiple_of(25) { (colours[y / 25] << 8) | 255 } else { 0 };
    let data: Vec<u8> = (0..25 * colours.len()).flat_map(|y| pixel(y).to_be_bytes()).collect();
    png_with((1, 25 * colours.len()), &data, |encoder| encoder.set_color(png::ColorType::Rgba))
}

#[test]
fn single_pixels_take_a_hires_sprite_for_each_colour() {
    let mut random = Rng::with_seed(1);
    assert_eq!(sprites(&noise(&mut random, 24, 21, "r.")), [1, 0]);
    assert_eq!(sprites(&noise(&mut random, 24, 21, "kwrgbymc.")), [8, 0]);
}

#[test]
fn double_wide_pixels_share_a_multicolour_sprite_at_odd_columns_too() {
    let mut random = Rng::with_seed(2);
    let art = doubled(&noise(&mut random, 12, 21, "rgb."));
    assert_eq!(sprites(&art), [1, 1]);
    assert_eq!(sprites(&format!(".{}", art.replace(' ', " ."))), [1, 1]);
    assert_eq!(sprites(&doubled(&noise(&mut random, 24, 42, "rgb."))), [4, 4]);
    assert_eq!(sprites(&doubled(&noise(&mut random, 12, 21, "rgbyk."))), [3, 1]);
}

#[test]
fn an_outline_over_halves_of_wide_pixels_is_an_overlay() {
    let mut random = Rng::with_seed(3);
    for (width, height, expected) in [(24, 21, [2, 1]), (48, 42, [8, 4])] {
        let (_, _, body) = letters(&doubled(&noise(&mut random, width / 2, height, "rgb.")));
        let art = paint(
            width,
            height,
            |x, y| if random.u8(..4) == 0 { 'k' } else { body[y * width + x] },
        );
        assert_eq!(sprites(&art), expected);
    }
}

#[test]
fn the_shared_colours_serve_all_sheets_unless_the_manifest_names_them() {
    let mut random = Rng::with_seed(4);
    let art = ["kwr.", "kwg.", "wbk."].map(|inks| doubled(&noise(&mut random, 12, 21, inks)));
    let files = art.each_ref().map(|art| png(art));
    let compile = |more: &str| {
        let manifest =
            format!("sheets.a.file = 'a'\nsheets.b.file = 'b'\nsheets.c.file = 'c'\n{more}");
        game_for(Machine::C64, manifest, &[("a", &files[0]), ("b", &files[1]), ("c", &files[2])])
    };
    let named = "c64.shared_colours = ['#c81e1e', '#000000']";
    for (more, numbers, cells) in [("", [0, 1], 3), (named, [10, 0], 5)] {
        let compiled = compile(more).unwrap();
        assert_eq!(pictures(&compiled), art);
        assert_eq!(compiled.report().shared_colours, Some(numbers));
        assert_eq!(budget(&compiled, "cells"), cells);
    }
    assert_refused(
        compile(&named.replace("c81", "c91")),
        &["no #c91e1e", "kineo.toml:4", "#c81e1e"],
    );
    assert_refused(compile(&named.replace("c81e1e", "000000")), &["two different colours"]);
}

#[test]
fn a_game_can_keep_every_sprite_hires() {
    let (art, hires) = (png("kkrrww.."), "[c64]\nmulticolour = false");
    let compiled = c64_sheet(&art, hires).unwrap();
    assert_eq!((budget(&compiled, "cells"), compiled.report().shared_colours), (3, None));
    let both = format!("{hires}\nshared_colours = ['#000000', '#ffffff']");
    assert_refused(c64_sheet(&art, &both), &["kineo.toml:5", "`multicolour` is false"]);
}

#[test]
fn the_main_colour_of_three_is_the_sprites_own() {
    let compiled = c64_sheet(&png("kkkkkkrrww.."), "").unwrap();
    assert_eq!(compiled.report().shared_colours, Some([10, 1]));
}

#[test]
fn large_poses_take_the_fewest_sprites() {
    assert_eq!(sprites(&solid(24, 21)), [1, 0]);
    assert_eq!(sprites(&solid(25, 22)), [4, 0]);
    // No one grid covers these with two: the rows, or the columns, need offsets of their own.
    let rows =
        paint(36, 42, |x, y| if (y / 21 * 12..y / 21 * 12 + 24).contains(&x) { 'r' } else { '.' });
    let columns =
        paint(48, 31, |x, y| if (x / 24 * 10..x / 24 * 10 + 21).contains(&y) { 'r' } else { '.' });
    assert_eq!([sprites(&rows), sprites(&columns)], [[2, 0]; 2]);
}

#[test]
fn a_shape_that_moves_or_changes_colour_keeps_its_block() {
    let art = png("rr.r.. ...... ...... ...... .rr.r. ...... ...... ...... ..gg.g");
    let compiled = c64_sheet(&art, "frame = '6x3'").unwrap();
    let budgets = ["cells", "blocks", "blocks_facing_both_ways"].map(|key| budget(&compiled, key));
    assert_eq!(budgets, [3, 1, 2]);
}

#[test]
fn empty_lines_are_turned_away_from_the_sprites_below() {
    let mut random = Rng::with_seed(5);
    let [above, below] = [2, 21].map(|height| noise(&mut random, 24, height, "kwrgb"));
    let gap = paint(24, 15, |_, _| '.');
    assert_eq!(sprites(&format!("{above} {gap} {below}")), [10, 0]);
}

#[test]
fn pixel_width_doubles_the_art_and_its_pivot() {
    let half = c64_sheet(&png("rgb. .bgr"), "[sheets.hero.c64]\npixel_width = 2\npivot = [0.5, 2]")
        .unwrap();
    let whole = c64_sheet(&png(&doubled("rgb. .bgr")), "pivot = [1, 2]").unwrap();
    assert_eq!(pictures(&half), ["rrggbb.. ..bbggrr"]);
    assert_eq!(half.assembly(), whole.assembly());
    assert_eq!(shown(&png("rgb."), "c64.pixel_width = 2"), ["rgb."], "the NES keeps its own");
    assert_refused(c64_sheet(&png("r."), "pixel_width = 3"), &["from 1 to 2"]);
}

#[test]
fn an_aseprite_file_of_double_wide_pixels_needs_no_key() {
    let mut art = tagged(&[100], &[]);
    art[34..36].copy_from_slice(&[2, 1]);
    assert_eq!(pictures(&c64_sheet(&art, "").unwrap()), ["rr.."]);
    assert_eq!(pictures(&c64_sheet(&art, "pixel_width = 1").unwrap()), ["r."]);
}

#[test]
fn milliseconds_become_ticks_at_50_hz_unless_the_manifest_says_60() {
    let ticks = |more| c64_sheet(&png("r."), more).unwrap().sheets[0].clips[0].pass().1;
    assert_eq!([ticks("[nes]\ntick_rate = 60"), ticks("[c64]\ntick_rate = 60")], [[5], [6]]);
    assert_refused(c64_sheet(&png("r."), "[c64]\ntick_rate = 55"), &["60 or 50"]);
}

#[test]
fn the_usual_c64_palettes_keep_their_numbers() {
    #[rustfmt::skip]
    let pepto = [
        0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F,
        0x6F4F25, 0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
    ];
    // VICE's colodore.vpl, which is more vivid than either table of ours.
    #[rustfmt::skip]
    let vivid = [
        0x000000, 0xFFFFFF, 0x96282E, 0x5BD6CE, 0x9F2DAD, 0x41B936, 0x2724C4, 0xEFF347,
        0x9F4815, 0x5E3500, 0xDA5F66, 0x474747, 0x787878, 0x91FF84, 0x6864FF, 0xAEAEAE,
    ];
    for palette in [pepto, vivid] {
        let together = c64_sheet(&png_of(&palette), "").unwrap();
        for (number, colour) in palette.into_iter().enumerate() {
            let alone = c64_sheet(&png_of(&[colour]), "").unwrap().report().colours[0];
            let among = together.report().colours.iter().find(|ink| ink.art == alone.art).unwrap();
            assert_eq!([alone.number, among.number], [number as u16; 2], "{colour:06x}");
        }
    }
}

#[test]
fn colours_that_the_c64_lacks_do_not_turn_grey() {
    let number = |colour| c64_sheet(&png_of(&[colour]), "").unwrap().report().colours[0].number;
    // Orange, sky blue and navy, and then a grey with a tint.
    assert_eq!([0xEA9E22, 0x2789CD, 0x1B2447, 0x787C84].map(number), [7, 14, 6, 12]);
}

#[test]
fn like_colours_stay_distinct_from_each_other_and_from_the_backdrop() {
    let blacks: Vec<u32> = (0..17).collect();
    let compiled = c64_sheet(&png_of(&blacks[..15]), "").unwrap();
    let report = compiled.report();
    let numbers = report.colours.iter().map(|ink| ink.number).chain([report.backdrop.0]);
    assert_eq!(numbers.collect::<BTreeSet<u16>>().len(), 16);
    assert_refused(c64_sheet(&png_of(&blacks), ""), &["17 colours", "the C64 has 16", "repaint 1"]);
}

#[test]
fn what_the_hardware_cannot_show_is_refused_with_the_reason() {
    let mut random = Rng::with_seed(6);
    let compile = |art: &str| c64_sheet(&png(art), "transparent = 'alpha'");
    assert_refused(
        compile(&noise(&mut random, 24, 21, "kwrgbymco.")),
        &[
            "hero.art: frame 0 (clip `all`)",
            "9 sprites",
            "lines 0 to 20",
            "have 9: #000000",
            "double-wide",
        ],
    );
    assert_eq!(sprites(&solid(192, 21)), [8, 0]);
    assert_refused(compile(&solid(193, 21)), &["9 sprites", "192 pixels across"]);
    // A sprite cannot be used again on the line after its last.
    assert_eq!(sprites(&solid(96, 168)), [32, 0]);
    assert_refused(compile(&solid(97, 42)), &["10 sprites for lines 0 to 41", "cannot reuse"]);
    // Nor can eight be rewritten as soon as one can.
    let apart = |lines, width| {
        paint(192, lines + 21, |x, y| if y < 21 || (y >= lines && x < width) { 'r' } else { '.' })
    };
    assert_eq!([sprites(&apart(49, 192)), sprites(&apart(28, 24))], [[16, 0], [9, 0]]);
    assert_refused(compile(&apart(48, 192)), &["16 sprites", "several change together"]);
    assert_refused(
        compile(&solid(96, 169)),
        &["36 sprites", "has 8, which the multiplexer makes 32"],
    );
    assert_refused(
        compile(&solid(1000, 1000)),
        &["has 8, which the multiplexer makes 32", "--frame"],
    );
}

#[test]
fn blocks_fill_the_bank_and_no_more() {
    let art = png(&noise(&mut Rng::with_seed(7), 8, 8 * 241, "r."));
    let compile = |count: usize| c64_sheet(&art, &format!("frame = '8x8'\ncount = {count}"));
    assert_eq!(budget(&compile(240).unwrap(), "blocks"), 240);
    assert_refused(compile(241), &["frame 240", "the 240 blocks"]);
}

#[test]
fn a_new_game_is_refused_only_if_its_art_fits_no_machine() {
    let (folder, mut random) = (TempDir::new().unwrap(), Rng::with_seed(8));
    let path = folder.path().join("a.png");
    let mut unfit = |width, height, inks, frame: &str| {
        fs::write(&path, png(&noise(&mut random, width, height, inks))).unwrap();
        let refusals = starter(&path, "a.png", frame.parse().ok())?.refusals;
        Ok::<Vec<Machine>, Error>(refusals.into_iter().map(|refusal| refusal.0).collect())
    };
    assert_eq!(unfit(16, 16, "rgb.", "").unwrap(), []);
    assert_eq!(unfit(100, 16, "r.", "").unwrap(), [Machine::Nes]);
    assert_eq!(unfit(16, 16, "kwrgbymco.", "").unwrap(), [Machine::C64]);
    assert_eq!(unfit(8, 8 * 130, "r.", "8x8").unwrap(), [Machine::C64], "mirrored, it is too much");
    assert_eq!(unfit(200, 16, "r.", "").unwrap(), [Machine::Nes, Machine::C64]);
    assert_eq!(unfit(260, 16, "r.", "").unwrap(), [Machine::Nes, Machine::C64, Machine::Spectrum]);
    let error = unfit(330, 16, "r.", "").unwrap_err().to_string();
    for reason in ["nes: ", "the C64 shows 8", "the Spectrum's screen is 256x192", "320x256"] {
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn refusals_mark_the_place_and_name_its_colours() {
    let compile =
        |art: &str, more: &str| c64_sheet(&png(art), &format!("transparent = 'alpha'\n{more}"));
    let crowded =
        paint(200, 60, |x, y| if y == 0 && x == 0 || y >= 57 && x >= 3 { 'r' } else { '.' });
    assert_refused(
        compile(&crowded, ""),
        &["frame 0", "lines 57 to 59", "all #c81e1e", "expand_x"],
    );
    assert_eq!(marks(compile(&crowded, "")), "[[3, 57, 197, 3]]");
    for [width, height] in [[96, 169], [500, 400]] {
        let large = paint(width + 2, height, |x, _| if x < 2 { '.' } else { 'r' });
        assert_refused(compile(&large, ""), &["frame 0", &format!("{width}x{height} in #c81e1e")]);
        assert_eq!(marks(compile(&large, "")), format!("[[2, 0, {width}, {height}]]"));
    }
    let far = || compile("r. .r", "pixel_width = 2\npivot = [4096, 0]");
    assert_refused(far(), &["frame 0 (clip `all`)", "from its pivot", "nearer"]);
    assert_eq!(marks(far()), "[[0, 0, 4, 2]]");
}

#[test]
fn a_shared_colour_given_by_number_need_not_be_in_the_art() {
    let compile =
        |colours: &str| c64_sheet(&png("kkww.."), &format!("[c64]\nshared_colours = {colours}"));
    for (colours, numbers, cells) in
        [("[7, 0]", [7, 0], 1), ("['#ffffff', 7]", [1, 7], 1), ("[5, 7]", [5, 7], 2)]
    {
        let compiled = compile(colours).unwrap();
        assert_eq!(pictures(&compiled), ["kkww.."]);
        assert_eq!(
            (compiled.report().shared_colours, budget(&compiled, "cells")),
            (Some(numbers), cells)
        );
    }
    assert_refused(compile("['#ffffff', 1]"), &["both", "colour 1", "kineo.toml:4"]);
    assert_refused(compile("[0, 16]"), &["from 0 to 15"]);
}
