/* Decodes differences of four bits into samples, and mixes two voices. */
#include "kernel.h"

static const i16 STEPS[] = {7, 13, 25, 50, 97, 190, 371, 724, 1411, 2749, 5358, 10442};
static const signed char CHANGES[] = {-1, -1, -1, -1, 1, 1, 2, 3};
static i16 samples[400], mixed[200];

WORK void decode(const u8 *in, i16 *out, int count) {
    int level = 0, index = 0;
    for (int at = 0; at < count; at++) {
        int code = at & 1 ? in[at / 2] & 15 : in[at / 2] >> 4, step = STEPS[index], change = step >> 3;
        if (code & 4) change += step;
        if (code & 2) change += step >> 1;
        if (code & 1) change += step >> 2;
        level += code & 8 ? -change : change;
        out[at] = level = level > 32767 ? 32767 : level < -32768 ? -32768 : level;
        index += CHANGES[code & 7];
        index = index < 0 ? 0 : index > 11 ? 11 : index;
    }
}

WORK void mix(i16 *out, const i16 *voice, u32 pitch, i16 volume, u16 count) {
    for (u32 place = 0; count--; place += pitch) *out++ += voice[place >> 16] * volume >> 6;
}

u32 T(u32 a, u32 b) {
    decode(prose, samples, 400);
    for (u32 voice = 1; voice <= b; voice++) mix(mixed, samples, voice * 20000, 60 / voice, 200);
    for (int at = 0; at < 200; at++) a += mixed[at];
    return a;
}
