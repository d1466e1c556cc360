//! The whole program: the title, notices, saving, and which activity runs.

mod about;
mod entering;
mod events;
mod host;
mod inspecting;
mod leaving;
mod music;
mod notice;
pub mod replay;
mod saved_games;
mod saving;
mod screens;
mod start;
mod title;
mod trouble;

pub use start::fatal_message;

use crate::activities::{Activity, AllInMemory, Context, Loader, Message};
use crate::catalog::{Catalog, Packs};
use crate::pack::assets::Assets;
use crate::pack::{MAX_CHUNK, Scratch};
use crate::platform::{Font, Io};
use crate::random::Random;
use crate::rules::music::Jukebox;
use crate::store::Store;
use crate::text::words::Word;
use crate::ui::Widgets;
use leaving::Exit;
use screens::{Base, Overlay};

/// What a platform is to do after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Wait for the next one.
    Continue,
    /// End the program: all is saved. If events go on, the title screen is next.
    Quit,
}

/// The game. It is large: a platform keeps it in static memory or on the heap.
#[repr(C)]
pub struct App<L = AllInMemory> {
    loader: L,
    shell: Shell,
}

/// All that stays in memory, whichever activity runs.
///
/// The 68000 reaches the first 32 KB of a structure most cheaply, so the small parts come first.
#[repr(C)]
struct Shell {
    base: Base,
    overlay: Overlay,
    /// The text of the notice, while that is the overlay.
    message: Message,
    /// Where the player was going when the game couldn't be saved.
    exit: Exit,
    among_saves: saved_games::Place,
    saving: saving::State,
    told: trouble::Told,
    /// When the last click came, in tenths of a second.
    last_click: Option<u32>,
    is_animated: bool,
    /// A picture or a book has chosen some of the colours that show.
    has_picture_colours: bool,
    /// A full-screen picture covers the screen.
    shows_picture: bool,
    random: Random,
    jukebox: Jukebox,
    widgets: Widgets,
    catalog: Catalog,
    store: Store,
    assets: Assets,
    scratch: Scratch,
}

impl Shell {
    /// Lends all to an activity, or to one of the shell's own screens.
    #[inline(always)]
    fn context<'a>(&'a mut self, io: &'a mut Io) -> Context<'a> {
        Context {
            packs: Packs { catalog: &mut self.catalog, storage: io.storage, scratch: &mut self.scratch },
            store: &mut self.store,
            widgets: &mut self.widgets,
            assets: &self.assets,
            random: &mut self.random,
            canvas: io.canvas,
            audio: match &mut io.audio {
                Some(audio) => Some(*audio),
                None => None,
            },
            jukebox: &mut self.jukebox,
            message: &mut self.message,
            shows_picture: &mut self.shows_picture,
            is_animated: self.is_animated,
        }
    }
}

impl<L: Loader> App<L> {
    /// With an empty loader, it is all zeros, and takes no room in the Amiga's executable.
    pub const fn new(loader: L) -> Self {
        let shell = Shell {
            base: Base::Title,
            overlay: Overlay::None,
            message: Message { word: Word::MenuGame, numbers: [0; 2] },
            exit: Exit::None,
            among_saves: saved_games::Place::START,
            saving: saving::State::IDLE,
            told: trouble::Told::NOTHING,
            last_click: None,
            is_animated: false,
            has_picture_colours: false,
            shows_picture: false,
            random: Random::new(0),
            jukebox: Jukebox::EMPTY,
            widgets: Widgets::EMPTY,
            catalog: Catalog::EMPTY,
            store: Store::EMPTY,
            assets: Assets::EMPTY,
            scratch: [0; MAX_CHUNK],
        };
        Self { loader, shell }
    }

    /// Lets dice tumble and fights play out round by round, on a platform that has real time. Any key
    /// or click ends that.
    pub fn animate(&mut self) {
        self.shell.is_animated = true;
    }

    /// Nothing is left to chance before a game starts, so any time until then will do.
    pub fn seed(&mut self, seed: u32) {
        self.shell.random = Random::new(seed);
    }

    /// Gives the activity's memory back, for good.
    pub fn unload(&mut self) {
        self.shell.base = Base::Title;
        self.loader.unload();
    }

    /// The font of ordinary text, for what a platform draws itself.
    pub fn text_font(&self) -> Font<'_> {
        self.shell.assets.font(false)
    }

    /// The activity that runs, whether or not an overlay covers it.
    fn activity(&mut self) -> Option<&mut dyn Activity> {
        if self.shell.base == Base::Activity { self.loader.loaded() } else { None }
    }

    /// Lets the activity that is loaded do something.
    fn with_activity(&mut self, io: &mut Io, work: &mut dyn FnMut(&mut dyn Activity, &mut Context)) {
        if let Some(activity) = self.loader.loaded() {
            work(activity, &mut self.shell.context(io));
        }
    }
}
