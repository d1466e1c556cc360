//! The hero's values, to read and to change.

use super::compiler::Compiler;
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

    /// What the player can change before setting out.
    pub(super) fn fields(&self) -> Code {
        let mut out = Code::default();
        for (word, name) in [("first_name", HeroName::First), ("last_name", HeroName::Last)] {
            add_field(&mut out, self.word(word), Cell::fixed(name.slot()), 0, &self.hero_name(name));
        }
        for name in hero::ATTRIBUTES.into_iter().chain(["LeP"]).chain(COMBAT) {
            add_field(
                &mut out,
                &self.value_name(name),
                hero::cell(name),
                MOST_OF_VALUE,
                &number(hero::value(name)),
            );
        }
        add_field(&mut out, self.word("purse"), hero::purse(), MOST_OF_PURSE, &number(hero::purse().get()));
        for skill in &self.text.skills {
            let most = skill.most().unwrap_or(MOST_OF_SKILL);
            add_field(&mut out, &skill.name, skill.cell(), most, &self.skill_value(skill));
        }
        out
    }

    /// The parts of the hero's own tab.
    pub(super) fn own_values(&self) -> Vec<Part> {
        let value = |name: &str| value_part(name, &self.value_name(name), &number(hero::value(name)));
        let skill = |skill: &Skill| value_part(&skill.original, &skill.name, &self.skill_value(skill));
        let mut parts = Vec::new();
        parts.extend(Part::group(self.word("attributes"), hero::ATTRIBUTES.map(value).into()));
        parts.extend(Part::group(self.word("skills"), self.text.skills.iter().map(skill).collect()));
        parts.extend(Part::group(self.word("combat"), COMBAT.map(value).into()));
        let experience = self.word("experience_row");
        parts.push(Part::new(
            "experience",
            experience,
            named_row(experience, &number(hero::experience().get())),
        ));
        parts.extend(self.roleplay_values());
        parts
    }
}
