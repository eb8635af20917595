//! Turns the operations on wide integers that are too long to write out in halves into calls.

use crate::word::Binary::{AShr, LShr, Mul, SDiv, SRem, Shl, UDiv, URem, Xor};
use crate::word::*;

/// The routines in `runtime/wide.c`. They have libgcc's names, since C that is linked in calls them too.
const LIBRARY: [(Binary, &str); 8] = [
    (Mul, "__muldi3"),
    (UDiv, "__udivdi3"),
    (URem, "__umoddi3"),
    (SDiv, "__divdi3"),
    (SRem, "__moddi3"),
    (Shl, "__ashldi3"),
    (LShr, "__lshrdi3"),
    (AShr, "__ashrdi3"),
];

pub(super) fn is_in_library(symbol: &str) -> bool {
    LIBRARY.iter().any(|&(_, name): &(Binary, &str)| name == symbol)
}

/// For integers of more than 32 bits, once none has more than 64.
pub(super) fn call_library(function: &mut Function) {
    rewrite(function, |builder: &mut Builder<'_>, _, instruction: &mut Instruction| {
        let (&Op::Binary(op), &[a, b]) = (&instruction.op, &instruction.args[..]) else {
            return None;
        };
        let &(_, symbol): &(Binary, &str) =
            LIBRARY.iter().find(|it: &&(Binary, &str)| it.0 == op)?;
        let bits: u8 = whole(builder.function.bits(a));
        let is_shift: bool = matches!(op, Shl | LShr | AShr);
        if bits <= 32 || is_shift && b.as_int().is_some() {
            return None;
        }
        let widen: Op = if matches!(op, SDiv | SRem | AShr) { Op::SignExtend } else { Op::Resize };
        let a: Operand = builder.emit(widen.clone(), &[a], 64);
        let b: Operand =
            if is_shift { builder.resize(b, 32) } else { builder.emit(widen, &[b], 64) };
        let result: Operand =
            builder.emit(Op::Call(Callee::External(symbol.to_owned())), &[a, b], 64);
        Some(vec![builder.resize(result, bits)])
    });
}

/// Past 64 bits, division and shifts by a variable distance are the loops that 8-bit CPUs use.
pub(super) fn call_loops(function: &mut Function) {
    rewrite(function, |builder: &mut Builder<'_>, _, instruction: &mut Instruction| {
        let (&Op::Binary(op), &[a, b]) = (&instruction.op, &instruction.args[..]) else {
            return None;
        };
        let bits: u8 = whole(builder.function.bits(a));
        Some(vec![match op {
            _ if bits <= 64 => return None,
            Shl | LShr | AShr if b.as_int().is_none() => {
                let by: Operand = builder.resize(b, 8);
                builder.emit(Op::Call(Callee::Runtime(Routine::Shift { op, bits })), &[a, by], bits)
            }
            UDiv | URem => divide(builder, op == UDiv, [a, b], bits),
            SDiv | SRem => {
                let sides: [Operand; 2] = [a, b].map(|side: Operand| builder.magnitude(side, bits));
                let size: Operand = divide(builder, op == SDiv, sides, bits);
                let sign: Operand = if op == SDiv { builder.binary(Xor, a, b, bits) } else { a };
                builder.with_sign_of(size, sign, bits)
            }
            _ => return None,
        }])
    });
}

fn divide(
    builder: &mut Builder<'_>,
    want_quotient: bool,
    sides: [Operand; 2],
    bits: u8,
) -> Operand {
    let call: Op = Op::Call(Callee::Runtime(Routine::Divide { bits, divisor: bits }));
    builder.emit_many(call, sides.to_vec(), &[bits, bits])[usize::from(!want_quotient)]
}
