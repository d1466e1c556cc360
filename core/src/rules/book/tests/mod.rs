//! Tests of the rules, on tiny books that are written in the machine's instructions.

mod combat;
mod machine;

use super::Result;
use super::adventure::{Game, Play};
use super::code::Entry;
use super::dice::Loaded;
use super::edition::Book;
use super::instruction::Instruction;
use super::quick::Quick;
use crate::bytes::checksum;
use crate::catalog::Catalog;
use crate::pack::MAX_CHUNK;
use crate::text::dictionary::{self, Dictionary};
use crate::text::words::{FINGERPRINT, NAMES, Words};

/// A routine that is being written.
#[derive(Clone, Default)]
struct Code(Vec<u8>);

impl Code {
    fn with<const N: usize>(mut self, instructions: [Instruction; N]) -> Self {
        for instruction in instructions {
            instruction.encode(&mut self.0);
        }
        self
    }

    fn quick(mut self, instruction: Quick) -> Self {
        instruction.encode(&mut self.0);
        self
    }

    /// For a dictionary in which each character is the entry of its own number.
    fn text(self, text: &str) -> Self {
        let packed: Vec<u8> = text.as_bytes().chunks(4).flat_map(|four| [&[0], four].concat()).collect();
        self.with([Instruction::Text(&packed)])
    }
}

fn code<const N: usize>(instructions: [Instruction; N]) -> Code {
    Code::default().with(instructions)
}

/// A book without routines so far, and a game of it.
struct Table {
    game: Box<Game>,
    book: Box<Book>,
    pack: Vec<u8>,
    words: Box<Words>,
    dictionary: Box<Dictionary>,
    catalog: Box<Catalog>,
}

impl Table {
    fn new() -> Self {
        let mut this = Self {
            game: Box::new(Game::EMPTY),
            book: Box::new(Book::EMPTY),
            // No chunk has the offset 0.
            pack: vec![0],
            words: words(),
            dictionary: Box::new(Dictionary::EMPTY),
            catalog: Box::new(Catalog::EMPTY),
        };
        let lengths = (0..dictionary::ENTRIES).map(|entry| u8::from(entry < 256));
        this.book.head.dictionary = this.add(&Code(lengths.chain(0..=255).collect())) as u32;
        this.book.head.stamp = 1;
        this.book.head.slots = 600;
        this.step(&[], |play| play.prepare()).unwrap();
        this
    }

    /// Adds a chunk to the pack, and returns its address.
    fn add(&mut self, Code(body): &Code) -> i32 {
        let offset = self.pack.len();
        self.pack.extend((body.len() as u16).to_be_bytes());
        self.pack.extend(checksum(body).to_be_bytes());
        self.pack.extend(body);
        offset as i32
    }

    fn set_entry(&mut self, entry: Entry, code: &Code) {
        self.book.head.entries[usize::from(entry)] = self.add(code) as u32;
    }

    /// Does a step, which must use up just those dice.
    fn step(&mut self, dice: &[u16], step: impl FnOnce(&mut Play) -> Result) -> Result {
        let random = self.game.state.get(super::state::slot::RANDOM);
        let mut play = Play {
            game: &mut self.game,
            book: &self.book,
            storage: &mut self.pack,
            scratch: &mut [0; MAX_CHUNK],
            words: &self.words,
            dictionary: &mut self.dictionary,
            riddles: &mut *self.catalog,
            loaded_dice: Loaded { numbers: dice, too_high: None },
            quick_loop: super::quick::run,
        };
        let result = step(&mut play);
        assert_eq!(play.loaded_dice.numbers, [], "dice are left");
        assert_eq!(self.game.state.get(super::state::slot::RANDOM), random, "more dice were rolled");
        result
    }

    fn run(&mut self, code: &Code) -> Result {
        let address = self.add(code);
        self.step(&[], |play| play.run(address))
    }

    /// The texts of the items that show and pass a test.
    fn texts(&self, is_wanted: impl Fn(super::page::ItemKind) -> bool) -> Vec<String> {
        let page = &self.game.page;
        let items = page.items[self.game.first..].iter().filter(|item| is_wanted(item.kind));
        items.map(|item| page.text_of(item).iter().map(|&code| char::from(code)).collect()).collect()
    }
}

/// Each word is its own name, with the arguments that a fight's log gives it.
fn words() -> Box<Words> {
    let mut chunk = FINGERPRINT.to_be_bytes().to_vec();
    for &name in NAMES {
        let text = match name {
            "Attacks" | "Feints" | "StrikesHard" | "Parries" | "Counters" | "Confirms" => {
                format!("\x01 {name} \x02 of \x03: ")
            }
            "Hit" | "HitHard" | "Fumbles" => format!("\x01 {name} \x02, \x03 left"),
            "CannotAttack" | "CannotParry" | "Beaten" => format!("\x01 {name}"),
            _ => name.into(),
        };
        chunk.push(text.len() as u8);
        chunk.extend(text.bytes());
    }
    let mut words = Box::new(Words::EMPTY);
    words.load(&crate::text::words::PARTS[0], &chunk).unwrap();
    words
}
