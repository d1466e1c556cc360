//! Which of d0, d1, a0 and a1 each finished function changes, so that its callers can keep values in the others.

use super::effects::{Effects, Set, destroyed};
use super::model::{Instruction, Op, Operand};
use std::collections::HashMap;

#[derive(Default)]
pub struct Callees<'a>(HashMap<&'a str, Set>);

fn callee(instruction: &Instruction) -> Option<&str> {
    match instruction.parts() {
        (Op::Call, _, [Operand::Absolute(name), _]) => Some(name),
        _ => None,
    }
}

/// The functions' numbers, each after those that it calls, as far as recursion allows.
pub fn order(functions: &[(&str, Vec<Instruction>)]) -> Vec<usize> {
    let mut waiting: HashMap<&str, usize> =
        functions.iter().enumerate().map(|(number, it)| (it.0, number)).collect();
    let mut order = Vec::new();
    for (name, _) in functions {
        let mut path = Vec::from_iter(waiting.remove(name));
        while let Some(&caller) = path.last() {
            match functions[caller].1.iter().find_map(|instruction| waiting.remove(callee(instruction)?)) {
                Some(next) => path.push(next),
                None => order.extend(path.pop()),
            }
        }
    }
    order
}

impl<'a> Callees<'a> {
    /// From a function's final code.
    pub fn learn(&mut self, name: &'a str, code: &[Instruction]) {
        let written = |instruction: &Instruction| match instruction.op {
            Op::TailCall => destroyed(&instruction.operands),
            _ => Effects::of(instruction).writes,
        };
        let all = code.iter().fold(Set::NONE, |all, instruction| all | written(instruction));
        let changed = (all & Set::VOLATILE).members();
        self.0.insert(name, changed.fold(Set::NONE, |set, register| set | Set::whole(register)));
    }

    /// Tells each call of a finished function what it destroys.
    pub fn tell(&self, code: &mut [Instruction]) {
        for instruction in code {
            if let Some(&destroyed) = callee(instruction).and_then(|name| self.0.get(name)) {
                instruction.operands.insert(1, Operand::Parts(destroyed));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::asm::check::tests::code;
    use crate::codegen::asm::model::Register;

    fn calling(source: &str) -> Vec<Instruction> {
        let mut code = code(source);
        code.iter_mut()
            .filter(|it| it.op == Op::Call)
            .for_each(|call| call.operands.push(Operand::Parts(Set::NONE)));
        code
    }

    #[test]
    fn callees_come_before_their_callers() {
        let functions =
            [("f", calling("jsr h; jsr g")), ("g", calling("jsr f")), ("h", calling("jsr other"))];
        assert_eq!(order(&functions), [2, 1, 0]);
    }

    #[test]
    fn a_call_destroys_what_its_callee_changes_and_everything_if_that_is_unknown() {
        let mut callees = Callees::default();
        callees.learn("leaf", &code("move.b (%a0), %d0; rts"));
        callees.learn("branch", &calling("jsr other; rts"));
        let mut caller = calling("jsr leaf; jsr branch; jsr other");
        callees.tell(&mut caller);
        let destroyed: Vec<Set> = caller.iter().map(|call| Effects::of(call).writes - Set::FLAGS).collect();
        assert_eq!(destroyed, [Set::whole(Register::D0), Set::VOLATILE, Set::VOLATILE]);
    }
}
