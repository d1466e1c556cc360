//! A book's program as a tree of statements, before it has slots and addresses.

pub mod assemble;
mod emit;
mod places;
mod resident;
mod simplify;
mod statements;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use places::Places;
pub use statements::{code, number, text};
pub use tree::{Cell, Code, Kind, Statement, Target, Value};
