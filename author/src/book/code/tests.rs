//! Tests of the emitter: the instructions that it picks, and what they do on the core's machine.

use super::assemble::{Gallery, Program, assemble};
use super::emit::Emitted;
use super::places::place_cells;
use super::{Cell, Code, Kind, Statement, Value, code};
use crate::book::session::Session;
use crate::content::Content;
use crate::files::Files;
use crate::pack::compress::Dictionary;
use crate::pack::{Builder, Fields};
use questling_core::catalog::shelf::BOOK;
use questling_core::rules::book::code::Entry;
use questling_core::rules::book::instruction::{Instruction, Operator};
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::quick::Quick;
use questling_core::rules::book::state::{Mark, Place};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const SLOT: u16 = 500;

fn x() -> Cell {
    Kind::Plain.cell("x")
}

/// With every cell in the same slot or mark.
fn emit(code: &Code) -> Emitted {
    let place_of = |cell: &Cell| if cell.is_mark() { Place::Mark(Mark::new(70)) } else { Place::Slot(SLOT) };
    Emitted::of(code, &Dictionary::learn(&[]), &place_of)
}

#[derive(Debug, PartialEq)]
enum Any<'a> {
    Quick(Quick),
    Stack(Instruction<'a>),
}

fn instructions(mut bytes: &[u8]) -> Vec<Any<'_>> {
    let mut all = Vec::new();
    while !bytes.is_empty() {
        let quick = Quick::decode(bytes).map(|(quick, rest)| (Any::Quick(quick), rest));
        let stack = Instruction::decode(bytes).map(|(instruction, rest)| (Any::Stack(instruction), rest));
        let (instruction, rest) = quick.or(stack).unwrap();
        all.push(instruction);
        bytes = rest;
    }
    all
}

/// A game after that code has run.
fn run(code: Code) -> Session {
    static GAME: LazyLock<Files> = LazyLock::new(|| Content::bare().unwrap().files().unwrap());
    let program =
        Program { entries: vec![(Entry::Prepare, code)], sections: BTreeMap::new(), common: Vec::new() };
    let mut pack = Builder::new(1);
    let mut gallery =
        Gallery { draw: &|_, _| unreachable!(), offsets: Default::default(), data: Default::default() };
    let (offset, places) = assemble(&program, &mut pack, &mut gallery).unwrap();
    pack.listed(BOOK, &Fields::default().u32(1).u8(0).text(b"").text(b"Test").u32(offset).0);
    let mut session = Session::of_pack(pack.finish(), places, GAME.clone(), "en").unwrap();
    session.turn(|play| play.prepare()).unwrap();
    session
}

#[test]
fn small_numbers_are_set_and_added_without_the_stack() {
    let mut out = Code::default();
    out.set(&x(), -32_768).increase(&x(), 5).set(&Kind::Mark.cell("m"), 2).set(&x(), 32_768);
    assert_eq!(
        instructions(&emit(&out).bytes),
        [
            Any::Quick(Quick::Set { slot: SLOT, number: -32_768 }),
            Any::Quick(Quick::Increase { slot: SLOT, number: 5 }),
            Any::Quick(Quick::SetMark { mark: Mark::new(70) }),
            Any::Stack(Instruction::Large(32_768)),
            Any::Stack(Instruction::Store(SLOT)),
        ]
    );
}

#[test]
fn clearing_marks_together_leaves_their_neighbours_set() {
    let marks: Vec<Cell> = (0..70).map(|number| Kind::Mark.cell(number.to_string())).collect();
    let is_cleared = |number: usize| (1..40).contains(&number) || (41..69).contains(&number);
    let (mut setting, mut clearing) = (Code::default(), Code::default());
    for (number, mark) in marks.iter().enumerate() {
        setting.set(mark, 1);
        if is_cleared(number) {
            clearing.set(mark, 0);
        }
    }
    let all = setting.add(&clearing).clone();
    let places = place_cells(&[all.routine()]).unwrap();
    let emitted = Emitted::of(&clearing, &Dictionary::learn(&[]), &|cell| places[cell]);
    // The 67 marks lie in three slots.
    assert_eq!(instructions(&emitted.bytes).len(), 3);
    let game = run(all);
    for (number, mark) in marks.iter().enumerate() {
        assert_eq!(game.value(mark) == 0, is_cleared(number), "mark {number}");
    }
}

#[test]
fn an_increase_within_bounds_needs_no_stack_and_keeps_them() {
    for (start, amount, expected) in [(5, 2, 7), (8, 2, 9), (1, -2, 0), (-7, 2, 0), (i32::MAX, 1, 9)] {
        let bounded = code(|out| _ = out.set(&x(), (x().get() + amount).max(0).min(9)));
        assert!(instructions(&emit(&bounded).bytes).iter().all(|it| matches!(it, Any::Quick(_))));
        assert_eq!(run(code(|out| _ = out.set(&x(), start).add(&bounded))).value(&x()), expected);
    }
}

#[test]
fn a_sum_is_compared_by_its_term_unless_it_may_have_stopped_at_an_end() {
    let tested =
        |number: i32| code(|out| _ = out.when((x().get() + 2).is(number), |out| _ = out.set(&x(), 0)));
    assert!(instructions(&emit(&tested(5)).bytes).iter().all(|it| matches!(it, Any::Quick(_))));
    for (start, number) in [(3, 5), (i32::MAX - 1, i32::MAX)] {
        assert_eq!(run(code(|out| _ = out.set(&x(), start).add(&tested(number)))).value(&x()), 0);
    }
}

#[test]
fn a_test_skips_up_to_255_bytes_itself_and_more_with_a_jump() {
    let skipping = |spaces: usize| {
        emit(&code(|out| {
            out.when(x().get().at_least(3), |out| out.0.resize(spaces, Statement::Space));
        }))
    };
    let test = |operator: Operator, distance| {
        Any::Quick(Quick::JumpIf {
            slot: SLOT,
            comparison: operator.comparison().unwrap(),
            number: 3,
            distance,
        })
    };
    assert_eq!(
        instructions(&skipping(85).bytes)[..2],
        [test(Operator::Less, 255), Any::Stack(Instruction::Space)]
    );
    assert_eq!(
        instructions(&skipping(86).bytes)[..2],
        [test(Operator::AtLeast, 4), Any::Quick(Quick::Jump { distance: 258 })]
    );
}

#[test]
fn linking_fills_in_a_call_within_a_branch_with_its_address_and_length() {
    let mut out = Code::default();
    out.set(&x(), 1).when(x().get(), |out| {
        out.call(&Code(vec![Statement::Space]));
    });
    let bytes = emit(&out).linked(|_| 0x0012_3456, |_| 3);
    assert_eq!(
        instructions(&bytes)[2..],
        [Instruction::Large(0x0012_3456), Instruction::Call(3)].map(Any::Stack)
    );
}

#[test]
fn a_routine_that_is_too_long_is_split_and_keeps_its_order() {
    let lines: Vec<String> =
        (0..100).map(|number| format!("Line {number}, ").repeat(9) + "München").collect();
    let mut out = Code::default();
    for line in &lines {
        out.text(line).end(ItemKind::Row);
    }
    assert!(out.routine().code.0.iter().all(|statement| matches!(statement, Statement::Call(_))));
    let session = run(out);
    assert_eq!(session.items().iter().map(|item| session.text(item)).collect::<Vec<_>>(), lines);
}

#[test]
fn a_loop_runs_until_its_condition_fails() {
    let sum = Kind::Plain.cell("sum");
    let mut body = Code::default();
    body.increase(&x(), 1).increase(&sum, x().get() * x().get());
    assert_eq!(run(Code(vec![Statement::While(x().get().at_most(9), body)])).value(&sum), 385);
}

/// A random expression of some cells, and its value.
fn expression(rng: &mut fastrand::Rng, cells: &[(Cell, i32)], depth: u8) -> (Value, i32) {
    let part = |rng: &mut fastrand::Rng| {
        let depth = rng.u8(..depth);
        expression(rng, cells, depth)
    };
    match if depth == 0 { rng.u8(..2) } else { rng.u8(2..7) } {
        0 => {
            let number = rng.choice([0, 1, -1, 127, 128, -129, 40_000, i32::MAX, i32::MIN]).unwrap();
            (number.into(), number)
        }
        1 => {
            let (cell, number) = rng.choice(cells).unwrap();
            (cell.get(), *number)
        }
        2 => {
            let (value, number) = part(rng);
            (!value, (number == 0).into())
        }
        kind @ (3 | 4) => {
            let (values, numbers): (Vec<Value>, Vec<i32>) = (0..rng.u8(..4)).map(|_| part(rng)).unzip();
            if kind == 3 {
                (Value::All(values), numbers.iter().all(|&number| number != 0).into())
            } else {
                (Value::Any(values), numbers.iter().any(|&number| number != 0).into())
            }
        }
        _ => {
            let ((left, a), (right, b)) = (part(rng), part(rng));
            let results = [
                (Operator::Add, a.saturating_add(b)),
                (Operator::Add, a.saturating_add(b)),
                (Operator::Subtract, a.saturating_sub(b)),
                (Operator::Multiply, a.saturating_mul(b)),
                (Operator::Min, a.min(b)),
                (Operator::Max, a.max(b)),
                (Operator::Less, (a < b).into()),
                (Operator::Equal, (a == b).into()),
                (Operator::AtMost, (a <= b).into()),
                (Operator::Greater, (a > b).into()),
                (Operator::Unequal, (a != b).into()),
                (Operator::AtLeast, (a >= b).into()),
            ];
            let (operator, result) = rng.choice(results).unwrap();
            (left.apply(operator, right), result)
        }
    }
}

#[test]
fn random_expressions_give_their_values_and_take_their_branches_near_and_far() {
    let cells = [
        (Kind::Plain.cell("zero"), 0),
        (Kind::Plain.cell("byte"), 128),
        (Kind::Plain.cell("negative"), -129),
        (Kind::Plain.cell("huge"), i32::MAX - 1),
        (Kind::Mark.cell("set"), 1),
        (Kind::Mark.cell("clear"), 0),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut out, mut expected) = (Code::default(), Vec::new());
    for (cell, number) in &cells {
        out.set(cell, *number);
    }
    for trial in 0..500 {
        let (value, number) = expression(&mut rng, &cells, 4);
        let [result, branch] = ["result", "branch"].map(|name| Kind::Plain.cell(format!("{name} {trial}")));
        // Each step takes four bytes, so these lie on both sides of what one byte can skip.
        let steps = rng.choice([1, 55, 62, 63, 64]).unwrap();
        let count = |out: &mut Code, step: i32| {
            for _ in 0..steps {
                out.increase(&branch, step);
            }
        };
        out.set(&result, value.clone()).either(value.clone(), |out| count(out, 1), |out| count(out, -1));
        expected.push((value, [result, branch], [number, if number != 0 { steps } else { -steps }]));
    }
    let session = run(out);
    for (value, cells, numbers) in expected {
        assert_eq!(cells.map(|cell| session.value(&cell)), numbers, "{value:?}");
    }
}
