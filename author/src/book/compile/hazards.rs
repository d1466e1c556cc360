//! Exposures, and held ground.

use super::Compiler;
use super::party::Member;
use super::scenes::{DEATH, narrate, tell};
use crate::book::code::{Cell, Code, Statement, Value, code, number};
use crate::book::story::cells;
use crate::book::story::model::{Exposure, Ground, Release};
use questling_core::book::page::kind;

/// An exposure strikes this often in one turn at most.
const MAX_STRIKES: i32 = 100;

impl Compiler<'_> {
    pub(super) fn exposure(&self, out: &mut Code, exposure: &Exposure) {
        let (since, now) = (cells::exposed_since(&exposure.id), cells::time().get() + 1);
        let die = |member: &Member| cells::scratch(&format!("{}/{}", exposure.id, member.key));
        let target = |member: &Member| {
            exposure.save.map(|(attribute, modifier)| member.attributes[attribute].clone() - modifier)
        };
        let strike = code(|strike| {
            self.for_each_member(strike.increase(&since, exposure.hours), |out, member| {
                let fails = target(member).map_or(Value::TRUE, |target| {
                    // Of several saves, the worst is told.
                    let roll = cells::scratch("save");
                    out.set(&roll, Value::from(1).dice(20))
                        .set(&die(member), die(member).get().max(roll.get()));
                    !roll.get().at_most(target)
                });
                out.when(fails, |out| {
                    exposure.shifts.iter().for_each(|shift| self.shift(out, member, shift));
                    exposure
                        .applies
                        .iter()
                        .for_each(|&condition| self.set_condition(out, member, condition, true));
                });
            });
        });
        let report = code(|report| {
            if let Some(words) = exposure.tell.as_ref().or(exposure.label.as_ref()) {
                report.add(&self.story_text(words));
            }
            report.end(kind::NARRATION);
            self.for_each_member(report, |out, member| {
                let Some(target) = target(member) else { return };
                let words = |id| {
                    self.phrase(id, &[member.name.clone(), number(die(member).get()), number(target.clone())])
                };
                out.either(
                    die(member).get().at_most(target.clone()),
                    |good| _ = good.add(&words("resists")),
                    |bad| _ = bad.add(&words("succumbs")),
                );
                out.end(kind::LINE);
            });
        });
        let is_due = (now.clone() - since.get()).at_least(exposure.hours);
        let strikes = code(|strikes| {
            self.members()
                .iter()
                .filter(|_| exposure.save.is_some())
                .for_each(|member| _ = strikes.set(&die(member), 0));
            strikes.set(&since, since.get().max(now.clone() - MAX_STRIKES * exposure.hours));
            tell(
                strikes.push(Statement::While(is_due.clone(), code(|once| _ = once.call(&strike)))),
                &report,
            );
        });
        let exposed = |out: &mut Code| {
            _ = out
                .when(!since.get(), |new| _ = new.set(&since, now.clone()))
                .when(is_due.clone(), |due| _ = due.call(&strikes))
        };
        out.either(
            self.is_at(&cells::place(), exposure.place).and(exposure.condition.clone()),
            exposed,
            |safe| _ = safe.set(&since, 0),
        );
    }

    /// Notes which ground holds now, and lets go of any whose conditions have ceased to hold.
    pub(super) fn grounds(&self, out: &mut Code) {
        let (held, now) = (cells::held_ground(), cells::scratch("ground"));
        out.set(&now, 0);
        for ground in self.story.grounds.iter().rev() {
            out.when(self.is_at(&cells::place(), ground.place).and(ground.condition.clone()), |holds| {
                _ = holds.set(&now, cells::stable(&ground.id))
            });
        }
        let words = |id, ground: &Ground| self.phrase(id, &[self.story_text(&ground.label)]);
        let change = code(|change| {
            for ground in &self.story.grounds {
                change.when(held.get().is(cells::stable(&ground.id)), |left| {
                    narrate(left, words("ground_left", ground))
                });
                let welcome =
                    ground.tell.as_ref().map_or(words("ground_entered", ground), |own| self.story_text(own));
                change.when(now.get().is(cells::stable(&ground.id)), |entered| narrate(entered, welcome));
            }
            change.set(&held, now.get());
        });
        out.when(!held.get().is(now.get()), |changed| _ = changed.call(&change));
        for (ground, release) in
            self.story.grounds.iter().filter_map(|ground| Some((ground, ground.release.as_ref()?)))
        {
            let has_held = cells::ground_has_held(&ground.id);
            let debts = code(|out| {
                self.for_each_member(out.set(&has_held, 0), |out, member| {
                    self.release(out, member, ground, release)
                })
            });
            out.either(
                ground.condition.clone(),
                |holds| _ = holds.set(&has_held, 1),
                |over| _ = over.when(has_held.get(), |first| _ = first.call(&debts)),
            );
        }
    }

    /// The ground's condition for the felled, or else one that doesn't show. No id has a space.
    pub(super) fn felled(&self, member: &Member, ground: &Ground) -> Cell {
        cells::condition(
            member.key,
            ground.felled.map_or("is felled", |felled| &self.world.conditions[felled].id),
        )
    }

    /// A death save for each mark, or until it is settled for one who is down.
    fn release(&self, out: &mut Code, member: &Member, ground: &Ground, release: &Release) {
        let [saves, passed, failed] = ["saves", "passed", "failed"].map(cells::scratch);
        out.set(&saves, 0).set(&passed, 0).set(&failed, 0);
        if let Some((track, _)) = &release.owing {
            let marks = cells::track(member.key, &self.world.tracks[*track].id);
            out.set(&saves, marks.get()).set(&marks, 0);
        }
        let felled = self.felled(member, ground);
        out.when(felled.get(), |down| {
            down.set(&felled, 0);
            if release.felled_die {
                down.set(&failed, 3)
            } else {
                down.set(&saves, 5).set(&member.life, member.life.get().min(1))
            };
        });
        let bonus = release.owing.as_ref().map_or(0.into(), |(_, bonus)| bonus.clone());
        let save = code(|save| {
            let passes = (Value::from(1).dice(20) + bonus).at_least(10);
            save.increase(&saves, -1).either(
                passes,
                |good| _ = good.increase(&passed, 1),
                |bad| _ = bad.increase(&failed, 1),
            );
        });
        out.push(Statement::While(
            Value::all([saves.get().at_least(1), passed.get().at_most(2), failed.get().at_most(2)]),
            save,
        ));
        let words = |id| self.phrase(id, std::slice::from_ref(&member.name));
        let die = |dead: &mut Code| {
            narrate(dead.set(&member.life, 0), words("dies"));
            match member.key {
                cells::HERO => dead.set(&cells::ending(), DEATH),
                person => dead.set(&cells::standing(person), cells::DEAD).call(&self.count_party()),
            };
        };
        out.either(failed.get().at_least(3), die, |alive| {
            _ = alive.when(passed.get().or(failed.get()), |tried| narrate(tried, words("survives")))
        });
    }

    /// A companion who has fallen gets up with one life point. On held ground, so does the hero.
    pub(super) fn after_fight(&self) -> Code {
        code(|out| {
            self.for_each_member(out, |out, member| {
                out.when(member.life.get().at_most(0), |fallen| {
                    for ground in &self.story.grounds {
                        fallen.when(cells::held_ground().get().is(cells::stable(&ground.id)), |held| {
                            held.set(&self.felled(member, ground), 1);
                            ground.marks.iter().for_each(|mark| self.shift(held, member, mark));
                            narrate(
                                held.set(&member.life, 1),
                                self.phrase("felled", std::slice::from_ref(&member.name)),
                            );
                        });
                    }
                    if member.key != cells::HERO {
                        fallen.set(&member.life, 1);
                    }
                });
            });
        })
    }
}
