//! Reading a gamebook: the shelf, the pages, the hero's sheet and the saves.

mod choices;
mod clock;
mod media;
mod pages;
mod screens;

use super::{Activity, Context, Entrance, Keep, Needs, Next, View};
use crate::catalog::Fault;
use crate::pack::assets::{self, Assets};
use crate::pack::dice::{self, DICE};
use crate::pack::sound::Song;
use crate::platform::{COLOURS, Key};
use crate::rules::book::adventure::{Game, Layout, Play};
use crate::rules::book::code::Entry;
use crate::rules::book::dice::Loaded;
use crate::rules::book::edition::Book;
use crate::rules::book::quick::QuickLoop;
use crate::rules::book::{Failure, save, saved_games};
use crate::store::records::Records;
use crate::text::dictionary::Dictionary;
use crate::ui::{Action, Ui};
use clock::Clock;
use media::Media;
use pages::{Content, Sheet, Shown};
use screens::{Screen, Screens};

/// The open book, its game, and what shows of them.
///
/// The 68000 reaches the first 32 KB of a structure most cheaply, so the small parts come first.
#[repr(C)]
pub struct Reader {
    screen: Screen,
    screens: Screens,
    quick_loop: Option<QuickLoop>,
    /// A game has begun, and is saved on leaving.
    is_playing: bool,
    /// Saving has used the page's room.
    is_page_lost: bool,
    /// The open book's, if it has one.
    palette: heapless::Vec<u16, COLOURS>,
    clock: Clock,
    media: Media,
    shown: Shown,
    sheet: Sheet,
    game: Game,
    book: Book,
    dictionary: Dictionary,
    dice: [u8; dice::MAX_BYTES],
}

/// The book's code or pack has failed. The player will be told at the title.
struct Broken;

/// Where to go after work on the book.
type Outcome = Result<Next, Broken>;

/// One step on a game, with the stored records.
type Step<'a> = &'a dyn Fn(&mut Play, &mut Records) -> Result<(), Failure>;

impl Reader {
    /// All zeros, so that it takes no room in the Amiga's files. [`Self::set_quick_loop`] must follow.
    #[allow(clippy::declare_interior_mutable_const, reason = "it only gives a reader its first state")]
    pub const EMPTY: Self = Self {
        screen: Screen::Shelf,
        screens: Screens::EMPTY,
        quick_loop: None,
        is_playing: false,
        is_page_lost: false,
        palette: heapless::Vec::new(),
        clock: Clock::STOPPED,
        media: Media::NONE,
        shown: Shown::EMPTY,
        sheet: Sheet::EMPTY,
        game: Game::EMPTY,
        book: Book::EMPTY,
        dictionary: Dictionary::EMPTY,
        dice: [0; dice::MAX_BYTES],
    };

    /// Gives it the loop that runs the machine's quick instructions.
    pub fn set_quick_loop(&mut self, quick_loop: QuickLoop) {
        self.quick_loop = Some(quick_loop);
    }

    /// The id of the book in which a game is in progress.
    pub(crate) fn book_in_play(&self) -> Option<u32> {
        self.is_playing.then_some(self.book.id)
    }

    /// For tests: the screen that shows, or the kind of page.
    pub(crate) fn screen_name(&self) -> &dyn core::fmt::Debug {
        match (self.shown.content, self.game.layout) {
            _ if self.screen != Screen::Page => &self.screen,
            (_, Layout::Map) => &"Map",
            (_, Layout::Fight) if screens::steering::can_steer(self) => &"Battlefield",
            (_, Layout::Fight) => &"Fight",
            (Content::Play, _) if screens::page::way_back(self).is_some() => &"List",
            (Content::Play, _) => &"Page",
            (Content::Cover, _) => &"Cover",
            (Content::Hero, _) => &"Offer",
            (Content::Talk, _) => &"Talk",
            (Content::All, _) => &"All",
            (Content::Album, _) => &"Album",
            (Content::Past(_), _) => &"Past",
        }
    }

    fn shows_ambush(&self) -> bool {
        self.shown.content == Content::Play && self.game.is_ambush_due()
    }

    /// Opens the book at that place on the shelf: at its automatic save, or at its cover.
    pub(crate) fn open_at(&mut self, place: usize, goes_on: bool, context: &mut Context) -> Next {
        let mut outcome = self.take_book(place, context);
        if goes_on && outcome.is_ok() {
            outcome = self.load_game(0, context);
        }
        self.conclude(outcome, context)
    }

    /// Opens one of the panel's tabs.
    pub(crate) fn show_tab(&mut self, tab: u8, page: u8, context: &mut Context) -> Next {
        (self.shown.tab, self.shown.tab_page) = (tab, page);
        let outcome = self.fill_panel(context).map(|()| Next::Stay);
        self.conclude(outcome, context)
    }

    /// Shows a screen from scratch.
    fn go(&mut self, screen: Screen, context: &mut Context) -> Outcome {
        self.screen = screen;
        context.widgets.open(screens::first_focus(self));
        Ok(Next::Stay)
    }

    /// A broken book ends its game, which is saved as it was before the step that failed.
    fn conclude(&mut self, outcome: Outcome, context: &mut Context) -> Next {
        outcome.unwrap_or_else(|Broken| {
            self.save(context);
            Next::Title
        })
    }

    /// Does a step, or reports why it has failed.
    fn with_book(&mut self, context: &mut Context, step: Step) -> Result<(), Broken> {
        let mut play = Play {
            game: &mut self.game,
            book: &self.book,
            storage: context.packs.storage,
            scratch: context.packs.scratch,
            words: &context.assets.words,
            dictionary: &mut self.dictionary,
            riddles: context.packs.catalog,
            loaded_dice: Loaded::default(),
            quick_loop: self.quick_loop.expect("the loader has set it"),
        };
        let fault = match step(&mut play, &mut context.store.records) {
            Ok(()) => return Ok(()),
            Err(Failure::Damaged) => Fault::Damaged,
            Err(Failure::BadCode) => Fault::BadCode,
        };
        context.packs.catalog.report.set(fault, &self.book.file);
        Err(Broken)
    }

    /// Shows the cover of the book at that place on the shelf.
    fn take_book(&mut self, place: usize, context: &mut Context) -> Outcome {
        let packs = &mut context.packs;
        let opened = self.book.open(&packs.catalog.shelf.0[place], packs.storage, packs.scratch);
        self.with_book(context, &|play, records| {
            opened.ok_or(Failure::Damaged)?;
            play.game.album.load(records, play.book.id);
            play.show_only(Entry::Palette)
        })?;
        self.palette.clear();
        for item in &self.game.page.items {
            let _ = self.palette.push(item.value as u16);
        }
        self.return_to_cover(context)
    }

    /// Drops a game that hasn't begun, and readies the book's own hero.
    fn return_to_cover(&mut self, context: &mut Context) -> Outcome {
        self.is_playing = false;
        self.with_book(context, &|play, _| play.prepare())?;
        self.show(Content::Cover, context)
    }

    fn store_album(&self, context: &mut Context) {
        if self.is_playing {
            self.game.album.store(&mut context.store.records, self.book.id, context.packs.scratch);
        }
    }

    /// Puts the game among the records. The page must be made again afterwards.
    fn save_game(&mut self, slot: u8, context: &mut Context) -> Result<(), Broken> {
        self.is_page_lost = true;
        self.store_album(context);
        self.with_book(context, &|play, records| {
            play.save(records, slot).map(|()| saved_games::keep_title(records, play.book))
        })
    }
}

impl Activity for Reader {
    fn open(&mut self, _: Entrance, context: &mut Context) -> Next {
        let offset = context.assets.offset(DICE).unwrap_or(u32::MAX);
        if self.dice[..2] == [0, 0]
            && Assets::pack(context.packs.storage).chunk(offset, &mut self.dice).is_none()
        {
            self.dice.fill(0);
            context.packs.catalog.report.set(Fault::Damaged, assets::FILE.as_bytes());
            return Next::Title;
        }
        let outcome = self.go(Screen::Shelf, context);
        self.conclude(outcome, context)
    }

    fn draw<'a>(&'a self, view: &View<'a>, ui: &mut Ui<'a>) {
        screens::draw(self, view, ui);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let outcome = screens::act(self, action, context);
        self.conclude(outcome, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Action {
        screens::press(self, key, context.widgets)
    }

    fn resume(&mut self, context: &mut Context) -> Next {
        let outcome = if self.is_page_lost && self.screen != Screen::Saves {
            self.show(self.shown.content, context)
        } else {
            self.go(self.screen, context)
        };
        self.conclude(outcome, context)
    }

    fn needs(&self) -> Needs {
        Needs {
            // A key may have stopped the clock before an ambush.
            ticks: self.clock.is_running()
                || (self.game.layout == Layout::Fight && self.screen == Screen::Page && self.shows_ambush()),
            frames: self.game.is_walking(),
            clicks: self.screen == Screen::Page && screens::steering::can_steer(self),
            song: if self.own_music().is_some() { Song::Title } else { Song::Silence },
            saving: self.screen == Screen::Saves,
            clip: self.media.is_clip_due(),
            typing: self.screen == Screen::Naming,
            ..Needs::default()
        }
    }

    fn own_colours(&self) -> Option<&[u16]> {
        (self.screen != Screen::Shelf && !self.palette.is_empty()).then_some(&self.palette)
    }

    fn own_music(&self) -> Option<(&[u8], u32)> {
        self.media.tune().filter(|_| self.screen != Screen::Shelf).map(|offset| (&self.book.file[..], offset))
    }

    fn play_due_clip(&mut self, context: &mut Context) {
        self.play_clip(context);
    }

    fn file_ahead(&self) -> Option<&[u8]> {
        let is_reading = self.screen == Screen::Page && self.game.layout == Layout::Text;
        (is_reading && !self.clock.is_running()).then_some(&self.book.file)
    }

    fn click(&mut self, x: u16, y: u16, context: &mut Context) -> Next {
        let Some(spot) = screens::page::spot_at(self, x, y) else { return Next::Stay };
        let outcome = self.head_for(spot, context);
        self.conclude(outcome, context)
    }

    fn pass_frames(&mut self, _: u16, context: &mut Context) -> Next {
        let outcome = self.walk_on(context);
        self.conclude(outcome, context)
    }

    fn tick(&mut self, _: u16, context: &mut Context) -> Next {
        let outcome = if self.clock.tick() { self.fight_on(context) } else { Ok(Next::Stay) };
        self.conclude(outcome, context)
    }

    fn skip_animation(&mut self) -> bool {
        self.game.stop_walking();
        core::mem::replace(&mut self.clock, Clock::STOPPED).is_running()
    }

    fn save(&mut self, context: &mut Context) -> Keep {
        let is_under_way = self.is_playing && self.game.has_begun() && !self.game.is_over;
        if is_under_way && self.save_game(0, context).is_ok() { Keep::OnDisk } else { Keep::Nothing }
    }

    fn close(&mut self, context: &mut Context) {
        if self.is_playing && self.game.is_over {
            saved_games::delete(&mut context.store.records, save::key(self.book.id, 0));
            self.store_album(context);
        }
        (self.is_playing, self.is_page_lost, self.clock) = (false, false, Clock::STOPPED);
    }
}
