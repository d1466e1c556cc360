//! Generated books at the stated limits.

use super::prose;
use anyhow::Result;
use questling_author::book::additions::Additions;
use questling_author::book::source::Source;
use questling_author::content::Content;
use questling_author::disk::{self, Program};
use questling_author::files::Files;

const HERO: &str = "Hero\nAdvice\nAda\nByron\nMU=12\nKL=12\nIN=12\nCH=12\nFF=12\nGE=12\nKO=12\nKK=12\nLeP=900\n\
    AT=12\nPA=7\nwuerfelTP=1\nzusatzTP=3\nLore=6";

/// Each section has that many characters, and leads a little or a long way on.
pub(super) fn text(sections: usize, variables: usize, length: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let names: Vec<String> = (0..variables).map(|number| format!("VAR{number}X")).collect();
    let mut text = format!(
        "Sample\n#\nLore\n#\n{}\n#\nA sample.\n#\n{HERO}\n#\nOver\nThat is all.\n#\n{sections}\n#\n",
        names.join("\n")
    );
    for number in 1..sections {
        let [near, far] = [1, sections / 40].map(|step| sections.min(number + step));
        let [written, read] = [0, 1].map(|step| &names[(number + step) % variables]);
        let ways = match number % 7 {
            0 => format!("[[PROBE;Lore;1;KL;IN;IN;{far};{near}]]"),
            _ => format!("Near. [{near}]\nFar. [{far}]\n[[LINK1;{read} > 3;{far};Aside.]]"),
        };
        text += &format!(
            "{number}\n[[WERT;{written};+W6]]\n{}\n{ways}\n#\n",
            prose(&mut rng, "The".into(), length)
        );
    }
    text + &format!("{sections}\nThe last.\n#\n")
}

/// The drawer with nothing but a book of those files.
pub fn drawer(program: Program, parts: Vec<(&str, String)>) -> Result<Files> {
    drawer_of(program, Files(parts.into_iter().map(|(name, text)| (name.into(), text.into())).collect()))
}

/// The same, for a book with files that aren't text.
pub fn drawer_of(program: Program, files: Files) -> Result<Files> {
    drawer_with(program, files, Additions::default())
}

fn drawer_with(program: Program, files: Files, additions: Additions) -> Result<Files> {
    let source = Source { id: "sample".into(), label: "sample".into(), is_folder: true, files, additions };
    disk::drawer(program, Content { books: vec![source], ..Content::bare()? }.files()?)
}

/// The drawer with a short book that a mod may have removed. Its saved games can be played even then.
pub fn short(program: Program, is_retired: bool) -> Result<Files> {
    let mut files = Files::default();
    files.add("book.txt", text(80, 2, 40));
    drawer_with(program, files, Additions { is_retired, ..Additions::default() })
}

/// The drawer with a short book that uses all that the core can do, and the questions that it asks.
pub fn gallery(program: Program) -> Result<Files> {
    gallery_with(program, "", "")
}

/// The same, after its author has replaced some text.
pub fn gallery_with(program: Program, from: &str, to: &str) -> Result<Files> {
    let parts = [
        ("book.txt", include_str!("gallery/book.txt")),
        ("world.json", include_str!("gallery/world.json")),
        ("story.json", include_str!("gallery/story.json")),
    ];
    let mut files = drawer(program, parts.map(|(name, text)| (name, text.replace(from, to))).into())?;
    files.add("Sample Questions.pack", super::pack("Sample", &super::ordinary(20))?);
    Ok(files)
}

/// The drawer with nothing but a book of 2,000 sections and 256 variables.
pub fn long(program: Program) -> Result<Files> {
    drawer(program, vec![("book.txt", text(2000, 256, 900))])
}
