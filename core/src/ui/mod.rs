//! Labels, buttons and pictures.
//!
//! After each event a screen describes all its widgets, in the same order and places every time.
//! Only those that differ from the last description are drawn.

pub(crate) mod answers;
mod area;
pub mod card;
mod common;
mod gauges;
mod paint;
pub(crate) mod podium;
mod size;
pub(crate) mod speller;
mod style;
mod widgets;

pub use area::Area;
pub use gauges::Pillar;
pub use size::Size;
pub use style::Style;
pub use widgets::{Action, BACK, FIRST, NO_ACTION, Widgets};

use crate::bytes::{assign, checksum};
use crate::catalog::folder::FileName;
use crate::pack::assets::Assets;
use crate::pack::picture::{self, OwnPictures, Picture, Source};
use crate::pack::{Scratch, dice};
use crate::platform::{Canvas, Io, Storage};
use crate::text::words::{MAX_ARGUMENTS, Word};
use widgets::{Face, Widget};

/// What fills a word's placeholder, together with a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    Number,
    /// The value is a count, above a character in the low byte.
    Repeated,
    /// The value only serves to notice a change.
    Text,
}

/// One description of a screen. Arguments come first, then the widget that shows them.
///
/// A screen has some 80 of both, and is described after every key, so they are kept lean.
pub struct Ui<'a> {
    /// The widget that is being described, and those after it.
    current: &'a mut Widget,
    rest: core::slice::IterMut<'a, Widget>,
    is_changed: bool,
    argument_count: usize,
    arguments: [Argument; MAX_ARGUMENTS],
    texts: [&'a [u8]; MAX_ARGUMENTS],
    digits: [u8; 10],
    /// The screen has just been cleared.
    is_fresh: bool,
    focus: Action,
    /// The words and fonts.
    pub assets: &'a Assets,
    canvas: &'a mut dyn Canvas,
    storage: &'a mut dyn Storage,
    scratch: &'a mut Scratch,
    clipped: u16,
    /// The number of the last word that was an argument.
    quoted_word: u16,
    /// Gets the name of a pack whose picture can't be read.
    damaged: &'a mut FileName,
}

/// Has `describe` describe the screen. If a picture can't be read, `damaged` gets the name of its pack.
#[inline(always)]
pub(crate) fn draw<'a>(
    widgets: &'a mut Widgets,
    assets: &'a Assets,
    io: &'a mut Io,
    scratch: &'a mut Scratch,
    damaged: &'a mut FileName,
    describe: impl FnOnce(&mut Ui<'a>),
) {
    let (is_fresh, room) = (widgets.count == 0, widgets.list.len());
    if is_fresh {
        io.canvas.fill(&Area::SCREEN.rect(), Style::PLAIN.paper());
    }
    let [current, rest @ ..] = &mut widgets.list;
    let mut ui = Ui {
        current,
        rest: rest.iter_mut(),
        is_changed: is_fresh,
        argument_count: 0,
        arguments: [Argument::Number; MAX_ARGUMENTS],
        texts: [&[]; MAX_ARGUMENTS],
        digits: [0; 10],
        is_fresh,
        focus: widgets.focus,
        assets,
        canvas: io.canvas,
        storage: io.storage,
        scratch,
        clipped: widgets.clipped,
        quoted_word: 0,
        damaged,
    };
    describe(&mut ui);
    (widgets.count, widgets.clipped) = (room - 1 - ui.rest.len(), ui.clipped);
}

impl<'a> Ui<'a> {
    #[inline(always)]
    fn argument(&mut self, argument: Argument, value: u32) -> &mut Self {
        let place = self.argument_count % MAX_ARGUMENTS;
        self.argument_count += 1;
        self.arguments[place] = argument;
        let known = &mut self.current.values[place];
        if *known != value {
            (*known, self.is_changed) = (value, true);
        }
        self
    }

    /// Gives the next widget a number as an argument.
    pub fn number(&mut self, number: u32) -> &mut Self {
        self.argument(Argument::Number, number)
    }

    /// Gives the next widget a row of one character as an argument.
    #[inline(always)]
    pub fn repeated(&mut self, character: u8, count: u8) -> &mut Self {
        self.run(u32::from(count) << 8 | u32::from(character))
    }

    /// Gives the next widget a character as an argument.
    #[inline(always)]
    pub fn character(&mut self, character: u8) -> &mut Self {
        self.repeated(character, 1)
    }

    fn run(&mut self, value: u32) -> &mut Self {
        self.argument(Argument::Repeated, value)
    }

    /// Gives the next widget a text as an argument.
    pub fn text(&mut self, text: &'a [u8]) -> &mut Self {
        self.quote(text, checksum(text))
    }

    /// Text that can only change together with `version`, which spares reading it.
    pub fn quote(&mut self, text: &'a [u8], version: u32) -> &mut Self {
        self.texts[self.argument_count % MAX_ARGUMENTS] = text;
        self.argument(Argument::Text, version)
    }

    /// Gives the next widget another word as an argument.
    pub fn word(&mut self, word: Word) -> &mut Self {
        self.quoted_word = word as u16;
        self.quote(self.assets.words.get(word), word as u32)
    }

    /// A word, with the arguments that were given before it.
    #[inline(always)]
    pub fn label(&mut self, area: Area, style: Style, word: Word) {
        self.widget(area, Face::new(style, word, NO_ACTION));
    }

    /// Text that stays until the screen is cleared, and costs nothing after that.
    #[inline(always)]
    pub fn caption(&mut self, area: Area, style: Style, text: impl FnOnce() -> &'a [u8]) {
        if self.is_fresh {
            self.quote(text(), 0).paint(area, Face::new(style, Word::Verbatim, NO_ACTION));
            self.argument_count = 0;
        }
    }

    /// Keeps the place of a widget that doesn't show now.
    #[inline(always)]
    pub fn gap(&mut self, area: Area) {
        self.label(area, Style::PLAIN, Word::Blank);
    }

    /// Like a label, but it can be pressed and have the focus.
    pub fn button(&mut self, area: Area, style: Style, word: Word, action: Action) {
        let has_focus = action != NO_ACTION && action == self.focus;
        self.widget(area, Face::new(if has_focus { style.with(Style::MARKED) } else { style }, word, action));
    }

    /// A button that never shows the focus: a further part of one, or one that mustn't give a choice away.
    #[inline(always)]
    pub fn unmarked_button(&mut self, area: Area, style: Style, word: Word, action: Action) {
        self.widget(area, Face::new(style, word, action));
    }

    fn widget(&mut self, area: Area, face: Face) {
        if self.is_changed || !self.current.face.looks_like(face) {
            self.paint(area, face);
        }
        (self.current.face, self.argument_count) = (face, 0);
        self.current = self.rest.next().expect("every screen has fewer widgets than the list has room for");
    }

    /// Begins a part of the screen whose widgets stay in their places for as long as the key stays.
    /// When it changes, this region and those after it are drawn afresh.
    pub fn region(&mut self, area: Area, key: u32) {
        self.is_fresh |= self.current.values[0] != key;
        if self.is_fresh {
            self.canvas.fill(&area.rect(), Style::PLAIN.paper());
        }
        self.pass(key);
    }

    /// Some widgets that can only change together with `key`. While that stays, they aren't described again.
    #[inline(always)]
    pub fn group(&mut self, key: u32, describe: impl FnOnce(&mut Self)) {
        if let Some(size) = self.begin_group(key) {
            let before = self.rest.len();
            describe(self);
            size.values[1] = (before - self.rest.len()) as u32;
        }
    }

    /// Passes over the group if it is unchanged. Otherwise it returns the widget that is to remember its size.
    fn begin_group(&mut self, key: u32) -> Option<&'a mut Widget> {
        let is_unchanged = !self.is_fresh && self.current.values[0] == key;
        let skipped = if is_unchanged { self.current.values[1] as usize } else { 0 };
        (self.current.values[0], self.current.face) = (key, Face::new(Style::PLAIN, Word::Blank, NO_ACTION));
        let next = self.rest.nth(skipped).expect("every screen has fewer widgets than the list has room for");
        let head = core::mem::replace(&mut self.current, next);
        (!is_unchanged).then_some(head)
    }

    /// Uses a widget up to remember a value.
    fn pass(&mut self, value: u32) {
        let face = Face::new(Style::PLAIN, Word::Blank, NO_ACTION);
        (self.current.values[0], self.current.face, self.is_changed) = (value, face, false);
        self.widget(Area::SCREEN, face);
        self.is_changed = self.is_fresh;
    }

    /// The button that has the focus.
    pub fn focus(&self) -> Action {
        self.focus
    }

    /// For what keeps track of its own changes: the screen, and whether this region of it has just been cleared.
    pub fn canvas(&mut self) -> (&mut dyn Canvas, bool) {
        (self.canvas, self.is_fresh)
    }

    /// One of the game's own pictures.
    pub fn picture(&mut self, column: u8, y: u8, picture: &Picture) {
        let area = Area::new(column, y, (picture.width / 8) as u8, picture.height as u8);
        self.image(area, &OwnPictures, self.assets.offset(picture.id).unwrap_or(u32::MAX));
    }

    /// A d20 that shows a number, from the chunk of [`dice`].
    pub fn die(&mut self, pictures: &[u8], column: u8, y: u8, face: u8) {
        if self.is_fresh || self.current.values[0] != face.into() {
            let rect = Area::of(dice::SIZE).right(column).down(y).rect();
            dice::draw(pictures, face, rect, self.assets.font(true), self.canvas);
        }
        self.pass(face.into());
    }

    /// The picture at an address.
    pub fn image(&mut self, area: Area, source: &dyn Source, address: u32) {
        let is_new = self.is_fresh || self.current.values[0] != address;
        if is_new
            && picture::draw(source, address, area.rect(), self.canvas, self.storage, self.scratch).is_none()
        {
            assign(self.damaged, source.file());
        }
        self.pass(address);
    }
}
