//! Reads `world.json`.

use super::attachments::Attachments;
use super::fights::WARDS;
use super::lists::{entries, find, ids};
use super::sections::sections;
use super::texts::Texts;
use super::world::*;
use crate::book::hero::ATTRIBUTES;
use crate::book::maps::{self, read::stature};
use crate::book::roleplay::read::{self as roleplay, things, tricks};
use crate::image::colour;
use crate::json::Object;
use crate::text::excerpt;
use questling_core::platform::COLOURS;
use questling_core::rules::book::combat::MAX_PARTY;

const MAX_ENTRIES: usize = 256;
const FIRST_HOUR: i32 = 8;
/// What a `palette` calls each pen.
const PENS: [&str; COLOURS] = ["background", "text", "shadow", "quiet", "good", "bad", "bar", "highlight"];

pub fn read_world(root: &Object, files: &mut Attachments, texts: &Texts) -> World {
    root.integer_or("worldVersion", 1..=1, 1);
    texts.remark(root);
    let mut world = World { is_given: true, start: FIRST_HOUR, ..World::default() };
    if let Some(start) = root.get("start").map(|node| node.object()) {
        world.first_season =
            start.get("season").and_then(|node| node.one_of("season", SEASONS)).unwrap_or(0) as i32;
        world.start =
            24 * (start.integer_or("day", 1..=100_000, 1) - 1) + start.integer_or("hour", 0..=23, FIRST_HOUR);
    }
    world.tracks = entries(root, "tracks", MAX_SHEET_ENTRIES, |id, track| Track {
        id,
        name: texts.name(&track.need("name")),
        most: track.need("max").integer(1..=1000),
    });
    world.conditions = entries(root, "conditions", MAX_SHEET_ENTRIES, |id, condition| Condition {
        id,
        name: texts.name(&condition.need("name")),
    });
    world.roleplay.pools = roleplay::pools(root, texts);
    world.rests = entries(root, "rests", MAX_SHEET_ENTRIES, |id, object| rest(id, object, &world));
    if !root.has("rests") {
        let usual = |id: &str, hours, heals| Rest {
            id: id.into(),
            hours,
            heals,
            ends: Vec::new(),
            lowers: Vec::new(),
            refills: Vec::new(),
        };
        let refills = (0..world.roleplay.pools.len()).collect();
        world.rests = vec![usual("short", 1, 2), Rest { refills, ..usual("long", 8, 8) }];
    }
    world.hero_portrait = texts.optional_picture(root, "portrait");
    world.cover = texts.optional_picture(root, "cover");
    world.palette = root.get("palette").map(|node| palette(&node.object()));
    for (own, colour) in world.palette.unwrap_or_default().into_iter().zip(&mut files.palettes.book) {
        *colour = own.unwrap_or(*colour);
    }
    world.tunes = files.recordings(root, "music");
    world.sounds = files.recordings(root, "sounds");
    [world.theme, world.fight_music] =
        ["theme", "fightMusic"].map(|key| root.get(key).and_then(|node| find(&node, "tune", &world.tunes)));
    world.hero_stature = Some(stature(root, &["hero"], files));
    world.places = places(root, &world.tunes, texts);
    world.persons = persons(root, files, texts);
    let known = ids(root, "creatures");
    world.creatures =
        entries(root, "creatures", MAX_ENTRIES, |id, object| creature(id, object, &known, files, texts));
    world.items = entries(root, "items", MAX_ENTRIES, |id, object| item(id, object, texts));
    world.chips = entries(root, "chips", MAX_SHEET_ENTRIES, |id, chip| {
        let text = chip.need("text");
        Chip { id, text: (texts.name(&text), text.place()), condition: texts.condition(chip) }
    });
    world.buttons = entries(root, "buttons", MAX_SHEET_ENTRIES, |id, object| button(id, object, texts));
    roleplay::all_but_pools(root, &mut world, files, texts);
    maps::read::all(root, &mut world, files, texts);
    world
}

fn palette(object: &Object) -> [Option<u16>; COLOURS] {
    PENS.map(|pen| {
        let node = object.get(pen)?;
        let colour = colour::parse(&node.string()?);
        if colour.is_none() {
            node.fail(format!("{} is no colour", node.name), "write it like \"#1a2\" or \"#11aa22\"");
        }
        colour.map(colour::to_12_bits)
    })
}

fn rest(id: String, object: &Object, world: &World) -> Rest {
    let (ends, lowers) = (object.list("ends", MAX_SHEET_ENTRIES), object.list("lowers", MAX_SHEET_ENTRIES));
    let refills = object.list("refills", MAX_SHEET_ENTRIES);
    Rest {
        id,
        hours: object.integer_or("hours", 0..=10_000, 0),
        heals: object.integer_or("heals", 0..=10_000, 0),
        ends: ends.iter().filter_map(|node| find(node, "condition", &world.conditions)).collect(),
        lowers: lowers.iter().filter_map(|node| find(node, "track", &world.tracks)).collect(),
        refills: refills.iter().filter_map(|node| find(node, "pool", &world.roleplay.pools)).collect(),
    }
}

fn persons(root: &Object, files: &Attachments, texts: &Texts) -> Vec<Person> {
    let mut companions = 0;
    entries(root, "persons", MAX_ENTRIES, |id, person| {
        texts.remark(person);
        let companion = person.get("companion").map(|node| {
            companions += 1;
            if companions == MAX_PARTY {
                node.fail(
                    format!("the world has more than the limit of {} companions", MAX_PARTY - 1),
                    "make some ordinary persons",
                );
            }
            companion(&node.object(), files)
        });
        Person {
            id,
            name: texts.name(&person.need("name")),
            portrait: texts.optional_picture(person, "portrait"),
            sections: sections(person),
            companion,
        }
    })
}

fn companion(object: &Object, files: &Attachments) -> Companion {
    Companion {
        values: combat_values(object),
        attributes: ATTRIBUTES.map(|key| object.integer_or(key, 0..=100, 10)),
        fights: !object.is("noncombatant"),
        starts_in_party: object.is("inParty"),
        stature: stature(object, &["fighter"], files),
    }
}

fn creature(id: String, object: &Object, known: &[String], files: &Attachments, texts: &Texts) -> Creature {
    let only_lends_its_name = object.has("sections") && !object.has("life");
    Creature {
        stature: stature(object, &[id.rsplit(['/', ':']).next().unwrap_or_default(), "bandit"], files),
        wards: object.integer_or("legendaryResistance", WARDS, 0),
        id,
        name: texts.name(&object.need("name")),
        portrait: texts.optional_picture(object, "portrait"),
        values: if only_lends_its_name { CombatValues::default() } else { combat_values(object) },
        is_armed: object.get("armed").is_none_or(|node| node.boolean()),
        sections: sections(object),
        tricks: tricks(object, known, texts),
    }
}

fn combat_values(object: &Object) -> CombatValues {
    let value = |key, default| object.integer_or(key, -100..=100, default);
    CombatValues {
        life: object.need("life").integer(1..=10_000),
        attack: value("AT", 10),
        parry: value("PA", 5),
        dice: value("dice", 1),
        bonus: value("bonus", 0),
        armour: value("RS", 0),
    }
}

fn item(id: String, object: &Object, texts: &Texts) -> Item {
    Item {
        id,
        name: texts.name(&object.need("name")),
        summary: texts.optional(object, "summary"),
        icon: texts.optional_picture(object, "icon"),
        start: object.integer_or("start", 0..=10_000, 0),
        most: object.get("max").map(|node| node.integer(0..=10_000)),
        uses: things::uses(object, texts),
    }
}

fn button(id: String, object: &Object, texts: &Texts) -> Button {
    let label = texts.name(&object.need("label"));
    let condition = texts.condition(object);
    let script = texts.chosen_script(object);
    texts.snippets.borrow_mut().scripts[script.0].is_button = true;
    Button { id, label, condition, script }
}

fn places(root: &Object, tunes: &[Recording], texts: &Texts) -> Vec<Location> {
    let known = ids(root, "places");
    let mut nodes = Vec::new();
    let mut places = entries(root, "places", MAX_ENTRIES, |id, place| {
        texts.remark(place);
        nodes.push(place.node.clone());
        Location {
            id,
            name: texts.name(&place.need("name")),
            parent: place.get("in").and_then(|node| find(&node, "place", &known)),
            sections: sections(place),
            picture: texts.optional_picture(place, "picture"),
            music: place.get("music").and_then(|node| find(&node, "tune", tunes)),
            numbers: 0..=0,
        }
    });
    number_within(None, &mut places, &mut 0);
    for (place, node) in places.iter_mut().zip(nodes).filter(|(place, _)| place.number() == 0) {
        node.fail(
            format!("the place {} lies within itself, or within one that does", excerpt(&place.id)),
            "fix its \"in\"",
        );
        place.parent = None;
    }
    places
}

/// Numbers the places within one, each before those within it. A place in a circle keeps 0.
fn number_within(parent: Option<usize>, places: &mut [Location], last: &mut i32) {
    for index in 0..places.len() {
        if places[index].parent == parent {
            *last += 1;
            let own = *last;
            number_within(Some(index), places, last);
            places[index].numbers = own..=*last;
        }
    }
}
