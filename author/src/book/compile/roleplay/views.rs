//! Views: pages of the book's own making, and the lists of choices on them.
//!
//! A cell holds the number of the open view's name, so a game can be saved in one, and undo closes it.

use crate::book::code::{Cell, Code, Value, code, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{calling, either, only_if, setting};
use crate::book::compile::scenes::narrate;
use crate::book::roleplay::cells;
use crate::book::story::cells::{id_number, scratch};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

/// So many entries of a list show at once.
const ENTRIES_A_PAGE: i32 = 9;
/// A long list is gone through so many entries at a time.
const ENTRIES_A_GROUP: usize = 16;

pub struct View {
    /// Saved games hold its number.
    pub name: String,
    pub page: Code,
}

pub fn is_open() -> Value {
    cells::view().get()
}

pub fn open(name: &str) -> Code {
    let mut out = setting(&cells::view(), id_number(name));
    out.set(&cells::first_shown(), 0).set(&Cell::fixed(slot::DETOUR), Challenge::View);
    out
}

/// Goes back to the section.
pub fn close() -> Code {
    let mut out = setting(&cells::view(), 0);
    out.set(&Cell::fixed(slot::DETOUR), Challenge::None);
    out
}

/// A choice, and what it does.
pub fn choice(label: &Code, kind: ItemKind, does: &Code) -> Code {
    let mut out = label.clone();
    out.item(kind, does.address());
    out
}

/// The entries of a list: when each is there, and its choice.
pub type Entries = Vec<(Value, Code)>;

/// For more entries on a page. It is negative if there are more than fit.
fn room_left() -> Cell {
    scratch("entries left")
}

/// At most so many of the entries that are there.
fn page_of(entries: &Entries, most: i32) -> Code {
    let skip = scratch("entries to skip");
    let left = room_left();
    let mut out = setting(&skip, cells::first_shown().get());
    out.set(&left, most);
    for group in entries.chunks(ENTRIES_A_GROUP) {
        let (mut listed, mut passed) = (Code::default(), Code::default());
        for (is_there, entry) in group {
            let mut shown = Code::default();
            let skipped = setting(&skip, skip.get() + -1);
            shown.call_if(left.get().at_least(1), entry).increase(&left, -1);
            listed.add_if(is_there.clone(), &either(skip.get(), &skipped, &shown));
            passed.add_if(is_there.clone(), &skipped);
        }
        if entries.len() <= 2 * ENTRIES_A_GROUP {
            out.add(&listed);
        } else {
            // A group before the page is only counted, and one after it is not even read.
            let unless_full = only_if(left.get().at_least(0), &calling(&listed));
            out.add_either(skip.get().at_least(group.len() as i32), &passed, &unless_full);
        }
    }
    out
}

impl Compiler<'_> {
    /// A game may have been saved in a view that the book has lost since.
    pub(super) fn dispatch(&self, views: Vec<View>) -> Code {
        let mut out = Code::default();
        let is_known = scratch("view is known");
        let case = |view: View| {
            let mut show = calling(&view.page);
            show.set(&is_known, 1);
            (id_number(&view.name), show)
        };
        let mut cases: Vec<(i32, Code)> = views.into_iter().map(case).collect();
        cases.sort_by_key(|(number, _)| *number);
        if !cases.is_empty() {
            out.set(&is_known, 0).select(&cells::view(), &cases);
            out.add_if(!is_known.get(), &self.way_back(&close()));
        }
        out
    }

    /// The choice that Escape makes too.
    pub(super) fn way_back(&self, does: &Code) -> Code {
        choice(&text(self.word("return")), ItemKind::Close, does)
    }

    /// What a choice does that can't be made now: it tells why, in a word of ours.
    pub(super) fn refusal(&self, word: &str) -> Code {
        code(|out| narrate(out, text(self.word(word))))
    }

    /// A page that begins with a heading of ours.
    pub(super) fn headed(&self, word: &str) -> Code {
        let mut out = text(self.word(word));
        out.end(ItemKind::Heading);
        out
    }

    /// A name, and after it a text of the world if there is one.
    pub(super) fn with_summary(&self, mut name: Code, summary: Option<&str>) -> Code {
        if let Some(summary) = summary {
            name.text(": ").add(&self.story_text(summary));
        }
        name
    }

    /// A page of the entries that are there, or our word `if_none`.
    pub(super) fn list(&self, entries: &Entries, if_none: &str) -> Code {
        let mut out = self.paged_list(entries, ENTRIES_A_PAGE, ItemKind::Press);
        out.add(&self.if_empty(if_none));
        out
    }

    /// At most so many of the entries that are there, and choices of a kind that turn the page.
    pub(super) fn paged_list(&self, entries: &Entries, most: i32, kind: ItemKind) -> Code {
        let mut out = page_of(entries, most);
        out.add(&self.page_turners(most, kind));
        out
    }

    /// As [`list`](Self::list), with lines that can't be chosen above the choices. Both turn together.
    pub(super) fn list_with_lines(&self, lines: &Entries, entries: &Entries, if_none: &str) -> Code {
        if lines.is_empty() {
            return self.list(entries, if_none);
        }
        let (left, lines_left) = (room_left(), scratch("lines left"));
        let mut out = page_of(lines, ENTRIES_A_PAGE);
        out.set(&lines_left, left.get()).add(&page_of(entries, ENTRIES_A_PAGE));
        out.set(&left, left.get().min(lines_left.get())).add(&self.if_empty(if_none));
        out.add(&self.page_turners(ENTRIES_A_PAGE, ItemKind::Press));
        out
    }

    fn if_empty(&self, word: &str) -> Code {
        let is_empty = room_left().get().is(ENTRIES_A_PAGE).and(!cells::first_shown().get());
        only_if(is_empty, text(self.word(word)).end(ItemKind::Mood))
    }

    fn page_turners(&self, most: i32, kind: ItemKind) -> Code {
        let mut out = Code::default();
        let first = cells::first_shown();
        let left = room_left();
        let turn = |word: &str, by: i32| {
            choice(&text(self.word(word)), kind, &setting(&first, (first.get() + by).max(0)))
        };
        out.add_if(left.get().at_most(-1), &turn("more", most)).add_if(first.get(), &turn("earlier", -most));
        out
    }
}
