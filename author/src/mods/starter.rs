//! A new mod, made of the families' examples.

use super::families;
use super::family::Family;
use super::manifest::FORMAT;
use super::names::{MAX_MOD_ID, is_mod_id};
use super::package::MANIFEST;
use super::schema::Schema;
use crate::files::Files;
use crate::text::did_you_mean;
use anyhow::{Context, Result, ensure};

const EXAMPLE: &str = "example";

/// The names of all families that Questling supports.
pub fn family_names() -> [&'static str; families::ALL.len()] {
    families::names()
}

/// A family's file of records. `image` is what a binding shows.
pub(super) fn records(schema: &Schema, id: &str, image: &str) -> String {
    let fields = schema.fields.iter().filter(|field| !field.example.is_empty());
    let lines: String = fields.map(|field| format!(",\n    \"{}\": {}", field.name, field.example)).collect();
    format!("[\n  {{\n    \"id\": \"MOD:{EXAMPLE}\"{lines}\n  }}\n]\n")
        .replace("IMAGE", image)
        .replace("MOD", id)
}

/// The files of a mod with those families, or with all.
pub fn files(id: &str, names: &[String]) -> Result<Files> {
    ensure!(is_mod_id(id), "a mod's id is 1 to {MAX_MOD_ID} lower-case letters, digits or _");
    for name in names {
        let advice = format!("the families are: {}", family_names().join(", "));
        families::named(name).with_context(|| {
            format!("the family {name} is not supported; {}", did_you_mean(name, family_names(), &advice))
        })?;
    }
    let is_named = |wanted: &str| names.is_empty() || names.iter().any(|name| name == wanted);
    // A thing needs a map to stand on.
    let is_chosen =
        |family: &&Family| is_named(family.schema.name) || (family.schema.name == "maps" && is_named("pois"));
    let image =
        if is_chosen(&&families::images::FAMILY) { format!("{id}:{EXAMPLE}") } else { "portrait_c".into() };
    let mut files = Files::default();
    let mut types = Vec::new();
    for family in families::ALL.into_iter().filter(is_chosen) {
        let schema = &family.schema;
        types.push(format!("\"{}\"", schema.name));
        if !schema.has_rows() {
            files.add(format!("{}/{}.json", schema.folder, schema.name), records(schema, id, &image));
        }
        for &(name, bytes) in family.starter_files {
            let own = if name.ends_with(".csv") || name.ends_with(".json") {
                String::from_utf8_lossy(bytes).replace("MOD", id).into_bytes()
            } else {
                bytes.into()
            };
            files.add(format!("{}/{name}", schema.folder), own);
        }
    }
    let manifest = format!(
        r#"{{
  "id": "{id}",
  "name": "{id}",
  "author": "",
  "description": "",
  "version": "0.1.0",
  "game_version": "{}",
  "manifest_version": {FORMAT},
  "load_order": 100,
  "content_types": [{}],
  "dependencies": [],
  "overrides": []
}}
"#,
        env!("CARGO_PKG_VERSION"),
        types.join(", ")
    );
    files.add(MANIFEST, manifest);
    Ok(files)
}
