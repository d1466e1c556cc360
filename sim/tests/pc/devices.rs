//! Going through every screen by mouse alone, by keyboard alone and by joystick alone.
//!
//! A seeded walk presses buttons at random. At each step, the device must have a way to every button that shows.

use crate::night::CLUB;
use crate::player::{Player, files, questions};
use crate::tales;
use questling_author::content::Content;
use questling_author::files::Files;
use questling_core::platform::{Button, Event, Key, MenuItem, Pad};
use questling_core::ui::{Action, BACK, FIRST, NO_ACTION};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

static BOTH_ADVENTURES: LazyLock<Files> =
    LazyLock::new(|| Content::built_in().and_then(|content| content.with_long_adventure().files()).unwrap());

const TITLE: &str = "shell Title";
/// In the order of a pad's buttons.
const KEYS: [Key; 5] = [Key::UP, Key::LEFT, Key::RIGHT, Key::DOWN, Key::RETURN];

/// The title's buttons.
const LANGUAGE: Action = 5;
const RESUME: Action = 8;
const ADVENTURE: Action = 9;

/// Screens, each with a button that is mostly taken there, to keep a walk to one part of the game.
/// A numbered button's action is its number.
type Signposts = &'static [(&'static str, Action)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Mouse,
    Keyboard,
    Joystick,
}

struct Walk {
    player: Player,
    device: Device,
    rng: fastrand::Rng,
    language: &'static str,
    signposts: Signposts,
    steps: usize,
    /// How often each button of each screen has been taken for being the least tried.
    tries: BTreeMap<(String, Action), usize>,
    /// For each screen that has shown, those that it has led to.
    exits: BTreeMap<String, BTreeSet<String>>,
    /// The text of a screen for each thing that has stood in the way.
    faults: BTreeMap<String, String>,
}

impl Walk {
    fn screen(&self) -> String {
        let (part, screen) = self.player.0.app.screen_name();
        format!("{part} {screen:?}").replace('"', "")
    }

    fn focus(&self) -> Action {
        self.player.0.app.widgets().focus
    }

    fn keys_are_pads(&mut self) -> bool {
        self.player.0.app.pad_sources().keys
    }

    /// Presses a key, or what a joystick has for it.
    fn push(&mut self, key: Key) {
        let button = KEYS.iter().position(|&it| it == key).map(|place| Button::ALL[place]);
        let event = match button {
            _ if self.device == Device::Joystick => Event::Pad(Pad::JOYSTICK_PORT, button.unwrap()),
            Some(button) if button != Button::Fire && self.keys_are_pads() => {
                Event::Pad(Pad::KEYS[3], button)
            }
            _ => Event::Key(key),
        };
        self.player.send(event);
    }

    fn push_any(&mut self, keys: &[Key]) {
        let key = keys[self.rng.usize(..keys.len())];
        self.push(key);
    }

    fn fault(&mut self, what: &str) {
        let name = format!("{}: {what}", self.screen());
        self.faults.entry(name).or_insert_with(|| self.player.0.text());
    }

    /// The keys that take the focus to each button that they can. A browser keeps Tab for itself, so that is
    /// used only where the cursor keys are a pad.
    fn routes(&mut self) -> BTreeMap<Action, Vec<Key>> {
        let keys = if self.keys_are_pads() { &[Key::TAB] } else { &KEYS[..4] };
        let mut widgets = self.player.0.app.widgets().clone();
        let (mut routes, mut open) =
            (BTreeMap::from([(widgets.focus, vec![])]), VecDeque::from([widgets.focus]));
        while let Some(from) = open.pop_front() {
            for &key in keys {
                widgets.focus = from;
                widgets.press(key);
                if !routes.contains_key(&widgets.focus) {
                    routes.insert(widgets.focus, [&routes[&from][..], &[key]].concat());
                    open.push_back(widgets.focus);
                }
            }
        }
        routes
    }

    /// Prefers the least tried button, and then those that tend to lead on, so that games get to their end.
    fn pick(&mut self, buttons: &[Action]) -> Action {
        let screen = self.screen();
        if screen == TITLE && self.player.0.app.language() != self.language.as_bytes() {
            return LANGUAGE;
        }
        let tries =
            |&action: &Action| (self.tries.get(&(screen.clone(), action)).copied().unwrap_or(0), action);
        let (count, action) = buttons.iter().map(tries).min().unwrap();
        if count <= self.steps / 1000 && self.rng.bool() {
            self.tries.insert((screen, action), count + 1);
            return action;
        }
        let signpost = self.signposts.iter().find(|(at, action)| *at == screen && buttons.contains(action));
        if let Some(&(_, action)) = signpost.filter(|_| self.rng.u8(..4) > 0) {
            return action;
        }
        let numbered: Vec<Action> = buttons.iter().copied().filter(|&action| action < 10).collect();
        loop {
            let action = match self.rng.u8(..8) {
                0 => self.focus(),
                1 => FIRST,
                2 => buttons[buttons.len() - 1],
                3..6 => *self.rng.choice(&numbered).unwrap_or(&FIRST),
                _ => buttons[self.rng.usize(..buttons.len())],
            };
            if buttons.contains(&action) && (action != BACK || self.rng.u8(..4) == 0) {
                return action;
            }
        }
    }

    fn press_a_button(&mut self) {
        let widgets = self.player.0.app.widgets();
        let places: Vec<_> = widgets.places().filter(|&(_, action)| action != NO_ACTION).collect();
        let mut buttons: Vec<Action> = places.iter().map(|&(_, action)| action).collect();
        buttons.dedup();
        if buttons.is_empty() {
            if !self.player.0.app.wants_frames() {
                self.fault("no button");
            }
            return;
        }
        let clicks: BTreeMap<Action, Event> = (places.iter())
            .map(|(rect, _)| (rect.x + rect.width / 2, rect.y + rect.height / 2))
            .map(|(x, y)| (widgets.action_at(x, y), Event::Click(x, y)))
            .collect();
        let routes = if self.device == Device::Mouse { BTreeMap::new() } else { self.routes() };
        for action in &buttons {
            let has_way = match self.device {
                Device::Mouse => clicks.contains_key(action),
                _ => routes.contains_key(action),
            };
            if !has_way {
                self.fault(&format!("no way to button {action}"));
            }
        }
        let action = self.pick(&buttons);
        if let Some(route) = routes.get(&action) {
            route.iter().for_each(|&key| self.push(key));
            if self.focus() != action {
                self.fault(&format!("the focus misses button {action}"));
            }
            self.push(Key::RETURN);
        } else if let (Device::Mouse, Some(&click)) = (self.device, clicks.get(&action)) {
            self.player.send(click);
        }
    }

    fn move_the_hero(&mut self) {
        if self.device == Device::Mouse {
            self.player.send(Event::Click(self.rng.u16(..416), self.rng.u16(12..160)));
        } else {
            self.push_any(&KEYS[..4]);
        }
    }

    fn step(&mut self) {
        let (from, has_mouse) = (self.screen(), self.device == Device::Mouse);
        self.steps += 1;
        let is_steering = self.focus() == NO_ACTION;
        match from.as_str() {
            "book Picture" if has_mouse => _ = self.player.send(Event::Click(320, 100)),
            "book Picture" => self.push(Key::RETURN),
            "book Map" | "book Battlefield" if has_mouse && self.rng.u8(..4) > 0 => self.move_the_hero(),
            "book Map" if !has_mouse && is_steering && self.rng.u8(..40) > 0 => self.move_the_hero(),
            "book Battlefield" if !has_mouse && is_steering && self.rng.bool() => self.move_the_hero(),
            "book Map" | "book Battlefield" if !has_mouse && is_steering => self.push(Key::RETURN),
            _ if has_mouse => self.press_a_button(),
            // These screens give the directions a meaning of their own.
            "night Totals" | "night Scores" => self.push_any(&KEYS),
            "quiz Show"
                if self.keys_are_pads() && self.device == Device::Keyboard && self.rng.u8(..60) == 0 =>
            {
                self.push(Key::ESCAPE)
            }
            "quiz Show"
                if self.keys_are_pads() && self.device == Device::Joystick && self.rng.u8(..60) == 0 =>
            {
                self.push(Key::RETURN);
                self.push(Key::RETURN);
            }
            "quiz Show" if self.keys_are_pads() => self.push_any(&KEYS),
            _ if self.keys_are_pads() && (self.device == Device::Joystick || self.rng.bool()) => {
                self.push_any(&KEYS)
            }
            _ => self.press_a_button(),
        }
        if self.player.0.app.wants_frames() {
            self.player.send(Event::Frames(100));
        }
        let to = self.screen();
        self.exits.entry(from).or_default().insert(to);
    }

    /// The screens from which the walk has found a way to the title.
    fn screens_left(&self) -> BTreeSet<&str> {
        let mut left = BTreeSet::from([TITLE]);
        for _ in 0..self.exits.len() {
            for (screen, exits) in &self.exits {
                if exits.iter().any(|exit| left.contains(exit.as_str())) {
                    left.insert(screen);
                }
            }
        }
        left
    }
}

/// Walks with each device in each language, until it has reached and left those screens of each part.
fn go_through(files: &Files, signposts: Signposts, parts: &[(&str, &str)]) {
    const MOST_STEPS: usize = 40_000;
    let mut report = String::new();
    for device in [Device::Mouse, Device::Keyboard, Device::Joystick] {
        let screens: Vec<String> = (parts.iter())
            .flat_map(|(part, names)| names.split_whitespace().map(move |name| format!("{part} {name}")))
            .collect();
        for (seed, language) in (0..).zip(["en", "de"]) {
            let (player, rng) = (Player::start(files.clone()), fastrand::Rng::with_seed(seed));
            let mut walk = Walk {
                player,
                device,
                rng,
                language,
                signposts,
                steps: 0,
                tries: BTreeMap::new(),
                exits: BTreeMap::new(),
                faults: BTreeMap::new(),
            };
            let mut missing = screens.clone();
            while !missing.is_empty() && walk.steps < MOST_STEPS {
                for _ in 0..500 {
                    walk.step();
                    // Other parts of the game have walks of their own.
                    let screen = walk.screen();
                    if !parts.iter().any(|(part, _)| screen.starts_with(part))
                        && !signposts.iter().any(|(at, _)| *at == screen)
                    {
                        walk.player.send(Event::Menu(MenuItem::Title));
                    }
                }
                missing.retain(|screen| !walk.screens_left().contains(screen.as_str()));
            }
            if !missing.is_empty() {
                report += &format!("{device:?}, {language}: not reached and left: {missing:?}\n");
            }
            for (fault, text) in walk.faults {
                report += &format!("{device:?}, {language}, {fault}\n{text}\n");
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn each_device_alone_gets_through_the_quiz_and_the_show() {
    let quiz = "Mode Topics Players Sharing Rounds Names Spelling Delete Question Wager Pause Result Scores \
                Statistics ShowSetup Lobby Show ShowPause";
    let files = files(&questions("Q", 0..20, &[1, 2, 3, 4, 5]));
    go_through(
        &files,
        &[
            (TITLE, FIRST),
            ("quiz Mode", 2),
            ("quiz Players", FIRST),
            ("quiz Rounds", FIRST),
            ("quiz Pause", FIRST),
            ("quiz ShowSetup", FIRST),
        ],
        &[("shell", "Title About Notice Mods"), ("quiz", quiz)],
    );
}

#[test]
fn each_device_alone_gets_through_a_quiz_night() {
    let night = "Packs TeamCount KnownTeams Spelling Card Joining Question Marking Collecting Totals Table \
                 Tie Podium DropOldest Menu Scores Standings Teams DeleteTeam Season EarlierNight DeleteNight";
    let mut host = Player::start(files(CLUB));
    for _ in 0..12 {
        host.whole_night("Owls").send(Event::Menu(MenuItem::Title));
    }
    let signposts = &[(TITLE, FIRST), ("quiz Mode", 3), ("night TeamCount", 2), ("night KnownTeams", FIRST)];
    go_through(&host.0.storage, signposts, &[("shell", "Title"), ("night", night)]);
}

#[test]
fn each_device_alone_gets_to_the_guesses_of_seven_teams() {
    let rows: String = (1..9).map(|number| format!("Sums,What is {number} and 0?,{number}\n")).collect();
    let mut host = Player::start(files(&format!("round,question,correct\n{rows}")));
    host.keys("s3\n7A\nB\nC\nD\nE\nF\nG\n2").sees("What is 1").send(Event::Menu(MenuItem::Title));
    const GUESSES: Action = 10;
    const NEXT_TEAM: Action = 5;
    let signposts = &[
        (TITLE, RESUME),
        ("night Card", 2),
        ("night Question", GUESSES),
        ("night Question", NEXT_TEAM),
        ("night Menu", FIRST),
    ];
    go_through(&host.0.storage, signposts, &[("shell", "Title"), ("night", "Guesses")]);
}

#[test]
fn each_device_alone_gets_through_the_short_adventure() {
    let book = "Shelf Cover Offer Hero Naming Page Talk Past Sheet Menu Saves Album";
    let signposts = &[(TITLE, ADVENTURE), ("book Shelf", FIRST), ("book Offer", 2), ("book Naming", FIRST)];
    go_through(&BOTH_ADVENTURES, signposts, &[("shell", "SavedGames DeleteSave"), ("book", book)]);
}

#[test]
fn each_device_alone_gets_through_the_long_adventure() {
    let signposts = &[
        (TITLE, ADVENTURE),
        ("book Shelf", 2),
        ("book Cover", FIRST),
        ("book Menu", FIRST),
        ("book Naming", FIRST),
    ];
    go_through(
        &BOTH_ADVENTURES,
        signposts,
        &[("shell", "Title"), ("book", "Picture List Fight Map Battlefield")],
    );
}

#[test]
fn each_device_alone_gets_to_the_list_of_all_buttons() {
    let button = |number| json!({"id": format!("b{number}"), "label": "Hum", "tell": "You hum."});
    let world = json!({"buttons": (0..16).map(button).collect::<Value>()}).to_string();
    let book = tales::source("1\nA room.\nStay. [1]\nLeave. [2]\n#\n2\nOut.\n#\n", &[("world.json", &world)]);
    let signposts = &[(TITLE, ADVENTURE), ("book Shelf", FIRST), ("book Cover", FIRST)];
    go_through(&tales::game_with(tales::pack(&book)), signposts, &[("shell", "Title"), ("book", "All")]);
}
