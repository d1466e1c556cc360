//! What this is, and how to work it.

use crate::pack::picture;
use crate::text::words::Word;
use crate::ui::{Area, Style, Ui};

pub fn draw(ui: &mut Ui) {
    ui.text(env!("CARGO_PKG_VERSION").as_bytes()).heading(Word::AboutHeading);
    ui.picture(2, 36, &picture::MASCOT);
    let paragraph = Area::new(16, 36, 62, 40);
    ui.label(paragraph, Style::PLAIN, Word::AboutGame);
    ui.label(paragraph.down(44), Style::QUIET, Word::AboutKeys);
    ui.label(paragraph.down(88), Style::QUIET, Word::AboutOriginal);
    ui.continue_button();
}
