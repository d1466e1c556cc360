//! The statements that random programs are made of. Each gets a width `w` to work in.

use super::builder::Builder;
use super::loops::{copy_or_fill, counted};
use super::products::{guarded_product, narrow_product, wide_product};

const PLAIN: [fn(&mut Builder, u32); 29] = [
    binary,
    binary,
    binary,
    binary,
    shift,
    shift,
    select,
    select,
    convert,
    convert,
    load,
    store,
    update,
    overflow,
    intrinsic,
    divide,
    bit_test,
    select_loads,
    logic,
    call,
    odd_width,
    far_and_unaligned,
    narrow_product,
    narrow_product,
    rotate,
    conditional_sum,
    call_exported,
    wide_product,
    copy_or_fill,
];

pub fn statement(b: &mut Builder, depth: u32) {
    let w = b.width();
    match b.rng.usize(..PLAIN.len() + 6) {
        kind if kind < PLAIN.len() => PLAIN[kind](b, w),
        kind if kind == PLAIN.len() => switch(b, w),
        kind if kind == PLAIN.len() + 1 => guarded_product(b),
        kind if kind < PLAIN.len() + 4 && depth < 2 => counted(b, w, depth),
        _ if depth < 2 => branch(b, depth),
        _ => {}
    }
}

/// That of a number of this width.
pub fn alignment(w: u32) -> u32 {
    (w / 8).min(2)
}

fn binary(b: &mut Builder, w: u32) {
    let opcode = b.pick(&["add", "sub", "and", "or", "xor", "add", "sub", "mul"]);
    let (left, right) = (b.value(w), b.operand(w));
    b.keep(w, &format!("{opcode} i{w} {left}, {right}"));
}

fn shift_count(b: &mut Builder, w: u32) -> String {
    let any = b.value(w);
    match b.rng.u8(..5) {
        0 => b.pick(&[w / 2, w - 1, 1, 3]).to_string(),
        1 | 2 => b.rng.u32(..w).to_string(),
        _ => b.step(&format!("and i{w} {any}, {}", w - 1)),
    }
}

fn shift(b: &mut Builder, w: u32) {
    let (opcode, value, count) = (b.pick(&["shl", "lshr", "ashr"]), b.operand(w), shift_count(b, w));
    b.keep(w, &format!("{opcode} i{w} {value}, {count}"));
}

fn select(b: &mut Builder, w: u32) {
    let (condition, yes, no) = (b.condition(), b.operand(w), b.operand(w));
    b.keep(w, &format!("select i1 {condition}, i{w} {yes}, i{w} {no}"));
}

fn convert(b: &mut Builder, w: u32) {
    let from = b.pick(&[1, 8, 16, 32, 64]);
    let value = if from == 1 { b.condition() } else { b.value(from) };
    let text = b.conversion(&value, from, w);
    b.keep(w, &text);
}

fn loaded(b: &mut Builder, w: u32, address: &str) -> String {
    b.step(&format!("load i{w}, ptr {address}, align {}", alignment(w)))
}

fn load(b: &mut Builder, w: u32) {
    let mut address = b.address(w);
    if b.rng.u8(..4) == 0 {
        let (condition, other) = (b.condition(), b.address(w));
        b.keep(1, &format!("icmp eq ptr {address}, {other}"));
        address = b.step(&format!("select i1 {condition}, ptr {address}, ptr {other}"));
    }
    let value = loaded(b, w, &address);
    b.values.push((w, value));
}

fn store(b: &mut Builder, w: u32) {
    let (value, address) = (b.operand(w), b.address(w));
    b.line(&format!("store i{w} {value}, ptr {address}, align {}", alignment(w)));
}

fn update(b: &mut Builder, w: u32) {
    let (opcode, address, operand) =
        (b.pick(&["add", "sub", "and", "or", "xor"]), b.address(w), b.operand(w));
    let old = loaded(b, w, &address);
    let new = b.keep(w, &format!("{opcode} i{w} {old}, {operand}"));
    b.line(&format!("store i{w} {new}, ptr {address}, align {}", alignment(w)));
    let test = b.pick(&["eq", "slt", "sgt"]);
    b.keep(1, &format!("icmp {test} i{w} {new}, 0"));
}

fn overflow(b: &mut Builder, w: u32) {
    let name = b.pick(&["sadd", "uadd", "ssub", "usub", "sadd", "uadd", "ssub", "usub", "smul", "umul"]);
    let (left, right) = (b.value(w), b.operand(w));
    let pair =
        b.step(&format!("call {{ i{w}, i1 }} @llvm.{name}.with.overflow.i{w}(i{w} {left}, i{w} {right})"));
    b.keep(w, &format!("extractvalue {{ i{w}, i1 }} {pair}, 0"));
    b.keep(1, &format!("extractvalue {{ i{w}, i1 }} {pair}, 1"));
}

fn intrinsic(b: &mut Builder, w: u32) {
    let (x, y, z) = (b.value(w), b.operand(w), b.operand(w));
    let swap = if w > 8 { "bswap" } else { "ctpop" };
    let (name, arguments) = match b.rng.u8(..8) {
        0 => (b.pick(&["ctlz", "cttz", "abs"]).to_owned(), format!("i{w} {x}, i1 false")),
        1 => (b.pick(&["ctpop", "bitreverse", swap]).to_owned(), format!("i{w} {x}")),
        2 => {
            (b.pick(&["fshl", "fshr"]).to_owned(), format!("i{w} {x}, i{w} {}, i{w} {z}", b.pick(&[&x, &y])))
        }
        3 => (format!("{}.i{w}", b.pick(&["scmp", "ucmp"])), format!("i{w} {x}, i{w} {y}")),
        _ => {
            let names = ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"];
            (b.pick(&names).to_owned(), format!("i{w} {x}, i{w} {y}"))
        }
    };
    b.keep(w, &format!("call i{w} @llvm.{name}.i{w}({arguments})"));
}

fn divide(b: &mut Builder, w: u32) {
    let (any, count) = (b.value(w), b.rng.u32(2..w));
    let small = b.step(&format!("lshr i{w} {any}, {count}"));
    let positive = b.step(&format!("add i{w} {small}, 1"));
    let (opcode, dividend) = (b.pick(&["udiv", "urem", "sdiv", "srem"]), b.value(w));
    let divisor = b.pick(&[&positive, "3", "4", "10"]);
    b.keep(w, &format!("{opcode} i{w} {dividend}, {divisor}"));
}

fn bit_test(b: &mut Builder, w: u32) {
    let (value, count) = (b.value(w), shift_count(b, w));
    let mask = if b.rng.bool() { b.constant(w) } else { b.step(&format!("shl i{w} 1, {count}")) };
    let masked = b.step(&format!("and i{w} {value}, {mask}"));
    let test = b.pick(&["eq", "ne"]);
    b.keep(1, &format!("icmp {test} i{w} {masked}, 0"));
}

fn rotate(b: &mut Builder, w: u32) {
    let (name, value, count) = (b.pick(&["fshl", "fshr"]), b.value(w), shift_count(b, w));
    b.keep(w, &format!("call i{w} @llvm.{name}.i{w}(i{w} {value}, i{w} {value}, i{w} {count})"));
}

fn conditional_sum(b: &mut Builder, w: u32) {
    let condition = b.condition();
    for _ in 0..b.rng.u8(1..3) {
        let (opcode, left, right) = (b.pick(&["add", "sub", "or", "xor"]), b.value(w), b.operand(w));
        let (yes, no) = b.pick(&[("0", right.as_str()), (&right, "0")]);
        let chosen = b.step(&format!("select i1 {condition}, i{w} {yes}, i{w} {no}"));
        let (first, second) = b.pick(&[(&left, &chosen), (&chosen, &left)]);
        b.keep(w, &format!("{opcode} i{w} {first}, {second}"));
    }
}

fn call_exported(b: &mut Builder, w: u32) {
    let (address, value, word) = (b.address(w), b.operand(w), b.operand(16));
    let mut function = format!("@exported{w}");
    // A call through a pointer takes the entry with the C convention.
    if b.rng.bool() {
        function = b.step(&format!("getelementptr i8, ptr {function}, i32 0"));
    }
    b.keep(w, &format!("call i{w} {function}(ptr {address}, i{w} {value}, i16 signext {word})"));
}

fn select_loads(b: &mut Builder, w: u32) {
    let (first, second, condition) = (b.address(w), b.address(w), b.condition());
    let (yes, no) = (loaded(b, w, &first), loaded(b, w, &second));
    b.keep(w, &format!("select i1 {condition}, i{w} {yes}, i{w} {no}"));
}

fn logic(b: &mut Builder, _: u32) {
    let (opcode, left, right) = (b.pick(&["and", "or", "xor"]), b.condition(), b.condition());
    b.keep(1, &format!("{opcode} i1 {left}, {right}"));
}

fn call(b: &mut Builder, w: u32) {
    let (x, y, byte, word) = (b.value(w), b.operand(w), b.operand(8), b.operand(16));
    if b.rng.u8(..3) > 0 {
        let long = b.operand(32);
        b.keep(
            w,
            &format!("call fastcc i{w} @choose{w}(i{w} {x}, i8 {byte}, i32 {long}, i16 {word}, i{w} {y})"),
        );
        return;
    }
    let (first, second, address) = (b.condition(), b.condition(), b.address(w));
    let several = format!("{{ i{w}, i1, i16, i8 }}");
    let arguments =
        format!("i1 zeroext {first}, ptr {address}, i{w} {y}, i8 {byte}, i1 {second}, i16 signext {word}");
    let result = b.step(&format!("call fastcc {several} @several{w}({arguments})"));
    for (field, width) in [w, 1, 16, 8].into_iter().enumerate() {
        b.keep(width, &format!("extractvalue {several} {result}, {field}"));
    }
}

fn odd_width(b: &mut Builder, w: u32) {
    let odd = b.pick(&[3, 7, 24, 40, 48, 96, 128]);
    let [left, right] = [(); 2].map(|()| {
        let value = b.value(w);
        let text = b.conversion(&value, w, odd);
        b.step(&text)
    });
    let (opcode, test) = (b.pick(&["add", "sub", "xor"]), b.pick(&["slt", "ugt", "eq", "sge"]));
    let result = b.step(&format!("{opcode} i{odd} {left}, {right}"));
    b.keep(1, &format!("icmp {test} i{odd} {result}, {left}"));
    let (opcode, count) = (b.pick(&["shl", "lshr", "ashr"]), b.rng.u32(..odd));
    let shifted = b.step(&format!("{opcode} i{odd} {result}, {count}"));
    let text = b.conversion(&shifted, odd, w);
    b.keep(w, &text);
}

fn far_and_unaligned(b: &mut Builder, w: u32) {
    let (offset, value) = (b.pick(&[1, 33000, 40001, 60000]), b.operand(w));
    let address = b.step(&format!("getelementptr i8, ptr @large{w}, i32 {offset}"));
    b.keep(w, &format!("load i{w}, ptr {address}, align 1"));
    b.line(&format!("store i{w} {value}, ptr {address}, align 1"));
}

fn switch(b: &mut Builder, w: u32) {
    let (any, label, arms) = (b.value(w), b.name(), b.pick(&[2, 5]));
    let key = b.step(&format!("and i{w} {any}, 15"));
    let cases: Vec<String> = (0..14)
        .filter_map(|case| {
            let arm = b.rng.bool().then(|| b.rng.u32(..arms))?;
            Some(format!("i{w} {case}, label %{label}.{arm}"))
        })
        .collect();
    b.line(&format!("switch i{w} {key}, label %{label}.{arms} [ {} ]", cases.join(" ")));
    let mut incoming = Vec::new();
    for arm in 0..=arms {
        b.enter(&format!("{label}.{arm}"));
        b.line(&format!("br label %{label}"));
        incoming.push(format!("[ {}, %{label}.{arm} ]", b.operand(w)));
    }
    b.enter(&label);
    b.keep(w, &format!("phi i{w} {}", incoming.join(", ")));
}

fn branch(b: &mut Builder, depth: u32) {
    let (condition, taken, join) = (b.condition(), b.name(), b.name());
    let (before, in_scope) = (b.block.clone(), b.values.len());
    let widths: Vec<u32> = (0..b.pick(&[1, 3, 6])).map(|_| b.width()).collect();
    let old: Vec<String> = widths.iter().map(|&w| b.operand(w)).collect();
    b.line(&format!("br i1 {condition}, label %{taken}, label %{join}"));
    b.enter(&taken);
    for _ in 0..b.rng.u8(..6) {
        statement(b, depth + 1);
    }
    let new: Vec<String> = widths.iter().map(|&w| b.operand(w)).collect();
    let after = b.block.clone();
    b.values.truncate(in_scope);
    b.line(&format!("br label %{join}"));
    b.enter(&join);
    for ((w, old), new) in widths.into_iter().zip(old).zip(new) {
        b.keep(w, &format!("phi i{w} [ {old}, %{before} ], [ {new}, %{after} ]"));
    }
}
