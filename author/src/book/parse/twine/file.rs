//! Cuts a Twee 3 file or a Twine 2 HTML file into its passages.

use super::remarks::{left_out, unsupported};
use super::tree::Dialect;
use crate::report::{InnerLine, Place, Report};
use crate::text::{composed, excerpt};
use html_escape::decode_html_entities;

/// A script with this in it is the manual's, for previewing our macros in Twine.
const PREVIEW_MARK: &str = "Questling preview";
const STORY_TAG: &str = "<tw-storydata ";
const PASSAGE_TAG: &str = "<tw-passagedata ";

pub struct Passage {
    pub name: String,
    pub tags: Vec<String>,
    /// That of the start of its text, as [`StoryFile::place`] counts them.
    pub line: usize,
    pub text: String,
}

impl Passage {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }
}

#[derive(Default)]
pub struct StoryFile {
    /// In HTML it counts the lines of the passages, since several can share one of the file.
    pub place: Place,
    pub title: String,
    /// The name of the first passage, if it is given.
    pub start: String,
    /// The name of the story format, if it is given.
    format: String,
    pub passages: Vec<Passage>,
}

pub fn is_html(text: &str) -> bool {
    text.contains(STORY_TAG) && text.contains("</tw-storydata>")
}

impl StoryFile {
    pub fn read(file: &Place, text: &str, report: &mut Report) -> Self {
        let text = composed(text).replace("\r\n", "\n").replace('\r', "\n");
        let mut story = if is_html(&text) { from_html(file, &text) } else { from_twee(file, &text, report) };
        for (tag, what) in [("script", "the story's JavaScript"), ("stylesheet", "the story's CSS")] {
            for passage in story.passages.extract_if(.., |passage| passage.has_tag(tag)) {
                if !passage.text.trim().is_empty() && !passage.text.contains(PREVIEW_MARK) {
                    report.add(&story.place.at(passage.line), left_out(what));
                }
            }
        }
        story
    }

    /// A story that doesn't name its format is told by its macros.
    pub fn dialect(&self, report: &mut Report) -> Option<Dialect> {
        match self.format.to_lowercase().as_str() {
            "" if self.passages.iter().any(|passage| passage.text.contains("<<")) => Some(Dialect::SugarCube),
            "" => Some(Dialect::Harlowe),
            format if format.starts_with("harlowe") => Some(Dialect::Harlowe),
            format if format.starts_with("sugarcube") => Some(Dialect::SugarCube),
            _ => {
                let mut problem = unsupported(&format!("the story format {}", excerpt(&self.format)));
                problem.fix = "write the story in Harlowe or SugarCube".into();
                report.add(&self.place, problem);
                None
            }
        }
    }
}

/// Takes a header's text up to the first of some characters that has no backslash before it.
fn take_unescaped(rest: &mut &str, ends: &[char]) -> String {
    let mut taken = String::new();
    let mut characters = rest.chars();
    while !characters.as_str().starts_with(ends)
        && let Some(character) = characters.next()
    {
        taken.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    *rest = characters.as_str();
    taken
}

/// From what follows the `::`. The passage's place in the editor comes last, and is of no use here.
fn with_header(mut header: &str, line: usize) -> Passage {
    let name = take_unescaped(&mut header, &['[', '{']).trim().into();
    let tags = header.strip_prefix('[').map(|mut tags| take_unescaped(&mut tags, &[']'])).unwrap_or_default();
    Passage { name, tags: tags.split_whitespace().map(String::from).collect(), line, text: String::new() }
}

fn from_twee(file: &Place, text: &str, report: &mut Report) -> StoryFile {
    let mut story = StoryFile { place: file.clone(), ..StoryFile::default() };
    for (number, line) in (1..).zip(text.lines()) {
        match (line.strip_prefix("::"), story.passages.last_mut()) {
            (Some(header), _) => story.passages.push(with_header(header, number + 1)),
            (None, Some(passage)) => {
                // Twine writes a line that starts with two colons like this.
                passage.text +=
                    &line.strip_prefix(r"\:\:").map_or_else(|| line.into(), |rest| format!("::{rest}"));
                passage.text.push('\n');
            }
            (None, None) if line.trim().is_empty() => {}
            (None, None) => report.add(&file.at(number), left_out("text before the first passage")),
        }
    }
    for passage in story.passages.extract_if(.., |it| ["StoryTitle", "StoryData"].contains(&&*it.name)) {
        if passage.name == "StoryTitle" {
            story.title = passage.text;
            continue;
        }
        match serde_json::from_str::<serde_json::Value>(&passage.text) {
            Ok(data) => {
                [story.start, story.format] =
                    ["start", "format"].map(|key| data[key].as_str().unwrap_or_default().into());
            }
            Err(error) => report.warn(
                &file.at(passage.line),
                format!("StoryData is no JSON, so it is not used: {error}"),
                "look for a missing or extra comma or quotation mark",
            ),
        }
    }
    story
}

/// The value of an attribute in the text of a tag. Twine writes each in double quotes.
fn attribute(tag: &str, name: &str) -> String {
    let value = format!(" {tag}")
        .split_once(&format!(" {name}=\""))
        .map(|(_, rest)| rest.to_owned())
        .unwrap_or_default();
    decode_html_entities(value.split('"').next().unwrap_or_default()).into()
}

fn from_html(file: &Place, text: &str) -> StoryFile {
    // The story format's own script may name the tag too, but not with a name.
    let start = text.find(&format!("{STORY_TAG}name=")).or(text.find(STORY_TAG)).unwrap_or(0);
    let mut line = 1 + text[..start].matches('\n').count();
    let data = text[start..].split("</tw-storydata>").next().unwrap_or_default();
    let mut pieces = data.split(PASSAGE_TAG);
    let head = pieces.next().unwrap_or_default();
    let (tag, code) = head.split_once('>').unwrap_or_default();
    let mut story =
        StoryFile { title: attribute(tag, "name"), format: attribute(tag, "format"), ..StoryFile::default() };
    // The first stands for the story's own tag, its style and its script, and quotes nothing.
    let mut lines = vec![InnerLine { outer: line, text: "".into() }];
    for (element, kind) in [("style", "stylesheet"), ("script", "script")] {
        let content = code.split_once(&format!("<{element}")).and_then(|(_, rest)| rest.split_once('>'));
        let content =
            content.and_then(|(_, rest)| rest.split(&format!("</{element}>")).next()).unwrap_or_default();
        story.passages.push(Passage {
            name: String::new(),
            tags: vec![kind.into()],
            line: 1,
            text: content.into(),
        });
    }
    line += head.matches('\n').count();
    let first = attribute(tag, "startnode");
    for piece in pieces {
        let (tag, rest) = piece.split_once('>').unwrap_or_default();
        let name = attribute(tag, "name").trim().to_owned();
        if attribute(tag, "pid") == first {
            story.start.clone_from(&name);
        }
        let tags = attribute(tag, "tags").split_whitespace().map(String::from).collect();
        let encoded = rest.split("</tw-passagedata>").next().unwrap_or_default();
        let text = decode_html_entities(encoded).into();
        story.passages.push(Passage { name, tags, line: lines.len() + 1, text });
        for (outer, encoded) in (line..).zip(encoded.split('\n')) {
            let decoded = decode_html_entities(encoded);
            lines.extend(decoded.split('\n').map(|text| InnerLine { outer, text: text.into() }));
        }
        line += piece.matches('\n').count();
    }
    StoryFile { place: file.with_inner_lines(lines), ..story }
}
