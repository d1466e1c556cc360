; A large static that names no alignment gets 16 bytes, which no hunk has. Repair: name one.
target datalayout = "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"
target triple = "m68k"
@constants = private constant [6 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6]
@variables = internal global [6 x i32] [i32 10, i32 20, i32 30, i32 40, i32 50, i32 60]
@zeros = internal global [6 x i32] zeroinitializer
define i32 @T(i32 %n, i32 %s) {
  %first = getelementptr i32, ptr @constants, i32 %s
  %second = getelementptr i32, ptr @variables, i32 %s
  %third = getelementptr i32, ptr @zeros, i32 %s
  %a = load volatile i32, ptr %first, align 2
  %b = load volatile i32, ptr %second, align 2
  %c = load volatile i32, ptr %third, align 2
  %both = add i32 %a, %b
  %sum = add i32 %both, %c
  ret i32 %sum
}
