//! Sizes, shifts, flips, edges, order and colour.

use fastrand::Rng;
use kineo_emulator::spectrum::{Fuse, Mark, Model};
use kineo_tests::game::{Format, Game};

use crate::puppet::{
    Actor, BLOCK, DASH, DISC, GIANT, MODELS, ODD, PLANK, SPECKS, Script, Show, TILE,
};

#[test]
fn each_size_and_number_of_shifts_shows_at_every_phase() {
    let mut script: Script = Script::patterned();
    for sheet in [DISC, ODD, GIANT, PLANK, DASH, TILE, BLOCK] {
        // Alone, it is drawn in place. It crosses from one third of the screen into the next.
        for step in 0..16 {
            let flip: u8 = if sheet == ODD { step as u8 / 2 % 4 } else { 0 };
            script.show(&[Actor { flip, ..Actor::new(sheet, 60 + step, 118 + step) }]);
        }
    }
    for step in 0..16 {
        let actor = |sheet: u8| Actor::new(sheet, 20 + 30 * i16::from(sheet) + step, 70 - step);
        script.show(&(DISC..=BLOCK).map(actor).collect::<Vec<Actor>>());
    }
    script.run(Format::Tap, Model::Pal48);
}

#[test]
fn poses_are_clipped_at_every_edge_and_corner() {
    let mut script: Script = Script::patterned();
    for sheet in [DISC, GIANT, PLANK, DASH] {
        for step in (-30..=30).step_by(if sheet == DISC { 1 } else { 3 }) {
            let down: i16 = if sheet == GIANT { 2 * step } else { step };
            let places: [[i16; 2]; 6] = [
                [step, 96],
                [255 + step, 96],
                [128, down],
                [128, 191 + down],
                [step, down],
                [255 - step, 191 - down],
            ];
            script.show(&places.map(|[x, y]: [i16; 2]| Actor::new(sheet, x, y)));
        }
    }
    for step in -17..=2 {
        script.show(&[Actor::new(DISC, 40, step), Actor::new(DISC, 40, 176 - step)]);
    }
    for far in [i16::MIN, -512, -256, 256 + 100, 512, i16::MAX] {
        script.show(&[
            Actor::new(ODD, far, 50),
            Actor::new(PLANK, 50, far),
            Actor::new(GIANT, far, far),
        ]);
    }
    script.run(Format::Rom, Model::Pal48);
}

/// Actors that stand, creep, jump, change, come and go in `x` by `y`, and frames that are abandoned.
fn bustle(seed: u64, x: std::ops::Range<i16>, y: std::ops::Range<i16>, has_colour: bool) -> Script {
    let (mut script, mut rng): (Script, Rng) = (Script::patterned(), Rng::with_seed(seed));
    let newcomer = |rng: &mut Rng| -> Actor {
        let actor: Actor = Actor::random(rng, x.clone(), y.clone());
        let is_coloured: bool = has_colour && rng.bool();
        Actor { colour: if is_coloured { rng.u8(0x40..) } else { 0 }, ..actor }
    };
    let mut actors: Vec<Actor> = Vec::new();
    for _ in 0..120 {
        for _ in 0..rng.usize(..3) {
            let index: usize = rng.usize(..=actors.len());
            match (rng.u8(..10), actors.get_mut(index)) {
                (0, Some(actor)) => *actor = newcomer(&mut rng),
                (1, Some(actor)) => actor.colour = newcomer(&mut rng).colour,
                (2, Some(_)) => drop(actors.remove(index)),
                (3, _) => drop(actors.pop()),
                (_, Some(actor)) => actor.at = actor.at.map(|at: i16| at + rng.i16(-2..=2)),
                (_, None) => {}
            }
        }
        if actors.len() < 7 && rng.u8(..3) == 0 {
            actors.push(newcomer(&mut rng));
        }
        if rng.u8(..12) == 0 {
            (0..3).for_each(|_| script.draw(newcomer(&mut rng)));
            script.abandon();
        }
        script.show(&actors);
    }
    script
}

#[test]
fn the_first_drawn_is_in_front_whichever_of_them_change() {
    bustle(1, 100..120, 80..120, false).run(Format::Rom, Model::Pal48);
    bustle(2, -10..266, -10..202, false).run(Format::Tap, Model::Ntsc48);
}

/// Those that are low enough are painted on the screen itself, just ahead of the beam. How low that is
/// depends on how many move, which changes without warning.
#[test]
fn a_heap_is_whole_at_every_height_however_many_of_it_move() {
    for (model, moving) in MODELS.into_iter().flat_map(|model| [(model, [9, 9]), (model, [6, 14])])
    {
        let mut script: Script = Script::patterned();
        let mut heap: Vec<Actor> = (0..14).map(|n| Actor::new(DISC, 60 + 9 * n, 8)).collect();
        for step in 0..24 {
            for (n, disc) in (0..).zip(&mut heap[..moving[step as usize / 3 % 2]]) {
                disc.at = [60 + 9 * n + step, 8 + 3 * step];
            }
            script.show(&heap[..moving[1]]);
        }
        script.run(Format::Rom, model);
    }
}

#[test]
fn colour_goes_with_a_sprite_and_is_restored() {
    bustle(3, -10..40, -10..30, true).run(Format::Rom, Model::Pal48);
    bustle(4, 150..266, 100..202, true).run(Format::Tap, Model::Zx128);
}

#[test]
fn a_part_that_is_empty_at_its_shift_colours_nothing() {
    let mut script: Script = Script::new();
    (0..16).for_each(|x: i16| script.show(&[Actor { colour: 0xDD, ..Actor::new(PLANK, x, 9) }]));
    script.run(Format::Rom, Model::Pal48);
}

#[test]
fn a_pose_that_does_not_fit_is_left_out_whole_and_reported() {
    let mut script: Script = Script::new();
    for _ in 0..3 {
        (0..30).for_each(|number: i16| script.draw(Actor::new(DASH, 8 * number, 10)));
        script.draw_unseen(Actor { colour: 0x42, ..Actor::new(GIANT, 100, 100) });
        script.draw(Actor::new(DISC, 300, 100));
        script.draw_unseen(Actor { pose: 3, ..Actor::new(DISC, 50, 100) });
        script.draw(Actor::new(PLANK, 100, 100));
        script.draw_unseen(Actor::new(DISC, 100, 100));
        script.commit();
    }
    let show: Show = script.run(Format::Rom, Model::Pal48);
    assert!(show.reports.iter().all(|report| report.refused == 2), "{:?}", show.reports);
}

#[test]
fn a_sprite_that_stands_alone_is_not_drawn_again() {
    const FRAMES: usize = 12;
    let run = |standing: i16| -> (Show, u64) {
        let mut script: Script = Script::new();
        for step in 0..FRAMES as i16 {
            (0..standing).for_each(|number: i16| script.draw(Actor::new(DISC, 24 * number, 0)));
            script.show(&[Actor::new(DISC, 8 + step, 16)]);
        }
        let show: Show =
            script.observe(Format::Rom, Model::Pal48, |fuse: Fuse<'_>, game: &Game| {
                // A byte of the second disc, on the screen and on the hidden one.
                let hidden: u16 = game.address("kineo_hidden_screen");
                fuse.watch(0x4723)
                    .watch(hidden + 0x723)
                    .mark(game.address("kineo_seal"))
                    .mark(game.address("kineo_wait_for_blank"))
            });
        let last = |label: &str| -> Mark {
            show.recording
                .marks_at(show.game.address(label))
                .nth(FRAMES - 1)
                .expect("it ran")
                .clone()
        };
        let sealing: u64 = last("kineo_wait_for_blank").cycle - last("kineo_seal").cycle;
        (show, sealing)
    };
    let ((show, with_ten), (_, with_two)): ((Show, u64), (Show, u64)) = (run(10), run(2));
    let second_commit: u32 =
        show.recording.marks_at(show.game.address("kineo_present")).nth(1).expect("it ran").frame;
    assert!(!show.recording.writes.is_empty());
    assert!(show.recording.writes.iter().all(|write| write.frame < second_commit));
    assert!((with_ten - with_two) / 8 < 350, "{with_two} and {with_ten} T-states");
}

/// Every picture is checked too, so each erasure has put the patterned background back.
#[test]
fn still_moving_and_mostly_empty_sprites_keep_within_their_t_states() {
    const FRAMES: usize = 6;
    let scenes = [(DISC, 0), (DISC, 4), (SPECKS, 4), (DASH, 4)];
    let mut script = Script::patterned();
    (0..FRAMES).for_each(|_| script.commit());
    for (sheet, speed) in scenes {
        (0..FRAMES as i16)
            .for_each(|step| script.show(&[Actor::new(sheet, 64 + speed * step, 100)]));
    }
    script.commit();
    let marks = ["kineo_present", "kineo_wait_for_blank"];
    let show =
        script.observe(Format::Rom, Model::Pal48, |fuse, game| fuse.mark(game.address(marks[1])));
    // From each commit until the game is waiting for the next, with its reading of the script.
    let [presents, waits] = marks.map(|label| show.recording.marks_at(show.game.address(label)));
    let busy: Vec<u64> =
        presents.zip(waits.skip(1)).map(|(from, to)| to.cycle - from.cycle).collect();
    let [none, costs @ ..] =
        [0, 1, 2, 3, 4].map(|scene| busy[FRAMES * scene + 3..][..2].iter().sum::<u64>() / 2);
    let costs = costs.map(|cost| cost - none);
    assert!(
        costs.iter().zip([2600, 8400, 8400, 5900]).all(|(&cost, most)| cost <= most),
        "{costs:?}"
    );
}
