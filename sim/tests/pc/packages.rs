//! What `cargo package` puts into the crates that `questling` is installed from.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

const FOLDERS: [&str; 7] = ["adventures", "assets", "author", "core", "host", "questions", "sim"];
/// A registry's limit, which counts the bytes after compression. We count those before.
const MAX_BYTES: u64 = 10_000_000;

/// The files of a crate's package, but those that Cargo writes itself.
fn packaged(root: &Path) -> BTreeSet<PathBuf> {
    let arguments = ["package", "--list", "--allow-dirty", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let names = String::from_utf8(output.stdout).unwrap();
    names.lines().map(|name| root.join(name)).filter(|path| path.is_file()).collect()
}

/// The files that a source file has the compiler build in.
fn built_in(root: &Path, source: &Path) -> Vec<PathBuf> {
    let code = fs::read_to_string(source).unwrap();
    let calls = ["include_str!(", "include_bytes!(", "include_dir!("].map(|call| code.split(call).skip(1));
    let named = calls.into_iter().flatten().map(|rest| {
        let name = rest.split('"').nth(1).unwrap();
        name.strip_prefix("$CARGO_MANIFEST_DIR/")
            .map_or_else(|| source.with_file_name(name), |it| root.join(it))
    });
    let entries = named.flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    entries.filter(|path| path.is_file()).map(|path| without_steps_up(&path)).collect()
}

/// Unlike `canonicalize`, it follows no link.
fn without_steps_up(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |path, step| match step {
        Component::ParentDir => path.parent().unwrap().into(),
        _ => path.join(step),
    })
}

#[test]
fn each_package_is_small_and_holds_the_licences_and_all_that_it_builds_in() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut needed_in_all = Vec::new();
    for root in FOLDERS.map(|folder| workspace.join(folder)) {
        let files = packaged(&root);
        let is_code =
            |file: &&PathBuf| file.starts_with(root.join("src")) && file.extension() == Some("rs".as_ref());
        let mut needed: Vec<PathBuf> =
            files.iter().filter(is_code).flat_map(|file| built_in(&root, file)).collect();
        needed.extend(["LICENSE-APACHE", "LICENSE-MIT"].map(|name| root.join(name)));
        for file in &needed {
            assert!(files.contains(file), "the package of {} lacks {}", root.display(), file.display());
        }
        let bytes: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
        assert!(bytes < MAX_BYTES, "the package of {} has {bytes} bytes", root.display());
        needed_in_all.extend(needed);
    }
    for file in ["sim/amiga/Questling", "sim/web/player.wasm", "adventures/books/sealetter/book.txt"] {
        assert!(needed_in_all.contains(&workspace.join(file)), "the search has missed {file}");
    }
}
