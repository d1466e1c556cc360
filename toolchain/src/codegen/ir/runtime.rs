//! Turns operations that need a runtime routine into plain calls.
//!
//! The backend's own library calls are not ordered after earlier calls, which crashes it, and
//! they pass their arguments on the stack, which is larger.

use super::model::{Call, Function, Instruction, array, derived, type_of, value, width};
use crate::codegen::text::split;
use std::collections::BTreeSet;

/// The backend never sees a multiplication overflow in 16 bits, and uses a 68020 instruction for
/// 32. These replacements multiply at twice the width and compare.
pub fn overflow_helpers(module: &str) -> String {
    let declared = module.lines().filter(|line| line.starts_with("declare "));
    let names = declared.filter_map(|line| line.split(['@', '(']).nth(1));
    names
        .filter_map(|name| {
            let (sign, narrow) = name.strip_prefix("llvm.")?.split_once("mul.with.overflow.")?;
            let extend = if sign == "s" { "sext" } else { "zext" };
            let (wide, pair) = (format!("i{}", width(narrow)? * 2), format!("{{ {narrow}, i1 }}"));
            Some(format!(
                "define internal fastcc {pair} @checked.{name}({narrow} %a, {narrow} %b) nounwind {{
entry:
  %x = {extend} {narrow} %a to {wide}
  %y = {extend} {narrow} %b to {wide}
  %product = mul {wide} %x, %y
  %low = trunc {wide} %product to {narrow}
  %again = {extend} {narrow} %low to {wide}
  %lost = icmp ne {wide} %again, %product
  %half = insertvalue {pair} poison, {narrow} %low, 0
  %both = insertvalue {pair} %half, i1 %lost, 1
  ret {pair} %both
}}
"
            ))
        })
        .collect()
}

/// Rewrites the function, and notes the routines that it now calls.
pub fn call_explicitly(function: &mut Function, declarations: &mut BTreeSet<String>) {
    for mut instruction in std::mem::take(&mut function.body) {
        let routine = match instruction.call() {
            Some(mut call) if call.name.starts_with("@llvm.") && call.name.contains("mul.with.overflow.") => {
                call.name = call.name.replace('@', "@checked.");
                call.prefix = vec!["call fastcc".into(), call.result_type().into()];
                instruction.text = call.to_string();
                None
            }
            Some(call) => memory(&call),
            None if let Some(steps) = by_shifts(&instruction) => {
                function.body.extend(steps);
                continue;
            }
            None => arithmetic(&instruction),
        };
        if let Some(routine) = routine {
            instruction.text = routine.call(declarations);
        } else if let (Some(name), Some((base, scaling))) = (&instruction.result, scaled_index(&instruction))
        {
            let offset = derived(name, "offset");
            let product = Instruction::new(&offset, scaling);
            let by_call = || {
                arithmetic(&product)
                    .map(|routine| vec![Instruction::new(&offset, routine.call(declarations))])
            };
            function.body.extend(by_shifts(&product).or_else(by_call).unwrap_or_default());
            instruction.text = format!("getelementptr i8, {base}, i32 {offset}");
        }
        function.body.push(instruction);
    }
}

/// A call of a runtime routine.
struct Routine {
    /// Convention, result and name.
    head: String,
    /// Each starts with its type.
    arguments: Vec<String>,
}

impl Routine {
    fn call(self, declarations: &mut BTreeSet<String>) -> String {
        let types: Vec<&str> = self.arguments.iter().filter_map(|text| text.split(' ').next()).collect();
        declarations.insert(format!("declare {}({}) nounwind\n", self.head, types.join(", ")));
        format!("call {}({})", self.head, self.arguments.join(", "))
    }
}

fn arithmetic(instruction: &Instruction) -> Option<Routine> {
    let opcode = instruction.opcode();
    let libgcc = match opcode {
        "mul" => "mul",
        "udiv" => "udiv",
        "urem" => "umod",
        "sdiv" => "div",
        "srem" => "mod",
        _ => return None,
    };
    let [first, second, ..] = instruction.operands()[..] else { return None };
    if second.parse().is_ok_and(u64::is_power_of_two) {
        return None;
    }
    let kind = type_of(first);
    let head = match kind {
        "i32" => format!("fastcc i32 @__{opcode}32"),
        "i64" => format!("i64 @__{libgcc}di3"),
        _ => return None,
    };
    Some(Routine { head, arguments: vec![format!("{kind} {}", value(first)), format!("{kind} {second}")] })
}

/// A product with a small constant of two bits, or of one run of bits, as two shifts and a sum.
fn by_shifts(instruction: &Instruction) -> Option<Vec<Instruction>> {
    let ("mul", [first, second]) = (instruction.opcode(), &instruction.operands()[..]) else { return None };
    let (name, factor) = (
        instruction.result.as_ref()?,
        second.parse::<u16>().ok().filter(|&it| it > 2 && type_of(first) == "i32")?,
    );
    let (low, odd) = (factor.trailing_zeros(), u32::from(factor >> factor.trailing_zeros()));
    let (join, power) = [("add", odd - 1), ("sub", odd + 1)]
        .into_iter()
        .find(|(_, power)| odd > 1 && power.is_power_of_two())?;
    let [shifted, hidden, joined] = ["shifted", "hidden", "joined"].map(|step| derived(name, step));
    Some(vec![
        Instruction::new(&shifted, format!("shl i32 {}, {}", value(first), power.ilog2())),
        // The backend would make a product of it again.
        Instruction::new(&hidden, format!("freeze i32 {shifted}")),
        Instruction::new(&joined, format!("{join} i32 {hidden}, {}", value(first))),
        Instruction::new(name, format!("shl i32 {joined}, {low}")),
    ])
}

/// The base of `base[variable]`, and the multiplication that is hidden in it.
fn scaled_index(instruction: &Instruction) -> Option<(String, String)> {
    fn bytes(name: &str) -> Option<u32> {
        match (name, array(name)) {
            (_, Some((length, element))) => Some(length * bytes(element)?),
            ("i8", _) => Some(1),
            ("i16", _) => Some(2),
            ("i32" | "ptr", _) => Some(4),
            _ => None,
        }
    }
    let ("getelementptr", [element, base, index]) = (instruction.opcode(), &instruction.operands()[..])
    else {
        return None;
    };
    let size = bytes(value(element)).filter(|size| !size.is_power_of_two())?;
    index.starts_with("i32 %").then(|| (base.to_string(), format!("mul {index}, {size}")))
}

fn memory(call: &Call) -> Option<Routine> {
    let name = match call.name.as_str() {
        "@llvm.memcpy.p0.p0.i32" => "copy",
        "@llvm.memmove.p0.p0.i32" => "move",
        "@llvm.memset.p0.i32" => "fill",
        _ => return None,
    };
    let is_even = |pointer: &String| {
        !pointer.starts_with("ptr")
            || split(pointer, ' ').windows(2).any(|pair| pair[0] == "align" && pair[1] != "1")
    };
    // Up to this length, a few moves are smaller than a call.
    let inline = if call.arguments.iter().all(is_even) { 8 } else { 2 };
    if value(&call.arguments[2]).parse().is_ok_and(|length: u32| length <= inline) {
        return None;
    }
    Some(Routine { head: format!("fastcc void @__{name}_bytes"), arguments: call.arguments[..3].to_vec() })
}
