//! What `world.json` says of role-playing. A number that stands for an entry is its index in its list.

use crate::book::maps::model::Stature;
use crate::book::story::ids::has_id;
use crate::book::story::sections::{Entrance, Sections};
use crate::book::story::snippets::{Amounts, Formula, Script, Target};

#[derive(Default)]
pub struct Roleplay {
    pub pools: Vec<Pool>,
    pub abilities: Vec<Ability>,
    pub recipes: Vec<Recipe>,
    pub shops: Vec<Shop>,
    pub conversations: Vec<Conversation>,
    /// In a fight, the hero can choose a target, guard and flee.
    pub has_tactics: bool,
    pub heroes: Vec<Hero>,
    pub budget: Option<Budget>,
    pub difficulties: Vec<Difficulty>,
    /// The experience for each level from the second on.
    pub levels: Vec<i32>,
    pub perks: Vec<Perk>,
    pub quests: Vec<Quest>,
    pub codex: Vec<CodexEntry>,
    pub album: Vec<AlbumEntry>,
}

impl Roleplay {
    /// Every list of sections in it.
    pub fn sections(&self) -> impl Iterator<Item = &Sections> {
        let entrances =
            self.shops.iter().map(|it| &it.entrance).chain(self.conversations.iter().map(|it| &it.entrance));
        let occasions = (self.quests.iter().map(|quest| &quest.begins))
            .chain(self.quests.iter().flat_map(|quest| &quest.steps).map(|step| &step.is_done))
            .chain(self.codex.iter().map(|entry| &entry.is_learnt))
            .chain(self.album.iter().map(|entry| &entry.is_earned));
        entrances.map(|entrance| &entrance.sections).chain(occasions.map(|occasion| &occasion.sections))
    }

    /// Whether the player chooses or builds a hero, and so can't change one freely.
    pub fn makes_hero(&self) -> bool {
        !self.heroes.is_empty() || self.budget.is_some()
    }
}

has_id!(Pool, Shop, Conversation);

/// What can be done with an item.
#[derive(Clone, Default)]
pub struct Uses {
    /// In Heller.
    pub price: Option<i32>,
    /// It pauses some exposures.
    pub gives_shade: bool,
    pub is_sellable: bool,
    pub gear: Option<Gear>,
    pub effect: Option<Effect>,
    /// Using it doesn't use it up.
    pub is_lasting: bool,
    pub can_drop: bool,
}

/// Of an item that is worn or wielded.
#[derive(Clone)]
pub struct Gear {
    pub handling: Handling,
    /// Only one item can be in each, unless it is empty.
    pub slot: String,
    pub bonuses: Amounts,
    pub starts_on: bool,
    /// The cells that the hero can shoot with it.
    pub range: Option<i32>,
    /// The conditions against which the hero rolls a saving throw twice.
    pub against: Vec<String>,
}

/// How an item comes to be on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    Worn,
    Wielded,
    Switched,
}

/// What using an item or an ability does.
#[derive(Clone)]
pub struct Effect {
    pub condition: Option<Formula>,
    pub in_fights: bool,
    pub outside_fights: bool,
    pub script: Script,
    pub heals: Option<Formula>,
    pub damage: Option<Damage>,
    /// They last until the end of a fight.
    pub boosts: Amounts,
}

#[derive(Clone, Copy)]
pub struct Damage {
    pub amount: Formula,
    /// It hits all of the other side.
    pub hits_all: bool,
}

/// What a creature may do in place of an attack.
#[derive(Clone)]
pub struct Trick {
    /// A fight knows it by either.
    pub id: Option<String>,
    pub name: Option<String>,
    /// The creature that it brings in, at most so many times.
    pub calls: Option<usize>,
    pub times: i32,
    pub condition: Option<Formula>,
    /// It is tried in the rounds whose number this divides.
    pub every: i32,
    /// In percent.
    pub chance: i32,
    pub script: Script,
    pub heals: Option<Formula>,
    pub damage: Option<Damage>,
}

pub struct Pool {
    pub id: String,
    pub name: String,
    pub size: i32,
    /// Without it, the pool starts full.
    pub start: Option<i32>,
}

pub struct Ability {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    /// What it takes of each pool.
    pub cost: Vec<(usize, i32)>,
    pub effect: Effect,
}

pub struct Recipe {
    pub name: Option<String>,
    pub condition: Option<Formula>,
    /// The items that it uses up, and how many of each.
    pub needs: Vec<(usize, i32)>,
    /// Those that must only be there.
    pub tools: Vec<usize>,
    pub makes: usize,
    pub count: i32,
    pub price: i32,
    pub hours: i32,
    /// In percent. A failure uses the items up too.
    pub chance: i32,
    pub script: Script,
}

pub struct Shop {
    pub id: String,
    pub name: String,
    pub text: Option<String>,
    pub entrance: Entrance,
    /// The percentage of an item's price that it pays.
    pub pays: i32,
    pub wares: Vec<Ware>,
}

impl Shop {
    /// The ware of an item, by its index.
    pub fn ware(&self, item: usize) -> Option<&Ware> {
        self.wares.iter().find(|ware| ware.item == item)
    }

    /// What it pays for an item with that index, if it buys it. That is never more than it asks.
    pub fn offer_for(&self, index: usize, uses: &Uses) -> Option<i32> {
        let asked = self.ware(index).map(|ware| ware.price);
        let paid = (uses.price.or(asked)? * self.pays / 100).min(asked.unwrap_or(i32::MAX));
        (paid > 0 && uses.is_sellable).then_some(paid)
    }
}

pub struct Ware {
    pub item: usize,
    pub price: i32,
    pub condition: Option<Formula>,
    /// Without it, there is no end of them.
    pub stock: Option<i32>,
    /// The days from a sale until the stock is whole again.
    pub restock: Option<i32>,
}

pub struct Conversation {
    pub id: String,
    pub entrance: Entrance,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub id: String,
    /// If it fails, the next line is tried.
    pub condition: Option<Formula>,
    /// `None` for the narrator.
    pub speaker: Option<usize>,
    pub text: String,
    pub script: Script,
    pub replies: Vec<Reply>,
    /// The line that follows if there is no reply to give.
    pub next: Option<usize>,
}

pub struct Reply {
    pub text: String,
    pub condition: Option<Formula>,
    pub is_once: bool,
    pub script: Script,
    /// Without a line or a shop to go to, the conversation ends.
    pub next: Option<usize>,
    pub shop: Option<usize>,
}

pub struct Hero {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    pub portrait: Option<String>,
    /// They take the place of those of the book's own hero.
    pub values: Amounts,
    /// Beside those that every hero starts with.
    pub items: Vec<(usize, i32)>,
    pub script: Script,
    pub stature: Stature,
}

pub struct Budget {
    pub points: i32,
    pub values: Vec<Raise>,
}

/// A value that the budget can raise by one at a time.
pub struct Raise {
    pub target: Target,
    pub cost: i32,
    pub most: i32,
}

pub struct Difficulty {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    /// The percentage of their life that opponents have.
    pub life: i32,
    /// Is added to their attack.
    pub attack: i32,
    /// So much harder is each check.
    pub checks: i32,
    pub script: Script,
}

pub struct Perk {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    /// In experience.
    pub cost: i32,
    pub condition: Option<Formula>,
    pub bonuses: Amounts,
    pub script: Script,
    /// As an item's.
    pub against: Vec<String>,
}

/// Comes once the party is in one of some sections, if any are given, and a condition holds.
pub struct Occasion {
    pub sections: Sections,
    pub condition: Option<Formula>,
}

pub struct Quest {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    pub begins: Occasion,
    pub fails: Option<Formula>,
    pub steps: Vec<QuestStep>,
    pub reward: Script,
}

pub struct QuestStep {
    pub id: String,
    pub text: String,
    pub is_done: Occasion,
    pub script: Script,
}

pub struct CodexEntry {
    pub id: String,
    pub name: String,
    pub text: String,
    pub picture: Option<String>,
    pub is_learnt: Occasion,
}

pub struct AlbumEntry {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    pub is_ending: bool,
    /// Its name is a secret until it is earned.
    pub is_hidden: bool,
    pub is_earned: Occasion,
}
