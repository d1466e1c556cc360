//! SugarCube's own markup: its macros, its comments and its links.

use super::expr::Expr;
use super::forms::Preset;
use super::markup::{Scanner, or_remark, split_link};
use super::parser::{Parser, end_at, variable_at, whole};
use super::remarks::{left_out, not_closed, picture_left_out, unsupported, without_waiting};
use super::tree::{Dialect::SugarCube, Input, Link, Manner, Node, Parsed, Part, Rounds, Shorthand, has_part};
use crate::report::Severity::Fatal;
use crate::text::pattern;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The macros that only adorn a story.
const ADORNMENTS: [&str; 9] = [
    "audio",
    "cacheaudio",
    "masteraudio",
    "playlist",
    "waitforaudio",
    "addclass",
    "removeclass",
    "toggleclass",
    "redo",
];
/// The macros that have a body, and that can't be played.
const OTHER_CONTAINERS: [&str; 2] = ["repeat", "do"];

/// A variable with members, as it may stand in text.
static MEMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^[$_]\w+(\.[a-zA-Z]\w*|\[(\d+|"[^"\n]*"|'[^'\n]*'|[$_]\w+)\])+"#));

/// A macro's name, and the rest of what stands between its `<<` and `>>`.
type Tag<'a> = (&'a str, &'a str);

/// The name of the macro that a text starts with. That of a closing one starts with `/`.
fn macro_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("<<")?;
    if inside.starts_with(['=', '-']) {
        return Some(&inside[..1]);
    }
    let name = &inside[..inside.find(|it: char| !it.is_ascii_alphanumeric() && !"/_-".contains(it))?];
    name.trim_start_matches('/').starts_with(char::is_alphabetic).then_some(name)
}

/// In a link's brackets, text stands for itself unless it is an expression with a variable or a function.
fn link_part(text: &str) -> Expr {
    let may_be_code = variable_at(text).is_some() || text.ends_with(')') || text.starts_with(['"', '\'']);
    let value = may_be_code.then(|| whole(text, SugarCube, Parser::expression).ok()).flatten();
    value.unwrap_or_else(|| Expr::Text(text.into()))
}

/// They have spaces between them. A link gives two: its label and its target.
fn arguments(parser: &mut Parser) -> Parsed<Vec<Expr>> {
    let mut all = Vec::new();
    while !parser.is_done() {
        if parser.eat("[[") {
            let (link, rest) = parser.rest.split_once("]]").ok_or_else(|| not_closed("a link"))?;
            all.extend(<[&str; 2]>::from(split_link(link)).map(link_part));
            parser.rest = rest;
        } else if parser.eat("`") {
            all.push(parser.expression()?);
            parser.eat("`");
        } else if parser.rest.trim_start().starts_with(char::is_alphabetic) {
            let rest = parser.rest.trim_start();
            let word;
            (word, parser.rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            all.push(word.parse().map_or_else(|_| Expr::Text(word.into()), Expr::Truth));
        } else {
            all.push(parser.operand()?);
        }
    }
    Ok(all)
}

/// What stands in the tag of a `<<for>>`.
fn rounds(parser: &mut Parser) -> Parsed<Rounds> {
    let unknown = || unsupported("a <<for>> that neither counts nor has a range");
    let variable = parser.variable().map_err(|_| unknown())?;
    let second = if parser.eat(",") { Some(parser.variable()?) } else { None };
    if parser.eat("range") {
        let key = second.is_some().then(|| variable.clone());
        return Ok(Rounds::Each { key, variable: second.unwrap_or(variable), whole: parser.expression()? });
    }
    if second.is_some() || !(parser.eat("to") || parser.eat("=")) {
        return Err(unknown());
    }
    let first = parser.expression()?;
    parser.expect(";")?;
    let condition = parser.expression()?;
    parser.expect(";")?;
    match parser.assignment()? {
        (Expr::Variable(counter), next) if counter == variable => {
            Ok(Rounds::Counted { variable, first, condition, next })
        }
        _ => Err(unknown()),
    }
}

/// The variable that a control names in a text, such as `"$hero.name"`.
fn receiver(name: &Expr) -> Option<&str> {
    let Expr::Text(name) = name else { return None };
    let members = &name[variable_at(name)?.len()..];
    members.chars().all(|it| it.is_alphanumeric() || "._".contains(it)).then_some(name)
}

fn has_word(values: &[Expr], wanted: &str) -> bool {
    values.iter().any(|value| matches!(value, Expr::Text(word) if word == wanted))
}

/// The id in a selector such as `"#door"`.
fn element_id(selector: &[Expr]) -> Option<&str> {
    let [Expr::Text(selector), ..] = selector else { return None };
    selector.strip_prefix('#').filter(|id| id.chars().all(|it| it.is_alphanumeric() || "-_".contains(it)))
}

impl<'a> Scanner<'a> {
    /// `None` if the text starts with nothing that only SugarCube has.
    pub(super) fn sugarcube(&mut self) -> Option<Part> {
        let nothing = |_| Part::Text(String::new());
        let verbatim = |text: &str| Part::Text(text.into());
        let part = if macro_at(self.rest).is_some() {
            self.macro_tag().and_then(|(name, inside)| self.sugarcube_macro(name, inside))
        } else if self.eat("/*") {
            self.take_until("*/", "a comment").map(nothing)
        } else if self.eat("/%") {
            self.take_until("%/", "a comment").map(nothing)
        } else if self.eat("\"\"\"") {
            self.take_until("\"\"\"", "verbatim text").map(verbatim)
        } else if self.eat("{{{") {
            self.take_until("}}}", "verbatim text").map(verbatim)
        } else if self.eat("<nowiki>") {
            self.take_until("</nowiki>", "verbatim text").map(verbatim)
        } else if self.eat("$$") {
            Ok(verbatim("$"))
        } else if self.eat("[img[") {
            self.picture()
        } else if self.eat("[[") {
            self.take_until("]]", "a link").and_then(|link| self.sugarcube_link(link))
        } else if self.eat("@@") {
            Ok(self.styled())
        } else {
            variable_at(self.rest)?;
            let member = self.take(MEMBER.find(self.rest)?.end());
            whole(member, SugarCube, Parser::operand).map(Part::Print)
        };
        Some(or_remark(part))
    }

    /// A picture that is a link keeps its target.
    fn picture(&mut self) -> Parsed<Part> {
        let inside = self.take_until("]]", "a picture")?;
        let (_, address) = split_link(inside.split("][").next().unwrap_or_default());
        let mut nodes = vec![self.node(Part::Remark(picture_left_out("a picture", address, SugarCube)))];
        if let Some((_, link)) = inside.split_once("][") {
            nodes.push(self.node(self.sugarcube_link(link)?));
        }
        Ok(Part::Group(nodes))
    }

    /// `@@color:red;text@@`, or `@@#id;text@@`.
    fn styled(&mut self) -> Part {
        let mut id = None;
        while let Some(end) =
            self.rest.find([';', '\n', '@']).filter(|&end| self.rest[end..].starts_with(';'))
            && (self.rest.starts_with(['.', '#']) || self.rest[..end].contains(':'))
        {
            id = id.or(self.take(end + 1)[..end].strip_prefix('#').filter(|id| self.is_mentioned(id)));
        }
        let remark = self.node(Part::Remark(left_out("the style between @@")));
        let body = self.nodes(&|rest| rest.starts_with("@@"));
        self.eat("@@");
        match id {
            Some(id) => Part::Named(id.into(), body),
            None => Part::Group([vec![remark], body].concat()),
        }
    }

    /// What stands in a link's brackets, which may end in what it sets.
    fn sugarcube_link(&self, inside: &str) -> Parsed<Part> {
        let (link, setter) = inside.split_once("][").unwrap_or((inside, ""));
        let (label, target) = split_link(link);
        let body = self.statements(setter)?;
        Ok(self.link(link_part(label), Some(link_part(target)), body, Manner::Silent))
    }

    fn macro_tag(&mut self) -> Parsed<Tag<'a>> {
        let name = macro_at(self.rest).unwrap_or_default();
        self.take(2 + name.len());
        let inside = self.take(end_at(">>", self.rest).unwrap_or(self.rest.len()));
        if self.eat(">>") { Ok((name, inside)) } else { Err(not_closed(&format!("<<{name}"))) }
    }

    /// The nodes up to a macro's end, cut at some tags within it. Each but the first piece has its tag.
    fn pieces(&mut self, name: &str, dividers: &[&str]) -> Parsed<Vec<(Tag<'a>, Vec<Node>)>> {
        let ends = [format!("/{name}"), format!("end{name}")];
        let is_end = |tag: &str| ends.iter().any(|end| end == tag);
        let mut pieces = Vec::new();
        let mut tag = ("", "");
        loop {
            pieces.push((
                tag,
                self.nodes(&|rest| macro_at(rest).is_some_and(|it| is_end(it) || dividers.contains(&it))),
            ));
            if self.rest.is_empty() {
                return Err(not_closed(&format!("<<{name}>>")));
            }
            tag = self.macro_tag()?;
            if is_end(tag.0) {
                return Ok(pieces);
            }
        }
    }

    fn body(&mut self, name: &str, dividers: &[&str]) -> Parsed<Vec<Node>> {
        Ok(self.pieces(name, dividers)?.into_iter().flat_map(|(_, nodes)| nodes).collect())
    }

    /// `<<if>>` or `<<switch>>`, with what its tag holds.
    fn branches(&mut self, name: &str, inside: &'a str) -> Parsed<Part> {
        let line = self.line;
        let pieces =
            self.pieces(name, if name == "if" { &["elseif", "else"] } else { &["case", "default"] })?;
        let subject = whole(inside, SugarCube, Parser::expression)?;
        // A switch works its value out once.
        let noted = format!("_switch in line {line}");
        let mut nodes = if name == "if" {
            Vec::new()
        } else {
            vec![Node { line, part: Part::assign(Expr::Variable(noted.clone()), subject.clone()) }]
        };
        for ((tag, inside), body) in pieces {
            let line = body.first().map_or(line, |node| node.line);
            let part = match tag {
                "" if name == "if" => Ok(Part::If(subject.clone(), body)),
                "" => Ok(Part::If(Expr::Truth(false), Vec::new())),
                "elseif" => {
                    whole(inside, SugarCube, Parser::expression).map(|condition| Part::Else(condition, body))
                }
                "case" => whole(inside, SugarCube, arguments).map(|cases| {
                    let tests = cases.into_iter().map(|case| Expr::Variable(noted.clone()).equals(case));
                    Part::Else(Expr::any(tests), body)
                }),
                _ if inside.trim().is_empty() => Ok(Part::Else(Expr::Truth(true), body)),
                _ => Err(Fatal.because(format!("<<{tag}>> takes no condition"), "write <<elseif ...>>")),
            };
            nodes.push(Node { line, part: or_remark(part) });
        }
        Ok(Part::Group(nodes))
    }

    fn sugarcube_macro(&mut self, name: &'a str, inside: &'a str) -> Parsed<Part> {
        let written = format!("<<{name}>>");
        let line = self.line;
        Ok(match name {
            "if" | "switch" => self.branches(name, inside)?,
            "set" | "run" => Part::Group(self.statements(inside)?),
            "script" => {
                let script = self.take_until("<</script>>", &written)?;
                Part::Group(self.statements(script).map_err(|_| unsupported("JavaScript"))?)
            }
            "unset" => {
                let variables = whole(&inside.replace(',', " "), SugarCube, arguments)?.into_iter();
                Part::Group(
                    variables.map(|variable| self.node(Part::assign(variable, Expr::Nothing))).collect(),
                )
            }
            "for" => {
                let body = self.body(name, &[])?;
                Part::Shorthand(Shorthand::Loop(whole(inside, SugarCube, rounds)?, body))
            }
            "cycle" | "listbox" => self.options(name, inside)?,
            "radiobutton" | "checkbox" => self.box_or_button(name, &whole(inside, SugarCube, arguments)?)?,
            "replace" | "append" | "prepend" | "remove" => {
                let body = if name == "remove" { Vec::new() } else { self.body(name, &[])? };
                let selector = whole(inside, SugarCube, arguments)?;
                let id = element_id(&selector)
                    .ok_or_else(|| unsupported(&format!("{written} without an id such as \"#door\"")))?;
                Part::revise(id, Manner::of_revision(name), body)
            }
            "print" | "=" | "-" => Part::Group(self.shown(whole(inside, SugarCube, Parser::expression)?)),
            "nobr" => Part::Collapsed(self.body(name, &[])?),
            "silently" | "silent" | "done" => Part::Silent(self.body(name, &[])?),
            "capture" => Part::Group(self.body(name, &[])?),
            "timed" | "type" => {
                let remark = Node { line, part: Part::Remark(without_waiting(&written)) };
                Part::Group([vec![remark], self.body(name, &["next"])?].concat())
            }
            "link" | "button" | "click" | "linkreplace" | "linkappend" | "linkprepend" | "widget" => {
                let body = self.body(name, &[])?;
                self.with_body(name, whole(inside, SugarCube, arguments)?, body)?
            }
            _ if OTHER_CONTAINERS.contains(&name) => {
                self.take_until(&format!("<</{name}>>"), &written)?;
                return Err(unsupported(&written));
            }
            _ if ADORNMENTS.contains(&name) => Part::Remark(left_out(&written)),
            _ => self.without_body(name, whole(inside, SugarCube, arguments).ok())?,
        })
    }

    /// `<<cycle>>` or `<<listbox>>`.
    fn options(&mut self, name: &str, inside: &str) -> Parsed<Part> {
        let pieces = self.pieces(name, &["option", "optionsfrom"])?;
        let values = whole(inside, SugarCube, arguments)?;
        let variable = values.first().and_then(receiver);
        let variable =
            variable.ok_or_else(|| unsupported(&format!("<<{name}>> without a variable's name")))?;
        let mut options = Vec::new();
        let mut preset = if has_word(&values, "autoselect") { Preset::Kept } else { Preset::Option(0) };
        for ((tag, inside), _) in &pieces[1..] {
            let mut values = whole(inside, SugarCube, arguments)?;
            if values.len() > 1 && has_word(&values[values.len() - 1..], "selected") {
                preset = Preset::Option(options.len());
                values.pop();
            }
            match &values[..] {
                [label @ value] | [label, value] if *tag == "option" => {
                    options.push([label.clone(), value.clone()])
                }
                _ => return Err(unsupported(&format!("<<{tag}{inside}>>"))),
            }
        }
        Ok(self.cycle(Expr::Variable(variable.into()), options, preset))
    }

    /// The words that follow it in its line are its label.
    fn box_or_button(&mut self, name: &str, values: &[Expr]) -> Parsed<Part> {
        let label = self.nodes(&|rest| {
            ["\n", "<<", "<br", "<label", "</label", "[["].iter().any(|end| rest.starts_with(end))
        });
        let preset = if has_word(values, "autocheck") {
            Preset::Kept
        } else {
            Preset::Option(has_word(values, "checked").into())
        };
        let variable = values.first().and_then(receiver).map(|name| Expr::Variable(name.into()));
        match (name, variable, values) {
            ("radiobutton", Some(variable), [_, value, ..]) => {
                let label =
                    if has_part(&label, |part| !part.is_blank()) { label } else { self.shown(value.clone()) };
                Ok(self.radio_button(variable, value.clone(), preset, label))
            }
            ("checkbox", Some(variable), [_, off, on, ..]) => {
                Ok(self.check_box(variable, [off.clone(), on.clone()], preset, label))
            }
            _ => Err(unsupported(&format!("<<{name}>> without a variable's name and its values"))),
        }
    }

    fn with_body(&self, name: &str, values: Vec<Expr>, body: Vec<Node>) -> Parsed<Part> {
        let mut values = values.into_iter();
        let label = values.next().ok_or_else(|| unsupported(&format!("an empty <<{name}>>")))?;
        Ok(match (name, label) {
            ("widget", Expr::Text(widget)) => Part::Shorthand(Shorthand::Widget(widget, body)),
            ("linkreplace", label) => self.link(label, None, body, Manner::Replace),
            ("linkappend", label) => self.link(label, None, body, Manner::Append),
            ("linkprepend", label) => self.link(label, None, body, Manner::Prepend),
            (_, label) => self.link(label, values.next(), body, Manner::Silent),
        })
    }

    fn without_body(&self, name: &str, values: Option<Vec<Expr>>) -> Parsed<Part> {
        Ok(match (name, values.as_deref()) {
            ("goto", Some([.., target])) => Part::Goto(target.clone()),
            ("include" | "display", Some([Expr::Text(passage), ..])) => Part::Include(passage.clone()),
            ("return" | "back", Some([])) => Part::Link(Link {
                label: Vec::new(),
                target: Some(Expr::Previous),
                body: Vec::new(),
                manner: Manner::Silent,
            }),
            ("return" | "back", Some([label, target @ ..])) => {
                let target = target.first().cloned().unwrap_or(Expr::Previous);
                self.link(label.clone(), Some(target), Vec::new(), Manner::Silent)
            }
            (
                "textbox" | "textarea" | "numberbox",
                Some([first @ Expr::Text(variable), default, rest @ ..]),
            ) if receiver(first).is_some() => {
                let target =
                    rest.iter().rfind(|it| !matches!(it, Expr::Text(word) if word == "autofocus")).cloned();
                let (variable, default) = (variable.clone(), default.clone());
                Part::Input(Input {
                    variable,
                    default,
                    is_number: name == "numberbox",
                    target,
                    waiting: None,
                    label: String::new(),
                })
            }
            _ => Part::Call(name.into(), values),
        })
    }
}
