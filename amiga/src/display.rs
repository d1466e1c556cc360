//! The game's screen, and that of a full-screen picture, as the core's canvas.

use crate::menu::MenuStrip;
use crate::os::calls::{self, Base};
use crate::os::resource::{Library, Memory};
use crate::os::structs::{NORMAL_DISPLAY_ROWS, idcmp};
use crate::os::{Address, field};
use crate::ready_text::ReadyText;
use crate::surface::Surface;
use crate::waiting;
use questling_core::platform::{Canvas, FULL_DEPTH, FULL_WIDTH, Font, FullPalette, HEIGHT};
use questling_core::platform::{MAX_STRIP_BYTES, Palette, Rect, TILE, Tile, WIDTH};

/// The classes of message that we always want.
pub const CLASSES: u32 = idcmp::MOUSE_BUTTONS | idcmp::MOUSE_MOVE | idcmp::MENU_PICK | idcmp::RAW_KEY;

const DEPTH: u8 = 3;
/// The first of the pointer's three colours: its register, and its word in the system's preferences.
const POINTER_REGISTER: usize = 17;
const POINTER_PREFERENCE: usize = 51;
const PAL_ROWS: u16 = 256;
/// Draws the set bits only.
const JAM1: u32 = 0;
/// A shorter text is drawn as quickly as it is found among those that are ready.
const WORTH_LOOKING_UP: usize = 32;

/// The fields are in the order of their release.
pub struct Display {
    /// It covers the game's screen, but for the blank rows.
    pub picture: Option<Surface>,
    menu: MenuStrip,
    pub game: Surface,
    /// The colours of the game's screen, and then the pointer's.
    colours: [u16; 20],
    /// Text and pictures pass through here on their way to the blitter.
    chip: Memory,
    /// For the busy pointer. It must outlive the window.
    pub sprite: Memory,
    graphics: Library,
    _intuition: Library,
    pen: Pen,
    ready: ReadyText,
}

/// Where and in which colour `asm/draw.s` draws.
#[repr(C)]
struct Pen {
    port: Address,
    template: Address,
    /// The blank rows above the picture.
    top: u16,
    colour: u8,
}

impl Display {
    pub fn open() -> Option<Self> {
        let intuition = Library::open(c"intuition.library", Base::Intuition)?;
        let graphics = Library::open(c"graphics.library", Base::Graphics)?;
        let chip = Memory::new(MAX_STRIP_BYTES, Memory::CHIP)?;
        let sprite = Memory::new(waiting::SPRITE_BYTES, Memory::CHIP)?;
        // SAFETY: the library is open.
        let display_rows: u16 = unsafe { field(graphics.0.handle, NORMAL_DISPLAY_ROWS) };
        // Blank rows above the picture centre it on PAL. Those below it need no memory.
        let top = (display_rows.clamp(HEIGHT, PAL_ROWS) - HEIGHT) / 2;
        // SAFETY: both libraries outlive the screen, and its window outlives the menu.
        unsafe {
            let game = Surface::open(0, [WIDTH, top + HEIGHT], DEPTH, CLASSES, &graphics)?;
            calls::SetDrMd(game.port, JAM1);
            let menu = MenuStrip::new(game.window.handle)?;
            let pen = Pen { port: game.port, template: chip.address(), top, colour: u8::MAX };
            let ready = ReadyText::default();
            Some(Self {
                picture: None,
                colours: [0; 20],
                menu,
                game,
                chip,
                sprite,
                graphics,
                _intuition: intuition,
                pen,
                ready,
            })
        }
    }

    #[inline(never)]
    fn long_or_large_text(&mut self, rect: &Rect, font: Font, colour: u8, mut text: &[u8]) {
        let glyphs = match font {
            Font::Text(glyphs) => {
                assert!(
                    rect.height == 8 && text.len() <= usize::from(WIDTH / 8),
                    "the text fits the template"
                );
                if let Some(template) = self.ready.find(self.chip.address(), text) {
                    (self.pen.template, text) = (template, &[]);
                }
                glyphs.as_ptr().cast()
            }
            Font::Wide(glyphs) => {
                assert!(
                    rect.height == 8 && text.len() <= usize::from(WIDTH / 16),
                    "the text fits the template"
                );
                // SAFETY: the library is open, and the assertion keeps the glyphs within the template.
                unsafe {
                    calls::WaitBlit();
                    set_wide_glyphs(self.pen.template, glyphs.as_ptr().cast(), text.as_ptr(), text.len());
                }
                text = &[];
                glyphs.as_ptr().cast()
            }
            Font::Heading(glyphs) => {
                assert!(
                    rect.height == 16 && text.len() <= usize::from(WIDTH / 16),
                    "the text fits the template"
                );
                assert!(glyphs.as_ptr().addr().is_multiple_of(2), "the glyphs can be read as words");
                glyphs.as_ptr().cast()
            }
        };
        // SAFETY: the window is open and clips. The assertions keep the glyphs within the template.
        unsafe { draw_text(&mut self.pen, rect, colour.into(), glyphs, text.as_ptr(), text.len()) };
        self.pen.template = self.chip.address();
    }

    /// Checks a strip's place, and returns that in the window. The chip memory is then the strip's to use.
    #[inline(never)]
    fn place_of_strip(&mut self, rect: &Rect) -> Rect {
        assert!(rect.is_on_screen() && rect.is_strip(), "the strip fits the screen and our chip memory");
        self.ready.forget();
        Rect { y: rect.y + self.pen.top, ..*rect }
    }

    /// The window's row in which the picture begins.
    pub fn top(&self) -> u16 {
        self.pen.top
    }
}

impl Canvas for Display {
    fn set_menu(&mut self, menu: &[&[u8]; 4]) {
        self.menu.set(menu);
    }

    fn set_palette(&mut self, palette: &Palette) {
        self.colours[..palette.len()].copy_from_slice(palette);
        // The picture stays in front.
        if self.picture.is_some() { self.game.set_colours(palette) } else { self.game.show(palette) }
    }

    fn fill(&mut self, rect: &Rect, colour: u8) {
        // SAFETY: the window is open and clips, and a `Rect` is not empty.
        unsafe { draw_fill(&mut self.pen, rect, colour.into()) };
    }

    fn text(&mut self, rect: &Rect, font: Font, colour: u8, text: &[u8]) {
        let glyphs = match font {
            Font::Text(glyphs) if text.len() < WORTH_LOOKING_UP && rect.height == 8 => glyphs.as_ptr().cast(),
            _ => return self.long_or_large_text(rect, font, colour, text),
        };
        // SAFETY: the window is open and clips, and so few glyphs of the small font fit the template.
        unsafe { draw_text(&mut self.pen, rect, colour.into(), glyphs, text.as_ptr(), text.len()) };
    }

    fn expect_text(&mut self, font: Font, text: &[u8]) {
        if let Font::Text(glyphs) = font {
            // SAFETY: the library is open, and the block is of that size.
            unsafe { self.ready.add(self.chip.address(), glyphs, text) };
        }
    }

    fn image(&mut self, rect: &Rect, packed: &[u8]) {
        let rect = self.place_of_strip(rect);
        // SAFETY: the place has been checked.
        unsafe { self.game.draw_strip(self.chip.address(), &rect, packed) };
    }

    fn unpacked_image(&mut self, rect: &Rect, planes: &[u8]) {
        let is_whole = planes.len() == usize::from(rect.width / 8 * rect.height * u16::from(DEPTH));
        assert!(is_whole && planes.as_ptr().addr().is_multiple_of(2), "the planes can be read as words");
        let rect = self.place_of_strip(rect);
        // SAFETY: the assertion, and the place has been checked.
        unsafe { self.game.draw_unpacked(self.chip.address(), &rect, planes) };
    }

    fn tiles(&mut self, rect: &Rect, tiles: &[&Tile]) {
        let fits = usize::from(rect.width / TILE[0]) == tiles.len() && rect.height == TILE[1];
        assert!(fits && rect.x.is_multiple_of(16), "the tiles fill their place, and can be written as words");
        let rect = self.place_of_strip(rect);
        // SAFETY: the assertion, and the place has been checked.
        unsafe { self.game.draw_tiles(self.chip.address(), &rect, tiles) };
    }

    fn open_picture(&mut self, palette: &FullPalette) -> bool {
        const CLASSES: u32 = idcmp::MOUSE_BUTTONS | idcmp::RAW_KEY;
        // SAFETY: the libraries outlive it.
        self.picture =
            unsafe { Surface::open(self.pen.top, [FULL_WIDTH, HEIGHT], FULL_DEPTH, CLASSES, &self.graphics) };
        self.picture.as_ref().inspect(|picture| picture.show(palette)).is_some()
    }

    fn picture_strip(&mut self, rect: &Rect, packed: &[u8]) {
        let is_within = rect.is_on_screen() && rect.x + rect.width <= FULL_WIDTH;
        assert!(is_within && rect.is_strip(), "the strip fits the picture and our chip memory");
        self.ready.forget();
        if let Some(picture) = &self.picture {
            // SAFETY: the assertion. Five planes of half the width take less room than three of the whole.
            unsafe { picture.draw_strip(self.chip.address(), rect, packed) };
        }
    }

    fn close_picture(&mut self) {
        // AROS leaves a closed screen's colours in the chip's registers, the pointer's too.
        if let Some(picture) = &self.picture {
            let mut preferences = [0; POINTER_PREFERENCE + 3];
            // SAFETY: the library is open, and the buffer is as long as we say.
            unsafe { calls::GetPrefs(preferences.as_mut_ptr(), size_of_val(&preferences)) };
            self.colours[POINTER_REGISTER..].copy_from_slice(&preferences[POINTER_PREFERENCE..]);
            picture.set_colours(&self.colours);
        }
        if self.picture.take().is_some() {
            // SAFETY: the window is open.
            unsafe { calls::ActivateWindow(self.game.window.handle) };
        }
    }
}

// In `asm/draw.s`.
unsafe extern "C" {
    fn set_wide_glyphs(template: Address, glyphs: *const u8, text: *const u8, length: usize);
    fn draw_fill(pen: &mut Pen, rect: &Rect, colour: u32);
    fn draw_text(pen: &mut Pen, rect: &Rect, colour: u32, glyphs: *const u8, text: *const u8, length: usize);
}
