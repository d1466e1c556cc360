//! A generated book with every part of a role-playing game, and one of its lists at its limit.

use super::{books, media};
use anyhow::Result;
use questling_author::disk::Program;
use questling_author::files::Files;
use serde_json::{Value, json};

/// The lists that can make a page slow, and their limits.
pub const LISTS: [(&str, usize); 8] = [
    ("items to use or wear", 256),
    ("recipes", 64),
    ("wares", 32),
    ("abilities", 64),
    ("perks", 64),
    ("quests", 64),
    ("entries in the codex", 128),
    ("entries in the album", 64),
];
const ORDINARY: usize = 6;

/// The square is left for good at its twelfth visit.
const BOOK: &str = "\
The Market\n#\nLore\nFinte (Stufe)\n#\nX\nAGE\n#\nAll kinds of things to do.\n#\n\
Hero\nAdvice\nAda\nByron\nD=9\nGE=12\nLeP=300\nAT=12\nPA=7\nwuerfelTP=1\nzusatzTP=3\nFinte=2\n#\n\
Over\nThat is all.\n#\n9\n#\n\
1\n[[VALUE;X;+1]]\n[[VALUE;LeP;-1]]\n[[AP;60;for coming;1]]\nThe square, for time {X}, at {AGE}.\n\
[[LINK;X < 12;2;The stalls.]]\n[[LINK;X < 12;3;The ring.]]\n[[LINK;X < 12;4;The gate.]]\n[[LINK;X < 12;6;The cellar.]]\n\
[[LINK;X >= 12;9;Home.]]\n#\n\
2\n[[PICTURE;view]]\n[[REST;short]]\nStalls.\nBack. [1]\n[[SHOP;stall]]\n[[TALK;chat]]\n#\n\
3\n[[KAMPF;A;12;6;1;1;25;25;0;1;0;ja;ja;1;1;1;Won.;1;Lost.]]\n#\n\
4\nWho goes there?\n[[WORD;friend;1;1;a word]]\n[[NUMBER;AGE;1;your age]]\n[[CALL;1;5;1;Knock.]]\n#\n\
5\nNobody opens.\n[[RETURN;Go.]]\n#\n\
6\nIt is dark.\nUp. [1]\n#\n\
9\n[[PICTURE;view;full]]\nHome.\n#\n";

/// The drawer with that book. `at_limit` is a name from [`LISTS`].
pub fn drawer(program: Program, at_limit: Option<&str>) -> Result<Files> {
    let story = json!({
        "storyVersion": 1,
        "fights": [{ "id": "pair", "creatures": [{ "creature": "witch", "count": 2 }] }],
        "events": [{ "id": "jump", "when": { "on": "arrive", "place": "cellar" }, "repeat": true, "do": [{ "fight": "pair" }] }],
    });
    let mut files = Files::default();
    files.add("book.txt", BOOK);
    files.add("world.json", world(at_limit).to_string());
    files.add("story.json", story.to_string());
    files.add("pictures/view.bmp", media::picture());
    books::drawer_of(program, files)
}

fn world(at_limit: Option<&str>) -> Value {
    let lengths = LISTS.map(|(name, limit)| if Some(name) == at_limit { limit } else { ORDINARY });
    let [items, recipes, wares, abilities, perks, quests, codex, album] = lengths;
    let items = items.max(wares);
    let list = |length: usize, entry: &dyn Fn(usize) -> Value| Value::from_iter((0..length).map(entry));
    let visited = |number: usize| format!("X > {}", number % 12);
    json!({
        "cover": "view",
        "palette": { "background": "#201" },
        "tactics": true,
        "levels": [50, 120],
        "places": [{ "id": "square", "name": "Square", "sections": [1] }, { "id": "cellar", "name": "Cellar", "sections": [6] }],
        "persons": [{ "id": "hob", "name": "Hob", "portrait": "a" }],
        "creatures": [{ "id": "witch", "name": "Witch", "life": 15, "tricks": [
            { "tell": "She spits.", "every": 3, "damage": "1d6", "all": true },
            { "tell": "She drinks.", "chance": 30, "heals": 2 },
        ] }],
        "pools": [{ "id": "mana", "name": "Mana", "max": 90 }],
        "heroes": [{ "id": "scout", "name": "Ren Fox" }, { "id": "smith", "name": "Bo Iron", "values": { "AT": 14 } }],
        "budget": { "points": 3, "values": [{ "name": "Lore", "max": 9 }] },
        "difficulties": [{ "id": "easy", "name": "Easy" }, { "id": "hard", "name": "Hard", "life": 120, "checks": 1 }],
        "conversations": [{ "id": "chat", "person": "hob", "lines": [{ "id": "hello", "text": "Fine day.", "replies": [
            { "text": "Is it?", "once": true, "next": "hello" }, { "text": "Show me.", "shop": "stall" }, { "text": "Yes." },
        ] }] }],
        "items": list(items, &item),
        "recipes": list(recipes, &|number| json!({ "id": format!("r{number}"), "needs": { "i0": 1 }, "makes": "i1", "chance": 80 })),
        "shops": [{
            "id": "stall", "name": "Stall", "person": "hob",
            "wares": list(wares, &|number| json!({ "item": format!("i{number}"), "stock": 2, "restock": 1 })),
        }],
        "abilities": list(abilities, &|number| {
            let mut ability = json!({ "id": format!("a{number}"), "name": format!("Spell {number}"), "cost": { "mana": 2 } });
            ability[["damage", "heals"][number % 2]] = "1d6".into();
            ability["all"] = (number % 4 == 0).into();
            ability
        }),
        "perks": list(perks, &|number| json!({ "id": format!("p{number}"), "name": format!("Perk {number}"), "cost": 5, "adds": { "Lore": 1 } })),
        "quests": list(quests, &|number| json!({
            "id": format!("q{number}"), "name": format!("Quest {number}"), "if": visited(number), "do": "[[MONEY;1]]",
            "steps": [{ "id": "go", "text": "Go to the stalls.", "sections": [2] }, { "id": "wait", "text": "Wait.", "if": visited(number + 3) }],
        })),
        "codex": list(codex, &|number| json!({ "id": format!("c{number}"), "name": format!("Fact {number}"), "text": "It is so.", "if": visited(number) })),
        "album": list(album, &|number| json!({ "id": format!("e{number}"), "name": format!("Feat {number}"), "if": visited(number), "ending": number % 2 == 0 })),
    })
}

fn item(number: usize) -> Value {
    let mut item =
        json!({ "id": format!("i{number}"), "name": format!("Thing {number}"), "start": 3, "price": 7 });
    let (field, value) = match number % 4 {
        0 => ("use", json!({ "heals": "1d6" })),
        1 => ("use", json!({ "boosts": { "AT": 1 } })),
        2 => ("wear", json!({ "RS": 1 })),
        _ => ("wield", json!({ "bonus": 1 })),
    };
    item[field] = value;
    item
}
