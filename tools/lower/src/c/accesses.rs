//! Splits loads and stores into those that C has a type for, and that a 68000 can make: it takes an
//! address error if a word or a long is at an odd address.

use crate::word::*;

/// The offset and size of each access that `size` bytes take, when none may be over `widest`.
pub(super) fn pieces(size: u8, widest: u8) -> Vec<(u8, u8)> {
    let mut pieces: Vec<(u8, u8)> = Vec::new();
    let mut offset: u8 = 0;
    while offset < size {
        let piece: u8 = widest.min(1 << (size - offset).ilog2());
        pieces.push((offset, piece));
        offset += piece;
    }
    pieces
}

pub(super) fn split(function: &mut Function) {
    rewrite(function, |builder: &mut Builder<'_>, _, instruction: &mut Instruction| {
        let (access, value): (Access, Operand) = match instruction.op {
            Op::Load(access) => (access, instruction.results[0].into()),
            Op::Store(access) => (access, instruction.args[2]),
            _ => return None,
        };
        let bits: u8 = whole(builder.function.bits(value));
        let pieces: Vec<(u8, u8)> = pieces(bits / 8, if access.even { 4 } else { 1 });
        if pieces.len() == 1 {
            return None;
        }
        let mut loaded: Operand = Operand::int(0, bits);
        for (offset, size) in pieces {
            let place: Operand = builder.field(instruction.args[0], Operand::int(offset.into(), 8));
            let below: i128 = (bits - 8 * (offset + size)).into();
            if instruction.results.is_empty() {
                let lowered: Operand = builder.with_constant(Binary::LShr, value, below, bits);
                let piece: Operand = builder.resize(lowered, 8 * size);
                builder.store(place, piece, access);
            } else {
                let piece: Operand = builder.load(place, 8 * size, access);
                let piece: Operand = builder.resize(piece, bits);
                let raised: Operand = builder.with_constant(Binary::Shl, piece, below, bits);
                loaded = builder.binary(Binary::Or, loaded, raised, bits);
            }
        }
        Some(vec![loaded])
    });
}
