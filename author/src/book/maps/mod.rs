//! A world's maps and battlefields: from Tiled's files to what the compiler needs.

pub mod art;
pub mod cells;
mod fields;
pub mod model;
mod plan;
pub mod read;
mod things;
