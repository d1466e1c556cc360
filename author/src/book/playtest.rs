//! Plays a book at random many times, and counts what happens.

use super::code::Cell;
use super::editions::Book;
use super::maps::model::section_of;
use super::roleplay::goals::Goals;
use super::session::{Pick, Session};
use super::story::model::Trigger;
use super::story::{HasId, cells};
use anyhow::Result;
use questling_core::rules::book::adventure::Layout;
use questling_core::rules::book::combat::Outcome;
use questling_core::rules::book::page::{Item, ItemKind};
use questling_core::rules::book::state::slot;
use std::collections::{BTreeMap, BTreeSet};

/// A play that takes so many steps without seeing a new section counts as endless.
const MAX_STEPS_WITHOUT_NEWS: usize = 5000;
/// Each such play takes long, so the test ends after this many.
const MAX_ENDLESS_PLAYS: u32 = 20;
/// The route to an endless loop shows so many choices within it.
const CHOICES_IN_LOOP: usize = 12;
const MAX_ROUNDS: i32 = 500;
const TACTICAL_ROUNDS: i32 = 5;
const WALKS_TO_A_STROLL: u32 = 6;
/// One fight in so many is given up where that is allowed, to see what follows.
const FIGHTS_TO_A_YIELD: u32 = 20;

/// What is typed now and then in place of an answer that the book knows.
const WRONG_ANSWER: &str = "Kim";

/// Something that went wrong in a play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// A page that is no ending has no choice.
    NoWayOn,
    /// The play stays within the sections that it has seen.
    EndlessLoop,
    /// Neither side can hurt the other.
    EndlessFight,
    /// It gave 0.
    DivisionByZero,
    /// Some of a turn's narration was dropped.
    TooMuchToTell,
}

impl Trouble {
    /// Whether it keeps a play from any ending.
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::DivisionByZero | Self::TooMuchToTell)
    }
}

/// How to repeat a play.
#[derive(Clone)]
pub struct Route {
    /// For the dice.
    pub seed: u32,
    /// What the player has chosen.
    pub choices: Vec<Pick>,
    /// For the choices that ask for it.
    pub typed: Vec<String>,
}

/// Where an ending or a fight comes from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The section of that number.
    Section(i32),
    /// The story's own fight or ending with that id.
    Story(String),
}

/// How often something has happened.
pub struct Tally {
    /// Over all plays.
    pub times: u32,
    /// The shortest way there.
    pub route: Route,
}

/// How the fights of one origin went.
pub struct FightTally {
    /// How many the hero won.
    pub won: u32,
    /// How many were fought to the end.
    pub fought: u32,
    /// The way to the first.
    pub route: Route,
}

/// What happened in many plays.
#[derive(Default)]
pub struct Findings {
    /// How many plays there were.
    pub runs: u32,
    /// The sections that any play has entered.
    pub reached: BTreeSet<i32>,
    /// The endings that have come.
    pub endings: BTreeMap<Origin, Tally>,
    /// The fights that were fought to the end.
    pub fights: BTreeMap<Origin, FightTally>,
    /// By their kind and their section.
    pub troubles: BTreeMap<(Trouble, i32), Tally>,
    /// The ids of the story's events that no play has seen.
    pub missed_events: Vec<String>,
    /// The ids of the story's endings that no play has come to.
    pub missed_endings: Vec<String>,
    /// The world's quests, perks and the like that no play has come to: what each kind is called, and their ids.
    pub missed_in_world: Vec<(&'static str, Vec<String>)>,
}

fn count<K: Ord>(tallies: &mut BTreeMap<K, Tally>, key: K, route: &Route) {
    let tally = tallies.entry(key).or_insert_with(|| Tally { times: 0, route: route.clone() });
    tally.times += 1;
    if route.choices.len() < tally.route.choices.len() {
        tally.route = route.clone();
    }
}

/// The entry whose id a cell holds, or else the present section.
fn origin<T: HasId>(session: &Session, cell: &Cell, entries: &[T]) -> Origin {
    let number = session.value(cell);
    match entries.iter().find(|entry| cells::id_number(entry.id()) == number) {
        Some(entry) => Origin::Story(entry.id().into()),
        None => Origin::Section(session.section()),
    }
}

/// The index of a choice. A fight is played out with plain attacks, or now and then given up at once. Where the
/// book has moves of its own, any choice is tried in its first rounds.
fn pick(session: &Session, choices: &[Item], rng: &mut fastrand::Rng) -> usize {
    let of_kind = |wanted| choices.iter().position(|choice| choice.kind == wanted);
    let round = session.game.state.get(slot::ROUND);
    if of_kind(ItemKind::Act).is_some() && round < TACTICAL_ROUNDS {
        return rng.usize(..choices.len());
    }
    let is_first_round = round == 0;
    let gives_up = of_kind(ItemKind::Yield).filter(|_| is_first_round && rng.u32(..FIGHTS_TO_A_YIELD) == 0);
    gives_up.or(of_kind(ItemKind::FightOut)).unwrap_or_else(|| rng.usize(..choices.len()))
}

/// Now and then, a cell of the present map that an event waits on.
fn stroll(book: &Book, session: &Session, rng: &mut fastrand::Rng) -> Option<Pick> {
    if session.game.layout != Layout::Map || rng.u32(..WALKS_TO_A_STROLL) > 0 {
        return None;
    }
    let (maps, events) = (&book.setting.world.maps, &book.setting.story.events);
    let cell = |trigger: &Trigger| match *trigger {
        Trigger::Step(map, (x, y)) if section_of(&maps[map].id) == session.section() => {
            Some(Pick::Cell(x as u16, y as u16))
        }
        _ => None,
    };
    rng.choice(events.iter().filter_map(|event| cell(&event.trigger)).collect::<Vec<_>>())
}

impl Findings {
    /// Plays with that many seeds, from the first on.
    pub fn of(book: &Book, session: &mut Session, first_seed: u32, runs: u32) -> Result<Self> {
        let story = &book.setting.story;
        let mut found = Self::default();
        let mut missed_events: Vec<(&String, Cell)> =
            story.events.iter().map(|event| (&event.id, cells::happened(&event.id))).collect();
        let mut endless_plays = 0;
        let mut goals = Goals::of(&book.setting.world);
        while found.runs < runs && endless_plays < MAX_ENDLESS_PLAYS {
            if found.play(book, session, &mut goals, first_seed.wrapping_add(found.runs))?
                == Some(Trouble::EndlessLoop)
            {
                endless_plays += 1;
            }
            found.runs += 1;
            missed_events.retain(|(_, has_happened)| session.value(has_happened) == 0);
        }
        found.missed_in_world = goals.missed();
        found.missed_events = missed_events.into_iter().map(|(id, _)| id.clone()).collect();
        let endings = story.endings.iter().map(|ending| ending.id.clone());
        found.missed_endings =
            endings.filter(|id| !found.endings.contains_key(&Origin::Story(id.clone()))).collect();
        Ok(found)
    }

    /// Returns what kept the play from an ending, if anything.
    fn play(
        &mut self,
        book: &Book,
        session: &mut Session,
        goals: &mut Goals,
        seed: u32,
    ) -> Result<Option<Trouble>> {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        let mut route = Route { seed, choices: Vec::new(), typed: Vec::new() };
        let mut seen = BTreeSet::new();
        let (mut newest_section, mut choices_to_newest, mut steps_without_news) = (0, 0, 0);
        session.begin(seed)?;
        loop {
            let section = session.section();
            steps_without_news += 1;
            if seen.insert(section) {
                if book.map_in(section).is_none() {
                    self.reached.insert(section);
                }
                newest_section = section;
                choices_to_newest = route.choices.len();
                steps_without_news = 0;
            }
            self.count_warnings(session, &route);
            goals.note(session);
            if session.game.is_over {
                count(
                    &mut self.endings,
                    origin(session, &cells::ending(), &book.setting.story.endings),
                    &route,
                );
                return Ok(None);
            }

            let choices = session.choices();
            let is_fight = session.game.layout == Layout::Fight;
            let trouble = if choices.is_empty() || choices.iter().any(|choice| choice.kind == ItemKind::Undo)
            {
                Some((Trouble::NoWayOn, section))
            } else if is_fight && choices.len() > 1 && session.game.state.get(slot::ROUND) >= MAX_ROUNDS {
                Some((Trouble::EndlessFight, section))
            } else if steps_without_news > MAX_STEPS_WITHOUT_NEWS {
                route.choices.truncate(choices_to_newest + CHOICES_IN_LOOP);
                Some((Trouble::EndlessLoop, newest_section))
            } else {
                None
            };
            if let Some((trouble, section)) = trouble {
                count(&mut self.troubles, (trouble, section), &route);
                return Ok(Some(trouble));
            }
            if is_fight && choices.len() == 1 {
                self.count_finished_fight(book, session, &route);
            }

            let choice = session.forced_choice().unwrap_or_else(|| {
                let picked = stroll(book, session, &mut rng)
                    .unwrap_or_else(|| Pick::Number(1 + pick(session, &choices, &mut rng)));
                route.choices.push(picked);
                session.choice(picked).unwrap_or(choices[0])
            });
            if choice.kind == ItemKind::Type {
                let answers = &book.original().text.answers;
                let answer = answers.get(rng.usize(..=answers.len())).map_or(WRONG_ANSWER, String::as_str);
                session.type_in(answer);
                route.typed.push(answer.into());
            }
            session.choose(&choice)?;
        }
    }

    /// The troubles that don't stop a play.
    fn count_warnings(&mut self, session: &mut Session, route: &Route) {
        if std::mem::take(&mut session.game.has_divided_by_zero) {
            count(&mut self.troubles, (Trouble::DivisionByZero, session.section()), route);
        }
        if std::mem::take(&mut session.game.has_told_too_much) {
            count(&mut self.troubles, (Trouble::TooMuchToTell, session.section()), route);
        }
    }

    fn count_finished_fight(&mut self, book: &Book, session: &Session, route: &Route) {
        let outcome = Outcome::decode(session.game.state.get(slot::OUTCOME));
        if outcome == Some(Outcome::Flight) {
            return;
        }
        let origin = if session.game.detour().is_none() {
            Origin::Section(session.section())
        } else {
            origin(session, &cells::fight(), &book.setting.story.fights)
        };
        let tally = self.fights.entry(origin).or_insert_with(|| FightTally {
            won: 0,
            fought: 0,
            route: route.clone(),
        });
        tally.fought += 1;
        if outcome == Some(Outcome::Victory) {
            tally.won += 1;
        }
    }
}
