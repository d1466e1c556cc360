/* A search tree, walked with a callback, and a ring buffer. */
#include "kernel.h"

typedef struct Node { struct Node *left, *right; int key; } Node;
static Node nodes[200];
static int used;
static struct { u8 bytes[64], first, count; } ring;

WORK void insert(Node **link, int key) {
    while (*link) link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    *link = &nodes[used++];
    (*link)->key = key;
}

WORK void walk(const Node *node, void (*visit)(int, u32 *), u32 *sum) {
    if (!node) return;
    walk(node->left, visit, sum);
    visit(node->key, sum);
    walk(node->right, visit, sum);
}

WORK void delay(int key, u32 *sum) {
    if (ring.count == 64) {
        *sum += ring.bytes[ring.first++ % 64];
        ring.count--;
    }
    ring.bytes[(ring.first + ring.count++) % 64] = key;
}

u32 T(u32 a, u32 b) {
    Node *root = 0;
    for (int at = 0; at < 200; at++) insert(&root, prose[at] << 8 | prose[at + b]);
    while (b--) walk(root, delay, &a);
    return a;
}
