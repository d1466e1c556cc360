/* Numbers of many 16-bit digits. */
#include "kernel.h"

static u16 number[60];

WORK int multiply(u16 *digits, int length, u16 factor) {
    u32 carry = 0;
    for (int at = 0; at < length; at++) {
        carry += (u32)digits[at] * factor;
        digits[at] = carry;
        carry >>= 16;
    }
    if (carry) digits[length++] = carry;
    return length;
}

WORK u16 divide(u16 *digits, int length, u16 divisor) {
    u32 rest = 0;
    while (length--) {
        rest = rest << 16 | digits[length];
        digits[length] = rest / divisor;
        rest %= divisor;
    }
    return rest;
}

u32 T(u32 a, u32 b) {
    int length = 1;
    number[0] = 1;
    for (u16 factor = 2; factor < 20 * b; factor++) length = multiply(number, length, factor);
    for (int turn = 0; turn < 40; turn++) a += divide(number, length, 10000);
    return a;
}
