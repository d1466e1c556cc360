//! The Mods screen. It is laid out here, as cards that the core only shows.

mod layout;
mod listing;
mod request;
mod status;

pub(crate) use layout::cards;
pub use listing::Listing;
pub(crate) use listing::Row;
pub use request::Request;
pub use status::{Counts, Reason, Status};
