//! The game without a window, drawn as pixels and as text at once.

use crate::framebuffer::Framebuffer;
use anyhow::{Result, anyhow};
use questling_core::activities::AllInMemory;
use questling_core::platform::{
    Audio, Canvas, Font, FullPalette, HEIGHT, Io, Palette, Rect, Storage, Tile, WIDTH,
};
use questling_core::shell::replay::script::Step;
use questling_core::shell::replay::transcript::{Rows, Transcript};
use questling_core::shell::replay::{self, SEED};
use questling_core::shell::{App, fatal_message};
use questling_core::text::{icon, is_printable};

/// What the game has drawn, as pixels and as rows of text.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen {
    /// What a window would show.
    pub pixels: Framebuffer,
    rows: Box<Rows>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { pixels: Framebuffer::default(), rows: Box::new([[0; WIDTH as usize / 8]; HEIGHT as usize]) }
    }
}

impl Screen {
    fn both(&mut self, draw: impl Fn(&mut dyn Canvas)) {
        draw(&mut self.pixels);
        draw(&mut Transcript(&mut self.rows));
    }

    /// What a replay prints after the step in that line.
    pub fn transcript(&mut self, line: u32) -> String {
        let mut bytes = Vec::new();
        Transcript(&mut self.rows).print(line, &mut |part| bytes.extend(part));
        String::from_utf8_lossy(&bytes).into()
    }

    /// The text within a rectangle, a string for each row that has any.
    pub fn rows_in(&self, rect: &Rect) -> Vec<String> {
        let columns = usize::from(rect.x / 8)..usize::from((rect.x + rect.width) / 8);
        let rows = self.rows.iter().skip(rect.y.into()).take(rect.height.into());
        let text_of =
            |row: &[u8]| row.iter().map(|&code| character(code)).collect::<String>().trim().to_owned();
        rows.map(|row| text_of(&row[columns.clone()])).filter(|text| !text.is_empty()).collect()
    }

    /// The x and y of the first character of some text, for a click on it.
    pub fn find(&self, text: &[u8]) -> Option<(u16, u16)> {
        (0..)
            .zip(self.rows.iter())
            .find_map(|(y, row)| Some((8 * row.windows(text.len()).position(|part| part == text)? as u16, y)))
    }
}

fn character(code: u8) -> char {
    if is_printable(code) { code.into() } else { icon::character(code).unwrap_or(' ') }
}

impl Canvas for Screen {
    fn set_palette(&mut self, palette: &Palette) {
        self.pixels.set_palette(palette);
    }

    fn set_menu(&mut self, menu: &[&[u8]; 4]) {
        self.pixels.set_menu(menu);
    }

    fn fill(&mut self, rect: &Rect, colour: u8) {
        self.both(|canvas| canvas.fill(rect, colour));
    }

    fn text(&mut self, rect: &Rect, font: Font, colour: u8, text: &[u8]) {
        self.both(|canvas| canvas.text(rect, font, colour, text));
    }

    fn image(&mut self, rect: &Rect, packed: &[u8]) {
        self.both(|canvas| canvas.image(rect, packed));
    }

    fn unpacked_image(&mut self, rect: &Rect, planes: &[u8]) {
        self.both(|canvas| canvas.unpacked_image(rect, planes));
    }

    fn tiles(&mut self, rect: &Rect, tiles: &[&Tile]) {
        self.both(|canvas| canvas.tiles(rect, tiles));
    }

    fn open_picture(&mut self, palette: &FullPalette) -> bool {
        self.pixels.open_picture(palette)
    }

    fn picture_strip(&mut self, rect: &Rect, packed: &[u8]) {
        self.pixels.picture_strip(rect, packed);
    }

    fn close_picture(&mut self) {
        self.pixels.close_picture();
    }
}

/// A running game, with the screen that it draws on and the storage that it plays from.
pub struct Headless<S> {
    /// The core.
    pub app: Box<App>,
    /// What it has drawn.
    pub screen: Screen,
    /// Its packs and saved data.
    pub storage: S,
}

impl<S: Storage> Headless<S> {
    /// Starts in the given language, or else the stored one.
    pub fn start(mut storage: S, language: &str) -> Result<Self> {
        let (mut app, mut screen) = (Box::new(App::new(AllInMemory::None)), Screen::default());
        app.start(language.as_bytes(), &mut Io::silent(&mut screen, &mut storage))
            .map_err(|error| anyhow!(fatal_message(error)))?;
        app.seed(SEED);
        Ok(Self { app, screen, storage })
    }

    /// Returns false if the step names an unknown language.
    pub fn perform(&mut self, step: Step) -> bool {
        self.with(|app, io| replay::perform(app, step, io))
    }

    /// Lends the screen and the storage to the game.
    pub fn with<T>(&mut self, step: impl FnOnce(&mut App, &mut Io) -> T) -> T {
        step(&mut self.app, &mut Io::silent(&mut self.screen, &mut self.storage))
    }

    /// Lends a loudspeaker too. Afterwards the music is read, if a song is waiting for it.
    pub fn with_sound<T>(&mut self, audio: &mut dyn Audio, step: impl FnOnce(&mut App, &mut Io) -> T) -> T {
        let io = &mut Io { canvas: &mut self.screen, storage: &mut self.storage, audio: Some(audio) };
        let result = step(&mut self.app, io);
        while self.app.read_music(io) {}
        result
    }

    /// The screen's rows of text.
    pub fn text(&mut self) -> String {
        self.screen.transcript(0).split_inclusive('\n').skip(1).collect()
    }
}
