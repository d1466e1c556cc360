//! The words, colours, fonts, pictures and sounds of Questling, as source files.
//!
//! This crate serves the `questling` program and has no public interface of its own.

#![no_std]

/// The game's words as CSV: a row for each id, and a column for each language.
#[cfg_attr(doc, doc(hidden))]
pub const WORDS: &str = include_str!("../words.csv");

/// The German of the messages about questions and floppies.
#[cfg_attr(doc, doc(hidden))]
pub const MESSAGES: &str = include_str!("../messages.tsv");

/// The eight colours as CSV, in the order of their pens, each as three hexadecimal digits.
#[cfg_attr(doc, doc(hidden))]
pub const PALETTE: &str = include_str!("../palette.csv");

/// The notes of each sound as CSV. A note's pitch is how often its wave plays in a second.
#[cfg_attr(doc, doc(hidden))]
pub const SOUNDS: &str = include_str!("../sounds.csv");

/// The instruments and the songs, as text.
#[cfg_attr(doc, doc(hidden))]
pub const MUSIC: &str = include_str!("../music.txt");

/// Sheets of 16 by 14 glyphs, for the Latin-1 codes from 32 on.
#[cfg_attr(doc, doc(hidden))]
pub mod fonts {
    /// 8 by 8 pixels a glyph.
    pub const TEXT: &[u8] = include_bytes!("../fonts/text.bmp");
    /// 16 by 16 pixels a glyph.
    pub const HEADING: &[u8] = include_bytes!("../fonts/heading.bmp");
}

/// Workbench's icons, in its four colours. Each is a multiple of 16 pixels wide.
#[cfg_attr(doc, doc(hidden))]
pub mod icons {
    /// For the floppy.
    pub const DISK: &[u8] = include_bytes!("../icons/disk.bmp");
    /// For the game's drawer on a hard disk.
    pub const DRAWER: &[u8] = include_bytes!("../icons/drawer.bmp");
    /// For the program.
    pub const TOOL: &[u8] = include_bytes!("../icons/tool.bmp");
    /// For each manual.
    pub const MANUAL: &[u8] = include_bytes!("../icons/manual.bmp");
}

/// The player's manuals, by their names on the Amiga.
#[cfg_attr(doc, doc(hidden))]
pub const MANUALS: [(&str, &str); 2] =
    [("Manual.txt", include_str!("../manual/en.txt")), ("Anleitung.txt", include_str!("../manual/de.txt"))];

/// The picture of the game's mascot, as a BMP file.
#[cfg_attr(doc, doc(hidden))]
pub const MASCOT: &[u8] = include_bytes!("../pictures/mascot.bmp");

/// The game's pictures and portraits as BMP files, by id. Their pixels are twice as tall as wide.
#[cfg_attr(doc, doc(hidden))]
pub const PICTURES: [(&str, &[u8]); 21] = [
    ("pictures/title", include_bytes!("../pictures/title.bmp")),
    ("pictures/trophy", include_bytes!("../pictures/trophy.bmp")),
    ("pictures/mascot", MASCOT),
    ("pictures/host_asking", include_bytes!("../host/asking.bmp")),
    ("pictures/host_waiting", include_bytes!("../host/waiting.bmp")),
    ("pictures/host_cheering", include_bytes!("../host/cheering.bmp")),
    ("pictures/host_dismayed", include_bytes!("../host/dismayed.bmp")),
    ("pictures/player_fox", include_bytes!("../players/fox.bmp")),
    ("pictures/player_owl", include_bytes!("../players/owl.bmp")),
    ("pictures/player_frog", include_bytes!("../players/frog.bmp")),
    ("pictures/player_cat", include_bytes!("../players/cat.bmp")),
    ("pictures/player_bear", include_bytes!("../players/bear.bmp")),
    ("pictures/player_robot", include_bytes!("../players/robot.bmp")),
    ("portraits/a", include_bytes!("../portraits/a.bmp")),
    ("portraits/b", include_bytes!("../portraits/b.bmp")),
    ("portraits/c", include_bytes!("../portraits/c.bmp")),
    ("portraits/d", include_bytes!("../portraits/d.bmp")),
    ("portraits/e", include_bytes!("../portraits/e.bmp")),
    ("portraits/f", include_bytes!("../portraits/f.bmp")),
    ("portraits/hero", include_bytes!("../portraits/hero.bmp")),
    ("portraits/unknown", include_bytes!("../portraits/unknown.bmp")),
];

/// The stock of tiles for maps, as Tiled reads it, and a map to start from. Each is a file's name and its bytes.
#[cfg_attr(doc, doc(hidden))]
pub const TILES: [(&str, &[u8]); 3] = [
    ("questling.tsj", include_bytes!("../tiles/questling.tsj")),
    ("questling.png", include_bytes!("../tiles/questling.png")),
    ("village.tmj", include_bytes!("../tiles/village.tmj")),
];
