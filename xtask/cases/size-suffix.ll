; The assembler reads the `.b` of a name as an operand's size. Repair: rename the symbol.
target datalayout = "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"
target triple = "m68k"
@table = private constant [2 x i32] [i32 1, i32 2], align 2
@table.b = private constant [2 x i32] [i32 30, i32 40], align 2
define i32 @T(i32 %n, i32 %s) {
  %first = getelementptr i32, ptr @table, i32 %n
  %second = getelementptr i32, ptr @table.b, i32 %n
  %a = load volatile i32, ptr %first, align 2
  %b = load volatile i32, ptr %second, align 2
  %sum = add i32 %a, %b
  ret i32 %sum
}
