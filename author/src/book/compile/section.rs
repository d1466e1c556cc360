//! A section's routine: what happens on entering it, and then its page.

use super::challenge::challenge_code;
use super::compiler::{Compiler, is_within};
use super::fingerprint::fingerprint;
use super::knowledge::{Presence, Talk};
use super::passage::leave_for;
use super::refresh::Notes;
use crate::book::code::{Cell, Code, Kind, Value, text};
use crate::book::hero;
use crate::book::model::{Link, Section, Step, is_entering};
use crate::book::story::cells;
use crate::book::story::world::Location;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

/// Whether a section's awards and rewards have been won.
pub fn is_awarded(section: i32) -> Cell {
    Kind::Mark.cell(format!("award/{section}"))
}

/// Whether the party has come to its place with this section, so that the place's banner shows.
fn has_arrived() -> Cell {
    Kind::Passing.cell("has arrived")
}

pub fn come_to_place(out: &mut Code, place: &Location) {
    out.set(&cells::place(), place.number()).set(&cells::place_id(), cells::id_number(&place.id));
}

impl Compiler<'_> {
    pub(super) fn section(&self, number: i32, section: &Section, prologue: &Code, talk: &Talk) -> Code {
        let mut out = Code::default();
        out.set(&Cell::fixed(slot::SECTION), number);
        let place = self.world.place_of(number);
        if let Some(place) = place {
            come_to_place(&mut out, place);
        }
        self.end_calls(&mut out, number);
        out.call(prologue);

        let present = self.present_in(number, section);
        let (setup, challenge) = self.challenge(number, section);
        self.run_functions(&mut out, number, section, &present, &setup);

        self.section_pictures(&mut out, section, place.and_then(|place| place.picture.as_deref()));
        out.add_if(self.shows_text(section), self.prose(&section.prose).end(ItemKind::Prose));
        if let Some(passage) = &section.passage {
            self.choices(&mut out, number, section, passage);
        }
        out.add(&challenge);
        if section.passage.is_none() {
            for link in &section.links {
                out.when(link.condition.clone(), |out| self.link(out, link, ItemKind::Link));
            }
        }
        self.offers(&mut out, number, section);
        self.offer_talk(&mut out, talk, section, &present);
        out
    }

    /// A picture above the text takes the place of the banner.
    fn section_pictures(&self, out: &mut Code, section: &Section, banner: Option<&str>) {
        match &section.picture {
            Some(picture) if picture.is_full => self.full_picture(out, &picture.name),
            Some(picture) => return self.illustration(out, &picture.name),
            None => {}
        }
        if let Some(name) = banner {
            out.when(has_arrived().get(), |out| self.banner(out, name));
        }
    }

    /// Effects happen only on entering. Notes and the challenge's setup also run for a game that
    /// was saved when the section had another fingerprint.
    fn run_functions(
        &self,
        out: &mut Code,
        number: i32,
        section: &Section,
        present: &[Presence],
        setup: &Code,
    ) {
        // The effects since the last note, which share one test of whether the section is being entered.
        let mut effects = Code::default();
        for presence in present.iter().filter(|presence| presence.is_certain()) {
            self.meet(&mut effects, presence.person);
        }
        if let Some(place) = self.world.place_of(number).filter(|place| place.picture.is_some()) {
            effects.set(&has_arrived(), !is_within(&cells::former_place(), place));
        }

        let saved_fingerprint = Kind::Passing.cell("fingerprint");
        let fingerprint = fingerprint(&section.notes().collect::<Vec<_>>(), setup);
        let Notes { taking, catch_up, .. } = self.notes(number, section);
        let mut taking = taking.iter();
        out.when(is_entering().or(!saved_fingerprint.get().is(fingerprint)), |out| {
            out.set(&saved_fingerprint, fingerprint);
            for step in &section.steps {
                if let Step::Note(_) = step {
                    out.add_if(is_entering(), &effects)
                        .add(taking.next().expect("there is code for each note"));
                    effects = Code::default();
                } else {
                    self.effect(&mut effects, step, number, section);
                }
            }
            // Whether a text that names someone shows is known only after the section's functions.
            for presence in present.iter().filter(|presence| !presence.is_certain()) {
                effects.when(presence.condition.clone(), |out| self.meet(out, presence.person));
            }
            out.add_if(is_entering(), &effects).add(setup);
            out.set(&Cell::fixed(slot::CHALLENGE), challenge_code(section));
            out.set_if(!Cell::fixed(slot::DETOUR).get(), &Cell::fixed(slot::STAGE), 0);
        });
        out.add(&catch_up);
    }

    pub(super) fn effect(&self, out: &mut Code, step: &Step, number: i32, section: &Section) {
        match step {
            Step::Effect(effect) | Step::Note(effect) => {
                out.add(effect);
            }
            Step::Story(call) => self.story_call(out, call),
            Step::If(condition, steps) => {
                out.when(condition.clone(), |out| {
                    steps.iter().for_each(|step| self.effect(out, step, number, section))
                });
            }
            Step::Leave(target) => {
                out.add(&leave_for(*target));
            }
            Step::LeaveByName(id) => self.leave_by_name(out, id),
            Step::Award => {
                let experience: i32 = section.awards.iter().map(|award| award.experience).sum();
                let progress: i32 = section.awards.iter().map(|award| award.progress).sum();
                out.when(!is_awarded(number).get(), |out| {
                    out.set(&is_awarded(number), 1);
                    out.increase(&hero::experience(), experience).increase(&hero::progress(), progress);
                });
            }
        }
    }

    /// A choice needs some text, and a challenge's outcome doesn't.
    pub(super) fn link(&self, out: &mut Code, link: &Link, kind: ItemKind) {
        let own = self.prose(&link.text);
        let shown = match kind {
            ItemKind::Refusal if own.0.is_empty() => self.phrase("decline", &[]),
            ItemKind::Link if own.0.is_empty() => text(self.game_word("continue")),
            _ => own,
        };
        out.add(&shown).item(kind, Value::section(link.target));
    }
}
