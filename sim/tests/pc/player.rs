//! Someone who plays by keys and clicks, and reads the screen.

use questling::headless::Headless;
use questling_author::files::Files;
use questling_author::pack::bank;
use questling_author::questions::{check, read};
use questling_author::report::Report;
use questling_author::{content::Content, text::fold};
use questling_core::platform::{Button, Event, Key, MenuItem, Pad};
use questling_core::shell::replay::script::Step;
use std::sync::LazyLock;

pub const ESC: &str = "\x1b";

pub static GAME: LazyLock<Files> =
    LazyLock::new(|| Content::bare().and_then(|content| content.files()).unwrap());
pub static EVERYTHING: LazyLock<Files> =
    LazyLock::new(|| Content::built_in().and_then(|content| content.files()).unwrap());

/// Questions that tell their name, category and difficulty, and whose right answer is "Aye".
pub fn questions(name: &str, numbers: std::ops::Range<usize>, levels: &[u8]) -> String {
    let row = |number: usize| {
        let (category, level) = (["Birds", "Fish"][number / levels.len() % 2], levels[number % levels.len()]);
        format!("{category},{level},{name}{number} of {category} at {level}?,Aye,Nay,Nix,Non,A note.\n")
    };
    "category,difficulty,question,correct,wrong1,wrong2,wrong3,note\n".to_owned()
        + &numbers.map(row).collect::<String>()
}

pub fn pack(title: &str, csv: &str) -> Vec<u8> {
    let mut report = Report::default();
    bank::build(title, "", &check::pack(read::file("test.csv", csv.as_bytes(), &mut report), &mut report))
}

/// The game with one pack.
pub fn files(csv: &str) -> Files {
    let mut files = GAME.clone();
    files.add("Club.pack", pack("Club", csv));
    files
}

pub struct Player(pub Headless<Files>);

impl Player {
    pub fn start(files: Files) -> Self {
        Self(Headless::start(files, "").unwrap())
    }

    /// With that many questions, evenly of all difficulties.
    pub fn with(count: usize) -> Self {
        Self::start(files(&questions("Q", 0..count, &[1, 2, 3, 4, 5])))
    }

    /// Quits, lets something happen to the files, and starts again.
    pub fn restart(&mut self, change: impl FnOnce(&mut Files)) -> &mut Self {
        self.send(Event::Menu(MenuItem::Quit));
        let mut files = self.0.storage.clone();
        change(&mut files);
        *self = Self::start(files);
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.0.perform(Step::Event(event));
        self
    }

    /// A line feed is Return.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.replace('\n', "\r").chars().fold(self, |this, key| this.send(Event::Key(Key(key as u8))))
    }

    /// Pads count from 1, as in a replay.
    pub fn pad(&mut self, number: u8, buttons: &[Button]) -> &mut Self {
        buttons.iter().fold(self, |this, &button| this.send(Event::Pad(Pad(number - 1), button)))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.sees(text).0.screen.find(&fold(text).bytes).unwrap();
        self.send(Event::Click(x + 2, y + 2))
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.0.text().contains(text)
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "{text:?} is not on the screen:\n{}", self.0.text());
        self
    }

    #[track_caller]
    pub fn misses(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "{text:?} is on the screen:\n{}", self.0.text());
        self
    }

    pub fn question(&mut self) -> String {
        self.0.text().lines().nth(1).unwrap().trim().into()
    }

    /// Answers questions rightly, and returns them.
    pub fn answer(&mut self, count: usize) -> Vec<String> {
        let ask = |_| {
            let question = self.question();
            self.click("Aye").keys("\n");
            question
        };
        (0..count).map(ask).collect()
    }

    /// A game of ten questions for Ada, from the title to the title.
    pub fn evening(&mut self) -> Vec<String> {
        self.keys("s1110");
        let is_new = self.shows("Name of player 1");
        let asked = self.keys(if is_new { "Ada\n" } else { "\n" }).answer(10);
        self.sees("Final result").send(Event::Menu(MenuItem::Title));
        asked
    }
}
