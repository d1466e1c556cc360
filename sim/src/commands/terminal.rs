//! `questling play`: a book in the terminal.

use super::sketch::sketch;
use super::{Options, books};
use anyhow::{Result, bail, ensure};
use questling_author::book::Book;
use questling_author::book::session::{Pick, Session};
use questling_author::text::excerpt;
use questling_core::rules::book::adventure::{Game, Layout};
use questling_core::rules::book::code::Entry;
use questling_core::rules::book::dice::TooHigh;
use questling_core::rules::book::page::{Item, ItemKind};
use questling_core::rules::book::state::slot;
use std::io::{BufRead, IsTerminal, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

/// As many as the screen's "Fight it out" plays.
const ROUNDS_AT_ONCE: usize = questling_core::rules::book::adventure::ROUNDS_AT_ONCE as usize;
/// So many steps in a row are taken without a choice.
const MAX_FORCED: u32 = 10_000;
const HELP: &str = "Type a number, or u to undo, h for the hero's sheet, t for things, j for the journal, a for the album, q to quit. On a map, name a goal, or a column and a row such as 3:4.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A book's file or folder
    book: PathBuf,
    /// Use these rolls before random ones, such as 3,17,4
    #[arg(long, value_name = "LIST", value_parser = numbers::<NonZeroU16>)]
    dice: Option<Numbers<NonZeroU16>>,
    /// Make these choices, counted from 1, and then stop. On a map, 3:4 walks to that column and row
    #[arg(long, value_name = "LIST", value_parser = numbers::<Pick>)]
    choose: Option<Numbers<Pick>>,
    /// Type this when the book next asks for something. Give it once for each time
    #[arg(long = "type", value_name = "TEXT", allow_negative_numbers = true)]
    typed: Vec<String>,
}

#[derive(Clone)]
struct Numbers<T>(Vec<T>);

fn numbers<T: FromStr>(list: &str) -> Result<Numbers<T>, String> {
    let parts = list.split([',', ';', ' ']).filter(|part| !part.is_empty());
    let number = |part: &str| part.parse().map_err(|_| format!("{} is no number from 1", excerpt(part)));
    parts.map(number).collect::<Result<_, _>>().map(Numbers)
}

struct Terminal<W> {
    book: Book,
    session: Session,
    out: W,
    /// The turn and the section whose heading has been printed.
    printed: [i32; 2],
}

pub fn run(options: &Options, arguments: Arguments) -> Result<()> {
    let (book, mut session) = books::open(options, &arguments.book)?;
    session.loaded_dice = arguments.dice.into_iter().flat_map(|dice| dice.0).map(NonZeroU16::get).collect();
    let mut terminal = Terminal { book, session, out: std::io::stdout().lock(), printed: [0; 2] };
    terminal.session.turn(|play| play.prepare().and_then(|()| play.show_only(Entry::Cover)))?;
    terminal.print_text()?;
    terminal.session.begin(options.seed.unwrap_or_else(|| fastrand::u32(..)))?;
    let mut given = arguments.choose.map(|choices| choices.0.into_iter());
    let mut typed = arguments.typed.into_iter();
    let has_player = given.is_none() && std::io::stdin().is_terminal();
    if has_player {
        writeln!(terminal.out, "{HELP}")?;
    }
    let mut forced = 0;
    loop {
        let choices = terminal.print_page()?;
        if choices.is_empty() && !terminal.session.game.has_board() {
            return Ok(());
        }
        let choice = if !has_player && let Some(only) = terminal.session.forced_choice() {
            forced += 1;
            ensure!(
                forced <= MAX_FORCED,
                "the book has offered nothing to decide for {MAX_FORCED} steps, so it seems to loop"
            );
            writeln!(terminal.out, "> {}", terminal.session.text(&only))?;
            Some(only)
        } else {
            forced = 0;
            terminal.print_choices(&choices)?;
            match &mut given {
                Some(numbers) => numbers.next().map(|picked| terminal.given(picked)).transpose()?,
                None => terminal.ask(&choices)?,
            }
        };
        let Some(choice) = choice else { return Ok(()) };
        if choice.kind == ItemKind::Type {
            let text = match typed.next() {
                None if given.is_none() => terminal.read_line()?,
                text => text,
            };
            terminal.session.type_in(&text.unwrap_or_default());
        }
        terminal.choose(choice)?;
    }
}

impl<W: Write> Terminal<W> {
    fn print_choices(&mut self, choices: &[Item]) -> Result<()> {
        for (number, choice) in (1..).zip(choices) {
            writeln!(self.out, "  {number}) {}", self.session.text(choice))?;
        }
        Ok(())
    }

    fn print_text(&mut self) -> Result<()> {
        let is_dense = self.session.game.layout == Layout::Fight;
        let is_printed =
            |item: &&Item| item.kind.is_text() || matches!(item.kind, ItemKind::AllyLife | ItemKind::FoeLife);
        for item in self.session.items() {
            if matches!(item.kind, ItemKind::Illustration | ItemKind::FullPicture) {
                writeln!(self.out, "(A picture shows here.)\n")?;
            }
        }
        for item in self.session.items().iter().filter(is_printed) {
            let text = self.session.text(item).replace('\n', "\n\n").replace('\t', " ");
            let end = if is_dense || item.kind == ItemKind::Line { "" } else { "\n" };
            if !text.is_empty() {
                writeln!(self.out, "{text}{end}")?;
            }
        }
        Ok(())
    }

    /// Returns the choices.
    fn print_page(&mut self) -> Result<Vec<Item>> {
        if let Some(TooHigh { number, sides }) = self.session.too_high {
            bail!("--dice gives {number} for a die of {sides} sides");
        }
        let now = [slot::TURN, slot::SECTION].map(|slot| self.session.game.state.get(slot));
        if self.printed != now {
            self.printed = now;
            writeln!(self.out, "\n== {} ==\n", self.book.section_name(now[1]))?;
        }
        self.print_text()?;
        let game = &self.session.game;
        if game.has_board() {
            writeln!(self.out, "{}", sketch(game))?;
        }
        if game.first == 0 && self.session.items().iter().all(|item| item.kind != ItemKind::NextScene) {
            if game.state.get(slot::TALK) != 0 {
                for (_, said) in self.session.extra_items(|play| play.add_talk())? {
                    writeln!(self.out, "{said}\n")?;
                }
            }
            self.print_status()?;
        }
        Ok(self.session.choices())
    }

    /// What the screen shows around the text, in one line.
    fn print_status(&mut self) -> Result<()> {
        let rows = self
            .session
            .extra_items(|play| play.call(Entry::Pinned).and_then(|()| play.call(Entry::Frame)))?;
        let mut line = String::new();
        for (row, text) in rows
            .iter()
            .filter(|(row, text)| ![ItemKind::Hero, ItemKind::Button].contains(row) && !text.is_empty())
        {
            line += if *row == ItemKind::ClockFoot { " " } else { " | " };
            line += text.replace('\t', " ").trim_end_matches(['█', '░', ' ']);
        }
        let text = &self.book.original().text;
        if (text.has_hero && !text.is_from_twine()) || !line.is_empty() {
            writeln!(self.out, "[{}]", line.trim_start_matches([' ', '|']))?;
        }
        Ok(())
    }

    /// The choice that `--choose` names.
    fn given(&mut self, picked: Pick) -> Result<Item> {
        let Some(choice) = self.session.choice(picked) else {
            if matches!(picked, Pick::Cell(..)) {
                bail!("--choose gives {picked}, and there is no such cell to walk to here");
            }
            let (section, count) =
                (self.book.section_name(self.session.section()), self.session.choices().len());
            bail!("--choose gives {picked}, and section {section} has {count} choices here");
        };
        writeln!(self.out, "> {picked}")?;
        Ok(choice)
    }

    /// `None` at the end of the input.
    fn read_line(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ").and_then(|()| self.out.flush())?;
        let mut line = Vec::new();
        let length = std::io::stdin().lock().read_until(b'\n', &mut line)?;
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().into()))
    }

    /// The one goal on a map whose name holds some words in lower case.
    fn goal(&self, words: &str) -> Option<Item> {
        let is_meant = |goal: &Item| {
            goal.kind == ItemKind::Walk && self.session.text(goal).to_lowercase().contains(words)
        };
        let goals: Vec<Item> = self.session.choices().into_iter().filter(is_meant).collect();
        let exact = goals.iter().find(|goal| self.session.text(goal).to_lowercase() == words);
        exact.or(goals.first().filter(|_| goals.len() == 1)).copied()
    }

    /// `None` when the player has had enough.
    fn ask(&mut self, choices: &[Item]) -> Result<Option<Item>> {
        loop {
            let Some(line) = self.read_line()?.map(|line| line.to_lowercase()) else { return Ok(None) };
            let list = match (line.as_str(), choices) {
                ("q", _) => return Ok(None),
                ("u", _) => return Ok(Some(Item::UNDO)),
                ("", [only]) => return Ok(Some(*only)),
                ("h", _) => Entry::Sheet,
                ("t", _) => Entry::ThingsTab,
                ("a", _) => Entry::Album,
                ("j", _) => Entry::JournalTab,
                _ => {
                    let picked = line.parse().ok().and_then(|picked| self.session.choice(picked));
                    if let Some(choice) = picked.or_else(|| self.goal(&line)) {
                        return Ok(Some(choice));
                    }
                    writeln!(self.out, "{HELP}")?;
                    continue;
                }
            };
            for (_, row) in self.session.extra_items(|play| play.call(list))? {
                writeln!(self.out, "{}", row.replace('\t', ": "))?;
            }
        }
    }

    /// Says so if the party stays where it is.
    fn walk(&mut self, choice: &Item) -> Result<()> {
        let whereabouts = |game: &Game| (i32::from(game.position()), game.state.get(slot::TURN), game.layout);
        let before = whereabouts(&self.session.game);
        self.session.choose(choice)?;
        if whereabouts(&self.session.game) == before && before.0 != choice.value {
            writeln!(self.out, "No way leads there.")?;
        }
        Ok(())
    }

    /// A fight is played out round by round, so that all of its log is printed.
    fn choose(&mut self, choice: Item) -> Result<()> {
        if choice.kind == ItemKind::Walk && self.session.game.layout == Layout::Map {
            return self.walk(&choice);
        }
        if choice.kind != ItemKind::FightOut {
            return self.session.choose(&choice);
        }
        let attack = self.session.choices().into_iter().find(|attack| attack.kind == ItemKind::Attack);
        let Some(attack) = attack else { return self.session.choose(&choice) };
        for round in 1..=ROUNDS_AT_ONCE {
            self.session.choose(&attack)?;
            if round == ROUNDS_AT_ONCE || self.session.choices().len() == 1 {
                break;
            }
            self.print_text()?;
        }
        Ok(())
    }
}
