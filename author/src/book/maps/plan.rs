//! Lays a map's layers and objects over each other, and finds each look that a cell can have.

use super::art::{Art, Palettes};
use super::model::{Cell, Plan, Shown, Square, index_or_add};
use crate::book::story::texts::Texts;
use crate::book::story::world::SEASONS;
use crate::report::Place;
use crate::text::excerpt;
use crate::tiled::{self, Fault, Layer, Object, Properties, TileId, fault};
use questling_core::rules::book::board::Traits;
use std::collections::{BTreeSet, HashMap};

/// Of one cell.
const MAX_CONDITIONS: usize = 3;
const MAX_CHANGING_CELLS: usize = 200;
/// Of the 256 kinds of cell, the rest is for those that an event waits on.
const MAX_KINDS: usize = 192;

/// One layer's or object's part of a cell.
#[derive(Clone)]
pub struct Piece {
    /// All must hold.
    pub conditions: Vec<Shown>,
    /// In each season. It hides the traits of what lies beneath if it is opaque.
    pub art: Option<[Art; 4]>,
    pub traits: Traits,
    /// The cell always shows in this one.
    pub season: Option<usize>,
}

/// The pieces of each cell, from the bottom up.
pub struct Stacks<'a> {
    pub map: &'a tiled::Map,
    palettes: &'a Palettes,
    texts: &'a Texts,
    cells: Vec<Vec<Piece>>,
    known: HashMap<TileId, Piece>,
}

/// Gets an object and the piece that it would be, and gives the piece to lay, if any.
type Take<'a> = &'a mut dyn FnMut(&Object, Piece) -> Result<Option<Piece>, Fault>;

fn traits_of(properties: &Properties) -> Traits {
    match (properties.is("wall"), properties.is("blocks")) {
        (true, _) => Traits::BLOCKS | Traits::HIDES,
        (_, true) => Traits::BLOCKS,
        _ => Traits::empty(),
    }
}

/// A whole number within some bounds, if the object has that property.
pub fn number(object: &Object, key: &str, most: i32) -> Result<Option<i32>, Fault> {
    let read = |text: &str| {
        text.parse().ok().filter(|number| (0..=most).contains(number)).ok_or_else(|| {
            let cause = format!("\"{key}\" of {} can't be {}", excerpt(&object.name), excerpt(text));
            fault(&object.place, cause, format!("use a whole number from 0 to {most}"))
        })
    };
    object.properties.get(key).map(read).transpose()
}

/// Whether the object's class, or else its name, is that word.
pub fn is_marker(object: &Object, word: &str) -> bool {
    object.class == word || (object.class.is_empty() && object.name.eq_ignore_ascii_case(word))
}

impl<'a> Stacks<'a> {
    /// Each object goes to `take` first.
    pub fn of(
        map: &'a tiled::Map,
        palettes: &'a Palettes,
        texts: &'a Texts,
        take: Take,
    ) -> Result<Self, Fault> {
        let cells = vec![Vec::new(); map.width * map.height];
        let mut this = Self { map, palettes, texts, cells, known: HashMap::new() };
        for layer in &map.layers {
            let conditions: Vec<Shown> =
                layer.properties.iter().filter_map(|it| this.condition(it, &layer.place)).collect();
            for (index, &id) in layer.cells.iter().enumerate().filter(|&(_, &id)| id != 0) {
                let piece = this.piece(id, layer, &conditions, &layer.place)?;
                this.cells[index].push(piece);
            }
            for object in &layer.objects {
                let mut piece = this.piece(object.tile, layer, &conditions, &object.place)?;
                piece.conditions.extend(this.condition(&object.properties, &object.place));
                piece.traits |= traits_of(&object.properties);
                piece.season = season_of(object)?;
                if let Some(piece) = take(object, piece)? {
                    object.cells.iter().for_each(|&(x, y)| this.cells[y * map.width + x].push(piece.clone()));
                }
            }
        }
        Ok(this)
    }

    fn condition(&self, properties: &Properties, place: &Place) -> Option<Shown> {
        Some(Shown::If(self.texts.expression_at(properties.get("if")?, place)))
    }

    /// A hidden layer isn't drawn, and has only its own traits.
    fn piece(
        &mut self,
        id: TileId,
        layer: &Layer,
        conditions: &[Shown],
        place: &Place,
    ) -> Result<Piece, Fault> {
        let mut piece = Piece { conditions: Vec::new(), art: None, traits: Traits::empty(), season: None };
        if id != 0 && layer.is_visible {
            if !self.known.contains_key(&id) {
                self.known.insert(id, self.read_tile(id, place)?);
            }
            piece = self.known[&id].clone();
        }
        piece.conditions = conditions.into();
        piece.traits =
            layer.properties.iter().fold(piece.traits, |all, properties| all | traits_of(properties));
        Ok(piece)
    }

    fn read_tile(&self, id: TileId, place: &Place) -> Result<Piece, Fault> {
        let find = |id: TileId| {
            let cause = format!("no tile set of the map has the tile {}", id & 0x0FFF_FFFF);
            self.map
                .tile_sets
                .tile(id)
                .ok_or_else(|| fault(place, cause, "paint that cell again, or add its tile set"))
        };
        let art_of = |tile: &tiled::Tile| {
            Art::new(&tile.pixels, if tile.is_stock { &self.palettes.game } else { &self.palettes.book })
        };
        let tile = find(id)?;
        let mut art: [Art; 4] = std::array::from_fn(|_| art_of(&tile));
        for (season, art) in SEASONS.iter().zip(&mut art) {
            let Some(other) = tile.properties.get(season) else { continue };
            let other: u16 = other.parse().map_err(|_| {
                fault(
                    place,
                    format!("a tile's \"{season}\" is {}", excerpt(other)),
                    "give the id of another tile of its set",
                )
            })?;
            *art = art_of(&find(tile.first_of_set.saturating_add(other.into()))?);
        }
        let of_class = if tile.class == "wall" { Traits::BLOCKS | Traits::HIDES } else { Traits::empty() };
        Ok(Piece {
            conditions: Vec::new(),
            art: Some(art),
            traits: traits_of(&tile.properties) | of_class,
            season: None,
        })
    }

    /// With at most so many different tiles.
    pub fn plan(&self, most_tiles: usize) -> Result<Plan, Fault> {
        let tiled::Map { width, height, ref place, .. } = *self.map;
        let mut plan = Plan { width, height, cells: Vec::new(), tiles: Vec::new() };
        for (index, pieces) in self.cells.iter().enumerate() {
            let cell = cell_of(pieces, &mut plan.tiles)
                .ok_or_else(|| too_many_conditions(place, (index % width, index / width)))?;
            plan.cells.push(cell);
            if plan.tiles.len() > most_tiles {
                let cause = format!(
                    "its layers and objects make more than the limit of {most_tiles} different tiles"
                );
                return Err(fault(place, cause, "use fewer tiles, or put each thing on the same ground"));
            }
        }
        let kinds: BTreeSet<_> = plan.cells.iter().flat_map(|cell| &cell.variants).collect();
        if plan.cells.iter().filter(|cell| cell.variants.len() > 1).count() > MAX_CHANGING_CELLS
            || kinds.len() > MAX_KINDS
        {
            let cause = format!(
                "more than the limit of {MAX_CHANGING_CELLS} cells depend on an \"if\", or they differ too much"
            );
            return Err(fault(place, cause, "let fewer change, or make a second map"));
        }
        Ok(plan)
    }
}

fn season_of(object: &Object) -> Result<Option<usize>, Fault> {
    let find = |name: &str| {
        SEASONS.iter().position(|season| season.eq_ignore_ascii_case(name)).ok_or_else(|| {
            fault(
                &object.place,
                format!("there is no season {}", excerpt(name)),
                format!("use one of: {}", SEASONS.join(", ")),
            )
        })
    };
    object.properties.get("season").map(find).transpose()
}

fn too_many_conditions(place: &Place, (x, y): Square) -> Fault {
    let cause = format!("the cell {x}, {y} depends on more than the limit of {MAX_CONDITIONS} conditions");
    fault(place, cause, "put fewer layers and objects with an \"if\" there")
}

/// `None` if it has too many conditions. Tiles that are new join `tiles`.
fn cell_of(pieces: &[Piece], tiles: &mut Vec<[Art; 4]>) -> Option<Cell> {
    let conditions: BTreeSet<Shown> = pieces.iter().flat_map(|piece| &piece.conditions).copied().collect();
    if conditions.len() > MAX_CONDITIONS {
        return None;
    }
    let conditions = Vec::from_iter(conditions);
    let mut variant = |holding: usize| {
        let holds = |wanted: &Shown| {
            conditions.iter().enumerate().any(|(bit, it)| it == wanted && holding >> bit & 1 != 0)
        };
        let (tile, traits) = laid(pieces.iter().filter(|piece| piece.conditions.iter().all(holds)));
        (index_or_add(tiles, tile), traits)
    };
    let variants = (0..1 << conditions.len()).map(&mut variant).collect();
    Some(Cell { conditions, variants })
}

/// Where nothing is painted, nobody can walk.
fn laid<'p>(pieces: impl Iterator<Item = &'p Piece>) -> ([Art; 4], Traits) {
    let mut tile = std::array::from_fn(|_| Art::blank());
    let mut season = None;
    let mut of_art = None;
    let mut unseen = Traits::empty();
    for piece in pieces {
        season = piece.season.or(season);
        // What acts stays in reach, whatever is painted over it.
        unseen |= piece.traits & Traits::ACTS;
        match &piece.art {
            Some(art) => {
                tile.iter_mut().zip(art).for_each(|(own, upper): (&mut Art, _)| own.cover_with(upper));
                of_art = Some(piece.traits | of_art.filter(|_| !art[0].is_opaque()).unwrap_or_default());
            }
            None => unseen |= piece.traits,
        }
    }
    if let Some(season) = season {
        tile = std::array::from_fn(|_| tile[season].clone());
    }
    let traits = of_art.unwrap_or(Traits::BLOCKS) | unseen;
    (tile, if traits.contains(Traits::ACTS) { traits | Traits::BLOCKS } else { traits })
}
