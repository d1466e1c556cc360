//! What a hero can buy with experience.

use super::edit::{self, ADVENTURE, Editor, UNUSED, WORLD};
use super::rules::{self, COMMANDS, CONDITIONS};
use crate::mods::family::Family;
use crate::mods::fields::Access;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::{Value, json};

const USUAL_COST: f64 = 20.0;
/// The format's skills that are a hero's values here.
const SKILLS: [(&str, &str); 5] =
    [("armour", "RS"), ("armor", "RS"), ("attack", "AT"), ("parry", "PA"), ("damage", "zusatzTP")];

const SCHEMA: Schema = Schema {
    name: "perks",
    folder: "content/character/perks",
    about: "[Perks](roleplay.md#levels-and-perks). A removed perk can no longer be bought, and a hero who has it keeps it.",
    fields: &[
        ADVENTURE.example(r#""sealetter""#),
        field("name", Type::Text, "Its name. Without it, the key or the id shows").example(r#""Thick coat""#),
        field("name_key", Type::Id, "A key for it"),
        field("description", Type::Text, "Shows after the name"),
        field("description_key", Type::Id, "A key for it"),
        field("level", Type::Integer(0, 1_000_000), "Its cost in experience (20)").example("10"),
        field(
            "skill",
            Type::Text,
            "It adds 1 to this: `armour`, `attack`, `parry`, `damage`, or a value or skill of the book",
        )
        .example(r#""armour""#),
        field("adds", Type::Object, "What it adds instead, as in `world.json`"),
        field("parents", Type::List, "The ids of the perks that must be bought first"),
        field("conditions", Type::List, CONDITIONS),
        field("commands", Type::List, COMMANDS),
        field("kind", Type::Text, UNUSED),
        field("side", Type::Text, UNUSED),
        field("col", Type::Number, UNUSED),
        field("row", Type::Number, UNUSED),
        field("icon", Type::Text, UNUSED),
    ],
    max_records: 64,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    verify: |check| {
        edit::verify_texts(check);
        rules::verify(check, "conditions", "commands");
    },
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let parents = fields.texts("parents").map(|id| rules::name_of("perk", id));
    let needs =
        parents.chain(rules::conditions(fields, "conditions")).chain(entry.is_removed.then(|| "0".into()));
    let of_skill = fields.get("skill").and_then(Value::as_str).map(|skill| {
        let own = SKILLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(skill));
        json!({ own.map_or(skill, |(_, own)| own): 1 })
    });
    let perk = json!({
        "id": entry.id,
        "name": world.text_or_id(entry, "name"),
        "summary": world.text(entry, "description"),
        "cost": fields.number("level").unwrap_or(USUAL_COST),
        "if": rules::all(needs),
        "adds": fields.get("adds").cloned().or(of_skill),
        "do": rules::commands(fields, "commands"),
    });
    world.add("perks", entry, perk);
}
