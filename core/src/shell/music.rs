//! Plays the song that the screen asks for.

use super::App;
use super::screens::Base;
use crate::activities::Loader;
use crate::pack::Pack;
use crate::pack::recording::MUSIC_FILE;
use crate::pack::sound::Song;
use crate::platform::Io;

impl<L: Loader> App<L> {
    /// That of the screen under any overlay.
    fn wanted_song(&mut self) -> Song {
        match self.shell.base {
            _ if self.shell.store.settings.is_music_off || self.shell.shows_picture => Song::Silence,
            Base::Title | Base::Starting | Base::Loading => Song::Title,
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
            if song != Song::Silence {
                let offset = self.activity().and_then(|it| it.own_music()).map_or(0, |(_, offset)| offset);
                self.shell.jukebox.choose_module(offset, *audio);
            }
            self.shell.jukebox.follow(song, *audio);
        }
    }

    /// Reads a clip that is due, or a piece of the music if a song is waiting for it. Returns whether it did.
    pub fn read_music(&mut self, io: &mut Io) -> bool {
        if self.needs().clip {
            self.with_activity(io, &mut |activity, context| activity.play_due_clip(context));
            self.follow_song(io);
            return true;
        }
        let Some(audio) = &mut io.audio else { return false };
        let is_needed = self.shell.jukebox.is_reading() && self.wanted_song() != Song::Silence;
        if is_needed {
            let own = self
                .loader
                .loaded()
                .and_then(|it| it.own_music())
                .filter(|_| self.shell.base == Base::Activity);
            let name = own.map_or(MUSIC_FILE.as_bytes(), |(name, _)| name);
            self.shell.jukebox.read_on(
                &mut Pack { storage: io.storage, name },
                *audio,
                &mut self.shell.scratch,
            );
            self.follow_song(io);
        }
        is_needed
    }
}
