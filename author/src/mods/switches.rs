//! Which mods the player has switched on. A switch belongs to a package, known by its id, name and author.

use super::manifest::Manifest;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

const VERSION: u32 = 1;

/// What `switches.json` holds. Unknown fields are carried along.
#[derive(Clone, Serialize, Deserialize)]
pub struct Switches {
    version: u32,
    on: BTreeMap<String, Identity>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Identity {
    name: String,
    author: String,
}

impl Identity {
    fn of(manifest: &Manifest) -> Self {
        Self { name: manifest.name.clone(), author: manifest.author.clone() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    On,
    Off,
    /// Another package of that id is on.
    Taken,
}

impl Default for Switches {
    fn default() -> Self {
        Self { version: VERSION, on: BTreeMap::new(), others: Map::new() }
    }
}

impl Switches {
    /// Fails for a file that is damaged or from a newer Questling, which must then stay as it is.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let text = crate::text::decode(bytes);
        let version = serde_json::from_str::<Value>(&text)?["version"].as_u64();
        ensure!(version <= Some(VERSION.into()), "it is from a newer Questling");
        Ok(serde_json::from_str(&text)?)
    }

    /// The text of their file.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub(super) fn position(&self, manifest: &Manifest) -> Position {
        match self.on.get(&manifest.id) {
            Some(identity) if *identity == Identity::of(manifest) => Position::On,
            Some(_) => Position::Taken,
            None => Position::Off,
        }
    }

    /// Any other package of that id is off from then on.
    pub fn switch_on(&mut self, manifest: &Manifest) {
        self.on.insert(manifest.id.clone(), Identity::of(manifest));
    }

    /// Returns whether it was on.
    pub fn switch_off(&mut self, id: &str) -> bool {
        self.on.remove(id).is_some()
    }
}
