| The first bytes of the executable, and a stub for each system call.
	.text
	.globl	_start, abort
_start:
| Compiled code uses a5 without saving it.
	movem.l	%d2-%d7/%a2-%a6,-(%sp)
	move.l	%sp,first_stack
| The shell's command line: amiga_main(bytes, length). Its last byte is a line feed.
	move.l	%d0,-(%sp)
	move.l	%a0,-(%sp)
	jbsr	amiga_main
leave:
	movea.l	first_stack,%sp
	movem.l	(%sp)+,%d2-%d7/%a2-%a6
	rts

| Every panic comes here.
abort:
	moveq	#20,%d0
	jra	leave

	.lcomm	first_stack, 4

| name(base, ...) moves its arguments from the stack into registers, and calls the library at that offset.
	.macro	stub name, offset, registers:vararg
\name:
	movem.l	%d2-%d3/%a6,-(%sp)
	.set	argument, 16
	.irp	register, \registers
	move.l	argument(%sp),%\register
	.set	argument, argument+4
	.endr
	jsr	\offset(%a6)
	movem.l	(%sp)+,%d2-%d3/%a6
	rts
	.endm

	stub	OpenLibrary, -552, a6, a1, d0
	stub	CloseLibrary, -414, a6, a1
	stub	Output, -60, a6
	stub	Write, -48, a6, d1, d2, d3
