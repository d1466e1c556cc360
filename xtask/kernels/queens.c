/* Recursion with backtracking. */
#include "kernel.h"

static u8 columns[8], rising[16], falling[16];

WORK u32 place(int row, int size) {
    if (row == size) return 1;
    u32 ways = 0;
    for (int column = 0; column < size; column++) {
        if (columns[column] || rising[row + column] || falling[row - column + size]) continue;
        columns[column] = rising[row + column] = falling[row - column + size] = 1;
        ways += place(row + 1, size);
        columns[column] = rising[row + column] = falling[row - column + size] = 0;
    }
    return ways;
}

WORK u32 fibonacci(u32 number) { return number < 2 ? number : fibonacci(number - 1) + fibonacci(number - 2); }

u32 T(u32 a, u32 b) { return a + place(0, b + 1) + fibonacci(b + 8); }
