/* Bytes to Base64 text and back. */
#include "kernel.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static char text[400];
static u8 back[300];

WORK void encode(const u8 *in, int length, char *out) {
    for (int at = 0; at + 2 < length; at += 3) {
        u32 group = in[at] << 16 | in[at + 1] << 8 | in[at + 2];
        *out++ = DIGITS[group >> 18];
        *out++ = DIGITS[group >> 12 & 63];
        *out++ = DIGITS[group >> 6 & 63];
        *out++ = DIGITS[group & 63];
    }
    *out = 0;
}

static int value(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    return digit == '+' ? 62 : 63;
}

WORK int decode(const char *in, u8 *out) {
    u32 bits = 0;
    int held = 0, length = 0;
    for (; *in; in++) {
        bits = bits << 6 | value(*in);
        if ((held += 6) >= 8) out[length++] = bits >> (held -= 8);
    }
    return length;
}

u32 T(u32 a, u32 b) {
    for (; b; b--) {
        encode(prose + b, 240, text);
        a += decode(text, back) + back[b];
    }
    return a;
}
