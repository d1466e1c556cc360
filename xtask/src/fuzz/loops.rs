//! Counted loops over arrays, and copies of them, in the forms that the pipeline rewrites.

use super::builder::Builder;
use super::statements::{alignment, statement};

/// The length of the arrays that loops walk. They start in the middle, and stay inside.
pub const LENGTH: u32 = 512;

/// An element whose size is no power of two, with a field of that width at 1 and 2.
pub fn record(w: u32) -> String {
    format!("{{ i8, i{w}, [2 x i{w}], i8 }}")
}

/// A loop of one to five turns, which folds what it reads into a value of that width.
pub fn counted(b: &mut Builder, w: u32, depth: u32) {
    let [head, latch, exit] = [(); 3].map(|()| b.name());
    let (start, turns, pitch) = (small(b), small(b), small(b));
    let step = b.pick(&["1", "1", "1", "-1", "2", "-3", &pitch]).to_owned();
    let distance = folded(b, "mul", &turns, &step);
    let (limit, first, before, in_scope) =
        (folded(b, "add", &start, &distance), b.value(w), b.block.clone(), b.values.len());
    b.line(&format!("br label %{head}"));
    b.enter(&head);
    let counter = b.step(&format!("phi i32 [ {start}, %{before} ], [ %{head}.next, %{latch} ]"));
    let carried = b.keep(w, &format!("phi i{w} [ {first}, %{before} ], [ %{head}.sum, %{latch} ]"));
    let tests_first = b.rng.u8(..4) == 0;
    if tests_first {
        let is_done = b.step(&format!("icmp eq i32 {counter}, {limit}"));
        b.line(&format!("br i1 {is_done}, label %{exit}, label %{head}.body"));
        b.enter(&format!("{head}.body"));
    }
    if b.rng.u8(..4) == 0 {
        let factor = b.operand(32);
        b.keep(32, &format!("mul i32 {counter}, {factor}"));
    }
    b.counters.push(counter.clone());
    let mut sum = carried.clone();
    for _ in 0..b.rng.u8(..4) {
        let address = element(b, w, &pitch);
        let (opcode, old) =
            (b.pick(&["add", "xor", "sub"]), b.keep(w, &format!("load i{w}, ptr {address}, align 1")));
        sum = b.keep(w, &format!("{opcode} i{w} {old}, {sum}"));
        if b.rng.bool() {
            b.line(&format!("store i{w} {sum}, ptr {address}, align {}", alignment(w)));
        }
    }
    match b.rng.u8(..4) {
        0 if depth < 2 => counted(b, w, depth + 1),
        1 => statement(b, depth + 1),
        _ => {}
    }
    b.counters.pop();
    let last = b.value(w);
    b.line(&format!("br label %{latch}"));
    b.enter(&latch);
    let mixed = b.step(&format!("shl i{w} {last}, 1"));
    b.line(&format!("%{head}.sum = add i{w} {mixed}, {sum}"));
    b.line(&format!("%{head}.next = add i32 {counter}, {step}"));
    if tests_first {
        b.line(&format!("br label %{head}"));
    } else {
        let (test, yes, no) = b.pick(&[("eq", &exit, &head), ("ne", &head, &exit)]);
        let condition = b.step(&format!("icmp {test} i32 %{head}.next, {limit}"));
        b.line(&format!("br i1 {condition}, label %{yes}, label %{no}"));
    }
    b.enter(&exit);
    b.values.truncate(in_scope);
    b.values.push((w, if tests_first { carried } else { format!("%{head}.sum") }));
    if b.rng.u8(..6) == 0 {
        b.values.push((32, counter));
    }
}

/// Copies or fills some cells in the middle of an array, and reads those around both ends.
pub fn copy_or_fill(b: &mut Builder, w: u32) {
    let (start, bytes) = (LENGTH / 2 - b.rng.u32(..8), w / 8);
    let most = b.pick(&[40, 120]) / bytes;
    let cells = b.rng.u32(1..=most);
    let mut cell = |at: u32| b.step(&format!("getelementptr i{w}, ptr @row{w}, i32 {at}"));
    let (source, ends) = (cell(2), [start, start - 1, start + cells - 1, start + cells].map(cell));
    let alignment = if (start * bytes).is_multiple_of(2) { 2 } else { 1 };
    let call = match b.rng.bool() {
        true => format!("memcpy.p0.p0.i32(ptr align {alignment} {}, ptr align 2 {source}", ends[0]),
        false => format!("memset.p0.i32(ptr align {alignment} {}, i8 {}", ends[0], b.operand(8)),
    };
    b.line(&format!("call void @llvm.{call}, i32 {}, i1 false)", cells * bytes));
    for end in ends {
        b.keep(w, &format!("load i{w}, ptr {end}, align 1"));
    }
}

/// From 1 to 5.
fn small(b: &mut Builder) -> String {
    if b.rng.bool() {
        return b.rng.u8(1..=5).to_string();
    }
    let any = b.value(32);
    let masked = b.step(&format!("and i32 {any}, 3"));
    b.step(&format!("add i32 {masked}, 1"))
}

/// Of two constants it makes a constant.
fn folded(b: &mut Builder, opcode: &str, one: &str, other: &str) -> String {
    match (one.parse::<i32>(), other.parse::<i32>()) {
        (Ok(one), Ok(other)) => if opcode == "mul" { one * other } else { one + other }.to_string(),
        _ => b.step(&format!("{opcode} i32 {one}, {other}")),
    }
}

/// An address that depends on the counters of the loops around it.
fn element(b: &mut Builder, w: u32, pitch: &str) -> String {
    let counters = b.counters.clone();
    let (own, other) = (&counters[counters.len() - 1], &counters[b.rng.usize(..counters.len())]);
    let (opcode, operand) = b.pick(&[
        ("add", "0"),
        ("add", "1"),
        ("sub", "2"),
        ("shl", "1"),
        ("xor", "-1"),
        ("mul", pitch),
        ("add", other),
    ]);
    let index = b.step(&format!("{opcode} i32 {own}, {operand}"));
    let (kind, array, field) = match b.rng.u8(..4) {
        0 => (record(w), "records", b.pick(&[", i32 1", ", i32 2, i32 1"])),
        _ => (format!("i{w}"), "row", ""),
    };
    let middle = b.step(&format!("getelementptr {kind}, ptr @{array}{w}, i32 {}", LENGTH / 2));
    b.step(&format!("getelementptr {kind}, ptr {middle}, i32 {index}{field}"))
}
