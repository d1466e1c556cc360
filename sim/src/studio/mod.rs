//! `questling studio`: arranges a book's play screen, with the game itself beside it as the preview.

mod pages;
mod rows;
mod view;

use crate::draft::{self, Draft};
use crate::framebuffer::Framebuffer;
use crate::headless::{Headless, Screen};
use crate::window::Program;
use crate::writing::save;
use anyhow::{Context, Result, ensure};
use questling_author::book::compile::{Compiler, parts::Part};
use questling_author::book::screen::{self, Arrangement, LISTS};
use questling_author::book::write;
use questling_author::content::Content;
use questling_author::files::Files;
use questling_author::report::Report;
use questling_core::platform::{Event, Font, Input, Key, MenuItem};
use questling_core::shell::Flow;
use rows::Row;
use std::collections::BTreeSet;
use std::path::Path;

/// What a key or a click means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    /// Shows the list with that index.
    List(usize),
    /// Selects a row. Until the button is let go, the pointer drags it.
    Grab(usize),
    /// Hides a row's part, or shows it again.
    ToggleHidden(usize),
    /// Shows the values of a row's group, or folds them away.
    ToggleFolded(usize),
    /// Selects the row that is so far down.
    Step(isize),
    /// Moves the selected part down or up, past its neighbour.
    Move(isize),
    /// Gives the list its usual arrangement.
    Reset,
    Quit,
}

/// The editor of a book's `screen.json`. It saves after each change.
pub struct Studio {
    draft: Draft,
    /// The game's own pack.
    files: Files,
    preview: Headless<Files>,
    /// The preview, with the editor's controls drawn over it.
    pub screen: Screen,
    parts: [Vec<Part>; LISTS.len()],
    list: usize,
    selected: usize,
    /// The first row that shows.
    top: usize,
    is_dragging: bool,
    /// The page of the preview's tab, from 0.
    page: u8,
    /// The groups that show their values.
    unfolded: BTreeSet<String>,
}

impl Studio {
    /// Opens the book in a folder. Of the content, it uses only the words and pictures.
    pub fn open(path: &Path, mut content: Content, language: &str) -> Result<Self> {
        let draft = Draft::open(path, &content.assets, language)?;
        ensure!(
            draft.source.is_folder,
            "the studio needs a book that is a folder: move {} into a folder of its name, as book.txt",
            path.display()
        );
        content.banks.clear();
        content.books.clear();
        let files = content.files()?;
        let preview = Headless::start(files.clone(), language)?;
        let mut this = Self {
            draft,
            files,
            preview,
            screen: Screen::default(),
            parts: Default::default(),
            unfolded: BTreeSet::new(),
            list: 0,
            selected: 0,
            top: 0,
            page: 0,
            is_dragging: false,
        };
        this.rebuild()?;
        Ok(this)
    }

    fn arrangement(&self) -> &Arrangement {
        &self.draft.book.screen.0[self.list]
    }

    fn rows(&self) -> Vec<Row<'_>> {
        rows::of(&self.parts[self.list], self.arrangement(), &self.unfolded)
    }

    /// Makes the preview anew, with a hero who has some of everything.
    fn rebuild(&mut self) -> Result<()> {
        let Draft { book, assets, language, .. } = &mut self.draft;
        book.is_sample = true;
        self.parts = Compiler::new(book, book.edition(language), assets, language).parts();
        let (pack, _) = write::pack(book, assets, language, &mut Report::default())
            .context("the book is past a limit")?;
        let mut files = self.files.clone();
        files.add(draft::PACK, pack);
        self.preview = Headless::start(files, language)?;
        let id = self.draft.id();
        self.preview.with(|app, io| app.open_book(id, false, io));
        self.turn_to_selected();
        self.draw();
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Arrangement)) -> Result<()> {
        if self.draft.is_faulty {
            eprintln!("Fix the book first. Saving now could overwrite what you are editing.");
            return Ok(());
        }
        change(&mut self.draft.book.screen.0[self.list]);
        let (file, text) = (self.draft.path.join(screen::FILE), self.draft.book.screen.to_json());
        save(&file, text.as_bytes())?;
        self.draft.source.files.add(screen::FILE, text);
        self.rebuild()
    }

    /// Moves the selected part to where the part of another row is.
    fn move_to(&mut self, row: usize) -> Result<()> {
        let rows = self.rows();
        let Some((from, to)) = rows
            .get(self.selected)
            .zip(rows.get(row))
            .filter(|(from, to)| !from.is_value && from.owner != to.owner)
        else {
            return Ok(());
        };
        let (part, onto) = (from.owner.to_owned(), to.owner.to_owned());
        let usual: Vec<String> = self.parts[self.list].iter().map(|part| part.id.clone()).collect();
        self.change(|list| {
            list.move_part(&usual.iter().map(String::as_str).collect::<Vec<_>>(), &part, &onto)
        })?;
        self.selected = self.rows().iter().position(|row| row.part.id == part).unwrap_or(0);
        self.turn_to_selected();
        Ok(())
    }

    fn perform(&mut self, command: Command) -> Result<()> {
        let rows = self.rows();
        let id = |row: usize| rows.get(row).map(|row| row.part.id.clone());
        match command {
            Command::List(list) => {
                self.list = list % LISTS.len();
                (self.selected, self.page) = (0, 0);
                self.rebuild()?;
            }
            Command::Grab(row) if row < rows.len() => {
                self.selected = row;
                self.is_dragging = true;
            }
            Command::Step(by) => {
                self.selected = self.selected.saturating_add_signed(by).min(rows.len().saturating_sub(1))
            }
            Command::ToggleHidden(row) => {
                if let Some(id) = id(row) {
                    self.selected = row;
                    self.change(|list| list.switch(&id))?;
                }
            }
            Command::ToggleFolded(row) => {
                if let Some(group) = rows.get(row).map(|row| row.owner.to_owned()) {
                    self.selected = rows.iter().position(|row| row.owner == group).unwrap_or(0);
                    if !self.unfolded.remove(&group) {
                        self.unfolded.insert(group);
                    }
                }
            }
            Command::Move(by) => {
                let own = rows.get(self.selected).map(|row| row.owner);
                let mut beyond = (1..).map_while(|step| {
                    self.selected.checked_add_signed(by * step).filter(|&row| row < rows.len())
                });
                if let Some(row) = beyond.find(|&row| Some(rows[row].owner) != own) {
                    self.move_to(row)?;
                }
            }
            Command::Reset => self.change(|list| *list = Arrangement::default())?,
            Command::Grab(_) | Command::Quit => {}
        }
        Ok(())
    }
}

impl Program for Studio {
    fn handle(&mut self, event: Event) -> Result<Flow> {
        let command = match event {
            Event::Close | Event::Menu(MenuItem::Quit) | Event::Key(Key::ESCAPE) => Some(Command::Quit),
            Event::Key(Key::TAB) => Some(Command::List(self.list + 1)),
            Event::Key(Key(digit @ b'1'..=b'7')) => Some(Command::List((digit - b'1').into())),
            Event::Key(Key::UP) => Some(Command::Step(-1)),
            Event::Key(Key::DOWN) => Some(Command::Step(1)),
            Event::Key(Key::LEFT | Key::RIGHT) => Some(Command::ToggleFolded(self.selected)),
            Event::Key(Key::SPACE | Key::RETURN) => Some(Command::ToggleHidden(self.selected)),
            Event::Key(Key(b'+')) => Some(Command::Move(-1)),
            Event::Key(Key(b'-')) => Some(Command::Move(1)),
            Event::Key(Key(b'0')) => Some(Command::Reset),
            Event::Click(x, y) => self.command_at(x, y),
            Event::Pointer(_, y) if self.is_dragging => {
                self.move_to(self.row_at(y))?;
                None
            }
            _ => None,
        };
        if let Some(command) = command {
            self.perform(command)?;
            self.turn_to_selected();
        }
        self.draw();
        Ok(if command == Some(Command::Quit) { Flow::Quit } else { Flow::Continue })
    }

    fn release(&mut self) {
        self.is_dragging = false;
    }

    fn poll(&mut self, input: &mut dyn Input) -> Option<Event> {
        self.preview.app.poll(input)
    }

    fn watches_files(&self) -> bool {
        true
    }

    fn reload_changed_files(&mut self) -> Result<()> {
        if self.draft.refresh() { self.rebuild() } else { Ok(()) }
    }

    fn picture(&self) -> (&Framebuffer, Font<'_>) {
        (&self.screen.pixels, self.preview.app.text_font())
    }
}
