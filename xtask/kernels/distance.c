/* The edit distance of two texts, and the longest run that they share. */
#include "kernel.h"

static u16 above[65], present[65];

static int least(int first, int second) { return first < second ? first : second; }

WORK int edits(const u8 *first, int rows, const u8 *second, int columns) {
    for (int x = 0; x <= columns; x++) above[x] = x;
    for (int y = 1; y <= rows; y++) {
        present[0] = y;
        for (int x = 1; x <= columns; x++) {
            int replaced = above[x - 1] + (first[y - 1] != second[x - 1]);
            present[x] = least(least(above[x], present[x - 1]) + 1, replaced);
        }
        for (int x = 0; x <= columns; x++) above[x] = present[x];
    }
    return above[columns];
}

WORK int shared(const u8 *text, int length) {
    int longest = 0;
    for (int first = 0; first < length; first++)
        for (int second = first + 1; second < length; second++) {
            int run = 0;
            while (second + run < length && text[first + run] == text[second + run]) run++;
            if (run > longest) longest = run;
        }
    return longest;
}

u32 T(u32 a, u32 b) { return a + edits(prose, 40 + b, prose + 70, 50 + b) + shared(prose, 80 + b); }
