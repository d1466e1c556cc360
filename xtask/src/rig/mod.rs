//! The game in the rig. The emulated machine itself is the crate `amiga-rig`, which doesn't know the game.

pub mod coverage;
mod disks;
pub mod monkey;
pub mod nights;
mod player;
pub mod script;
pub mod shows;
pub mod sound;
pub mod twins;

pub use disks::GameDisk;
pub use player::Player;

use amiga_rig::machine::Setup;

/// Starts the game from a shell at the root of its disk, with the seed of a replay.
pub fn game_setup() -> Setup {
    Setup { micros: questling_core::shell::replay::SEED, checks_saving: true, ..Setup::new("Questling") }
}
