//! The expressions and assignments of both story formats.

use super::functions;
use super::tree::{Dialect, Expr, Parsed, Sign, not_closed, unsupported};
use crate::book::parse::scope::is_word;
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;
use questling_core::rules::book::instruction::Operator::{self, *};

const MAX_NESTING: usize = 30;
/// In one macro.
const MAX_OPERANDS: usize = 300;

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
const SUMS: [(&str, Sign); 2] = [("+", Sign::Apply(Add)), ("-", Sign::Apply(Subtract))];
const PRODUCTS: [(&str, Sign); 3] =
    [("*", Sign::Apply(Multiply)), ("/", Sign::Fraction), ("%", Sign::Apply(Remainder))];

/// The variable that a text starts with, with its `$` or `_`.
pub fn variable_at(text: &str) -> Option<&str> {
    let name = text.strip_prefix(['$', '_']).filter(|name| name.starts_with(char::is_alphabetic))?;
    Some(&text[..1 + name.find(|character| !is_word(character)).unwrap_or(name.len())])
}

/// The name of Harlowe's macro that a text starts with, and the text after its colon.
/// Its capitals, `-` and `_` don't count.
pub fn macro_name(text: &str) -> Option<(String, &str)> {
    let (name, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric() && it != '-' && it != '_')?);
    let rest = rest
        .strip_prefix(':')
        .filter(|rest| name.starts_with(char::is_alphabetic) && !rest.starts_with('/'))?;
    Some((name.replace(['-', '_'], "").to_lowercase(), rest))
}

/// Reads what stands within one macro.
pub struct Parser<'a> {
    pub rest: &'a str,
    dialect: Dialect,
    /// What Harlowe's `it` stands for.
    it: Option<Expr>,
    /// That of the latest comparison, for Harlowe's `$a is 1 or 2`.
    comparison: Option<Operator>,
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

    fn stuck(&self) -> Problem {
        let rest = self.rest.trim();
        if rest.is_empty() {
            return Fatal.because("a value is missing at the end of the macro", "add it");
        }
        let is_list = rest.starts_with(['[', '{', '.'])
            || ["'s", "contains", "of ", "in "].iter().any(|it| rest.starts_with(it));
        unsupported(&format!(
            "{}{}",
            if is_list { "arrays, maps and their parts: " } else { "" },
            excerpt(rest)
        ))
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

    fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.stuck()) }
    }

    fn eat_one<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, meaning)| meaning)
    }

    pub fn variable(&mut self) -> Parsed<String> {
        self.rest = self.rest.trim_start();
        let name = variable_at(self.rest).ok_or_else(|| self.stuck())?;
        self.rest = &self.rest[name.len()..];
        Ok(name.into())
    }

    /// Expressions with commas between them, up to a `)` or the end.
    pub fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = Vec::new();
        while !self.is_done() && !self.rest.trim_start().starts_with(')') {
            list.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(list)
    }

    /// Such as `$a to 1, $b += 2; $c++`.
    pub fn assignments(&mut self) -> Parsed<Vec<(String, Expr)>> {
        let mut all = Vec::new();
        while !self.is_done() {
            let name = self.variable()?;
            let old = Expr::Variable(name.clone());
            self.it = Some(old.clone());
            let new = if let Some(step) = self.eat_one(&[("++", Add), ("--", Subtract)]) {
                old.apply(step, Expr::Number(1))
            } else if self.eat("to") || self.eat("=") {
                self.expression()?
            } else {
                let sign =
                    self.eat_one(&SUMS).or_else(|| self.eat_one(&PRODUCTS)).ok_or_else(|| self.stuck())?;
                self.expect("=")?;
                old.join(sign, self.expression()?)
            };
            all.push((name, new));
            _ = self.eat(",") || self.eat(";");
        }
        Ok(all)
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        let condition = self.logic(Sign::Or)?;
        if self.dialect == Dialect::Harlowe || !self.eat("?") {
            return Ok(condition);
        }
        let then = self.expression()?;
        self.expect(":")?;
        Ok(Expr::Choose(Box::new([condition, then, self.expression()?])))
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
                (alone @ (Expr::Number(_) | Expr::Text(_)), Some((it, operator)))
                    if self.dialect == Dialect::Harlowe =>
                {
                    it.apply(operator, alone)
                }
                (next, _) => next,
            };
            all = all.join(sign, next);
        }
        Ok(all)
    }

    /// Harlowe may leave out the left side, as in `$a > 1 and < 5`.
    fn comparison(&mut self) -> Parsed<Expr> {
        let (left, operator) = match self.it.clone().and_then(|it| Some((it, self.eat_one(&COMPARISONS)?))) {
            Some(elided) => elided,
            None => {
                let left = self.sum()?;
                let Some(operator) = self.eat_one(&COMPARISONS) else { return Ok(left) };
                (left, operator)
            }
        };
        if matches!(left, Expr::Variable(_) | Expr::Visits(_) | Expr::Turns | Expr::Tidied(_)) {
            (self.it, self.comparison) = (Some(left.clone()), Some(operator));
        } else {
            (self.it, self.comparison) = (None, None);
        }
        Ok(left.apply(operator, self.sum()?))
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

    pub fn operand(&mut self) -> Parsed<Expr> {
        (self.nesting, self.operands) = (self.nesting + 1, self.operands + 1);
        if self.nesting > MAX_NESTING || self.operands > MAX_OPERANDS {
            let cause =
                format!("the macro is past the limit of {MAX_OPERANDS} values, nested {MAX_NESTING} deep");
            return Err(Fatal.because(cause, "split it, with a variable"));
        }
        self.rest = self.rest.trim_start();
        let operand = if self.eat("not") || self.eat("!") {
            self.operand()?.negated()
        } else if self.eat("-") {
            Expr::Number(0).apply(Subtract, self.operand()?)
        } else if self.eat("+") {
            self.operand()?
        } else if variable_at(self.rest).is_some() {
            self.variable_with_methods()?
        } else if self.rest.starts_with(['"', '\'']) {
            Expr::Text(self.string()?)
        } else if self.eat("(") {
            self.brackets()?
        } else {
            self.word()?
        };
        self.nesting -= 1;
        Ok(operand)
    }

    fn variable_with_methods(&mut self) -> Parsed<Expr> {
        let mut value = Expr::Variable(self.variable()?);
        while [".toLowerCase()", ".toUpperCase()", ".trim()"].iter().any(|method| self.eat(method)) {
            if !matches!(value, Expr::Tidied(_)) {
                value = Expr::Tidied(Box::new(value));
            }
        }
        Ok(value)
    }

    fn string(&mut self) -> Parsed<String> {
        let (mut text, mut characters) = (String::new(), self.rest.chars());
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
        match name.as_str() {
            "history" if self.eat("'s last") => Ok(Expr::Previous),
            "history" if self.eat("contains") => self.earlier_visit(),
            "history" if self.eat("does not contain") => self.earlier_visit().map(Expr::negated),
            _ => functions::call(&name, arguments, &format!("({name}:)")),
        }
    }

    fn earlier_visit(&mut self) -> Parsed<Expr> {
        let Expr::Text(name) = self.operand()? else {
            return Err(unsupported("a history with a passage's name in a variable"));
        };
        Ok(Expr::EarlierVisits(name).apply(Greater, Expr::Number(0)))
    }

    fn word(&mut self) -> Parsed<Expr> {
        let (word, rest) =
            self.rest.split_at(self.rest.find(|it| !is_word(it) && it != '.').unwrap_or(self.rest.len()));
        let value = match word {
            "true" | "false" => Expr::Truth(word == "true"),
            "it" => self.it.clone().ok_or_else(|| self.stuck())?,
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
