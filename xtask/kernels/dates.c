/* Calendar arithmetic, and numbers as text. */
#include "kernel.h"

typedef struct { int year, month, day; } Date;
static char line[32];

static int is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

WORK void to_date(int days, Date *date) {
    static const u8 LENGTHS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int year = 1978, month = 0;
    while (days >= 365 + is_leap(year)) days -= 365 + is_leap(year++);
    for (int length; days >= (length = LENGTHS[month] + (month == 1 && is_leap(year))); month++) days -= length;
    *date = (Date){year, month + 1, days + 1};
}

WORK char *print(char *out, u32 number, int base, int width) {
    char digits[12];
    int count = 0;
    do digits[count++] = "0123456789abcdef"[number % base];
    while ((number /= base) || count < width);
    while (count) *out++ = digits[--count];
    return out;
}

u32 T(u32 a, u32 b) {
    for (int days = b; days < 9000; days += 301) {
        Date date;
        to_date(days, &date);
        char *end = print(print(print(line, date.year, 10, 4), date.month, 10, 2), date.day, 16, 2);
        while (end > line) a = a * 31 + *--end;
    }
    return a;
}
