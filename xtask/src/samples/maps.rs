//! A generated book with maps, a battlefield and music: of an ordinary size, or at the limits.

use super::{books, media};
use anyhow::Result;
use questling_author::disk::Program;
use questling_author::files::Files;
use questling_author::music::Music;
use serde_json::{Value, json};

// Some tiles of the stock, by their ids in a map.
const GRASS: usize = 1;
const WATER: usize = 13;
const WALL: usize = 15;
const DOOR: usize = 25;
const BARREL: usize = 38;

/// The door that ends the book opens after three fights.
const BOOK: &str = "\
The Moor\n#\nLore\n#\nX\n#\nTo walk on.\n#\n\
Hero\nAdvice\nAda\nByron\nGE=12\nLeP=900\nAT=14\nPA=7\nwuerfelTP=2\nzusatzTP=3\n#\n\
Over\nThat is all.\n#\n9\n#\n\
1\nThe moor lies before you.\n#\n\
2\n[[VALUE;X;+1]]\n[[EVENT;attack]]\nThey come.\n[[MAP;moor]]\n#\n\
3\n[[SOUND;horn]]\nA horn.\n[[MAP;moor]]\n#\n\
9\nHome.\n#\n";

/// How large the book's parts are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// A map of four screens, and four foes against two.
    Ordinary,
    /// A map of 40 by 40 cells with 72 tiles and 40 things, and twelve foes and six props against eight.
    AtLimits,
}

fn object(name: &str, class: &str, tile: usize, (x, y): (usize, usize), properties: Value) -> Value {
    let properties = properties
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| json!({ "name": name, "value": value }));
    let mut object =
        json!({ "name": name, "type": class, "x": 16 * x, "y": 16 * y, "width": 16, "height": 16 });
    object["properties"] = properties.collect();
    if tile != 0 {
        (object["gid"], object["y"]) = (tile.into(), (16 * y + 16).into());
    }
    object
}

fn map([width, height]: [usize; 2], tile_at: impl Fn(usize, usize) -> usize, objects: Vec<Value>) -> String {
    let cells: Vec<usize> = (0..width * height).map(|at| tile_at(at % width, at / width)).collect();
    let layers = json!([
        { "type": "tilelayer", "data": vec![GRASS; width * height] },
        { "type": "tilelayer", "data": cells },
        { "type": "objectgroup", "objects": objects },
    ]);
    let sets = json!([{ "firstgid": 1, "source": "questling.tsj" }]);
    json!({ "width": width, "height": height, "tilewidth": 16, "tileheight": 16, "tilesets": sets, "layers": layers }).to_string()
}

/// Every other cell of every other row has a tile of its own, so all can be walked round.
fn moor(size: Size) -> String {
    let (sides, tiles, signs) = if size == Size::AtLimits { ([40, 40], 72, 36) } else { ([22, 14], 24, 5) };
    let mut objects = vec![
        object("", "entrance", 0, (2, 2), json!({})),
        object("Ring", "", DOOR, (3, 1), json!({ "section": 2 })),
        object("Gate", "", DOOR, (2, 0), json!({ "section": 2 })),
        object("Horn", "", DOOR, (1, 3), json!({ "section": 3 })),
        object("Home", "", 0, (3, 3), json!({ "section": 9, "if": "X >= 3" })),
    ];
    let sign = |number: usize| {
        let cell = (5 + 2 * (number % 8), 1 + 2 * (number / 8));
        object(&format!("Sign {number}"), "", 0, cell, json!({ "tell": "It says nothing." }))
    };
    objects.extend((0..signs).map(sign));
    map(sides, |x, y| if x % 2 == 1 && y % 2 == 1 { 1 + (x / 2 + 20 * (y / 2)) % tiles } else { 0 }, objects)
}

fn field(props: usize) -> String {
    let mut objects =
        vec![object("", "party", 0, (0, 3), json!({})), object("", "foe", 0, (12, 3), json!({}))];
    objects.extend(
        (0..props)
            .map(|y| object("Barrel", "", BARREL, (4 + y % 2 * 4, y), json!({ "life": 6, "armour": 1 }))),
    );
    objects.push(object("", "", WATER, (6, 0), json!({ "if": "round >= 2" })));
    map([13, 7], |x, y| if x == 6 && [2, 4].contains(&y) { WALL } else { 0 }, objects)
}

/// The drawer with that book.
pub fn drawer(program: Program, size: Size) -> Result<Files> {
    let (companions, foes, props) = if size == Size::AtLimits { (7, 5, 6) } else { (1, 2, 2) };
    let companion = |number: usize| {
        let values = json!({ "life": 60, "inParty": true, "range": 6 * (number % 2) });
        json!({ "id": format!("p{number}"), "name": format!("Friend {number}"), "companion": values })
    };
    let world = json!({
        "places": [{ "id": "moor", "name": "Moor", "sections": [1], "music": "air" }],
        "maps": [{ "id": "moor", "file": "moor.tmj", "place": "moor" }],
        "battlefields": [{ "id": "b1", "file": "b1.tmj" }],
        "music": [{ "id": "air", "file": "air.mod" }],
        "sounds": [{ "id": "horn", "file": "horn.wav" }],
        "persons": Value::from_iter((0..companions).map(companion)),
        "abilities": [{ "id": "bolt", "name": "Bolt", "damage": 3, "all": true }],
        "creatures": [
            { "id": "wolf", "name": "Wolf", "life": 20, "speed": 6 },
            { "id": "archer", "name": "Archer", "life": 15, "range": 7, "legendaryResistance": 1,
              "tricks": [{ "tell": "She whistles.", "every": 2, "calls": "wolf", "times": 1 }, { "tell": "She spits.", "every": 3, "damage": 1 }] },
        ],
    });
    let creatures =
        json!([{ "creature": "wolf", "count": foes }, { "creature": "archer", "count": foes - 1 }]);
    let story = json!({
        "storyVersion": 1,
        "fights": [{ "id": "pack", "battlefield": "b1", "creatures": creatures, "foesBegin": true }],
        "events": [
            { "id": "attack", "when": { "on": "gm" }, "gm": true, "repeat": true, "do": [{ "fight": "pack" }] },
            { "id": "crack", "when": { "on": "broke", "prop": "barrel" }, "repeat": true, "do": [{ "tell": "It was empty." }] },
            { "id": "mud", "when": { "on": "step", "place": "moor", "x": 4, "y": 2 }, "do": [{ "tell": "Mud." }] },
        ],
    });
    let mut files = Files::default();
    for (name, text) in [
        ("world.json", world.to_string()),
        ("story.json", story.to_string()),
        ("moor.tmj", moor(size)),
        ("b1.tmj", field(props)),
    ] {
        files.add(name, text);
    }
    files.add("book.txt", BOOK);
    files.add("air.mod", Music::built_in()?.module);
    files.add("horn.wav", media::sound());
    books::drawer_of(program, files)
}
