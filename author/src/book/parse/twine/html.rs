//! The HTML within a passage.

use super::expr::Expr;
use super::markup::{Scanner, or_remark};
use super::remarks::{left_out, picture_left_out, unsupported};
use super::tree::{Dialect, Link, Manner, Part};
use crate::text::{excerpt, pattern};
use regex_lite::Regex;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// An HTML tag or an entity is looked for in so many bytes.
const LONGEST_TAG: usize = 400;

static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"^<(/?)([a-zA-Z][\w-]*)((?:\s[^<>]*)?/?)>"));
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"([@\w-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)"#));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^&#?\w+;"));
const LINE_TAGS: [&str; 14] =
    ["br", "p", "div", "hr", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "center", "blockquote"];
const MEDIA_TAGS: [&str; 5] = ["audio", "video", "iframe", "svg", "link"];
const CONTROL_TAGS: [&str; 3] = ["input", "select", "textarea"];

impl Scanner<'_> {
    /// `None` if the text starts with no tag, entity or comment.
    pub(super) fn html(&mut self) -> Option<Part> {
        if self.eat("<!--") {
            return Some(or_remark(self.take_until("-->", "a comment").map(|_| Part::Text(String::new()))));
        }
        let start = self
            .rest
            .starts_with(['<', '&'])
            .then(|| &self.rest[..self.rest.floor_char_boundary(LONGEST_TAG)])?;
        if let Some(entity) = ENTITY.find(start) {
            return Some(Part::Text(html_escape::decode_html_entities(self.take(entity.end())).into()));
        }
        let tag = TAG.captures(start)?;
        let is_start = tag[1].is_empty();
        let name = tag[2].to_lowercase();
        let attributes = &tag[3];
        let written = excerpt(self.take(tag[0].len()));
        let shown = if LINE_TAGS.contains(&&*name) { Part::Break } else { Part::Text(String::new()) };
        if !is_start {
            return Some(shown);
        }
        let attributes: BTreeMap<String, String> = (ATTRIBUTE.captures_iter(attributes))
            .map(|it| (it[1].to_lowercase(), it[2].trim_matches(['"', '\'']).into()))
            .collect();
        if let Some(part) = self.element(&name, &attributes) {
            return Some(Part::Group(vec![self.node(shown.clone()), self.node(part), self.node(shown)]));
        }
        let is_control = CONTROL_TAGS.contains(&&*name)
            || (name == "button" && attributes.keys().any(|key| key.starts_with("on")))
            || attributes.keys().any(|key| key.ends_with("data-passage"));
        let remark = match name.as_str() {
            "script" => self.take_until("</script>", "<script>").err().unwrap_or(unsupported("JavaScript")),
            "style" => self.take_until("</style>", "<style>").err().unwrap_or(left_out("CSS")),
            _ if is_control => unsupported(&written),
            "img" => {
                picture_left_out(&written, attributes.get("src").map_or("", String::as_str), self.dialect)
            }
            _ if MEDIA_TAGS.contains(&&*name) || name == "button" || !attributes.is_empty() => {
                left_out(&written)
            }
            _ => return Some(shown),
        };
        Some(Part::Group(vec![self.node(Part::Remark(remark)), self.node(shown)]))
    }

    /// What follows an element's tag, if SugarCube makes it a link or a macro may change it.
    fn element(&mut self, name: &str, attributes: &BTreeMap<String, String>) -> Option<Part> {
        let (start, end) = (format!("<{name}"), format!("</{name}>"));
        let passage = attributes.get("data-passage");
        let id = attributes.get("id").filter(|id| self.is_mentioned(id));
        if self.dialect != Dialect::SugarCube || passage.or(id).is_none() || !self.rest.contains(&end) {
            return None;
        }
        let depth = Cell::new(0);
        let body = self.nodes(&|rest| {
            depth.set(depth.get() + i32::from(rest.starts_with(&start)) - i32::from(rest.starts_with(&end)));
            depth.get() < 0
        });
        self.eat(&end);
        let Some(passage) = passage else { return Some(Part::Named(id?.clone(), body)) };
        let link = |does| Link {
            label: body,
            target: Some(Expr::Text(passage.clone())),
            body: does,
            manner: Manner::Silent,
        };
        Some(or_remark(
            self.statements(attributes.get("data-setter").map_or("", String::as_str))
                .map(link)
                .map(Part::Link),
        ))
    }
}
