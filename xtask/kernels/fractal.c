/* Fixed-point iteration, and an integer square root. */
#include "kernel.h"

WORK int escape(i16 left, i16 top) {
    i16 x = 0, y = 0;
    int turns = 0;
    for (; turns < 24; turns++) {
        i32 xx = x * x, yy = y * y;
        if (xx + yy > 4 << 24) break;
        y = (x * y >> 11) + top;
        x = ((xx - yy) >> 12) + left;
    }
    return turns;
}

WORK u32 root(u32 number) {
    u32 result = 0;
    for (u32 bit = 1 << 30; bit; bit >>= 2)
        if (number >= result + bit) number -= result + bit, result = (result >> 1) + bit;
        else result >>= 1;
    return result;
}

u32 T(u32 a, u32 b) {
    for (int y = -4096; y < 4096; y += 128 * b)
        for (int x = -8192; x < 4096; x += 128 * b) a += root(a << 8) + escape(x, y);
    return a;
}
