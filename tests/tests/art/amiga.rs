//! Sprites, bobs and a background together on the Amiga, from the manifest to FS-UAE's screen.

mod channels;

use kineo_emulator::amiga::{Amiga, Model, Picture};
use kineo_tests::game::{Format, cargo_kineo, succeeds};
use serde_json::{Value, json};

use crate::pictures::{read_png_as, write_png};
use crate::project::Project;

const MAIN: &str = r#"#![no_std]
#![no_main]
#![deny(warnings)]
#![forbid(unsafe_code)]

use kineo::{Flip, Machine, Point};

kineo::include_art!();
kineo::entry!(main, GRAPHICS);

fn main(mut machine: Machine) -> ! {
    loop {
        let mut frame = machine.frame();
        frame.draw(bob::ALL.first_pose(), Point::new(2, 1), Flip::NONE);
        frame.draw(bob::ALL.first_pose(), Point::new(10, 3), Flip::BOTH);
        frame.draw(last_pair::ALL.first_pose(), Point::new(14, 1), Flip::NONE);
        frame.draw(plain::ALL.first_pose(), Point::new(20, 3), Flip::VERTICAL);
        frame.draw(attached::ALL.first_pose(), Point::new(29, 1), Flip::HORIZONTAL);
        frame.draw(wide::ALL.first_pose(), Point::new(0, 6), Flip::NONE);
        frame.draw(widest::ALL.first_pose(), Point::new(0, 8), Flip::NONE);
        frame.draw(widest::ALL.first_pose(), Point::new(-3, 9), Flip::NONE);
        frame.commit();
    }
}
"#;

const MANIFEST: &str = r##"[sheets]
bob = { file = "four.png", pivot = [0, 0], drawn_as = "bobs" }
last_pair = { file = "three.png", pivot = [0, 0], pairs = [3] }
plain = { file = "two.png", pivot = [0, 0] }
attached = { file = "four.png", pivot = [0, 0] }
wide = { file = "wide.png", pivot = [0, 0] }
widest = { file = "widest.png", pivot = [0, 0], drawn_as = "bobs" }

[amiga]
background = "stripes.png"
backdrop = "#0000ff"
"##;

/// A row that six plain sprites cover.
fn wide() -> String {
    "kkr.".repeat(24)
}

/// A bob that fills a row of the screen.
fn widest() -> String {
    "kr.gr".repeat(64)
}

fn project(name: &'static str) -> Project {
    let project = Project::new(name, MAIN, MANIFEST);
    write_png(&project.path("four.png"), "krg .o.");
    write_png(&project.path("three.png"), "gor g..");
    write_png(&project.path("two.png"), "kr. .rk");
    write_png(&project.path("wide.png"), &wide());
    write_png(&project.path("widest.png"), &widest());
    let mut rows = vec![".".repeat(320); 200];
    (rows[0], rows[199]) = ("g.".repeat(160), ".ok.".repeat(80));
    write_png(&project.path("stripes.png"), &rows.join(" "));
    project
}

/// The letter of the art's colour that `$0RGB` stands for. The backdrop is clear.
fn letter(colour: u16) -> char {
    let known = [(0x00F, '.'), (0x000, 'k'), (0xB32, 'r'), (0xE92, 'o'), (0x380, 'g')];
    known.iter().find(|ink| ink.0 == colour).map_or('?', |ink| ink.1)
}

#[test]
fn each_way_of_drawing_is_shown_over_the_background_and_only_the_flips_drawn_are_kept() {
    let project = project("amiga-art");
    let game = Format::Adf.build_with(project.folder.path(), project.name, &[]);
    let mut amiga = Amiga::start(&game.image, &game.labels, Model::PAL).unwrap();
    amiga.run_frames(12).unwrap();
    let letters: Vec<char> = amiga.picture().unwrap().colours().into_iter().map(letter).collect();
    let row = |row: &[char]| String::from_iter(row).trim_end_matches('.').to_owned();
    let rows: Vec<String> = letters.chunks(Picture::WIDTH).map(row).collect();

    let mut expected = vec![String::new(); 256];
    expected[0] = "g.".repeat(160);
    expected[1] = "..krg...o.....gor....rk...grk".to_owned();
    expected[2] = "...o...grk....g.....kr.....o".to_owned();
    expected[6] = wide();
    (expected[8], expected[9]) = (widest(), widest()[3..].to_owned());
    expected[199] = ".ok.".repeat(80);
    for (y, (row, expected)) in rows.iter().zip(&expected).enumerate() {
        assert_eq!(row, expected.trim_end_matches('.'), "row {y}");
    }

    // A row of the bob is a mask and a word for each plane. `krg` is registers 1 to 3, and `o` is 4.
    let row = |mask: u8, planes: [u8; 4]| planes.map(|bits| [mask, 0, bits, 0]).concat();
    let [krg, grk] = [0x60, 0xC0].map(|second_plane| row(0xE0, [0xA0, second_plane, 0, 0]));
    let o = row(0x40, [0, 0, 0x40, 0]);
    let is_kept = |[top, bottom]: [&[u8]; 2]| {
        game.image.windows(32).any(|bytes| bytes[..16] == *top && bytes[16..] == *bottom)
    };
    let flips: [[&[u8]; 2]; 4] = [[&krg, &o], [&grk, &o], [&o, &krg], [&o, &grk]];
    assert_eq!(flips.map(is_kept), [true, false, false, true]);
}

#[test]
fn the_report_gives_each_register_and_its_frames_are_in_the_machines_colours() {
    let project = project("amiga-report");
    let run = |flags: &[&str]| {
        succeeds(
            cargo_kineo().args(["art", "--machine=amiga"]).args(flags).current_dir(&project.folder),
        )
    };
    let report: Value = run(&["--json", "--out=check"]).parse().unwrap();
    let spell = |number: &Value| number.as_u64().map_or('-', |number| letter(number as u16));
    let registers: String = report["registers"].as_array().unwrap().iter().map(spell).collect();
    assert_eq!(registers, ".krgo------------kr--kr--kr--rgo");
    let ways = [0, 1].map(|sheet| &report["sheets"][sheet]["drawn_as"]);
    assert_eq!(json!([ways, report["max_channels"]]), json!([["bobs", "sprites"], 6]));
    assert!(run(&[]).contains("COLOR00... $00F $000 $B32 $380 $E92    -"));

    let letter = |rgba: &[u8]| match *rgba {
        [.., 0] => '.',
        _ => letter(rgba[..3].iter().fold(0, |number, level| number << 4 | u16::from(level / 17))),
    };
    for sheet in ["bob", "attached"] {
        let path = project.path(&format!("check/frames/{sheet}/000.png"));
        assert_eq!(read_png_as(&path, letter), "krg .o.");
    }
}
