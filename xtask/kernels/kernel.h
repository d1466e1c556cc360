/* Some kernels do the kinds of work that the game does, and some what other programs do. Each has one
   entry, T(0, 5), and stays as it is, so that figures from different days compare. T mixes its results
   into its first argument, so that no work can be left out. The second sets the amount of work, which the
   compiler thus can't know. */
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef short i16;
typedef int i32;
typedef unsigned long long u64;
typedef long long i64;

/* Neither compiler may merge such a function with its caller, or learn its arguments. */
#define WORK __attribute__((noinline))

/* In data.c, which is not measured. */
extern const u8 prose[];
extern const u32 prose_length;
