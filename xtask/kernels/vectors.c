/* Structures by value: points that are turned and projected. */
#include "kernel.h"

typedef struct { i16 x, y, z; } Point;
static Point points[40];

WORK Point turn(Point point, i16 sine, i16 cosine) {
    return (Point){(point.x * cosine - point.z * sine) >> 14, point.y, (point.x * sine + point.z * cosine) >> 14};
}

WORK i32 dot(const Point *first, const Point *second) {
    return first->x * second->x + first->y * second->y + first->z * second->z;
}

WORK i16 project(i16 across, i16 depth) { return across * 256 / (depth + 1024); }

u32 T(u32 a, u32 b) {
    for (int at = 0; at < 40; at++) points[at] = (Point){prose[at], prose[at + 40] - 90, prose[at + 80]};
    while (b--)
        for (int at = 1; at < 40; at++) {
            points[at] = turn(points[at], 4240, 15826);
            a += dot(&points[at], &points[at - 1]) + project(points[at].x, points[at].z);
        }
    return a;
}
