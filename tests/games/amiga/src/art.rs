//! The source art, pixel by pixel. The tests include this file too.
//!
//! It is noise, so that no slip by a bit, a word or a row can go unseen.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the palette that they are kept to, if any.
    Sprites(Option<u8>),
    AttachedSprites,
    Bobs,
    /// Their own mask covers some of colour 0, and leaves out some of the rest.
    MaskedBobs,
    OpaqueBobs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Art {
    pub kind: Kind,
    pub width: usize,
    pub height: usize,
    pub poses: usize,
    pub pivot: [i16; 2],
    pub pivot_in_pixel: bool,
}

pub const SPRITE: Art = Art::new(Kind::Sprites(None), 16, 16, 3);
pub const WIDE_SPRITE: Art =
    Art { pivot: [21, 30], pivot_in_pixel: true, ..Art::new(Kind::Sprites(None), 41, 20, 1) };
pub const ATTACHED: Art = Art { pivot: [-3, 5], ..Art::new(Kind::AttachedSprites, 24, 21, 2) };
pub const TALL_SPRITE: Art = Art::new(Kind::Sprites(Some(2)), 3, 256, 1);
pub const BOB_15: Art = Art::new(Kind::Bobs, 15, 7, 2);
pub const BOB_16: Art = Art::new(Kind::Bobs, 16, 16, 3);
pub const BOB_17: Art =
    Art { pivot: [8, 9], pivot_in_pixel: true, ..Art::new(Kind::MaskedBobs, 17, 5, 2) };
pub const BOB_32: Art = Art::new(Kind::Bobs, 32, 32, 2);
pub const WIDE_BOB: Art = Art::new(Kind::Bobs, 317, 3, 1);
pub const TALL_BOB: Art = Art::new(Kind::OpaqueBobs, 1, 256, 1);

/// In the puppet's order.
pub const SHEETS: [Art; 10] = [
    SPRITE,
    WIDE_SPRITE,
    ATTACHED,
    TALL_SPRITE,
    BOB_15,
    BOB_16,
    BOB_17,
    BOB_32,
    WIDE_BOB,
    TALL_BOB,
];

/// No two are alike.
pub const COLOURS: [u16; 32] = {
    let (mut colours, mut register) = ([0; 32], 0);
    while register < 32 {
        colours[register] = (0x124 + 0x36B * register as u16) % 0x1000;
        register += 1;
    }
    colours
};

/// Byte `index` of the background.
pub const fn picture_byte(index: usize) -> u8 {
    (((index as u32 * 0x9E37) ^ ((index as u32 * 0x85EB) >> 5)) >> 7) as u8
}

impl Art {
    const fn new(kind: Kind, width: usize, height: usize, poses: usize) -> Self {
        Self { kind, width, height, poses, pivot: [0, 0], pivot_in_pixel: false }
    }

    /// A pixel's value, and whether it is drawn.
    pub const fn pixel(&self, pose: usize, x: usize, y: usize) -> (u8, bool) {
        let seed = (((pose * 509 + y) * 331 + x + 1) as u32).wrapping_mul(0x9E37_79B1);
        let noise = ((seed ^ seed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as u8;
        let value = match self.kind {
            Kind::Sprites(_) => noise & 3,
            _ if noise < 48 => 0,
            _ => noise & 15,
        };
        match self.kind {
            Kind::MaskedBobs => (value, noise & 0x30 != 0),
            Kind::OpaqueBobs => (value, true),
            _ => (value, value != 0),
        }
    }
}
