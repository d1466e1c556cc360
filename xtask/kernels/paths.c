/* Shortest paths on a grid, with a binary heap of structures. */
#include "kernel.h"

enum { SIDE = 16 };
typedef struct { u16 cost, cell; } Entry;
static Entry heap[1024];
static u16 size, best[SIDE * SIDE];

WORK void push(Entry entry) {
    u16 at = size++;
    for (; at > 0 && heap[(at - 1) / 2].cost > entry.cost; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

WORK Entry pop(void) {
    Entry top = heap[0], last = heap[--size];
    int at = 0;
    for (int child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && heap[child + 1].cost < heap[child].cost) child++;
        if (heap[child].cost >= last.cost) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

u32 T(u32 a, u32 b) {
    static const signed char across[] = {1, -1, 0, 0}, down[] = {0, 0, 1, -1};
    for (int at = 0; at < SIDE * SIDE; at++) best[at] = 0xFFFF;
    push((Entry){0, b});
    while (size) {
        Entry here = pop();
        for (int way = 0; way < 4; way++) {
            int x = here.cell % SIDE + across[way], y = here.cell / SIDE + down[way];
            if (x < 0 || y < 0 || x >= SIDE || y >= SIDE) continue;
            u16 cell = y * SIDE + x, cost = here.cost + (prose[cell] & 15);
            if (cost < best[cell]) push((Entry){best[cell] = cost, cell});
        }
    }
    return a + best[SIDE * SIDE - 1];
}
