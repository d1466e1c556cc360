//! Draws a source line with a mark under the columns that a problem is about.

use crate::text::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// So many bytes are shown on each side of the start of the mark. A JSON file may be one line.
const CONTEXT: usize = 100;
/// So many bytes of a line are searched for what a cause names.
const SEARCHED: usize = 10_000;

/// Marks the given bytes. If there are none, it marks what the cause names, or else the whole line.
pub fn draw(number: usize, line: &str, columns: &Range<usize>, cause: &str) -> String {
    let line = line.trim_end();
    let indent = line.len() - line.trim_start().len();
    let mark = if columns.is_empty() {
        named_in(&line[..line.floor_char_boundary(SEARCHED)], cause).unwrap_or(indent..line.len())
    } else {
        columns.clone()
    };
    let start = line.floor_char_boundary(mark.start).max(indent);
    if start == line.len() {
        return String::new();
    }
    let first = line.floor_char_boundary(start.saturating_sub(CONTEXT)).max(indent);
    let last = line.floor_char_boundary(start + CONTEXT);
    let end = line.floor_char_boundary(mark.end).clamp(start, last);

    let shown = |range: Range<usize>| printable(&line[range].replace('\t', " "));
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let before = format!("{}{}", dots(first > indent), shown(first..start));
    let marked = shown(start..end);
    let source = format!("{before}{marked}{}{}", shown(end..last), dots(last < line.len()));
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(&source).line_start(number).annotation(annotation);
    let drawn =
        Renderer::plain().term_width(4 * CONTEXT).render(&[Group::with_level(Level::ERROR).element(snippet)]);
    // The empty gutter lines that frame it would double the length of a report.
    drawn.lines().filter(|line| line.trim() != "|").collect::<Vec<_>>().join("\n")
}

/// Where a piece of the line has what the cause names, or else the whole piece. `None` if the piece
/// is empty, or the line lacks it.
pub fn find(line: &str, piece: &str, cause: &str) -> Option<Range<usize>> {
    if piece.is_empty() {
        return None;
    }
    let start = line.find(piece)?;
    let inner = named_in(piece, cause).unwrap_or(0..piece.len());
    Some(start + inner.start..start + inner.end)
}

/// Where the line has what the cause names: a text in quotes, or else a word in capitals, a number
/// or a character beyond ASCII. What stands in the line twice tells nothing.
fn named_in(line: &str, cause: &str) -> Option<Range<usize>> {
    let quoted = cause.split('"').skip(1).step_by(2).map(|text| text.trim_end_matches("..."));
    let words = cause.split_whitespace().map(|word| word.trim_matches([',', ':', ';', '(', ')']));
    let names = words.filter(|word| !word.contains(|character: char| character.is_ascii_lowercase()));
    quoted.chain(names).filter(|name| !name.is_empty()).find_map(|name| only_place(line, name))
}

/// A place within a longer word or number doesn't count.
fn only_place(line: &str, name: &str) -> Option<Range<usize>> {
    let is_word = |character: char| character.is_ascii_alphanumeric();
    let stands_alone = |place: &Range<usize>| {
        let joins_left = name.starts_with(is_word) && line[..place.start].ends_with(is_word);
        let joins_right = name.ends_with(is_word) && line[place.end..].starts_with(is_word);
        !joins_left && !joins_right
    };
    let mut places = line.match_indices(name).map(|(at, _)| at..at + name.len()).filter(stands_alone);
    places.next().filter(|_| places.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_stands_under_what_the_cause_names() {
        assert_eq!(
            draw(12, "  Öffne Tür 13. [3]", &(0..0), "dead link: there is no section 3"),
            "12 | Öffne Tür 13. [3]\n   |                ^"
        );
        assert_eq!(draw(1, "a\tbig cat", &(0..0), "no \"big\" here"), "1 | a big cat\n  |   ^^^");
    }

    #[test]
    fn a_cause_that_names_nothing_marks_the_line() {
        assert_eq!(draw(1, "x, x", &(0..0), "\"x\" is a duplicate"), "1 | x, x\n  | ^^^^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_mark() {
        let line = format!("{0}\x1bhere{0}", "ä".repeat(5000));
        let drawn = draw(1, &line, &(10_001..10_005), "");
        let [text, marks] = [0, 1].map(|row| drawn.lines().nth(row).unwrap().chars().collect::<Vec<_>>());
        let marked: String = text.iter().zip(marks).filter(|(_, mark)| *mark == '^').map(|it| it.0).collect();
        assert_eq!(marked, "here");
        assert!(text.len() < 130 && !drawn.contains('\x1b'), "{drawn}");
    }
}
