//! Quests, each made of several records.

use super::edit::{self, ADVENTURE, Editor, WORLD};
use super::npcs;
use super::rules::{self, COMMANDS, CONDITIONS};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, without_nulls};
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::text::excerpt;
use serde_json::{Value, json};

const GOALS: [&str; 3] = ["collect_item", "talk_to", "reach_place"];

const SCHEMA: Schema = Schema {
    name: "quest_plans",
    folder: "content/narrative/quest_plans",
    about: "[Quests](roleplay.md#quests). An objective is a step of a quest, an arc has its quests begin one after the other, and an ending is an achievement for some quests that are done. A quest that names a missing objective is left out whole.",
    fields: &[
        field("kind", Type::Choice(&["arc", "quest", "objective", "ending"]), "What the record is")
            .required()
            .example(r#""quest""#),
        ADVENTURE.example(r#""sealetter""#),
        field("name", Type::Text, "Its name, or an objective's text. Without it, the key or the id shows")
            .example(r#""A snack for the road""#),
        field("name_key", Type::Id, "A key for it"),
        field("description", Type::Text, "Shows under a quest's name"),
        field("description_key", Type::Id, "A key for it"),
        field("giver", Type::Id, "The quest begins on meeting this person. Without one, it begins at once"),
        field("objectives", Type::List, "The ids of a quest's objectives, in their order")
            .example(r#"["MOD:find_bread"]"#),
        field("rewards", Type::List, COMMANDS).example(r#"[{ "grant": "receive_coin", "coin": 5 }]"#),
        field("deadline_days", Type::Integer(1, 100_000), "The quest fails after this day of the adventure"),
        field("in_arc", Type::Id, "A quest's arc. The arc's `stages` decide"),
        field("stages", Type::List, "The ids of an arc's quests, in their order"),
        field("quest", Type::Id, "An objective's quest. The quest's `objectives` decide"),
        field(
            "goal",
            Type::Choice(&GOALS),
            "An objective is done when the hero has so many of an item, has met a person, or is in a place's sections",
        ),
        field("target", Type::Id, "That item, person or place"),
        field("count", Type::Integer(1, 10_000), "How many of the item (1)"),
        field("conditions", Type::List, CONDITIONS),
        field("arc", Type::Id, "An ending's arc, whose quests it needs if it `requires` none"),
        field("requires", Type::List, "The ids of the quests that an ending needs"),
    ],
    max_records: 1000,
    ..Schema::DEFAULT
};

const STARTER: &[u8] = br#"[
  { "kind": "objective", "id": "MOD:find_bread", "name": "Get a loaf.", "goal": "collect_item", "target": "bread" }
]
"#;

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("objectives.json", STARTER)],
    verify,
    apply,
    ..Family::DEFAULT
};

fn verify(check: &mut Check) {
    edit::verify_texts(check);
    rules::verify(check, "conditions", "rewards");
    match &*edit::kind(check.fields) {
        "arc" => edit::require(check, &["stages"]),
        "quest" => edit::require(check, &["objectives"]),
        "objective" if !check.fields.contains_key("conditions") || check.fields.contains_key("goal") => {
            edit::require(check, &["goal", "target"])
        }
        "ending" if !check.fields.contains_key("arc") => edit::require(check, &["requires"]),
        _ => {}
    }
}

fn ids<'e>(entry: &'e Entry, field: &str) -> Vec<&'e str> {
    entry.fields.texts(field).collect()
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let [arcs, quests, objectives, endings] =
        ["arc", "quest", "objective", "ending"].map(|kind| edit::of_kind(entries, kind));
    edit::each_book(&quests, build, WORLD, |quest, world| write_quest(quest, &arcs, &objectives, world));
    edit::each_book(&endings, build, WORLD, |ending, world| {
        let mut needed = ids(ending, "requires");
        if needed.is_empty() {
            needed.extend(
                arcs.iter()
                    .filter(|arc| arc.id == ending.fields.text("arc"))
                    .flat_map(|arc| ids(arc, "stages")),
            );
        }
        // A plan may be for another adventure.
        if !needed.is_empty() && needed.iter().all(|quest| world.has("quests", quest, ending)) {
            let is_earned = rules::all(needed.into_iter().map(rules::is_done));
            let name = world.text_or_id(ending, "name");
            world.add(
                "album",
                ending,
                json!({ "id": format!("plan/{}", ending.id), "name": name, "if": is_earned }),
            );
        }
    });
}

fn write_quest(quest: &Entry, arcs: &[&Entry], objectives: &[&Entry], world: &mut Editor) {
    let mut steps = Vec::new();
    for id in ids(quest, "objectives") {
        let Some(objective) = objectives.iter().find(|objective| objective.id == id) else {
            let cause = format!("there is no objective {}", excerpt(id));
            world.build.report(quest, Code::MissingReference.error(cause, "add it, or fix the id"));
            return world.build.reject(quest);
        };
        steps.push(step(objective, world));
    }
    let mut begins: Vec<String> = rules::conditions(&quest.fields, "conditions").collect();
    for stages in arcs.iter().map(|arc| ids(arc, "stages")) {
        begins
            .extend(stages.windows(2).filter(|pair| pair[1] == quest.id).map(|pair| rules::is_done(pair[0])));
    }
    let persons = &world.build.tables[npcs::SCHEMA.name].entries;
    let offering = persons.iter().filter(|person| ids(person, "offers_quest_ids").contains(&&*quest.id));
    let givers = offering.map(|person| &*person.id).chain(quest.fields.get("giver").and_then(Value::as_str));
    begins.extend(rules::any(givers.map(|giver| rules::name_of("met", giver))));
    let object = json!({
        "id": quest.id,
        "name": world.text_or_id(quest, "name"),
        "summary": world.text(quest, "description"),
        "if": rules::all(begins),
        "failsIf": quest.fields.number("deadline_days").map(|days| format!("day > {days}")),
        "steps": steps,
        "do": rules::commands(&quest.fields, "rewards"),
    });
    world.add("quests", quest, object);
}

fn step(objective: &Entry, world: &mut Editor) -> Value {
    let fields = &objective.fields;
    let target = fields.text("target");
    let mut tests: Vec<String> = rules::conditions(fields, "conditions").collect();
    let mut sections = Value::Null;
    match &*fields.text("goal").to_lowercase() {
        "collect_item" => tests.push(format!(
            "{} >= {}",
            rules::name_of("item", target),
            fields.number("count").unwrap_or(1.0)
        )),
        "talk_to" => tests.push(rules::name_of("met", target)),
        "reach_place" if world.has("places", target, objective) => {
            let own = world.find("places", target).and_then(|place| place.get("sections")).cloned();
            sections = own.unwrap_or_else(|| Vec::from_iter(npcs::first_section(world, target)).into());
        }
        _ => {}
    }
    let text = world.text_or_id(objective, "name");
    Value::Object(without_nulls(
        json!({ "id": objective.id, "text": text, "if": rules::all(tests), "sections": sections }),
    ))
}
