//! Moves the functions and objects that only one part uses into that part's sections.

use super::{CODE, CONSTANTS, ENTRY, HEADER, ZEROS};
use crate::assembly::words;
use crate::packing::UNPACKER;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const RUNTIME: &str = include_str!("../../runtime/parts.s");

/// The words that each function or object holds, by its name.
type Uses<'a> = HashMap<&'a str, HashSet<&'a str>>;

/// `compiled` is the pipeline's assembly. What `written` names stays in the executable.
pub fn split(compiled: &str, written: &str) -> String {
    let entries = entries(compiled);
    if entries.is_empty() {
        return compiled.into();
    }
    let homes = homes(&uses(compiled), &entries, written);
    let stamp = BuildHasherDefault::<DefaultHasher>::default().hash_one((compiled, written)) as u32;
    let out = format!(".globl __stamp\n.set __stamp,{stamp}\n");
    out + &super::stubs::share(&rewrite(compiled, &homes)) + RUNTIME + UNPACKER
}

/// The room for each part's header. It must come before all other assembly, which may add to a part.
pub fn headers(compiled: &str) -> String {
    let rooms =
        entries(compiled).into_keys().map(|part| format!("{}\n.space {HEADER}\n", code_section(part)));
    rooms.collect::<String>() + ".text"
}

/// The name of each part's entry, by the part's name.
fn entries(compiled: &str) -> BTreeMap<&str, &str> {
    let names = compiled.lines().filter_map(|line| Some(declaration(line)?.0));
    names.filter_map(|name| Some((name.strip_prefix(ENTRY)?, name))).collect()
}

/// The name and the kind that a line declares.
fn declaration(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(".type\t")?.rsplit_once(",@")
}

fn uses(compiled: &str) -> Uses<'_> {
    let (mut uses, mut owner) = (Uses::new(), "");
    for line in compiled.lines() {
        if let Some((name, _)) = declaration(line) {
            owner = name;
        }
        // The next function's `.globl` stands before its declaration.
        if ![".globl", ".hidden", ".asci"].iter().any(|directive| line.starts_with(directive)) {
            uses.entry(owner).or_default().extend(words(line));
        }
    }
    uses
}

fn reached<'a>(uses: &Uses<'a>, starts: impl IntoIterator<Item = &'a str>) -> HashSet<&'a str> {
    let (mut seen, mut waiting) = (HashSet::new(), Vec::from_iter(starts));
    while let Some(name) = waiting.pop() {
        if let Some(used) = uses.get(name).filter(|_| !name.is_empty() && seen.insert(name)) {
            waiting.extend(used);
        }
    }
    seen
}

/// The part of each function and object that has one. What several parts use stays in the executable.
fn homes<'a>(
    uses: &Uses<'a>,
    entries: &BTreeMap<&'a str, &'a str>,
    written: &'a str,
) -> HashMap<&'a str, &'a str> {
    let mut users = HashMap::<&str, Vec<&str>>::new();
    for (&part, &entry) in entries {
        for name in reached(uses, [entry]) {
            users.entry(name).or_default().push(part);
        }
    }
    let unclaimed = uses.keys().copied().filter(|name| users.get(name).is_none_or(|parts| parts.len() > 1));
    let resident = reached(uses, unclaimed.chain(words(written)));
    users
        .into_iter()
        .filter(|(name, _)| !resident.contains(name))
        .map(|(name, parts)| (name, parts[0]))
        .collect()
}

fn code_section(part: &str) -> String {
    format!(".section {CODE}{part},\"ax\"")
}

fn zeros_section(part: &str) -> String {
    format!(".section {ZEROS}{part},\"aw\",@nobits")
}

/// Names the section anew before each label that starts a function or an object.
fn rewrite(compiled: &str, homes: &HashMap<&str, &str>) -> String {
    let mut lines = Vec::new();
    // The section that the backend has chosen, and the part of what is being defined.
    let (mut section, mut home) = (".text", None);
    for line in compiled.lines() {
        let (directive, operands) = line.split_once('\t').unwrap_or((line, ""));
        let is_section = matches!(directive, ".text" | ".data" | ".section");
        if is_section {
            section = line;
        }
        if let Some((name, kind)) = declaration(line) {
            home = homes.get(name).copied();
            lines.extend([section_for(section, home), line.into()]);
            lines.extend((kind == "function").then(|| ".even".into()));
        } else if line.strip_suffix(':') == Some(crate::codegen::CONSTANTS[0]) {
            for part in BTreeSet::from_iter(homes.values()) {
                lines.push(format!("{}\n{CONSTANTS}{part}:", code_section(part)));
            }
            lines.push(format!(".text\n{line}"));
        } else if let (Some(part), ".comm") = (home, directive) {
            let (name, rest) = operands.split_once(',').unwrap_or_default();
            let (size, alignment) = rest.split_once(',').unwrap_or((rest, "2"));
            lines.push(format!("{}\n.balign {alignment}\n{name}:\n.space {size}", zeros_section(part)));
        } else {
            lines.push(if is_section { section_for(section, home) } else { line.into() });
        }
    }
    lines.join("\n") + "\n"
}

fn section_for(chosen: &str, home: Option<&str>) -> String {
    match home {
        Some(part) if chosen.contains(".bss") => zeros_section(part),
        Some(part) => code_section(part),
        None => chosen.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_gets_what_only_it_uses() {
        let functions = [
            ("main", "common"),
            ("part_A", "common a shared"),
            ("part_B", "shared by_hand"),
            ("a", "table"),
            ("table", "a"),
            ("shared", "deep"),
            ("deep", ""),
            ("common", ""),
            ("by_hand", ""),
        ];
        let compiled = functions
            .map(|(name, calls)| format!(".globl\t{name}\n.type\t{name},@function\n{calls}\n"))
            .concat();
        let entries = BTreeMap::from([("A", "part_A"), ("B", "part_B")]);
        assert_eq!(
            homes(&uses(&compiled), &entries, "jsr by_hand"),
            HashMap::from([("part_A", "A"), ("a", "A"), ("table", "A"), ("part_B", "B")])
        );
    }
}
