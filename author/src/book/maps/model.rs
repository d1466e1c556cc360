//! What a world's maps and battlefields are made of. A number that stands for an entry is its index.

use super::art::Art;
use crate::book::model::passage_number;
use crate::book::story::ids::has_id;
use crate::book::story::sections::Entrance;
use crate::book::story::snippets::{Formula, Script};
use crate::report::Place;
use questling_core::rules::book::board::Traits;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A cell's column and row, from 0.
pub type Square = (usize, usize);

/// What decides whether a part of a map is there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    If(Formula),
    /// Once the party has been in that place, or while the formula holds.
    Discovered(usize, Option<Formula>),
}

/// The cells of a map or a battlefield.
pub struct Plan {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// Each in the four seasons.
    pub tiles: Vec<[Art; 4]>,
}

pub struct Cell {
    pub conditions: Vec<Shown>,
    /// Its tile and its traits, for each set of conditions that hold. The first condition is the lowest bit.
    pub variants: Vec<(usize, Traits)>,
}

pub struct Map {
    pub id: String,
    pub name: Option<String>,
    /// Tiled's.
    pub file: Place,
    /// A travel map may have none.
    pub place: Option<usize>,
    /// The choice that leads onto it.
    pub entrance: Entrance,
    pub plan: Plan,
    /// Where the party first comes in.
    pub start: Square,
    /// The entrances that have a name, which is in lower case.
    pub starts: BTreeMap<String, Square>,
    pub things: Vec<Thing>,
    /// How long a journey takes for each cell.
    pub minutes: i32,
}

/// Something that the party can walk up to.
pub struct Thing {
    pub name: String,
    pub squares: Vec<Square>,
    pub conditions: Vec<Shown>,
    /// The party meets them.
    pub person: Option<usize>,
    pub script: Script,
    pub leads: Leads,
}

/// What a thing does after its script, unless that has a section.
pub enum Leads {
    Nowhere,
    Shop(usize),
    Conversation(usize),
    /// With the name of an entrance, or else empty.
    Map(usize, String),
    /// With its own hours, if it has any.
    Journey(usize, Option<i32>),
}

pub struct Field {
    pub id: String,
    pub plan: Plan,
    /// Where each side's fighters start, in their order.
    pub party: Vec<Square>,
    pub foes: Vec<Square>,
    pub props: Vec<Prop>,
}

pub struct Prop {
    pub name: String,
    pub square: Square,
    pub life: i32,
    pub armour: i32,
    pub figure: Art,
}

/// What a fighter has more on a battlefield.
#[derive(Clone)]
pub struct Stature {
    pub figure: Art,
    pub speed: i32,
    /// 0 without a ranged weapon.
    pub range: i32,
}

has_id!(Map, Field);

/// The section that a map stands in for.
pub fn section_of(map: &str) -> i32 {
    passage_number(&format!("\nmap {map}"))
}

/// The index of something in a list, to whose end it is added if it is new.
pub fn index_or_add<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Thing {
    /// What a playtest calls it.
    pub fn key(&self, map: &Map) -> String {
        format!("{} ({} {}:{})", self.name, map.id, self.squares[0].0, self.squares[0].1)
    }

    /// The place that it leads to, if it is one on a travel map.
    pub fn destination(&self) -> Option<usize> {
        if let Leads::Journey(place, _) = self.leads { Some(place) } else { None }
    }
}

impl Plan {
    pub fn cell(&self, (x, y): Square) -> &Cell {
        &self.cells[y * self.width + x]
    }

    /// Whether one can stand there under some conditions.
    pub fn may_be_free(&self, square: Square) -> bool {
        self.cell(square).variants.iter().any(|(_, traits)| !traits.contains(Traits::BLOCKS))
    }

    /// The same under all.
    pub fn is_free(&self, square: Square) -> bool {
        self.cell(square).variants.iter().all(|(_, traits)| !traits.contains(Traits::BLOCKS))
    }

    pub fn neighbours(&self, (x, y): Square) -> impl Iterator<Item = Square> {
        let all = [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
        all.into_iter().filter(|&(x, y)| x < self.width && y < self.height)
    }

    /// The cells that one may walk to from some, the nearest first.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = Square>) -> Vec<Square> {
        let mut waiting = VecDeque::from_iter(starts);
        let mut seen = BTreeSet::new();
        let mut all = Vec::new();
        while let Some(square) = waiting.pop_front() {
            if seen.insert(square) {
                all.push(square);
                waiting.extend(self.neighbours(square).filter(|&next| self.may_be_free(next)));
            }
        }
        all
    }
}

impl Map {
    /// The cells that the party may come to from any entrance.
    pub fn reachable(&self) -> Vec<Square> {
        self.plan.reached_from([self.start].into_iter().chain(self.starts.values().copied()))
    }

    /// Whether the party can walk up to a thing from one of some cells.
    pub fn is_in_reach(&self, thing: &Thing, cells: &[Square]) -> bool {
        thing.squares.iter().flat_map(|&it| self.plan.neighbours(it)).any(|near| cells.contains(&near))
    }

    /// The entrance of that name, or else the first.
    pub fn entrance_named(&self, name: &str) -> Square {
        *self.starts.get(name).unwrap_or(&self.start)
    }
}

impl Field {
    /// Where so many of the party and so many foes start, as far as there is room. Those for whom no cell is
    /// marked stand as near as they can.
    pub fn starts(&self, members: usize, foes: usize) -> [Vec<Square>; 2] {
        let marked = self.party.iter().take(members).chain(self.foes.iter().take(foes));
        let mut taken: BTreeSet<Square> =
            marked.chain(self.props.iter().map(|it| &it.square)).copied().collect();
        [(&self.party, members), (&self.foes, foes)].map(|(marked, count)| {
            let near = self.plan.reached_from(marked.iter().copied());
            let others = near.into_iter().filter(|&square| self.plan.is_free(square) && taken.insert(square));
            marked.iter().copied().chain(others).take(count).collect()
        })
    }
}
