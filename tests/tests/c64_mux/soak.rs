//! Random play, with overloaded bands, late frames and screen flips.

use fastrand::Rng;
use kineo_emulator::c64::Region;
use kineo_tests::c64::scene::{EXPAND_Y, GAMES};
use kineo_tests::game::Format;
use kineo_tests::soak::{self, Tally};

use crate::stage::{ALL_POSES, ALL_STYLES, REGIONS, SINGLES, Stage, wandering};
use crate::timing::{assert_between_sprites, watch_sprites};

const SCENES_IN_A_SPELL: usize = 1500;
/// Each watched write stops VICE, so only one frame in this many has them.
const WATCH_EVERY: usize = 50;
const STACK_BYTES: usize = 48;
const IO: std::ops::Range<usize> = 0xD000..0xE000;

#[test]
fn random_play() {
    soak::play(120, spell);
}

fn memory(stage: &mut Stage) -> Vec<u8> {
    let mut bytes = stage.c64.peek_bytes(0, IO.start as u16).unwrap();
    bytes.resize(IO.end, 0);
    bytes.extend(stage.c64.peek_bytes(IO.end as u16, 0x2000).unwrap());
    bytes
}

fn spell(seed: u64, most_frames: usize) -> Tally {
    let mut random = Rng::with_seed(seed);
    let region = REGIONS[seed as usize % 3];
    // A cartridge needs nothing of what the KERNAL has left in RAM.
    let game = Format::Crt.build(GAMES, if seed.is_multiple_of(2) { "plain" } else { "masking" });
    let mut c64 = game.power_on_c64(region);
    for ram in [2..IO.start, IO.end..0x1_0000] {
        c64.poke(ram.start as u16, &soak::noise(&mut random, ram.len())).unwrap();
    }
    game.run_c64_to_first_frame(&mut c64, region);
    let mut stage = Stage::on(game, c64, region);
    let before = memory(&mut stage);

    let mut scenes = Vec::new();
    while scenes.len() < most_frames.min(SCENES_IN_A_SPELL) {
        let (poses, styles) =
            if random.bool() { (SINGLES, &[0][..]) } else { (ALL_POSES, ALL_STYLES) };
        scenes.extend(wandering(random.u64(..), 20, random.usize(4..=32), poses, styles));
    }
    // NTSC's blank can be too short for these, as docs/reference/c64-multiplexer.md says.
    for actor in scenes.iter_mut().flat_map(|scene| &mut scene.actors) {
        if region != Region::Pal && actor.style & EXPAND_Y != 0 && matches!(actor.y, -41 | -40) {
            actor.y = -39;
        }
    }
    let (mut tally, mut last) = (Tally::default(), None);
    stage.play(&scenes, |shot, c64| {
        assert!(shot.shown()[0], "the first pose is missing");
        assert_between_sprites(&c64.take_writes());
        c64.unwatch_all().unwrap();
        if tally.frames.is_multiple_of(WATCH_EVERY) {
            watch_sprites(c64);
        }
        tally.frames += 1;
        tally.late += usize::from(last.replace(shot.number) == Some(shot.number));
        tally.overloaded += usize::from(shot.dropped > 0);
    });

    let address = |label: &str| usize::from(stage.game.address(label));
    let ours = [
        0..2 + stage.game.map.bytes_in(&["ZEROPAGE"]),
        0x200 - STACK_BYTES..0x200,
        address("__PROGRAM_START__")..address("__VARIABLES_LAST__"),
        // Each screen's sprite pointers.
        0xC3F8..0xC400,
        0xCBF8..0xCC00,
    ];
    let after = memory(&mut stage);
    soak::assert_untouched(&before, &after, &ours);
    Tally { stack: soak::stack_used(&before[0x100..0x200], &after[0x100..0x200]), ..tally }
}
