| Starts a runtime routine, unless the program has its own of that name.
|
| Names of the C library and of libgcc take their arguments on the stack. The others use LLVM's
| fastcc: numbers in d0 and d1, pointers in a0 and a1. All may destroy those four registers.
	.macro	routine name
	.ifndef	\name
	.globl	\name
\name:
	.endif
	.endm

	.text
	.even
__runtime:
	routine	abort
	illegal
