//! Checks what the optimising passes produce against what they were given.
//!
//! Each check looks only at the code before and after a pass, and knows nothing of how the pass
//! decides. A check that fails stops the build.

mod frame;
mod interpreter;
mod locals;
mod paths;
mod registers;
mod rewrite;
mod steps;

pub use frame::frame;
pub use locals::locals;
pub use paths::same_paths;
pub use registers::allocation;
pub use rewrite::{Surroundings, rewrite};
pub use steps::moved_step;

use super::model::Instruction;

/// Instructions on one line, for a message.
fn listing(code: &[Instruction]) -> String {
    code.iter().map(Instruction::text).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
pub mod tests;
