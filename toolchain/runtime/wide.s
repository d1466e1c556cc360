| 64-bit arithmetic. Results are in d0 (high) and d1 (low).
| The section is its own so that the linker can drop it.
	.section .text.wide,"ax"
	.even
	routine	__muldi3
	movem.l	%d2-%d5,-(%sp)
	movem.l	20(%sp),%d2-%d5
	moveq	#0,%d0
	moveq	#0,%d1
1:	lsr.l	#1,%d4
	roxr.l	#1,%d5
	bcc.s	2f
	add.l	%d3,%d1
	addx.l	%d2,%d0
2:	add.l	%d3,%d3
	addx.l	%d2,%d2
	tst.l	%d5
	bne.s	1b
	tst.l	%d4
	bne.s	1b
	movem.l	(%sp)+,%d2-%d5
	rts

| Loads the dividend into d0:d1 and the divisor into d4:d5.
	.macro	division name
	routine	\name
	movem.l	%d2-%d6,-(%sp)
	movem.l	24(%sp),%d0-%d1/%d4-%d5
	.endm

	division __udivdi3
	bsr.s	.Ldivide_wide
	bra.s	.Lquotient
	division __umoddi3
	bsr.s	.Ldivide_wide
	bra.s	.Lremainder
	division __divdi3
	bsr.s	.Lsigned_wide
	bra.s	.Lquotient
	division __moddi3
	bsr.s	.Lsigned_wide
.Lremainder:
	move.l	%d2,%d0
	move.l	%d3,%d1
.Lquotient:
	movem.l	(%sp)+,%d2-%d6
	rts

| Both leave the quotient in d0:d1 and the remainder in d2:d3.
.Lsigned_wide:
	tst.l	%d4
	bpl.s	1f
	neg.l	%d5
	negx.l	%d4
	bsr.s	1f
	bra.s	2f
1:	tst.l	%d0
	bpl.s	.Ldivide_wide
	bsr.s	2f
	bsr.s	.Ldivide_wide
	neg.l	%d3
	negx.l	%d2
2:	neg.l	%d1
	negx.l	%d0
	rts
.Ldivide_wide:
	moveq	#0,%d2
	moveq	#0,%d3
	moveq	#63,%d6
1:	add.l	%d1,%d1
	addx.l	%d0,%d0
	addx.l	%d3,%d3
	addx.l	%d2,%d2
	addq.w	#1,%d1
	sub.l	%d5,%d3
	subx.l	%d4,%d2
	bcc.s	2f
	subq.w	#1,%d1
	add.l	%d5,%d3
	addx.l	%d4,%d2
2:	dbra	%d6,1b
	rts

	.macro	shift name, first, second
	routine	\name
	movea.l	%d2,%a0
	movem.l	4(%sp),%d0-%d2
	and.w	#63,%d2
	bra.s	2f
1:	\first
	\second
2:	dbra	%d2,1b
	move.l	%a0,%d2
	rts
	.endm

	shift	__ashldi3, "add.l %d1,%d1", "addx.l %d0,%d0"
	shift	__lshrdi3, "lsr.l #1,%d0", "roxr.l #1,%d1"
	shift	__ashrdi3, "asr.l #1,%d0", "roxr.l #1,%d1"
