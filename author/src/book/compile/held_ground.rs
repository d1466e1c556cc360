//! Held ground: where whoever falls in a fight is only felled, and what is owed when it lets go.

use super::compiler::Compiler;
use super::conditional::setting;
use super::party::Member;
use super::scenes::{DEATH, narrate};
use crate::book::code::{Cell, Code, Statement, Value};
use crate::book::story::cells;
use crate::book::story::model::{Ground, Release};
use crate::book::story::world::Item;

/// A death save passes if a d20 and the bonus reach this.
const SAVE_TARGET: i32 = 10;
/// So many failed saves kill, and so many passed ones settle it.
const DECIDING_SAVES: i32 = 3;

impl Compiler<'_> {
    /// Notes which ground holds now, and releases any whose conditions have ceased to hold.
    pub(super) fn held_ground(&self, out: &mut Code) {
        let [now, before] = ["ground", "ground before"].map(cells::scratch);
        let is_released_in_fights = self.may_release_in_fights();
        if is_released_in_fights {
            out.set(&before, cells::held_ground().get());
        }
        out.set(&now, 0);
        for ground in self.story.grounds.iter().rev() {
            let holds = self.is_at(&cells::place(), ground.place).and(ground.condition.clone());
            out.set_if(holds, &now, cells::id_number(&ground.id));
        }
        out.call_if(!cells::held_ground().get().is(now.get()), &self.change_ground(&now));

        for ground in &self.story.grounds {
            let Some(release) = &ground.release else { continue };
            let has_held = cells::ground_has_held(&ground.id);
            let mut debts = setting(&has_held, 0);
            self.for_each_member(&mut debts, |out, member| {
                if is_released_in_fights {
                    let has_fallen =
                        member.life.get().at_most(0).and(before.get().is(cells::id_number(&ground.id)));
                    out.when(has_fallen, |out| self.mark_as_felled(out, member, ground));
                }
                self.release(out, member, ground, release);
            });
            let mut release_once = Code::default();
            release_once.call_if(has_held.get(), &debts);
            out.add_either(ground.condition.clone(), &setting(&has_held, 1), &release_once);
        }
    }

    /// Whether a prop, an item or an ability can change a ground's conditions in mid-fight.
    pub(super) fn may_release_in_fights(&self) -> bool {
        let is_usable = |item: &Item| item.uses.effect.as_ref().is_some_and(|effect| effect.in_fights);
        let has_means = !self.world.fields.is_empty()
            || self.world.items.iter().any(is_usable)
            || self.world.roleplay.abilities.iter().any(|ability| ability.effect.in_fights);
        has_means && self.story.grounds.iter().any(|ground| ground.release.is_some())
    }

    /// Tells of the ground that the party has left, and of the one that it is on `now`.
    fn change_ground(&self, now: &Cell) -> Code {
        let mut out = Code::default();
        for ground in &self.story.grounds {
            let number = cells::id_number(&ground.id);
            let label = [self.story_text(&ground.label)];
            out.when(cells::held_ground().get().is(number), |out| {
                narrate(out, self.phrase("ground_left", &label))
            });
            let welcome = match &ground.tell {
                Some(own) => self.story_text(own),
                None => self.phrase("ground_entered", &label),
            };
            out.when(now.get().is(number), |out| narrate(out, welcome));
        }
        out.set(&cells::held_ground(), now.get());
        out
    }

    /// The ground's condition for the felled, or else one that doesn't show. No id has a space.
    pub(super) fn is_felled(&self, member: &Member, ground: &Ground) -> Cell {
        let id = ground.felled.map_or("is felled", |felled| &self.world.conditions[felled].id);
        cells::condition(member.key, id)
    }

    /// A death save for each mark, or until it is settled for one who is down.
    fn release(&self, out: &mut Code, member: &Member, ground: &Ground, release: &Release) {
        let [saves, passed, failed] = ["saves", "passed", "failed"].map(cells::scratch);
        out.set(&saves, 0).set(&passed, 0).set(&failed, 0);
        let mut bonus = Value::from(0);
        if let Some(owing) = &release.owing {
            let marks = cells::track(member.key, &self.world.tracks[owing.track].id);
            out.set(&saves, marks.get()).set(&marks, 0);
            bonus = owing.bonus.clone();
        }
        let is_felled = self.is_felled(member, ground);
        out.when(is_felled.get(), |out| {
            out.set(&is_felled, 0);
            if release.felled_die {
                out.set(&failed, DECIDING_SAVES);
            } else {
                out.set(&saves, 2 * DECIDING_SAVES - 1).set(&member.life, member.life.get().min(1));
            }
        });

        let mut save = Code::default();
        let passes = (Value::from(1).dice(20) + bonus).at_least(SAVE_TARGET);
        save.increase(&saves, -1);
        save.add_either(passes, &setting(&passed, passed.get() + 1), &setting(&failed, failed.get() + 1));
        let is_undecided = Value::all([
            saves.get().at_least(1),
            passed.get().at_most(DECIDING_SAVES - 1),
            failed.get().at_most(DECIDING_SAVES - 1),
        ]);
        out.push(Statement::While(is_undecided, save));

        let mut survive = Code::default();
        survive.when(passed.get().or(failed.get()), |out| self.tell_of(out, member, "survives"));
        out.add_either(failed.get().at_least(DECIDING_SAVES), &self.die(member), &survive);
    }

    fn tell_of(&self, out: &mut Code, member: &Member, word: &str) {
        narrate(out, self.phrase(word, std::slice::from_ref(&member.name)));
    }

    fn die(&self, member: &Member) -> Code {
        let mut out = setting(&member.life, 0);
        self.tell_of(&mut out, member, "dies");
        match member.key {
            cells::HERO => out.set(&cells::ending(), DEATH),
            person => out.set(&cells::standing(person), cells::DEAD).call(&self.count_party()),
        };
        out
    }

    /// A companion who has fallen gets up with one life point. On held ground, so does the hero.
    pub(super) fn after_fight(&self) -> Code {
        let mut out = Code::default();
        self.end_boosts(&mut out);
        self.end_tactics(&mut out);
        self.for_each_member(&mut out, |out, member| {
            out.when(member.life.get().at_most(0), |out| {
                for ground in &self.story.grounds {
                    let holds = cells::held_ground().get().is(cells::id_number(&ground.id));
                    out.when(holds, |out| self.fell(out, member, ground));
                }
                if member.key != cells::HERO {
                    out.set(&member.life, 1);
                }
            });
        });
        out
    }

    fn mark_as_felled(&self, out: &mut Code, member: &Member, ground: &Ground) {
        out.set(&self.is_felled(member, ground), 1);
        for mark in &ground.marks {
            self.shift(out, member, mark);
        }
    }

    fn fell(&self, out: &mut Code, member: &Member, ground: &Ground) {
        self.mark_as_felled(out, member, ground);
        out.set(&member.life, 1);
        self.tell_of(out, member, "felled");
    }
}
