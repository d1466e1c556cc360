//! Reads books to their end in the rig, and notes what each page costs.

use super::Row;
use super::games::Slowest;
use crate::process::in_parallel;
use crate::rig::monkey::Goal;
use crate::rig::twins::Twins;
use crate::rig::{GameDisk, game_setup};
use crate::samples::maps::Size;
use crate::samples::stories::{LISTS, List, Story};
use crate::{dist, samples};
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Counts, Setup};
use anyhow::{Context, Result, bail, ensure};
use questling_author::disk::Program;
use questling_core::platform::{Event, Key};
use questling_core::store::slots;

/// The cycles that a page or a round of a fight may take.
pub const BUDGET: u32 = 1_400_000;

/// The events of the restless story wait on the flags in so many groups, which take turns.
const RESTLESS_GROUPS: usize = 8;

/// What only the title screen says, which is no page of a book.
const TITLE: [&[u8]; 2] = [b"Language: ", b"Sprache: "];
/// So many keys and clicks follow each saved game of *The Winter Toll*.
const ROAMING: usize = 200;

/// The highest of each figure, unless it says otherwise.
#[derive(Default)]
pub struct Costs {
    /// Without music, clips and full-screen pictures.
    pub memory: u32,
    pub memory_with_pictures: u32,
    pub stack: u32,
    pub page: Slowest,
    /// That fills the screen.
    pub picture: Slowest,
    /// Reading the longest clip, once its page shows.
    pub clip: Slowest,
    /// From one cell of a map to the next, while the map doesn't turn over.
    pub step: Slowest,
    /// Of a fight that plays itself out.
    pub round: Slowest,
    pub drawing_calls: u32,
    /// In all, and how many pages have read anything.
    tracks: u32,
    steps: u32,
    pages_read: u32,
}

/// How a book is read.
#[derive(Clone, Copy)]
struct Habits {
    /// One of these is pressed at random.
    keys: &'static [u8],
    /// Now and then, one of these is clicked instead.
    buttons: &'static [&'static [u8]],
    fights_it_out: bool,
    /// A reader who is lost in long lists may stop after so many steps.
    patience: Option<usize>,
}

impl Costs {
    /// Of so many games of the first book, in English and German by turns. In half of them, the
    /// fights play themselves out.
    pub fn of_games(disk: &Disk, games: u32) -> Result<Self> {
        let mut costs = Self::default();
        for micros in 0..games {
            let mut twins = Twins::boot(disk.clone(), Setup { micros, ..game_setup() })?;
            twins.type_keys(["d111", "lu111"][micros as usize % 2])?;
            let habits = Habits {
                keys: b"\r\r\r1122334456",
                buttons: &[],
                fights_it_out: micros % 4 >= 2,
                patience: None,
            };
            costs.read(&mut twins, habits, micros)?;
        }
        Ok(costs)
    }

    /// Of one game, whose player also talks, undoes and presses buttons. The tab of the longest list
    /// stays open at its last page, which is the slowest to make.
    pub fn of_story(program: Program, story: &Story, setup: &Setup) -> Result<Self> {
        let mut costs = Self::default();
        let mut twins = Twins::boot(Disk::hard("", &story.drawer(program)?), setup.clone())?;
        twins.type_keys("d11")?;
        let tabs = [(List::Items, b'g'), (List::Companions, b'p')];
        let tab = tabs.iter().find(|(list, _)| story.at_limit.contains(list)).map_or(b'j', |&(_, key)| key);
        costs.press(&mut twins, b'1')?;
        costs.press(&mut twins, tab)?;
        let mut turns = 0;
        while costs
            .press(&mut twins, b'n')
            .map(|()| twins.shows([b": Next"; 2]) && !twins.shows([b"Page 1: "; 2]))?
        {
            turns += 1;
        }
        (0..turns).try_for_each(|_| costs.press(&mut twins, b'n'))?;
        costs.read(
            &mut twins,
            Habits {
                keys: b"\r\r\r\r11112tua",
                buttons: &[b"Button 1"],
                fights_it_out: true,
                patience: None,
            },
            0,
        )?;
        ensure!(costs.round.cycles > 0, "the story's fight was not fought");
        Ok(costs)
    }

    /// Of one game of the role-playing book, whose player opens every list.
    fn of_roleplay(program: Program, at_limit: Option<&str>) -> Result<Self> {
        let mut costs = Self::default();
        let mut twins =
            Twins::boot(Disk::hard("", &samples::roleplay::drawer(program, at_limit)?), game_setup())?;
        twins.type_keys("d")?;
        "1x1".bytes().try_for_each(|key| costs.press(&mut twins, key))?;
        let buttons = &[b"Items" as &[u8], b"Abilities", b"Perks", b"Codex", b"More..."];
        costs.read(
            &mut twins,
            Habits { keys: b"\r\r112233456789jgn", buttons, fights_it_out: false, patience: Some(600) },
            0,
        )?;
        Ok(costs)
    }

    /// Of one game of the book with maps: a walk over its screens, a clip, and three fights on the battlefield.
    pub fn of_maps(program: Program, size: Size, setup: &Setup) -> Result<Self> {
        let mut costs = Self::default();
        let mut twins = Twins::boot(Disk::hard("", &samples::maps::drawer(program, size)?), setup.clone())?;
        twins.type_keys("d")?;
        "1111".bytes().try_for_each(|key| costs.press(&mut twins, key))?;
        let [up, down, left, right] = [Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT].map(|key| key.0);
        for key in [down, down, up, up] {
            let cost = costs.send(&mut twins, Event::Key(Key(key)))?;
            costs.step.note(cost.cycles, &mut twins);
        }
        let round_trip = [[down; 10], [right; 10], [left; 10], [up; 10]].concat();
        round_trip.into_iter().chain([down]).try_for_each(|key| costs.press(&mut twins, key))?;
        let cost = costs.send(&mut twins, Event::Key(Key(left)))?;
        costs.page.note(cost.cycles_to_picture, &mut twins);
        costs.clip.note(cost.cycles - cost.cycles_to_picture, &mut twins);
        [b'1', up, right].into_iter().try_for_each(|key| costs.press(&mut twins, key))?;
        for _ in 0..3 {
            costs.press(&mut twins, up)?;
            costs.fight_on_the_field(&mut twins)?;
        }
        [down, b'\r'].into_iter().try_for_each(|key| costs.press(&mut twins, key))?;
        ensure!(Goal::Book.is_reached(&twins), "the book doesn't end:\n{}", twins.host.text());
        Ok(costs)
    }

    /// Of *The Winter Toll* from its floppies: the start, and each fight with what follows it.
    fn of_winter_toll(program: Program) -> Result<Self> {
        let mut costs = Self::default();
        let floppies = [dist::adventure_floppy(program, "en")?, dist::adventure_floppy(program, "de")?];
        let saves = samples::winter_toll::saves_before_fights()?;
        for (micros, save) in (0..).zip(saves.iter().map(Some).chain([None])) {
            let mut disk = Disk::floppy(&floppies[micros as usize % 2])?;
            if let Some(save) = save {
                let slot = disk.file(slots::FILES[0]).context("the floppy has no slot")?;
                slot.bytes[..save.len()].copy_from_slice(save);
            }
            let mut twins = Twins::boot(disk, Setup { micros, ..game_setup() })?;
            // A saved game has taken the place of the settings.
            twins.type_keys(if micros % 2 == 0 {
                "d1"
            } else if save.is_some() {
                "lu1"
            } else {
                "u1"
            })?;
            // The cover's picture, and then its first choice, which loads the game.
            twins.type_keys("x1")?;
            costs.roam(&mut twins, micros)?;
        }
        ensure!(costs.round.cycles > 0, "no fight was fought");
        Ok(costs)
    }

    /// Presses random keys, clicks all over each map, and lets the fights play themselves out.
    fn roam(&mut self, twins: &mut Twins, seed: u32) -> Result<()> {
        let (mut rng, keys) = (fastrand::Rng::with_seed(seed.into()), b"\r\r\r11122334567");
        for _ in 0..ROAMING {
            let screen = &twins.host.screen;
            match screen.find(b"Fight it out").or(screen.find(b"Ausk\xE4mpfen")) {
                _ if twins.shows(TITLE) => break,
                Some((x, y)) => self.fight_it_out(twins, Event::Click(x, y))?,
                None if rng.bool() => {
                    self.turn_page(twins, Event::Click(rng.u16(..416), rng.u16(12..160)))?
                }
                None => self.press(twins, keys[rng.usize(..keys.len())])?,
            }
            while twins.host.app.wants_frames() {
                self.turn_page(twins, Event::Frames(2))?;
            }
        }
        Ok(())
    }

    /// Until the map shows again.
    fn fight_on_the_field(&mut self, twins: &mut Twins) -> Result<()> {
        for _ in 0..20 {
            match twins.host.screen.find(b"Fight it out") {
                Some((x, y)) => self.fight_it_out(twins, Event::Click(x, y))?,
                None if twins.shows([b"Ring", b"Walk with"]) => return Ok(()),
                None => self.press(twins, b'1')?,
            }
        }
        bail!("the fight doesn't end:\n{}", twins.host.text())
    }

    pub fn mean_tracks(&self) -> f64 {
        f64::from(self.tracks) / f64::from(self.pages_read)
    }

    pub fn mean_steps(&self) -> f64 {
        f64::from(self.steps) / f64::from(self.pages_read)
    }

    fn read(&mut self, twins: &mut Twins, habits: Habits, seed: u32) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        for step in 0.. {
            ensure!(step < 20_000, "the book doesn't end:\n{}", twins.host.text());
            if Goal::Book.is_reached(twins) || habits.patience == Some(step) {
                break;
            }
            let place_of = |text: &[u8]| twins.host.screen.find(text).map(|(x, y)| Event::Click(x, y));
            let button = habits.buttons.iter().filter_map(|text| place_of(text)).find(|_| rng.u8(..8) == 0);
            match (place_of(b"Fight it out").or(place_of(b"Ausk\xE4mpfen")), button) {
                (Some(click), _) if habits.fights_it_out => self.fight_it_out(twins, click)?,
                (Some(_), _) if habits.buttons.is_empty() => self.press(twins, b'1')?,
                (_, Some(click)) => self.turn_page(twins, click)?,
                (_, None) => self.press(twins, habits.keys[rng.usize(..habits.keys.len())])?,
            }
        }
        Ok(())
    }

    fn press(&mut self, twins: &mut Twins, key: u8) -> Result<()> {
        self.turn_page(twins, Event::Key(Key(key)))
    }

    fn turn_page(&mut self, twins: &mut Twins, event: Event) -> Result<()> {
        let cost = self.send(twins, event)?;
        if twins.shows(TITLE) {
            return Ok(());
        }
        let is_picture = twins.host.screen.pixels.picture.is_some();
        if is_picture { &mut self.picture } else { &mut self.page }.note(cost.cycles_to_picture, twins);
        (self.tracks, self.steps) = (self.tracks + cost.tracks, self.steps + cost.steps);
        self.pages_read += u32::from(cost.reads > 0);
        while twins.amiga.is_ticking() {
            let cost = self.send(twins, Event::Tick(1))?;
            // That of an ambush.
            if twins.shows([b"Round ", b"Runde "]) {
                self.round.note(cost.cycles_to_picture, twins);
            }
        }
        Ok(())
    }

    /// The click plays the first round, and the clock the others.
    fn fight_it_out(&mut self, twins: &mut Twins, click: Event) -> Result<()> {
        let mut next = Some(click);
        while let Some(event) = next {
            let cost = self.send(twins, event)?;
            self.round.note(cost.cycles_to_picture, twins);
            next = twins.amiga.is_ticking().then_some(Event::Tick(1));
        }
        Ok(())
    }

    fn send(&mut self, twins: &mut Twins, event: Event) -> Result<Counts> {
        twins.amiga.profile.fill(0);
        let cost = twins.send(event)?;
        self.stack = self.stack.max(cost.stack);
        self.memory_with_pictures = cost.memory.max(self.memory_with_pictures);
        if twins.host.screen.pixels.picture.is_none() {
            self.memory = self.memory.max(cost.memory_now - twins.lent_memory());
        }
        self.drawing_calls = self.drawing_calls.max(cost.drawing_calls);
        Ok(cost)
    }
}

enum Generated {
    WinterToll,
    Long,
    Story(Story),
    /// With the list of that name at its limit.
    Roleplay(Option<&'static str>),
    Maps(Size),
}

/// A generated book, and what reading it costs.
pub struct Sample {
    pub what: String,
    pub costs: Costs,
    /// Only the books that are at all their limits at once are not held to the budget.
    is_bound: bool,
}

impl Sample {
    /// The long book and the stories whose descriptions hold one of the `filters`.
    pub fn measure(program: Program, filters: &[&str]) -> Result<Vec<Self>> {
        let mut books = vec![("of a book of 2,000 sections and 256 variables".to_owned(), Generated::Long)];
        books.push(("of The Winter Toll".into(), Generated::WinterToll));
        for &(list, name, _, limit) in LISTS {
            books.push((format!("of a story with {limit} {name}"), Generated::Story(Story::with(list))));
        }
        let restless = Generated::Story(Story { groups: RESTLESS_GROUPS, ..Story::with(List::Events) });
        books.push(("of one whose 256 events wait on flags that change in every turn".into(), restless));
        books.push((
            "of one with every list at its limit at once".into(),
            Generated::Story(Story::with_all()),
        ));
        books.push(("of a role-playing book with 6 of everything".into(), Generated::Roleplay(None)));
        for (name, limit) in samples::roleplay::LISTS {
            books.push((
                format!("of a role-playing book with {limit} {name}"),
                Generated::Roleplay(Some(name)),
            ));
        }
        books.push((
            "of a book with a map, and 2 against 3 on a battlefield".into(),
            Generated::Maps(Size::Ordinary),
        ));
        books.push((
            "of one with its map and its battlefield at all limits".into(),
            Generated::Maps(Size::AtLimits),
        ));
        books.retain(|(what, _)| filters.iter().any(|filter| what.contains(filter)));
        in_parallel(&books, |(what, book)| {
            let (costs, at_limit) = match book {
                Generated::WinterToll => (Costs::of_winter_toll(program), &[][..]),
                Generated::Long => {
                    (Costs::of_games(&Disk::hard("", &samples::books::long(program)?), 1), &[][..])
                }
                Generated::Story(story) => {
                    (Costs::of_story(program, story, &game_setup()), &story.at_limit[..])
                }
                Generated::Roleplay(at_limit) => (Costs::of_roleplay(program, *at_limit), &[][..]),
                Generated::Maps(size) => (Costs::of_maps(program, *size, &game_setup()), &[][..]),
            };
            let costs = costs.with_context(|| format!("the pages {what}"))?;
            let is_bound = at_limit.len() <= 1 && !matches!(book, Generated::Maps(Size::AtLimits));
            Ok(Self { what: what.clone(), costs, is_bound })
        })
    }
}

/// The slowest page of each sample, and then the slowest rounds.
pub fn rows(adventure: &Costs, samples: &[Sample]) -> Vec<Row> {
    let row = |sample: &Sample, cycles: u32| {
        let what = format!("  {}", sample.what);
        if sample.is_bound { Row::at_most(what, cycles, BUDGET) } else { Row::plain(what, cycles) }
    };
    let mut rows =
        vec![Row::at_most("Next page of the adventure, most cycles", adventure.page.cycles, BUDGET)];
    rows.extend(samples.iter().map(|sample| row(sample, sample.costs.page.cycles)));
    let steps = samples.iter().map(|sample| sample.costs.step.cycles).max().filter(|&cycles| cycles > 0);
    rows.extend(steps.map(|cycles| Row::at_most("A step on a map, most cycles", cycles, 140_000)));
    let clips = samples.iter().map(|sample| sample.costs.clip.cycles).max().filter(|&cycles| cycles > 0);
    rows.extend(
        clips.map(|cycles| Row::plain("Reading the longest clip, once its page shows, cycles", cycles)),
    );
    let pictures = samples.iter().map(|sample| sample.costs.picture.cycles);
    rows.push(Row::plain(
        "A picture that fills the screen, most cycles",
        pictures.fold(adventure.picture.cycles, u32::max),
    ));
    rows.push(Row::at_most(
        "A round of \"Fight it out\" in the adventure, most cycles",
        adventure.round.cycles,
        BUDGET,
    ));
    for is_bound in [true, false] {
        let alike =
            samples.iter().filter(|sample| sample.is_bound == is_bound && sample.costs.step.cycles == 0);
        let slowest = alike.max_by_key(|sample| sample.costs.round.cycles);
        rows.extend(slowest.map(|sample| row(sample, sample.costs.round.cycles)));
    }
    let on_fields = samples.iter().filter(|sample| sample.costs.step.cycles > 0);
    rows.extend(on_fields.map(|sample| row(sample, sample.costs.round.cycles)));
    rows
}
