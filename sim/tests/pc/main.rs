//! The game and the command line, as players and authors meet them.

mod adventure;
mod adventure_pages;
mod book_code;
mod book_limits;
mod buttons;
mod commands;
mod dealing;
mod devices;
mod floppies;
mod full_store;
mod mangling;
mod maps;
mod mods;
mod night;
mod night_commands;
mod pack_files;
mod packages;
#[path = "../fixtures/played.rs"]
mod played;
mod player;
mod properties;
mod quiz;
mod readers;
mod reading;
mod reading_ahead;
mod resuming;
mod roleplay;
mod scenarios;
mod screens;
mod shell;
mod show;
mod stored;
mod studio;
mod tales;
mod twine;
mod two_programs;
