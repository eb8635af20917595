// 64-bit arithmetic, for Rust and for C that is linked in. These routines do no 64-bit work that would call another.

#define HIGH(number) ((u32)((u64)(number) >> 32))
#define PRODUCT(a, b) ({ u32 p = (a); __asm__("mulu.w %1, %0" : "+d"(p) : "d"((u16)(b))); p; })

u64 __muldi3(u64 a, u64 b) {
    u32 x = a, y = b;
    u32 lowest = PRODUCT(x, y);
    u32 first = PRODUCT(x >> 16, y) + (lowest >> 16);
    u32 second = PRODUCT(x, y >> 16) + (u16)first;
    u32 high = PRODUCT(x >> 16, y >> 16) + (first >> 16) + (second >> 16);
    if (HIGH(a)) high += HIGH(a) * y;
    if (HIGH(b)) high += HIGH(b) * x;
    return JOIN(high, second << 16 | (u16)lowest);
}

u64 __ashldi3(u64 a, u32 by) {
    u32 low = a, bits = by & 31;
    if (by & 32) return JOIN(low << bits, 0);
    return JOIN(HIGH(a) << bits | low >> 1 >> (31 - bits), low << bits);
}

u64 __lshrdi3(u64 a, u32 by) {
    u32 high = HIGH(a), bits = by & 31;
    if (by & 32) return high >> bits;
    return JOIN(high >> bits, (u32)a >> bits | high << 1 << (31 - bits));
}

s64 __ashrdi3(s64 a, u32 by) {
    return a < 0 ? ~__lshrdi3(~a, by) : __lshrdi3(a, by);
}

// Long division. The dividend shifts up into the remainder, and the quotient's bits come in below.
static u64 divide(u64 a, u64 b, u8 wants_remainder) {
    if (!(HIGH(a) | HIGH(b))) return wants_remainder ? (u32)a % (u32)b : (u32)a / (u32)b;
    u64 remainder = 0;
    for (u16 left = 64; left; left--) {
        remainder += remainder + (HIGH(a) >> 31);
        a += a;
        if (remainder >= b) {
            remainder -= b;
            a |= 1;
        }
    }
    return wants_remainder ? remainder : a;
}

#define WITH_SIGN(number, of) ((s64)(of) < 0 ? -(u64)(number) : (u64)(number))

u64 __udivdi3(u64 a, u64 b) { return divide(a, b, 0); }
u64 __umoddi3(u64 a, u64 b) { return divide(a, b, 1); }

s64 __divdi3(s64 a, s64 b) {
    u64 quotient = divide(WITH_SIGN(a, a), WITH_SIGN(b, b), 0);
    return WITH_SIGN(quotient, a ^ b);
}

s64 __moddi3(s64 a, s64 b) {
    u64 remainder = divide(WITH_SIGN(a, a), WITH_SIGN(b, b), 1);
    return WITH_SIGN(remainder, a);
}
