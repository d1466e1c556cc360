//! What `cargo xtask test` shares with the tests themselves.

pub mod tools;
