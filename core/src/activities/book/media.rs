//! A book's full-screen pictures, tunes and sounds. Only one of them is in memory at a time.

use super::screens::rows::nth;
use super::{Broken, Reader};
use crate::activities::Context;
use crate::catalog::Fault;
use crate::pack::{Pack, picture};
use crate::rules::book::code::Entry;
use crate::rules::book::page::ItemKind;
use crate::rules::book::state::slot;

pub struct Media {
    /// The offset of the module that goes with the page, or 0.
    tune: u32,
    /// A sound has taken its place, until the next choice.
    has_clip: bool,
    /// The address of that sound while it has yet to be read, which happens once its page shows. Otherwise 0.
    due_clip: u32,
    /// The turn in which a picture or a sound has last been started, and its address.
    last: (i32, i32),
}

impl Media {
    pub const NONE: Self = Self { tune: 0, has_clip: false, due_clip: 0, last: (0, 0) };

    pub fn is_clip_due(&self) -> bool {
        self.due_clip != 0
    }

    pub fn tune(&self) -> Option<u32> {
        (self.tune != 0 && !self.has_clip).then_some(self.tune)
    }
}

impl Reader {
    /// Asks the book which tune goes with the page that has just been made.
    pub(super) fn find_tune(&mut self, context: &mut Context) -> Result<(), Broken> {
        (self.media.tune, self.media.due_clip) = (0, 0);
        if self.book.has(Entry::Music) {
            let end = self.game.page.bookmark();
            self.with_book(context, &|play, _| play.call(Entry::Music))?;
            self.media.tune = self.game.page.items.get(end.items).map_or(0, |item| item.value as u32);
            self.game.page.cut(end);
        }
        Ok(())
    }

    /// Opens the page's full-screen picture, or else makes its sound due, unless that has been done in this turn.
    pub(super) fn start_media(&mut self, context: &mut Context) {
        if core::mem::take(&mut self.media.has_clip) {
            context.drop_clip();
        }
        let clip = || nth(self.items(), ItemKind::Clip, 0).filter(|_| context.can_play_clips());
        let Some(&item) = nth(self.items(), ItemKind::FullPicture, 0).or_else(clip) else { return };
        let this = (self.game.state.get(slot::TURN), item.value);
        if core::mem::replace(&mut self.media.last, this) == this {
            return;
        }
        if item.kind == ItemKind::Clip {
            (self.media.has_clip, self.media.due_clip) = (true, item.value as u32);
            return;
        }
        let Context { packs, audio, jukebox, .. } = context;
        if let Some(audio) = audio {
            jukebox.make_room(*audio);
        }
        let mut pack = Pack { storage: packs.storage, name: &self.book.file };
        match picture::open_full(&mut pack, item.value as u32, context.canvas, packs.scratch) {
            Some(is_open) => *context.shows_picture = is_open,
            None => packs.catalog.report.set(Fault::Damaged, &self.book.file),
        }
    }

    pub(super) fn play_clip(&mut self, context: &mut Context) {
        let address = core::mem::take(&mut self.media.due_clip);
        if let Context { packs, audio: Some(audio), jukebox, .. } = context {
            let mut pack = Pack { storage: packs.storage, name: &self.book.file };
            jukebox.make_room(*audio);
            self.media.has_clip = jukebox.load_clip(&mut pack, address, *audio, packs.scratch);
            jukebox.play_clip(*audio);
        }
    }
}
