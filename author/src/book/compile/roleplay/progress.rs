//! Quests, the codex and the album: what a turn notices by itself.

use super::menu::Menu;
use super::views::{self, View, choice};
use crate::book::code::{Cell, Code, Statement, Value, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{is_in_range, setting};
use crate::book::compile::parts::Part;
use crate::book::compile::scenes::narrate;
use crate::book::roleplay::cells::{self, DONE, FAILED, OPEN};
use crate::book::roleplay::model::{AlbumEntry, CodexEntry, Occasion, Quest};
use crate::book::story::cells::id_number;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

/// Whether each holds the endings, and our word for it.
const ALBUM_PARTS: [(bool, &str); 2] = [(true, "endings"), (false, "achievements")];

fn view_of(entry: &CodexEntry) -> String {
    format!("codex/{}", entry.id)
}

fn is_collected(entry: &AlbumEntry) -> Value {
    Value::Collected(id_number(&entry.id))
}

impl Compiler<'_> {
    /// It follows the story's events.
    pub(in crate::book::compile) fn notice_progress(&self, out: &mut Code) {
        let play = &self.world.roleplay;
        play.quests.iter().for_each(|quest| self.advance_quest(out, quest));
        self.gain_levels(out);
        for entry in &play.codex {
            let mut learn = setting(&cells::codex(&entry.id), 1);
            learn.set(&cells::has_codex(), 1);
            // What is known from the start is no news.
            if entry.is_learnt.condition.is_some() || !entry.is_learnt.sections.0.is_empty() {
                narrate(&mut learn, self.phrase("new_in_codex", &[self.story_text(&entry.name)]));
            }
            out.call_if((!cells::codex(&entry.id).get()).and(self.has_come(&entry.is_learnt)), &learn);
        }
        for entry in &play.album {
            let mut earn = setting(&cells::earned(&entry.id), 1);
            earn.when(!is_collected(entry), |out| {
                out.push(Statement::Collect(id_number(&entry.id).into()));
                narrate(out, self.phrase("new_in_album", &[self.story_text(&entry.name)]));
            });
            out.call_if((!cells::earned(&entry.id).get()).and(self.has_come(&entry.is_earned)), &earn);
        }
    }

    fn has_come(&self, occasion: &Occasion) -> Value {
        let section = Cell::fixed(slot::SECTION);
        let ranges = occasion.sections.0.iter().map(|(range, _)| is_in_range(&section, range));
        let is_there =
            if occasion.sections.0.is_empty() { Value::TRUE } else { Value::Any(ranges.collect()) };
        is_there.and(self.holds(occasion.condition))
    }

    /// Its steps are done in their order, and several may be in one turn.
    fn advance_quest(&self, out: &mut Code, quest: &Quest) {
        let state = cells::quest(&quest.id);
        let turn_to = |new: i32, word: &str| {
            let mut out = setting(&state, new);
            narrate(&mut out, self.phrase(word, &[self.story_text(&quest.name)]));
            out
        };
        out.call_if((!state.get()).and(self.has_come(&quest.begins)), &turn_to(OPEN, "quest_begins"));
        out.when(state.get().is(OPEN), |out| {
            let mut all_done = Vec::new();
            let mut is_next = Value::TRUE;
            for step in &quest.steps {
                let is_done = cells::step(&quest.id, &step.id);
                let mut words = text("✓ ");
                words.add(&self.story_text(&step.text));
                let mut finish = setting(&is_done, 1);
                self.run_or_tell(&mut finish, step.script, words);
                out.call_if(Value::all([!is_done.get(), is_next, self.has_come(&step.is_done)]), &finish);
                is_next = is_done.get();
                all_done.push(is_done.get());
            }
            let mut reward = turn_to(DONE, "quest_done");
            self.run(&mut reward, quest.reward);
            out.call_if(Value::all(all_done.into_iter().rev()), &reward);
            if let Some(fails) = quest.fails {
                out.call_if(state.get().is(OPEN).and(self.formula(fails)), &turn_to(FAILED, "quest_failed"));
            }
        });
    }

    /// An open quest shows its next step.
    pub(in crate::book::compile) fn quest_parts(&self) -> Vec<Part> {
        let part = |quest: &Quest| {
            let state = cells::quest(&quest.id);
            let signs = [(OPEN, "○ "), (DONE, "✓ "), (FAILED, "✗ ")].map(|(state, sign)| (state, text(sign)));
            let mut out = Code::default();
            out.select(&state, &signs).add(&self.story_text(&quest.name)).end(ItemKind::Caption);
            out.when(state.get().is(OPEN), |out| {
                self.wrapped(out, quest.summary.as_deref(), " ");
                let mut is_next = Value::TRUE;
                for step in &quest.steps {
                    let is_done = cells::step(&quest.id, &step.id).get();
                    out.when(is_next.and(!is_done.clone()), |out| self.wrapped(out, Some(&step.text), "  "));
                    is_next = is_done;
                }
            });
            Part::new(format!("task:{}", quest.id), self.translated(&quest.name), out).only_if(state.get())
        };
        self.world.roleplay.quests.iter().map(part).collect()
    }

    pub(super) fn codex_views(&self) -> Vec<View> {
        let (mut all, mut entries) = (Vec::new(), Vec::new());
        for entry in &self.world.roleplay.codex {
            let mut page = Code::default();
            let name = self.story_text(&entry.name);
            if let Some(picture) = &entry.picture {
                self.illustration(&mut page, picture);
            }
            page.add(&name).end(ItemKind::Heading).add(&self.story_text(&entry.text)).end(ItemKind::Prose);
            page.add(&self.way_back(&views::open(Menu::Codex.id())));
            entries.push((
                cells::codex(&entry.id).get(),
                choice(&name, ItemKind::Press, &views::open(&view_of(entry))),
            ));
            all.push(View { name: view_of(entry), page });
        }
        let mut page = self.headed(Menu::Codex.id());
        page.add(&self.list(&entries, "nothing")).add(&self.way_back(&views::close()));
        all.push(View { name: Menu::Codex.id().into(), page });
        all
    }

    pub(in crate::book::compile) fn album(&self) -> Code {
        let mut out = Code::default();
        for (are_endings, word) in ALBUM_PARTS {
            let entries = self.album_entries(are_endings);
            if !entries.is_empty() {
                out.add(&self.album_count(word, &entries)).end(ItemKind::Heading);
            }
            for entry in entries {
                let name = self.with_summary(self.story_text(&entry.name), entry.summary.as_deref());
                let (mut found, mut missing) = (text("★ "), text("○ "));
                missing.add(&if entry.is_hidden { text("?") } else { name.clone() });
                out.add_either(is_collected(entry), found.add(&name), &missing).end(ItemKind::Line);
            }
        }
        out
    }

    /// For the closing page.
    pub(in crate::book::compile) fn album_counts(&self, out: &mut Code) {
        for (are_endings, word) in ALBUM_PARTS {
            let entries = self.album_entries(are_endings);
            if !entries.is_empty() {
                out.add(&self.album_count(word, &entries)).end(ItemKind::Good);
            }
        }
    }

    fn album_entries(&self, are_endings: bool) -> Vec<&AlbumEntry> {
        self.world.roleplay.album.iter().filter(|entry| entry.is_ending == are_endings).collect()
    }

    fn album_count(&self, word: &str, entries: &[&AlbumEntry]) -> Code {
        let found = entries.iter().fold(Value::from(0), |sum, entry| sum + is_collected(entry));
        self.phrase(word, &[number(found), number(entries.len() as i32)])
    }
}
