//! Random play, with full lists, late frames, a frame handler and a changing background.

use fastrand::Rng;
use kineo_emulator::spectrum::{Joystick, PowerOn, Spectrum};
use kineo_tests::game::{Format, Game};
use kineo_tests::report::usage;
use kineo_tests::soak::{self, Tally};
use kineo_tests::spectrum::{GAMES, function};

use crate::puppet::{Actor, DISC, Script};

const SCREEN: u16 = 0x4000;
const SCREEN_BYTES: u16 = 6912;
const INTERRUPT_JUMP: usize = 0xFCFC;
const STACK_LIMIT: usize = 0xFE01;
const STACK_BYTES: usize = 96;

#[test]
fn random_play() {
    soak::play(500, |seed, _| spell(seed));
}

fn disc(random: &mut Rng) -> Actor {
    Actor { pose: random.u8(..3), ..Actor::new(DISC, random.i16(0..240), random.i16(0..176)) }
}

fn script(random: &mut Rng) -> Script {
    let mut script = Script::new();
    if random.bool() {
        script.handle_frames(random.u8(..30));
    }
    let mut actors: Vec<Actor> = Vec::new();
    while script.has_room_for(50) {
        if random.u8(..8) == 0 || actors.is_empty() {
            // At four parts each, these are never more than a frame holds.
            let any = |random: &mut Rng| Actor {
                colour: if random.u8(..3) == 0 { random.u8(..) } else { 0 },
                ..Actor::random(random, -30..286, -30..222)
            };
            actors = (0..random.u8(..=4)).map(|_| any(random)).collect();
            actors.extend((0..random.u8(..=10)).map(|_| disc(random)));
            random.shuffle(&mut actors);
        }
        for actor in &mut actors {
            if random.u8(..4) != 0 {
                actor.at = actor.at.map(|at| at + random.i16(-4..=4));
            }
        }
        match random.u8(..24) {
            0 => {
                (0..32).for_each(|_| script.draw(disc(random)));
                script.draw_unseen(disc(random));
                script.commit();
                continue;
            }
            1 => {
                script.draw(disc(random));
                script.abandon();
            }
            2 | 3 => script.work(random.u8(..)),
            4 | 5 => script.set_cell(random.u8(..34), random.u8(..26), [random.u8(..); 3]),
            6 => script.set_attribute(random.u8(..34), random.u8(..26), random.u8(..128)),
            _ => {}
        }
        script.show(&actors);
    }
    script
}

fn memory(spectrum: &Spectrum) -> Vec<u8> {
    (0..=u16::MAX).map(|address| spectrum.peek(address)).collect()
}

/// Runs to the script's end. Returns every picture, and the frame of each commit.
fn film(game: &Game, spectrum: &mut Spectrum) -> (Vec<Vec<u8>>, Vec<usize>) {
    let [present, end] = ["kineo_present", "kineo_end_blank"].map(|label| game.address(label));
    let stops = [present, end, function(game, "finish")];
    let (mut pictures, mut commits) = (Vec::new(), Vec::new());
    let mut screen = spectrum.peek_bytes(SCREEN, SCREEN_BYTES);
    let mut frames_left = usize::MAX;
    while frames_left > 0 {
        assert!(pictures.len() < 4000, "the game has stopped committing");
        let frame = spectrum.frames();
        let stop = spectrum.run_to_any(&stops, 0).is_ok().then(|| spectrum.pc());
        if spectrum.frames() != frame {
            pictures.push(spectrum.picture().colours());
            frames_left -= 1;
        }
        if stop == Some(present) {
            assert!(screen == spectrum.peek_bytes(SCREEN, SCREEN_BYTES), "written outside present");
            commits.push(pictures.len());
        } else if stop == Some(end) {
            screen = spectrum.peek_bytes(SCREEN, SCREEN_BYTES);
        } else if stop.is_some() {
            frames_left = frames_left.min(2);
        }
    }
    (pictures, commits)
}

fn rows_that_differ(one: &[u8], other: &[u8]) -> Vec<usize> {
    (0..192).filter(|row| one[256 * row..][..256] != other[256 * row..][..256]).collect()
}

fn spell(seed: u64) -> Tally {
    let script = script(&mut Rng::with_seed(seed));
    let game = Format::SPECTRUM[seed as usize % 2].build(GAMES, "puppet");
    let mut spectrum = Spectrum::new(&game.image, PowerOn::Random(seed), Joystick::Absent).unwrap();
    spectrum.run_to(function(&game, "start"), 2000).unwrap();
    spectrum.poke(game.address("SCRIPT"), script.bytes());
    let before = memory(&spectrum);
    let (pictures, commits) = film(&game, &mut spectrum);
    let after = memory(&spectrum);

    let expected = script.expected();
    let reports = script.reports(&after[game.address("REPORTS").into()..]);
    assert_eq!(commits.len(), expected.len());
    let mut tally = Tally::default();
    for (commit, &first) in commits.iter().enumerate().skip(1) {
        let end = commits.get(commit + 1).copied().unwrap_or(pictures.len());
        for (frame, shown) in (first..).zip(&pictures[first..end]) {
            // A commit that follows the beam shows a frame later.
            let is_early = frame == first && *shown == expected[commit - 1];
            let is_excused = reports[commit].may_have_torn && frame <= first + 1;
            assert!(
                *shown == expected[commit] || is_early || is_excused,
                "frame {frame} is not commit {commit}, of frame {first}, in rows {:?}; nor the one \
                 before, in rows {:?}",
                rows_that_differ(shown, &expected[commit]),
                rows_that_differ(shown, &expected[commit - 1])
            );
            tally.frames += 1;
            tally.late += usize::from(frame > first);
            tally.overloaded += usize::from(reports[commit].refused > 0);
        }
    }

    let variables = INTERRUPT_JUMP - usage(&game.report, "RAM")[0] as usize..INTERRUPT_JUMP + 3;
    // The screen and the background come first.
    soak::assert_untouched(
        &before,
        &after,
        &[0x4000..0x7600, variables, 0x1_0000 - STACK_BYTES..0x1_0000],
    );
    Tally { stack: soak::stack_used(&before[STACK_LIMIT..], &after[STACK_LIMIT..]), ..tally }
}
