//! Which instructions the optimiser leaves of some short functions.

use super::{after_lowering, apply, before_lowering};
use crate::codegen::asm::model::{Instruction, Size};
use crate::codegen::asm::{finish, frame, lower::lower, parse, passing};
use crate::codegen::mir::Interfaces;

/// The lines of `source`, rewritten as the body of a function whose d1 is dead at the end.
fn shortened(source: &str) -> String {
    let lines: Vec<&str> = source.split("; ").chain(["f:", "moveq #0, %d1", "rts"]).collect();
    let code = before_lowering(parse::function(&lines).unwrap()).unwrap();
    let code = after_lowering(lower(&code).unwrap()).unwrap();
    let lines: Vec<String> =
        code[..code.len() - 3].iter().map(|line| line.to_string().trim().replace('\t', " ")).collect();
    lines.join("; ")
}

/// A whole function with its frame, whose result is in d0.
fn optimised(source: &str) -> String {
    let lines: Vec<&str> = ["f:"].into_iter().chain(source.split("; ")).collect();
    let mut code = parse::function(&lines).unwrap();
    let interfaces = Interfaces { results: [("f".into(), 1)].into(), ..Interfaces::default() };
    passing::list_registers(&mut code, "f", &interfaces);
    let (body, frame) = frame::strip(&code, 0).unwrap();
    let code = finish(body, Some(frame), true).unwrap();
    code[1..]
        .iter()
        .map(|line| line.to_string().trim().replace('\t', " ").replace('%', ""))
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_value_that_outlives_a_call_is_saved_with_one_push() {
    let source = "suba.l #8, %sp; move.l %d2, (4,%sp); move.l (12,%sp), %d2; jsr g; add.l %d2, %d0; move.l (4,%sp), %d2; adda.l #8, %sp; rts";
    assert_eq!(
        optimised(source),
        "move.l d2,-(a7); move.l (8,a7),d2; jbsr g; add.l d2,d0; move.l (a7)+,d2; rts"
    );
}

#[test]
fn a_pointer_in_a_data_register_moves_to_an_address_register_and_steps_by_itself() {
    let source = "suba.l #4, %sp; move.l %d2, (0,%sp); move.l (8,%sp), %d2; a:; move.l %d2, %a0; add.l #1, %d2; add.b (%a0), %d0; \
        cmpi.b #9, %d0; bne a; move.l (0,%sp), %d2; adda.l #4, %sp; rts";
    assert_eq!(optimised(source), "move.l (4,a7),a0; a:; add.b (a0)+,d0; cmp.b #9,d0; jne a; rts");
}

#[test]
fn known_zeros_spare_masks_and_make_a_product_one_instruction() {
    let source = "moveq #0, %d0; move.b (%a0), %d0; and.l #65535, %d0; moveq #9, %d1; jsr __mul32; rts";
    assert_eq!(optimised(source), "moveq #0,d0; move.b (a0),d0; mulu #9,d0; rts");
}

#[test]
fn constants_get_their_short_forms() {
    assert_eq!(shortened("move.l #5, %d0; move.w #0, (%a0)"), "moveq #5,%d0; clr.w (%a0)");
    assert_eq!(shortened("add.l #-2, %d0; adda.l #40, %a0"), "subq.l #2,%d0; lea (40,%a0),%a0");
    assert_eq!(shortened("move.b #5, %d0"), "move.b #5,%d0", "the rest of d0 is live");
}

#[test]
fn a_sum_whose_carry_is_read_stays_a_sum() {
    assert_eq!(shortened("add.l #-2, %d0; addx.l %d2, %d3"), "moveq #-2,%d1; add.l %d1,%d0; addx.l %d2,%d3");
}

#[test]
fn a_subtraction_from_a_dead_copy_is_a_comparison() {
    assert_eq!(shortened("move.l %d2, %d1; sub.l %d3, %d1; scs %d0"), "cmp.l %d3,%d2; scs %d0");
    assert_eq!(shortened("move.b (%a0), %d1; cmpi.b #0, %d1; seq %d0"), "tst.b (%a0); seq %d0");
}

#[test]
fn doubled_masks_merge() {
    assert_eq!(shortened("and.l #255, %d0; and.l #1, %d0"), "moveq #1,%d1; and.l %d1,%d0");
    assert_eq!(shortened("move.b (%a0), %d0; and.l #255, %d0"), "moveq #0,%d0; move.b (%a0),%d0");
}

#[test]
fn an_independent_copy_leaves_the_live_range_of_the_flags() {
    assert_eq!(
        shortened("cmpi.l #9, %d2; move.l %d3, %d4; seq %d0"),
        "move.l %d3,%d4; moveq #9,%d1; cmp.l %d1,%d2; seq %d0"
    );
}

#[test]
fn temporaries_are_spared() {
    assert_eq!(
        shortened("move.l %d2, %d1; add.l %d3, %d1; move.l %d1, %a0"),
        "move.l %d2,%a0; add.l %d3,%a0"
    );
    assert_eq!(shortened("move.w %d2, %d1; and.w #64, %d1; seq %d0"), "btst #6,%d2; seq %d0");
    assert_eq!(
        shortened("move.l %d2, %d1; and.l #255, %d1; cmpi.l #7, %d1; scs %d0"),
        "cmp.b #7,%d2; scs %d0"
    );
}

#[test]
fn calls_are_left_to_the_assembler_to_shorten() {
    assert_eq!(shortened("jsr g"), "jbsr g");
}

#[test]
fn a_wrong_rule_stops_the_build() {
    let narrow_blindly = |code: &[Instruction], _: &[_]| {
        (code[0].size == Size::Long).then(|| (1, vec![Instruction { size: Size::Word, ..code[0].clone() }]))
    };
    let error = apply(parse::function(&["add.l %d1, %d0", "rts"]).unwrap(), &[narrow_blindly]).unwrap_err();
    assert_eq!(error.to_string(), "the optimiser wrongly turns `add.l %d1,%d0` into `add.w %d1,%d0`");
}

/// Each source is the body of a function that ends with the label `z`.
#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let result = optimised(&format!("{source}; z:; rts"));
        assert_eq!(result.trim_end_matches("; rts").trim_end_matches("; z:"), *expected, "{source}");
    }
}

#[test]
fn long_shifts_and_rotations_go_the_short_way() {
    expect(&[
        ("moveq #25, %d1; rol.l %d1, %d0", "ror.l #7,d0"),
        ("moveq #13, %d1; rol.l %d1, %d0", "swap d0; ror.l #3,d0"),
        ("moveq #13, %d1; ror.w %d1, %d0", "rol.w #3,d0"),
        ("moveq #31, %d1; asr.l %d1, %d0", "add.l d0,d0; subx.l d0,d0"),
        ("moveq #31, %d1; lsr.l %d1, %d0", "add.l d0,d0; subx.l d0,d0; neg.l d0"),
        ("moveq #27, %d1; lsr.l %d1, %d0", "rol.l #5,d0; moveq #31,d1; and.l d1,d0"),
        ("lsr.l #8, %d0; lsr.l #8, %d0", "clr.w d0; swap d0"),
        (
            "move.l (%a0), %d1; moveq #14, %d0; asr.l %d0, %d1; move.w %d1, (%a1); moveq #0, %d0",
            "move.l (a0),d1; lsl.l #2,d1; swap d1; move.w d1,(a1); moveq #0,d0",
        ),
    ]);
}

#[test]
fn bits_that_are_shifted_out_or_never_read_cost_nothing() {
    expect(&[
        (
            "moveq #9, %d1; move.b (%a0), %d1; lsl.w #8, %d1; move.w %d1, (%a1)",
            "move.b (a0),d1; lsl.w #8,d1; move.w d1,(a1)",
        ),
        ("move.w (%a0), %d1; ext.l %d1; ext.l %d0; muls %d1, %d0", "muls (a0),d0"),
    ]);
}

#[test]
fn memory_is_changed_in_place() {
    expect(&[
        ("move.l (%a0), %d1; add.l (%a1), %d1; move.l %d1, (%a0)", "move.l (a1),d1; add.l d1,(a0)"),
        ("moveq #1, %d1; add.w (%a0), %d1; move.w %d1, (%a0)", "addq.w #1,(a0)"),
    ]);
}

#[test]
fn constants_join_addresses() {
    expect(&[
        ("move.l #1000, %d1; move.l (0,%a0,%d1), %d0", "move.l (1000,a0),d0"),
        ("move.l #1000, %a0; move.l (0,%a0,%d0), %d0", "move.l d0,a0; move.l (1000,a0),d0"),
        ("move.l #table, %d0; add.l #6, %d0", "move.l #table+6,d0"),
        ("moveq #-2, %d1; add.l %d1, %a0; move.l %a0, (%a1)", "subq.l #2,a0; move.l a0,(a1)"),
    ]);
}

#[test]
fn neighbours_on_the_stack_are_loaded_at_once() {
    expect(&[(
        "move.l (8,%sp), %a1; move.l (4,%sp), %a0; move.b (%a0), (%a1)",
        "movem.l (4,a7),a0/a1; move.b (a0),(a1)",
    )]);
}

#[test]
fn branches_use_the_cheapest_test() {
    for (test, expected) in [
        ("cmp.l %d0, %d1; slt %d1; cmpi.b #0, %d1; bne z", "cmp.l d0,d1; jlt z"),
        ("and.b #1, %d1; beq z", "lsr.b #1,d1; jcc z"),
        ("btst #15, %d0; bne z", "tst.w d0; jmi z"),
        ("cmp.l #0, %a0; beq z", "move.l a0,d1; jeq z"),
        ("move.b %d0, (%a0); cmpi.b #0, %d0; beq z", "move.b d0,(a0); jeq z"),
        ("cmpi.b #2, %d1; beq z; cmpi.b #5, %d1; beq z", "subq.b #2,d1; jeq z; subq.b #3,d1; jeq z"),
        ("cmpi.b #2, %d0; beq z", "cmp.b #2,d0; jeq z"),
        ("cmp.l %d0, %d1; move.w %ccr, %d1; move.w %d1, %ccr; bvs z", "cmp.l d0,d1; jvs z"),
    ] {
        expect(&[(&format!("{test}; not.l %d0"), &format!("{expected}; not.l d0"))]);
    }
}

#[test]
fn a_copy_that_would_spoil_the_flags_follows_its_branch() {
    expect(&[(
        "cmpi.b #9, %d0; move.b %d1, %d0; beq z; not.l %d0",
        "cmp.b #9,d0; jne .Lf.skip2; move.b d1,d0; jra z; .Lf.skip2:; move.b d1,d0; not.l d0",
    )]);
}

#[test]
fn loops_step_their_pointers_early_and_branch_back_once() {
    expect(&[
        (
            "a:; cmp.b (%a0), %d0; beq b; not.l %d0; b:; add.l #1, %a0; add.w #-1, %d1; cmpi.w #-1, %d1; bne a",
            "a:; cmp.b (a0)+,d0; jeq b; not.l d0; b:; dbra d1,a",
        ),
        (
            "cmp.l %d0, %d1; beq b; a:; add.l %d1, %d0; bcs c; bra a; b:; not.l %d0; c:; neg.l %d0",
            "cmp.l d0,d1; jeq b; a:; add.l d1,d0; jcc a; jra c; b:; not.l d0; c:; neg.l d0",
        ),
    ]);
}
