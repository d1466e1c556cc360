//! A map's tile sets, and the pixels of each tile.

use super::document::Document;
use super::{Fault, Folder, Properties, TileId, fault, list, number};
use crate::image::{self, Image, colour};
use crate::report::Place;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

/// Every tile is brought to so many pixels across and down.
pub const SIDE: usize = 16;
const MAX_SETS: usize = 16;
/// Of a set whose tiles each have a picture of their own.
const MAX_PICTURES: usize = 512;

const FLIPPED_ACROSS: TileId = 1 << 31;
const FLIPPED_DOWN: TileId = 1 << 30;
const FLIPPED_DIAGONALLY: TileId = 1 << 29;
const FLIPS: TileId = 0xF << 28;

/// Row by row. `None` is transparent.
pub type Pixels = [Option<[u8; 3]>; SIDE * SIDE];

pub struct Tile {
    pub pixels: Pixels,
    /// Tiled's class or type, in lower case.
    pub class: String,
    pub properties: Properties,
    /// It is from the game's own set.
    pub is_stock: bool,
    /// The id of its set's first tile, with this one's flips.
    pub first_of_set: TileId,
}

struct TileSet {
    first: TileId,
    fields: Value,
    is_stock: bool,
    sheet: Option<Image>,
    /// Those of the tiles that have a picture of their own.
    own_pixels: BTreeMap<TileId, Pixels>,
}

/// In the order of their ids.
pub struct TileSets(Vec<TileSet>);

/// Which of the two keys Tiled writes depends on its version.
fn class_of(tile: &Value) -> Option<&str> {
    tile["type"].as_str().or(tile["class"].as_str())
}

/// A part of a picture, at the size of a tile.
fn part_of(picture: &Image, columns: Range<usize>, rows: Range<usize>) -> Pixels {
    let middle =
        |range: &Range<usize>, place: usize| range.start + (2 * place + 1) * range.len() / (2 * SIDE);
    std::array::from_fn(|at| {
        picture.pixels[middle(&rows, at / SIDE) * picture.width + middle(&columns, at % SIDE)]
    })
}

/// A whole picture at the size of a tile.
pub fn shrunk(picture: &Image) -> Pixels {
    part_of(picture, 0..picture.width, 0..picture.height)
}

fn picture(folder: &Folder, document: &Document, owner: &Value) -> Result<Option<Image>, Fault> {
    let Some(path) = owner["image"].as_str() else { return Ok(None) };
    let name = document.named_file(folder, path)?;
    // A large photo is made smaller as it is read, which would move its tiles.
    if image::format(folder.bytes(&name)) == Some("jpeg") {
        return Err(fault(&(folder.place_of)(&name), "a tile set can't be a JPEG file", "convert it to PNG"));
    }
    let mut picture = image::decode(folder.bytes(&name))
        .map_err(|it| fault(&(folder.place_of)(&name), it.cause, it.fix))?;
    let clear = owner["transparentcolor"]
        .as_str()
        .and_then(|it| colour::parse(&format!("#{}", it.trim_start_matches('#'))));
    for pixel in picture.pixels.iter_mut().filter(|pixel| **pixel == clear) {
        *pixel = None;
    }
    Ok(Some(picture))
}

impl TileSet {
    fn read(folder: &Folder, document: &Document, fields: &Value, first: TileId) -> Result<Self, Fault> {
        let tiles = list(&fields["tiles"]);
        let mut own_pixels = BTreeMap::new();
        if tiles.iter().filter(|tile| tile["image"].is_string()).count() > MAX_PICTURES {
            let cause = format!("a tile set has more than the limit of {MAX_PICTURES} pictures");
            return Err(fault(&document.place, cause, "put its tiles into one picture"));
        }
        for tile in tiles {
            own_pixels.extend(
                picture(folder, document, tile)?.map(|it| (number(&tile["id"]) as TileId, shrunk(&it))),
            );
        }
        let (stock_name, stock_bytes) = questling_assets::TILES[1];
        let sheet_name = fields["image"].as_str().and_then(|path| folder.find(&document.name, path));
        let is_stock =
            sheet_name.is_some_and(|name| name.ends_with(stock_name) && folder.bytes(&name) == stock_bytes);
        Ok(Self {
            first,
            fields: fields.clone(),
            is_stock,
            sheet: picture(folder, document, fields)?,
            own_pixels,
        })
    }

    fn pixels(&self, id: TileId) -> Option<Pixels> {
        let Some(sheet) = &self.sheet else { return self.own_pixels.get(&id).copied() };
        let [width, height, margin, spacing] = ["tilewidth", "tileheight", "margin", "spacing"]
            .map(|key| number(&self.fields[key]).min(image::MAX_SIDE.into()) as usize);
        let columns = (sheet.width.checked_sub(margin)? + spacing).checked_div(width + spacing)?;
        let row = (id as usize).checked_div(columns)?;
        let column = id as usize % columns;
        let x = margin + column * (width + spacing);
        let y = row.checked_mul(height + spacing)?.checked_add(margin)?;
        let fits = width > 0 && height > 0 && y.checked_add(height)? <= sheet.height;
        fits.then(|| part_of(sheet, x..x + width, y..y + height))
    }
}

impl TileSets {
    pub(super) fn read(folder: &Folder, map: &Document) -> Result<Self, Fault> {
        let entries = list(&map.root["tilesets"]);
        let mut sets = Vec::new();
        if entries.len() > MAX_SETS {
            return Err(fault(
                &map.place,
                format!("the map has more than the limit of {MAX_SETS} tile sets"),
                "remove some",
            ));
        }
        for entry in entries {
            let first = number(&entry["firstgid"]) as TileId;
            sets.push(match entry["source"].as_str() {
                Some(path) => {
                    let own = Document::read(folder, &map.named_file(folder, path)?)?;
                    TileSet::read(folder, &own, &own.root, first)?
                }
                None => TileSet::read(folder, map, entry, first)?,
            });
        }
        sets.sort_by_key(|set| set.first);
        Ok(Self(sets))
    }

    /// The game's own, and nothing else.
    pub fn stock() -> Self {
        let folder = Folder { files: &Default::default(), place_of: &Place::new };
        let document = Document::read(&folder, questling_assets::TILES[0].0);
        let set = document.and_then(|it| TileSet::read(&folder, &it, &it.root, 1));
        Self(vec![set.expect("the game's own tile set is sound")])
    }

    /// Adds the game's own set after all others, and returns the id of its tile with that number.
    pub fn stock_tile(&mut self, number: usize) -> TileId {
        const FIRST: TileId = 0x0F00_0000;
        if self.0.last().is_none_or(|set| set.first != FIRST) {
            self.0.extend(Self::stock().0.into_iter().map(|set| TileSet { first: FIRST, ..set }));
        }
        FIRST + number as TileId
    }

    /// The class of each tile that has one, with its id.
    pub fn classes(&self) -> impl Iterator<Item = (&str, TileId)> {
        self.0.iter().flat_map(|set| {
            list(&set.fields["tiles"]).iter().filter_map(|tile| {
                Some((class_of(tile)?, set.first.saturating_add(number(&tile["id"]) as TileId)))
            })
        })
    }

    /// `None` if no set has it.
    pub fn tile(&self, id: TileId) -> Option<Tile> {
        let set = self.0.iter().rfind(|set| set.first <= id & !FLIPS)?;
        let own_id = (id & !FLIPS) - set.first;
        let plain = set.pixels(own_id)?;
        let pixels = std::array::from_fn(|at| {
            let mirrored = |place: usize, flip: TileId| if id & flip != 0 { SIDE - 1 - place } else { place };
            let (x, y) = (mirrored(at % SIDE, FLIPPED_ACROSS), mirrored(at / SIDE, FLIPPED_DOWN));
            plain[if id & FLIPPED_DIAGONALLY != 0 { x * SIDE + y } else { y * SIDE + x }]
        });
        let fields = list(&set.fields["tiles"]).iter().find(|tile| number(&tile["id"]) == f64::from(own_id));
        let fields = fields.unwrap_or(&Value::Null);
        Some(Tile {
            pixels,
            class: class_of(fields).unwrap_or_default().to_lowercase(),
            properties: Properties::of(fields),
            is_stock: set.is_stock,
            first_of_set: set.first | id & FLIPS,
        })
    }
}
