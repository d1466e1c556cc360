//! Compiles one edition of a book, with its world, story and screen, to a program.

mod actions;
mod challenge;
mod compiler;
mod conditional;
mod cover;
mod demands;
mod event_order;
mod events;
mod exposures;
mod fingerprint;
mod held_ground;
mod knowledge;
mod maps;
mod paging;
mod panel;
pub mod parts;
mod party;
mod passage;
mod pictures;
mod pinned;
mod refresh;
mod roleplay;
mod rows;
mod scenes;
mod scripts;
mod seasons;
mod section;
mod sheet;
mod start;
mod story_fights;
mod tabs;
mod text;
mod turn;

pub use compiler::Compiler;
pub(super) use roleplay::Menu;

use super::code::assemble::Program;
use super::maps::model::section_of;
use questling_core::rules::book::code::{Entry, TABS};

impl Compiler<'_> {
    /// The routines that the core calls, and one for each section.
    pub(crate) fn program(&self) -> Program {
        let prologue = self.prologue();
        let talk = self.talk();
        let sections = self.text.sections.iter();
        let maps = self.world.maps.iter().map(|map| (section_of(&map.id), self.map_section(map, &prologue)));
        let sections = sections
            .map(|(&number, section)| (number, self.section(number, section, &prologue, &talk)))
            .chain(maps)
            .collect();
        let [field, repaint] = self.battlefields();
        let mut entries = vec![
            (Entry::Cover, self.cover()),
            (Entry::Prepare, self.prepare()),
            (Entry::Derive, self.derive()),
            (Entry::Hero, self.hero_page()),
            (Entry::Turn, self.turn()),
            (Entry::Tail, self.tail()),
            (Entry::Party, self.party()),
            (Entry::AfterFight, self.after_fight()),
            (Entry::Talk, talk.entry.clone()),
            (Entry::Resume, self.resume()),
            (Entry::Closing, self.closing()),
            (Entry::Locate, self.locate()),
            (Entry::SetUp, self.set_up()),
            (Entry::View, self.views().clone()),
            (Entry::Answer, self.answer()),
            (Entry::Tactics, self.tactics()),
            (Entry::Album, self.album()),
            (Entry::Palette, self.palette()),
            (Entry::Map, self.map_page()),
            (Entry::Touch, self.touch()),
            (Entry::Field, field),
            (Entry::Repaint, repaint),
            (Entry::Music, self.music()),
        ];
        entries.extend(self.panel());
        if !self.text.has_hero {
            let of_hero = [Entry::Hero, Entry::Fields, Entry::Pinned, Entry::Sheet];
            entries.retain(|(entry, _)| !of_hero.contains(entry) && !TABS.contains(entry));
        }
        if self.world.roleplay.makes_hero() {
            entries.retain(|(entry, _)| *entry != Entry::Fields);
        }
        Program { entries, sections, common: vec![prologue] }
    }
}
