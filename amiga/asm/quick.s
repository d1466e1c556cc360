| The book machine's inner loop, where a story spends most of a turn. The backend's version takes twice as long.
| It does what `quick::run` does, whose file has the instructions' bytes. It also runs `Tell`, and the four
| instructions that push and pop plain numbers, and leaves those to the core only where they would fail.
	.set	SLOTS, 1664
	.set	MARKS, 4*226
	.set	TOLD, 4*26
	.set	QUEUE, 4*28
	.set	QUEUE_ROOM, 192
	.set	STACK_ROOM, 64
	.set	state_slots, 4
	.set	stack_depth, 2
	.set	stack_numbers, 4

| Takes two bytes of code as a word, from any address. A byte that is pushed becomes the high half of a word.
	.macro	take_word register
	move.b	(%a1)+,-(%sp)
	move.w	(%sp)+,\register
	move.b	(%a1)+,\register
	.endm

| Makes d1 the number of the slot that the opcode in d0 and the next byte name.
	.macro	take_slot
	move.b	%d0,-(%sp)
	move.w	(%sp)+,%d1
	move.b	(%a1)+,%d1
	andi.w	#0x7FF,%d1
	.endm

| Makes the slot's number in d1 its offset, or goes to `beyond` if there is no such slot.
	.macro	find_slot beyond
	cmpi.w	#SLOTS,%d1
	jcc	\beyond
	lsl.w	#2,%d1
	.endm

	.section .part.Books,"ax"
	.even
| run_quick(state, stack, code, length) returns the offset at which the code goes on.
| a0 is the slots, a1 the code, a2 the last address with four bytes of it, a3 the stack, and a5 the marks.
| Only the low byte of d3 is ever set.
run_quick:
	movem.l	%d2-%d4/%a2-%a3,-(%sp)
	movem.l	24(%sp),%a0/%a3
	movem.l	32(%sp),%a1-%a2
	addq.l	#state_slots,%a0
	lea	-4(%a1,%a2.l),%a2
	lea	MARKS(%a0),%a5
	moveq	#0,%d3
	bra.s	.Lnext

.Ltest_greater:
	btst	#5,%d0
	beq.s	.Lnext
.Lskip:
	adda.w	%d3,%a1
.Lnext:
	cmpa.l	%a2,%a1
	bhi.s	.Ldone
	move.b	(%a1)+,%d0
	bpl.s	.Lno_comparison
	take_slot
	move.b	(%a1)+,%d2
	move.b	(%a1)+,%d3
	cmpi.b	#0xC0,%d0
	bcc.s	.Lwide
	ext.w	%d2
	ext.l	%d2
.Lcompare:
	find_slot .Lcompare_zero
	cmp.l	(%a0,%d1.w),%d2
.Lcompared:
	blt.s	.Ltest_greater
	beq.s	.Ltest_equal
	btst	#3,%d0
	beq.s	.Lnext
	bra.s	.Lskip
.Ltest_equal:
	btst	#4,%d0
	beq.s	.Lnext
	bra.s	.Lskip
.Lcompare_zero:
	tst.l	%d2
	bra.s	.Lcompared
.Lwide:
	cmpa.l	%a2,%a1
	bhi.s	.Lcut_short
	take_word %d2
	swap	%d2
	take_word %d2
	bra.s	.Lcompare

.Lcut_short:
	subq.l	#3,%a1
| The opcode that has been taken is for the core.
.Lstop:
	subq.l	#1,%a1
.Ldone:
	move.l	%a1,%d0
	sub.l	32(%sp),%d0
	movem.l	(%sp)+,%d2-%d4/%a2-%a3
	rts

.Lno_comparison:
	subi.b	#0x20,%d0
	jcs	.Lon_stack
	subq.b	#4,%d0
	bcc.s	.Lno_mark
	move.b	(%a1)+,%d3
	move.w	%d3,%d1
	lsl.w	#2,%d1
	move.l	(%a5,%d1.w),%d4
	move.b	(%a1)+,%d2
	move.b	(%a1)+,%d3
	addq.b	#2,%d0
	bmi.s	.Ltest_mark
	beq.s	.Lset_mark
.Lclear_mark:
	bclr	%d2,%d4
	addq.b	#1,%d2
	subq.b	#1,%d3
	bcc.s	.Lclear_mark
	move.l	%d4,(%a5,%d1.w)
	jra	.Lnext
.Lset_mark:
	bset	%d2,%d4
	move.l	%d4,(%a5,%d1.w)
	jra	.Lnext
| The opcode's low bit is set for a jump unless the mark is.
.Ltest_mark:
	btst	%d2,%d4
	seq	%d4
	eor.b	%d4,%d0
	lsr.b	#1,%d0
	jcs	.Lnext
	jra	.Lskip

.Lno_mark:
	bne.s	.Lon_slot
	addq.l	#1,%a1
	moveq	#0,%d2
	take_word %d2
	adda.l	%d2,%a1
	jra	.Lnext

.Lon_slot:
	subi.b	#0x40-0x24,%d0
	cmpi.b	#0x18,%d0
	bcc.s	.Lstop
	take_slot
	take_word %d2
	find_slot .Lnext
	subq.b	#8,%d0
	bcs.s	.Lset
	subq.b	#8,%d0
	bcs.s	.Lincrease
	or.w	%d2,2(%a0,%d1.w)
	jra	.Lnext
.Lset:
	ext.l	%d2
	move.l	%d2,(%a0,%d1.w)
	jra	.Lnext
.Lincrease:
	ext.l	%d2
	add.l	%d2,(%a0,%d1.w)
	jvc	.Lnext
| A sum that overflows stops at the end that the number points to.
	add.l	%d2,%d2
	subx.l	%d2,%d2
	eori.l	#0x7FFFFFFF,%d2
	move.l	%d2,(%a0,%d1.w)
	jra	.Lnext

| The opcodes 0 to 3 push a small number, push a large one, push a slot, and pop into a slot.
.Lon_stack:
	move.w	stack_depth(%a3),%d4
	addi.b	#0x20-3,%d0
	jgt	.Ltell
	beq.s	.Lpop
	cmpi.w	#STACK_ROOM,%d4
	jcc	.Lstop
	addq.b	#2,%d0
	bmi.s	.Lpush_small
	bne.s	.Lpush_slot
	cmpa.l	%a2,%a1
	jhi	.Lstop
	take_word %d2
	swap	%d2
	take_word %d2
.Lpush:
	lsl.w	#2,%d4
	move.l	%d2,stack_numbers(%a3,%d4.w)
	addq.w	#1,stack_depth(%a3)
	jra	.Lnext
.Lpush_small:
	take_word %d2
	ext.l	%d2
	bra.s	.Lpush
.Lpush_slot:
	take_word %d1
	moveq	#0,%d2
	find_slot .Lpush
	move.l	(%a0,%d1.w),%d2
	bra.s	.Lpush
.Lpop:
	subq.w	#1,%d4
	cmpi.w	#STACK_ROOM,%d4
	jcc	.Lstop
	move.w	%d4,stack_depth(%a3)
	take_word %d1
	find_slot .Lnext
	lsl.w	#2,%d4
	move.l	stack_numbers(%a3,%d4.w),(%a0,%d1.w)
	jra	.Lnext
| The opcode 15 pops an address into the queue.
.Ltell:
	cmpi.b	#15-3,%d0
	jne	.Lstop
	subq.w	#1,%d4
	cmpi.w	#STACK_ROOM,%d4
	jcc	.Lstop
	move.l	TOLD(%a0),%d1
	cmpi.l	#QUEUE_ROOM,%d1
	jcc	.Lstop
	move.w	%d4,stack_depth(%a3)
	addq.l	#1,TOLD(%a0)
	addq.l	#2,%a1
	lsl.w	#2,%d1
	lsl.w	#2,%d4
	move.l	stack_numbers(%a3,%d4.w),QUEUE(%a0,%d1.w)
	jra	.Lnext

	.text
