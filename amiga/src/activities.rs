//! Keeps one activity's code and state in memory at a time.
//!
//! Each is a part of the program. Its entry names the activity's state and methods, which nothing
//! else does, so the build puts them and all that only they use into the part's file.

use crate::part::{self, Object};
use crate::quick_loop::run_quick;
use core::ptr::NonNull;
use questling_core::activities::book::Reader;
use questling_core::activities::cards::Cards;
use questling_core::activities::night::Host;
use questling_core::activities::quiz::Quiz;
use questling_core::activities::{Activity, Kind, LoadError, Loader};
use questling_core::platform::Storage;

type Pointer = part::Pointer<dyn Activity>;

#[unsafe(no_mangle)]
extern "C" fn part_Quiz(activity: &mut Pointer) {
    static mut STATE: Quiz = Quiz::EMPTY;
    *activity = NonNull::new(&raw mut STATE as *mut dyn Activity);
}

#[unsafe(no_mangle)]
extern "C" fn part_Night(activity: &mut Pointer) {
    static mut STATE: Host = Host::EMPTY;
    *activity = NonNull::new(&raw mut STATE as *mut dyn Activity);
}

#[unsafe(no_mangle)]
extern "C" fn part_Books(activity: &mut Pointer) {
    static mut STATE: Reader = Reader::EMPTY;
    let reader = &raw mut STATE;
    // SAFETY: nothing else names the static, and nothing points to it yet.
    unsafe { (*reader).set_quick_loop(run_quick) };
    *activity = NonNull::new(reader as *mut dyn Activity);
}

#[unsafe(no_mangle)]
extern "C" fn part_Mods(activity: &mut Pointer) {
    static mut STATE: Cards = Cards::EMPTY;
    *activity = NonNull::new(&raw mut STATE as *mut dyn Activity);
}

pub struct OnDemand {
    activity: Option<Object<dyn Activity>>,
    kind: Kind,
}

impl OnDemand {
    pub const EMPTY: Self = Self { activity: None, kind: Kind::Quiz };
}

impl Loader for OnDemand {
    fn load(&mut self, kind: Kind, storage: &mut dyn Storage) -> Result<(), LoadError> {
        if self.activity.is_some() && self.kind == kind {
            return Ok(());
        }
        self.unload();
        let file: &[u8] = match kind {
            Kind::Quiz => b"Code/Quiz.code",
            Kind::Night => b"Code/Night.code",
            Kind::Book => b"Code/Books.code",
            Kind::Cards => b"Code/Mods.code",
        };
        // SAFETY: the entry of each of these parts is a function above.
        self.activity = Some(unsafe { Object::load(file, storage) }?);
        self.kind = kind;
        Ok(())
    }

    /// The shell keeps no reference to an activity's code or constants.
    #[inline(never)]
    fn unload(&mut self) {
        self.activity = None;
    }

    fn loaded(&mut self) -> Option<&mut dyn Activity> {
        Some(self.activity.as_mut()?.get())
    }
}
