//! What is wrong with packs, until the player has been told.

use super::folder::FileName;
use crate::bytes::assign;

/// Why a file can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It can.
    None,
    /// A checksum is wrong, or the file is cut short.
    Damaged,
    /// It is of a format that this release doesn't know.
    OtherVersion,
    /// The catalog has no room for its questions.
    TooMany,
    /// The shelf has no room for its books.
    TooManyBooks,
    /// Another pack has its id.
    Twin,
    /// It is undamaged, but the code of its book can't run.
    BadCode,
    /// Another pack has a book with the same id.
    TwinBook,
}

/// The next fault to tell the player of.
pub struct Report {
    /// It is [`Fault::None`] once it has been told.
    pub fault: Fault,
    /// The file that has it. This stays, for the notice to show.
    pub file: FileName,
}

impl Report {
    pub(super) const NONE: Self = Self { fault: Fault::None, file: FileName::new() };

    /// Replaces the report.
    pub(crate) fn set(&mut self, fault: Fault, file: &[u8]) {
        self.fault = fault;
        assign(&mut self.file, file);
    }
}
