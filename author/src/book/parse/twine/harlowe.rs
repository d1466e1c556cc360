//! Harlowe's own markup: its macros, its hooks and its links.

use super::expr::{Compound, Expr, Sign};
use super::forms::Preset;
use super::functions;
use super::markup::{Scanner, or_remark, split_link};
use super::own_macros::is_own_macro;
use super::parser::{Parser, end_at, macro_key, macro_name, variable_at, whole};
use super::remarks::{left_out, not_closed, unsupported, without_waiting};
use super::tree::{Dialect::Harlowe, Input, Link, Manner, Node, Parsed, Part, Rounds, Shorthand, WORDS};
use crate::text::pattern;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The changers that only alter how a hook looks. So do all whose names start with one of them.
const STYLES: [&str; 22] = [
    "align",
    "background",
    "bg",
    "border",
    "b4r",
    "box",
    "charstyle",
    "color",
    "colour",
    "cornerradius",
    "css",
    "font",
    "floatbox",
    "hoverstyle",
    "linestyle",
    "linkstyle",
    "opacity",
    "size",
    "t8n",
    "text",
    "transition",
    "button",
];
/// The commands that only adorn a page.
const ADORNMENTS: [&str; 8] =
    ["enchant", "enchantin", "change", "animate", "scroll", "track", "masteraudio", "metadata"];
/// The commands for which the game has its own menu.
const MENUS: [&str; 8] =
    ["restart", "reload", "undo", "linkundo", "savegame", "loadgame", "iconundo", "iconrestart"];

/// A prompt's choice repeats its question if that has up to so many characters.
const LONGEST_LABEL: usize = 60;

/// `|name>` before a hook, or `<name|` after it. With round brackets, the hook is hidden.
static NAME_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\|\w+[>)]|[<(]\w+\|)"));
static PROMPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)^\s*([$_]\w+)\s+to\s*(\((?:num|number):\s*)?\(prompt:(.*)\)\s*$"));

/// The one that a text starts with, or nothing.
fn name_tag(text: &str) -> &str {
    text.starts_with(['|', '<', '(']).then(|| NAME_TAG.find(text)).flatten().map_or("", |tag| tag.as_str())
}

fn is_style(name: &str) -> bool {
    name != "text" && STYLES.iter().any(|style| name.starts_with(style))
}

fn is_changer(name: &str) -> bool {
    let others =
        ["if", "unless", "elseif", "else", "live", "after", "event", "collapse", "hook", "for", "hidden"];
    let takes_hook = ["link", "click", "mouse", "replace", "append", "prepend"]
        .iter()
        .any(|start| name.starts_with(start));
    is_style(name)
        || others.contains(&name)
        || (takes_hook && !["linkgoto", "linkundo", "clickgoto"].contains(&name))
}

impl<'a> Scanner<'a> {
    /// `None` if the text starts with nothing that only Harlowe has.
    pub(super) fn harlowe(&mut self) -> Option<Part> {
        if let Some(link) = self.harlowe_link() {
            return Some(link);
        }
        if let Some(call) = self.harlowe_macro() {
            return Some(or_remark(call.and_then(|(name, arguments)| self.with_changers(name, arguments))));
        }
        if let Some(hook) = self.hook() {
            return Some(Part::Group(hook));
        }
        if let Some(name) = variable_at(self.rest) {
            let after = &self.rest[name.len()..];
            if after.starts_with('[') && !after.starts_with("[[") {
                let condition = Expr::Variable(self.take(name.len()).into());
                return Some(Part::If(condition, self.hook()?));
            }
        }
        if self.eat("{") {
            let body = self.nodes(&|rest| rest.starts_with('}'));
            self.eat("}");
            return Some(Part::Collapsed(body));
        }
        let marks = &self.rest[..self.rest.len() - self.rest.trim_start_matches('`').len()];
        (!marks.is_empty() && self.rest[marks.len()..].contains(marks)).then(|| {
            self.take(marks.len());
            or_remark(self.take_until(marks, "verbatim text").map(|text| Part::Text(text.into())))
        })
    }

    fn harlowe_link(&mut self) -> Option<Part> {
        let inside = self.rest.strip_prefix("[[").filter(|inside| !inside.starts_with('['))?;
        let (link, after) = inside.split_at(inside.find([']', '\n'])?);
        after.starts_with("]]").then_some(())?;
        self.take(link.len() + 4);
        let (label, target) = split_link(link);
        let target = if variable_at(target) == Some(target) {
            Expr::Variable(target.into())
        } else {
            Expr::Text(target.into())
        };
        Some(self.link(Expr::Text(label.into()), Some(target), Vec::new(), Manner::Silent))
    }

    /// The name and the arguments of the macro that comes next, if one does.
    fn harlowe_macro(&mut self) -> Option<Parsed<(&'a str, &'a str)>> {
        let (name, rest) = macro_name(self.rest.strip_prefix('(')?)?;
        self.take(self.rest.len() - rest.len());
        let arguments = self.take(end_at(")", rest).unwrap_or(rest.len()));
        Some(if self.eat(")") { Ok((name, arguments)) } else { Err(not_closed(&format!("({name}:)"))) })
    }

    fn hook(&mut self) -> Option<Vec<Node>> {
        let before = name_tag(self.rest);
        self.rest[before.len()..].starts_with('[').then_some(())?;
        self.take(before.len() + 1);
        // This kind goes on to the end of the passage, or of the hook around it.
        let is_open = self.rest.starts_with('=');
        self.take(self.rest.len() - self.rest.trim_start_matches('=').len());
        let mut body = self.nodes(&|rest| rest.starts_with(']'));
        if !is_open && !self.eat("]") {
            body.insert(
                0,
                Node {
                    line: body.first().map_or(self.line, |it| it.line),
                    part: Part::Remark(not_closed("a hook")),
                },
            );
        }
        let after = if self.rest.starts_with(['<', '(']) { self.take(name_tag(self.rest).len()) } else { "" };
        let tag = if before.is_empty() { after } else { before };
        let name = tag.trim_matches(['|', '<', '>', '(', ')']);
        Some(match name {
            _ if tag.contains(['(', ')']) => {
                vec![self.node(Part::Shorthand(Shorthand::Hidden(name.into(), body)))]
            }
            _ if !name.is_empty() && self.is_mentioned(name) => {
                vec![self.node(Part::Named(name.into(), body))]
            }
            _ => body,
        })
    }

    /// What a changer is attached to: a hook, a link or a command. Other changers may be added to it first.
    fn attached(&mut self) -> Parsed<Vec<Node>> {
        let next = self.rest.trim_start();
        let next = next.strip_prefix('+').map_or(next, str::trim_start);
        if !next.starts_with(['(', '[', '|']) {
            return Ok(Vec::new());
        }
        self.take(self.rest.len() - next.len());
        let line = self.line;
        let part = match self.harlowe_link() {
            Some(link) => link,
            None if next.starts_with('(') => return Ok(self.nodes_of_one_macro()),
            None => return Ok(self.hook().unwrap_or_default()),
        };
        Ok(vec![Node { line, part }])
    }

    fn nodes_of_one_macro(&mut self) -> Vec<Node> {
        let length = self.rest.len();
        self.nodes(&|rest| rest.len() < length)
    }

    fn with_changers(&mut self, name: &str, arguments: &str) -> Parsed<Part> {
        let written = format!("({name}:)");
        let name = &*macro_key(name);
        // Harlowe has an `(event:)` too, but that starts with `when`.
        let is_ours = name == "event" && arguments.trim_start().starts_with(['"', '\'']);
        if is_ours || !is_changer(name) {
            return self.command(name, &written, arguments);
        }
        let (line, body) = (self.line, self.attached()?);
        let remarked =
            |remark, body| Part::Group([vec![Node { line, part: Part::Remark(remark) }], body].concat());
        match name {
            _ if is_style(name) => return Ok(remarked(left_out(&format!("the style {written}")), body)),
            "live" | "after" => return Ok(remarked(without_waiting(&written), body)),
            "collapse" => return Ok(Part::Collapsed(body)),
            "hook" => return Ok(Part::Group(body)),
            "else" => return Ok(Part::Else(Expr::Truth(true), body)),
            "for" => return Ok(Part::Shorthand(Shorthand::Loop(whole(arguments, Harlowe, rounds)?, body))),
            "replace" | "append" | "prepend" => {
                return Ok(Part::revise(
                    &whole(arguments, Harlowe, hook_name)?,
                    Manner::of_revision(name),
                    body,
                ));
            }
            "click" => return Ok(self.click(&whole(arguments, Harlowe, hook_name)?, None, body)),
            "clickreplace" | "clickappend" | "clickprepend" => {
                let hook = whole(arguments, Harlowe, hook_name)?;
                return Ok(self.click(
                    &hook,
                    None,
                    vec![self.node(Part::revise(&hook, Manner::of_revision(name), body))],
                ));
            }
            _ if !name.starts_with("link") && !["if", "unless", "elseif"].contains(&name) => {
                return Err(unsupported(&written));
            }
            _ => {}
        }
        let mut values = whole(arguments, Harlowe, Parser::list)?.into_iter();
        let first = values.next().ok_or_else(|| unsupported(&format!("an empty {written}")))?;
        let second = values.next();
        let all = |second: Option<Expr>| {
            second.into_iter().fold(first.clone(), |all, next| all.join(Sign::And, next))
        };
        Ok(match name {
            "if" => Part::If(all(second), body),
            "unless" => Part::If(all(second).negated(), body),
            "elseif" => Part::Else(all(second), body),
            "link" | "linkreplace" => self.link(first, None, body, Manner::Replace),
            "linkreveal" | "linkappend" => self.link(first, None, body, Manner::Append),
            "linkrepeat" | "linkrerun" => self.link(first, None, body, Manner::Repeat),
            "linkrevealgoto" => self.link(first.clone(), Some(second.unwrap_or(first)), body, Manner::Silent),
            _ => return Err(unsupported(&written)),
        })
    }

    /// A link whose words are those of a hook. The whole page has none.
    fn click(&self, hook: &str, target: Option<Expr>, body: Vec<Node>) -> Part {
        let label = match hook.strip_prefix(WORDS) {
            Some(words) => Part::Text(words.into()),
            None if ["page", "passage"].contains(&&*hook.to_lowercase()) => Part::Text("...".into()),
            None => Part::Shorthand(Shorthand::WordsOf(hook.into())),
        };
        Part::Link(Link { label: vec![self.node(label)], target, body, manner: Manner::Elsewhere })
    }

    /// `(cycling-link:)`, `(dropdown:)` or `(checkbox:)`.
    fn harlowe_control(&self, parser: &mut Parser, name: &str, written: &str) -> Parsed<Part> {
        let preset = if parser.eat("2bind") { Preset::Kept } else { Preset::Option(0) };
        let variable = if matches!(preset, Preset::Kept) || parser.eat("bind") {
            parser.operand()?
        } else {
            Expr::Variable(format!("_cycle {} in line {}", self.rest.len(), self.line))
        };
        parser.eat(",");
        let values = parser.list()?;
        Ok(match (name, &values[..]) {
            ("checkbox", [label]) => {
                self.check_box(variable, [false, true].map(Expr::Truth), preset, self.shown(label.clone()))
            }
            ("cyclinglink" | "dropdown", [_, _, ..]) => {
                self.cycle(variable, values.into_iter().map(|value| [value.clone(), value]).collect(), preset)
            }
            _ => return Err(unsupported(&format!("{written} with these values"))),
        })
    }

    fn command(&mut self, name: &str, written: &str, arguments: &str) -> Parsed<Part> {
        match name {
            "set" if PROMPT.is_match(arguments) => return self.prompt(arguments),
            "set" => return self.statements(arguments).map(Part::Group),
            "cyclinglink" | "dropdown" | "checkbox" => {
                return whole(arguments, Harlowe, |parser| self.harlowe_control(parser, name, written));
            }
            "show" => return Ok(Part::Shorthand(Shorthand::Show(whole(arguments, Harlowe, hook_name)?))),
            "hide" => {
                return Ok(Part::revise(&whole(arguments, Harlowe, hook_name)?, Manner::Replace, Vec::new()));
            }
            "clickgoto" => {
                return whole(arguments, Harlowe, |parser| {
                    let hook = hook_name(parser)?;
                    parser.expect(",")?;
                    Ok(self.click(&hook, Some(parser.expression()?), Vec::new()))
                });
            }
            _ if MENUS.contains(&name) => return Ok(Part::menu(written)),
            "put" => return whole(arguments, Harlowe, put),
            "input" | "inputbox" => {
                return whole(arguments, Harlowe, |parser| input_box(parser, name == "inputbox"));
            }
            // It ends a timer.
            "stop" => return Ok(Part::Text(String::new())),
            _ if ADORNMENTS.contains(&name) => return Ok(Part::Remark(left_out(written))),
            _ if is_own_macro(name) => {
                return Ok(Part::Call(name.into(), Some(whole(arguments, Harlowe, Parser::list)?)));
            }
            _ => {}
        }
        let values = whole(arguments, Harlowe, Parser::list).map_err(|problem| problem.about(written))?;
        Ok(match (name, &values[..]) {
            ("print", [value]) => Part::Group(self.shown(value.clone())),
            ("goto" | "redirect", [target]) => Part::Goto(target.clone()),
            ("display", [Expr::Text(passage)]) => Part::Include(passage.clone()),
            ("linkgoto", [label @ target] | [label, target]) => {
                self.link(label.clone(), Some(target.clone()), Vec::new(), Manner::Silent)
            }
            _ => Part::Print(functions::call(name, values, written)?),
        })
    }

    /// `(set: $name to (prompt: "Who?", "Kim"))`, also with `(num:)` around the prompt.
    fn prompt(&self, arguments: &str) -> Parsed<Part> {
        let found = PROMPT.captures(arguments).ok_or_else(|| unsupported("(prompt:)"))?;
        let is_number = found.get(2).is_some();
        let inside = if is_number { found[3].trim_end().trim_end_matches(')') } else { &found[3] };
        let mut values = whole(inside, Harlowe, Parser::list)?.into_iter();
        let mut question = values.next().map(|question| self.shown(question)).unwrap_or_default();
        let label = match &question[..] {
            [Node { part: Part::Text(text), .. }] if text.chars().count() <= LONGEST_LABEL => {
                text.trim().into()
            }
            _ => String::new(),
        };
        question.push(self.node(Part::Break));
        let default = match values.next() {
            Some(Expr::Text(digits)) if is_number => Expr::Number(digits.parse().unwrap_or(0)),
            default => default.unwrap_or(Expr::Text(String::new())),
        };
        Ok(Part::Input(Input {
            variable: found[1].into(),
            default,
            is_number,
            target: None,
            waiting: Some(question),
            label,
        }))
    }
}

/// `?door`, or some words of the passage in quotation marks.
fn hook_name(parser: &mut Parser) -> Parsed<String> {
    if parser.eat("?") {
        return Ok(parser.take_word().into());
    }
    match parser.expression()? {
        Expr::Text(words) if !words.is_empty() => Ok(format!("{WORDS}{words}")),
        _ => Err(unsupported("a hook that is chosen in play")),
    }
}

/// `(for: each _item, ...$bag)`, or with the items written out.
fn rounds(parser: &mut Parser) -> Parsed<Rounds> {
    parser.eat("each");
    let variable = parser.variable()?;
    parser.expect(",")?;
    let whole = if parser.eat("...") { parser.expression()? } else { Compound::Array.of(parser.list()?) };
    Ok(Rounds::Each { key: None, variable, whole })
}

/// `(put: 3 into $coins)`.
fn put(parser: &mut Parser) -> Parsed<Part> {
    let value = parser.expression()?;
    parser.eat("into");
    Ok(Part::assign(parser.operand()?, value))
}

/// `(input: bind $name, "Kim")`. A text such as `"=X="`, and for a box a number, say how large it is.
fn input_box(parser: &mut Parser, is_box: bool) -> Parsed<Part> {
    _ = parser.eat("bind") || parser.eat("2bind");
    let variable = parser.variable()?;
    parser.eat(",");
    let is_size = |text: &str| text.contains('=') || (is_box && text.chars().all(|it| it == 'X'));
    let default =
        parser.list()?.into_iter().rfind(|value| matches!(value, Expr::Text(text) if !is_size(text)));
    let default = default.unwrap_or(Expr::Text(String::new()));
    Ok(Part::Input(Input {
        variable,
        default,
        is_number: false,
        target: None,
        waiting: None,
        label: String::new(),
    }))
}
