//! Radio buttons, check boxes and lists to pick from. Each becomes a link that shows its state.

use super::expr::Expr;
use super::markup::Scanner;
use super::tree::{Link, Manner, Node, Part};

/// What a control holds when its passage is entered.
#[derive(Clone, Copy)]
pub enum Preset {
    /// The option of that index. For a box or a button, 0 is off and 1 is on.
    Option(usize),
    /// The variable's value, if that is an option.
    Kept,
}

impl Scanner<'_> {
    fn control(&self, before: Option<Part>, label: Vec<Node>, does: Part) -> Part {
        let link = Link { label, target: None, body: vec![self.node(does)], manner: Manner::Silent };
        Part::Group(before.into_iter().chain([Part::Link(link)]).map(|part| self.node(part)).collect())
    }

    /// A label with one of two marks in front.
    fn marked(&self, is_on: Expr, [off, on]: [&str; 2], label: Vec<Node>) -> Vec<Node> {
        let mark = |condition, text: &str| {
            self.node(Part::When(condition, vec![self.node(Part::Text(text.into()))]))
        };
        [vec![mark(is_on.clone().negated(), off), mark(is_on, on)], label].concat()
    }

    fn preset(&self, variable: &Expr, values: &[Expr], preset: Preset) -> Option<Part> {
        let set = |index: usize| Some(Part::assign(variable.clone(), values.get(index)?.clone()));
        match preset {
            Preset::Option(index) => set(index),
            Preset::Kept => {
                let is_option = Expr::any(values.iter().map(|value| variable.clone().equals(value.clone())));
                Some(Part::When(is_option.negated(), vec![self.node(set(0)?)]))
            }
        }
    }

    pub(super) fn radio_button(&self, variable: Expr, value: Expr, preset: Preset, label: Vec<Node>) -> Part {
        let label = self.marked(variable.clone().equals(value.clone()), ["( ) ", "(x) "], label);
        let set = Part::assign(variable, value);
        self.control(matches!(preset, Preset::Option(1)).then(|| set.clone()), label, set)
    }

    /// Its values are those for off and on.
    pub(super) fn check_box(
        &self,
        variable: Expr,
        values: [Expr; 2],
        preset: Preset,
        label: Vec<Node>,
    ) -> Part {
        let before = self.preset(&variable, &values, preset);
        let [off, on] = values;
        let is_on = variable.clone().equals(on.clone());
        let label = self.marked(is_on.clone(), ["[ ] ", "[x] "], label);
        self.control(before, label, Part::assign(variable, Expr::Choose(Box::new([is_on, off, on]))))
    }

    /// Choosing it goes on to the next option. Each has a label and a value.
    pub(super) fn cycle(&self, variable: Expr, options: Vec<[Expr; 2]>, preset: Preset) -> Part {
        let values: Vec<Expr> = options.iter().map(|[_, value]| value.clone()).collect();
        let label = |[label, value]: [Expr; 2]| {
            self.node(Part::When(variable.clone().equals(value), self.shown(label)))
        };
        let steps =
            values.iter().zip(values.iter().cycle().skip(1)).map(|(from, to)| [from.clone(), to.clone()]);
        let next = Expr::Pick(Box::new(variable.clone()), steps.collect());
        let before = self.preset(&variable, &values, preset);
        let labels = options.into_iter().map(label).collect();
        self.control(before, labels, Part::assign(variable, next))
    }
}
