//! An XML file as a tree of elements.

use crate::report::{Problem, Severity::Fatal};
use quick_xml::events::{BytesStart, Event};

/// Moodle's exports are six levels deep.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub struct Element {
    pub name: String,
    /// Where it starts.
    pub line: usize,
    attributes: Vec<(String, String)>,
    /// All that stands within it, with that of its children if they are part of an HTML text.
    pub text: String,
    children: Vec<Element>,
}

impl Element {
    fn new(start: &BytesStart, line: usize) -> Self {
        let attribute = |it: quick_xml::events::attributes::Attribute| {
            (it.key.as_ref().to_lowercase(), html_escape::decode_html_entities(&it.value).into_owned())
        };
        let attributes = start.attributes().flatten().map(attribute).collect();
        Self { name: start.name().as_ref().to_lowercase(), line, attributes, ..Self::default() }
    }

    /// It is empty if there is none.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    /// Each name with its value.
    pub fn attributes(&self) -> &[(String, String)] {
        &self.attributes
    }

    pub fn all_children(&self) -> &[Element] {
        &self.children
    }

    pub fn children<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children(name).next()
    }
}

/// An element without a name, whose child is the file's root. What stands within `<text>` is kept as it is.
pub fn read(source: &str) -> Result<Element, Problem> {
    let (mut reader, mut open) = (quick_xml::Reader::from_str(source), vec![Element::default()]);
    let (mut line, mut counted) = (1, 0);
    loop {
        let position = source.floor_char_boundary(reader.buffer_position() as usize).max(counted);
        line += source[counted..position].matches('\n').count();
        counted = position;
        let faulty = |cause: &dyn std::fmt::Display| {
            Fatal.because(format!("the XML is faulty from line {line} on: {cause}"), "export it again")
        };
        let event = reader.read_event().map_err(|error| faulty(&error))?;
        let (depth, is_in_text) = (open.len(), open.iter().any(|element| element.name == "text"));
        let Some(present) = open.last_mut() else { return Err(faulty(&"a tag is closed twice")) };
        match event {
            Event::Start(_) if depth > MAX_DEPTH => return Err(faulty(&"it is nested too deeply")),
            Event::Start(start) => open.push(Element::new(&start, line)),
            Event::Empty(start) if is_in_text => present.text += &format!("<{}>", &*start),
            Event::Empty(start) => present.children.push(Element::new(&start, line)),
            Event::Text(text) => present.text += &text,
            Event::CData(text) => present.text += &text,
            Event::GeneralRef(name) => {
                present.text += &html_escape::decode_html_entities(&format!("&{};", &*name))
            }
            Event::End(_) => close(&mut open),
            Event::Eof if depth > 1 => return Err(faulty(&"it is cut short")),
            Event::Eof => return Ok(std::mem::take(present)),
            _ => {}
        }
    }
}

fn close(open: &mut Vec<Element>) {
    let Some(closed) = open.pop() else { return };
    let is_in_text = open.iter().any(|element| element.name == "text");
    match open.last_mut() {
        Some(parent) if is_in_text => parent.text += &format!("<{0}>{1}</{0}>", closed.name, closed.text),
        Some(parent) => parent.children.push(closed),
        None => {}
    }
}
