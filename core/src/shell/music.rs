//! Plays the song that the screen asks for.

use super::App;
use super::screens::Base;
use crate::activities::Loader;
use crate::pack::sound::Song;
use crate::platform::Io;

impl<L: Loader> App<L> {
    /// That of the screen under any overlay.
    fn wanted_song(&mut self) -> Song {
        match self.shell.base {
            _ if self.shell.store.settings.is_music_off || self.shell.shows_picture => Song::Silence,
            Base::Title | Base::Loading => Song::Title,
            Base::Activity => self.loader.loaded().map_or(Song::Silence, |activity| activity.needs().song),
            Base::Leaving => Song::Silence,
        }
    }

    pub(super) fn follow_song(&mut self, io: &mut Io) {
        if let Some(audio) = &mut io.audio {
            if self.shell.base != Base::Activity {
                self.shell.jukebox.drop_clip(*audio);
            }
            let song = self.wanted_song();
            self.shell.jukebox.follow(song, *audio);
        }
    }

    /// Reads a piece of the music if a song is waiting for it, and returns whether it did.
    pub fn read_music(&mut self, io: &mut Io) -> bool {
        let Some(audio) = &mut io.audio else { return false };
        let is_needed = self.shell.jukebox.is_reading() && self.wanted_song() != Song::Silence;
        if is_needed {
            self.shell.jukebox.read_on(io.storage, *audio, &mut self.shell.scratch);
            self.follow_song(io);
        }
        is_needed
    }
}
