//! All sound. Its code is a part of the program, which is read once the title shows.

mod channels;
mod chip;
mod speaker;

use crate::part::{Object, Pointer, keep};
use core::mem::MaybeUninit;
use questling_core::platform::{Audio, Storage};
use speaker::Speaker;

/// What the program sees of the part.
trait Loudspeaker: Audio {
    /// Gives the channels back if all is silent, and returns the signals to wait for if it isn't.
    fn listen(&mut self) -> u32;
}

/// To be called once.
#[unsafe(no_mangle)]
extern "C" fn part_Sound(pointer: &mut Pointer<dyn Loudspeaker>) {
    static mut SPEAKER: MaybeUninit<Speaker> = MaybeUninit::uninit();
    // SAFETY: nothing else names the static.
    *pointer = unsafe { keep(Speaker::new(), &raw mut SPEAKER) }.map(|speaker| speaker as _);
}

pub struct Sound(Object<dyn Loudspeaker>);

impl Sound {
    /// Without its file, memory or audio.device, the game is silent.
    #[inline(never)]
    pub fn load(storage: &mut dyn Storage) -> Option<Self> {
        // SAFETY: the part's entry is the function above.
        unsafe { Object::load(b"Code/Sound.code", storage) }.ok().map(Self)
    }

    pub fn audio(&mut self) -> &mut dyn Audio {
        self.0.get()
    }

    /// To be called before the task sleeps. It returns the signals that must wake it.
    pub fn listen(&mut self) -> u32 {
        self.0.get().listen()
    }
}
