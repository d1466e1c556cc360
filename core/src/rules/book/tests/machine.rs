use super::{Code, Table, code};
use crate::rules::book::Failure::{BadCode, Damaged};
use crate::rules::book::code::Entry;
use crate::rules::book::combat::Side;
use crate::rules::book::instruction::Instruction::{self, *};
use crate::rules::book::instruction::{MAX_STACK, Operator};
use crate::rules::book::page::{Item, ItemKind};
use crate::rules::book::quick::Quick;
use crate::rules::book::state::{Mark, Place, slot};

const X: u16 = slot::FIRST_FREE;
const Y: u16 = X + 1;

fn result(left: i32, operator: Operator, right: i32) -> i32 {
    let mut table = Table::new();
    table.run(&code([Large(left), Large(right), Apply(operator), Store(X)])).unwrap();
    table.game.state.get(X)
}

#[test]
fn instructions_keep_their_stored_bytes() {
    let stored: [(Instruction, &[u8]); 19] = [
        (Small(-2), &[0, 0xFF, 0xFE]),
        (Large(0x0102_0304), &[1, 1, 2, 3, 4]),
        (Load(0x102), &[2, 1, 2]),
        (Store(7), &[3, 0, 7]),
        (Apply(Operator::AtLeast), &[4, 0, 48]),
        (JumpIfZero(300), &[5, 1, 44]),
        (JumpBack(9), &[6, 0, 9]),
        (Call(20), &[7, 0, 20]),
        (Text(b"ab"), &[8, 0, 2, b'a', b'b']),
        (Space, &[9, 0, 0]),
        (Number, &[10, 0, 0]),
        (Name(17), &[11, 0, 17]),
        (Bar(12), &[12, 0, 12]),
        (Item(ItemKind::Link), &[13, 0, 48]),
        (End(ItemKind::FoeLife), &[14, 0, 73]),
        (Tell, &[15, 0, 0]),
        (Offer, &[16, 0, 0]),
        (Fighter(Side::Party), &[17, 0, 2]),
        (Changed(Place::Mark(Mark::new(0x123))), &[18, 0x81, 0x23]),
    ];
    for (instruction, bytes) in stored {
        assert_eq!(code([instruction]).0, bytes);
        assert_eq!(Instruction::decode(bytes), Some((instruction, &[][..])));
        assert_eq!(Instruction::decode(&bytes[..bytes.len() - 1]), None);
    }
}

#[test]
fn quick_instructions_keep_their_stored_bytes() {
    let (mark, slot, comparison) = (Mark::new(70), 0x503, Operator::AtMost.comparison().unwrap());
    let stored: [(Quick, &[u8]); 11] = [
        (Quick::JumpIfMark { mark, is_set: true, distance: 9 }, &[0x20, 2, 6, 9]),
        (Quick::JumpIfMark { mark, is_set: false, distance: 9 }, &[0x21, 2, 6, 9]),
        (Quick::SetMark { mark }, &[0x22, 2, 6, 0]),
        (Quick::ClearMarks { mark, more: 0 }, &[0x23, 2, 6, 0]),
        (Quick::ClearMarks { mark, more: 15 }, &[0x23, 2, 6, 15]),
        (Quick::Jump { distance: 258 }, &[0x24, 0, 1, 2]),
        (Quick::Set { slot, number: -1 }, &[0x45, 3, 0xFF, 0xFF]),
        (Quick::Increase { slot, number: 256 }, &[0x4D, 3, 1, 0]),
        (Quick::SetBits { slot, bits: 0x8001 }, &[0x55, 3, 0x80, 1]),
        (Quick::JumpIf { slot, comparison, number: -128, distance: 9 }, &[0x9D, 3, 0x80, 9]),
        (Quick::JumpIf { slot, comparison, number: 128, distance: 9 }, &[0xDD, 3, 0, 9, 0, 0, 0, 128]),
    ];
    for (instruction, bytes) in stored {
        assert_eq!(Code::default().quick(instruction).0, bytes);
        assert_eq!(Quick::decode(bytes), Some((instruction, &[][..])));
        assert_eq!(Quick::decode(&bytes[..bytes.len() - 1]), None);
    }
}

#[test]
fn operators_agree_with_wider_arithmetic_that_stops_at_the_ends() {
    let numbers = [i32::MIN, -70_000, -7, -1, 0, 1, 2, 46_341, i32::MAX];
    for (left, right) in numbers.into_iter().flat_map(|left| numbers.map(|right| (left, right))) {
        let (a, b) = (i64::from(left), i64::from(right));
        for (operator, exact) in [
            (Operator::Add, a + b),
            (Operator::Subtract, a - b),
            (Operator::Multiply, a * b),
            (Operator::Divide, a.checked_div(b).unwrap_or(0)),
            (Operator::Remainder, a.checked_rem(b).unwrap_or(0)),
            (Operator::Min, a.min(b)),
            (Operator::Max, a.max(b)),
            (Operator::Less, (a < b).into()),
            (Operator::Equal, (a == b).into()),
            (Operator::AtMost, (a <= b).into()),
            (Operator::Greater, (a > b).into()),
            (Operator::Unequal, (a != b).into()),
            (Operator::AtLeast, (a >= b).into()),
        ] {
            let expected = exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            assert_eq!(result(left, operator, right), expected, "{left} {operator:?} {right}");
        }
    }
}

#[test]
fn a_loop_runs_until_its_test_jumps_out() {
    let comparison = Operator::AtLeast.comparison().unwrap();
    let sum_up_to_ten = Code::default()
        .quick(Quick::JumpIf { slot: X, comparison, number: 10, distance: 19 })
        .quick(Quick::Increase { slot: X, number: 1 })
        .with([Load(X), Load(Y), Apply(Operator::Add), Store(Y), JumpBack(23)]);
    let mut table = Table::new();
    table.run(&sum_up_to_ten).unwrap();
    assert_eq!(table.game.state.get(Y), 55);
}

#[test]
fn a_call_adds_to_its_callers_item_with_or_without_a_length() {
    let mut table = Table::new();
    let called = code([Space, Small(-12), Number]);
    let address = table.add(&called);
    let calls =
        [Large(address), Call(0), Space, Large(address), Call(called.0.len() as u16), Small(0), Call(0)];
    table.run(&Code::default().text("Twice").with(calls).with([Small(7), Item(ItemKind::Row)])).unwrap();
    assert_eq!(table.texts(|kind| kind == ItemKind::Row), ["Twice -12 -12"]);
    assert_eq!(table.game.page.items[0].value, 7);
}

#[test]
fn a_list_that_is_cut_short_again_and_again_leaves_nothing_on_the_stack() {
    let mut list = Code::default();
    for number in 1..=4 {
        list = list.with([Small(number), Number, End(ItemKind::Row)]);
    }
    let mut table = Table::new();
    for _ in 0..2 * MAX_STACK {
        table.game.clear_page();
        table.game.page.window(1, 1);
        table.run(&list).unwrap();
        assert_eq!(table.texts(|_| true), ["2"]);
        assert!(table.game.page.has_more);
    }
}

#[test]
fn code_that_cannot_run_is_not_taken_for_damage() {
    let too_many = (0..=MAX_STACK).fold(Code::default(), |code, _| code.with([Small(1)]));
    let mut calls_itself = Table::new();
    let own_address = calls_itself.pack.len() as i32;
    assert_eq!(calls_itself.run(&code([Large(own_address), Call(0)])), Err(BadCode));
    for (what, bad) in [
        ("opcode", Code(vec![19, 0, 0])),
        ("quick opcode", Code(vec![0x25, 0, 0, 0])),
        ("operator", Code(vec![0, 0, 1, 0, 0, 1, 4, 0, 9])),
        ("kind of item", Code(vec![14, 0, 127])),
        ("side", Code(vec![17, 0, 3])),
        ("half an instruction", Code(vec![9, 0])),
        ("jump past the end", Code::default().quick(Quick::Jump { distance: 1 })),
        ("jump before the start", code([JumpBack(4)])),
        ("endless loop", code([JumpBack(3)])),
        ("empty stack", code([Number])),
        ("full stack", too_many),
        ("resident address", code([Large(-1), Call(0)])),
    ] {
        assert_eq!(Table::new().run(&bad), Err(BadCode), "{what}");
    }
}

#[test]
fn a_flipped_bit_is_damage() {
    let mut table = Table::new();
    table.set_entry(Entry::Cover, &code([End(ItemKind::Prose)]));
    *table.pack.last_mut().unwrap() ^= 1;
    assert_eq!(table.step(&[], |play| play.call(Entry::Cover)), Err(Damaged));
}

#[test]
fn choosing_what_is_no_choice_here_fails_and_changes_nothing() {
    for kind in [ItemKind::Prose, ItemKind::Command, ItemKind::Link, ItemKind::Attack, ItemKind::Yield] {
        let mut table = Table::new();
        let mut choice = Item::NONE;
        choice.kind = kind;
        assert_eq!(table.step(&[], |play| play.choose(&choice)), Err(BadCode), "{kind:?}");
        assert_eq!(table.game.state.get(slot::ROUND), 0);
        assert!(!table.game.state.can_undo());
    }
}

#[test]
fn a_challenge_that_does_not_exist_or_a_fight_without_fighters_is_bad_code() {
    for number in [4, 99, -1] {
        let mut table = Table::new();
        let section = table.add(&Code::default().quick(Quick::Set { slot: slot::CHALLENGE, number }));
        table.game.state.set(slot::ADDRESS, section);
        assert_eq!(table.step(&[], |play| play.show()), Err(BadCode), "{number}");
    }
}
