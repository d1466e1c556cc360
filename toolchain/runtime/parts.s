| Readies a part of the program that has been read into memory. `src/parts/file.rs` has the format.
	.set	part_STAMP, 4
	.set	part_ENTRY, 12
	.set	part_LISTS, 16
	.set	part_FILE_LENGTH, 20

	.text
	.even
| part_is_ours(header): not 0 if the part is of this build.
	.globl	part_is_ours
part_is_ours:
	movea.l	4(%sp),%a0
	moveq	#0,%d0
	cmp.l	#__stamp,part_STAMP(%a0)
	seq	%d0
	rts

| part_link(block): the address of the part's entry. The block holds the whole file, then zeros.
	.globl	part_link
part_link:
	movem.l	%d2/%a2,-(%sp)
	movea.l	12(%sp),%a0
	movea.l	%a0,%a2
	adda.l	part_LISTS(%a0),%a2
	movea.l	%a2,%a1
	move.l	%a0,%d2
	bsr.s	part_relocate
	move.l	#__code_hunk,%d2
	bsr.s	part_relocate
	move.l	#__bss_hunk,%d2
	bsr.s	part_relocate
| The lists lie where the part's zeroed statics begin.
1:	clr.w	(%a2)+
	cmpa.l	%a1,%a2
	bcs.s	1b
	move.l	%a0,%d0
	add.l	part_ENTRY(%a0),%d0
	movem.l	(%sp)+,%d2/%a2
	rts

| Adds d2 at each place of the list at a1, in the block at a0.
part_relocate:
	move.w	(%a1)+,%d1
	bra.s	2f
1:	moveq	#0,%d0
	move.w	(%a1)+,%d0
	add.l	%d0,%d0
	add.l	%d2,(%a0,%d0.l)
2:	dbra	%d1,1b
	rts
