//! Runs the examples of the manual, and the cases in `tests/scenarios`. Both are Markdown.
//!
//! A block marked `file=NAME` or `append=NAME` writes a file. In a `console` block, a line
//! `$ questling ...` runs the program, with `# status N` at its end unless that is 0. Each line
//! after it must occur in the output, in that order, and one that starts with `!` must not.

use crate::shell::Shell;
use std::fs;
use std::path::Path;

/// Returns how many commands it has run.
fn run(name: &str, text: &str) -> usize {
    let (shell, mut steps) = (Shell::with(&[]), 0);
    for block in text.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap_or((block, ""));
        match info.rsplit(' ').next().unwrap().split_once('=') {
            Some(("file", file)) => shell.write(file, format!("{body}\n").as_bytes()),
            Some(("append", file)) => {
                let old = fs::read(shell.0.path().join(file)).unwrap_or_default();
                shell.write(file, &[&old, body.as_bytes(), b"\n"].concat());
            }
            _ if info == "console" => {
                for step in body.split("$ questling ").skip(1) {
                    check(name, &shell, step);
                    steps += 1;
                }
            }
            _ => {}
        }
    }
    steps
}

fn check(name: &str, shell: &Shell, step: &str) {
    let mut lines = step.lines().map(str::trim);
    let command = lines.next().unwrap();
    let (arguments, status) = command.split_once("# status ").unwrap_or((command, "0"));
    println!("{name}");
    let (out, errors) = shell.run(arguments, status.parse().unwrap());
    let whole = errors + &out;
    let mut rest = &whole[..];
    for line in lines.filter(|line| !["", "..."].contains(line)) {
        if let Some(unwanted) = line.strip_prefix("! ") {
            assert!(!whole.contains(unwanted), "{name}: `{command}` says {unwanted:?}:\n{whole}");
        } else {
            rest = rest
                .split_once(line)
                .unwrap_or_else(|| panic!("{name}: `{command}` lacks {line:?}:\n{whole}"))
                .1;
        }
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace('\r', "")
}

fn run_file(file: &str) {
    run_cases(&read(&format!("tests/scenarios/{}.md", file.replace('_', "-"))));
}

/// Each `##` heading starts a case, and what stands before the first belongs to all.
fn run_cases(text: &str) {
    let (preamble, cases) = text.split_once("\n## ").unwrap();
    for case in cases.split("\n## ") {
        assert!(run(case.lines().next().unwrap(), &format!("{preamble}\n{case}")) > 0);
    }
}

macro_rules! scenarios {
    ($($file:ident)*) => {$(
        #[test]
        fn $file() {
            run_file(stringify!($file));
        }
    )*};
}
scenarios!(format checks combat faults slips language tools story world story_faults story_edges screen mod_families mod_composition mod_faults twine roleplay roleplay_faults mod_roleplay maps battlefields map_faults map_traps whole_story mod_maps);

#[test]
fn the_examples_of_the_manual_work() {
    for page in
        ["tutorial", "books", "world", "story", "screen", "mod-tutorial", "book-machine", "twine", "maps"]
    {
        assert!(run(page, &read(&format!("../docs/{page}.md"))) > 0, "{page} has no example");
    }
    run_cases(&read("../docs/recipes.md"));
}
