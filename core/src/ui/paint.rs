//! Draws one widget.

use super::widgets::Face;
use super::{Area, Argument, Style, Ui};
use crate::pack::MAX_CHUNK;
use crate::pack::assets::Assets;
use crate::platform::{Canvas, Rect};
use crate::text::words::{HOTKEY, MAX_ARGUMENTS, Word};
use crate::text::wrap::take_line;
use crate::text::{decimal, icon, lower_case};

const LINE_HEIGHT: u16 = 9;
const MAX_LINES: usize = 6;

impl Ui<'_> {
    pub(super) fn paint(&mut self, area: Area, face: Face) {
        let style = face.style();
        (self.is_changed, self.current.hotkey) = (self.is_fresh, 0);
        if self.is_fresh || style.has(Style::BEVEL | Style::MARKED) {
            self.prepare(area, style);
        } else {
            self.canvas.fill(&self.current.rect, style.paper());
        }
        let (mut text, mut hotkey) = (self.texts[0], usize::MAX);
        if face.word() == Word::Blank as u8 {
            return;
        } else if face.word() != Word::Verbatim as u8 || self.arguments[0] != Argument::Text {
            let length;
            (length, hotkey) = self.compose(self.assets.words.by_number(face.word()));
            text = &self.scratch[..length];
        }
        let mut pen = Pen { canvas: self.canvas, assets: self.assets, style, rect: &self.current.rect };
        if !pen.write(text, hotkey) {
            let is_frame =
                face.word() == Word::Numbered as u8 && self.current.values[1] == self.quoted_word.into();
            self.clipped = if is_frame { self.quoted_word } else { face.word() };
        }
        if let Some(&key) = text.get(hotkey) {
            self.current.hotkey = lower_case(key);
        }
    }

    /// Draws all that lies under the text.
    fn prepare(&mut self, area: Area, style: Style) {
        let (widget, canvas) = (&mut *self.current, &mut *self.canvas);
        widget.rect = area.rect();
        let rect = &widget.rect;
        if style.has(Style::BEVEL) {
            bevel(canvas, rect, style, !self.is_fresh && style.has_edges_of(widget.face.style()));
        } else if !self.is_fresh || style.paper() != Style::PLAIN.paper() {
            canvas.fill(rect, style.paper());
        }
        if style.has(Style::MARKED) {
            let place = Rect { y: rect.y + (rect.height - 7) / 2, width: 8, height: 8, ..*rect };
            canvas.text(&place, self.assets.font(false), style.ink(), &[icon::RIGHT]);
        }
    }

    /// Fills in a word's placeholders, in the scratch buffer. Returns the text's length, and the
    /// place of its hotkey.
    fn compose(&mut self, template: &[u8]) -> (usize, usize) {
        let (out, mut length, mut hotkey) = (&mut *self.scratch, 0, usize::MAX);
        for &code in template {
            if code > HOTKEY {
                out[length % MAX_CHUNK] = code;
                length += 1;
            } else if code == HOTKEY {
                hotkey = length;
            } else {
                let index = usize::from(code.wrapping_sub(1)) % MAX_ARGUMENTS;
                let text = match (self.arguments[index], self.current.values[index]) {
                    (Argument::Repeated, run) => {
                        for _ in 0..run as u16 >> 8 {
                            out[length % MAX_CHUNK] = run as u8;
                            length += 1;
                        }
                        continue;
                    }
                    (Argument::Number, number) => decimal(number, &mut self.digits),
                    (Argument::Text, _) => self.texts[index],
                };
                out[length..length + text.len()].copy_from_slice(text);
                length += text.len();
            }
        }
        (length, hotkey)
    }
}

/// A bevel's sides are two pixels wide, since a pixel is twice as tall as wide.
fn bevel(canvas: &mut dyn Canvas, rect: &Rect, style: Style, has_edges: bool) {
    let Rect { x, y, width, height } = *rect;
    if !has_edges {
        let (light, dark) = style.edges();
        canvas.fill(&Rect { x, y, width, height: 1 }, light);
        canvas.fill(&Rect { x, y: y + 1, width: 2, height: height - 2 }, light);
        canvas.fill(&Rect { x, y: y + height - 1, width, height: 1 }, dark);
        canvas.fill(&Rect { x: x + width - 2, y: y + 1, width: 2, height: height - 2 }, dark);
    }
    canvas.fill(&Rect { x: x + 2, y: y + 1, width: width - 4, height: height - 2 }, style.paper());
}

/// Sets text in a widget.
struct Pen<'a> {
    canvas: &'a mut dyn Canvas,
    assets: &'a Assets,
    style: Style,
    rect: &'a Rect,
}

impl Pen<'_> {
    /// Sets the text in the middle of the height, in as many lines as it takes and fit.
    /// Returns whether all of it fitted.
    #[inline(always)]
    fn write(&mut self, text: &[u8], hotkey: usize) -> bool {
        let Self { assets, style, rect, .. } = *self;
        // Most text is small, short and without a hotkey, and is worth a way of its own.
        if !style.has(Style::LARGE)
            && text.len().wrapping_sub(1) < (rect.width / 8 - 2).into()
            && hotkey == usize::MAX
        {
            self.line(text, rect.y + (rect.height - 7) / 2, false);
            return true;
        }
        Pen { canvas: self.canvas, assets, style, rect }.wrap(text, hotkey)
    }

    fn wrap(mut self, mut text: &[u8], hotkey: usize) -> bool {
        let (rect, is_large) = (self.rect, self.style.has(Style::LARGE));
        // The first column is for the mark. A bevel takes the last one too.
        let columns = usize::from(rect.width / 8 - 1 - u16::from(self.style.has(Style::BEVEL)));
        let (columns, size, pitch) = if is_large { (columns / 2, 16, 16) } else { (columns, 8, LINE_HEIGHT) };
        let (mut lines, mut room) = (heapless::Vec::<&[u8], MAX_LINES>::new(), rect.height);
        while !text.is_empty() && room >= pitch && !lines.is_full() {
            let _ = lines.push(take_line(&mut text, columns));
            room -= pitch;
        }
        let mut y = rect.y + (room + u16::from(lines.len() == 1) * (pitch - size)).div_ceil(2);
        for line in lines.iter().filter(|line| !line.is_empty()) {
            let x = self.line(line, y, is_large);
            if hotkey < line.len() && lines.len() == 1 {
                let y = (y + size.min(14)).min(rect.y + rect.height - 1);
                let underline = Rect { x: x + hotkey as u16 * size, y, width: size - 1, height: 1 };
                self.canvas.fill(&underline, self.style.ink());
            }
            y += pitch;
        }
        text.is_empty()
    }

    /// Draws a line that fits, and returns where it starts.
    #[inline(always)]
    fn line(&mut self, text: &[u8], y: u16, is_large: bool) -> u16 {
        let (style, rect, font) = (self.style, self.rect, self.assets.font(is_large));
        let width = (text.len() as u16 * 8) << u8::from(is_large);
        let indent = if style.has(Style::CENTRED) {
            ((rect.width - width) / 16).max(1) * 8
        } else if style.has(Style::FLUSH_RIGHT) {
            rect.width - width - 8
        } else {
            8
        };
        self.canvas.text(
            &Rect { x: rect.x + indent, y, width, height: font.size() },
            font,
            style.ink(),
            text,
        );
        rect.x + indent
    }
}
