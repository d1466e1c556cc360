//! A book's world and story, read from their JSON files and held against each other.

mod actions;
pub mod attachments;
pub mod cells;
mod conditions;
mod events;
mod fights;
mod hazards;
pub mod ids;
pub(super) mod lists;
pub mod model;
mod read;
mod read_snippets;
mod read_world;
mod reader;
pub mod sections;
pub mod setting;
pub mod snippets;
pub mod texts;
pub mod world;

pub use ids::HasId;
pub use read::read_story;
pub use read_world::read_world;
pub use texts::{MAX_NAME, MAX_TEXT, forbidden};
pub use world::SEASONS;
