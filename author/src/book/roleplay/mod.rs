//! What makes a book a role-playing game: things to use, shops, abilities, conversations, heroes and quests.
//!
//! All of it is declared in `world.json`, and becomes code of the book's own in `compile/roleplay`.

pub mod cells;
pub mod goals;
pub mod model;
pub mod names;
pub mod read;
