//! Reads the expressions, scripts and targets of a world and a story.

use super::snippets::{
    Amounts, Formula, FormulaSource, NUMBERS, Purpose, Script, ScriptSource, Target, section,
};
use super::texts::{MAX_TEXT, Texts};
use crate::json::{Node, Object};
use crate::report::Place;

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
        let functions = functions.map(|it| (it.into(), place.clone()));
        let section = section.map(|it| (it, place.clone()));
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
