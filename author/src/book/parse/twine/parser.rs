//! Reads the expressions of both story formats.

use super::expr::{Compound, Expr, Sign};
use super::functions;
use super::remarks::{not_closed, unsupported};
use super::tree::{Dialect, Parsed};
use crate::book::parse::scope::is_word;
use crate::report::{Problem, Severity::Fatal};
use crate::text::{excerpt, tidy};
use questling_core::rules::book::instruction::Operator::{self, *};

const MAX_NESTING: usize = 30;
/// In one macro.
const MAX_OPERANDS: usize = 300;

#[derive(Clone, Copy)]
enum Relation {
    Compares(Operator),
    Contains,
    Lacks,
    IsIn,
    IsNotIn,
}

impl Relation {
    fn between(self, left: Expr, right: Expr) -> Expr {
        match self {
            Self::Compares(operator) => left.apply(operator, right),
            Self::Contains => Compound::Includes.of([left, right]),
            Self::Lacks => Self::Contains.between(left, right).negated(),
            Self::IsIn => Self::Contains.between(right, left),
            Self::IsNotIn => Self::Lacks.between(right, left),
        }
    }
}

const MEMBERSHIPS: [(&str, Relation); 4] = [
    ("contains", Relation::Contains),
    ("does not contain", Relation::Lacks),
    ("is in", Relation::IsIn),
    ("is not in", Relation::IsNotIn),
];
/// Of two that start alike, the longer stands first.
const COMPARISONS: [(&str, Operator); 21] = [
    ("===", Equal),
    ("!==", Unequal),
    ("==", Equal),
    ("!=", Unequal),
    ("<=", AtMost),
    (">=", AtLeast),
    ("<", Less),
    (">", Greater),
    ("is not", Unequal),
    ("isnot", Unequal),
    ("is <=", AtMost),
    ("is >=", AtLeast),
    ("is <", Less),
    ("is >", Greater),
    ("is", Equal),
    ("eq", Equal),
    ("neq", Unequal),
    ("gte", AtLeast),
    ("gt", Greater),
    ("lte", AtMost),
    ("lt", Less),
];
pub const SUMS: [(&str, Sign); 2] = [("+", Sign::Apply(Add)), ("-", Sign::Apply(Subtract))];
pub const PRODUCTS: [(&str, Sign); 3] =
    [("*", Sign::Apply(Multiply)), ("/", Sign::Fraction), ("%", Sign::Apply(Remainder))];

/// The variable that a text starts with, with its `$` or `_`.
pub fn variable_at(text: &str) -> Option<&str> {
    let name = text.strip_prefix(['$', '_']).filter(|name| name.starts_with(char::is_alphabetic))?;
    Some(&text[..1 + name.find(|character| !is_word(character)).unwrap_or(name.len())])
}

/// The name of Harlowe's macro that a text starts with, and the text after its colon.
pub fn macro_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric() && it != '-' && it != '_')?);
    let rest = rest
        .strip_prefix(':')
        .filter(|rest| name.starts_with(char::is_alphabetic) && !rest.starts_with('/'))?;
    Some((name, rest))
}

/// What Harlowe knows a macro by: the capitals, `-` and `_` of its name don't count.
pub fn macro_key(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

/// Where the sign stands that ends a macro or a statement. An apostrophe after a word starts no text.
pub fn end_at(sign: &str, text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut quote = None;
    let mut before = ' ';
    let mut characters = text.char_indices();
    while let Some((place, character)) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) if character == open => quote = None,
            (Some(_), _) => {}
            (None, '\'') if before.is_alphanumeric() || before == ')' => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '(') if sign == ")" => depth += 1,
            (None, ')') if depth > 0 => depth -= 1,
            (None, _) if text[place..].starts_with(sign) => return Some(place),
            _ => {}
        }
        before = character;
    }
    None
}

/// Reads what stands within one macro.
pub struct Parser<'a> {
    pub rest: &'a str,
    pub dialect: Dialect,
    /// What Harlowe's `it` stands for.
    pub it: Option<Expr>,
    /// That of the latest comparison, for Harlowe's `$a is 1 or 2`.
    comparison: Option<Relation>,
    nesting: usize,
    operands: usize,
}

/// Reads all of a text with one of the parser's methods.
pub fn whole<'a, T>(
    text: &'a str,
    dialect: Dialect,
    read: impl FnOnce(&mut Parser<'a>) -> Parsed<T>,
) -> Parsed<T> {
    let mut parser = Parser { rest: text, dialect, it: None, comparison: None, nesting: 0, operands: 0 };
    let read = read(&mut parser)?;
    if parser.is_done() { Ok(read) } else { Err(parser.stuck()) }
}

impl<'a> Parser<'a> {
    pub fn is_done(&self) -> bool {
        self.rest.trim().is_empty()
    }

    pub fn stuck(&self) -> Problem {
        match self.rest.trim() {
            "" => Fatal.because("a value is missing at the end of the macro", "add it"),
            rest => unsupported(&excerpt(&tidy(rest))),
        }
    }

    /// Takes a sign or a whole word off the text, if that comes next.
    pub fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        let Some(rest) = rest.filter(|rest| !(sign.ends_with(is_word) && rest.starts_with(is_word))) else {
            return false;
        };
        self.rest = rest;
        true
    }

    pub fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.stuck()) }
    }

    pub fn eat_one<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, meaning)| meaning)
    }

    pub fn variable(&mut self) -> Parsed<String> {
        self.rest = self.rest.trim_start();
        let name = variable_at(self.rest).ok_or_else(|| self.stuck())?;
        self.rest = &self.rest[name.len()..];
        Ok(name.into())
    }

    /// Expressions with commas between them, up to a closing bracket or the end.
    pub fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = Vec::new();
        while !self.is_done() && !self.rest.trim_start().starts_with([')', ']']) {
            list.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(list)
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        let first = self.logic(Sign::Or)?;
        if self.eat("??") {
            return Ok(Compound::OrElse.of([first, self.nested(Self::expression)?]));
        }
        if self.dialect == Dialect::Harlowe || !self.eat("?") {
            return Ok(first);
        }
        let then = self.expression()?;
        self.expect(":")?;
        Ok(Expr::Choose(Box::new([first, then, self.expression()?])))
    }

    /// In Harlowe, `and` and `or` are of one rank.
    fn logic(&mut self, rank: Sign) -> Parsed<Expr> {
        let (ands, ors) = ([("and", Sign::And), ("&&", Sign::And)], [("or", Sign::Or), ("||", Sign::Or)]);
        let (signs, has_lower_rank) = match (self.dialect, rank) {
            (Dialect::Harlowe, _) => ([ands, ors].concat(), false),
            (_, Sign::Or) => (ors.into(), true),
            _ => (ands.into(), false),
        };
        let part = |this: &mut Self| if has_lower_rank { this.logic(Sign::And) } else { this.comparison() };
        let mut all = part(self)?;
        while let Some(sign) = self.eat_one(&signs) {
            let next = match (part(self)?, self.it.clone().zip(self.comparison)) {
                (alone @ (Expr::Number(_) | Expr::Text(_)), Some((it, relation)))
                    if self.dialect == Dialect::Harlowe =>
                {
                    relation.between(it, alone)
                }
                (next, _) => next,
            };
            all = all.join(sign, next);
        }
        Ok(all)
    }

    fn relation(&mut self) -> Option<Relation> {
        self.eat_one(&MEMBERSHIPS).or_else(|| self.eat_one(&COMPARISONS).map(Relation::Compares))
    }

    /// Harlowe may leave out the left side, as in `$a > 1 and < 5`.
    fn comparison(&mut self) -> Parsed<Expr> {
        let (left, relation) = match self.it.clone().and_then(|it| Some((it, self.relation()?))) {
            Some(elided) => elided,
            None => {
                let left = self.sum()?;
                let Some(relation) = self.relation() else { return Ok(left) };
                (left, relation)
            }
        };
        let is_subject = match &left {
            Expr::Variable(_) | Expr::Visits(_) | Expr::Turns | Expr::Tidied(_) | Expr::Present => true,
            Expr::Compound(compound, _) => matches!(compound, Compound::Member | Compound::Tags),
            _ => false,
        };
        (self.it, self.comparison) = is_subject.then(|| (left.clone(), relation)).unzip();
        Ok(relation.between(left, self.sum()?))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let mut all = self.product()?;
        while let Some(sign) = self.eat_one(&SUMS) {
            all = match (all, self.product()?) {
                (Expr::Text(start), Expr::Text(end)) if sign == Sign::Apply(Add) => Expr::Text(start + &end),
                (all, next) => all.join(sign, next),
            };
        }
        Ok(all)
    }

    fn product(&mut self) -> Parsed<Expr> {
        let mut all = self.operand()?;
        while let Some(sign) = self.eat_one(&PRODUCTS) {
            all = all.join(sign, self.operand()?);
        }
        Ok(all)
    }

    /// Counts one more value, and reads it one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.nesting += 1;
        self.operands += 1;
        if self.nesting > MAX_NESTING || self.operands > MAX_OPERANDS {
            let cause =
                format!("the macro is past the limit of {MAX_OPERANDS} values, nested {MAX_NESTING} deep");
            return Err(Fatal.because(cause, "split it, with a variable"));
        }
        let read = read(self);
        self.nesting -= 1;
        read
    }

    pub fn operand(&mut self) -> Parsed<Expr> {
        self.nested(|this| {
            Ok(if this.eat("not") || this.eat("!") {
                this.operand()?.negated()
            } else if this.eat("-") {
                Expr::Number(0).apply(Subtract, this.operand()?)
            } else if this.eat("+") || this.eat("...") {
                this.operand()?
            } else if this.eat("def") {
                Compound::IsDefined.of([this.operand()?])
            } else if this.eat("ndef") {
                Compound::IsDefined.of([this.operand()?]).negated()
            } else if let Some(member) = this.member_of()? {
                member
            } else {
                let first = this.first_value()?;
                this.members(first)?
            })
        })
    }

    /// A value without its members.
    pub fn first_value(&mut self) -> Parsed<Expr> {
        self.rest = self.rest.trim_start();
        if variable_at(self.rest).is_some() {
            self.variable().map(Expr::Variable)
        } else if let Some(variable) = self.script_variable() {
            Ok(Expr::Variable(variable))
        } else if self.rest.starts_with(['"', '\'']) {
            self.string().map(Expr::Text)
        } else if self.eat("(") {
            self.brackets()
        } else if self.dialect == Dialect::SugarCube && self.rest.starts_with(['[', '{']) {
            self.collection()
        } else {
            self.word()
        }
    }

    pub fn string(&mut self) -> Parsed<String> {
        let mut text = String::new();
        let mut characters = self.rest.chars();
        let quote = characters.next();
        loop {
            match characters.next() {
                None => return Err(not_closed("a quotation mark")),
                Some('\\') => text.extend(characters.next().map(|it| if it == 'n' { '\n' } else { it })),
                end if end == quote => break,
                Some(character) => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    /// What follows a `(`: an expression, or one of Harlowe's macros.
    fn brackets(&mut self) -> Parsed<Expr> {
        let Some((name, rest)) = macro_name(self.rest).filter(|_| self.dialect == Dialect::Harlowe) else {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        };
        self.rest = rest;
        let arguments = self.list()?;
        self.expect(")")?;
        match macro_key(name).as_str() {
            "history" if self.eat("'s last") => Ok(Expr::Previous),
            "history" if self.eat("contains") => self.earlier_visit(),
            "history" if self.eat("does not contain") => self.earlier_visit().map(Expr::negated),
            "passage" if arguments.is_empty() && self.eat("'s name") => Ok(Expr::Present),
            "passage" if arguments.is_empty() && self.eat("'s tags") => Ok(Compound::Tags.of([])),
            _ => functions::call(&macro_key(name), arguments, &format!("({name}:)")),
        }
    }

    fn earlier_visit(&mut self) -> Parsed<Expr> {
        let Expr::Text(name) = self.operand()? else {
            return Err(unsupported("a history with a passage's name in a variable"));
        };
        Ok(Expr::EarlierVisits(name).apply(Greater, Expr::Number(0)))
    }

    fn word(&mut self) -> Parsed<Expr> {
        // The dots of `Math.max` and `0.5` belong to their words.
        let is_part = |it| is_word(it) || it == '.';
        let (word, rest) = self.rest.split_at(self.rest.find(|it| !is_part(it)).unwrap_or(self.rest.len()));
        let value = match word {
            "true" | "false" => Expr::Truth(word == "true"),
            "undefined" | "null" => Expr::Nothing,
            "State.passage" => Expr::Present,
            "it" => {
                let it = self.it.clone().ok_or_else(|| self.stuck())?;
                // Otherwise each `it` within the next one could double the whole.
                self.operands += it.size() - 1;
                it
            }
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => Expr::Number(
                word.parse()
                    .map_err(|_| unsupported(&format!("{}, which is no whole number", excerpt(word))))?,
            ),
            _ if !word.is_empty() && rest.starts_with('(') => {
                self.rest = &rest[1..];
                let arguments = self.list()?;
                self.expect(")")?;
                return functions::call(&word.to_lowercase(), arguments, &format!("{word}()"));
            }
            "visit" | "visits" => Expr::Visits(None),
            "turn" | "turns" | "State.turns" => Expr::Turns,
            _ => return Err(self.stuck()),
        };
        self.rest = rest;
        Ok(value)
    }
}
