//! A record's values that name other mods, or files.

use super::code::Code;
use super::dependencies;
use super::fields::{Fields, texts_in};
use super::names::mod_named_by;
use super::opened::Mod;
use super::record::{Outcome, Record};
use super::safety::leads_out;
use super::schema::Type;
use crate::report::Problem;
use crate::text::excerpt;
use serde_json::Value;

/// Puts fallbacks in place of what an absent mod would give, or else withholds the record. Makes each path start
/// with the mod's id, and returns those paths as they lie in the mod.
pub fn resolve(record: &mut Record, fallback: &Fields, mods: &[Mod]) -> Result<Vec<String>, Problem> {
    let Record { owner, schema, fields, changes, outcome, .. } = record;
    let owner = &mods[*owner];
    for name in fallback.keys() {
        schema.field(name)?;
    }
    let own_values = fields.iter_mut().map(|(name, value)| (name.clone(), value));
    let patched_values = changes.iter_mut().map(|change| (change.field().to_owned(), &mut change.value));
    let mut paths = Vec::new();
    for (name, value) in own_values.chain(patched_values) {
        match schema.field(&name).map(|field| field.kind) {
            Ok(Type::File | Type::Files) => resolve_paths(value, schema.folder, owner, &mut paths)?,
            Ok(Type::Id | Type::Adventure | Type::Image | Type::List) => {
                if absent_mod(value, owner, mods)?.is_some()
                    && let Some(other) = fallback.get(&name)
                {
                    *value = other.clone();
                }
                if let Some(id) = absent_mod(value, owner, mods)? {
                    *outcome = Outcome::Withheld(format!("\"{name}\" needs the mod {id}"));
                }
            }
            _ => {}
        }
    }
    Ok(paths)
}

/// Whether it is one of a mod's optional dependencies, and not there.
pub fn is_absent(id: &str, owner: &Mod, mods: &[Mod]) -> bool {
    owner.manifest.dependencies.iter().any(|it| it.id == id && !dependencies::is_met(it, mods))
}

/// The first absent mod that a value names. It is an error to name one that is no dependency.
fn absent_mod(value: &Value, owner: &Mod, mods: &[Mod]) -> Result<Option<String>, Problem> {
    let mut absent = None;
    for text in texts_in(value) {
        let Some(id) = mod_named_by(text).filter(|id| *id != owner.manifest.id) else { continue };
        if owner.manifest.dependencies.iter().all(|it| it.id != id) {
            let cause = format!("{} belongs to another mod", excerpt(text));
            return Err(
                Code::UndeclaredDependency.error(cause, format!("add \"{id}\" to dependencies in mod.json"))
            );
        }
        if absent.is_none() && is_absent(id, owner, mods) {
            absent = Some(id.into());
        }
    }
    Ok(absent)
}

fn resolve_paths(
    value: &mut Value,
    folder: &str,
    owner: &Mod,
    paths: &mut Vec<String>,
) -> Result<(), Problem> {
    if let Value::Array(values) = value {
        return values.iter_mut().try_for_each(|value| resolve_paths(value, folder, owner, paths));
    }
    let Value::String(text) = value else { return Ok(()) };
    let name = text.replace('\\', "/");
    if leads_out(&name) || name.starts_with('~') {
        let cause = format!("{} leads out of its folder", excerpt(text));
        return Err(Code::UnsafePath.error(cause, format!("put the file into {folder}")));
    }
    let path = format!("{folder}/{}", name.trim_start_matches("./").trim_end_matches('/'));
    if owner.files.find(&path).is_none() && owner.files.within(&path).next().is_none() {
        let cause = format!("there is no file {}", excerpt(text));
        return Err(Code::AssetMissing.error(cause, format!("put it into {folder}")));
    }
    *text = format!("{}/{path}", owner.manifest.id);
    paths.push(path);
    Ok(())
}

/// The mod of a path that has been resolved, and the path within it.
pub fn split<'a>(path: &'a str, mods: &'a [Mod]) -> Option<(&'a Mod, &'a str)> {
    let (id, inner) = path.split_once('/')?;
    Some((dependencies::find(id, mods)?, inner))
}

/// The file of a path that has been resolved.
pub fn bytes<'a>(path: &'a str, mods: &'a [Mod]) -> &'a [u8] {
    split(path, mods).map_or(&[], |(owner, inner)| owner.bytes(inner))
}
