/* A hash of the SHA-1 kind: a message schedule, and rounds of rotations. */
#include "kernel.h"

static u32 state[5], schedule[80];

static u32 rotate(u32 word, int by) { return word << by | word >> (32 - by); }

WORK void block(const u8 *bytes) {
    for (int at = 0; at < 16; at++, bytes += 4)
        schedule[at] = (u32)bytes[0] << 24 | (u32)bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    for (int at = 16; at < 80; at++)
        schedule[at] = rotate(schedule[at - 3] ^ schedule[at - 8] ^ schedule[at - 14] ^ schedule[at - 16], 1);
    u32 a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    for (int at = 0; at < 80; at++) {
        u32 mixed;
        if (at < 20) mixed = ((b & c) | (~b & d)) + 0x5A827999;
        else if (at < 40) mixed = (b ^ c ^ d) + 0x6ED9EBA1;
        else if (at < 60) mixed = ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
        else mixed = (b ^ c ^ d) + 0xCA62C1D6;
        u32 next = rotate(a, 5) + mixed + e + schedule[at];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

u32 T(u32 a, u32 b) {
    state[0] = a + b;
    for (u32 at = 0; at + 64 <= prose_length; at += 64) block(prose + at);
    return state[0] ^ state[4];
}
