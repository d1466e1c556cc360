/* A hash table with 64-bit keys and open addressing. */
#include "kernel.h"

typedef struct { u64 key; u32 count; } Slot;
static Slot slots[128];

WORK u64 hash(const u8 *text, int length) {
    u64 result = 0xCBF29CE484222325;
    while (length--) result = (result ^ *text++) * 0x100000001B3;
    return result;
}

WORK u32 count(u64 key) {
    u32 at = (key ^ key >> 32) & 127;
    while (slots[at].count && slots[at].key != key) at = (at + 1) & 127;
    slots[at].key = key;
    return ++slots[at].count;
}

WORK int ones(u64 bits) {
    int found = 0;
    for (; bits; bits &= bits - 1) found++;
    return found;
}

u32 T(u32 a, u32 b) {
    for (u32 at = 0; at < 20 * b; at++) {
        u64 key = hash(prose + at, 2);
        a += count(key) + ones(key);
    }
    return a;
}
