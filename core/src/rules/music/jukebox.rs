//! Reads the game's music and a question's clip into the loudspeaker's memory, and says which is to be heard.

use crate::pack::recording::{Loading, MUSIC};
use crate::pack::sound::Song;
use crate::pack::{self, Pack};
use crate::platform::{Area, Audio, Cue};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Music {
    Unread,
    Reading,
    Ready,
    /// It is missing or damaged, or there is no memory for it.
    Lacking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clip {
    Silent,
    /// It has been started in this event, and so takes the place of the song that the event leads to.
    JustStarted,
    Started,
}

/// What the loudspeaker has been given.
pub struct Jukebox {
    music: Music,
    /// The offset of a book's module in its pack, or 0 for the game's music.
    module: u32,
    /// The one that has been started, or that a clip stands in for.
    song: Song,
    clip: Clip,
    /// What plays the clip that is loaded.
    clip_cue: Cue,
    loading: Loading,
}

impl Jukebox {
    /// All zeros.
    pub const EMPTY: Self = Self {
        music: Music::Unread,
        module: 0,
        song: Song::Silence,
        clip: Clip::Silent,
        clip_cue: Cue::Silence,
        loading: Loading::NONE,
    };

    /// Whether some of the music has yet to be read.
    pub fn is_reading(&self) -> bool {
        matches!(self.music, Music::Unread | Music::Reading)
    }

    /// Whether giving up the music may free memory.
    pub fn has_memory(&self) -> bool {
        matches!(self.music, Music::Reading | Music::Ready)
    }

    /// Reads a small piece of the music.
    pub fn read_on(&mut self, pack: &mut Pack, audio: &mut dyn Audio, scratch: &mut [u8]) {
        match self.read_piece(pack, audio, scratch) {
            Some(music) => self.music = music,
            None => self.give_up_music(audio),
        }
    }

    fn read_piece(&mut self, pack: &mut Pack, audio: &mut dyn Audio, scratch: &mut [u8]) -> Option<Music> {
        if self.music == Music::Unread {
            let offset = match self.module {
                0 => pack::find(pack.directory(scratch).ok()?, MUSIC)?,
                offset => offset,
            };
            self.loading.begin(pack, offset)?;
        } else {
            self.loading.read_piece(pack, audio.lend(Area::Music, self.loading.length)?, scratch)?;
        }
        Some(if self.loading.is_done() { Music::Ready } else { Music::Reading })
    }

    /// Goes on without music, and frees its memory.
    pub fn give_up_music(&mut self, audio: &mut dyn Audio) {
        self.music = Music::Lacking;
        audio.take_back(Area::Music);
    }

    /// Has a book's module at that offset take the place of the music, or with 0 the game's own again.
    pub fn choose_module(&mut self, offset: u32, audio: &mut dyn Audio) {
        if self.module != offset {
            self.make_room(audio);
            (self.module, self.music) = (offset, Music::Unread);
        }
    }

    /// Frees the music's memory. It is read again when a song is next wanted.
    pub fn make_room(&mut self, audio: &mut dyn Audio) {
        self.drop_clip(audio);
        if self.has_memory() {
            (self.music, self.song) = (Music::Unread, Song::Silence);
            audio.take_back(Area::Music);
        }
    }

    /// To be called after each event. It starts a song, unless that is the one that was wanted before.
    pub fn follow(&mut self, wanted: Song, audio: &mut dyn Audio) {
        if self.clip == Clip::JustStarted {
            (self.clip, self.song) = (Clip::Started, wanted);
        }
        let is_ready = self.music == Music::Ready;
        // Without music, another song still ends a clip.
        let wanted = if is_ready || self.clip == Clip::Started { wanted } else { Song::Silence };
        if wanted != self.song {
            (self.clip, self.song) = (Clip::Silent, if is_ready { wanted } else { Song::Silence });
            let position = self.loading.positions.get((self.song as usize).wrapping_sub(1));
            audio.start(position.map_or(Cue::Silence, |&position| Cue::Song(position)));
        }
    }

    /// Reads the clip at an offset in place of the last one, and returns whether it can be played.
    pub fn load_clip(
        &mut self,
        pack: &mut Pack,
        offset: u32,
        audio: &mut dyn Audio,
        scratch: &mut [u8],
    ) -> bool {
        self.drop_clip(audio);
        match read_clip(pack, offset, audio, scratch) {
            Some(cue) => self.clip_cue = cue,
            None => audio.take_back(Area::Clip),
        }
        self.clip_cue != Cue::Silence
    }

    /// Plays the clip from its start. The song stays silent until the clip is dropped, or a later event
    /// leads to another song.
    pub fn play_clip(&mut self, audio: &mut dyn Audio) {
        if self.clip_cue != Cue::Silence {
            self.clip = Clip::JustStarted;
            audio.start(self.clip_cue);
        }
    }

    /// Ends the clip, and frees its memory.
    pub fn drop_clip(&mut self, audio: &mut dyn Audio) {
        if self.clip != Clip::Silent {
            (self.clip, self.song) = (Clip::Silent, Song::Silence);
        }
        if self.clip_cue != Cue::Silence {
            self.clip_cue = Cue::Silence;
            audio.take_back(Area::Clip);
        }
    }
}

fn read_clip(pack: &mut Pack, offset: u32, audio: &mut dyn Audio, scratch: &mut [u8]) -> Option<Cue> {
    let mut loading = Loading::NONE;
    loading.begin(pack, offset)?;
    let memory = audio.lend(Area::Clip, loading.length)?;
    while !loading.is_done() {
        loading.read_piece(pack, memory, scratch)?;
    }
    Some(if loading.period == 0 { Cue::Module } else { Cue::Wave(loading.period) })
}
