//! What the core needs for a section's check, question or fight.

use super::Compiler;
use crate::book::code::{Cell, Code, Kind, Statement, Value, code, number, text};
use crate::book::hero;
use crate::book::model::{Challenge, ChallengeKind, Fight, Named, Section};
use crate::book::parse::scope::result;
use crate::book::story::world::Creature;
use crate::builtin::category_ids;
use questling_core::book::code::{challenge, side};
use questling_core::book::page::kind;
use questling_core::book::state::slot;

fn argument(number: u16) -> Cell {
    Cell::fixed(slot::ARGUMENTS + number)
}

/// Someone's numbers for a fight.
pub struct Fighter {
    pub life: Cell,
    pub most_life: Value,
    pub limit: Value,
    /// Attack, parry, dice, bonus and armour.
    pub numbers: [Value; 5],
    pub load: Value,
    pub attacks: i32,
    pub flags: i32,
    /// Of the feint and the forceful blow.
    pub levels: [Value; 2],
}

impl Fighter {
    pub fn new(life: Cell, most_life: impl Into<Value>, numbers: [impl Into<Value>; 5], flags: i32) -> Self {
        let (most_life, numbers) = (most_life.into(), numbers.map(Into::into));
        Self {
            life,
            most_life,
            limit: 0.into(),
            numbers,
            load: 0.into(),
            attacks: 1,
            flags,
            levels: [0, 0].map(Value::from),
        }
    }

    /// It takes the text so far for the name.
    pub fn join(self, side: u16) -> Statement {
        let start = [Value::Slot(self.life), self.most_life, self.limit];
        let end = [self.load, self.attacks.into(), self.flags.into()];
        Statement::Fighter(side, [&start[..], &self.numbers, &end, &self.levels].concat())
    }
}

impl Challenge {
    pub(super) fn code(&self) -> i32 {
        match self.kind {
            ChallengeKind::Attribute { .. } => challenge::ATTRIBUTE,
            ChallengeKind::Skill { .. } => challenge::SKILL,
            ChallengeKind::Riddle { .. } => challenge::RIDDLE,
            ChallengeKind::Fight(_) => challenge::FIGHT,
        }
    }
}

impl Compiler<'_> {
    /// The code that sets the challenge up, and the code that shows it.
    pub(super) fn challenge(&self, number: i32, section: &Section) -> (Code, Code) {
        let (mut setup, mut shown) = (Code::default(), Code::default());
        let Some(challenge) = &section.challenge else {
            // Only so that an ending has another fingerprint.
            if section.is_ending() {
                setup.set(&argument(0), 0);
            }
            return (setup, shown);
        };
        match &challenge.kind {
            ChallengeKind::Attribute { modifier, attribute } => {
                setup.set(&argument(0), modifier.clone()).set(&argument(1), attribute.1.clone());
                self.labels(&mut shown, (attribute, 1), &[]);
            }
            ChallengeKind::Skill { modifier, skill, attributes, quality } => {
                let values =
                    [modifier].into_iter().chain(attributes.iter().map(|(_, value)| value)).chain([&skill.1]);
                (0..).zip(values).for_each(|(place, value)| _ = setup.set(&argument(place), value.clone()));
                let results = [
                    result(&format!("FW{number}")),
                    result(&format!("QS{number}")),
                    quality.clone().unwrap_or(Cell::fixed(slot::UNUSED)),
                ];
                (slot::RESULTS..)
                    .zip(results)
                    .for_each(|(slot, cell)| _ = shown.set(&Cell::fixed(slot), Value::Slot(cell)));
                self.labels(&mut shown, (skill, 4), attributes);
            }
            ChallengeKind::Riddle { category, difficulty } => {
                // No die is rolled for it, since that would use up a loaded one.
                let seed = Cell::fixed(slot::RANDOM).get() / 2 + Cell::fixed(slot::TURN).get() * 7919;
                setup.set(&argument(0), seed).set(&argument(1), difficulty.clone());
                (2..)
                    .zip(category_ids(category))
                    .for_each(|(place, id)| _ = shown.set(&argument(place), id as i32));
            }
            ChallengeKind::Fight(fight) => self.opponent(&mut setup, &mut shown, number, fight),
        }
        self.link(&mut shown, &challenge.won, kind::WON);
        self.link(&mut shown, &challenge.lost, kind::LOST);
        challenge.refusal.iter().for_each(|refusal| self.link(&mut shown, refusal, kind::REFUSAL));
        (setup, shown)
    }

    /// An attribute is spelled out, with its letters after it.
    pub(super) fn attribute_name(&self, name: &str) -> String {
        let known = hero::ATTRIBUTES.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.map_or(name.into(), |letters| format!("{} ({letters})", self.word(letters)))
    }

    /// What is checked, with the argument that has its value, and then what each die stands against.
    fn labels(&self, out: &mut Code, (subject, place): (&Named, u16), attributes: &[Named]) {
        out.add(
            &self.phrase("check", &[text(&self.attribute_name(&subject.0)), number(argument(place).get())]),
        );
        for (place, (name, _)) in (1..).zip(attributes) {
            out.text(&format!("{}{name} ", if place == 1 { " (" } else { ", " }))
                .number(argument(place).get());
        }
        let modifier = argument(0).get();
        let remark = code(|out| {
            out.when(modifier.clone().at_least(1), |harder| {
                _ = harder.add(&self.phrase("harder", &[number(modifier.clone())]))
            });
            out.when(modifier.clone().at_most(-1), |easier| {
                _ = easier.add(&self.phrase("easier", &[number(Value::from(0) - modifier.clone())]))
            });
        });
        out.text(if attributes.is_empty() { "" } else { ")" }).add(&remark).end(kind::LABEL);
        for (name, _) in if attributes.is_empty() { std::slice::from_ref(subject) } else { attributes } {
            out.text(&self.attribute_name(name)).end(kind::LABEL);
        }
    }

    /// Several opponents are one fighter who attacks several times.
    fn opponent(&self, setup: &mut Code, shown: &mut Code, section: i32, fight: &Fight) {
        let creature = self.world.creatures.iter().rfind(|creature| creature.sections.contains(section));
        let numbers = creature.filter(|creature| creature.values.life > 0).map_or(
            fight.numbers.clone(),
            |Creature { values, .. }| {
                let [attack, parry, dice, bonus, armour] = values.numbers;
                [attack, parry, dice, bonus, values.life, values.life, 0, armour].map(Value::from)
            },
        );
        let patch = creature.and_then(|creature| self.book.additions.fight_patches.get(&creature.id));
        let numbers = patch.map_or(numbers, |patch| patch.apply(fight.numbers.clone()));
        let life = Kind::Plain.cell("opponent/life");
        let mut place = 0;
        let [attack, parry, dice, bonus, first_life, most_life, limit, armour] = numbers.map(|value| {
            place += 1;
            let note = Kind::Passing.cell(format!("opponent/{place}"));
            if matches!(value, Value::Number(_)) { value } else { (setup.set(&note, value), note.get()).1 }
        });
        setup.set(&life, first_life);
        let fighter = Fighter::new(life, most_life, [attack, parry, dice, bonus, armour], fight.flags);
        shown
            .add(&creature.map_or(text(self.word("opponent")), |creature| self.story_text(&creature.name)))
            .push(
                Fighter { limit, attacks: fight.portraits.len().max(1) as i32, ..fighter }
                    .join(side::FIRST_FOE),
            );
        for letter in if fight.portraits.is_empty() { "?" } else { &fight.portraits }.chars() {
            let own = creature.and_then(|creature| creature.portrait.clone());
            self.portrait(shown, kind::FOE, Some(&own.unwrap_or(letter.into())));
        }
    }
}
