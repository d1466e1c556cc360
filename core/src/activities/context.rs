//! What the shell lends to an activity.

use super::Next;
use crate::catalog::{Catalog, Packs};
use crate::pack::assets::Assets;
use crate::pack::sound::Sound;
use crate::platform::{Audio, Canvas};
use crate::random::Random;
use crate::rules::music::Jukebox;
use crate::store::Store;
use crate::text::words::Word;
use crate::ui::Widgets;

/// The text of a notice. Its arguments are the catalog's faulty file, and the two numbers.
#[derive(Clone, Copy)]
pub struct Message {
    pub(crate) word: Word,
    pub(crate) numbers: [u32; 2],
}

/// What an activity may use and change for one event.
pub struct Context<'a> {
    pub(crate) packs: Packs<'a>,
    pub(crate) store: &'a mut Store,
    pub(crate) widgets: &'a mut Widgets,
    pub(crate) assets: &'a Assets,
    pub(crate) random: &'a mut Random,
    pub(crate) canvas: &'a mut dyn Canvas,
    pub(crate) audio: Option<&'a mut dyn Audio>,
    pub(crate) jukebox: &'a mut Jukebox,
    pub(crate) message: &'a mut Message,
    /// A full-screen picture is open. The shell closes it with the next key or click.
    pub(crate) shows_picture: &'a mut bool,
    /// The platform has real time, so dice may tumble.
    pub(crate) is_animated: bool,
}

impl Context<'_> {
    /// Words a notice, with two numbers for its text.
    pub(crate) fn tell(&mut self, word: Word, first: u32, second: u32) -> Next {
        *self.message = Message { word, numbers: [first, second] };
        Next::Notice
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        if let Some(audio) = &mut self.audio
            && sound != Sound::Silence
            && !self.store.settings.is_muted
        {
            audio.play(self.assets.tune(sound));
        }
    }

    /// Whether there is a loudspeaker, and the effects are on.
    pub fn can_play_clips(&self) -> bool {
        self.audio.is_some() && !self.store.settings.is_muted
    }

    /// Reads the clip at an offset in a bank's pack, in place of the last one. Returns false if it is
    /// damaged, or there is no memory for it.
    pub fn load_clip(&mut self, bank: usize, offset: u32) -> bool {
        let (Some(audio), Some(bank)) = (&mut self.audio, self.packs.catalog.banks.get(bank)) else {
            return false;
        };
        self.jukebox.load_clip(&mut bank.pack(self.packs.storage), offset, *audio, self.packs.scratch)
    }

    /// Plays the clip from its start. The song stays silent until the clip is dropped, or a later event
    /// leads to another song.
    pub fn play_clip(&mut self) {
        if let Some(audio) = &mut self.audio {
            self.jukebox.play_clip(*audio);
        }
    }

    /// Ends the clip, and frees its memory. Leaving the activity does so too.
    pub fn drop_clip(&mut self) {
        if let Some(audio) = &mut self.audio {
            self.jukebox.drop_clip(*audio);
        }
    }

    /// Notes a change of the settings, names or high scores.
    pub(crate) fn commit(&mut self) {
        self.store.commit(self.packs.scratch);
    }
}

/// What a screen may show beside its activity's own state.
pub struct View<'a> {
    pub(crate) store: &'a Store,
    pub(crate) catalog: &'a Catalog,
    /// The disk is being written.
    pub(crate) is_saving: bool,
}
