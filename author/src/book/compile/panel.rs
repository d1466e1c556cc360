//! The play screen's lists, in their usual order and as the author has arranged them.

use super::parts::{Part, arranged, rows};
use super::party::Member;
use super::pictures::is_picture;
use super::scenes::narrate;
use super::{Compiler, routine};
use crate::book::code::{Cell, Code, Value, code, number, text};
use crate::book::hero::{self};
use crate::book::model::Prose;
use crate::book::screen::{Arrangement, LISTS};
use crate::book::story::model::{Action, Clock, Flag};
use crate::book::story::world::{Chip, Companion, Person};
use crate::book::story::{SEASONS, cells};
use questling_core::book::code::{Entry, TABS};
use questling_core::book::page::kind;
use questling_core::book::state::slot;
use questling_core::pack::picture::CLOCK;

impl Compiler<'_> {
    /// The usual parts of each of [`LISTS`].
    pub fn parts(&self) -> [Vec<Part>; LISTS.len()] {
        let mut parts = [
            self.pinned(true),
            self.own_values(),
            self.things(true),
            self.quests(),
            self.companions(),
            self.chips(),
            self.buttons(),
        ];
        parts
            .iter_mut()
            .flatten()
            .filter(|_| self.book.is_sample)
            .for_each(|part| part.is_there = Value::TRUE);
        parts
    }

    /// How many rows of the pinned block are always there.
    pub fn pinned_rows(&self) -> usize {
        let parts = self.pinned(true);
        let standing = arranged(&parts, &self.book.screen.0[0]).into_iter().filter(|part| !part.is_optional);
        standing.map(|part| 1 + usize::from(part.id.starts_with("clock:"))).sum()
    }

    pub(super) fn panel(&self) -> Vec<(Entry, Code)> {
        let (parts, lists) = (self.parts(), &self.book.screen.0);
        let mut frame = self.hero_name(slot::NAMES);
        self.portrait(&mut frame, kind::HERO, Some(self.hero_portrait()));
        frame.add(&self.hero_name(slot::NAMES + slot::NAME_LENGTH)).end(kind::HERO);
        frame.add(&rows(&parts[6], &lists[6])).add(&rows(&parts[5], &lists[5]));
        let mut entries = vec![
            (Entry::Frame, frame),
            (Entry::Pinned, rows(&parts[0], &lists[0])),
            (Entry::Fields, self.fields()),
        ];
        for (place, (entry, when_empty)) in
            (1..).zip(TABS.into_iter().zip(["nothing", "nothing", "nothing", "alone"]))
        {
            let is_filled = Value::Any(
                arranged(&parts[place], &lists[place]).iter().map(|part| part.is_there.clone()).collect(),
            );
            let mut tab = rows(&parts[place], &lists[place]);
            if parts[place].len() < 64 {
                tab.when(!is_filled, |empty| _ = empty.text(self.word(when_empty)).end(kind::ROW));
            }
            entries.push((entry, tab));
        }
        let mut sheet = self.hero_name(slot::NAMES);
        sheet.text(" ").add(&self.hero_name(slot::NAMES + slot::NAME_LENGTH)).end(kind::CAPTION);
        for list in [&self.pinned(false), &parts[1], &self.things(false), &parts[3], &parts[4]] {
            sheet.add(&rows(list, &Arrangement::default()));
        }
        entries.push((Entry::Sheet, sheet));
        entries
    }

    fn conditions(&self, out: &mut Code, member: &Member) {
        for condition in &self.world.conditions {
            out.when(cells::condition(member.key, &condition.id).get(), |on| {
                _ = on.text("● ").add(&self.story_text(&condition.name)).end(kind::CAPTION)
            });
        }
    }

    fn clock(&self, flag: &Flag, clock: &Clock, is_drawn: bool) -> Part {
        let (cell, title, filled) =
            (cells::flag(&flag.id), self.local(&clock.title), cells::scratch("filled"));
        let part = Part::new(format!("clock:{}", flag.id), title, |out| {
            out.set(&filled, cell.get().min(clock.segments).max(0));
            let count = code(|count| _ = count.number(filled.get()).text(&format!("/{}", clock.segments)));
            if is_drawn {
                let face = |part| {
                    (
                        part,
                        code(|face| {
                            _ = face.item(
                                kind::CLOCK,
                                Value::picture(&format!("clock {} {part}", clock.segments), CLOCK),
                            )
                        }),
                    )
                };
                let faces = code(|faces| {
                    _ = faces.select(&filled, &(0..=clock.segments).map(face).collect::<Vec<_>>())
                });
                out.add(&self.filled(title)).call(&faces).add(&count).end(kind::CLOCK_FOOT);
            } else {
                out.add(&self.filled(title)).text("\t").add(&count).end(kind::ROW);
                self.wrapped(out, clock.full.as_deref(), " ");
            }
        });
        part.only_if(if clock.is_hidden { cells::shown(&flag.id).get() } else { Value::TRUE })
    }

    fn pinned(&self, draws_clocks: bool) -> Vec<Part> {
        let (hero, life) = (&self.members()[0], self.word("lep"));
        let mut parts = vec![Part::new("life", life, |out| {
            self.gauge(out, life, hero.life.get(), hero.most_life.clone())
        })];
        for track in &self.world.tracks {
            let (name, value) = (self.local(&track.name), cells::track(hero.key, &track.id).get());
            parts.push(Part::new(format!("track:{}", track.id), name, |out| {
                self.gauge(out, name, value, track.most.into())
            }));
        }
        parts.extend(
            self.story
                .flags
                .iter()
                .filter_map(|flag| Some(self.clock(flag, flag.clock.as_ref()?, draws_clocks))),
        );
        if !self.world.conditions.is_empty() {
            parts.push(Part {
                is_optional: true,
                ..Part::new("conditions", self.word("conditions"), |out| self.conditions(out, hero))
            });
        }
        if !self.world.places.is_empty() {
            let mut names: Vec<(i32, Code)> = self
                .world
                .places
                .iter()
                .map(|place| (*place.numbers.start(), self.story_text(&place.name)))
                .collect();
            names.sort_by_key(|(number, _)| *number);
            parts.push(Part::new("place", self.word("place"), |out| {
                _ = out.select(&cells::place(), &names).end(kind::ROW)
            }));
        }
        if self.world.is_given {
            let (time, seasons) = (
                cells::time().get(),
                (0..).zip(SEASONS.map(|season| text(self.word(season)))).collect::<Vec<_>>(),
            );
            let day = self.phrase("day", &[number(time.clone() / 24 + 1), number(time % 24)]);
            parts.push(Part::new("time", self.word("time"), |out| {
                _ = out.add(&day).text("\t").select(&cells::season(), &seasons).end(kind::ROW)
            }));
        }
        let purse = hero::purse().get();
        let coins =
            self.phrase("coins", &[purse.clone() / 100, purse.clone() / 10 % 10, purse % 10].map(number));
        parts.push(Part::new("money", self.word("money"), |out| {
            _ = out.text(self.word("money")).text("\t").add(&coins).end(kind::ROW)
        }));
        parts
    }

    fn things(&self, draws_icons: bool) -> Vec<Part> {
        let gifts = self
            .actions()
            .filter_map(|action| if let Action::Give { item, .. } = action { Some(item) } else { None });
        let mut parts: Vec<Part> = Vec::new();
        for item in self.world.items.iter().chain(gifts) {
            let (id, count, name) =
                (format!("item:{}", item.id), cells::item(&item.id).get(), self.local(&item.name));
            let rows = |out: &mut Code| {
                let several = code(|out| {
                    _ = out.when(count.clone().at_least(2), |several| {
                        _ = several.text("\t").number(count.clone())
                    })
                });
                let plain = |out: &mut Code| _ = out.add(&several).end(kind::CAPTION);
                match (out.add(&self.filled(name)), item.icon.as_ref().filter(|_| draws_icons)) {
                    (out, None) => plain(out),
                    (out, Some(icon)) => {
                        let picture = self.picture(out, icon, CLOCK);
                        let drawn = |out: &mut Code| {
                            _ = out.item(kind::CLOCK, picture.clone()).add(&several).end(kind::CLOCK_FOOT)
                        };
                        out.either(is_picture(&picture), drawn, plain);
                    }
                }
                self.wrapped(out, item.summary.as_deref(), " ");
            };
            if parts.iter().all(|part| part.id != id) {
                parts.push(Part::new(id, name, rows).only_if(count));
            }
        }
        parts
    }

    fn quests(&self) -> Vec<Part> {
        let part = |flag: &Flag| {
            let (quest, value) = (flag.quest.as_ref()?, cells::flag(&flag.id).get());
            let is_done = value.clone().at_least(quest.goal.unwrap_or(1));
            let part = Part::new(format!("quest:{}", flag.id), self.local(&quest.title), |out| {
                out.either(is_done.clone(), |done| _ = done.text("✓ "), |open| _ = open.text("○ "))
                    .add(&self.story_text(&quest.title));
                quest.goal.iter().for_each(|goal| {
                    _ = out.text("\t").number(value.clone().min(*goal)).text(&format!("/{goal}"))
                });
                out.end(kind::CAPTION).when(!is_done, |open| self.wrapped(open, quest.text.as_deref(), "  "));
            });
            Some(part.only_if(if quest.is_hidden { cells::shown(&flag.id).get() } else { Value::TRUE }))
        };
        self.story.flags.iter().filter_map(part).collect()
    }

    fn companions(&self) -> Vec<Part> {
        let part = |(member, (person, companion)): (&Member, (&Person, &Companion))| {
            let rows = |out: &mut Code| {
                out.add(&member.name).end(kind::CAPTION);
                self.gauge(out, self.word("lep"), member.life.get(), member.most_life.clone());
                if let (true, [attack, parry, dice, bonus, armour]) =
                    (companion.fights, companion.values.numbers)
                {
                    out.text(&format!(
                        "AT {attack} PA {parry} RS {armour}\t{dice}{}6{bonus:+}",
                        self.word("die")
                    ))
                    .end(kind::ROW);
                }
                for track in &self.world.tracks {
                    let value = cells::track(member.key, &track.id).get();
                    out.when(value.clone(), |any| {
                        self.gauge(any, self.local(&track.name), value, track.most.into())
                    });
                }
                self.conditions(out, member);
            };
            Part::new(format!("companion:{}", person.id), self.local(&person.name), rows)
                .only_if(member.is_present.clone())
        };
        self.members()[1..].iter().zip(self.world.companions()).map(part).collect()
    }

    fn chips(&self) -> Vec<Part> {
        let chips = self.world.chips.iter().zip(&self.edition.chips);
        let part = |(chip, (prose, condition)): (&Chip, &(Prose, Value))| {
            Part::new(format!("chip:{}", chip.id), self.local(&chip.text.0), |out| {
                _ = out.add(&self.prose(prose)).end(kind::CHIP)
            })
            .only_if(condition.clone())
        };
        chips.map(part).collect()
    }

    fn buttons(&self) -> Vec<Part> {
        if self.world.buttons.is_empty() {
            return Vec::new();
        }
        let (mut parts, turn, refresh) = (Vec::new(), self.turn(), self.refresh());
        for (button, (does, condition)) in self.world.buttons.iter().zip(&self.edition.buttons) {
            let pressed = routine(|out| {
                does.steps.iter().for_each(|step| self.effect(out, step, 0, does));
                if !does.prose.is_empty() {
                    narrate(out, self.prose(&does.prose));
                }
                out.call(&turn);
                match button.section {
                    Some((section, _)) => out.set(&Cell::fixed(slot::ADDRESS), Value::section(section)),
                    None => out.call(&refresh),
                };
            });
            let label = self.local(&button.label);
            parts.push(
                Part::new(format!("button:{}", button.id), label, |out| {
                    _ = out.add(&self.filled(label)).item(kind::BUTTON, pressed)
                })
                .only_if(condition.clone()),
            );
        }
        parts
    }
}
