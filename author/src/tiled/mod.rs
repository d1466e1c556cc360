//! Reads a map that Tiled has saved, as JSON or as XML, with its tile sets. It knows nothing of books.

mod cells;
mod document;
mod tiles;

pub use document::{Folder, Properties};
pub use tiles::{Pixels, SIDE, Tile, TileSets, shrunk};

use crate::report::{Place, Problem, Severity::Fatal};
use crate::text::excerpt;
use document::Document;
use serde_json::Value;

/// Of a map, across and down.
const MAX_SIDE: usize = 40;
const MAX_LAYERS: usize = 32;
const MAX_OBJECTS: usize = 256;

/// Why a map can't be read, and where.
pub type Fault = Box<(Place, Problem)>;
/// Which tile, of all the map's sets, with its flips in the top bits. 0 is none.
pub type TileId = u32;

pub struct Map {
    pub place: Place,
    pub width: usize,
    pub height: usize,
    /// From the bottom up, without their groups.
    pub layers: Vec<Layer>,
    pub tile_sets: TileSets,
}

pub struct Layer {
    pub place: Place,
    pub is_visible: bool,
    /// Its own, and then those of each group around it.
    pub properties: Vec<Properties>,
    /// Row by row. A layer of objects has none.
    pub cells: Vec<TileId>,
    pub objects: Vec<Object>,
}

pub struct Object {
    pub place: Place,
    pub name: String,
    /// Tiled's class or type, in lower case.
    pub class: String,
    pub tile: TileId,
    /// Those that it covers, as column and row. There is at least one.
    pub cells: Vec<(usize, usize)>,
    pub properties: Properties,
}

/// Whether a layer or an object is visible in Tiled.
fn is_shown(part: &Value) -> bool {
    part["visible"] != false && part["visible"] != 0.0
}

/// One that makes the file unusable.
pub fn fault(place: &Place, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
    Box::new((place.clone(), Fatal.because(cause, fix)))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number that is 0 if it is missing.
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// Reads the map that a file of the folder holds.
pub fn read(folder: &Folder, name: &str) -> Result<Map, Fault> {
    let document = Document::read(folder, name)?;
    let (root, place) = (&document.root, &document.place);
    if !root["layers"].is_array() || !root["tilewidth"].is_number() {
        return Err(fault(place, "it is no map of Tiled's", "save one as .tmj or .tmx"));
    }
    if root["orientation"].as_str().is_some_and(|it| it != "orthogonal") {
        return Err(fault(
            place,
            "its tiles don't stand in straight rows",
            "make its orientation orthogonal",
        ));
    }
    if root["infinite"] == true || root["infinite"] == 1.0 {
        return Err(fault(place, "the map is infinite", "untick Infinite among the map's properties"));
    }
    let [width, height] = ["width", "height"].map(|key| number(&root[key]) as usize);
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        let cause =
            format!("the map has {width} by {height} cells, and the limit is {MAX_SIDE} by {MAX_SIDE}");
        return Err(fault(place, cause, "resize it, or make two maps of it"));
    }
    let tile_sets = TileSets::read(folder, &document)?;
    let mut map = Map { place: place.clone(), width, height, layers: Vec::new(), tile_sets };
    map.add_layers(&document, root, &[], true)?;
    Ok(map)
}

impl Map {
    fn add_layers(
        &mut self,
        document: &Document,
        group: &Value,
        outer: &[Properties],
        is_visible: bool,
    ) -> Result<(), Fault> {
        for layer in list(&group["layers"]) {
            let place = document.place_of(layer);
            let properties = [&[Properties::of(layer)], outer].concat();
            let is_visible = is_visible && is_shown(layer);
            let (mut cells, mut objects) = (Vec::new(), Vec::new());
            match layer["type"].as_str().unwrap_or_default() {
                "group" => {
                    self.add_layers(document, layer, &properties, is_visible)?;
                    continue;
                }
                "tilelayer" => {
                    cells = cells::read(layer, self.width * self.height).map_err(|it| (place.clone(), it))?
                }
                "objectgroup" => {
                    for object in list(&layer["objects"]).iter().take(MAX_OBJECTS + 1) {
                        objects.push(self.object(document, object)?);
                    }
                }
                _ if is_visible => {
                    return Err(fault(
                        &place,
                        "a layer that is one picture can't be shown",
                        "hide it, or paint with tiles",
                    ));
                }
                _ => continue,
            }
            self.layers.push(Layer { place: place.clone(), is_visible, properties, cells, objects });
            if self.layers.len() > MAX_LAYERS
                || self.layers.iter().map(|it| it.objects.len()).sum::<usize>() > MAX_OBJECTS
            {
                let cause = format!(
                    "the map has more than the limit of {MAX_LAYERS} layers or {MAX_OBJECTS} objects"
                );
                return Err(fault(&place, cause, "merge layers, and paint what only decorates as tiles"));
            }
        }
        Ok(())
    }

    fn object(&self, document: &Document, object: &Value) -> Result<Object, Fault> {
        let place = document.place_of(object);
        let tile = number(&object["gid"]) as TileId;
        if object["template"].is_string() {
            return Err(fault(
                &place,
                "an object comes from a template, which isn't read",
                "detach it in Tiled",
            ));
        }
        let [x, mut y, width, height] =
            [("x", "tilewidth"), ("y", "tileheight"), ("width", "tilewidth"), ("height", "tileheight")]
                .map(|(key, unit)| number(&object[key]) / number(&document.root[unit]).max(1.0));
        if tile != 0 {
            // A tile hangs from its bottom left corner, and takes the cell under its middle.
            y -= if height > 0.0 { height } else { 1.0 };
        }
        let span = |start: f64, length: f64, most: usize| {
            let middle = (start + length / 2.0).floor();
            let covered = start.round()..(start + length).round();
            let range = if tile != 0 || covered.is_empty() { middle..middle + 1.0 } else { covered };
            (0..most).filter(move |&cell| range.contains(&(cell as f64)))
        };
        let cells: Vec<(usize, usize)> = span(y, height, self.height)
            .flat_map(|y| span(x, width, self.width).map(move |x| (x, y)))
            .collect();
        let text = |key: &str| object[key].as_str().unwrap_or_default().trim();
        if cells.is_empty() {
            let cause = format!("the object {} lies outside the map", excerpt(text("name")));
            return Err(fault(&place, cause, "move it onto the map, or delete it"));
        }
        let class = if text("type").is_empty() { text("class") } else { text("type") }.to_lowercase();
        Ok(Object {
            place,
            name: text("name").into(),
            class,
            tile: if is_shown(object) { tile } else { 0 },
            cells,
            properties: Properties::of(object),
        })
    }
}
