//! Frames to bitmaps of inks, and the limits that hold however a sheet is drawn.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::colours::{InkSet, Inks, members};
use super::fixed::Fixed;
use super::model::Format;
use super::settings::SheetSettings;
use super::{BITMAP_COLOURS, Bitmap, SCREEN, SPRITE_COLOURS, columns};
use crate::colour::{self, Rgb};
use crate::compile::Sheet;
use crate::error::{Error, Result};
use crate::frames::Frame;
use crate::inks::{rarest_first, repaint};
use crate::poses::IF_A_SHEET;

/// A sheet, in inks.
pub(super) struct Drawing<'art> {
    pub sheet: &'art Sheet,
    pub settings: &'art SheetSettings,
    /// One for each frame.
    pub poses: Vec<Pose>,
    pub inks: InkSet,
}

pub(super) struct Pose {
    /// Trimmed.
    pub bitmap: Bitmap,
    pub inks: InkSet,
    /// Where the bitmap lies on its frame: left, top, width and height.
    pub area: [i32; 4],
    /// The fewest sprites that cover it.
    pub columns: usize,
    /// Worked out only if a line cannot show that many.
    cuts: OnceCell<Vec<Vec<Bitmap>>>,
}

impl Pose {
    /// Whether every line has channels enough to show it in `format`.
    pub fn fits(&self, format: Format) -> bool {
        self.columns <= format.side_by_side()
            || columns::busiest_line(self.cut_for(format)).0 <= format.side_by_side()
    }

    /// The fewest sprites that fit in `format`, or else those that come nearest.
    pub fn cut_for(&self, format: Format) -> &[Bitmap] {
        let cuts: &[Vec<Bitmap>] = self.cuts.get_or_init(|| columns::alternatives(&self.bitmap));
        let fits = |cut: &&Vec<Bitmap>| columns::busiest_line(cut).0 <= format.side_by_side();
        cuts.iter().find(fits).or(cuts.last()).expect("a pose has a cut")
    }
}

impl<'art> Drawing<'art> {
    pub fn of(sheet: &'art Sheet, settings: &'art SheetSettings, inks: &Inks) -> Result<Self> {
        let pose = |(number, frame): (usize, &Frame)| {
            let pivot: [i32; 2] = sheet.pivot_pixel(number);
            let bitmap: Bitmap = bitmap(frame, pivot, inks).trimmed();
            let [left, top]: [i32; 2] = [0, 1].map(|axis: usize| bitmap.corner[axis] + pivot[axis]);
            let area: [i32; 4] = [left, top, bitmap.size.width as i32, bitmap.size.height as i32];
            check_size(&bitmap).map_err(|error: Error| sheet.blame(number, error.marking(area)))?;
            let columns: usize = columns::fewest(&bitmap).len();
            Ok(Pose { inks: inks_of(&bitmap), area, columns, bitmap, cuts: OnceCell::new() })
        };
        let poses: Vec<Pose> = sheet.frames.iter().enumerate().map(pose).collect::<Result<_>>()?;
        let inks: InkSet = poses.iter().fold(0, |set: InkSet, pose: &Pose| set | pose.inks);
        Ok(Self { sheet, settings, poses, inks })
    }

    /// Makes `error` name the sheet's file.
    pub fn blame(&self, error: Error) -> Error {
        error.about(self.sheet.file.display()).at(&self.sheet.place)
    }

    /// Makes `error` show the sheet's least used of `suspects`.
    pub fn blame_inks(&self, suspects: InkSet, inks: &Inks, error: Error) -> Error {
        let mut uses: [usize; InkSet::BITS as usize] = Default::default();
        for &ink in self.poses.iter().flat_map(|pose: &Pose| pose.bitmap.pixels.iter().flatten()) {
            uses[usize::from(ink)] += 1;
        }
        match members(suspects & self.inks).min_by_key(|&ink: &u8| uses[usize::from(ink)]) {
            Some(ink) => blame_colour(self.sheet, inks.art(ink), error),
            None => self.blame(error),
        }
    }
}

/// Makes `error` name the first frame and pixel of `sheet` that have `colour`.
fn blame_colour(sheet: &Sheet, colour: Rgb, error: Error) -> Error {
    let frame: Option<usize> =
        sheet.frames.iter().position(|frame: &Frame| frame.pixels.contains(&Some(colour)));
    let frame: usize = frame.expect("the sheet has the colour");
    sheet.blame(frame, point_out(&sheet.frames[frame], sheet.pixel_width, colour, error))
}

fn point_out(frame: &Frame, pixel_width: usize, colour: Rgb, mut error: Error) -> Error {
    let first = frame.drawn().find(|pixel: &(usize, usize, Rgb)| pixel.2 == colour);
    let (x, y, _): (usize, usize, Rgb) = first.expect("the frame has the colour");
    error.message += &format!("; one too many is {colour}, at {},{y}", x / pixel_width);
    error.marking([x as i32, y as i32, pixel_width as i32, 1]).showing(frame)
}

pub(super) fn bitmap(frame: &Frame, pivot: [i32; 2], inks: &Inks) -> Bitmap {
    let ink = |pixel: &Option<Rgb>| pixel.map(|colour: Rgb| inks.ink(colour));
    Bitmap {
        corner: pivot.map(|at: i32| -at),
        size: frame.size,
        pixels: frame.pixels.iter().map(ink).collect(),
    }
}

pub(super) fn inks_of(bitmap: &Bitmap) -> InkSet {
    bitmap.pixels.iter().flatten().fold(0, |set: InkSet, ink: &u8| set | (1 << ink))
}

/// The colours of a background.
pub(super) fn background_colours(picture: &Frame) -> Result<BTreeSet<Rgb>> {
    let colours: Vec<Rgb> = rarest_first([picture]);
    if colours.len() > BITMAP_COLOURS {
        let message: String = format!(
            "it has {} colours, and the Amiga's bitmap shows {BITMAP_COLOURS}",
            colours.len()
        );
        let error: Error = Error::new(message, repaint(&colours, BITMAP_COLOURS));
        return Err(point_out(picture, 1, colours[0], error));
    }
    Ok(colours.into_iter().collect())
}

/// Refuses a background whose colours do not fit round the `registers` that the game has fixed.
pub(super) fn check_background(picture: &Frame, inks: &Inks, registers: &Fixed) -> Result<()> {
    let mut homeless: Vec<Rgb> = rarest_first([picture]);
    homeless.retain(|&colour: &Rgb| (registers.bitmap().inks >> inks.ink(colour)) & 1 == 0);
    let free: usize = registers.bitmap().free;
    if homeless.len() > free {
        let message: String = format!(
            "it has {} colours that `registers` does not list, and that leaves the bitmap {free}",
            homeless.len()
        );
        let help: String = format!("list or repaint some of {}", colour::list(&homeless));
        return Err(point_out(picture, 1, homeless[0], Error::new(message, help)));
    }
    Ok(())
}

/// The game's inks: the `colours` of its background, and those of its `sheets`.
pub(super) fn inks(sheets: &[Sheet], mut colours: BTreeSet<Rgb>) -> Result<Inks> {
    const MOST: usize = SPRITE_COLOURS + BITMAP_COLOURS;
    for sheet in sheets {
        let own: Vec<Rgb> = rarest_first(&sheet.frames);
        let new: Vec<Rgb> =
            own.iter().copied().filter(|&colour: &Rgb| colours.insert(colour)).collect();
        let (error, stray): (Error, Rgb) = if own.len() > BITMAP_COLOURS {
            let message: String = format!(
                "its sheet has {} colours. The Amiga's sprites show {SPRITE_COLOURS}, and its bobs \
                 {BITMAP_COLOURS} with the backdrop: they have four planes, since a fifth would take \
                 the sprites' colour registers",
                own.len()
            );
            (Error::new(message, repaint(&own, BITMAP_COLOURS)), own[0])
        } else if colours.len() > MOST {
            let message: String = format!(
                "its sheet brings the game's colours to {}, and the Amiga shows {MOST}: {SPRITE_COLOURS} \
                 in sprites, and {BITMAP_COLOURS} in bobs and the background",
                colours.len()
            );
            (Error::new(message, share_colours(&new)), new[0])
        } else {
            continue;
        };
        return Err(blame_colour(sheet, stray, error));
    }
    Ok(Inks::of(colours))
}

/// Help for a sheet whose `new` colours have no room.
pub(super) fn share_colours(new: &[Rgb]) -> String {
    format!("repaint some of these in colours that the other art has: {}", colour::list(new))
}

fn check_size(pose: &Bitmap) -> Result<()> {
    if pose.size.width > SCREEN.width || pose.size.height > SCREEN.height {
        let message: String = format!("it is {}, and the Amiga's screen is {SCREEN}", pose.size);
        return Err(Error::new(message, format!("make it smaller; {IF_A_SHEET}")));
    }
    pose.check_near_pivot()
}
