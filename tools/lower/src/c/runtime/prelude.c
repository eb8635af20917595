// Written by kineo-lower. It is only right with the GCC flags that kineo-lower names.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;

#define EVEN __attribute__((aligned(2)))

// GCC would take `(u64)a << 32 | a` for a multiplication.
#define JOIN(high, low) ((union { u32 halves[2]; u64 both; }){{high, low}}).both

// Hides that a value came from memory, so that GCC cannot go back there for a part of it.
#define IN_REGISTER(value) __asm__("" : "+r"(value))

// The counter is not an output, since GCC 12 has faults in `asm goto` with outputs.
#define STEP(instruction, counter, if_zero) \
    __asm__ goto(instruction ", %0; jeq %l1" : : "m"(counter) : "cc", "memory" : if_zero)

// Given as memory, a fixed address would be kept in a register, at the cost of saving another.
#define STEP_FIXED(instruction, counter, if_zero) \
    __asm__ goto(instruction ", %c0; jeq %l1" : : "i"(&counter) : "cc", "memory" : if_zero)

#define CHECK_STACK() { \
    u32 top; \
    __asm__ volatile("move.l %%sp, %0" : "=r"(top)); \
    if (top < (u32)stack_limit) abort_program(); \
}
