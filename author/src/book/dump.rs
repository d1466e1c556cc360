//! Lists the code of a pack's books, for people to read. `docs/book-machine.md` explains the listing.

use super::session::readable;
use crate::files::Files;
use crate::pack::unpack;
use anyhow::{Context, Result, anyhow, bail, ensure};
use questling_core::bytes::Reader;
use questling_core::catalog::shelf::BOOK;
use questling_core::pack::{self, MAX_CHUNK, Pack, PackError};
use questling_core::rules::book::code::{Address, Entry, Head, SCENE};
use questling_core::rules::book::instruction::{Instruction, Operator};
use questling_core::rules::book::page::{ItemKind, MAX_TEXT};
use questling_core::rules::book::quick::Quick;
use questling_core::rules::book::state::{Place, slot};
use questling_core::text::dictionary::Dictionary;
use std::collections::{HashSet, VecDeque};
use std::iter::successors;

const NAME: &str = "it.pack";
const DAMAGED: &str = "the pack is damaged; copy it again, or build it again from its sources";

/// The first slot of each fixed meaning, its name, and how many slots it takes.
const FIXED_SLOTS: [(u16, &str, u16); 23] = [
    (slot::RANDOM, "random", 1),
    (slot::SECTION, "section", 1),
    (slot::TURN, "turn", 1),
    (slot::CHALLENGE, "challenge", 1),
    (slot::DETOUR, "detour", 1),
    (slot::STAGE, "stage", 1),
    (slot::ROUND, "round", 1),
    (slot::TARGET, "target", 1),
    (slot::OUTCOME, "outcome", 1),
    (slot::DICE, "dice", 3),
    (slot::MODIFIER, "modifier", 1),
    (slot::ATTRIBUTES, "attribute", 3),
    (slot::SKILL, "skill", 1),
    (slot::NAMES, "name", 2 * slot::NAME_LENGTH),
    (slot::ADDRESS, "address", 1),
    (slot::TOLD, "told", 1),
    (slot::SHOWN, "shown", 1),
    (slot::QUEUE, "queue", slot::MAX_TOLD),
    (slot::IS_ENTERING, "is_entering", 1),
    (slot::TALK, "talk", 1),
    (slot::RESULTS, "result", 3),
    (slot::UNUSED, "unused", 1),
    (slot::MARKS, "marks", slot::FIRST_FREE - slot::MARKS),
];

/// The code of all books in a pack.
#[derive(Default)]
pub struct Listing {
    /// A line for each instruction.
    pub text: String,
    /// How many places in it say that the code is bad.
    pub faults: usize,
}

impl Listing {
    /// Fails unless the bytes are an undamaged pack with a book.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let mut chunks = Chunks(Files::default());
        chunks.0.add(NAME, bytes);
        let directory = match chunks.pack().directory(&mut [0; MAX_CHUNK]) {
            Ok(directory) => directory.to_vec(),
            Err(PackError::NoPack) => bail!("it is no pack; make one with `questling pack`"),
            Err(PackError::OtherVersion) => bail!("the pack is from a newer Questling; update Questling"),
            Err(PackError::Damaged) => bail!(DAMAGED),
        };
        let books = unpack::books(bytes).map_err(|_| anyhow!(DAMAGED))?;
        ensure!(books > 0, "the pack holds no book, and only books have code");

        let mut listing = Self::default();
        for offset in (0..).map_while(|number| pack::find(&directory, BOOK + number)) {
            let book = chunks.at(offset)?;
            let mut fields = Reader(&book);
            let (id, _is_retired) = (fields.u32(), fields.u8());
            while !fields.is_empty() {
                let (language, title, offset) = (fields.text(), fields.text(), fields.u32());
                let edition = Edition::read(&mut chunks, offset)?;
                let language = if language.is_empty() { "original".into() } else { readable(language) };
                listing.text += &format!(
                    "book {:?}, id {id:08x}, edition {language:?}, {} slots\n\n",
                    readable(title),
                    edition.head.slots
                );
                listing.add_routines(&edition, &mut chunks)?;
            }
        }
        Ok(listing)
    }

    /// The entries first, and then each routine that one before it names.
    fn add_routines(&mut self, edition: &Edition, chunks: &mut Chunks) -> Result<()> {
        let mut waiting: VecDeque<Address> = edition.head.entries.map(Address::decode).into();
        let mut seen = HashSet::from([Address::None]);
        while let Some(address) = waiting.pop_front() {
            if !seen.insert(address) {
                continue;
            }
            self.text += &address_name(address);
            let code = match address {
                Address::Chunk(offset) => Some(chunks.at(offset)?),
                _ => edition.resident(address),
            };
            match code {
                Some(code) => {
                    self.text += &format!(":{}\n", edition.roles(address, &code));
                    waiting.extend(self.add_code(&code, &edition.dictionary));
                }
                None => self.add_fault(": no routine lies there"),
            }
            self.text.push('\n');
        }
        Ok(())
    }

    /// Returns the routines that the code names.
    fn add_code(&mut self, code: &[u8], dictionary: &Dictionary) -> Vec<Address> {
        let mut named = Vec::new();
        let mut rest = code;
        while !rest.is_empty() {
            self.text += &format!("{:6}  ", code.len() - rest.len());
            if let Some((quick, after)) = Quick::decode(rest) {
                rest = after;
                self.text += &describe_quick(quick, code.len() - rest.len());
            } else if let Some((instruction, after)) = Instruction::decode(rest) {
                rest = after;
                let user = Instruction::decode(rest).map(|(user, _)| user);
                self.text += &match (instruction, user) {
                    (Instruction::Large(number), Some(user)) if takes_routine(user) => {
                        let address = Address::decode((number & !SCENE) as u32);
                        named.push(address);
                        let scene = if number & SCENE != 0 { " as a scene" } else { "" };
                        format!("push {}{scene}", address_name(address))
                    }
                    (Instruction::Large(number), _) if let Some(data) = data_taken_by(rest) => {
                        format!("push {data} {}", address_name(Address::decode(number as u32)))
                    }
                    _ => describe(instruction, code.len() - rest.len(), dictionary),
                };
            } else {
                self.add_fault(&format!("no instruction begins with {:02x?}", &rest[..rest.len().min(4)]));
                break;
            }
            self.text.push('\n');
        }
        named
    }

    fn add_fault(&mut self, what: &str) {
        self.text += &format!("{what} (BAD CODE)\n");
        self.faults += 1;
    }
}

/// One pack, read as the game reads it.
struct Chunks(Files);

impl Chunks {
    fn pack(&mut self) -> Pack<'_> {
        Pack { storage: &mut self.0, name: NAME.as_bytes() }
    }

    fn at(&mut self, offset: u32) -> Result<Vec<u8>> {
        Ok(self.pack().chunk(offset, &mut [0; MAX_CHUNK]).context(DAMAGED)?.to_vec())
    }
}

/// A book in one language.
struct Edition {
    head: Head,
    resident: Vec<u8>,
    dictionary: Box<Dictionary>,
}

impl Edition {
    fn read(chunks: &mut Chunks, mut offset: u32) -> Result<Self> {
        let mut next_chunk = || -> Result<Vec<u8>> {
            let chunk = chunks.at(offset)?;
            offset = pack::following(offset, &chunk);
            Ok(chunk)
        };
        let mut head = Head::EMPTY;
        head.decode(&next_chunk()?);
        let resident = [next_chunk()?, next_chunk()?].concat();
        let mut dictionary = Box::new(Dictionary::EMPTY);
        dictionary.load(&chunks.at(head.dictionary)?).context("a book's dictionary is unsound")?;
        // The table is an edition's last part, and ends with an empty chunk unless the pack is cut short.
        let mut table = head.table;
        while let chunk @ [_, ..] = &chunks.at(table)?[..] {
            table = pack::following(table, chunk);
        }
        Ok(Self { head, resident, dictionary })
    }

    fn resident(&self, address: Address) -> Option<Vec<u8>> {
        let Address::Resident(place) = address else { return None };
        questling_core::rules::book::code::resident_part(&self.resident, place).map(<[u8]>::to_vec)
    }

    /// The entries that a routine serves as, and the section that it begins.
    fn roles(&self, address: Address, code: &[u8]) -> String {
        let mut roles = String::new();
        for entry in (0..).map_while(Entry::decode) {
            if self.head.entries[usize::from(entry)] == address.encode() {
                roles += &format!(" {entry:?}");
            }
        }
        if let Some((Quick::Set { slot: slot::SECTION, number }, _)) = Quick::decode(code) {
            roles += &format!(" section {number}");
        }
        roles
    }
}

/// Whether the number that it pops first is the address of a routine.
fn takes_routine(instruction: Instruction) -> bool {
    use ItemKind::{
        Act, ActLink, Button, Close, Do, Go, Link, Lost, Press, Refusal, Trick, Type, TypeLink, Won,
    };
    matches!(
        instruction,
        Instruction::Call(_)
            | Instruction::Tell
            | Instruction::Offer
            | Instruction::Store(slot::ADDRESS | slot::TALK)
            | Instruction::Item(
                Go | Do
                    | Press
                    | Link
                    | Refusal
                    | Won
                    | Lost
                    | Button
                    | Type
                    | Act
                    | Close
                    | Trick
                    | ActLink
                    | TypeLink
            )
    )
}

/// What lies at the address that some code pops first, if that is a chunk of data.
fn data_taken_by(code: &[u8]) -> Option<&'static str> {
    use ItemKind::{Ally, Banner, Clock, Foe, FullPicture, Hero, Illustration, Portrait};
    let mut following =
        successors(Instruction::decode(code), |(_, rest)| Instruction::decode(rest)).map(|(it, _)| it);
    Some(match following.next()? {
        Instruction::Item(Banner | Portrait | Foe | Ally | Clock | Hero | Illustration | FullPicture) => {
            "picture"
        }
        Instruction::Item(ItemKind::Music) => "tune",
        Instruction::Item(ItemKind::Clip) => "sound",
        // The item that the bytes go into tells what they are.
        Instruction::Include => {
            match following.find(|it| matches!(it, Instruction::Item(_) | Instruction::End(_))) {
                Some(Instruction::Item(ItemKind::Tiles)) => "tiles",
                Some(Instruction::Item(ItemKind::Board)) => "board",
                Some(Instruction::Item(ItemKind::Figures) | Instruction::End(ItemKind::Figures)) => "figures",
                _ => "data",
            }
        }
        _ => return None,
    })
}

fn address_name(address: Address) -> String {
    match address {
        Address::None => "nothing".into(),
        Address::Resident(place) => format!("resident@{place}"),
        Address::Chunk(offset) => format!("chunk@{offset}"),
    }
}

fn slot_name(slot: u16) -> String {
    match FIXED_SLOTS.iter().find(|&&(first, _, count)| (first..first + count).contains(&slot)) {
        Some((_, name, 1)) => (*name).into(),
        Some((first, name, _)) => format!("{name}[{}]", slot - first),
        None => format!("slot[{slot}]"),
    }
}

fn place_name(place: Place) -> String {
    match place {
        Place::Slot(slot) => slot_name(slot),
        Place::Mark(mark) => format!("mark[{}]", mark.number()),
    }
}

fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::Min => "min",
        Operator::Max => "max",
        Operator::Roll => "dice",
        Operator::Less => "<",
        Operator::Equal => "==",
        Operator::AtMost => "<=",
        Operator::Greater => ">",
        Operator::Unequal => "!=",
        Operator::AtLeast => ">=",
    }
}

/// `end` is the offset after it.
fn describe_quick(instruction: Quick, end: usize) -> String {
    match instruction {
        Quick::JumpIfMark { mark, is_set, distance } => {
            let word = if is_set { "if" } else { "unless" };
            format!("jump to {} {word} {}", end + usize::from(distance), place_name(Place::Mark(mark)))
        }
        Quick::SetMark { mark } => format!("{} = 1", place_name(Place::Mark(mark))),
        Quick::ClearMarks { mark, more: 0 } => format!("{} = 0", place_name(Place::Mark(mark))),
        Quick::ClearMarks { mark, more } => format!("{} and {more} more = 0", place_name(Place::Mark(mark))),
        Quick::Jump { distance } => format!("jump to {}", end + usize::from(distance)),
        Quick::Set { slot, number } => format!("{} = {number}", slot_name(slot)),
        Quick::Increase { slot, number } => format!("{} += {number}", slot_name(slot)),
        Quick::SetBits { slot, bits } => format!("{} |= {bits:#b}", slot_name(slot)),
        Quick::JumpIf { slot, comparison, number, distance } => {
            let target = end + usize::from(distance);
            match comparison.operator() {
                Some(operator) => {
                    format!("jump to {target} if {} {} {number}", slot_name(slot), sign(operator))
                }
                None => format!("jump to {target} if {}", comparison.holds(0, 0)),
            }
        }
    }
}

/// `end` is the offset after it.
fn describe(instruction: Instruction, end: usize, dictionary: &Dictionary) -> String {
    match instruction {
        Instruction::Small(number) => format!("push {number}"),
        Instruction::Large(number) => format!("push {number}"),
        Instruction::Load(slot) => format!("push {}", slot_name(slot)),
        Instruction::Store(slot) => format!("pop {}", slot_name(slot)),
        Instruction::Apply(operator) => format!("apply {}", sign(operator)),
        Instruction::ApplyWith(operator, number) => format!("apply {} {number}", sign(operator)),
        Instruction::JumpIfZero(distance) => format!("jump to {} if zero", end + usize::from(distance)),
        Instruction::JumpBack(distance) => format!("jump back to {}", end as i64 - i64::from(distance)),
        Instruction::Call(_) => "call".into(),
        Instruction::Text(packed) => {
            let mut text = vec![0; MAX_TEXT];
            match dictionary.expand(packed, &mut text) {
                Some(length) => format!("text {:?}", readable(&text[..length])),
                None => "text that is too long for a page".into(),
            }
        }
        Instruction::Space => "space".into(),
        Instruction::Number => "number".into(),
        Instruction::Name(slot) => format!("name from {}", slot_name(slot)),
        Instruction::Bar(length) => format!("bar of {length}"),
        Instruction::Item(kind) => format!("item {kind:?}"),
        Instruction::End(kind) => format!("end {kind:?}"),
        Instruction::Collect => "collect".into(),
        Instruction::Collected => "collected".into(),
        Instruction::Include => "include".into(),
        Instruction::Paint => "paint".into(),
        Instruction::Tell => "tell".into(),
        Instruction::Offer => "offer".into(),
        Instruction::Fighter(side) => format!("fighter {side:?}"),
        Instruction::Changed(place) => format!("push changed {}", place_name(place)),
    }
}
