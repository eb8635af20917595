//! Cuts every frame, and refuses what the VIC-II cannot show.

use std::collections::BTreeSet;

use super::cut::{Kind, Piece, cut, tops};
use super::model::{Block, Part};
use super::multicolour::Shared;
use super::multiplexer::{LINES_TO_REUSE, line_load, overload};
use super::{BLOCKS, SPRITE_HEIGHT, SPRITE_WIDTH, SPRITES, SPRITES_ON_A_LINE};
use crate::colour::{self, Rgb};
use crate::compile::Sheet;
use crate::error::{Error, Result};
use crate::inks::{InkSet, Inks};
use crate::poses::{Dot, IF_A_SHEET, bounds, too_many_sprites};
use crate::report::ColourMatch;

/// Keeps an expanded sprite's offset so far inside 16 bits that no sum wraps onto the screen.
const FURTHEST: u16 = 8191;

/// The opaque pixels of each frame of a sheet.
pub(super) fn trace(sheet: &Sheet, inks: &Inks) -> Result<Vec<Vec<Dot>>> {
    let trace_frame = |number: usize| {
        let dots: Vec<Dot> = inks.trace(&sheet.frames[number]);
        let cell = |dot: &Dot| (dot.x / SPRITE_WIDTH, dot.y / SPRITE_HEIGHT);
        // A sprite touches four cells of any grid at most, so no search could save this frame.
        match dots.iter().map(cell).collect::<BTreeSet<(i32, i32)>>().len() {
            cells if cells > 4 * SPRITES => Err(sheet.blame(number, too_many(cells, &dots, inks))),
            _ => Ok(dots),
        }
    };
    (0..sheet.frames.len()).map(trace_frame).collect()
}

/// The pose of each frame of each sheet.
pub(super) fn pack(
    sheets: &[Sheet],
    drawings: &[Vec<Vec<Dot>>],
    inks: &Inks,
    shared: Option<Shared>,
) -> Result<Vec<Vec<Vec<Part>>>> {
    let (mut packed, mut blocks): (Vec<Vec<Vec<Part>>>, BTreeSet<Block>) = Default::default();
    for (index, sheet) in sheets.iter().enumerate() {
        let mut poses: Vec<Vec<Part>> = Vec::new();
        for (frame, dots) in drawings[index].iter().enumerate() {
            let pieces: Vec<Piece> = cut(dots, shared);
            let blame = |error: Error| sheet.blame(frame, error);
            check_lines(&pieces, inks).map_err(blame)?;
            if pieces.len() > SPRITES {
                return Err(blame(too_many(pieces.len(), dots, inks)));
            }
            let store = |piece: &Piece| part(piece, sheet.pivot_pixel(frame), inks, shared);
            poses.push(pieces.iter().map(store).collect());
            let is_far = |part: &Part| part.x.unsigned_abs().max(part.y.unsigned_abs()) > FURTHEST;
            if poses[frame].iter().any(is_far) {
                let message: String = format!("it is more than {FURTHEST} pixels from its pivot");
                return Err(blame(
                    Error::new(message, "move the pivot nearer").marking(bounds(dots)),
                ));
            }
            blocks.extend(poses[frame].iter().map(|part: &Part| part.block));
            if blocks.len() > BLOCKS {
                let fitted: usize = packed.iter().map(Vec::len).sum::<usize>() + frame;
                let error: Error = out_of_blocks(fitted, drawings.iter().map(Vec::len).sum());
                return Err(blame(error.marking(bounds(dots))));
            }
        }
        packed.push(poses);
    }
    Ok(packed)
}

fn out_of_blocks(fitted: usize, frames: usize) -> Error {
    Error::new(
        format!(
            "the {BLOCKS} blocks that C64 sprites can use run out here, after {fitted} of the \
             game's {frames} frames, with equal ones shared"
        ),
        "use fewer or smaller frames, or fewer colours, since each hires colour takes blocks of \
         its own",
    )
}

fn part(piece: &Piece, [pivot_x, pivot_y]: [i32; 2], inks: &Inks, shared: Option<Shared>) -> Part {
    let multicolour: bool = piece.kind == Kind::Multicolour;
    // With the art at the left of its block, a shape that only moves keeps the same block.
    let left: i32 = piece.dots.iter().map(|dot: &Dot| dot.x).fold(i32::MAX, i32::min);
    let (mut block, mut colour): (Block, u8) = ([0; 63], 0);
    for dot in &piece.dots {
        let bits: u8 = match shared {
            Some([first, _]) if multicolour && dot.ink == first => 0b01,
            Some([_, second]) if multicolour && dot.ink == second => 0b11,
            // A pair in the sprite's own colour, or one hires pixel.
            _ => {
                colour = inks.number(dot.ink);
                0b10
            }
        };
        let bit: usize = ((dot.y - piece.y) * SPRITE_WIDTH + dot.x - left) as usize;
        block[bit / 8] |= (bits << 6) >> (bit % 8);
    }
    Part { x: (left - pivot_x) as i16, y: (piece.y - pivot_y) as i16, block, multicolour, colour }
}

fn check_lines(pieces: &[Piece], inks: &Inks) -> Result<()> {
    let Some(late) = overload(&tops(pieces)) else { return Ok(()) };
    let [first, last]: [i32; 2] = match line_load(&tops(pieces)) {
        (load, line) if load > SPRITES_ON_A_LINE => [line + 1 - LINES_TO_REUSE, line],
        _ => late,
    };
    let crowd = || pieces.iter().filter(|piece: &&Piece| (first..=last).contains(&piece.y));
    let dots: Vec<Dot> = crowd().flat_map(|piece: &Piece| piece.dots.clone()).collect();
    let colours: Vec<Rgb> = colours(&dots, inks);
    let area @ [_, top, _, height]: [i32; 4] = bounds(&dots);
    let bottom: i32 = top + height - 1;
    let mut message: String = format!(
        "it takes {} sprites for lines {top} to {bottom}, and the C64 shows \
         {SPRITES_ON_A_LINE} on a line and cannot reuse one within {LINES_TO_REUSE} lines, or \
         longer if several change together",
        crowd().count()
    );
    let mut help: String = format!(
        "keep it within {} pixels across, or half that if it is more than {SPRITE_HEIGHT} high, \
         or draw it at half the size and show it with `expand_x` and `expand_y`",
        SPRITES_ON_A_LINE as i32 * SPRITE_WIDTH
    );
    if let [only] = colours[..] {
        message += &format!("; those lines are all {only}");
    } else {
        message += &format!(
            "; a hires sprite has one colour, and those lines have {}: {}",
            colours.len(),
            colour::list(&colours)
        );
        help = format!(
            "use fewer colours, keep it within {SPRITE_WIDTH}x{SPRITE_HEIGHT}, or draw three of \
             the colours in double-wide pixels, which one multicolour sprite can show; \
             [sheets.NAME.c64] in kineo.toml can give the C64 a file of its own"
        );
    }
    Err(Error::new(message, format!("{help}; {IF_A_SHEET}")).marking(area))
}

fn too_many(count: usize, dots: &[Dot], inks: &Inks) -> Error {
    let mut error: Error = too_many_sprites(count, "C64", SPRITES_ON_A_LINE);
    let area @ [_, _, width, height]: [i32; 4] = bounds(dots);
    error.message += &format!(
        ", which the multiplexer makes {SPRITES}; a hires sprite is {SPRITE_WIDTH}x{SPRITE_HEIGHT} in \
         one colour, and this is {width}x{height} in {}",
        colour::list(&colours(dots, inks))
    );
    error.marking(area)
}

fn colours(dots: &[Dot], inks: &Inks) -> Vec<Rgb> {
    let set: InkSet = dots.iter().fold(0, |set: InkSet, dot: &Dot| set | (1 << dot.ink));
    inks.members(set).map(|ink: &ColourMatch| ink.art).collect()
}
