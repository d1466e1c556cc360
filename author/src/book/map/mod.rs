//! A book's graph, as SVG and as DOT.

mod diagram;
mod dot;
mod layout;
mod svg;

pub use diagram::Map;
