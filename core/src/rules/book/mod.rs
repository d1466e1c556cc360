//! Gamebooks. A book's text, functions, story and play screen are compiled to [`code`] on the PC.
//!
//! The machine runs that code on a [`state`], and fills a [`page`], which a screen or a terminal
//! shows. Only dice checks, combat and the course of a turn are rules of the core.
//! `docs/book-machine.md` explains the whole.

/// Defines an enum whose numbers are stored in packs or saved games, and so never change. They must rise.
macro_rules! stored_enum {
    ($(#[$about:meta])* $name:ident: $number:ty { $($(#[$doc:meta])* $variant:ident = $value:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$doc])* $variant = $value,)*
        }

        impl $name {
            /// The one that is stored as that number, if any is.
            #[inline(always)]
            pub fn decode(number: $number) -> Option<Self> {
                // On the 68000, a table is far smaller and quicker than a `match`.
                const ALL: &[$name] = &[$($name::$variant),*];
                const BY_NUMBER: [Option<$name>; ALL[ALL.len() - 1] as usize + 1] = {
                    let mut table = [None; _];
                    $(table[$value] = Some($name::$variant);)*
                    table
                };
                *BY_NUMBER.get(number as usize)?
            }
        }

        impl From<$name> for $number {
            fn from(value: $name) -> Self {
                value as Self
            }
        }
    };
}

pub mod adventure;
pub mod album;
pub mod battlefield;
pub mod board;
pub mod challenge;
pub mod check;
pub mod code;
pub mod combat;
pub mod dice;
pub mod edition;
pub mod instruction;
pub mod lines;
mod machine;
pub mod page;
mod past;
pub mod quick;
pub mod riddles;
mod round;
pub mod save;
pub mod saved_games;
pub mod stack;
pub mod state;
pub mod tactics;
pub mod talk;
#[cfg(test)]
mod tests;
mod walking;

/// Why a step of a game can't be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A chunk of the pack can't be read, or fails its checksum.
    Damaged,
    /// The pack is as it was written, but the machine can't run it. That is a fault of the compiler.
    BadCode,
}

/// The result of a step of a game.
pub type Result<T = ()> = core::result::Result<T, Failure>;
