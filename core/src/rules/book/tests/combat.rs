use super::{Code, Table};
use crate::rules::book::code::{Challenge, Entry};
use crate::rules::book::combat::{FightFlags, Outcome, Side, Stats};
use crate::rules::book::instruction::Instruction;
use crate::rules::book::page::{Item, ItemKind};
use crate::rules::book::state::slot;

const ORDINARY: Stats<i32> = Stats {
    life_slot: 0,
    most_life: 40,
    limit: 0,
    attack: 12,
    parry: 9,
    dice: 1,
    bonus: 2,
    armour: 0,
    load: 0,
    attacks: 1,
    flags: FightFlags::ARMED.bits() as i32,
    feint: 0,
    blow: 0,
};
/// Never attacks.
const PASSIVE: Stats<i32> = Stats { attacks: 0, ..ORDINARY };

fn with_flags(stats: Stats<i32>, flags: FightFlags) -> Stats<i32> {
    Stats { flags: flags.bits().into(), ..stats }
}

/// A fight before its first round. The foes are Orc and Rat, and the party is Ada and Bo.
fn fight(foes: &[Stats<i32>], party: &[Stats<i32>]) -> Table {
    let mut table = Table::new();
    let mut code = Code::default();
    let foes = foes.iter().zip([("Orc", Side::FirstFoe), ("Rat", Side::Foe)]);
    let party = party.iter().zip([("Ada", Side::Party), ("Bo", Side::Party)]);
    for (life_slot, (stats, (name, side))) in (slot::FIRST_FREE..).zip(foes.chain(party)) {
        table.game.state.set(life_slot, stats.most_life);
        let numbers = Stats { life_slot: life_slot.into(), ..*stats }.encode();
        code = code.text(name).with(numbers.map(Instruction::Large)).with([Instruction::Fighter(side)]);
    }
    table.set_entry(Entry::Party, &code);
    table.game.state.set(slot::CHALLENGE, Challenge::Fight.into());
    table.game.state.clear_history();
    table.step(&[], |play| play.show()).unwrap();
    table.choose("ToTheFight", &[]);
    table
}

impl Table {
    fn choices(&self) -> Vec<String> {
        self.texts(ItemKind::is_choice)
    }

    /// Returns the log.
    fn choose(&mut self, text: &str, dice: &[u16]) -> Vec<String> {
        let page = &self.game.page;
        let choice = *page.items.iter().find(|item| page.text_of(item) == text.as_bytes()).expect(text);
        self.step(dice, |play| play.choose(&choice)).unwrap();
        self.texts(ItemKind::is_text)
    }

    fn outcome(&self) -> Option<Outcome> {
        Outcome::decode(self.game.state.get(slot::OUTCOME))
    }
}

#[test]
fn stats_keep_their_stored_order() {
    let stats = Stats::decode([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    assert_eq!([stats.life_slot, stats.most_life, stats.limit, stats.attack, stats.parry], [0, 1, 2, 3, 4]);
    assert_eq!([stats.dice, stats.bonus, stats.armour, stats.load], [5, 6, 7, 8]);
    assert_eq!([stats.attacks, stats.flags, stats.feint, stats.blow], [9, 10, 11, 12]);
    assert_eq!(Stats::decode(stats.encode()), stats);
}

#[test]
fn an_attack_that_is_not_parried_does_its_damage_less_armour() {
    let mut table = fight(&[Stats { armour: 3, ..ORDINARY }], &[ORDINARY]);
    assert_eq!(
        table.choose("Attack", &[12, 10, 5, 13]),
        [
            "Ada Attacks 12 of 12: Succeeds",
            "Orc Parries 10 of 9: Fails",
            "Orc Hit 4, 36 left",
            "Orc Attacks 13 of 12: Fails"
        ]
    );
}

#[test]
fn armour_never_heals() {
    let mut table = fight(&[Stats { armour: 9, ..PASSIVE }], &[ORDINARY]);
    assert_eq!(table.choose("Attack", &[2, 19, 1])[2], "Orc Hit 0, 40 left");
}

#[test]
fn each_further_parry_in_a_round_is_harder_and_so_is_one_without_a_weapon() {
    let mut table = fight(&[with_flags(PASSIVE, FightFlags::empty())], &[Stats { attacks: 5, ..ORDINARY }]);
    let log = table.choose("Attack", &[2, 2, 2, 2, 2, 1]);
    assert_eq!(
        [&log[1], &log[3], &log[5]],
        ["Orc Parries 2 of 5: Succeeds", "Orc Parries 2 of 2: Succeeds", "Orc CannotParry"]
    );
    assert_eq!(table.choose("Attack", &[2, 2, 19, 19])[1], "Orc Parries 2 of 5: Succeeds");
}

#[test]
fn a_one_halves_the_parry_and_if_confirmed_doubles_the_damage_before_armour() {
    let foe = Stats { armour: 1, load: 2, ..PASSIVE };
    let log = fight(&[foe], &[ORDINARY]).choose("Attack", &[1, 13, 5, 3]);
    assert_eq!(log[2..], ["Orc Parries 5 of 4: Fails", "Orc Hit 4, 36 left"]);
    let log = fight(&[foe], &[ORDINARY]).choose("Attack", &[1, 12, 5, 3]);
    assert_eq!(log[3], "Orc HitHard 9, 31 left");
}

#[test]
fn a_one_is_confirmed_by_another_one() {
    let log = fight(&[PASSIVE], &[ORDINARY]).choose("Attack", &[1, 1, 19, 1]);
    assert_eq!(log[3], "Orc HitHard 6, 34 left");
}

#[test]
fn a_confirmed_one_on_a_parry_gives_an_attack_that_cannot_be_parried() {
    let log = fight(&[PASSIVE], &[ORDINARY]).choose("Attack", &[5, 1, 9, 8, 6]);
    assert_eq!(log[3..], ["Orc Counters 8 of 8: Succeeds", "Ada Hit 8, 32 left"]);
}

#[test]
fn a_twenty_always_fails_and_hurts_unless_the_second_roll_succeeds() {
    let master = Stats { attack: 25, ..ORDINARY };
    let log = fight(&[PASSIVE], &[master]).choose("Attack", &[20, 19]);
    assert_eq!(log, ["Ada Attacks 20 of 25: Fails", "Ada Confirms 19 of 25: Succeeds"]);
    assert_eq!(fight(&[PASSIVE], &[master]).choose("Attack", &[20, 20, 4])[2], "Ada Fumbles 6, 34 left");
}

#[test]
fn pain_sets_in_at_each_quarter_of_life_and_at_five_points() {
    for (life, attack) in [(31, 12), (30, 11), (21, 11), (20, 10), (11, 10), (10, 9), (6, 9), (5, 8)] {
        let mut table = fight(&[PASSIVE], &[ORDINARY]);
        table.game.state.set(slot::FIRST_FREE + 1, life);
        assert_eq!(table.choose("Attack", &[19]), [format!("Ada Attacks 19 of {attack}: Fails")]);
    }
}

#[test]
fn manoeuvres_are_offered_up_to_their_level_where_the_fight_allows_them() {
    let hero = Stats { feint: 2, blow: 9, ..ORDINARY };
    assert_eq!(fight(&[PASSIVE], &[hero]).choices(), ["Attack", "FightOut"]);

    let foe = with_flags(PASSIVE, FightFlags::ARMED | FightFlags::HERO_FEINTS | FightFlags::HERO_BLOWS);
    let mut table = fight(&[foe], &[hero]);
    assert_eq!(
        table.choices(),
        ["Attack", "Feint I", "Feint II", "Blow I", "Blow II", "Blow III", "FightOut"]
    );
    assert_eq!(
        table.choose("Feint II", &[10, 5]),
        ["Ada Feints 10 of 10: Succeeds", "Orc Parries 5 of 5: Succeeds"]
    );
    assert_eq!(
        table.choose("Blow III", &[6, 10, 1]),
        ["Ada StrikesHard 6 of 6: Succeeds", "Orc Parries 10 of 9: Fails", "Orc Hit 9, 31 left"]
    );
}

#[test]
fn foes_may_begin_and_take_turns_with_their_manoeuvres_and_their_targets() {
    let rules = FightFlags::FOES_BEGIN | FightFlags::FOES_FEINT | FightFlags::FOES_BLOW;
    let mut table = fight(&[with_flags(ORDINARY, rules)], &[ORDINARY, PASSIVE]);
    for (attack, parry) in [
        ("Attacks 2 of 12", "Ada Parries 2 of 9"),
        ("Feints 2 of 11", "Bo Parries 2 of 7"),
        ("StrikesHard 2 of 10", "Ada Parries 2 of 9"),
    ] {
        let log = table.choose("Attack", &[2, 2, 19]);
        assert_eq!(log[..2], [format!("Orc {attack}: Succeeds"), format!("{parry}: Succeeds")]);
    }
}

#[test]
fn the_party_beats_one_foe_after_the_other_and_the_beaten_strike_no_more() {
    let foe = Stats { limit: 35, ..ORDINARY };
    let mut table = fight(&[foe, foe], &[ORDINARY, ORDINARY]);
    let log = table.choose("Attack", &[2, 19, 3, 2, 19, 3]);
    assert_eq!([&log[3], &log[7], &log[8]], ["Orc Beaten", "Rat Beaten", "Victory"]);
    assert_eq!(table.outcome(), Some(Outcome::Victory));
}

#[test]
fn the_fight_is_lost_with_the_hero_though_companions_stand() {
    let mut table = fight(&[Stats { bonus: 99, ..ORDINARY }, ORDINARY], &[PASSIVE, PASSIVE]);
    assert_eq!(table.choose("Attack", &[2, 19, 1])[2..], ["Ada Hit 100, 0 left", "Ada Beaten", "Defeat"]);
    assert_eq!(table.outcome(), Some(Outcome::Defeat));
}

#[test]
fn a_fight_that_cannot_end_stops_after_fifty_rounds_and_can_then_be_given_up() {
    let mut table = fight(&[PASSIVE], &[PASSIVE]);
    table.choose("FightOut", &[]);
    assert_eq!((table.game.state.get(slot::ROUND), table.outcome()), (50, None));
    table.choose("Yield", &[]);
    assert_eq!(table.outcome(), Some(Outcome::Flight));
}

#[test]
fn rounds_that_play_themselves_are_undone_with_the_choice_that_began_them() {
    let mut table = fight(&[PASSIVE], &[ORDINARY]);
    table.choose("Attack", &[2, 19, 1]);
    table.step(&[2, 19, 1], |play| play.fight_on()).unwrap();
    assert_eq!(table.game.state.get(slot::FIRST_FREE), 34);
    table.step(&[], |play| play.choose(&Item::UNDO)).unwrap();
    assert_eq!([slot::FIRST_FREE, slot::ROUND].map(|slot| table.game.state.get(slot)), [40, 0]);
    assert!(table.game.is_fighting());
}
