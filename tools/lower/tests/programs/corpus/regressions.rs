//! What random programs have found, cut down. These run at every opt-level.

use crate::runtime::Output;

/// LLVM merges the stores into a `memset` whose length is an `i64`.
pub fn neighbouring_equal_stores(a: u8) -> impl Output {
    #[inline(never)]
    fn clear(bytes: &mut [u8; 8]) {
        (bytes[1], bytes[2], bytes[3], bytes[4], bytes[5]) = (9, 9, 9, 9, 9);
    }
    let mut bytes = [a; 8];
    clear(&mut bytes);
    bytes
}

/// Unless told not to, LLVM does this with SIMD vectors.
pub fn reduction(bytes: [u8; 8], start: u32) -> u32 {
    #[repr(align(8))]
    struct Aligned([u8; 8]);
    #[inline(never)]
    fn common_bits(bytes: &Aligned, mut bits: u32) -> u32 {
        for at in 0..8 {
            bits &= u32::from(bytes.0[at]) + 1;
        }
        bits
    }
    common_bits(&Aligned(bytes), start)
}

/// The 68000 steps a timer in memory, and one on the stack has no fixed address.
pub fn timer_on_the_stack(start: u8, other: u8) -> impl Output {
    #[inline(never)]
    fn wind(timers: &mut [u8; 4], ticks: u8) {
        timers[usize::from(ticks & 3)] = ticks & 1;
    }
    let mut timers = [start; 4];
    wind(&mut timers, other);
    timers[1] -= 1;
    if timers[1] == 0 {
        wind(&mut timers, start);
    }
    timers
}

/// The 68000 returns two results as the halves of a `u64`, which must not call for 64-bit arithmetic.
pub fn the_same_result_twice(a: u32) -> impl Output {
    #[inline(never)]
    fn twice(a: u32) -> (u32, u32) {
        (a >> 3, a >> 3)
    }
    core::hint::black_box(twice as fn(u32) -> (u32, u32))(a)
}

/// GCC would move the plain store out of the loop, and make the volatile one again after it.
pub fn a_port_written_beside_a_store_that_repeats(count: u8, value: u8) -> impl Output {
    #[inline(never)]
    fn send(bytes: &mut [u8; 8], count: u8, value: u8) {
        for (at, byte) in (0..).zip(bytes) {
            for _ in u8::MAX - count % 5..=u8::MAX {
                *byte = at;
                crate::runtime::put(value);
            }
        }
    }
    static mut BYTES: [u8; 8] = [9; 8];
    let bytes = &raw mut BYTES;
    // SAFETY: only this case uses it.
    unsafe {
        send(&mut *bytes, count, value);
        *bytes
    }
}
