//! Has the book make what the screens show: a page with its panel, or the hero's sheet.

use super::choices::Command;
use super::screens::grid::{self, Grid};
use super::screens::layout::Placed;
use super::screens::{self, Screen, panel, sheet};
use super::{Broken, Outcome, Reader};
use crate::activities::{Context, Next};
use crate::rules::book::adventure::{Layout, Play};
use crate::rules::book::code::{Entry, TABS};
use crate::rules::book::page::{Bookmark, Item, ItemKind, MAX_PINNED};
use crate::rules::book::{Failure, save};
use crate::store::records::Records;
use crate::text::words::Word;
use core::ops::Range;

/// The hero's two names, 16 chips, the world's 16 buttons, and those for items and the like.
const MAX_FRAME_ITEMS: usize = 40;

/// What a page is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Cover,
    Hero,
    Play,
    Talk,
    /// Every chip and button, for those that their rows have no room for.
    All,
    Album,
    /// The one that showed so many pages ago.
    Past(u8),
}

/// How the page is laid out, and which part of it shows.
pub struct Shown {
    pub content: Content,
    /// How many screens the page takes, and which of them shows.
    pub screens: u8,
    pub screen: u8,
    /// The one that the player has left for a menu, the sheet or a talk.
    pub screen_left: u8,
    pub tab: u8,
    pub tab_page: u8,
    /// The tab's or the sheet's list goes on beyond this page of it.
    pub has_more: bool,
    /// Changes with the page.
    pub serial: u16,
    /// Changes with the panel.
    pub panel_serial: u16,
    /// The end of the page. The frame's items follow, then the pinned rows, then a list.
    end: Bookmark,
    pub pinned: Range<usize>,
    pub chips: Grid,
    pub buttons: Grid,
    /// Of the pictures above the text of this screen.
    pub picture_height: u8,
    pub lines: Placed,
}

impl Shown {
    pub const EMPTY: Self = Self {
        content: Content::Cover,
        screens: 0,
        screen: 0,
        screen_left: 0,
        tab: 0,
        tab_page: 0,
        has_more: false,
        serial: 0,
        panel_serial: 0,
        end: Bookmark::START,
        pinned: 0..0,
        chips: Grid::EMPTY,
        buttons: Grid::EMPTY,
        picture_height: 0,
        lines: Placed::new(),
    };
}

/// Where the player is on the hero's sheet, or among the hero's fields.
pub struct Sheet {
    pub page: u8,
    /// The field that is being changed.
    pub field: u8,
}

impl Sheet {
    pub const EMPTY: Self = Self { page: 0, field: 0 };
}

fn offer(play: &mut Play, word: Word, command: Command) {
    play.say(ItemKind::Command, word, command as i32);
}

fn make_page(content: Content, play: &mut Play, records: &Records) -> Result<(), Failure> {
    match content {
        Content::Cover => {
            play.show_only(Entry::Cover)?;
            if save::summary(records, save::key(play.book.id, 0))[1] > 0 {
                offer(play, Word::GoOn, Command::GoOn);
            }
            if !play.book.is_retired {
                offer(play, Word::NewGame, Command::NewGame);
            }
            if save::has_any(records, play.book.id) {
                offer(play, Word::LoadSaved, Command::Load);
            }
            if play.book.has(Entry::Album) {
                offer(play, Word::Album, Command::Album);
            }
        }
        Content::Album => {
            play.show_only(Entry::Album)?;
            offer(play, Word::Continue, Command::Cover);
        }
        Content::Past(pages) => {
            if play.show_past(pages)? && pages < u8::MAX {
                offer(play, Word::EarlierPage, Command::Earlier);
            }
            if pages > 1 {
                offer(play, Word::LaterPage, Command::Later);
            }
            offer(play, Word::BackToPresent, Command::Return);
        }
        Content::Hero => {
            play.show_only(Entry::Hero)?;
            offer(play, Word::TakeHero, Command::Begin);
            offer(play, Word::EditHero, Command::EditHero);
        }
        Content::Play => play.show()?,
        Content::Talk => {
            play.game.clear_page();
            play.add_talk()?;
            if play.game.page.items.is_empty() {
                play.say(ItemKind::Mood, Word::Silence, 0);
            }
            offer(play, Word::Continue, Command::Return);
        }
        Content::All => {
            play.show_only(Entry::Frame)?;
            // A button that can be pressed is a choice.
            let button = if play.game.is_at_leisure() { ItemKind::Press } else { ItemKind::Mood };
            play.game.page.repeat_all(ItemKind::Chip, ItemKind::Line);
            play.game.page.repeat_all(ItemKind::Button, button);
            offer(play, Word::Continue, Command::Return);
        }
    }
    Ok(())
}

impl Reader {
    /// The page's own text, pictures and choices.
    pub(super) fn items(&self) -> &[Item] {
        self.game.page.part(self.own_items())
    }

    /// Where those lie among all items.
    pub(super) fn own_items(&self) -> Range<usize> {
        self.game.first..self.shown.end.items
    }

    /// The hero's names, the chips and the buttons.
    pub(super) fn frame(&self) -> &[Item] {
        self.game.page.part(self.shown.end.items..self.shown.pinned.start)
    }

    /// The rows of the tab, the sheet or the hero's fields.
    pub(super) fn list(&self) -> &[Item] {
        self.game.page.part(self.shown.pinned.end..self.game.page.items.len())
    }

    /// Makes a page, and shows it.
    pub(super) fn show(&mut self, content: Content, context: &mut Context) -> Outcome {
        self.shown.content = content;
        self.with_book(context, &|play, records| make_page(content, play, records))?;
        let next = self.show_page(context)?;
        if content == Content::Play && (1..self.shown.screens).contains(&self.shown.screen_left) {
            self.turn_to(self.shown.screen_left);
            context.widgets.focus = screens::first_focus(self);
        }
        Ok(next)
    }

    /// Shows the first screen of the page that has just been made.
    pub(super) fn show_page(&mut self, context: &mut Context) -> Outcome {
        if self.game.is_over {
            self.game.page.add(context.assets.words.get(Word::TheEnd));
            self.game.page.close(ItemKind::Command, Command::Close as i32);
        }
        self.is_page_lost = false;
        self.find_tune(context)?;
        self.shown.end = self.game.page.bookmark();
        self.shown.serial = self.shown.serial.wrapping_add(1);
        self.fill_panel(context)?;
        self.turn_to(0);
        if self.screen != Screen::Page {
            return self.go(Screen::Page, context);
        }
        context.widgets.focus = screens::first_focus(self);
        Ok(Next::Stay)
    }

    /// Makes all that stands around the page's text.
    pub(super) fn fill_panel(&mut self, context: &mut Context) -> Result<(), Broken> {
        self.game.page.cut(self.shown.end);
        self.shown.panel_serial = self.shown.panel_serial.wrapping_add(1);
        if self.game.layout == Layout::Fight {
            // A fight has the screen to itself.
            self.shown.pinned = self.shown.end.items..self.shown.end.items;
            return Ok(());
        }
        let start = self.add_items(Entry::Frame, 0, MAX_FRAME_ITEMS, context)?;
        let end = self.add_items(Entry::Pinned, 0, MAX_PINNED, context)?;
        self.shown.pinned = start..end;
        let has_chips = self.game.layout != Layout::Map;
        self.shown.chips = if has_chips { Grid::of(self, &grid::CHIPS) } else { Grid::EMPTY };
        self.shown.buttons = Grid::of(self, &grid::BUTTONS);
        let (tab, rows) = (TABS[usize::from(self.shown.tab % 4)], panel::tab_rows(self));
        let is_empty = self.add_items(tab, self.shown.tab_page, rows, context)? == end;
        if is_empty && self.shown.tab_page > 0 {
            // The list has shrunk.
            self.shown.tab_page = 0;
            self.add_items(tab, 0, rows, context)?;
        }
        Ok(())
    }

    /// Adds one page of a routine's items, and returns how many items there are then.
    fn add_items(
        &mut self,
        entry: Entry,
        page: u8,
        count: usize,
        context: &mut Context,
    ) -> Result<usize, Broken> {
        self.game.page.window(u16::from(page) * count as u16, count);
        let added = self.with_book(context, &|play, _| play.call(entry));
        let page = &mut self.game.page;
        // A full window stops all code, so it must not stay.
        self.shown.has_more = page.has_more;
        page.cut(page.bookmark());
        added.map(|()| page.items.len())
    }

    /// Goes to the sheet or the hero's fields.
    pub(super) fn show_sheet(&mut self, screen: Screen, context: &mut Context) -> Outcome {
        self.sheet = Sheet::EMPTY;
        self.go(screen, context).and_then(|_| self.fill_sheet(context))
    }

    /// Makes the present page of the sheet or the hero's fields, in place of the book's page.
    pub(super) fn fill_sheet(&mut self, context: &mut Context) -> Outcome {
        self.game.clear_page();
        self.shown.pinned = 0..0;
        let entry = if self.screen == Screen::Sheet { Entry::Sheet } else { Entry::Fields };
        self.add_items(entry, self.sheet.page, sheet::ROWS_PER_PAGE, context)?;
        Ok(Next::Stay)
    }
}
