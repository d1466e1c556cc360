//! What a player can do from the title: the quiz, a quiz night, a book, and looking through the mods.
//!
//! Each [`Activity`] owns its screens, state, clock and buffers, and knows no other. Only one is in
//! memory at a time: the Amiga loads its code when it is entered.

pub mod book;
pub mod cards;
mod context;
mod loader;
pub mod night;
mod question_picture;
pub mod quiz;

pub use context::{Context, Message, View};
pub use loader::{AllInMemory, Kind, LoadError, Loader};

use crate::pack::sound::Song;
use crate::platform::{Button, Key, Pad, PadSources, StorageError};
use crate::ui::{Action, Ui};

/// A button that leads into an activity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    /// The choice of a quiz game.
    NewQuiz,
    /// The choice of a pack for a quiz night.
    NewNight,
    /// The quiz night that was saved.
    SavedNight,
    /// The high scores.
    Scores,
    /// The players' statistics.
    Statistics,
    /// The choice of a book.
    Shelf,
    /// The list of mods.
    Mods,
}

impl Entrance {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::NewQuiz | Self::Scores | Self::Statistics => Kind::Quiz,
            Self::NewNight | Self::SavedNight => Kind::Night,
            Self::Shelf => Kind::Book,
            Self::Mods => Kind::Cards,
        }
    }
}

/// Where the shell is to go after an event.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum Next {
    /// On with the activity.
    Stay,
    /// To the title. There is nothing to save.
    Title,
    /// To another activity. There is nothing to save.
    Enter(Entrance),
    /// To the title, but only if the game can be saved.
    SaveAndLeave,
    /// To a notice over the activity, as [`Context::tell`] has worded it.
    Notice,
    /// To the list of all saved games, over the activity.
    SavedGames,
}

/// How safe a game must be before the player may leave it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// There is no game, or none that can be taken up again.
    Nothing,
    /// It must have found room among the records.
    InRecords,
    /// It must have reached the disk.
    OnDisk,
}

/// What the present screen needs of the shell.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// Its clock is running.
    pub ticks: bool,
    /// Its clock is running, and counts in frames.
    pub frames: bool,
    /// It tells the pads apart. Otherwise each works like the cursor keys and Return.
    pub tells_pads_apart: bool,
    /// What counts as a pad.
    pub pads: PadSources,
    /// The music that goes with it.
    pub song: Song,
    /// It takes clicks beside its buttons.
    pub clicks: bool,
    /// A second click would choose for the next player, and must be dropped.
    pub single_clicks: bool,
    /// It has a note for saving, and is a good time for that.
    pub saving: bool,
    /// A name is being typed.
    pub typing: bool,
    /// [`Activity::work_ahead`] has something to do.
    pub spare_time: bool,
    /// [`Activity::play_due_clip`] has something to do.
    pub clip: bool,
}

/// A part of the game with screens of its own.
pub trait Activity {
    /// Shows its first screen.
    fn open(&mut self, entrance: Entrance, context: &mut Context) -> Next;

    /// Describes the present screen.
    fn draw<'a>(&'a self, view: &View<'a>, ui: &mut Ui<'a>);

    /// Does what a button says.
    fn act(&mut self, action: Action, context: &mut Context) -> Next;

    /// Returns the button that a key stands for. A screen that takes typing keeps the key.
    fn press(&mut self, key: Key, context: &mut Context) -> Action {
        context.widgets.press(key)
    }

    /// Shows the present screen again, after the shell has covered it.
    fn resume(&mut self, context: &mut Context) -> Next;

    /// What the present screen needs.
    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The colours of the last so many pens, if the present screen has its own. They are set when the screen is cleared.
    fn own_colours(&self) -> Option<&[u16]> {
        None
    }

    /// The pack and the offset of the module that plays in place of the game's, if there is one.
    fn own_music(&self) -> Option<(&[u8], u32)> {
        None
    }

    /// Takes a click beside its buttons, while [`Needs::clicks`] holds.
    fn click(&mut self, _x: u16, _y: u16, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Lets so many tenths of a second pass.
    fn tick(&mut self, _ticks: u16, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Lets so many frames pass, while [`Needs::frames`] holds.
    fn pass_frames(&mut self, _frames: u16, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Takes a pad's button, while [`Needs::tells_pads_apart`] holds.
    fn press_pad(&mut self, _: Pad, _: Button, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Learns that a pad has dropped out.
    fn lose_pad(&mut self, _: Pad, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Ends an animation because the player has done something, and returns whether there was one.
    fn skip_animation(&mut self) -> bool {
        false
    }

    /// Gets the next screen ready while the players read this one. The game must go the same way without it.
    fn work_ahead(&mut self, _: &mut Context) {}

    /// Reads and plays a clip that has waited for its screen to show. Even a fast platform must let it do this.
    fn play_due_clip(&mut self, _: &mut Context) {}

    /// The file that the platform may read ahead in now. A key then has to wait a moment.
    fn file_ahead(&self) -> Option<&[u8]> {
        None
    }

    /// Puts a game in progress among the records. It stays open.
    fn save(&mut self, _: &mut Context) -> Keep {
        Keep::Nothing
    }

    /// Writes the files that it has beside the slots, just before those are written.
    fn write_files(&mut self, _: &mut Context) -> Result<(), StorageError> {
        Ok(())
    }

    /// Ends what is going on. [`Self::open`] is next, if anything.
    fn close(&mut self, _: &mut Context) {}
}
