//! Runs a book: joins its game to the screens and to what is stored.

use super::{App, State};
use crate::book::adventure::{Game, Layout, Play, ROUNDS_AT_ONCE};
use crate::book::code::{Entry, TABS};
use crate::book::page::{Bookmark, Item, MAX_PINNED, kind};
use crate::book::shelf::Book;
use crate::book::{save, saved_games};
use crate::pack::sound::Sound;
use crate::platform::Io;
use crate::quiz::library::Fault;
use crate::screens::Screen;
use crate::screens::book::grid::{self, Grid};
use crate::screens::book::{panel, reader, sheet};
use crate::store::records::Records;
use crate::text::words::Word;
use core::ops::Range;
use rand_core::RngCore;

/// The values of choices that are commands.
pub mod command {
    pub const NEW_GAME: i32 = 0;
    pub const GO_ON: i32 = 1;
    pub const LOAD: i32 = 2;
    pub const BEGIN: i32 = 3;
    pub const EDIT_HERO: i32 = 4;
    pub const RETURN: i32 = 5;
    pub const CLOSE: i32 = 6;
}

/// The tenths of a second that dice tumble.
const TUMBLES: u8 = 6;
/// The tenths of a second that a round shows, in a fight that plays itself out.
const ROUND_PAUSE: u8 = 8;
/// The hero's two names, 16 chips and 16 buttons.
const MAX_FRAME_ITEMS: usize = 34;

/// What the reader's screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Cover,
    Hero,
    Play,
    Talk,
    /// Every chip and button, for those that their rows have no room for.
    All,
}

#[repr(C)]
pub struct Reading {
    pub view: View,
    /// A game has begun, and is saved on leaving.
    pub is_playing: bool,
    /// The list of saves is for saving.
    pub is_to_save: bool,
    pub is_animated: bool,
    pub tumbles: u8,
    /// While a fight plays itself out: how many more rounds it may take, and the ticks until the next.
    rounds_left: u8,
    pause: u8,
    pub tab: u8,
    pub tab_page: u8,
    /// The list goes on beyond this page of it.
    pub has_more: bool,
    /// How many screens the page takes.
    pub screens: u8,
    /// The one that the player has left for a menu, the sheet or a talk.
    pub screen_left: u8,
    /// The field of the hero that is being changed.
    pub field: u8,
    /// Changes with the page.
    pub serial: u16,
    /// The end of the page. The frame's items follow, then the pinned rows, then a list.
    pub end: Bookmark,
    pub pinned: Range<usize>,
    pub chips: Grid,
    pub buttons: Grid,
    pub game: Game,
    pub book: Book,
}

impl Reading {
    pub const EMPTY: Self = Self {
        view: View::Cover,
        is_playing: false,
        is_to_save: false,
        is_animated: false,
        tumbles: 0,
        rounds_left: 0,
        pause: 0,
        tab: 0,
        tab_page: 0,
        has_more: false,
        screens: 0,
        screen_left: 0,
        field: 0,
        serial: 0,
        end: Bookmark::START,
        pinned: 0..0,
        chips: Grid::EMPTY,
        buttons: Grid::EMPTY,
        game: Game::EMPTY,
        book: Book::EMPTY,
    };

    /// Whether dice tumble, or a fight plays itself out.
    pub fn is_moving(&self) -> bool {
        self.tumbles > 0 || self.rounds_left > 0
    }

    pub fn stop_moving(&mut self) {
        (self.tumbles, self.rounds_left) = (0, 0);
    }

    #[inline(never)]
    pub fn items(&self) -> &[Item] {
        self.game.page.part(self.game.first..self.end.items)
    }

    #[inline(never)]
    pub fn frame(&self) -> &[Item] {
        self.game.page.part(self.end.items..self.pinned.start)
    }

    /// The rows of the tab, the sheet or the hero's fields.
    #[inline(never)]
    pub fn list(&self) -> &[Item] {
        self.game.page.part(self.pinned.end..self.game.page.items.len())
    }
}

/// One step on a game, with the stored records.
type Step<'a> = &'a dyn Fn(&mut Play, &mut Records) -> Option<()>;

/// Makes a page of all chips and buttons. A button that can be pressed is a choice.
fn list_chips_and_buttons(play: &mut Play) -> Option<()> {
    play.show_only(Entry::Frame)?;
    let button = if play.game.is_at_leisure() { kind::PRESS } else { kind::MOOD };
    play.game.page.repeat_all(kind::CHIP, kind::LINE);
    play.game.page.repeat_all(kind::BUTTON, button);
    play.say(kind::COMMAND, Word::Continue, command::RETURN);
    Some(())
}

impl App {
    /// Does a step. If the pack turns out to be damaged, that ends the game, and this returns false.
    #[inline(never)]
    pub(crate) fn with_book(&mut self, io: &mut Io, step: Step) -> bool {
        let State { reading: Reading { game, book, .. }, dealer, store, .. } = &mut self.state;
        let (words, scratch) = (&self.look.words, &mut self.scratch);
        let mut play = Play { game, book, storage: io.storage, scratch, words, dealer, loaded_dice: &[] };
        let is_sound = step(&mut play, &mut store.records).is_some();
        if !is_sound {
            dealer.library.report(Fault::Damaged, &book.file);
            self.close_book(io);
            self.go(Screen::Title);
        }
        is_sound
    }

    /// Shows the cover of the book at that place on the shelf.
    #[inline(never)]
    pub(crate) fn take_book(&mut self, place: usize, io: &mut Io) {
        let State { reading, dealer, .. } = &mut self.state;
        let opened = reading.book.open(&dealer.library.shelf.0[place], io.storage, &mut self.scratch);
        if self.with_book(io, &|play, _| opened.and_then(|()| play.prepare())) {
            self.show_view(View::Cover, io);
        }
    }

    /// The id of the book in which a game is in progress.
    pub fn book_in_play(&self) -> Option<u32> {
        self.state.reading.is_playing.then_some(self.state.reading.book.id)
    }

    /// Looks for packs again, and opens the book of that id: at its automatic save, or at its cover.
    pub fn open_book(&mut self, id: u32, goes_on: bool, io: &mut Io) {
        self.close_book(io);
        self.leave_game();
        self.go(Screen::Title);
        self.scan(io);
        if let Some(place) = self.state.dealer.library.shelf.find(id) {
            self.take_book(place, io);
            if goes_on && self.state.screen == Screen::Reader {
                self.load_game(0, io);
            }
        }
        self.settle(io);
    }

    /// Opens one of the panel's tabs.
    pub fn show_tab(&mut self, tab: u8, io: &mut Io) {
        self.state.reading.tab = tab;
        self.fill_panel(io);
        self.settle(io);
    }

    /// Saves a game in progress, and returns whether there was one.
    #[inline(never)]
    pub fn close_book(&mut self, io: &mut Io) -> bool {
        let State { reading, store, .. } = &mut self.state;
        reading.stop_moving();
        if !core::mem::take(&mut reading.is_playing) {
            return false;
        }
        if reading.game.is_over {
            saved_games::delete(&mut store.records, save::key(reading.book.id, 0));
            return false;
        }
        self.save_game(0, io)
    }

    /// Puts the game among the records. The page must be made again afterwards.
    #[inline(never)]
    pub(crate) fn save_game(&mut self, slot: u8, io: &mut Io) -> bool {
        self.with_book(io, &|play, records| {
            play.save(records, slot).map(|()| saved_games::keep_title(records, play.book))
        })
    }

    #[inline(never)]
    pub(crate) fn load_game(&mut self, slot: u8, io: &mut Io) {
        let is_there = core::cell::Cell::new(false);
        if !self.with_book(io, &|play, records| play.load(records, slot).map(|found| is_there.set(found))) {
            return;
        }
        if is_there.get() {
            (self.state.reading.is_playing, self.state.reading.view) = (true, View::Play);
            self.show_page(io);
        } else {
            let [section, _] =
                save::summary(&self.state.store.records, save::key(self.state.reading.book.id, slot));
            self.tell(Word::SaveGone, section, 0);
        }
    }

    /// Makes the page of a view, and shows it.
    #[inline(never)]
    pub(crate) fn show_view(&mut self, view: View, io: &mut Io) {
        self.state.reading.view = view;
        let is_made = self.with_book(io, &|play, records| {
            match view {
                View::Cover => {
                    play.show_only(Entry::Cover)?;
                    if save::summary(records, save::key(play.book.id, 0))[1] > 0 {
                        play.say(kind::COMMAND, Word::GoOn, command::GO_ON);
                    }
                    if !play.book.is_retired {
                        play.say(kind::COMMAND, Word::NewGame, command::NEW_GAME);
                    }
                    if save::has_any(records, play.book.id) {
                        play.say(kind::COMMAND, Word::LoadSaved, command::LOAD);
                    }
                }
                View::Hero => {
                    play.show_only(Entry::Hero)?;
                    play.say(kind::COMMAND, Word::TakeHero, command::BEGIN);
                    play.say(kind::COMMAND, Word::EditHero, command::EDIT_HERO);
                }
                View::Play => play.show()?,
                View::Talk => {
                    play.game.clear_page();
                    play.add_talk()?;
                    if play.game.page.items.is_empty() {
                        play.say(kind::MOOD, Word::Silence, 0);
                    }
                    play.say(kind::COMMAND, Word::Continue, command::RETURN);
                }
                View::All => list_chips_and_buttons(play)?,
            }
            Some(())
        });
        if is_made {
            self.show_page(io);
            if view == View::Play && self.state.reading.screen_left < self.state.reading.screens {
                self.state.page = self.state.reading.screen_left;
                self.refocus();
            }
        }
    }

    #[inline(never)]
    pub(crate) fn choose_in_book(&mut self, choice: Item, io: &mut Io) {
        let State { reading, random, .. } = &mut self.state;
        let is_made = match (choice.kind, choice.value) {
            (kind::COMMAND, command::NEW_GAME) => return self.show_view(View::Hero, io),
            (kind::COMMAND, command::GO_ON) => return self.load_game(0, io),
            (kind::COMMAND, command::LOAD) => return self.show_saves(false),
            (kind::COMMAND, command::EDIT_HERO) => return self.show_list(Screen::Hero, io),
            (kind::COMMAND, command::RETURN) => return self.show_view(View::Play, io),
            (kind::COMMAND, command::CLOSE) => return self.leave_book(io),
            (kind::COMMAND, _) => {
                let seed = random.next_u32();
                reading.view = View::Play;
                let has_begun = self.with_book(io, &|play, _| play.begin(seed));
                self.state.reading.is_playing = has_begun;
                has_begun
            }
            (kind::FIGHT_OUT, _) if reading.is_animated => {
                reading.rounds_left = ROUNDS_AT_ONCE;
                return self.show_round(io, &|play, _| play.choose(&Item::PLAIN_ATTACK));
            }
            _ => {
                (reading.view, reading.tumbles) =
                    (View::Play, if choice.kind == kind::ROLL && reading.is_animated { TUMBLES } else { 0 });
                reading.game.sound = Sound::Silence;
                let is_made = self.with_book(io, &|play, _| play.choose(&choice));
                if choice.kind != kind::UNDO {
                    self.state.sound = self.state.reading.game.sound;
                }
                is_made
            }
        };
        if is_made {
            self.show_page(io);
        }
    }

    /// Lets a tenth of a second pass for the dice, or for a fight that plays itself out.
    #[inline(never)]
    pub(crate) fn tick_in_book(&mut self, io: &mut Io) {
        let reading = &mut self.state.reading;
        if self.state.screen != Screen::Reader {
            // A notice has come between.
            reading.stop_moving();
        } else if reading.tumbles > 0 {
            reading.tumbles -= 1;
        } else if reading.pause > 1 {
            reading.pause -= 1;
        } else {
            self.show_round(io, &|play, _| play.fight_on());
        }
    }

    /// Plays one of the rounds that are left, and shows it for a moment.
    #[inline(never)]
    fn show_round(&mut self, io: &mut Io, round: Step) {
        if self.with_book(io, round) {
            let State { reading, sound, .. } = &mut self.state;
            reading.rounds_left = if reading.game.is_fighting() { reading.rounds_left - 1 } else { 0 };
            reading.pause = ROUND_PAUSE;
            *sound = reading.game.sound;
            self.show_page(io);
        }
    }

    fn leave_book(&mut self, io: &mut Io) {
        self.close_book(io);
        self.go(Screen::Title);
    }

    #[inline(never)]
    pub(crate) fn show_saves(&mut self, is_to_save: bool) {
        self.state.reading.is_to_save = is_to_save;
        self.go(Screen::Saves);
    }

    /// Shows the first screen of the page that has just been made.
    #[inline(never)]
    fn show_page(&mut self, io: &mut Io) {
        let reading = &mut self.state.reading;
        if reading.game.is_over {
            reading.game.page.add(self.look.words.get(Word::TheEnd));
            reading.game.page.close(kind::COMMAND, command::CLOSE);
        }
        (reading.end, reading.serial) = (reading.game.page.bookmark(), reading.serial.wrapping_add(1));
        if self.fill_panel(io) {
            self.state.reading.screens = reader::count_screens(&self.state.reading);
            self.state.page = 0;
            self.stay_on(Screen::Reader);
        }
    }

    /// Makes all that stands around the page's text.
    #[inline(never)]
    pub(crate) fn fill_panel(&mut self, io: &mut Io) -> bool {
        let reading = &mut self.state.reading;
        reading.game.page.cut(reading.end);
        if reading.game.layout == Layout::Fight {
            // A fight has the screen to itself.
            reading.pinned = reading.end.items..reading.end.items;
            return true;
        }
        let Some(start) = self.add_items(Entry::Frame, 0, MAX_FRAME_ITEMS, io) else { return false };
        let Some(end) = self.add_items(Entry::Pinned, 0, MAX_PINNED, io) else { return false };
        let reading = &mut self.state.reading;
        reading.pinned = start..end;
        reading.chips = Grid::of(reading, &grid::CHIPS);
        reading.buttons = Grid::of(reading, &grid::BUTTONS);
        let (tab, page, rows) =
            (TABS[usize::from(reading.tab % 4)], reading.tab_page, panel::tab_rows(reading));
        match self.add_items(tab, page, rows, io) {
            // The list has shrunk.
            Some(count) if count == end && page > 0 => {
                self.state.reading.tab_page = 0;
                self.fill_panel(io)
            }
            result => result.is_some(),
        }
    }

    /// Adds one page of a routine's items, and returns how many items there are then.
    #[inline(never)]
    fn add_items(&mut self, entry: Entry, page: u8, count: usize, io: &mut Io) -> Option<usize> {
        self.state.reading.game.page.window(u16::from(page) * count as u16, count);
        let is_sound = self.with_book(io, &|play, _| play.call(entry));
        let Reading { game: Game { page, .. }, has_more, .. } = &mut self.state.reading;
        // A full window stops all code, so it must not stay.
        *has_more = page.has_more;
        page.cut(page.bookmark());
        is_sound.then_some(page.items.len())
    }

    /// Goes to the sheet or the hero's fields.
    #[inline(never)]
    pub(crate) fn show_list(&mut self, screen: Screen, io: &mut Io) {
        self.go(screen);
        self.state.reading.field = 0;
        self.fill_list(io);
    }

    /// Makes the present page of the sheet or the hero's fields, in place of the book's page.
    #[inline(never)]
    pub(crate) fn fill_list(&mut self, io: &mut Io) {
        let reading = &mut self.state.reading;
        reading.game.clear_page();
        reading.pinned = 0..0;
        let entry = if self.state.screen == Screen::Sheet { Entry::Sheet } else { Entry::Fields };
        self.add_items(entry, self.state.page, sheet::ROWS_PER_PAGE, io);
    }
}
