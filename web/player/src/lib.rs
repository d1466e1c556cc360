//! The game in a browser. The scripts in `page` give it events, and show what it draws.

mod input;
mod reading;
mod saved;

use input::{Gamepads, Queue};
use questling_core::platform::{Event, MenuItem, Pad, RawEvent};
use questling_core::shell::replay::script;
use questling_core::shell::{App, Flow};
use questling_core::store::slots;
use questling_host::files::Files;
use questling_host::headless::Headless;
use questling_host::mixer::{self, Mixer};
use reading::Reading;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The packs and the slots that a game starts from.
#[wasm_bindgen]
#[derive(Default)]
pub struct Drawer(Files);

#[wasm_bindgen]
impl Drawer {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.add(name, bytes);
    }

    /// Adds a file of `Saved` by its number.
    pub fn add_slot(&mut self, number: usize, bytes: Vec<u8>) {
        if let Some(&name) = slots::ALL_FILES.get(number) {
            self.0.add(name, bytes);
        }
    }

    /// Adds the slots in a file that the player has picked. Returns false if it holds none.
    pub fn add_saved(&mut self, name: &str, bytes: &[u8]) -> bool {
        saved::add(&mut self.0, name, bytes).is_some()
    }

    /// Whether this release can go on from its slots.
    pub fn has_sound_slot(&mut self) -> bool {
        saved::is_sound(&mut self.0)
    }

    /// The bytes of a file in `Saved` by its number, or none.
    pub fn slot(&self, number: usize) -> Vec<u8> {
        slot(&self.0, number)
    }
}

fn slot(files: &Files, number: usize) -> Vec<u8> {
    slots::ALL_FILES.get(number).and_then(|&name| files.0.get(name)).cloned().unwrap_or_default()
}

/// A running game. It saves into memory, from where the page takes the slots.
#[wasm_bindgen]
pub struct Player {
    game: Headless<Files>,
    queue: Queue,
    gamepads: Gamepads,
    mixer: Mixer,
}

#[wasm_bindgen]
impl Player {
    /// Starts in the stored language, or else in the first of `languages` that the game has.
    #[wasm_bindgen(constructor)]
    pub fn new(Drawer(mut files): Drawer, languages: Vec<String>) -> Result<Self, JsError> {
        let has_language = saved::has_language(&mut files);
        let mut game = Headless::start(files, "").map_err(|error| JsError::new(&error.to_string()))?;
        if !has_language {
            languages.iter().any(|tag| game.perform(script::Step::Language(tag.as_bytes())));
        }
        Ok(Self { game, queue: Queue::default(), gamepads: Gamepads::default(), mixer: Mixer::default() })
    }

    /// Makes it a game for people: unforeseeable, and with dice that tumble.
    pub fn go_live(&mut self, seed: u32) {
        self.game.app.seed(seed);
        self.game.app.animate();
        self.game.with_sound(&mut self.mixer, App::read_music);
    }

    /// Does one line of a replay script. Returns false if it is no step.
    pub fn perform(&mut self, line: &str) -> bool {
        script::parse(line.as_bytes()).is_some_and(|step| self.game.perform(step))
    }

    /// Takes a key by the browser's names for its meaning and its place. Returns false if the game has no such key.
    pub fn press(&mut self, name: &str, place: &str, is_repeat: bool) -> bool {
        if let Some(press) = input::pad_key(place).filter(|_| self.game.app.pad_sources().keys) {
            if !is_repeat {
                self.send(RawEvent::Plain(press));
            }
            return true;
        }
        let Some(key) = input::key(name) else { return false };
        self.send(if is_repeat { RawEvent::Repeat(key) } else { RawEvent::Plain(Event::Key(key)) });
        true
    }

    /// Takes a click or a touch, with its time in milliseconds.
    pub fn click(&mut self, x: u16, y: u16, time: f64) {
        self.send(RawEvent::Click(x, y, (time / 100.0) as u32));
    }

    /// Takes a move of the mouse.
    pub fn point(&mut self, x: u16, y: u16) {
        self.send(RawEvent::Plain(Event::Pointer(x, y)));
    }

    /// Lets a tenth of a second pass.
    pub fn tick(&mut self) {
        self.send(RawEvent::Plain(Event::Tick(1)));
    }

    /// Lets so many fiftieths of a second pass.
    pub fn pass_frames(&mut self, frames: u16) {
        self.send(RawEvent::Plain(Event::Frames(frames)));
    }

    /// Takes what a gamepad holds, with a bit each for up, left, right, down and fire.
    pub fn hold(&mut self, gamepad: u8, held: u8) {
        self.gamepads.presses(gamepad, held).for_each(|press| self.send(RawEvent::Plain(press)));
    }

    /// Learns that a gamepad has dropped out.
    pub fn lose(&mut self, gamepad: u8) {
        self.send(RawEvent::Plain(Event::PadLost(Pad(gamepad))));
    }

    /// How many gamepads can play.
    pub fn most_gamepads() -> u8 {
        Pad::STICKS
    }

    /// Shows the version and the keys.
    pub fn show_about(&mut self) {
        self.send(RawEvent::Plain(Event::Menu(MenuItem::About)));
    }

    /// Saves, and goes to the title.
    pub fn show_title(&mut self) {
        self.send(RawEvent::Plain(Event::Menu(MenuItem::Title)));
    }

    /// Saves a game in progress, since a page that is hidden may never come back.
    pub fn save(&mut self) {
        self.game.with(App::save_in_place);
    }

    /// Whether a clock is running.
    pub fn wants_ticks(&mut self) -> bool {
        self.game.app.wants_ticks()
    }

    /// Whether a clock is running that counts in frames.
    pub fn wants_frames(&mut self) -> bool {
        self.game.app.wants_frames()
    }

    /// Whether a name is being typed.
    pub fn is_typing(&mut self) -> bool {
        self.game.app.is_typing()
    }

    /// The tag of the language that shows.
    pub fn language(&self) -> String {
        String::from_utf8_lossy(self.game.app.language()).into()
    }

    /// Red, green, blue and alpha for each of the 640 by 200 pixels.
    pub fn picture(&self) -> Vec<u8> {
        let pixels = &self.game.screen.pixels;
        let (pens, colours) = pixels.shown();
        let colours: Vec<[u8; 4]> = colours.iter().map(|rgb| (rgb << 8 | 0xFF).to_be_bytes()).collect();
        pens.iter().map(|&pen| colours[usize::from(pen)]).collect::<Vec<_>>().into_flattened()
    }

    /// The screen in words.
    pub fn reading(&self) -> Reading {
        Reading::of(&self.game.screen, self.game.app.widgets())
    }

    /// Whether there is anything to be heard.
    pub fn is_sounding(&self) -> bool {
        self.mixer.sequencer.is_sounding()
    }

    /// The next fiftieth of a second of sound, with the samples for left and right in turn.
    pub fn next_sound(&mut self) -> Vec<f32> {
        self.mixer.next_frame().as_flattened().into()
    }

    /// Samples a second.
    pub fn sample_rate() -> u32 {
        mixer::RATE
    }

    /// The bytes of a file in `Saved` by its number, or none.
    pub fn slot(&self, number: usize) -> Vec<u8> {
        slot(&self.game.storage, number)
    }

    /// The folder `Saved` as a ZIP file.
    pub fn saved_as_zip(&self) -> Result<Vec<u8>, JsError> {
        saved::zip(&self.game.storage).map_err(|_| JsError::new("the ZIP file can't be made"))
    }

    fn send(&mut self, event: RawEvent) {
        self.queue.0 = Some(event);
        if let Some(event) = self.game.app.poll(&mut self.queue) {
            let flow = self.game.with_sound(&mut self.mixer, |app, io| app.handle(event, io));
            // A page can't end itself, so Quit only saves.
            if flow == Flow::Quit {
                self.game.with_sound(&mut self.mixer, App::stay);
            }
        }
    }
}
