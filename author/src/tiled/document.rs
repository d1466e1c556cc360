//! One of Tiled's files, in the shape of its JSON whichever way it was saved.

use super::{Fault, fault, list};
use crate::files::Files;
use crate::json::MAX_BYTES;
use crate::report::Place;
use crate::text::{decode, excerpt};
use crate::xml::{self, Element};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The elements that a list of the JSON holds.
const LISTS: [(&str, &str); 3] = [("tileset", "tilesets"), ("object", "objects"), ("tile", "tiles")];
/// The elements that are layers, and the JSON's type of each.
const LAYERS: [(&str, &str); 4] = [
    ("layer", "tilelayer"),
    ("objectgroup", "objectgroup"),
    ("group", "group"),
    ("imagelayer", "imagelayer"),
];
/// The attributes that stay text even if they are all digits.
const TEXTS: [&str; 5] = ["name", "type", "class", "source", "template"];

/// Where a map's files are looked for. Their names are in lower case.
pub struct Folder<'a> {
    pub files: &'a Files,
    /// Where messages say that one of them is.
    pub place_of: &'a dyn Fn(&str) -> Place,
}

impl Folder<'_> {
    /// The name of the file that a path from another one means. Tiled often writes a path that leads out of the
    /// folder, so a file of the same name will do, and lastly one of the game's own tiles.
    pub fn find(&self, from: &str, path: &str) -> Option<String> {
        let path = path.replace('\\', "/").to_lowercase();
        let mut parts: Vec<&str> = from.split('/').collect();
        parts.pop();
        for part in path.split('/').filter(|part| !["", "."].contains(part)) {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        let (exact, last) = (parts.join("/"), parts.last()?);
        let names = || {
            self.files.0.keys().map(String::as_str).chain(questling_assets::TILES[..2].iter().map(|it| it.0))
        };
        names()
            .find(|name| *name == exact)
            .or_else(|| names().find(|name| name.rsplit('/').next() == Some(last)))
            .map(Into::into)
    }

    /// The bytes of a file that [`find`](Self::find) has named.
    pub fn bytes(&self, name: &str) -> &[u8] {
        let stock = || questling_assets::TILES.iter().find(|it| it.0 == name).map(|it| it.1);
        self.files.0.get(name).map(Vec::as_slice).or_else(stock).unwrap_or_default()
    }
}

pub struct Document {
    pub name: String,
    pub place: Place,
    pub root: Value,
    text: String,
}

impl Document {
    pub fn read(folder: &Folder, name: &str) -> Result<Self, Fault> {
        let place = (folder.place_of)(name);
        let bytes = folder.bytes(name);
        if bytes.len() > MAX_BYTES {
            return Err(fault(
                &place,
                format!("it is larger than the limit of {} MB", MAX_BYTES >> 20),
                "make it smaller",
            ));
        }
        let text = decode(bytes);
        let root = if text.trim_start().starts_with('<') {
            let file = xml::read(&text).map_err(|problem| (place.clone(), problem))?;
            file.all_children().first().map_or(Value::Null, as_json)
        } else {
            serde_json::from_str(&text).map_err(|error| {
                fault(
                    &place.at(error.line()),
                    format!("the JSON is faulty: {error}"),
                    "save it again in Tiled",
                )
            })?
        };
        Ok(Self { name: name.into(), place, root, text })
    }

    /// Where a layer or an object stands. In JSON that is the line of its name.
    pub fn place_of(&self, part: &Value) -> Place {
        let of_name = || {
            let name =
                part["name"].as_str().filter(|name| !name.is_empty()).map(|_| part["name"].to_string())?;
            Some(1 + self.text.lines().position(|line| line.contains(&name) && line.contains("\"name\""))?)
        };
        self.place.at(part["line"].as_u64().map(|line| line as usize).or_else(of_name).unwrap_or(0))
    }

    /// The file that a field of this one names.
    pub fn named_file(&self, folder: &Folder, path: &str) -> Result<String, Fault> {
        folder.find(&self.name, path).ok_or_else(|| {
            fault(
                &self.place,
                format!("it needs the file {}, which isn't there", excerpt(path)),
                "put it beside the map",
            )
        })
    }
}

fn as_json(element: &Element) -> Value {
    let mut out = json!({ "line": element.line, "layers": [] });
    for (key, value) in element.attributes() {
        let number = value.parse::<f64>().ok().filter(|_| !TEXTS.contains(&key.as_str()));
        out[key] = number.map_or_else(|| value.as_str().into(), Value::from);
    }
    for child in element.all_children() {
        let mut add = |key: &str, value: Value| match &mut out[key] {
            Value::Array(values) => values.push(value),
            other => *other = json!([value]),
        };
        if let Some((_, key)) = LISTS.iter().find(|(name, _)| *name == child.name) {
            add(key, as_json(child));
        } else if let Some((_, kind)) = LAYERS.iter().find(|(name, _)| *name == child.name) {
            let mut layer = as_json(child);
            layer["type"] = (*kind).into();
            add("layers", layer);
        } else if child.name == "properties" {
            for property in child.children("property") {
                let value =
                    Some(property.attribute("value")).filter(|it| !it.is_empty()).unwrap_or(&property.text);
                add("properties", json!({ "name": property.attribute("name"), "value": value }));
            }
        } else if child.name == "image" {
            out["image"] = child.attribute("source").into();
            out["transparentcolor"] = child.attribute("trans").into();
        } else if child.name == "data" {
            let listed = || {
                child.children("tile").map(|tile| format!("0{}", tile.attribute("gid"))).collect::<Vec<_>>()
            };
            let encoding = child.attribute("encoding");
            out["data"] = if encoding.is_empty() { listed().join(",") } else { child.text.clone() }.into();
            out["encoding"] = encoding.into();
            out["compression"] = child.attribute("compression").into();
        }
    }
    out
}

/// An object's, a layer's or a tile's custom properties, each as text and by its name in lower case.
#[derive(Clone, Default)]
pub struct Properties(pub BTreeMap<String, String>);

impl Properties {
    pub(super) fn of(owner: &Value) -> Self {
        let pair = |property: &Value| {
            let value = property["value"].as_str().map_or_else(|| property["value"].to_string(), Into::into);
            Some((property["name"].as_str()?.trim().to_lowercase(), value.trim().to_owned()))
        };
        Self(
            list(&owner["properties"])
                .iter()
                .filter_map(pair)
                .filter(|(_, value)| !value.is_empty())
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Whether it is there, and isn't false.
    pub fn is(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| !["false", "0"].contains(&&*value.to_lowercase()))
    }
}
