| Puts the condition codes into a5 and leaves them as they were.
| `move sr` is privileged from the 68010 on, and the 68000 has no `move ccr`.
	.text
	routine	__read_flags
	suba.l	%a5,%a5
	bcc.s	1f
	addq.w	#1,%a5
1:	bvc.s	1f
	addq.w	#2,%a5
1:	bne.s	1f
	addq.w	#4,%a5
1:	bpl.s	1f
	addq.w	#8,%a5
1:	move.l	%d0,-(%sp)
	moveq	#0,%d0
	addx.w	%d0,%d0
	lsl.w	#4,%d0
	adda.w	%d0,%a5
	move.l	(%sp)+,%d0
| Sets the condition codes from a5.
	routine	__write_flags
	exg	%a5,%d0
	move.w	%d0,%ccr
	exg	%a5,%d0
	rts
