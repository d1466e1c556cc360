//! Exposures: what strikes the party each time that some hours have passed in a place.

use super::compiler::Compiler;
use super::conditional::{calling, setting};
use super::party::Member;
use super::scenes::tell;
use crate::book::code::{Cell, Code, Statement, Value, number};
use crate::book::story::cells;
use crate::book::story::model::Exposure;
use questling_core::book::page::kind;

/// An exposure strikes this often in one turn at most.
const MAX_STRIKES: i32 = 100;

/// The highest of a member's saving throws in this turn, which is the one that is told.
fn worst_roll(exposure: &Exposure, member: &Member) -> Cell {
    cells::scratch(&format!("{}/{}", exposure.id, member.key))
}

/// The most that a member's saving throw may be, if the exposure allows one.
fn save_target(exposure: &Exposure, member: &Member) -> Option<Value> {
    let save = exposure.save.as_ref()?;
    Some(member.attributes[save.attribute].clone() - save.modifier)
}

impl Compiler<'_> {
    pub(super) fn exposure(&self, out: &mut Code, exposure: &Exposure) {
        let since = cells::exposed_since(&exposure.id);
        // Counted from 1, since 0 means that the party isn't exposed.
        let now = cells::time().get() + 1;
        let is_due = (now.clone() - since.get()).at_least(exposure.hours);

        let mut strikes = Code::default();
        if exposure.save.is_some() {
            for member in self.members() {
                strikes.set(&worst_roll(exposure, &member), 0);
            }
        }
        strikes.set(&since, since.get().max(now.clone() - MAX_STRIKES * exposure.hours));
        strikes.push(Statement::While(is_due.clone(), calling(&self.strike(exposure))));
        tell(&mut strikes, &self.tell_of_strikes(exposure));

        let mut exposed = Code::default();
        exposed.set_if(!since.get(), &since, now).call_if(is_due, &strikes);
        let is_exposed = self.is_at(&cells::place(), exposure.place).and(exposure.condition.clone());
        out.add_either(is_exposed, &exposed, &setting(&since, 0));
    }

    fn strike(&self, exposure: &Exposure) -> Code {
        let mut out = Code::default();
        out.increase(&cells::exposed_since(&exposure.id), exposure.hours);
        self.for_each_member(&mut out, |out, member| {
            let mut is_hit = Value::TRUE;
            if let Some(target) = save_target(exposure, member) {
                let (roll, worst) = (cells::scratch("save"), worst_roll(exposure, member));
                out.set(&roll, Value::from(1).dice(20)).set(&worst, worst.get().max(roll.get()));
                is_hit = !roll.get().at_most(target);
            }
            out.when(is_hit, |out| {
                for shift in &exposure.shifts {
                    self.shift(out, member, shift);
                }
                for &condition in &exposure.applies {
                    self.set_condition(out, member, condition, true);
                }
            });
        });
        out
    }

    fn tell_of_strikes(&self, exposure: &Exposure) -> Code {
        let words = exposure.tell.as_ref().or(exposure.label.as_ref());
        let mut out = words.map(|words| self.story_text(words)).unwrap_or_default();
        out.end(kind::NARRATION);
        self.for_each_member(&mut out, |out, member| {
            let Some(target) = save_target(exposure, member) else { return };
            let roll = worst_roll(exposure, member).get();
            let arguments = [member.name.clone(), number(roll.clone()), number(target.clone())];
            let (resists, succumbs) =
                (self.phrase("resists", &arguments), self.phrase("succumbs", &arguments));
            out.add_either(roll.at_most(target), &resists, &succumbs).end(kind::LINE);
        });
        out
    }
}
