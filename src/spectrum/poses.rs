//! A sheet's poses, and the calls to the assembly that draws them.

use super::{Spectrum, Style, assembly};
use crate::Point;

/// The most bytes across, and the most rows, that the kernels take at a time.
pub(super) const PART_COLUMNS: usize = 3;
pub(super) const PART_ROWS: usize = 64;
/// Keeps a part's offset so far inside 16 bits that no sum wraps onto the screen.
pub(super) const MAX_OFFSET: u16 = 8191;

/// A rectangle of a pose, as `asm/sprites.inc` describes it. Being aligned makes it quicker to read.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(2))]
pub struct Part {
    x: i16,
    y: i16,
    last_row: u8,
    /// A bit for each image that has nothing in it.
    clear_shifts: u8,
    images: [*const u8; 8],
}

// `PART_BYTES` in `asm/sprites.inc`.
#[cfg(target_vendor = "spectrum")]
const _: () = assert!(size_of::<Part>() == 22);

impl Part {
    /// Fills arrays until their real parts are known.
    pub(super) const CLEAR: Self = Self::new(0, 0, [&[0, 0xFF, 0]; 8]);

    /// A part whose top left corner is `x` right of the pivot and `y` below it. Where that is `n`
    /// pixels into a byte of the screen, it shows image `n`: a byte that is one less than its
    /// columns, and then a mask and an ink byte for each column of each row.
    #[must_use]
    pub const fn new(x: i16, y: i16, images: [&'static [u8]; 8]) -> Self {
        assert!(
            x.unsigned_abs() <= MAX_OFFSET && y.unsigned_abs() <= MAX_OFFSET,
            "a pose reaches over 8191 pixels from its pivot"
        );
        let rows: usize = images[0].len() / (2 * (images[0][0] as usize + 1));
        assert!(rows > 0 && rows <= PART_ROWS, "a part has 1 to 64 rows");
        let mut part: Self = Self {
            x,
            y,
            last_row: rows as u8 - 1,
            clear_shifts: 0,
            images: [core::ptr::null(); 8],
        };
        let mut shift: usize = 0;
        while shift < images.len() {
            let columns: usize = images[shift][0] as usize + 1;
            assert!(columns <= PART_COLUMNS, "a part has 1 to 3 columns");
            assert!(images[shift].len() == 1 + 2 * columns * rows, "an image has the wrong size");
            part.images[shift] = images[shift].as_ptr();
            part.clear_shifts |= (is_clear(images[shift].split_at(1).1) as u8) << shift;
            shift += 1;
        }
        part
    }
}

const fn is_clear(mut masks_and_inks: &[u8]) -> bool {
    while let [0xFF, 0, rest @ ..] = masks_and_inks {
        masks_and_inks = rest;
    }
    masks_and_inks.is_empty()
}

/// One flip of a sheet: each pose's parts.
type Parts = &'static [&'static [Part]];

/// A sheet's pictures, shifted and masked. The art compiler makes these, and so does
/// [`poses!`](super::poses!).
///
/// A sheet's `Poses` is a constant, so a flip that the game never draws takes no memory.
#[derive(Clone, Copy, Debug)]
pub struct Poses {
    colour: Style,
    parts: [Parts; 4],
    /// If every pose is one part, these smaller and quicker tables are used instead.
    lone_parts: [&'static [&'static Part]; 4],
    are_lone: bool,
}

/// `parts` and `lone_parts` are by flip: none, horizontal, vertical and both.
#[must_use]
pub const fn poses(
    colour: Style,
    parts: [Parts; 4],
    lone_parts: [&'static [&'static Part]; 4],
) -> Poses {
    let (mut are_lone, mut index): (bool, usize) = (true, 0);
    while index < 4 * parts[0].len() {
        let count: usize = parts[index % 4][index / 4].len();
        assert!(count <= Spectrum::SPRITES as usize, "a pose has more parts than a frame's 32");
        are_lone &= count == 1;
        index += 1;
    }
    Poses { colour, parts, lone_parts, are_lone }
}

/// The first part of each of `LEN` poses.
#[must_use]
pub const fn lone_parts<const LEN: usize>(parts: Parts) -> [&'static Part; LEN] {
    let (mut firsts, mut pose): ([&Part; LEN], usize) = ([&Part::CLEAR; LEN], 0);
    while pose < LEN {
        if let Some(first) = parts[pose].first() {
            firsts[pose] = first;
        }
        pose += 1;
    }
    firsts
}

impl Poses {
    /// How many poses there are.
    #[must_use]
    #[allow(clippy::len_without_is_empty, reason = "a sheet has at least one pose")]
    pub const fn len(&self) -> usize {
        self.parts[0].len()
    }

    /// # Safety
    ///
    /// Call it only on the main thread.
    #[inline(always)]
    pub(super) unsafe fn draw(&self, pose: u16, at: Point, style: Style) -> u8 {
        let parts: Option<&[Part]> = if self.are_lone {
            look_up(&self.lone_parts, pose, style).map(core::slice::from_ref)
        } else {
            look_up(&self.parts, pose, style)
        };
        let Some(parts) = parts else { return assembly::QUEUED };
        let (first, count): (*const Part, u8) = (parts.as_ptr(), parts.len() as u8);
        let colour: Style = self.colour.coloured(style.attribute, style.mask);
        // SAFETY: `Part::new` has checked the parts, and the rest is the main thread's.
        unsafe {
            if colour.mask != 0 {
                assembly::kineo_colour = [colour.attribute, colour.mask];
                assembly::kineo_draw_coloured(first, at.x, at.y, count)
            } else if self.are_lone {
                assembly::kineo_draw_part(first, at.x, at.y)
            } else {
                assembly::kineo_draw_parts(first, at.x, at.y, count)
            }
        }
    }
}

#[inline(always)]
fn look_up<T: Copy>(by_flip: &[&[T]; 4], pose: u16, style: Style) -> Option<T> {
    // Not indexed, so that a flip that cannot happen leaves no reference to its table.
    match (style.vertical, style.horizontal) {
        (false, false) => by_flip[0].get(usize::from(pose)).copied(),
        (false, true) => by_flip[1].get(usize::from(pose)).copied(),
        (true, false) => by_flip[2].get(usize::from(pose)).copied(),
        (true, true) => by_flip[3].get(usize::from(pose)).copied(),
    }
}

/// The [`Poses`] of a sheet that has the colour of this `Style`, and these parts for each flip.
#[doc(hidden)]
#[macro_export]
macro_rules! __spectrum_art {
    (@lone $parts:ident[$flip:literal]) => {{
        const __LONE: [&$crate::spectrum::__private::Part; $parts[0].len()] =
            $crate::spectrum::__private::lone_parts($parts[$flip]);
        &__LONE
    }};
    ($colour:expr, $($flip:expr),+ $(,)?) => {{
        const __BY_FLIP: [&[&[$crate::spectrum::__private::Part]]; 4] = [$($flip),+];
        $crate::spectrum::__private::poses($colour, __BY_FLIP, [
            $crate::__spectrum_art!(@lone __BY_FLIP[0]),
            $crate::__spectrum_art!(@lone __BY_FLIP[1]),
            $crate::__spectrum_art!(@lone __BY_FLIP[2]),
            $crate::__spectrum_art!(@lone __BY_FLIP[3]),
        ])
    }};
}

/// Turns [`Bitmaps`](super::Bitmaps) into [`Poses`] while the game is compiled.
///
/// ```
/// use kineo::spectrum::{Bitmaps, Poses, poses};
///
/// const BARS: Poses = poses!(Bitmaps::new(8, 2, &[0xFF, 0x00, 0x00, 0xFF]).opaque().shifts(4));
/// assert_eq!(BARS.len(), 2);
/// ```
///
/// Bytes that are not whole frames do not compile:
///
/// ```compile_fail,E0080
/// use kineo::spectrum::{Bitmaps, Poses, poses};
///
/// const SHORT: Poses = poses!(Bitmaps::new(16, 16, &[0xFF; 31]));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __spectrum_poses {
    (@parts $flip:ident) => {{
        #[allow(long_running_const_eval, reason = "it shifts every byte of the sheet")]
        const __IMAGES: [u8; __BITMAPS.images_len($crate::Flip::$flip)] =
            __BITMAPS.images($crate::Flip::$flip);
        const __PARTS: [$crate::spectrum::__private::Part; __BITMAPS.parts_len($crate::Flip::$flip)] =
            __BITMAPS.parts($crate::Flip::$flip, &__IMAGES);
        const __POSES: [&[$crate::spectrum::__private::Part]; __BITMAPS.pose_count()] =
            $crate::spectrum::Bitmaps::by_pose(&__PARTS);
        &__POSES
    }};
    ($bitmaps:expr $(,)?) => {{
        const __BITMAPS: $crate::spectrum::Bitmaps<'static> = $bitmaps;
        $crate::__spectrum_art!(
            $crate::spectrum::Style::new(),
            $crate::__spectrum_poses!(@parts NONE),
            $crate::__spectrum_poses!(@parts HORIZONTAL),
            $crate::__spectrum_poses!(@parts VERTICAL),
            $crate::__spectrum_poses!(@parts BOTH),
        )
    }};
}
