//! Reads a world's lists `maps` and `battlefields`, and the figures of those who stand on them.

use super::art::{Art, STOCK};
use super::fields;
use super::model::{Field, Leads, Map, Shown, Square, Stature, Thing};
use super::plan::{Stacks, is_marker};
use super::things::{ThingReader, properties};
use crate::book::story::attachments::Attachments;
use crate::book::story::lists::{entries, find, ids};
use crate::book::story::sections::{Entrance, Sections, sections};
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::json::{Node, Object};
use crate::text::{did_you_mean, excerpt};
use crate::tiled::{self, Fault, Properties, fault};
use questling_core::rules::book::board::Traits;
use std::collections::BTreeMap;

const MAX_MAPS: usize = 32;
/// Of one map. With the map's cells, they fill most of a page's room.
const MAX_TILES: usize = 72;
const MAX_THINGS: usize = 40;
const USUAL_MINUTES: i32 = 30;
const USUAL_SPEED: i32 = 4;
/// Of a speed and a range, in cells.
pub const MAX_REACH: i32 = 15;

/// Reads both lists. A map that can't be read is left out.
pub fn all(root: &Object, world: &mut World, files: &Attachments, texts: &Texts) {
    let known = ids(root, "maps");
    let reader = ThingReader { world, texts, maps: &known };
    let maps = entries(root, "maps", MAX_MAPS, |id, object| map(id, object, files, &reader));
    let is_whole = maps.iter().all(Option::is_some) && maps.len() == known.len();
    world.maps = maps.into_iter().flatten().collect();
    world.has_faulty_maps = !is_whole;
    if is_whole {
        check_ways(world, texts);
    }
    let fields: Vec<Option<Field>> = entries(root, "battlefields", MAX_MAPS, |id, object| {
        texts.remark(object);
        let file = drawing(&object.need("file"), files, texts)?;
        texts.accept(fields::field(id, &file, &files.palettes, texts))
    });
    world.has_faulty_maps |= fields.iter().any(Option::is_none);
    world.fields = fields.into_iter().flatten().collect();
}

fn drawing(node: &Node, files: &Attachments, texts: &Texts) -> Option<tiled::Map> {
    let name = files.find(node)?;
    texts.accept(files.with_folder(|folder| tiled::read(folder, &name)))
}

fn map(id: String, object: &Object, files: &Attachments, reader: &ThingReader) -> Option<Map> {
    let ThingReader { world, texts, .. } = *reader;
    texts.remark(object);
    let place = object.get("place").and_then(|node| find(&node, "place", &world.places));
    let first = place.and_then(|place| world.first_listed_section(place)).filter(|_| !object.has("sections"));
    let entrance = Entrance {
        origin: object.node.place(),
        label: object.get("label").map(|node| texts.name(&node)),
        person: None,
        sections: first.map_or_else(|| sections(object), |it| Sections(vec![(it..=it, object.node.place())])),
        condition: texts.condition(object),
    };
    let name = object.get("name").map(|node| texts.name(&node));
    let minutes = object.integer_or("minutes", 0..=10_000, USUAL_MINUTES);
    let listed = object.list("objects", MAX_THINGS);
    let mut file = drawing(&object.need("file"), files, texts)?;
    let objects = listed.iter().filter_map(|node| listed_object(&node.object(), &mut file)).collect();
    let layer = tiled::Layer {
        place: object.node.place(),
        is_visible: true,
        properties: Vec::new(),
        cells: Vec::new(),
        objects,
    };
    file.layers.push(layer);

    let (mut things, mut starts) = (Vec::new(), Vec::new());
    let stacks = Stacks::of(&file, &files.palettes, texts, &mut |object, mut piece| {
        if is_marker(object, "entrance") {
            starts.push((object.name.to_lowercase(), object.cells[0]));
            return Ok(None);
        }
        if let Some(thing) = reader.thing(object, piece.conditions.clone())? {
            piece.conditions = thing.conditions.clone();
            piece.traits |= Traits::ACTS;
            things.push(thing);
        }
        Ok(Some(piece))
    });
    let plan = texts.accept(stacks.and_then(|stacks| stacks.plan(MAX_TILES)))?;
    let is_main = |(name, _): &&(String, Square)| ["", "entrance"].contains(&name.as_str());
    let Some(&(_, start)) = starts.iter().find(is_main).or(starts.first()) else {
        let fix = "add an object of the class entrance where the party comes in";
        return texts.accept(Err(fault(&file.place, "the map has no entrance", fix)));
    };
    let starts = starts.into_iter().collect();
    let map = Map { id, name, file: file.place, place, entrance, plan, start, starts, things, minutes };
    warn_of_hidden_places(&map, world, texts);
    texts.accept(check_reach(&map, texts)).map(|()| map)
}

/// One that the world adds to a map. Its fields are an object's properties, but for its name, cell and tile.
fn listed_object(object: &Object, file: &mut tiled::Map) -> Option<tiled::Object> {
    let [x, y] = [("x", file.width), ("y", file.height)]
        .map(|(key, size)| object.need(key).integer(0..=size as i32 - 1));
    let tile = match object.get("tile") {
        Some(node) => file.tile_sets.stock_tile(node.one_of("tile", STOCK.classes().map(|(name, _)| name))?),
        None => 0,
    };
    let name = object.get("name").and_then(|node| node.string()).unwrap_or_default();
    let text =
        |node: Node| node.get::<String>().or_else(|| Some(node.get::<serde_json::Value>()?.to_string()));

    let properties: BTreeMap<String, String> =
        properties().filter_map(|key| Some((key.into(), text(object.get(key)?)?))).collect();
    let place = object.node.place();
    let cells = vec![(x as usize, y as usize)];
    Some(tiled::Object { place, name, class: String::new(), tile, cells, properties: Properties(properties) })
}

fn check_reach(map: &Map, texts: &Texts) -> Result<(), Fault> {
    if map.things.len() > MAX_THINGS {
        let cause = format!("the map has more than the limit of {MAX_THINGS} things to walk up to");
        return Err(fault(&map.file, cause, "make two maps of it"));
    }
    if let Some((x, y)) =
        [&map.start].into_iter().chain(map.starts.values()).find(|&&it| !map.plan.may_be_free(it))
    {
        return Err(fault(
            &map.file,
            format!("the entrance in the cell {x}, {y} blocks"),
            "move it to a free cell",
        ));
    }
    let reachable = map.reachable();
    for thing in &map.things {
        if !map.is_in_reach(thing, &reachable) {
            let (x, y) = thing.squares[0];
            let name = excerpt(&thing.name);
            let cause = format!("{name} in the cell {x}, {y} can't be reached from the entrance");
            texts.report.borrow_mut().warn(&map.file, cause, "clear a way to it");
        }
    }
    Ok(())
}

/// A thing with a `place` waits to be discovered. That is meant on a travel map, where most things have one.
fn warn_of_hidden_places(map: &Map, world: &World, texts: &Texts) {
    let journeys = map.things.iter().filter_map(Thing::destination).count();
    if journeys > 1 && 2 * journeys > map.things.len() {
        return;
    }
    let is_known =
        |place: usize| map.place.is_some_and(|own| world.places[place].contains(&world.places[own]));
    for thing in &map.things {
        if let Some(&Shown::Discovered(place, None)) = thing.conditions.last()
            && !is_known(place)
        {
            let name = excerpt(&thing.name);
            let place = &world.places[place].id;
            let cause = format!("{name} on the map {} is hidden until the party has been to {place}", map.id);
            let fix = "give it a \"section\" in place of its \"place\", or an \"if\" of 1";
            texts.report.borrow_mut().warn(&map.entrance.origin, cause, fix);
        }
    }
}

/// Each door must lead to an entrance that its map has, and each journey to somewhere.
fn check_ways(world: &World, texts: &Texts) {
    for (map, thing) in world.maps.iter().flat_map(|map| map.things.iter().map(move |thing| (map, thing))) {
        let (cause, fix) = match &thing.leads {
            Leads::Map(other, name) if !name.is_empty() && !world.maps[*other].starts.contains_key(name) => {
                let Map { id, starts, .. } = &world.maps[*other];
                let fix = did_you_mean(name, starts.keys().map(String::as_str), "add one of that name");
                (format!("leads to the entrance {}, which the map {id} lacks", excerpt(name)), fix)
            }
            Leads::Journey(place, _)
                if !texts.has_section(thing.script) && world.first_section(*place).is_none() =>
            {
                ("leads to a place without a section or a map".into(), "give it a \"section\"".into())
            }
            _ => continue,
        };
        let cause = format!("{} on the map {} {cause}", excerpt(&thing.name), map.id);
        texts.report.borrow_mut().fail(&map.entrance.origin, cause, fix);
    }
}

/// An entry's `figure`, `speed` and `range`. Without a figure it gets the first of some that the stock has.
pub fn stature(object: &Object, usual: &[&str], files: &Attachments) -> Stature {
    let stock = |name: &str| Art::stock(name, &files.palettes);
    let figure = object.get("figure").and_then(|node| {
        let name = node.string()?.trim().to_lowercase();
        let figure =
            files.picture(&name).and_then(|it| Art::of_file(it, &files.palettes)).or_else(|| stock(&name));
        if figure.is_none() {
            let fix = did_you_mean(
                &name,
                STOCK.classes().map(|(name, _)| name),
                "put its picture into the folder pictures",
            );
            node.fail(format!("there is no figure {}", excerpt(&name)), fix);
        }
        figure
    });
    Stature {
        figure: figure.or_else(|| usual.iter().copied().find_map(stock)).unwrap_or_else(Art::blank),
        speed: object.integer_or("speed", 0..=MAX_REACH, USUAL_SPEED),
        range: object.integer_or("range", 0..=MAX_REACH, 0),
    }
}
