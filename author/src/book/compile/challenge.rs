//! What the core needs for a section's check, question or fight.

use super::compiler::Compiler;
use crate::book::code::{Cell, Code, Kind, Statement, Value, number, text};
use crate::book::hero;
use crate::book::model::{ChallengeKind, Checked, Fight, Opponent, Section};
use crate::book::story::world::{CombatValues, Creature};
use crate::categories::category_ids;
use questling_core::book::code::{challenge, side};
use questling_core::book::page::kind;
use questling_core::book::state::slot;

/// The arguments of a check.
const MODIFIER: u16 = 0;
const FIRST_ATTRIBUTE: u16 = 1;
const SKILL: u16 = 4;
/// The arguments of a question.
const SEED: u16 = 0;
const DIFFICULTY: u16 = 1;
const FIRST_CATEGORY: u16 = 2;

fn argument(number: u16) -> Cell {
    Cell::fixed(slot::ARGUMENTS + number)
}

/// Someone's values for a fight.
pub struct Fighter {
    pub life: Cell,
    pub most_life: Value,
    /// With this many life points or fewer, the fighter is beaten.
    pub limit: Value,
    pub attack: Value,
    pub parry: Value,
    pub dice: Value,
    pub bonus: Value,
    pub armour: Value,
    pub load: Value,
    /// In each round.
    pub attacks: i32,
    pub flags: i32,
    /// The levels of the two manoeuvres.
    pub feint: Value,
    pub forceful_blow: Value,
}

impl Fighter {
    /// A companion or a creature.
    pub fn of_world(life: Cell, values: &CombatValues, flags: i32) -> Self {
        Self::plain(life, opponent_of(values), 1, flags)
    }

    /// One without load or levels.
    fn plain(life: Cell, values: Opponent, attacks: i32, flags: i32) -> Self {
        let Opponent { attack, parry, dice, bonus, most_life, limit, armour, .. } = values;
        let [load, feint, forceful_blow] = [0; 3].map(Value::from);
        Self {
            life,
            most_life,
            limit,
            attack,
            parry,
            dice,
            bonus,
            armour,
            load,
            attacks,
            flags,
            feint,
            forceful_blow,
        }
    }

    /// It takes the text so far for the name.
    pub fn join(self, side: u16) -> Statement {
        let values = vec![
            Value::Slot(self.life),
            self.most_life,
            self.limit,
            self.attack,
            self.parry,
            self.dice,
            self.bonus,
            self.armour,
            self.load,
            self.attacks.into(),
            self.flags.into(),
            self.feint,
            self.forceful_blow,
        ];
        Statement::Fighter(side, values)
    }
}

/// It starts unhurt, and fights to its last life point.
fn opponent_of(values: &CombatValues) -> Opponent {
    let CombatValues { life, attack, parry, dice, bonus, armour } = *values;
    Opponent::from_fields([attack, parry, dice, bonus, life, life, 0, armour].map(Value::from))
}

/// What the core is told that a section ends with.
pub fn challenge_code(section: &Section) -> i32 {
    match section.challenge.as_ref().map(|challenge| &challenge.kind) {
        Some(ChallengeKind::Attribute { .. }) => challenge::ATTRIBUTE,
        Some(ChallengeKind::Skill { .. }) => challenge::SKILL,
        Some(ChallengeKind::Riddle { .. }) => challenge::RIDDLE,
        Some(ChallengeKind::Fight(_)) => challenge::FIGHT,
        None if section.is_ending() => challenge::ENDING,
        None => challenge::NONE,
    }
}

impl Compiler<'_> {
    /// The code that sets the challenge up, and the code that shows it. The first is part of the
    /// section's fingerprint, so a change to it makes saved checks and fights start again.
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
                setup.set(&argument(MODIFIER), modifier.clone());
                setup.set(&argument(FIRST_ATTRIBUTE), attribute.value.clone());
                shown.add(&self.announce_check(attribute, FIRST_ATTRIBUTE));
                self.end_labels(&mut shown, std::slice::from_ref(attribute));
            }
            ChallengeKind::Skill { modifier, skill, attributes, quality } => {
                setup.set(&argument(MODIFIER), modifier.clone());
                for (index, attribute) in (FIRST_ATTRIBUTE..).zip(attributes) {
                    setup.set(&argument(index), attribute.value.clone());
                }
                setup.set(&argument(SKILL), skill.value.clone());
                self.show_skill_check(&mut shown, number, skill, attributes, quality.as_ref());
            }
            ChallengeKind::Riddle { category, difficulty } => {
                // No die is rolled for it, since that would use up a loaded one.
                let seed = Cell::fixed(slot::RANDOM).get() / 2 + Cell::fixed(slot::TURN).get() * 7919;
                setup.set(&argument(SEED), seed).set(&argument(DIFFICULTY), difficulty.clone());
                for (index, id) in (FIRST_CATEGORY..).zip(category_ids(category)) {
                    shown.set(&argument(index), id as i32);
                }
            }
            ChallengeKind::Fight(fight) => self.opponent(&mut setup, &mut shown, number, fight),
        }
        self.link(&mut shown, &challenge.won, kind::WON);
        self.link(&mut shown, &challenge.lost, kind::LOST);
        if let Some(refusal) = &challenge.refusal {
            self.link(&mut shown, refusal, kind::REFUSAL);
        }
        (setup, shown)
    }

    fn show_skill_check(
        &self,
        out: &mut Code,
        section: i32,
        skill: &Checked,
        attributes: &[Checked],
        quality: Option<&Cell>,
    ) {
        let results = [
            hero::result(&format!("FW{section}")),
            hero::result(&format!("QS{section}")),
            quality.cloned().unwrap_or(Cell::fixed(slot::UNUSED)),
        ];
        for (slot, cell) in (slot::RESULTS..).zip(results) {
            out.set(&Cell::fixed(slot), Value::Slot(cell));
        }
        out.add(&self.announce_check(skill, SKILL));
        for (index, attribute) in (FIRST_ATTRIBUTE..).zip(attributes) {
            let separator = if index == FIRST_ATTRIBUTE { " (" } else { ", " };
            out.text(&format!("{separator}{} ", attribute.written)).number(argument(index).get());
        }
        out.text(")");
        self.end_labels(out, attributes);
    }

    /// An attribute is spelled out, with its letters after it.
    fn attribute_name(&self, name: &str) -> String {
        let known = hero::ATTRIBUTES.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.map_or(name.into(), |letters| format!("{} ({letters})", self.word(letters)))
    }

    /// What is checked, and its value, which is in that argument.
    fn announce_check(&self, checked: &Checked, index: u16) -> Code {
        self.phrase("check", &[text(&self.attribute_name(&checked.written)), number(argument(index).get())])
    }

    /// Ends a check's first label with its modifier, and adds one for what each die stands against.
    fn end_labels(&self, out: &mut Code, attributes: &[Checked]) {
        let modifier = argument(MODIFIER);
        out.add_if(modifier.get().at_least(1), &self.phrase("harder", &[number(modifier.get())]));
        out.add_if(
            modifier.get().at_most(-1),
            &self.phrase("easier", &[number(Value::from(0) - modifier.get())]),
        );
        out.end(kind::LABEL);
        for attribute in attributes {
            out.text(&self.attribute_name(&attribute.written)).end(kind::LABEL);
        }
    }

    /// The `KAMPF`'s own values, unless a creature of the world takes the opponent's place, or a mod patches them.
    fn opponent_values(&self, fight: &Fight, creature: Option<&Creature>) -> Opponent {
        let Some(creature) = creature else { return fight.opponent.clone() };
        match self.book.additions.fight_patches.get(&creature.id) {
            Some(patch) => patch.apply(fight.opponent.clone()),
            None if creature.values.life > 0 => opponent_of(&creature.values),
            None => fight.opponent.clone(),
        }
    }

    /// Several opponents are one fighter who attacks several times.
    fn opponent(&self, setup: &mut Code, shown: &mut Code, section: i32, fight: &Fight) {
        let creature = self.world.creatures.iter().rfind(|creature| creature.sections.contains(section));
        // Expressions are worked out once, on entering the section.
        let mut fields = self.opponent_values(fight, creature).into_fields();
        for (number, field) in (1..).zip(&mut fields) {
            if !matches!(field, Value::Number(_)) {
                let note = Kind::Passing.cell(format!("opponent/{number}"));
                setup.set(&note, field.clone());
                *field = note.get();
            }
        }
        let values = Opponent::from_fields(fields);
        let life = Kind::Plain.cell("opponent/life");
        setup.set(&life, values.life.clone());

        match creature {
            Some(creature) => shown.add(&self.story_text(&creature.name)),
            None => shown.text(self.word("opponent")),
        };
        let letters = if fight.portraits.is_empty() { "?" } else { &fight.portraits };
        shown.push(Fighter::plain(life, values, letters.len() as i32, fight.flags).join(side::FIRST_FOE));
        for letter in letters.chars() {
            let own = creature.and_then(|creature| creature.portrait.clone());
            self.portrait(shown, kind::FOE, Some(&own.unwrap_or(letter.into())));
        }
    }
}
