//! What the core needs for a section's check, question or fight.

use super::compiler::Compiler;
use crate::book::code::{Cell, Code, Kind, Statement, Value, number, text};
use crate::book::hero;
use crate::book::model::{ChallengeKind, Checked, Fight, Opponent, Section};
use crate::book::story::world::{CombatValues, Creature};
use crate::categories::category_ids;
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::combat::{FightFlags, Side, Stats};
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

/// Of someone without load or manoeuvres.
pub fn plain_stats(life: Cell, values: Opponent, attacks: i32, flags: FightFlags) -> Stats<Value> {
    Stats {
        life_slot: Value::Slot(life),
        most_life: values.most_life,
        limit: values.limit,
        attack: values.attack,
        parry: values.parry,
        dice: values.dice,
        bonus: values.bonus,
        armour: values.armour,
        load: 0.into(),
        attacks: attacks.into(),
        flags: i32::from(flags.bits()).into(),
        feint: 0.into(),
        blow: 0.into(),
    }
}

/// Adds someone to the fight, with the text so far for the name.
pub fn fighter(side: Side, stats: Stats<Value>) -> Statement {
    Statement::Fighter(side, stats.encode().into())
}

/// It starts unhurt, and fights to its last life point.
pub fn opponent_of(values: &CombatValues) -> Opponent {
    let CombatValues { life, attack, parry, dice, bonus, armour } = *values;
    Opponent::from_fields([attack, parry, dice, bonus, life, life, 0, armour].map(Value::from))
}

/// What the core is told that a section ends with.
pub fn challenge_code(section: &Section) -> Challenge {
    match section.challenge.as_ref().map(|challenge| &challenge.kind) {
        Some(ChallengeKind::Attribute { .. }) => Challenge::Attribute,
        Some(ChallengeKind::Skill { .. }) => Challenge::Skill,
        Some(ChallengeKind::Riddle { .. }) => Challenge::Riddle,
        Some(ChallengeKind::Fight(_)) => Challenge::Fight,
        None if section.is_ending() => Challenge::Ending,
        None => Challenge::None,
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
                setup.set(&Cell::fixed(slot::MODIFIER), 0);
            }
            return (setup, shown);
        };
        match &challenge.kind {
            ChallengeKind::Attribute { modifier, attribute } => {
                setup.set(&Cell::fixed(slot::MODIFIER), self.check_modifier(modifier));
                setup.set(&Cell::fixed(slot::ATTRIBUTES), attribute.value.clone());
                shown.add(&self.announce_check(attribute, slot::ATTRIBUTES));
                self.end_labels(&mut shown, std::slice::from_ref(attribute));
            }
            ChallengeKind::Skill { modifier, skill, attributes, quality } => {
                setup.set(&Cell::fixed(slot::MODIFIER), self.check_modifier(modifier));
                for (slot, attribute) in (slot::ATTRIBUTES..).zip(attributes) {
                    setup.set(&Cell::fixed(slot), attribute.value.clone());
                }
                setup.set(&Cell::fixed(slot::SKILL), skill.value.clone());
                self.show_skill_check(&mut shown, number, skill, attributes, quality.as_ref());
            }
            ChallengeKind::Riddle { category, difficulty } => {
                // No die is rolled for it, since that would use up a loaded one.
                let seed = Cell::fixed(slot::RANDOM).get() / 2 + Cell::fixed(slot::TURN).get() * 7919;
                setup
                    .set(&Cell::fixed(slot::RIDDLE_SEED), seed)
                    .set(&Cell::fixed(slot::RIDDLE_DIFFICULTY), difficulty.clone());
                for (slot, id) in (slot::RIDDLE_CATEGORIES..).zip(category_ids(category)) {
                    shown.set(&Cell::fixed(slot), id as i32);
                }
            }
            ChallengeKind::Fight(fight) => self.opponent(&mut setup, &mut shown, number, fight),
        }
        self.link(&mut shown, &challenge.won, ItemKind::Won);
        self.link(&mut shown, &challenge.lost, ItemKind::Lost);
        if let Some(refusal) = &challenge.refusal {
            self.link(&mut shown, refusal, ItemKind::Refusal);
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
        out.add(&self.announce_check(skill, slot::SKILL));
        for (slot, attribute) in (slot::ATTRIBUTES..).zip(attributes) {
            let separator = if slot == slot::ATTRIBUTES { " (" } else { ", " };
            out.text(&format!("{separator}{} ", attribute.written)).number(Cell::fixed(slot).get());
        }
        out.text(")");
        self.end_labels(out, attributes);
    }

    /// An attribute is spelled out, with its letters after it.
    fn attribute_name(&self, name: &str) -> String {
        let known = hero::ATTRIBUTES.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.map_or(name.into(), |letters| format!("{} ({letters})", self.word(letters)))
    }

    /// What is checked, and its value, which is in that slot.
    fn announce_check(&self, checked: &Checked, slot: u16) -> Code {
        self.phrase("check", &[text(&self.attribute_name(&checked.written)), number(Cell::fixed(slot).get())])
    }

    /// Ends a check's first label with its modifier, and adds one for what each die stands against.
    fn end_labels(&self, out: &mut Code, attributes: &[Checked]) {
        let modifier = Cell::fixed(slot::MODIFIER);
        out.add_if(modifier.get().at_least(1), &self.phrase("harder", &[number(modifier.get())]));
        out.add_if(
            modifier.get().at_most(-1),
            &self.phrase("easier", &[number(Value::from(0) - modifier.get())]),
        );
        out.end(ItemKind::Label);
        for attribute in attributes {
            out.text(&self.attribute_name(&attribute.written)).end(ItemKind::Label);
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

    /// An opponent as the chosen difficulty makes it.
    pub(super) fn at_difficulty(&self, own: Opponent) -> Opponent {
        Opponent {
            attack: self.foes_attack(own.attack),
            life: self.foes_life(own.life),
            most_life: self.foes_life(own.most_life),
            limit: self.foes_limit(own.limit),
            ..own
        }
    }

    /// Several opponents are one fighter who attacks several times.
    fn opponent(&self, setup: &mut Code, shown: &mut Code, section: i32, fight: &Fight) {
        let creature = self.world.creatures.iter().rfind(|creature| creature.sections.contains(section));
        // Expressions are worked out once, on entering the section.
        let mut fields = self.at_difficulty(self.opponent_values(fight, creature)).into_fields();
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
        shown.push(fighter(Side::FirstFoe, plain_stats(life, values, letters.len() as i32, fight.flags)));
        self.note_rules(shown, fight.flags, false);
        if let Some(creature) = creature {
            self.give_tricks(shown, creature, &|_| Vec::new());
        }
        for letter in letters.chars() {
            let own = creature.and_then(|creature| creature.portrait.clone());
            self.portrait(shown, ItemKind::Foe, Some(&own.unwrap_or(letter.into())));
        }
    }
}
