//! Poses on the screen: edges, flips, styles and a full OAM.

use crate::puppet::{BACKDROP, Draw, Puppet};
use crate::source::{PALETTE_3, Sheet};

/// Each kernel, with an even and an odd figure.
const SHEETS: [Sheet; 6] =
    [Sheet::Even, Sheet::Odd, Sheet::EvenCompiled, Sheet::OddCompiled, Sheet::Grid, Sheet::Free];

/// The slots of `sheet`'s first pose in each flip, as `(x, y, tile, attributes)` from the pivot.
/// They are read in mid-screen, where the picture shows that they are right.
fn cells_by_flip(puppet: &mut Puppet, sheet: Sheet) -> [Vec<(i32, i32, u8, u8)>; 4] {
    [0, 1, 2, 3].map(|flip| {
        let draws = [Draw { flip, ..Draw::new(sheet, 128, 120) }];
        puppet.show(&draws);
        puppet.assert_shows(&draws);
        let from_pivot = |[y, tile, attributes, x]: [u8; 4]| {
            (i32::from(x) - 128, i32::from(y) - 120, tile, attributes)
        };
        puppet.sprites().into_iter().map(from_pivot).collect()
    })
}

/// Shows each scene, and checks both its pixels and that exactly the cells on screen took slots.
fn check_scenes(puppet: &mut Puppet, sheet: Sheet, scenes: &[Vec<Draw>]) {
    let cells = cells_by_flip(puppet, sheet);
    puppet.prepare(&scenes[0]);
    for (number, scene) in scenes.iter().enumerate() {
        puppet.prepare(scenes.get(number + 1).unwrap_or(scene));
        puppet.assert_shows(scene);
        let mut slots = Vec::new();
        for draw in scene {
            for &(x, y, tile, attributes) in &cells[usize::from(draw.flip)] {
                let (x, y) = (x + i32::from(draw.x), y + i32::from(draw.y));
                if (0..256).contains(&x) && (0..239).contains(&y) {
                    slots.push([y as u8, tile, attributes, x as u8]);
                }
            }
        }
        assert_eq!(puppet.sprites(), slots, "{scene:?}");
    }
}

/// Every flip goes from -40 to 300 along both diagonals, through the corners, and then straight
/// across and straight down. They keep apart, so that no line has too many sprites.
/// Each of a kernel's two sheets takes two of those paths, and `turn` says which.
fn sweep(sprite_height: i32, sheets: &[Sheet], turn: usize) {
    let mut puppet = Puppet::start(sprite_height);
    for (number, &sheet) in sheets.iter().enumerate() {
        let mut scenes = Vec::new();
        for path in [[0, 2], [1, 3]][(number + turn) % 2] {
            for step in 0..341 {
                let draw = |flip: u8| {
                    let along = (step + 85 * i16::from(flip)) % 341 - 40;
                    let across = [50, 110, 130, 190][usize::from(flip)];
                    let places =
                        [(along, along), (along, 260 - along), (along, across), (across, along)];
                    Draw { flip, ..Draw::new(sheet, places[path].0, places[path].1) }
                };
                scenes.push((0..4).map(draw).collect());
            }
        }
        check_scenes(&mut puppet, sheet, &scenes);
    }
}

#[test]
fn sweep_of_8x8_tables() {
    sweep(8, &SHEETS[0..2], 0);
}

#[test]
fn sweep_of_8x8_compiled_poses() {
    sweep(8, &SHEETS[2..4], 0);
}

#[test]
fn sweep_of_8x8_const_poses() {
    sweep(8, &SHEETS[4..6], 0);
}

#[test]
fn sweep_of_8x16_tables() {
    sweep(16, &SHEETS[0..2], 1);
}

#[test]
fn sweep_of_8x16_compiled_poses() {
    sweep(16, &SHEETS[2..4], 1);
}

#[test]
fn sweep_of_8x16_const_poses() {
    sweep(16, &SHEETS[4..6], 1);
}

#[test]
#[ignore = "the same again, with the paths exchanged"]
fn sweep_of_the_other_paths() {
    sweep(8, &SHEETS, 1);
    sweep(16, &SHEETS, 0);
}

#[test]
fn far_places_do_not_wrap_onto_the_screen() {
    let mut puppet = Puppet::start(8);
    let far = [i16::MIN, -32_700, -412, -257, -256, -156, 356, 511, 512, 612, 32_612, i16::MAX];
    for sheet in SHEETS {
        let scene = |(x, y)| (0..4).map(|flip| Draw { flip, ..Draw::new(sheet, x, y) }).collect();
        let places = far.iter().flat_map(|&far| [(far, 100), (100, far), (far, far)]);
        check_scenes(&mut puppet, sheet, &places.map(scene).collect::<Vec<_>>());
    }
}

#[test]
fn every_pose_is_its_own_frame_of_the_art() {
    for sprite_height in [8, 16] {
        let mut puppet = Puppet::start(sprite_height);
        let counts = SHEETS.into_iter().zip([3, 2, 3, 2, 2, 3]);
        for (sheet, poses) in
            counts.chain([(Sheet::Many, 300), (Sheet::ManyCompiled, 300), (Sheet::Full, 1)])
        {
            for pose in 0..poses {
                let draw = |flip: u8| Draw {
                    pose,
                    flip,
                    ..Draw::new(sheet, 100, 45 + 65 * i16::from(flip))
                };
                let draws: Vec<Draw> =
                    (0..if sheet == Sheet::Full { 1 } else { 3 }).map(draw).collect();
                assert!(!puppet.show(&draws).contains(&true));
                puppet.assert_shows(&draws);
            }
        }
    }
}

#[test]
fn a_pose_that_the_sheet_lacks_draws_nothing() {
    let mut puppet = Puppet::start(8);
    let lacking = SHEETS.into_iter().flat_map(|sheet| [(sheet, 3), (sheet, 255)]);
    let lacking = lacking.chain([
        (Sheet::Many, 300),
        (Sheet::ManyCompiled, 300),
        (Sheet::Many, 512),
        (Sheet::Grid, u16::MAX),
    ]);
    let draws: Vec<Draw> =
        lacking.map(|(sheet, pose)| Draw { pose, ..Draw::new(sheet, 100, 100) }).collect();
    assert!(!puppet.show(&draws).contains(&true));
    puppet.assert_shows(&[]);
}

#[test]
fn the_first_drawn_is_in_front() {
    let mut puppet = Puppet::start(8);
    let mut draws = [Draw::new(Sheet::Even, 100, 110), Draw::new(Sheet::Grid, 103, 100)];
    puppet.show(&draws);
    puppet.assert_shows(&draws);
    let first_way = puppet.nes.picture();
    draws.reverse();
    puppet.show(&draws);
    puppet.assert_shows(&draws);
    assert_ne!(puppet.nes.picture(), first_way);
}

#[test]
fn a_palette_swap_recolours_every_cell_of_that_pose_alone() {
    let mut puppet = Puppet::start(8);
    for sheet in SHEETS.into_iter().chain([Sheet::Many]) {
        for (palette, flip) in (0..4).flat_map(|palette| (0..4).map(move |flip| (palette, flip))) {
            let swapped = |x, y| Draw { palette: Some(palette), flip, ..Draw::new(sheet, x, y) };
            let draws = [
                Draw::new(sheet, 60, 60),
                swapped(120, 120),
                swapped(254, 190),
                Draw::new(sheet, 180, 60),
            ];
            puppet.show(&draws);
            puppet.assert_shows(&draws);
        }
        puppet.show(&[Draw { palette: Some(3), ..Draw::new(sheet, 100, 100) }]);
        let mut colours = puppet.nes.picture().colours();
        colours.retain(|&colour| colour != BACKDROP);
        assert!(!colours.is_empty() && colours.iter().all(|colour| PALETTE_3.contains(colour)));
    }
}

#[test]
fn a_pose_goes_behind_the_background_when_asked() {
    const WALL: std::ops::Range<usize> = 160 * 256..168 * 256;
    let mut puppet = Puppet::start(8);
    puppet.nes.poke(puppet.game.address("wall"), &[1]);
    for (sheet, y) in SHEETS.into_iter().zip([175, 160, 175, 160, 164, 176]) {
        for (behind, x) in [(false, 100), (true, 100), (true, 250)] {
            let draws = [Draw { behind, ..Draw::new(sheet, x, y) }];
            puppet.show(&draws);
            let mut expected = puppet.expected(&draws);
            assert!(expected[WALL].iter().any(Option::is_some), "{draws:?} misses the wall");
            for pixel in &mut expected[WALL] {
                *pixel = pixel.filter(|_| !behind).or(Some(0x38));
            }
            let expected: Vec<u8> = expected.iter().map(|p| p.unwrap_or(BACKDROP)).collect();
            crate::assert_shows(&puppet.nes.picture(), &expected);
        }
    }
}

/// Draws that take `slots` slots, above y = 150 and at most 8 to a line.
fn filler(slots: usize) -> Vec<Draw> {
    let place = |n: usize| (40 + 40 * (n as i16 % 4), 40 + 30 * (n as i16 / 4));
    let fours = (0..slots / 4).map(|n| Draw::new(Sheet::Grid, place(n).0, place(n).1));
    let one = |n: usize| Draw { pose: 2, ..Draw::new(Sheet::Free, 20 * n as i16, 20) };
    fours.chain((1..=slots % 4).map(one)).collect()
}

#[test]
fn a_full_oam_is_reported_and_never_wraps() {
    let mut puppet = Puppet::start(8);
    for sheet in SHEETS {
        // Whole, then with its last cells clipped away, then with its first.
        for (x, y, flip) in [(100, 200, 0), (100, 200, 1), (254, 238, 0), (2, 200, 0), (6, 200, 1)]
        {
            let pose = Draw { flip, ..Draw::new(sheet, x, y) };
            puppet.show(&[pose]);
            let needs = puppet.sprites().len();
            assert!(needs > 0, "{pose:?}");
            for free in [needs + 1, needs, needs - 1, 0] {
                let mut draws = filler(64 - free);
                let one_more = Draw { pose: 2, ..Draw::new(Sheet::Free, 200, 20) };
                let unseen = Draw::new(sheet, -100, 100);
                draws.extend([pose, one_more, unseen]);
                let no_room = puppet.show(&draws);

                let fits = free >= needs;
                let left = if fits { free - needs } else { free };
                assert_eq!(no_room[draws.len() - 3..], [!fits, left == 0, false], "{pose:?}");
                assert_eq!(puppet.sprites().len(), 64 - left.saturating_sub(1));
                let queued = draws.iter().zip(no_room).filter(|(_, no_room)| !no_room);
                puppet.assert_shows(&queued.map(|(draw, _)| *draw).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn going_from_64_sprites_to_one_hides_the_rest() {
    let mut puppet = Puppet::start(8);
    let full = Draw { palette: Some(3), ..Draw::new(Sheet::Full, 100, 100) };
    let one = Draw { pose: 2, ..Draw::new(Sheet::Free, 200, 20) };
    let empty = Draw { pose: 1, ..Draw::new(Sheet::Even, 100, 100) };
    assert_eq!(puppet.show(&[full, one, empty]), [false, true, false]);
    assert_eq!(puppet.sprites().len(), 64);
    puppet.assert_shows(&[full]);

    assert_eq!(puppet.show(&[one, full]), [false, true]);
    assert_eq!(puppet.sprites().len(), 1);
    puppet.assert_shows(&[one]);
}
