//! The code that a book is compiled to.
//!
//! An [`op`] works on a stack of 32-bit numbers, and has a 16-bit operand. A [`quick`] instruction
//! needs nothing but the state. Jumps count from the instruction's end. A routine is one chunk of the
//! pack, and its address is that chunk's offset, or else [`RESIDENT`] plus its place among those that
//! stay in memory.

pub const RESIDENT: u32 = 1 << 31;
/// The resident routines and strips of pictures fill two chunks at most. Each follows its 16-bit length.
pub const MAX_RESIDENT: usize = 16 * 1024;
pub const MAX_STACK: usize = 64;

pub mod op {
    /// Pushes the operand, which is signed.
    pub const SMALL: u8 = 0;
    /// Pushes the operand and the 16 bits after it.
    pub const LARGE: u8 = 1;
    pub const LOAD: u8 = 2;
    pub const STORE: u8 = 3;
    /// The operand is an [`operator`](super::operator).
    pub const APPLY: u8 = 4;
    /// Pops a number.
    pub const JUMP_IF_ZERO: u8 = 5;
    pub const JUMP_BACK: u8 = 6;
    /// Pops an address. The operand is 0, or the routine's length, which saves one of two reads.
    pub const CALL: u8 = 7;
    /// Adds text to the page. That many compressed bytes follow.
    pub const TEXT: u8 = 8;
    /// Adds a space, unless the text is empty so far, or ends in a space or a break.
    pub const SPACE: u8 = 9;
    /// Pops a number, and adds its digits.
    pub const NUMBER: u8 = 10;
    /// Adds the name that the player has put in the slots from the operand on.
    pub const NAME: u8 = 11;
    /// Pops a whole and a part, and adds a bar of the operand's length.
    pub const BAR: u8 = 12;
    /// Pops a value, and makes the added text an item of the operand's kind.
    pub const ITEM: u8 = 13;
    /// The same with the value 0.
    pub const END: u8 = 14;
    /// Pops a routine's address, which the page is to tell.
    pub const TELL: u8 = 15;
    /// Pops the address of a routine with something to say, and its rank.
    pub const OFFER: u8 = 16;
    /// Pops a fighter's numbers. The added text is the name, and the operand a [`side`](super::side).
    pub const FIGHTER: u8 = 17;
    /// Pushes whether the present step has changed a slot, or a mark if the operand's top bit is set.
    pub const CHANGED: u8 = 18;
}

/// Instructions of four bytes, which a story has by the hundred in each turn. The 68000 takes long
/// to join two bytes, so a distance is one byte, and a mark is its slot among the marks and its bit.
pub mod quick {
    pub const FIRST: u8 = 0x20;
    /// A mark and a distance.
    pub const JUMP_IF_MARK: u8 = 0x20;
    pub const JUMP_UNLESS_MARK: u8 = 0x21;
    /// A mark, and a byte that is not used.
    pub const SET_MARK: u8 = 0x22;
    pub const CLEAR_MARK: u8 = 0x23;
    /// A byte that is not used, and a distance of 16 bits.
    pub const JUMP: u8 = 0x24;

    /// From here on, the low three bits and the next byte are a slot. Then follows a signed 16-bit
    /// number, to put into it, add to it, or set its bits in it.
    pub const SET: u8 = 0x40;
    pub const INCREASE: u8 = 0x48;
    pub const SET_BITS: u8 = 0x50;
    /// With the bits of a comparison. A signed byte to compare the slot with, and a distance.
    pub const JUMP_IF: u8 = 0x80;
    /// In a comparison: the byte is not used, and 32 bits follow the instruction.
    pub const WIDE: u8 = 0x40;
}

/// Each takes two numbers.
pub mod operator {
    pub const ADD: u16 = 0;
    pub const SUBTRACT: u16 = 1;
    pub const MULTIPLY: u16 = 2;
    pub const DIVIDE: u16 = 3;
    pub const REMAINDER: u16 = 4;
    pub const MIN: u16 = 5;
    pub const MAX: u16 = 6;
    /// So many dice of so many sides.
    pub const ROLL: u16 = 7;
    /// A comparison holds in the cases whose bits it has.
    pub const LESS: u16 = 8;
    pub const EQUAL: u16 = 16;
    pub const GREATER: u16 = 32;
}

pub mod side {
    /// It begins a new list of fighters.
    pub const FIRST_FOE: u16 = 0;
    pub const FOE: u16 = 1;
    /// The hero comes first.
    pub const PARTY: u16 = 2;
}

/// The first foe's say how the whole fight goes.
pub mod fight_flag {
    pub const ARMED: i32 = 1;
    pub const FOES_BEGIN: i32 = 2;
    pub const MAY_YIELD: i32 = 4;
    pub const HERO_FEINTS: i32 = 8;
    pub const HERO_BLOWS: i32 = 16;
    pub const FOES_FEINT: i32 = 32;
    pub const FOES_BLOW: i32 = 64;
}

/// What a section ends with.
pub mod challenge {
    pub const NONE: i32 = 0;
    pub const ATTRIBUTE: i32 = 1;
    pub const SKILL: i32 = 2;
    pub const RIDDLE: i32 = 3;
    pub const FIGHT: i32 = 4;
    pub const ENDING: i32 = 5;
    /// The story takes the party elsewhere, within the turn.
    pub const MOVE: i32 = 6;
}

/// How a fight has ended.
pub mod outcome {
    pub const VICTORY: i32 = 1;
    pub const DEFEAT: i32 = 2;
    pub const FLIGHT: i32 = 3;
}

/// The routines that the core calls. A book may lack any, and has the address 0 then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Sets the values that a game starts with.
    Prepare,
    /// Sets what follows from the hero's values.
    Derive,
    /// Sets what follows from a loaded state.
    Resume,
    /// Sets the address of the section of that number, or of the first for number 0.
    Locate,
    Cover,
    Hero,
    /// The hero's values, to edit.
    Fields,
    /// The story's part of a turn.
    Turn,
    /// The end of a section's page: the mood, and any detour.
    Tail,
    /// The party as fighters.
    Party,
    AfterFight,
    Talk,
    Closing,
    /// The hero's portrait and name, and the chips and buttons.
    Frame,
    Pinned,
    SelfTab,
    ThingsTab,
    JournalTab,
    PartyTab,
    Sheet,
}

pub const ENTRIES: usize = Entry::Sheet as usize + 1;
pub const TABS: [Entry; 4] = [Entry::SelfTab, Entry::ThingsTab, Entry::JournalTab, Entry::PartyTab];
