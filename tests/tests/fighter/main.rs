//! `examples/fighter` under scripted input. In every frame the poses are read from RAM, and the next
//! picture must be those poses of the source art, with the effects in front, and on time.

mod art;
mod ring;

use kineo_emulator::nes::{Buttons, Region};
use kineo_tests::game::Game;

use ring::{ART, NAMES, Ring};

const FULL_HEALTH: u8 = 10;

#[test]
fn every_fighter_shows_every_pose_of_every_action() {
    show_every_pose([0, 1, 0, 1]);
}

#[test]
#[ignore = "the same again, mirrored"]
fn they_do_so_on_their_other_sides() {
    show_every_pose([1, 0, 1, 0]);
}

fn show_every_pose(sides: [usize; 4]) {
    for (name, side) in NAMES.into_iter().zip(sides) {
        let mut ring = Ring::new(name, side, "robot");
        (0..45).for_each(|_| ring.play(Buttons::NONE));
        let mut after = |buttons| {
            // The foe jumps, which leaves room on the lines of the whip.
            ring.play_both(buttons, Buttons::UP);
            ring.settle()
        };
        let jump = if name == "pangolin" { "curl idle" } else { "rise apex fall idle" };
        assert_eq!(after(Buttons::UP).join(" "), jump);
        assert_eq!(after(Buttons::A), ["jab", "idle"]);
        assert_eq!(after(Buttons::A | Buttons::B), ["special", "idle"]);
        ring.play_both(Buttons::NONE, Buttons::B);
        assert_eq!(ring.settle(), ["idle", "hurt", "recovery", "idle"]);
        ring.walk_to(24);
        ring.play_both(Buttons::NONE, Buttons::A);
        assert_eq!(ring.settle(), ["idle", "hurt", "recovery", "idle"]);

        let own = ART.fighters.iter().filter(|pose| pose.tag.starts_with(name));
        let unused = ["portrait", "pangolin rise", "pangolin apex", "pangolin fall"];
        for pose in own.filter(|pose| !unused.iter().any(|tag| pose.tag.ends_with(tag))) {
            let key = (&*pose.tag, pose.position);
            assert!(ring.seen.contains(&key), "{key:?} was never shown whole on side {side}");
        }
        assert!(ring.seen.contains(&("dust", 0)), "no footstep fired");
        assert_eq!(ring.seen.contains(&("whip", 0)), name == "cat");
    }
}

#[test]
fn actions_come_before_the_air_and_hurt_before_everything() {
    for name in NAMES {
        let mut ring = Ring::new(name, 0, "hare");
        ring.play(Buttons::UP);
        for (buttons, action) in
            [(Buttons::A, "jab"), (Buttons::B, "special"), (Buttons::A, "special")]
        {
            ring.tap(buttons | Buttons::LEFT);
            assert_eq!(ring.me().doing(), if name == "pangolin" { "curl" } else { action });
        }
        ring.settle();

        for buttons in [Buttons::A, Buttons::B, Buttons::UP] {
            ring.walk_to(23);
            // The foe's jab lands in its fifth frame.
            ring.play_both(Buttons::NONE, Buttons::A);
            (0..2).for_each(|_| ring.play(Buttons::NONE));
            ring.play(buttons);
            let action = ring.me().doing();
            ring.play(Buttons::NONE);
            assert!(action != "idle");
            // A shot from so near stops the jab instead.
            if ring.foe().doing() != "hurt" {
                assert_eq!(ring.me().doing(), "hurt", "{name} in {action}");
                (0..8).for_each(|_| ring.tap(Buttons::A | Buttons::B | Buttons::UP));
                assert!(ring.me().doing() == "hurt" && ring.my_shot().is_none());
            }
            ring.settle();
        }
    }
}

#[test]
fn a_shot_leaves_as_its_input_is_accepted_whatever_the_picture() {
    for (name, shot) in [("hare", "flame"), ("pangolin", "scale"), ("robot", "bolt")] {
        for in_air in [false, true] {
            let mut ring = Ring::new(name, 1, "cat");
            ring.tap(if in_air { Buttons::UP } else { Buttons::NONE });
            ring.play(Buttons::B);
            let clip = if in_air && name == "pangolin" { "curl" } else { "special" };
            assert_eq!(ring.me().doing(), clip);
            let launched = ring.my_shot().expect("it leaves in that very frame");
            assert!(launched.pose.tag == shot && launched.at[0] < ring.me().at[0]);
            ring.settle();
            assert_eq!(ring.foe().health, FULL_HEALTH - 2);
        }
    }
}

/// The fist is out, and has its box, in positions 1 and 2. Only position 1 is in the window.
#[test]
fn a_jab_hurts_only_in_its_active_window() {
    jab_from_every_distance(&NAMES[..2]);
}

#[test]
#[ignore = "the same again, for the other fighters"]
fn the_other_fighters_jabs_do_too() {
    jab_from_every_distance(&NAMES[2..]);
}

fn jab_from_every_distance(names: &[&'static str]) {
    for (&name, side) in names.iter().zip([0, 1]) {
        let (mut hits, mut late_touches) = (0, 0);
        for distance in 30..42 {
            let mut ring = Ring::new(name, side, "robot");
            ring.walk_to(distance);
            // The foe walks into the fist, sooner or later.
            let towards_me = [Buttons::LEFT, Buttons::RIGHT][side];
            ring.play_both(Buttons::A, towards_me);
            while ring.me().doing() == "jab" && ring.foe().health == FULL_HEALTH {
                late_touches += usize::from(ring.me().pose.position == 2 && ring.distance() < 29);
                ring.play_both(Buttons::NONE, towards_me);
            }
            if ring.foe().health < FULL_HEALTH {
                assert_eq!((ring.me().pose.position, ring.foe().doing()), (1, "hurt"));
                hits += 1;
            }
        }
        assert!(hits > 0 && late_touches > 0, "{name}: {hits} hits, {late_touches} late touches");
    }
}

#[test]
fn the_whip_adds_sprites_and_reach_only_on_its_active_frames() {
    let sprites = |ring: &Ring| ring.nes.oam().chunks(4).filter(|slot| slot[0] < 0xEF).count();
    let mut ring = Ring::new("cat", 0, "robot");
    ring.play(Buttons::B);
    let mut counts = [0; 4];
    while ring.me().doing() == "special" {
        let position = ring.me().pose.position;
        ring.play(Buttons::NONE);
        counts[position] = sprites(&ring);
    }
    assert!(counts[1].min(counts[2]) >= counts[0].max(counts[3]) + 3, "{counts:?}");

    ring.walk_to(46);
    ring.play(Buttons::B);
    ring.settle();
    assert_eq!(ring.foe().health, FULL_HEALTH - 2);
}

#[test]
fn the_right_portrait_is_the_left_ones_tiles_mirrored_by_attribute() {
    let ring = Ring::new("cat", 0, "cat");
    let slots = |is_right: bool| {
        let all =
            ring.nes.oam().chunks(4).filter(|slot| slot[0] < 48 && (slot[3] > 128) == is_right);
        all.map(|slot| (slot[1], slot[2] ^ if is_right { 0x40 } else { 0 })).collect::<Vec<_>>()
    };
    assert!(!slots(false).is_empty() && slots(false) == slots(true));
}

#[test]
fn left_alone_all_four_fight_and_no_frame_is_missed() {
    for region in [Region::Ntsc, Region::Pal] {
        let mut ring = Ring::unattended(region);
        let mut names = std::collections::BTreeSet::new();
        for _ in 0..2000 {
            ring.play(Buttons::NONE);
            names.extend([ring.me().name(), ring.foe().name()]);
        }
        assert_eq!(names.len(), 4);
    }
}

#[test]
fn the_build_says_how_many_tiles_are_left() {
    let game = Game::build(art::FOLDER, "fighter");
    let nes = Ring::unattended(Region::Ntsc).nes;
    let is_blank = |&tile: &u16| (0..16).all(|byte| nes.peek_ppu(16 * tile + byte) == 0);
    let line = format!("tiles left: {} in the sprites'", (0..256).filter(is_blank).count());
    assert!(game.report.contains(&line), "{}", game.report);
}
