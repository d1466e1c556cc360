//! Exposures: what strikes the party each time that some hours have passed in a place.

use super::compiler::Compiler;
use super::conditional::{calling, setting};
use super::party::Member;
use super::scenes::tell;
use crate::book::code::{Cell, Code, Statement, Value, number};
use crate::book::roleplay::cells::{perk, worn};
use crate::book::roleplay::model::Handling;
use crate::book::story::cells;
use crate::book::story::model::Exposure;
use questling_core::rules::book::page::ItemKind;

/// An exposure strikes this often in one turn at most.
const MAX_STRIKES: i32 = 100;
/// A strike of more bytes than this is a routine of its own.
const LONGEST_INLINE: usize = 600;

/// The highest of a member's saving throws in this turn, which is the one that is told.
fn worst_roll(exposure: &Exposure, member: &Member) -> Cell {
    cells::scratch(&format!("{}/{}", exposure.id, member.key))
}

/// The most that a member's saving throw may be, if the exposure allows one.
fn save_target(exposure: &Exposure, member: &Member) -> Option<Value> {
    let save = exposure.save.as_ref()?;
    Some(match &member.attributes[save.attribute] {
        Value::Number(attribute) => attribute.saturating_sub(save.modifier).into(),
        attribute => attribute.clone() - save.modifier,
    })
}

impl Compiler<'_> {
    pub(super) fn exposure(&self, out: &mut Code, exposure: &Exposure) {
        let since = cells::exposed_since(&exposure.id);
        // `since` counts from 1, since 0 means that the party isn't exposed. So this is one too few.
        let hours = cells::scratch("hours exposed");
        let is_due = hours.get().at_least(exposure.hours - 1);

        let mut strikes = Code::default();
        if exposure.save.is_some() {
            for member in self.members() {
                strikes.set(&worst_roll(exposure, &member), 0);
            }
        }
        let most = MAX_STRIKES * exposure.hours - 1;
        strikes.when(hours.get().at_least(most), |out| {
            out.set(&hours, most).set(&since, cells::time().get() - most);
        });
        let mut strike = self.strike(exposure);
        strike.increase(&since, exposure.hours).increase(&hours, -exposure.hours);
        let strike = if strike.size() > LONGEST_INLINE { calling(&strike) } else { strike };
        strikes.push(Statement::While(is_due.clone(), strike));
        tell(&mut strikes, &self.tell_of_strikes(exposure));

        let mut exposed = Code::default();
        exposed.set_if(!since.get(), &since, cells::time().get() + 1);
        exposed.set(&hours, cells::time().get() - since.get()).call_if(is_due, &strikes);
        let mut is_exposed = self.is_at(&cells::place(), exposure.place).and(exposure.condition.clone());
        for item in
            self.world.items.iter().filter(|item| item.uses.gives_shade && exposure.is_spared_by_shade)
        {
            let has_switch = item.uses.gear.as_ref().is_some_and(|gear| gear.handling == Handling::Switched);
            is_exposed =
                is_exposed.and(!if has_switch { worn(&item.id) } else { cells::item(&item.id) }.get());
        }
        out.add_either(is_exposed, &exposed, &setting(&since, 0));
    }

    /// Whether the hero has something on, or a perk, against what a saving throw is against. `None` if nothing is.
    fn advantage(&self, exposure: &Exposure) -> Option<Value> {
        let wanted = &exposure.save.as_ref()?.against;
        let gear = self.world.gear().map(|(item, gear)| (worn(&item.id), &gear.against));
        let perks = self.world.roleplay.perks.iter().map(|it| (perk(&it.id), &it.against));
        let helps =
            gear.chain(perks).filter(|(_, own)| own.iter().any(|condition| wanted.contains(condition)));
        Some(helps.map(|(has_it, _)| has_it.get()).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
            .map(Value::Any)
    }

    fn strike(&self, exposure: &Exposure) -> Code {
        let mut out = Code::default();
        self.for_each_member(&mut out, |out, member| {
            let mut is_hit = Value::TRUE;
            if let Some(target) = save_target(exposure, member) {
                let (roll, worst) = (cells::scratch("save"), worst_roll(exposure, member));
                out.set(&roll, Value::from(1).dice(20));
                if let Some(has_advantage) = self.advantage(exposure).filter(|_| member.key == cells::HERO) {
                    out.set_if(has_advantage, &roll, roll.get().min(Value::from(1).dice(20)));
                }
                out.set(&worst, worst.get().max(roll.get()));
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
        out.end(ItemKind::Narration);
        self.for_each_member(&mut out, |out, member| {
            let Some(target) = save_target(exposure, member) else { return };
            let roll = worst_roll(exposure, member).get();
            let arguments = [member.name.clone(), number(roll.clone()), number(target.clone())];
            let (resists, succumbs) =
                (self.phrase("resists", &arguments), self.phrase("succumbs", &arguments));
            out.add_either(roll.at_most(target), &resists, &succumbs).end(ItemKind::Line);
        });
        out
    }
}
