/* A Fourier transform in 16-bit fixed point. */
#include "kernel.h"

static i16 real[64], imaginary[64], sine[64];

WORK void transform(i16 *re, i16 *im, int count) {
    for (int half = count / 2, step = 1; half > 0; half /= 2, step *= 2)
        for (int first = 0; first < count; first += 2 * half)
            for (int k = 0; k < half; k++) {
                int low = first + k, high = low + half;
                i16 c = sine[(k * step + 16) & 63], s = sine[k * step];
                i16 x = (re[low] - re[high]) >> 1, y = (im[low] - im[high]) >> 1;
                re[low] = (re[low] + re[high]) >> 1;
                im[low] = (im[low] + im[high]) >> 1;
                re[high] = (x * c + y * s) >> 14;
                im[high] = (y * c - x * s) >> 14;
            }
}

u32 T(u32 a, u32 b) {
    for (int at = 0; at < 64; at++) {
        i16 arc = (at & 31) * (32 - (at & 31)) * 64;
        sine[at] = at < 32 ? arc : -arc;
        real[at] = prose[at] * 100;
    }
    while (b--) transform(real, imaginary, 64);
    for (int at = 0; at < 64; at++) a += real[at] ^ imaginary[at];
    return a;
}
