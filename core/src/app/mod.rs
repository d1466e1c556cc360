//! The whole program: it takes events, and draws, reads and writes through the platform.

pub(crate) mod leaving;
mod navigation;
mod play;
pub(crate) mod reading;
mod saving;

use crate::book::save;
use crate::pack::look::{self, Look};
use crate::pack::sound::Sound;
use crate::pack::{MAX_CHUNK, PackError, Scratch};
use crate::platform::{DiskPrompt, Event, Font, Io, MenuItem, Storage};
use crate::quiz::dealer::Dealer;
use crate::quiz::game::{Game, Mode};
use crate::quiz::library::{Fault, Library};
use crate::quiz::player::Choice;
use crate::random::Random;
use crate::screens::book::saved_games;
use crate::screens::names::Purpose;
use crate::screens::notice::Notice;
use crate::screens::{self, Screen};
use crate::store::Store;
use crate::store::names::Name;
use crate::text::words::Word;
use crate::ui::{self, Damaged, NO_ACTION, Widgets};
use leaving::Exit;
use reading::Reading;

/// Why the game can't start, in words that need no pack.
pub fn fatal_message(error: PackError) -> &'static str {
    match error {
        PackError::NoPack => "Game.pack is missing or damaged.",
        PackError::Damaged => "Game.pack is damaged.",
        PackError::OtherVersion => "Game.pack is for another version.",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// All is saved. If events go on, the title screen is next.
    Quit,
}

/// It is large: a platform keeps it in static memory or on the heap.
///
/// The 68000 reaches the first 32 KB of a structure most cheaply, so the small parts come first.
#[repr(C)]
pub struct App {
    pub(crate) widgets: Widgets,
    pub(crate) state: State,
    pub(crate) look: Look,
    pub(crate) scratch: Scratch,
}

/// All that the screens show.
#[repr(C)]
pub(crate) struct State {
    pub screen: Screen,
    /// The screen under an overlay.
    pub beneath: Screen,
    pub page: u8,
    pub notice: Notice,
    pub among_saves: saved_games::Place,
    pub is_loading: bool,
    pub is_saving: bool,
    /// The last attempt to save failed.
    pub is_unsaved: bool,
    /// The player knows that nothing can be saved, or that a picture is damaged.
    pub knows_of_lock: bool,
    pub knows_of_picture: bool,
    pub typed_digit: u8,
    /// The seat that is being given a name.
    pub seat: u8,
    pub purpose: Purpose,
    /// The name that is being typed or deleted.
    pub draft: Name,
    pub is_shifted: bool,
    /// Whose statistics show.
    pub shown_name: u8,
    pub is_playing: bool,
    /// What can be done for the next screen has been tried.
    pub has_worked_ahead: bool,
    /// What the platform is yet to play.
    pub sound: Sound,
    pub card_length: usize,
    /// What a card's button has asked of the platform, or 0.
    pub request: u16,
    pub night_bank: usize,
    /// Counts the questions asked.
    pub serial: u32,
    pub random: Random,
    pub game: Game,
    pub dealer: Dealer,
    pub store: Store,
    pub reading: Reading,
}

impl App {
    /// All zeros, so that it takes no room in the Amiga's executable.
    pub const EMPTY: Self = Self {
        state: State {
            screen: Screen::Title,
            beneath: Screen::Title,
            page: 0,
            notice: Notice::NONE,
            among_saves: saved_games::Place::START,
            is_loading: false,
            is_saving: false,
            is_unsaved: false,
            knows_of_lock: false,
            knows_of_picture: false,
            typed_digit: 0,
            seat: 0,
            purpose: Purpose::Choose,
            draft: Name::NONE,
            is_shifted: false,
            shown_name: 0,
            is_playing: false,
            has_worked_ahead: false,
            sound: Sound::Silence,
            card_length: 0,
            request: 0,
            night_bank: 0,
            serial: 0,
            random: Random::new(0),
            game: Game::EMPTY,
            dealer: Dealer::EMPTY,
            store: Store::EMPTY,
            reading: Reading::EMPTY,
        },
        widgets: Widgets::EMPTY,
        look: Look::EMPTY,
        scratch: [0; MAX_CHUNK],
    };

    /// Loads what is stored and shows the title, in the stored language unless one is given.
    #[inline(never)]
    pub fn start(&mut self, language: &[u8], io: &mut Io) -> Result<(), PackError> {
        self.state.store.load(io.storage);
        let mut tag = look::Tag::new();
        crate::bytes::assign(
            &mut tag,
            if language.is_empty() { &self.state.store.settings.language } else { language },
        );
        self.load_packs(&tag, io)?;
        self.refocus();
        self.settle(io);
        Ok(())
    }

    /// Reads the packs again after they have changed, and shows a card with the focus where it was.
    pub fn reload(&mut self, card: u16, io: &mut Io) -> Result<(), PackError> {
        let focus = self.widgets.focus;
        self.load_packs(&self.look.language.clone(), io)?;
        screens::cards::open(self, card, io);
        self.widgets.focus = focus;
        self.settle(io);
        Ok(())
    }

    /// A language may have left with its mod. Then the first will do.
    fn load_packs(&mut self, language: &[u8], io: &mut Io) -> Result<(), PackError> {
        self.look.load(io.storage, &mut self.scratch)?;
        if self.speak(language, io) || self.speak(&[], io) { Ok(()) } else { Err(PackError::Damaged) }
    }

    /// What the last event has asked of the platform by way of a card.
    pub fn take_request(&mut self) -> Option<u16> {
        Some(core::mem::take(&mut self.state.request)).filter(|&request| request != 0)
    }

    /// Lets dice tumble and fights play out round by round, on a platform that has real time. Any key
    /// or click ends that.
    pub fn animate(&mut self) {
        self.state.reading.is_animated = true;
    }

    /// Nothing is left to chance before a game starts, so any time until then will do.
    pub fn seed(&mut self, seed: u32) {
        self.state.random = Random::new(seed);
    }

    #[inline(never)]
    pub fn handle(&mut self, event: Event, io: &mut Io) -> Flow {
        let mut action = NO_ACTION;
        if self.state.reading.is_moving() && !matches!(event, Event::Tick(_) | Event::Pointer(..)) {
            self.state.reading.stop_moving();
            self.draw(io);
        }
        match event {
            Event::Key(key) => action = screens::press(self, key),
            Event::Click(x, y) | Event::Pointer(x, y) => {
                let (under, is_click) = (self.widgets.action_at(x, y), matches!(event, Event::Click(..)));
                if under == NO_ACTION || (under == self.widgets.focus && !is_click) {
                    return Flow::Continue;
                }
                self.widgets.focus = under;
                action = if is_click { under } else { NO_ACTION };
            }
            Event::Tick(_) if !self.wants_ticks() => return Flow::Continue,
            Event::Tick(_) if self.state.reading.is_moving() => self.tick_in_book(io),
            Event::Tick(ticks) => {
                if self.state.game.pass_time(ticks) {
                    self.choose(Choice::Nothing);
                }
            }
            Event::Menu(MenuItem::About) if self.state.screen == Screen::Notice => {}
            Event::Menu(MenuItem::About) => self.cover(Screen::About),
            Event::Menu(MenuItem::Title) => self.leave(Exit::Title, io),
            Event::Menu(MenuItem::Quit) | Event::Close => self.leave(Exit::Quit, io),
        }
        if action != NO_ACTION {
            screens::act(self, action, io);
        }
        self.settle(io)
    }

    /// Whether a clock is running.
    pub fn wants_ticks(&self) -> bool {
        self.state.reading.is_moving()
            || (self.state.screen == Screen::Question && self.state.game.is_clock_running())
    }

    /// If not, a platform drops the second click, which would choose for the next player.
    /// A host does take down one answer after another.
    pub fn wants_double_clicks(&self) -> bool {
        let State { screen, game, .. } = &self.state;
        match screen {
            Screen::Question => game.revealed || game.rules.mode == Mode::Night,
            screen => *screen != Screen::Wager,
        }
    }

    pub fn wants_german_keys(&self) -> bool {
        self.state.store.settings.german_keys
    }

    pub fn text_font(&self) -> Font<'_> {
        self.look.font(false)
    }

    /// The name of a word that has been too long for its place since this was last asked.
    pub fn take_clipped(&mut self) -> Option<&'static str> {
        let number = core::mem::take(&mut self.widgets.clipped);
        (number > 0).then(|| crate::text::words::NAMES[usize::from(number)])
    }

    /// For tests: whether each hotkey on the screen means one thing.
    pub fn has_distinct_hotkeys(&self) -> bool {
        self.widgets.have_distinct_hotkeys()
    }

    /// For tests: draws the present screen from scratch.
    pub fn redraw(&mut self, io: &mut Io) {
        self.widgets.clear();
        self.draw(io);
    }

    /// Returns to the title in another language, if there is one with that tag. Any will do for
    /// an empty tag.
    #[inline(never)]
    pub(crate) fn speak(&mut self, tag: &[u8], io: &mut Io) -> bool {
        if self.look.speak(tag, io.storage, &mut self.scratch).is_none() {
            return false;
        }
        self.close_book(io);
        self.leave_game();
        self.state.screen = Screen::Title;
        self.widgets.clear();
        let word = |word| self.look.words.get(word);
        io.canvas.dress(
            &self.look.palette,
            &[word(Word::MenuGame), word(Word::MenuAbout), word(Word::MenuTitle), word(Word::MenuQuit)],
        );
        io.storage.set_prompt(&DiskPrompt {
            request: word(Word::InsertDisk),
            try_again: word(Word::DiskIsBack),
            quit: word(Word::MenuQuit),
        });
        self.state.is_loading = true;
        self.draw(io);
        self.state.is_loading = false;
        self.scan(io);
        true
    }

    fn scan(&mut self, io: &mut Io) {
        self.look_for_packs(Library::scan, io);
    }

    /// Runs one of the library's searches, in the present language.
    #[inline(never)]
    fn look_for_packs(
        &mut self,
        search: fn(&mut Library, &mut dyn Storage, [&[u8]; 2], &mut Scratch),
        io: &mut Io,
    ) {
        let languages = [self.look.words.get(Word::QuestionLanguage), &self.look.language];
        let State { dealer, store, .. } = &mut self.state;
        search(&mut dealer.library, io.storage, languages, &mut self.scratch);
        let shelf = &mut dealer.library.shelf.0;
        while let Some(place) =
            shelf.iter().position(|book| book.is_retired && !save::has_any(&store.records, book.id))
        {
            shelf.remove(place);
        }
    }

    #[inline(never)]
    pub(crate) fn draw(&mut self, io: &mut Io) {
        let damaged =
            ui::draw(&mut self.widgets, &self.look, io, &mut self.scratch, &self.state, screens::draw);
        let State { knows_of_picture, dealer, reading, .. } = &mut self.state;
        if damaged != Damaged::Nothing && !core::mem::replace(knows_of_picture, true) {
            dealer.library.report(
                Fault::Damaged,
                if damaged == Damaged::Look { look::FILE.as_bytes() } else { &reading.book.file },
            );
        }
    }
}
