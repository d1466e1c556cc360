//! How a platform lends memory to the one activity that runs.

use super::Activity;
use super::book::Reader;
use super::cards::Cards;
use super::night::Host;
use super::quiz::Quiz;
use crate::platform::Storage;
use crate::rules::book::quick;

/// The activities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// [`Quiz`].
    Quiz,
    /// [`Host`].
    Night,
    /// [`Reader`].
    Book,
    /// [`Cards`].
    Cards,
}

/// Why an activity can't be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Other programs have taken it.
    NoMemory,
    /// The file with its code is missing, cut short, or belongs to another build.
    NoCode,
}

/// Holds at most one activity.
pub trait Loader {
    /// Makes that activity the one that is held. Unless it was already, it starts in its empty state.
    fn load(&mut self, kind: Kind, storage: &mut dyn Storage) -> Result<(), LoadError>;

    /// Drops the activity that is held.
    fn unload(&mut self);

    /// The activity that is held.
    fn loaded(&mut self) -> Option<&mut dyn Activity>;
}

/// The loader of a machine that has room for all code.
#[allow(clippy::large_enum_variant, reason = "there is only one, and no allocator to box it with")]
pub enum AllInMemory {
    /// No activity has been entered.
    None,
    /// The quiz has.
    Quiz(Quiz),
    /// The quiz night has.
    Night(Host),
    /// The books have.
    Book(Reader),
    /// The list of mods has.
    Cards(Cards),
}

impl Loader for AllInMemory {
    fn load(&mut self, kind: Kind, _: &mut dyn Storage) -> Result<(), LoadError> {
        match (kind, &self) {
            (Kind::Quiz, Self::Quiz(_))
            | (Kind::Night, Self::Night(_))
            | (Kind::Book, Self::Book(_))
            | (Kind::Cards, Self::Cards(_)) => {}
            (Kind::Night, _) => *self = Self::Night(Host::EMPTY),
            (Kind::Quiz, _) => *self = Self::Quiz(Quiz::EMPTY),
            (Kind::Book, _) => *self = Self::Book(Reader::EMPTY),
            (Kind::Cards, _) => *self = Self::Cards(Cards::EMPTY),
        }
        if let Self::Book(reader) = self {
            reader.set_quick_loop(quick::run);
        }
        Ok(())
    }

    fn unload(&mut self) {
        *self = Self::None;
    }

    fn loaded(&mut self) -> Option<&mut dyn Activity> {
        match self {
            Self::None => None,
            Self::Quiz(quiz) => Some(quiz),
            Self::Night(host) => Some(host),
            Self::Book(reader) => Some(reader),
            Self::Cards(cards) => Some(cards),
        }
    }
}
