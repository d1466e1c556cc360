| 64-bit arithmetic. The first operand and the result are in d0 (high) and d1 (low), and the second
| operand is in a0 and a1.

| Each group has a section of its own, which the linker drops if the program doesn't use it.
	.macro	group name
	.section .text.\name,"ax"
	.even
	.endm

| Starts a routine under libgcc's name, with its operands on the stack, and under our own.
	.macro	wide libgcc, ours
	routine	\libgcc
	movem.l	4(%sp),%d0-%d1/%a0-%a1
	routine	\ours
	.endm

	group	mul64
| The high halves add only to the high half of the product, and are often zero.
	wide	__muldi3, __mul64
	movem.l	%d2-%d4,-(%sp)
	move.l	%d1,%d2
	move.l	%a1,%d3
	move.l	%a0,%d4
	tst.l	%d0
	beq.s	1f
	move.l	%d3,%d1
	jbsr	.Lmultiply
1:	exg	%d0,%d4
	tst.l	%d0
	beq.s	2f
	move.l	%d2,%d1
	jbsr	.Lmultiply
	add.l	%d0,%d4
2:	move.l	%d2,%d0
	move.l	%d3,%d1
	jra	.Lproduct

	group	mul_wide
| These two multiply d0 by d1, of 32 bits each.
	routine	__smul_wide
	movem.l	%d2-%d4,-(%sp)
	moveq	#0,%d4
	tst.l	%d0
	bpl.s	1f
	sub.l	%d1,%d4
1:	tst.l	%d1
	bpl.s	.Lproduct
	sub.l	%d0,%d4
	bra.s	.Lproduct
	routine	__umul_wide
	movem.l	%d2-%d4,-(%sp)
	moveq	#0,%d4
| Adds d4 to the high half of the product.
.Lproduct:
	move.w	%d0,%d2
	move.w	%d1,%d3
	swap	%d0
	swap	%d1
	movea.w	%d2,%a0
	mulu	%d1,%d2
	mulu	%d0,%d1
	add.l	%d1,%d4
	mulu	%d3,%d0
	move.w	%a0,%d1
	mulu	%d3,%d1
	moveq	#0,%d3
	add.l	%d2,%d0
	addx.w	%d3,%d3
	swap	%d3
	swap	%d0
	move.w	%d0,%d3
	clr.w	%d0
	add.l	%d0,%d1
	addx.l	%d3,%d4
	move.l	%d4,%d0
	movem.l	(%sp)+,%d2-%d4
	rts

	group	div64
| Puts the divisor into d4:d5.
	.macro	division libgcc, ours
	wide	\libgcc, \ours
	movem.l	%d2-%d6,-(%sp)
	move.l	%a0,%d4
	move.l	%a1,%d5
	.endm

	division __udivdi3, __udiv64
	bsr.s	.Ldivide_wide
	bra.s	.Lquotient
	division __umoddi3, __urem64
	bsr.s	.Ldivide_wide
	bra.s	.Lremainder
	division __divdi3, __sdiv64
	bsr.s	.Lsigned_wide
	bra.s	.Lquotient
	division __moddi3, __srem64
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
	move.l	%d5,%d6
	clr.w	%d6
	or.l	%d4,%d6
	beq.s	.Lby_word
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
| A divisor of 16 bits takes the dividend's words one by one, with the remainder so far above each.
.Lby_word:
	.irp	half, %d0, %d0, %d1, %d1
	swap	\half
	move.w	\half,%d3
	divu	%d5,%d3
	move.w	%d3,\half
	.endr
	clr.w	%d3
	swap	%d3
	rts

	group	shift64
| Puts the count into d2, and keeps d2 and d3 in a1 and a0.
	.macro	shift libgcc, ours
	routine	\libgcc
	movem.l	4(%sp),%d0-%d1/%a1
	routine	\ours
	movea.l	%d3,%a0
	exg	%d2,%a1
	.endm

	shift	__ashldi3, __shl64
	btst	#5,%d2
	bne.s	1f
	lsl.l	%d2,%d0
	move.l	%d1,%d3
	lsl.l	%d2,%d1
	rol.l	%d2,%d3
	eor.l	%d1,%d3
	or.l	%d3,%d0
	bra.s	.Lshifted
1:	and.w	#31,%d2
	move.l	%d1,%d0
	lsl.l	%d2,%d0
	moveq	#0,%d1
	bra.s	.Lshifted

	shift	__ashrdi3, __ashr64
	tst.l	%d0
	bpl.s	.Lright
	not.l	%d0
	not.l	%d1
	bsr.s	.Lright
	not.l	%d0
	not.l	%d1
	rts

	shift	__lshrdi3, __lshr64
.Lright:
	btst	#5,%d2
	bne.s	1f
	lsr.l	%d2,%d1
	move.l	%d0,%d3
	lsr.l	%d2,%d0
	ror.l	%d2,%d3
	eor.l	%d0,%d3
	or.l	%d3,%d1
	bra.s	.Lshifted
1:	and.w	#31,%d2
	move.l	%d0,%d1
	lsr.l	%d2,%d1
	moveq	#0,%d0
.Lshifted:
	move.l	%a1,%d2
	move.l	%a0,%d3
	rts
