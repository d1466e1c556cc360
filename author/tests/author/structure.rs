//! The files of a module may not import each other in a circle, and none may touch the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path, such as `["mods", "families", "edit"]`.
type Module = Vec<String>;

/// The text of each module in and below a folder, without comments and tests.
fn read_modules(folder: &Path, module: &Module, texts: &mut BTreeMap<Module, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let mut inner = module.clone();
        inner.extend(path.file_stem().map(|name| name.to_string_lossy().into()).filter(|name| name != "mod"));
        if path.is_dir() {
            read_modules(&path, &inner, texts);
        } else if !path.ends_with("tests.rs") {
            // Who may see an item is no import.
            let text = std::fs::read_to_string(path).unwrap().replace("pub(in crate", "pub(in ");
            let code = text.lines().take_while(|line| *line != "#[cfg(test)]");
            texts.insert(
                inner,
                code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// Each path in a module's text that starts with `crate` or `super`, from the crate's root. A list in braces gives
/// a path for each of its items.
fn paths_in(module: &Module, text: &str) -> Vec<Module> {
    let pattern = regex_lite::Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^;]*)\};)?").unwrap();
    let mut paths = Vec::new();
    for found in pattern.captures_iter(text) {
        let items = found.get(2).map_or("", |list| list.as_str().trim().trim_end_matches(','));
        for item in items.split(',').filter(|_| found[1].contains("::") || !items.is_empty()) {
            let mut path = module.clone();
            for name in found[1].split("::").chain(item.trim().split("::")) {
                match name {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    _ => path.push(name.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The files below a top-level module that lie on a circle, or depend on one. A parent imports its children.
fn files_in_circles(top: &str) -> Vec<String> {
    let mut texts = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(top), &vec![top.into()], &mut texts);
    let mut imports: BTreeMap<&Module, BTreeSet<&Module>> = BTreeMap::new();
    for (module, text) in &texts {
        let file_of = |path: &Module| texts.keys().rfind(|file| path.starts_with(file));
        let children = texts.keys().filter(|other| other.starts_with(module));
        let imported = paths_in(module, text).into_iter().filter_map(|path| file_of(&path)).chain(children);
        imports.insert(module, imported.filter(|other| *other != module).collect());
    }
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > texts.len(), "no imports were found");
    while let Some((&leaf, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(leaf);
    }
    imports.keys().map(|module| module.join("::")).collect()
}

#[test]
fn the_files_of_books_and_mods_have_no_circle() {
    for top in ["book", "mods", "mod_screen", "image"] {
        assert_eq!(files_in_circles(top), [""; 0]);
    }
}

#[test]
fn no_module_touches_the_disk_and_only_the_spreadsheet_reader_catches_a_panic() {
    let mut texts = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut texts);
    let modules_with = |pattern: &str| -> Vec<String> {
        let pattern = regex_lite::Regex::new(pattern).unwrap();
        texts.iter().filter(|(_, text)| pattern.is_match(text)).map(|(module, _)| module.join("::")).collect()
    };
    assert_eq!(modules_with(r"\bfs::|\bFile::open|\.(read_dir|canonicalize|exists)\("), [""; 0]);
    assert_eq!(modules_with("catch_unwind"), ["questions::read::spreadsheet"]);
}
