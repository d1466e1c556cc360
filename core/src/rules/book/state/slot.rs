//! The slots of fixed meaning.

/// The dice to come.
pub const RANDOM: u16 = 0;
/// The number of the present section.
pub const SECTION: u16 = 1;
/// How many sections have been entered.
pub const TURN: u16 = 2;
/// The section's own [`Challenge`](crate::rules::book::code::Challenge).
pub const CHALLENGE: u16 = 3;
/// A challenge that the story puts before the section's own.
pub const DETOUR: u16 = 4;
/// How far the challenge has got, from 0.
pub const STAGE: u16 = 5;
/// How many rounds of the fight have been played.
pub const ROUND: u16 = 6;
/// The member of the party whom the next foe attacks.
pub const TARGET: u16 = 7;
/// On a battlefield, the cells that the hero has moved in this round.
pub const STEPS: u16 = TARGET;
/// The [`Outcome`](crate::rules::book::combat::Outcome) of the latest fight, until the story has seen it.
pub const OUTCOME: u16 = 8;
/// The three dice of a check.
pub const DICE: u16 = 9;
/// In a fight, the foe whom the party attacks, counted down from -1. That tells it from a die.
pub const AIM: u16 = DICE;

/// How much harder a check is than usual.
pub const MODIFIER: u16 = 12;
/// The three attributes of a check. One with a single die has only the first.
pub const ATTRIBUTES: u16 = 13;
/// The skill of a check.
pub const SKILL: u16 = 16;
/// Picks a riddle's question. A riddle uses the slots of a check.
pub const RIDDLE_SEED: u16 = 12;
/// From 1 to 5.
pub const RIDDLE_DIFFICULTY: u16 = 13;
/// The ids of two categories.
pub const RIDDLE_CATEGORIES: u16 = 14;

/// The hero's first and last name, if the player has changed them.
pub const NAMES: u16 = 17;
/// How many slots a name takes.
pub const NAME_LENGTH: u16 = 4;

/// The routine of the present section. The slots from here on mean nothing in another edition.
pub const ADDRESS: u16 = 25;
/// How many routines the page has to tell.
pub const TOLD: u16 = 26;
/// How many of those have had their own screen.
pub const SHOWN: u16 = 27;
/// Their addresses.
pub const QUEUE: u16 = 28;
/// How many slots that queue takes.
pub const MAX_TOLD: u16 = 192;

/// Whether the section is being entered. The slots from here on are set anew for each page.
pub const IS_ENTERING: u16 = QUEUE + MAX_TOLD;
/// How many items of a list are still to be passed over. A list's code may lower it in place of
/// making those items. No list is made while a section is entered, so the two share a slot.
pub const TO_SKIP: u16 = IS_ENTERING;
/// The routine with what those present have to say, or 0.
pub const TALK: u16 = IS_ENTERING + 1;
/// The three slots that get a skill check's points, its quality, and its quality again.
pub const RESULTS: u16 = TALK + 1;
/// Takes what nobody reads.
pub const UNUSED: u16 = RESULTS + 3;
/// Those four slots also pass on what the player has typed, as a name.
pub const TYPED: u16 = RESULTS;
/// The cell of a map that the party has stepped onto, or against.
pub const TOUCHED: u16 = RESULTS;
/// In a fight, a routine leaves its [`Move`](crate::rules::book::tactics::Move) here.
pub const MOVE: u16 = RESULTS;
/// The life that the move takes or gives.
pub const AMOUNT: u16 = RESULTS + 1;
/// Tells the routine with a round's choices how many foes stand.
pub const FOES_STANDING: u16 = RESULTS + 2;

/// The first of the slots that hold 32 marks each.
pub const MARKS: u16 = UNUSED + 1;
/// The first that a book may give out.
pub const FIRST_FREE: u16 = MARKS + super::MAX_MARKS / 32;
