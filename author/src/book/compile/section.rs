//! A section's routine: what happens on entering it, and then its page.

use super::Compiler;
use super::fingerprint::fingerprint;
use super::knowledge::Talk;
use super::refresh::Notes;
use crate::book::code::{Cell, Code, Kind, Value, code};
use crate::book::hero;
use crate::book::model::{Link, Section, Step};
use crate::book::story::cells;
use questling_core::book::code::challenge;
use questling_core::book::page::kind;
use questling_core::book::state::slot;

/// Whether a section's awards and rewards have been won.
pub fn award(section: i32) -> Cell {
    Kind::Mark.cell(format!("award/{section}"))
}

pub fn is_entering() -> Value {
    Cell::fixed(slot::IS_ENTERING).get()
}

impl Compiler<'_> {
    pub(super) fn section(&self, number: i32, section: &Section, prologue: &Code, talk: &Talk) -> Code {
        let (mut out, has_arrived) = (Code::default(), Kind::Passing.cell("has arrived"));
        out.set(&Cell::fixed(slot::SECTION), number);
        let place = self.world.place_of(number);
        if let Some(place) = place {
            out.set(&cells::place(), *place.numbers.start())
                .set(&cells::place_id(), cells::stable(&place.id));
        }
        out.call(prologue);
        let (present, mut effects) = (self.present_in(number, section), Code::default());
        // Whether a text shows is known only after the section's functions.
        let (always, sometimes): (Vec<_>, Vec<_>) =
            present.iter().partition(|(_, when)| matches!(when, Value::Number(_)));
        always.iter().for_each(|(person, _)| self.meet(&mut effects, *person));
        let picture = place.and_then(|place| Some((place, place.picture.as_ref()?)));
        if let Some((place, _)) = picture {
            effects.set(&has_arrived, !self.is_within(&cells::former_place(), place));
        }

        let (setup, shown) = self.challenge(number, section);
        let notes: Vec<&Code> = section
            .steps
            .iter()
            .filter_map(|step| if let Step::Note(note) = step { Some(note) } else { None })
            .collect();
        let fingerprint = fingerprint(&notes, &setup);
        let Notes { taking, catch_up, .. } = self.notes(number, section);
        let mut taking = taking.into_iter();
        let noted = Kind::Passing.cell("fingerprint");
        out.when(is_entering().or(!noted.get().is(fingerprint)), |fresh| {
            fresh.set(&noted, fingerprint);
            for step in &section.steps {
                match step {
                    Step::Note(_) => {
                        fresh.when(is_entering(), |once| *once = std::mem::take(&mut effects));
                        fresh.add(&taking.next().expect("there is code for each note"));
                    }
                    _ => self.effect(&mut effects, step, number, section),
                }
            }
            for (person, when) in sometimes {
                effects.when(when.clone(), |named| self.meet(named, *person));
            }
            fresh.when(is_entering(), |once| *once = effects).add(&setup);
            let kind = section
                .challenge
                .as_ref()
                .map_or(if section.is_ending() { challenge::ENDING } else { challenge::NONE }, |it| {
                    it.code()
                });
            fresh.set(&Cell::fixed(slot::CHALLENGE), kind);
            fresh.when(!Cell::fixed(slot::DETOUR).get(), |own| _ = own.set(&Cell::fixed(slot::STAGE), 0));
        });
        out.add(&catch_up);

        if let Some((_, name)) = picture {
            out.when(has_arrived.get(), |first| self.banner(first, name));
        }
        out.add(&self.prose(&section.prose)).end(kind::PROSE).add(&shown);
        for link in &section.links {
            out.when(link.condition.clone(), |holds| self.link(holds, link, kind::LINK));
        }
        self.offer_talk(&mut out, talk, section, &present);
        out
    }

    pub(super) fn effect(&self, out: &mut Code, step: &Step, number: i32, section: &Section) {
        match step {
            Step::Effect(effect) | Step::Note(effect) => _ = out.add(effect),
            Step::Story(call) => self.story_call(out, call),
            Step::Award => {
                let (points, progress) =
                    section.awards.iter().fold((0, 0), |sum, award| (sum.0 + award.0, sum.1 + award.2));
                out.when(!award(number).get(), |first| {
                    first
                        .set(&award(number), 1)
                        .increase(&hero::experience(), points)
                        .increase(&hero::progress(), progress);
                });
            }
        }
    }

    /// A choice needs some text, and a challenge's outcome doesn't.
    pub(super) fn link(&self, out: &mut Code, link: &Link, kind: u8) {
        let text = self.prose(&link.text);
        let stand_in = match kind {
            kind::REFUSAL => self.phrase("decline", &[]),
            kind::LINK => code(|out| _ = out.text(self.assets.word("continue", self.language))),
            _ => Code::default(),
        };
        out.add(if text.0.is_empty() { &stand_in } else { &text }).item(kind, Value::section(link.target));
    }
}
