//! The hero's values, to read and to change.

use super::compiler::Compiler;
use super::conditional::only_if;
use super::parts::Part;
use super::rows::named_row;
use crate::book::code::{Cell, Code, Value, number, text};
use crate::book::hero::{self, Skill, SkillKind};
use crate::book::model::HeroName;
use questling_core::rules::book::page::{Field, ItemKind};

const COMBAT: [&str; 8] = ["AT", "PA", "wuerfelTP", "zusatzTP", "RS", "BE", "SK", "ZK"];
/// The most that the player can give a value, a skill and the purse. 0 stands for a name.
const MOST_OF_VALUE: i32 = 999;
const MOST_OF_SKILL: i32 = 99;
const MOST_OF_PURSE: i32 = 0xFFFF;

fn add_field(out: &mut Code, name: &str, cell: Cell, most: i32, shown: &Code) {
    out.text(name).text("\t").add(shown).item(ItemKind::Field, Value::Slot(cell) * Field::SLOT_FACTOR + most);
}

fn value_part(id: &str, name: &str, shown: &Code) -> Part {
    Part::new(format!("value:{id}"), name, named_row(name, shown))
}

impl Compiler<'_> {
    fn skill_value(&self, skill: &Skill) -> Code {
        let names = match skill.kind {
            SkillKind::Number => return number(skill.cell().get()),
            SkillKind::Level => vec!["-", "I", "II", "III"],
            SkillKind::Boolean => vec![self.word("no"), self.word("yes")],
        };
        let cases: Vec<(i32, Code)> = (0..).zip(names.into_iter().map(text)).collect();
        let mut out = Code::default();
        out.select(&skill.cell(), &cases);
        out
    }

    /// An abbreviation follows its word.
    fn value_name(&self, name: &str) -> String {
        if name.len() <= 3 { format!("{} ({name})", self.word(name)) } else { self.word(name).into() }
    }

    /// A Twine story has only the values that its hero names. Any other book has them all.
    fn names_value(&self, cell: &Cell) -> bool {
        !self.text.is_from_twine() || self.text.hero.values.contains_key(cell)
    }

    /// Whether one of the hero's values shows. One that isn't named does while it isn't 0.
    pub(super) fn shows_value(&self, cell: &Cell) -> Value {
        if self.names_value(cell) || self.book.is_sample { Value::TRUE } else { cell.get() }
    }

    /// A group of the values that every hero has.
    fn value_group(&self, word: &str, names: [&str; 8]) -> Option<Part> {
        let shows = names.map(|name| self.shows_value(&hero::cell(name)));
        let member = |(name, shows): (&str, &Value)| {
            let part = value_part(name, &self.value_name(name), &number(hero::value(name)));
            Part { rows: only_if(shows.clone(), &part.rows), ..part }
        };
        let group = Part::group(self.word(word), names.into_iter().zip(&shows).map(member).collect())?;
        let always_shows = shows.iter().any(|it| matches!(it, Value::Number(1)));
        Some(if always_shows { group } else { group.only_if(Value::Any(shows.into())) })
    }

    /// What the player can change before setting out.
    pub(super) fn fields(&self) -> Code {
        let mut out = Code::default();
        for (word, name) in [("first_name", HeroName::First), ("last_name", HeroName::Last)] {
            add_field(&mut out, self.word(word), Cell::fixed(name.slot()), 0, &self.hero_name(name));
        }
        let names = hero::ATTRIBUTES.into_iter().chain(["LeP"]).chain(COMBAT);
        for name in names.filter(|name| self.names_value(&hero::cell(name))) {
            add_field(
                &mut out,
                &self.value_name(name),
                hero::cell(name),
                MOST_OF_VALUE,
                &number(hero::value(name)),
            );
        }
        if self.names_value(&hero::purse()) {
            add_field(
                &mut out,
                self.word("purse"),
                hero::purse(),
                MOST_OF_PURSE,
                &number(hero::purse().get()),
            );
        }
        for skill in &self.text.skills {
            let most = skill.most().unwrap_or(MOST_OF_SKILL);
            add_field(&mut out, &skill.name, skill.cell(), most, &self.skill_value(skill));
        }
        out
    }

    /// The parts of the hero's own tab.
    pub(super) fn own_values(&self) -> Vec<Part> {
        let skill = |skill: &Skill| value_part(&skill.original, &skill.name, &self.skill_value(skill));
        let mut parts = Vec::new();
        parts.extend(self.value_group("attributes", hero::ATTRIBUTES));
        parts.extend(Part::group(self.word("skills"), self.text.skills.iter().map(skill).collect()));
        parts.extend(self.value_group("combat", COMBAT));
        let experience = self.word("experience_row");
        parts.push(
            Part::new("experience", experience, named_row(experience, &number(hero::experience().get())))
                .only_if(self.shows_value(&hero::experience())),
        );
        parts.extend(self.roleplay_values());
        parts
    }
}
