//! Turns operations that need a runtime routine into plain calls.
//!
//! The backend's own library calls are not ordered after earlier calls, which crashes it, and
//! they pass their arguments on the stack, which is larger.

use super::graph::Graph;
use super::model::{Call, Function, Instruction, value, width};
use crate::codegen::text::split;
use std::collections::BTreeSet;

/// Up to this length, the runtime has a routine for each even one.
const UNROLLED: u32 = 36;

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
    let old = std::mem::take(&mut function.body);
    let graph = Graph::of(&old);
    for mut instruction in old.iter().cloned() {
        let routine = match instruction.call() {
            Some(mut call) if call.name.starts_with("@llvm.") && call.name.contains("mul.with.overflow.") => {
                call.name = call.name.replace('@', "@checked.");
                call.prefix = vec!["call fastcc".into(), call.result_type().into()];
                instruction.text = call.to_string();
                None
            }
            Some(call) => memory(&call),
            None => arithmetic(&instruction, &graph),
        };
        if let Some(routine) = routine {
            instruction.text = routine.call(declarations);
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

fn arithmetic(instruction: &Instruction, graph: &Graph) -> Option<Routine> {
    let (opcode, (kind, first, second)) = (instruction.opcode(), instruction.binary()?);
    let routine = |name: &str, arguments: [String; 2]| {
        Some(Routine { head: format!("fastcc {kind} @__{name}"), arguments: arguments.into() })
    };
    // The 32 bits that a value has been extended from.
    let narrow = |value: &str, extension: &str| match (graph.definition(value), extension) {
        (Some(cast), _) => {
            cast.cast().filter(|it| cast.opcode() == extension && it.0 == "i32").map(|it| it.1.to_owned())
        }
        (None, "sext") => value.parse::<i32>().ok().map(|number| number.to_string()),
        (None, _) => value.parse::<u32>().ok().map(|number| number.cast_signed().to_string()),
    };
    match (opcode, kind) {
        ("shl" | "lshr" | "ashr", "i64") if second.starts_with('%') => {}
        _ if second.parse().is_ok_and(u64::is_power_of_two) => return None,
        ("mul", "i64") => {
            for (extension, name) in [("zext", "umul_wide"), ("sext", "smul_wide")] {
                if let (Some(first), Some(second)) = (narrow(first, extension), narrow(second, extension)) {
                    return routine(name, [first, second].map(|value| format!("i32 {value}")));
                }
            }
        }
        ("mul" | "udiv" | "urem" | "sdiv" | "srem", "i32" | "i64") => {}
        _ => return None,
    }
    routine(&format!("{opcode}{}", &kind[1..]), [first, second].map(|value| format!("{kind} {value}")))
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
    let are_even = call.arguments.iter().all(is_even);
    // Up to this length, a few moves are smaller than a call.
    let inline = if are_even { 8 } else { 2 };
    match value(&call.arguments[2]).parse::<u32>() {
        Ok(length) if length <= inline => return None,
        Ok(length @ ..=UNROLLED) if name == "copy" && are_even && length.is_multiple_of(2) => {
            let head = format!("fastcc void @__copy_{length}");
            return Some(Routine { head, arguments: call.arguments[..2].to_vec() });
        }
        _ => {}
    }
    Some(Routine { head: format!("fastcc void @__{name}_bytes"), arguments: call.arguments[..3].to_vec() })
}
