//! `mod.json`.

use super::code::Code;
use super::names::{MAX_MOD_ID, is_mod_id, language_tag};
use super::package::MAX_MODS;
use super::version;
use crate::assets::FALLBACK;
use crate::json::{self, Node, Object};
use crate::report::{Place, Problem, Report, Severity};
use crate::text::{excerpt, tidy};
use semver::{Version, VersionReq};

/// The newest `manifest_version` that we read.
pub const FORMAT: i32 = 2;
const MAX_LIST: usize = 5000;

/// What a mod says of itself.
#[derive(Clone, Default)]
pub struct Manifest {
    /// What commands and other mods call it.
    pub id: String,
    pub(super) name: String,
    pub(super) author: String,
    pub(super) description: String,
    /// As written.
    pub(super) version: String,
    /// The oldest Questling that it works with.
    pub(super) game_version: Option<Version>,
    /// Its `manifest_version`.
    pub(super) format: i32,
    /// What its own texts are written in.
    pub(super) language: String,
    pub(super) load_order: i32,
    pub(super) content_types: Vec<String>,
    pub(super) dependencies: Vec<Dependency>,
    pub(super) overrides: Vec<String>,
    pub(super) supersedes: Vec<String>,
}

#[derive(Clone)]
pub struct Dependency {
    pub id: String,
    pub versions: VersionReq,
    pub is_optional: bool,
}

impl Manifest {
    /// Gives the manifest unless it has an error. If the mod is a `folder`, its id must be that name.
    pub(super) fn read(file: &Place, bytes: &[u8], folder: Option<&str>) -> (Option<Self>, Report) {
        let mut report = Report::default();
        let manifest = json::read(file, bytes, &mut report, |root| fields(&root.object().tolerant(), folder));
        let is_sound = report.worst() != Some(Severity::Fatal);
        (manifest.filter(|_| is_sound), Code::BadManifest.mark_all(report))
    }

    pub(super) fn has_family(&self, name: &str) -> bool {
        self.content_types.iter().any(|own| own == name)
    }
}

/// The error for two mods that write the same thing, unless one has declared that.
pub fn collision(loser: &Manifest, winner: &Manifest, what: &str) -> Option<Problem> {
    if loser.id == winner.id || winner.supersedes.contains(&loser.id) || loser.supersedes.contains(&winner.id)
    {
        return None;
    }
    let (loser, winner) = (&loser.id, &winner.id);
    Some(Code::UndeclaredCollision.error(
        format!("the mods {loser} and {winner} both write {what}, and {winner} wins"),
        format!("add \"{loser}\" to supersedes in the mod.json of {winner}"),
    ))
}

fn fields(root: &Object, folder: Option<&str>) -> Manifest {
    let text = |key| root.get(key).and_then(|node| node.string()).map_or(String::new(), |text| tidy(&text));
    let names = |key| {
        let nodes = root.list(key, MAX_LIST);
        nodes.iter().filter_map(Node::string).map(|name| name.trim().to_lowercase()).collect()
    };
    let version = |key| parsed(&root.need(key), version::parse, "a version such as 0.1.0");

    let id_node = root.need("id");
    let id = mod_id(&id_node);
    if let Some(folder) = folder
        && !id.is_empty()
        && folder != id
    {
        let cause = format!("the id is \"{id}\", and the folder is {}", excerpt(folder));
        id_node.fail(cause, "give both the same name");
    }
    let name = text("name");
    let language =
        root.get("language").and_then(|node| parsed(&node, language_tag, "a language such as en or pt-BR"));
    // The format has this field, and Questling has no use for it.
    root.is("canon_safe");
    Manifest {
        name: if name.is_empty() { id.clone() } else { name },
        id,
        author: text("author"),
        description: text("description"),
        version: if version("version").is_some() { text("version") } else { String::new() },
        game_version: version("game_version"),
        format: root.integer_or("manifest_version", 1..=1000, 1),
        language: language.unwrap_or(FALLBACK.into()),
        load_order: root.integer_or("load_order", -1_000_000..=1_000_000, 100),
        content_types: names("content_types"),
        dependencies: root.list("dependencies", MAX_MODS).iter().map(dependency).collect(),
        overrides: names("overrides"),
        supersedes: names("supersedes"),
    }
}

/// A text as `parse` reads it. If that fails, the message says `what` it should be.
fn parsed<T>(node: &Node, parse: impl Fn(&str) -> Option<T>, what: &str) -> Option<T> {
    let text = node.string()?;
    let value = parse(&text);
    if value.is_none() {
        node.fail(format!("{} can't be {}", node.name, excerpt(&text)), format!("make it {what}"));
    }
    value
}

fn mod_id(node: &Node) -> String {
    let what = format!("1 to {MAX_MOD_ID} lower-case letters, digits or _");
    parsed(node, |id| is_mod_id(id).then(|| id.into()), &what).unwrap_or_default()
}

fn dependency(node: &Node) -> Dependency {
    if !node.is_object() {
        return Dependency { id: mod_id(node), versions: VersionReq::STAR, is_optional: false };
    }
    let object = node.object();
    let requirement = |text: &str| match version::parse(text) {
        Some(oldest) => format!(">={oldest}").parse().ok(),
        None if text.trim().is_empty() => Some(VersionReq::STAR),
        None => text.parse().ok(),
    };
    let what = "the oldest that will do, or a range such as \">=1.2, <2\"";
    Dependency {
        versions: object.get("version").and_then(|node| parsed(&node, requirement, what)).unwrap_or_default(),
        id: mod_id(&object.need("id")),
        is_optional: object.is("optional"),
    }
}
