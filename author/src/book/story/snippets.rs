//! The parts of a world and a story that are in the book's own language.
//!
//! They can only be read once the book's names are known. Until then each is a number in these lists.

use super::texts::{MAX_TEXT, Texts};
use super::world::{NUMBERS, Snippet};
use crate::book::code::{Kind, Value};
use crate::book::model::{MAX_NUMBER, passage_number};
use crate::json::{Node, Object};
use crate::report::Place;

/// An expression.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula(pub usize);

/// A `do` and a `tell`.
#[derive(Clone, Copy)]
pub struct Script(pub usize);

/// The name of a value that can be changed.
#[derive(Clone, Copy)]
pub struct Target(pub usize);

/// What is done to a target.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A hero starts with a value of its own.
    Start,
    /// Something is added to it for a while.
    Bonus,
    /// A budget can raise it to that.
    RaiseTo(i32),
}

/// A number for each of some values.
pub type Amounts = Vec<(Target, i32)>;

pub struct FormulaSource {
    pub text: Snippet,
    /// It is worked out once for a choice, and not whenever the screen is drawn.
    pub may_roll: bool,
}

pub struct ScriptSource {
    pub functions: Option<Snippet>,
    pub tell: Option<Snippet>,
    /// Where it leads afterwards.
    pub section: Option<(i32, Place)>,
    pub is_button: bool,
}

#[derive(Default)]
pub struct Snippets {
    pub formulas: Vec<FormulaSource>,
    pub scripts: Vec<ScriptSource>,
    pub targets: Vec<(Snippet, Purpose)>,
}

impl Formula {
    const NAME: &str = "formula ";

    /// What stands for it within a story's condition, until the book has been read.
    pub fn stand_in(self) -> Value {
        Kind::Passing.cell(format!("{}{}", Self::NAME, self.0)).get()
    }

    /// The opposite of [`stand_in`](Self::stand_in).
    pub fn of(value: &Value) -> Option<Self> {
        let Value::Cell(cell) = value else { return None };
        cell.name.strip_prefix(Self::NAME)?.parse().ok().map(Self)
    }
}

/// A section's number, or a passage's name.
pub fn section(node: &Node) -> i32 {
    match node.get::<String>() {
        Some(text) => section_named(&text),
        None => node.integer(0..=MAX_NUMBER),
    }
}

pub fn section_named(text: &str) -> i32 {
    text.trim().parse().unwrap_or_else(|_| passage_number(text.trim()))
}

impl Texts {
    fn formula(&self, text: String, place: Place, may_roll: bool) -> Formula {
        let formulas = &mut self.snippets.borrow_mut().formulas;
        formulas.push(FormulaSource { text: (text, place), may_roll });
        Formula(formulas.len() - 1)
    }

    /// One that can't roll dice.
    pub(in crate::book) fn expression(&self, node: &Node) -> Formula {
        self.formula(node.string().unwrap_or_else(|| "1".into()), node.place(), false)
    }

    /// The same, from another file than the world's.
    pub(in crate::book) fn expression_at(&self, text: &str, place: &Place) -> Formula {
        let known = self.snippets.borrow().formulas.iter().position(|it| !it.may_roll && it.text.0 == text);
        known.map_or_else(|| self.formula(text.into(), place.clone(), false), Formula)
    }

    /// A script from another file than the world's.
    pub(in crate::book) fn script_at(
        &self,
        functions: Option<&str>,
        tell: Option<&str>,
        section: Option<i32>,
        place: &Place,
    ) -> Script {
        let tell = tell.map(|text| (self.text_at(text, MAX_TEXT, place), place.clone()));
        let (functions, section) =
            (functions.map(|it| (it.into(), place.clone())), section.map(|it| (it, place.clone())));
        let scripts = &mut self.snippets.borrow_mut().scripts;
        scripts.push(ScriptSource { functions, tell, section, is_button: false });
        Script(scripts.len() - 1)
    }

    pub(in crate::book) fn has_section(&self, script: Script) -> bool {
        self.snippets.borrow().scripts[script.0].section.is_some()
    }

    /// An entry's `if`.
    pub(in crate::book) fn condition(&self, object: &Object) -> Option<Formula> {
        object.get("if").map(|node| self.expression(&node))
    }

    /// A number, or an expression that may roll dice.
    pub(in crate::book) fn amount(&self, object: &Object, key: &'static str) -> Option<Formula> {
        let node = object.get(key)?;
        let text = node.get().unwrap_or_else(|| node.integer(0..=*NUMBERS.end()).to_string());
        Some(self.formula(text, node.place(), true))
    }

    /// An entry's `do` and `tell`.
    pub(in crate::book) fn script(&self, object: &Object) -> Script {
        let functions = object.get("do").map(|node| (node.string().unwrap_or_default(), node.place()));
        if let Some(node) =
            object.get("do").filter(|node| node.get::<String>().is_some_and(|it| !it.contains("[[")))
        {
            node.warn(
                "\"do\" has no function, so it shows as text",
                "write one like [[MONEY;5]], or use \"tell\"",
            );
        }
        let tell = object.get("tell").map(|node| (self.text(&node), node.place()));
        let scripts = &mut self.snippets.borrow_mut().scripts;
        scripts.push(ScriptSource { functions, tell, section: None, is_button: false });
        Script(scripts.len() - 1)
    }

    /// The same, with its `section`. Only what the player chooses can lead elsewhere.
    pub(in crate::book) fn chosen_script(&self, object: &Object) -> Script {
        let script = self.script(object);
        self.snippets.borrow_mut().scripts[script.0].section =
            object.get("section").map(|node| (section(&node), node.place()));
        script
    }

    pub(in crate::book) fn target(&self, name: String, node: &Node, purpose: Purpose) -> Target {
        let targets = &mut self.snippets.borrow_mut().targets;
        targets.push(((name, node.place()), purpose));
        Target(targets.len() - 1)
    }

    /// An object such as `{ "AT": 1 }`, which may be left out.
    pub(in crate::book) fn amounts(&self, object: &Object, key: &'static str, purpose: Purpose) -> Amounts {
        let fields = object.get(key).map(|node| node.object().into_fields()).unwrap_or_default();
        fields
            .into_iter()
            .map(|(name, node)| (self.target(name, &node, purpose), node.integer(-100_000..=100_000)))
            .collect()
    }
}
