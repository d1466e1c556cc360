//! The play screen's lists as the author has arranged them, and its chips and buttons.

use super::compiler::Compiler;
use super::conditional::go_to;
use super::paging::paged;
use super::parts::{Part, arranged, code_of_each, rows};
use super::pictures::Pictures;
use super::roleplay::is_view_open;
use crate::book::code::{Code, Value, text};
use crate::book::model::HeroName;
use crate::book::screen::{Arrangement, BUTTONS, CHIPS, JOURNAL, LISTS, PARTY, PINNED, SELF, THINGS};
use crate::book::story::world::Button;
use questling_core::rules::book::code::Entry;
use questling_core::rules::book::page::ItemKind;

/// Each tab's routine, its list, and our word for when that is empty.
const TABS: [(Entry, usize, &str); 4] = [
    (Entry::SelfTab, SELF, "nothing"),
    (Entry::ThingsTab, THINGS, "nothing"),
    (Entry::JournalTab, JOURNAL, "nothing"),
    (Entry::PartyTab, PARTY, "alone"),
];
/// A list of so many parts isn't tested for being empty, as that would take too long.
const LONG_LIST: usize = 64;

impl Compiler<'_> {
    /// The parts of each of [`LISTS`], in their usual order.
    pub fn parts(&self) -> [Vec<Part>; LISTS.len()] {
        let mut parts = [
            self.pinned(Pictures::Drawn),
            self.own_values(),
            self.things(Pictures::Drawn),
            self.quests(),
            self.companions(),
            self.chips(),
            self.buttons(),
        ];
        if self.book.is_sample {
            for part in parts.iter_mut().flatten() {
                part.is_there = Value::TRUE;
            }
        }
        parts
    }

    /// How many rows of the pinned block are always there. A clock takes two.
    pub(crate) fn pinned_rows(&self) -> usize {
        let parts = self.pinned(Pictures::Drawn);
        let shown = arranged(&parts, &self.book.screen.0[PINNED]);
        let always_there = shown.into_iter().filter(|part| !part.is_optional);
        always_there.map(|part| if part.id.starts_with("clock:") { 2 } else { 1 }).sum()
    }

    pub(super) fn panel(&self) -> Vec<(Entry, Code)> {
        let parts = self.parts();
        let lists = &self.book.screen.0;
        let arranged_rows = |list: usize| rows(&parts[list], &lists[list]);

        let mut frame = Code::default();
        if self.text.has_hero {
            self.show_hero(frame.add(&self.hero_name(HeroName::First)), ItemKind::Hero);
            frame.add(&self.hero_name(HeroName::Last)).end(ItemKind::Hero);
        }
        // A view has the room of the buttons, which it would disable.
        let has_buttons = if self.views().0.is_empty() { Value::TRUE } else { !is_view_open() };
        frame.add_if(has_buttons, &arranged_rows(BUTTONS)).add(&arranged_rows(CHIPS));
        let mut entries = vec![
            (Entry::Frame, frame),
            (Entry::Pinned, arranged_rows(PINNED)),
            (Entry::Fields, self.fields()),
        ];

        for (entry, list, when_empty) in TABS {
            let mut tab = paged(&code_of_each(&parts[list], &lists[list]));
            if parts[list].len() < LONG_LIST {
                let shown = arranged(&parts[list], &lists[list]);
                let is_filled = Value::Any(shown.iter().map(|part| part.is_there.clone()).collect());
                tab.when(!is_filled, |out| {
                    out.text(self.word(when_empty)).end(ItemKind::Row);
                });
            }
            entries.push((entry, tab));
        }

        // The sheet shows all, whatever the arrangement hides.
        let mut sheet = self.hero_name(HeroName::First);
        sheet.text(" ").add(&self.hero_name(HeroName::Last)).end(ItemKind::Caption);
        let (pinned, things) = (self.pinned(Pictures::LeftOut), self.things(Pictures::LeftOut));
        let rows = |list: &[Part]| paged(&code_of_each(list, &Arrangement::default()));
        sheet.add(&rows(&pinned)).add(&rows(&parts[SELF]));
        for (word, list) in [("things", &things), ("journal", &parts[JOURNAL]), ("party", &parts[PARTY])] {
            let is_filled = match list.len() {
                0 => continue,
                LONG_LIST.. => Value::TRUE,
                _ => Value::Any(list.iter().map(|part| part.is_there.clone()).collect()),
            };
            sheet.add_if(is_filled, text(self.word(word)).end(ItemKind::Caption)).add(&rows(list));
        }
        entries.push((Entry::Sheet, sheet));
        entries
    }

    fn chips(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (chip, prose) in self.world.chips.iter().zip(&self.edition.chips) {
            let mut row = self.prose(prose);
            row.end(ItemKind::Chip);
            let name = self.translated(&chip.text.0);
            parts.push(Part::new(format!("chip:{}", chip.id), name, row).only_if(self.holds(chip.condition)));
        }
        parts
    }

    fn buttons(&self) -> Vec<Part> {
        let mut parts = self.menu_buttons();
        if self.world.buttons.is_empty() {
            return parts;
        }
        let (turn, refresh) = (self.turn(), self.refresh());
        for button in &self.world.buttons {
            let mut row = self.story_text(&button.label);
            row.item(ItemKind::Button, self.press(button, &turn, &refresh).address());
            let name = self.translated(&button.label);
            parts.push(
                Part::new(format!("button:{}", button.id), name, row).only_if(self.holds(button.condition)),
            );
        }
        parts
    }

    fn press(&self, button: &Button, turn: &Code, refresh: &Code) -> Code {
        let mut out = Code::default();
        self.run_here(&mut out, button.script);
        out.call(turn);
        match self.book.setting.destination(button.script) {
            Some(section) => out.add(&go_to(section)),
            None => out.call(refresh),
        };
        out
    }

    /// What follows a choice in a view, as it does a button.
    pub(super) fn answer(&self) -> Code {
        let mut out = Code::default();
        if !self.views().0.is_empty() || !self.world.maps.is_empty() {
            out.call(&self.turn()).call(&self.refresh());
        }
        out
    }
}
