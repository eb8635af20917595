//! Bobs.

use kineo_emulator::amiga::Writer;
use kineo_tests::amiga::art::{
    Art, BOB_15, BOB_16, BOB_17, BOB_32, TALL_BOB, WIDE_BOB, picture_byte,
};
use kineo_tests::amiga::screen::Actor;

use crate::puppet::Puppet;
use crate::scene::{Order, Scene, flipped};

const WIDTHS: [Art; 4] = [BOB_15, BOB_16, BOB_17, BOB_32];
const BITMAP_BYTES: u32 = 40_960;
const BLTSIZE: u32 = 0xDF_F058;

/// With its top left corner, and not its pivot, at `x` and `y`.
fn corner(art: Art, x: i16, y: i16) -> Actor {
    Actor::new(art, x + art.pivot[0], y + art.pivot[1])
}

/// On the screen, the noise of the background stands guard on every side of each bob. In memory,
/// there are guard words round the buffers, and the blitter is watched for writes anywhere else.
pub fn shifts_and_edges_within_guards(puppet: &mut Puppet) {
    let start = puppet.address("kineo_buffers");
    let end = puppet.address("kineo_second_buffer") + BITMAP_BYTES;
    let guards = [puppet.address("kineo_buffers_guard"), end];
    for guard in guards {
        puppet.amiga.poke(guard, &[0xA5, 0x5A]).unwrap();
    }
    puppet.amiga.watch_writer(Writer::Blitter, 0, start).unwrap();
    puppet.amiga.watch_writer(Writer::Blitter, end, 512 * 1024 - end).unwrap();

    let shifts = (0..4).flat_map(|flip| {
        WIDTHS.map(|art| {
            let at = |shift: i16| corner(art, 48 * (shift % 4 + 1) + shift, 40 * (shift / 4 + 1));
            Scene::of((0..16).map(|shift| flipped(Actor { pose: flip / 2, ..at(shift) }, flip)))
        })
    });
    let leaving = (0..=33).map(|out| {
        let through = |(lane, art): (i16, Art)| {
            let (right, bottom) = (320 - art.width as i16 + out, 256 - art.height as i16 + out);
            let (x, y) = (50 + 40 * lane + out, 50 + 40 * lane);
            let edges = [(-out, y), (right, y), (x, -out), (x, bottom)];
            let corners =
                [(-out, 0), (right, -out), (-out, bottom), (right, 256 - art.height as i16)];
            let corner_now = corners[(lane + out) as usize % 4];
            edges.into_iter().chain([corner_now]).map(move |(x, y)| corner(art, x, y))
        };
        let extremes = [
            corner(WIDE_BOB, out - 17, 215),
            corner(WIDE_BOB, 20 * out - 318, 220),
            corner(TALL_BOB, 250 + out, 16 * out - 256),
        ];
        Scene::of((0..).zip(WIDTHS).flat_map(through).chain(extremes))
    });
    let far = [i16::MIN, -8192, -512, 512, 8192, i16::MAX].into_iter();
    let far = far.flat_map(|far| [Actor::new(BOB_17, far, 50), Actor::new(BOB_17, 50, far)]);
    let heap = (0..12).map(|n| corner(WIDTHS[n as usize % 4], 100 + 3 * n, 100 + n));
    puppet.play(shifts.chain(leaving).chain([Scene::of(far), Scene::of(heap), Scene::of([])]));

    assert_eq!(puppet.amiga.take_writes(), []);
    puppet.amiga.unwatch_all().unwrap();
    assert_eq!(guards.map(|guard| puppet.amiga.peek_word(guard).unwrap()), [0xA55A; 2]);
    let picture: Vec<u8> = (0..BITMAP_BYTES as usize).map(picture_byte).collect();
    for label in ["kineo_plain_background", "kineo_first_buffer", "kineo_second_buffer"] {
        let bitmap = puppet.amiga.peek_bytes(puppet.address(label), BITMAP_BYTES).unwrap();
        assert!(bitmap == picture, "{label} is not the picture");
    }
}

pub fn overload(puppet: &mut Puppet) {
    let full = |x: i16| Scene::of((0..64).map(move |n| corner(BOB_15, x, 4 * n)));
    let more = [
        Order::Draw(corner(BOB_15, -15, 0)),
        Order::Refused(corner(BOB_15, 100, 100)),
        Order::Refused(corner(BOB_15, -3, 100)),
    ];
    // It takes two places, so it is the last that fits after 62 others, and too much after 63.
    let halved = corner(WIDE_BOB, -5, 253);
    let some = |count| Scene::of((0..count).map(|n| corner(BOB_15, 9, 3 * n)));
    puppet.play([
        full(30).and(more),
        full(-5).and(more),
        full(310),
        some(62).and([Order::Draw(halved)]).and(more),
        some(63).and([Order::Refused(halved), Order::Draw(corner(BOB_15, 50, 50))]),
        Scene::of([]),
    ]);
}

/// Restores and draws alike must start between the game's own instructions.
pub fn the_game_runs_while_the_blitter_works(puppet: &mut Puppet) {
    let scene = Scene::of((0..4).map(|n| corner(BOB_32, 50 * n + 1, 60))).and([Order::Think(350)]);
    puppet.play([scene.clone(), scene]);
    let thought = puppet.address("THOUGHT");
    puppet.amiga.watch(BLTSIZE, 2).unwrap();
    puppet.amiga.watch(thought, 2).unwrap();
    puppet.amiga.run_frames(1).unwrap();
    puppet.amiga.unwatch_all().unwrap();

    let writes = puppet.amiga.take_writes();
    let after_each: Vec<usize> =
        writes.split(|write| write.address == BLTSIZE).skip(1).map(<[_]>::len).collect();
    assert_eq!(after_each.len(), 8);
    assert!(after_each[4..].iter().all(|&thoughts| thoughts > 50), "{after_each:?}");
    // The game is still queueing bobs as the restores follow one another.
    let interrupt = puppet.address("kineo_blitter_interrupt")..puppet.address("kineo_finish_blits");
    let blits = writes.iter().filter(|write| write.address == BLTSIZE);
    assert!(blits.skip(1).all(|write| interrupt.contains(&write.next_pc)));
}
