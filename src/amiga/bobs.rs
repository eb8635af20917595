//! Poses that the blitter draws: queueing and clipping. `asm/blitter.s` does the rest.

use core::mem::MaybeUninit;
use core::ops::Range;

use super::assembly::{self, LINE_BYTES, PLANES, blit_size};
use super::poses::check_placing;
use super::{Amiga, Chip};
use crate::{Drawn, Point};

const LINE_WORDS: i16 = LINE_BYTES as i16 / 2;

/// The blitter's registers for a bob, in the order that `asm/blitter.s` reads them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Blit {
    /// With no greater shift than this, nothing reaches the last word, and it is left out.
    spare_bits: i16,
    /// For the first and last words of the mask's lines.
    word_masks: [u16; 2],
    pixels: *const u8,
    mask: *const u8,
    /// The bob's, and the bitmap's.
    modulos: [u16; 2],
    size: u16,
}

/// A bob in the frame.
#[repr(C)]
pub(super) struct Entry {
    corner: [i16; 2],
    blit: *const Blit,
}

// `ENTRY_BYTES` in `asm/blitter.inc`, and the sizes that the assembly and the tables count on.
#[cfg(target_vendor = "amiga")]
const _: () = assert!(size_of::<Entry>() == 8 && size_of::<Blit>() == 20 && size_of::<Bob>() == 32);

/// For each entry, its blit if it is clipped.
static mut CLIPPED: [MaybeUninit<Blit>; Amiga::BOBS as usize] =
    [MaybeUninit::uninit(); Amiga::BOBS as usize];

/// A masked picture in four planes. It takes 32 bytes, so that finding one needs no multiplication.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Bob {
    blit: Blit,
    x: i16,
    y: i16,
    /// It is wholly on the screen if its corner is from 0 up to, but short of, these.
    limits: [u16; 2],
    width: i16,
    rows: i16,
}

impl Bob {
    /// A pose with nothing in it.
    pub const CLEAR: Self = Self {
        blit: Blit::new(core::ptr::null(), 0, 0, 0),
        x: 0,
        y: 0,
        limits: [0; 2],
        width: 0,
        rows: 0,
    };

    /// A bob whose top left corner is `x` right of the pivot and `y` below it. From `offset` in
    /// `data` it has, for each plane of each row, a line of the mask and then a line of pixels.
    #[must_use]
    pub const fn new<const LEN: usize>(
        x: i16,
        y: i16,
        width: u16,
        rows: u16,
        data: &'static Chip<[u8; LEN]>,
        offset: usize,
    ) -> Self {
        check_placing(x, y, rows);
        assert!(width > 0 && width <= Amiga::WIDTH as u16, "a bob is 1 to 320 pixels wide");
        let words: u16 = width.div_ceil(16);
        let len: usize = 4 * words as usize * PLANES * rows as usize;
        assert!(offset.is_multiple_of(2) && offset + len <= LEN, "a bob lies outside its data");
        let mask: *const u8 = core::ptr::from_ref(data).cast::<u8>().wrapping_add(offset);
        // A shift needs one more word, unless there is no room for it on the screen. What is fetched
        // for that belongs to other lines.
        let blit: Blit = if words == LINE_WORDS as u16 {
            Blit::new(mask, words, words, rows)
        } else {
            Blit {
                spare_bits: (16 * words - width) as i16,
                word_masks: [u16::MAX, 0],
                ..Blit::new(mask, words, words + 1, rows)
            }
        };
        Self {
            blit,
            x,
            y,
            limits: [Amiga::WIDTH as u16 - width + 1, Amiga::HEIGHT as u16 - rows + 1],
            width: width as i16,
            rows: rows as i16,
        }
    }

    #[inline(always)]
    pub(super) fn draw(&'static self, machine: &mut Amiga, at: Point) -> Drawn {
        let corner: Point = at + Point::new(self.x, self.y);
        let is_inside: bool =
            (corner.x as u16) < self.limits[0] && (corner.y as u16) < self.limits[1];
        match next_entry(machine) {
            Some(entry) if is_inside => {
                // SAFETY: it is the next entry, and the blit is within the bitmap.
                unsafe { add(entry, &self.blit, corner) }
            }
            _ => self.draw_clipped(machine, corner),
        }
    }

    #[cold]
    #[inline]
    fn draw_clipped(&self, machine: &mut Amiga, corner: Point) -> Drawn {
        let Point { x, y }: Point = corner;
        if x >= Amiga::WIDTH
            || y >= Amiga::HEIGHT
            || x <= -self.width
            || y <= -self.rows
            || self.rows == 0
        {
            return Drawn::Queued;
        }
        // The word before the screen is the last of the line above. A blit that took in both would
        // read it before it had been written, so such a bob is drawn in halves.
        let is_halved: bool = x < 0 && x + self.width > Amiga::WIDTH - 16;
        let step: i16 = if is_halved { LINE_WORDS / 2 } else { LINE_WORDS };
        let Some(mut entry) = next_entry(machine) else { return Drawn::NoRoom };
        if is_halved && entry.wrapping_add(1) == end_of_entries() {
            return Drawn::NoRoom;
        }
        let mut left: i16 = 0;
        while left < LINE_WORDS {
            let (blit, corner): (Blit, Point) = self.clip(corner, left..left + step);
            // SAFETY: the blitter has finished with this entry, and so with its place in `CLIPPED`.
            // The blit is within the bitmap and the word before it.
            unsafe {
                let index: isize = entry.offset_from((&raw mut assembly::kineo_bobs).cast());
                let place: *mut Blit = (&raw mut CLIPPED).cast::<Blit>().offset(index);
                place.write(blit);
                add(entry, place, corner);
            }
            (entry, left) = (entry.wrapping_add(1), left + step);
        }
        Drawn::Queued
    }

    /// The blit of what is in the screen's words `window`, which must be something, and its corner.
    #[inline(always)]
    fn clip(&self, Point { x, y }: Point, window: Range<i16>) -> (Blit, Point) {
        let (top, bottom): (i16, i16) = (y.max(0), (y + self.rows).min(Amiga::HEIGHT));
        // On the left, the word before the window is fetched for the bits that it shifts in.
        let first: i16 = (x >> 4).max(window.start - 1);
        let last: i16 = ((x + self.width - 1) >> 4).min(window.end - 1);
        let (skipped, blitted): (u16, u16) = ((first - (x >> 4)) as u16, (last - first + 1) as u16);
        let words: u16 = (self.width as u16).div_ceil(16);

        let rows_above: u16 = (top - y) as u16;
        let offset: usize = usize::from(rows_above.wrapping_mul(words)) * 4 * PLANES;
        let mask: *const u8 = self.blit.mask.wrapping_add(offset + 2 * usize::from(skipped));
        // The bits of a word that the shift leaves in it.
        let staying: u16 = u16::MAX << (x & 15);
        let word_masks: [u16; 2] = [
            if first < window.start { !staying } else { u16::MAX },
            if skipped + blitted > words { 0 } else { staying },
        ];
        let blit: Blit =
            Blit { word_masks, ..Blit::new(mask, words, blitted, (bottom - top) as u16) };
        (blit, Point::new(first << 4 | x & 15, top))
    }
}

impl Blit {
    /// Takes `blitted` words, whatever the shift, from lines that have `words`.
    #[inline(always)]
    const fn new(mask: *const u8, words: u16, blitted: u16, rows: u16) -> Self {
        Self {
            word_masks: [u16::MAX; 2],
            modulos: [4 * words - 2 * blitted, LINE_BYTES as u16 - 2 * blitted],
            size: blit_size(blitted, rows),
            spare_bits: -1,
            pixels: mask.wrapping_add(2 * words as usize),
            mask,
        }
    }
}

#[inline(always)]
fn next_entry(_: &mut Amiga) -> Option<*mut Entry> {
    // SAFETY: only the main thread uses it.
    let next: *mut Entry = unsafe { assembly::kineo_next_bob };
    (next != end_of_entries()).then_some(next)
}

#[inline(always)]
fn end_of_entries() -> *mut Entry {
    (&raw mut assembly::kineo_bobs).wrapping_add(1).cast()
}

/// # Safety
///
/// `entry` must be [`next_entry`], and `blit` at `corner` must stay within a buffer.
#[inline(always)]
unsafe fn add(entry: *mut Entry, blit: *const Blit, corner: Point) -> Drawn {
    // SAFETY: the interrupt reads only the entries before this one.
    unsafe {
        entry.write(Entry { blit, corner: [corner.x, corner.y] });
        assembly::kineo_next_bob = entry.add(1);
    }
    Drawn::Queued
}
