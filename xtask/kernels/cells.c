/* The game of life, on a grid of two dimensions. */
#include "kernel.h"

enum { ROWS = 16, COLUMNS = 20 };
static u8 grid[ROWS][COLUMNS], next[ROWS][COLUMNS];

WORK int generation(void) {
    int alive = 0;
    for (int y = 1; y < ROWS - 1; y++)
        for (int x = 1; x < COLUMNS - 1; x++) {
            int near = -grid[y][x];
            for (int down = -1; down <= 1; down++)
                for (int across = -1; across <= 1; across++) near += grid[y + down][x + across];
            alive += next[y][x] = near == 3 || (near == 2 && grid[y][x]);
        }
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) grid[y][x] = next[y][x];
    return alive;
}

u32 T(u32 a, u32 b) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) grid[y][x] = prose[y * 13 + x] & 1;
    while (b--) a = 3 * a + generation();
    return a;
}
