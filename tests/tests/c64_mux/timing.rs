//! Where the beam is when registers are written, and the closest that rows may be.

use kineo_emulator::c64::{C64, FIRST_PICTURE_LINE, Region, Write};
use kineo_tests::c64::scene::{self, Actor, Scene};

use crate::stage::{REGIONS, Stage, row};

/// The writes of one whole frame of a still scene, from the blank on.
fn writes(region: Region, actors: &[Actor]) -> Vec<Write> {
    let mut stage = Stage::new("plain", region);
    stage.play(&vec![Scene::of(actors); 4], |shot, _| assert_eq!(shot.dropped, 0));
    watch_sprites(&mut stage.c64);
    stage.c64.run_frames(1).unwrap();
    stage.c64.take_writes()
}

pub fn watch_sprites(c64: &mut C64) {
    let shared = [0xD015, 0xD017, 0xD01B, 0xD01C, 0xD01D];
    let pointers = (0xC3F8..=0xC3FF).chain(0xCBF8..=0xCBFF);
    for address in (0xD000..=0xD010).chain(0xD027..=0xD02E).chain(pointers).chain(shared) {
        c64.watch(address).unwrap();
    }
}

/// Checks that one frame's `writes` to each slot fall between its sprites, and counts those.
pub fn assert_between_sprites(writes: &[Write]) -> usize {
    let mut sprites = 0;
    for slot in 0..8 {
        let y_register = 0xD001 + 2 * slot;
        let own = [y_register, y_register - 1, 0xD027 + slot, 0xC3F8 + slot, 0xCBF8 + slot];
        let (mut y, mut free_from) = (None, 0);
        let writes: Vec<_> = writes.iter().filter(|write| own.contains(&write.address)).collect();
        for write in &writes {
            let line = if is_in_border(write) { 0 } else { write.line };
            // A sprite that starts high in the border has its Y written first, and again with the rest.
            assert!(
                line < FIRST_PICTURE_LINE || line >= free_from,
                "{write:?} is before line {free_from}, in {writes:?}"
            );
            if write.address == y_register && y.replace(write.value) != Some(write.value) {
                // The chip compares Y in cycle 55.
                assert!((line, write.line_cycle) < (write.value.into(), 54), "{write:?} is late");
                free_from = u16::from(write.value) + 22;
                sprites += 1;
            }
        }
    }
    sprites
}

fn is_in_border(write: &Write) -> bool {
    !(30..251).contains(&write.line)
}

#[test]
fn eight_sprites_are_written_in_the_blank() {
    for region in REGIONS {
        let actors: Vec<Actor> = (0..8)
            .map(|n| Actor { pose: n, style: n & 5, x: 40 * n as i16, y: 25 * n as i16 })
            .collect();
        let writes = writes(region, &actors);
        assert!(writes.len() >= 32 && writes.iter().all(is_in_border), "{writes:?}");
    }
}

#[test]
fn a_slot_is_written_only_between_one_sprite_and_the_next() {
    let actors = scene::drifting(32, 50).pop().unwrap().actors;
    for region in REGIONS {
        assert_eq!(assert_between_sprites(&writes(region, &actors)), 32, "{region:?}");
    }
}

/// Full rows, at every phase of the bad lines, with as many registers changing as can, while the
/// game spends its time in critical sections as long as are allowed.
#[test]
fn rows_at_the_documented_distance_are_whole() {
    type Vary = fn(&mut Actor, i16);
    let rows = |gap: i16, vary: Vary, top: i16| {
        let mut actors = Vec::new();
        for number in 0..3 {
            let mut row = row(8, number);
            for actor in &mut row {
                actor.y = top + gap * number;
                vary(actor, number);
            }
            actors.extend(row);
        }
        Scene::of(&actors)
    };
    let cases: [(i16, Vary); 3] = [
        (41, |_, _| ()),
        (49, |actor, row| actor.pose += 4 * (row as u8 & 1)),
        (65, |actor, row| (actor.pose, actor.style) = [(0, 0), (4, 5)][row as usize & 1]),
    ];
    for region in REGIONS {
        let mut stage = Stage::new("masking", region);
        for (gap, vary) in cases {
            let scenes: Vec<Scene> = (0..16).map(|n| rows(gap - n / 8, vary, n % 8)).collect();
            stage.play(&scenes, |shot, _| {
                shot.shown();
                assert_eq!(shot.dropped == 0, shot.number < 8, "{gap} lines, {}", shot.number);
            });
        }
    }
}
