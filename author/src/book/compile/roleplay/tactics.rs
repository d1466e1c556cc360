//! The choices of a round in a fight, where a book has more than the usual ones, and the foes' tricks.

use super::views::{Entries, choice};
use crate::book::code::{Cell, Code, Statement, Value, code, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{calling, either, only_if, setting};
use crate::book::compile::party::{FEINT, FORCEFUL_BLOW};
use crate::book::compile::scenes::narrate;
use crate::book::hero;
use crate::book::model::HeroName;
use crate::book::roleplay::cells::{first_shown, has_fled, pool, pool_size};
use crate::book::roleplay::model::{Damage, Effect};
use crate::book::story::cells::{item, scratch};
use crate::book::story::world::Creature;
use questling_core::rules::book::challenge::{LONG_FIGHT, MAX_MANOEUVRE_LEVEL};
use questling_core::rules::book::combat::{FightFlags, Outcome};
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use questling_core::rules::book::tactics::Move;

/// A fight's screen has nine rows for choices. Two turn a list's pages, and one leaves it.
const ENTRIES_A_PAGE: i32 = 6;
/// The characters of such a row.
const COLUMNS: usize = 18;
/// As long as a fighter's bar of life.
const BAR_LENGTH: u16 = 12;

/// The moves that wound one and all: by an item or a trick, and by an ability.
const BLOWS: [Move; 2] = [Move::HurtOne, Move::HurtAll];
const SPELLS: [Move; 2] = [Move::SpellOne, Move::SpellAll];

// The names of the cells that hold the rules on which the choices depend.
const MAY_FEINT: &str = "may feint";
const MAY_STRIKE: &str = "may strike";
const MAY_YIELD: &str = "may yield";
const RULES: [(FightFlags, &str); 3] = [
    (FightFlags::HERO_FEINTS, MAY_FEINT),
    (FightFlags::HERO_BLOWS, MAY_STRIKE),
    (FightFlags::MAY_YIELD, MAY_YIELD),
];

/// The number of the list that is open, from 1, or 0.
fn open_list() -> Cell {
    scratch("fight's list")
}

/// The round in which it was opened. The next closes it.
fn list_round() -> Cell {
    scratch("round of the list")
}

fn is_on_field() -> Cell {
    scratch("is on a battlefield")
}

fn round() -> Value {
    Cell::fixed(slot::ROUND).get()
}

/// It must come last, since other code uses the same slots.
fn make_move(out: &mut Code, made: Move, amount: Option<Value>) {
    if let Some(amount) = amount {
        out.set(&Cell::fixed(slot::AMOUNT), amount);
    }
    out.set(&Cell::fixed(slot::MOVE), i32::from(made));
}

impl Compiler<'_> {
    fn has_tactics(&self) -> bool {
        self.world.roleplay.has_tactics
            || !self.world.fields.is_empty()
            || self.effects().any(|(_, effect)| effect.in_fights)
            || self.world.creatures.iter().any(|creature| !creature.tricks.is_empty())
    }

    /// Tells the choices what a fight allows.
    pub(in crate::book::compile) fn note_rules(&self, out: &mut Code, flags: FightFlags, has_field: bool) {
        if !self.world.fields.is_empty() {
            out.set(&is_on_field(), i32::from(has_field));
        }
        if self.has_tactics() {
            for (flag, name) in RULES {
                out.set(&scratch(name), i32::from(flags.contains(flag)));
            }
        }
    }

    /// Notes whether the hero has fled, and closes any list of choices.
    pub(in crate::book::compile) fn end_tactics(&self, out: &mut Code) {
        if self.world.roleplay.has_tactics {
            let outcome = Cell::fixed(slot::OUTCOME).get();
            out.set(&has_fled(), outcome.is(i32::from(Outcome::Flight)));
        }
        if self.has_tactics() {
            out.set(&open_list(), 0);
        }
    }

    /// It is empty if the core's own choices will do.
    pub(in crate::book::compile) fn tactics(&self) -> Code {
        let mut out = Code::default();
        if !self.has_tactics() {
            return out;
        }
        self.pool_bars(&mut out);
        let has_all = if self.world.roleplay.has_tactics { Value::TRUE } else { is_on_field().get() };
        let mut first = Code::default();
        let mut pages = Vec::new();
        first.text(self.game_word("attack")).end(ItemKind::Attack);
        first.when(has_all, |first| {
            let has_several = Cell::fixed(slot::FOES_STANDING).get().at_least(2);
            first.add_if(has_several, text(self.word("aim")).end(ItemKind::Aim));
            first.add(&choice(&text(self.word("guard")), ItemKind::Act, &self.guard()));
        });
        let lists = [
            ("manoeuvres", self.manoeuvres()),
            ("items", self.fight_items()),
            ("abilities", self.fight_abilities()),
        ];
        for (number, (word, entries)) in (1..).zip(lists).filter(|(_, (_, entries))| !entries.is_empty()) {
            let mut open = setting(&open_list(), number);
            open.set(&list_round(), round()).set(&first_shown(), 0);
            let has_any = Value::Any(entries.iter().map(|(is_there, _)| is_there.clone()).collect());
            first.add_if(has_any, &choice(text(self.word(word)).text("..."), ItemKind::Act, &open));
            let mut page = self.paged_list(&entries, ENTRIES_A_PAGE, ItemKind::Act);
            page.add(&self.way_back(&setting(&open_list(), 0)));
            pages.push((number, calling(&page)));
        }
        first.text(self.game_word("fight_out")).end(ItemKind::FightOut).add(&self.way_out());
        pages.insert(0, (0, first));
        let is_gone = Value::all(pages.iter().map(|(number, _)| !open_list().get().is(*number)));
        out.set_if((!list_round().get().is(round())).or(is_gone), &open_list(), 0)
            .select(&open_list(), &pages);
        out
    }

    /// The pools that abilities use up in a fight. They stand below the party's life.
    fn pool_bars(&self, out: &mut Code) {
        let play = &self.world.roleplay;
        let costs = || play.abilities.iter().filter(|it| it.effect.in_fights).flat_map(|it| &it.cost);
        for (_, used) in
            play.pools.iter().enumerate().filter(|(index, _)| costs().any(|cost| cost.0 == *index))
        {
            let left = pool(&used.id).get();
            let size = pool_size(&used.id).get();
            let mut bar = self.story_text(&used.name);
            bar.text("\t").number(left.clone()).text(" ").push(Statement::Bar(
                left,
                size.clone(),
                BAR_LENGTH,
            ));
            out.add_if(size, bar.end(ItemKind::AllyLife));
        }
    }

    fn guard(&self) -> Code {
        let mut out = Code::default();
        narrate(&mut out, self.phrase("guards", &[self.hero_name(HeroName::First)]));
        make_move(&mut out, Move::Guard, None);
        out
    }

    /// With tactics, getting away early takes a check.
    fn way_out(&self) -> Code {
        let mut yielding = text(self.game_word("yield"));
        yielding.end(ItemKind::Yield);
        let early = if self.world.roleplay.has_tactics {
            choice(&text(self.word("flee")), ItemKind::Act, &self.flee())
        } else {
            yielding.clone()
        };
        let early = only_if(scratch(MAY_YIELD).get(), &early);
        either(round().at_least(LONG_FIGHT), &yielding, &early)
    }

    fn flee(&self) -> Code {
        let die = scratch("die to flee");
        let agility = hero::value("GE") - hero::value("BE");
        let arguments = [self.hero_name(HeroName::First), number(die.get()), number(agility.clone())];
        let outcome = |word: &str, made: Move| {
            code(|out| {
                narrate(out, self.phrase(word, &arguments));
                make_move(out, made, None);
            })
        };
        let mut out = setting(&die, Value::from(1).dice(20));
        out.add_either(
            die.get().at_most(agility.clone()),
            &outcome("flees", Move::Flee),
            &outcome("cannot_flee", Move::Other),
        );
        out
    }

    fn manoeuvres(&self) -> Entries {
        let mut entries = Entries::new();
        for (skill, word, sign, rule) in
            [(FEINT, "feint", 1, MAY_FEINT), (FORCEFUL_BLOW, "blow", -1, MAY_STRIKE)]
        {
            let skill = self.skill_level(skill);
            for level in (1..=MAX_MANOEUVRE_LEVEL).filter(|_| !matches!(skill, Value::Number(_))) {
                let mut entry = text(&format!("{} {}", self.game_word(word), "I".repeat(level as usize)));
                entry.item(ItemKind::Attack, sign * level);
                entries.push((scratch(rule).get().and(skill.clone().at_least(level)), entry));
            }
        }
        entries
    }

    /// A name that is cut to leave room for a remark of so many columns after it.
    fn fight_label(&self, name: &str, remark: Option<(Code, usize)>) -> Code {
        let room = COLUMNS - remark.as_ref().map_or(0, |(_, columns)| columns + " ()".len());
        let mut out = self.filled(self.translated(name).chars().take(room).collect::<String>().trim_end());
        if let Some((remark, _)) = remark {
            out.text(" (").add(&remark).text(")");
        }
        out
    }

    fn fight_items(&self) -> Entries {
        let mut entries = Entries::new();
        for usable in &self.world.items {
            let Some(effect) = usable.uses.effect.as_ref().filter(|effect| effect.in_fights) else {
                continue;
            };
            let count = item(&usable.id).get();
            let label =
                self.fight_label(&usable.name, (!usable.uses.is_lasting).then(|| (number(count.clone()), 2)));
            entries.push(self.fight_entry(count, &label, effect, self.use_item(usable, effect), BLOWS));
        }
        entries
    }

    fn fight_abilities(&self) -> Entries {
        let mut entries = Entries::new();
        for ability in self.world.roleplay.abilities.iter().filter(|it| it.effect.in_fights) {
            let cost = self.cost_text(ability, COLUMNS - " ()".len());
            let columns = cost.chars().count();
            // The costs in many pools would leave nothing of the name.
            let remark = (1..=COLUMNS - 6).contains(&columns).then(|| (text(&cost), columns));
            let label = self.fight_label(&ability.name, remark);
            entries.push(self.fight_entry(
                self.can_pay(ability),
                &label,
                &ability.effect,
                self.use_ability(ability),
                SPELLS,
            ));
        }
        entries
    }

    fn fight_entry(
        &self,
        is_at_hand: Value,
        label: &Code,
        effect: &Effect,
        mut does: Code,
        moves: [Move; 2],
    ) -> (Value, Code) {
        if self.may_release_in_fights() {
            does.call(&code(|out| self.held_ground(out)));
        }
        self.deal(&mut does, effect.damage, moves);
        (is_at_hand.and(self.holds(effect.condition)), choice(label, ItemKind::Act, &does))
    }

    /// Ends a move, which may do damage.
    fn deal(&self, out: &mut Code, damage: Option<Damage>, [on_one, on_all]: [Move; 2]) {
        match damage {
            Some(Damage { amount, hits_all }) => {
                make_move(out, if hits_all { on_all } else { on_one }, Some(self.formula(amount)))
            }
            None => make_move(out, Move::Other, None),
        }
    }

    /// Gives the latest fighter a creature's tricks. The first that is due takes the place of its attack.
    /// For each trick, `arrivals` has those whom it can call: whether each can come, and the code that brings it.
    pub(in crate::book::compile) fn give_tricks(
        &self,
        out: &mut Code,
        creature: &Creature,
        arrivals: &dyn Fn(usize) -> Vec<(Value, Code)>,
    ) {
        let mut all = Code::default();
        for (index, trick) in creature.tricks.iter().enumerate().rev() {
            let mut play = Code::default();
            let mut can_be_done = Value::from(i32::from(trick.calls.is_none()));
            for (can_come, bring) in arrivals(index).into_iter().rev() {
                play = either(can_come.clone(), &bring, &play);
                can_be_done = can_come.or(can_be_done);
            }
            self.run(&mut play, trick.script);
            match trick.heals {
                Some(amount) => make_move(&mut play, Move::Heal, Some(self.formula(amount))),
                None => self.deal(&mut play, trick.damage, BLOWS),
            }
            let is_its_round = if trick.every > 1 { !(round() % trick.every) } else { Value::TRUE };
            let is_due = Value::all([
                is_its_round,
                can_be_done,
                self.holds(trick.condition),
                self.by_chance(trick.chance),
            ]);
            all = either(is_due, &play, &all);
        }
        if !all.0.is_empty() {
            out.item(ItemKind::Trick, all.address());
        }
    }
}
