//! Shows the cards of the game's pack: screens that the PC has laid out whole, such as the list of mods.

use super::{Activity, Context, Entrance, Next, View};
use crate::bytes::Reader;
use crate::catalog::Fault;
use crate::pack::{MAX_CHUNK, assets};
use crate::text::words::Word;
use crate::ui::card::{self, CLOSE, Card, REQUEST, Widget};
use crate::ui::{Action, FIRST, Ui};

/// The card that shows.
#[repr(C)]
pub struct Cards {
    /// What a button has asked of the platform, or 0.
    request: u16,
    length: usize,
    bytes: [u8; MAX_CHUNK],
}

impl Cards {
    /// All zeros, so that it takes no room in the Amiga's files.
    pub const EMPTY: Self = Self { request: 0, length: 0, bytes: [0; MAX_CHUNK] };

    pub(crate) fn take_request(&mut self) -> Option<u16> {
        Some(core::mem::take(&mut self.request)).filter(|&request| request != 0)
    }

    pub(crate) fn show(&mut self, number: u16, context: &mut Context) -> Next {
        let Some(length) = context.assets.card(number, context.packs.storage, &mut self.bytes) else {
            context.packs.catalog.report.set(Fault::Damaged, assets::FILE.as_bytes());
            return Next::Title;
        };
        self.length = length;
        self.resume(context)
    }

    fn card(&self) -> Card<'_> {
        Card(Reader(&self.bytes[..self.length]))
    }
}

impl Activity for Cards {
    fn open(&mut self, _: Entrance, context: &mut Context) -> Next {
        self.show(card::FIRST, context)
    }

    fn draw<'a>(&'a self, _: &View<'a>, ui: &mut Ui<'a>) {
        for Widget { area, style, action, text: [before, after], .. } in self.card() {
            let word = if after.is_empty() { Word::Verbatim } else { Word::Keyed };
            ui.quote(before, 0).quote(after, 0).button(area, style, word, action);
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match self.card().find(|widget| widget.action == action).map_or(CLOSE, |widget| widget.target) {
            CLOSE => Next::Title,
            request @ REQUEST.. => {
                self.request = request;
                Next::Stay
            }
            number => self.show(number, context),
        }
    }

    fn resume(&mut self, context: &mut Context) -> Next {
        context.widgets.open(FIRST);
        Next::Stay
    }
}
