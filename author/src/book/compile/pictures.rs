//! The pictures that a book shows, some of which mods make depend on the moment.

use super::compiler::Compiler;
use crate::book::additions::Moment;
use crate::book::code::{Cell, Code, Value};
use crate::book::story::cells;
use questling_core::pack::picture::{BANNER, FULL, ILLUSTRATION, PORTRAIT};
use questling_core::rules::book::page::ItemKind;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Whether a list draws its clocks and icons. The hero's sheet has only text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    Drawn,
    LeftOut,
}

/// Whether a value from [`Compiler::picture`] is a picture at all.
pub fn is_picture(picture: &Value) -> Value {
    if matches!(picture, Value::Address(..)) { Value::TRUE } else { picture.clone() }
}

/// Holds the present day, hour, season or size of the party while a picture is chosen.
fn subject_cell(subject: &str) -> Cell {
    cells::scratch(&format!("moment/{subject}"))
}

fn holds(moment: &Moment) -> Value {
    Value::all(moment.0.iter().map(|(subject, ranges)| {
        let now = subject_cell(subject);
        let is_within = |range: &RangeInclusive<i32>| {
            now.get().at_least(*range.start()).and(now.get().at_most(*range.end()))
        };
        Value::Any(ranges.iter().map(is_within).collect())
    }))
}

impl Compiler<'_> {
    /// The address of a picture, or 0 while none shows. If it depends on the moment, the code that
    /// chooses it goes to `out`, and the value is good until the next picture is chosen.
    pub(super) fn picture(&self, out: &mut Code, name: &str, size: [u16; 2]) -> Value {
        let (usual, special) = match self.book.additions.looks.get(name).map(Vec::as_slice) {
            None | Some([]) => return Value::picture(name, size),
            Some([(_, usual)]) => return Value::picture(usual, size),
            Some([(_, usual), special @ ..]) => (usual, special),
        };
        let mut choice = Code::default();
        let names = self.book.setting.names();
        let subjects: BTreeSet<&str> =
            special.iter().flat_map(|(moment, _)| &moment.0).map(|(subject, _)| *subject).collect();
        for subject in subjects {
            let name = names.iter().find(|name| name.spelling == subject);
            let now = name.map_or(0.into(), |name| name.value.clone());
            choice.set(&subject_cell(subject), now);
        }
        let chosen = cells::scratch("picture");
        choice.set(&chosen, if usual.is_empty() { 0.into() } else { Value::picture(usual, size) });
        for (moment, name) in special {
            choice.set_if(holds(moment), &chosen, Value::picture(name, size));
        }
        out.call(&choice);
        chosen.get()
    }

    /// Ends an item of that kind, whose value is a portrait.
    pub(super) fn portrait(&self, out: &mut Code, kind: ItemKind, name: Option<&str>) {
        let picture = self.picture(out, name.unwrap_or("unknown"), PORTRAIT);
        out.item(kind, picture);
    }

    pub(super) fn hero_portrait(&self) -> &str {
        self.world.hero_portrait.as_deref().unwrap_or("hero")
    }

    pub(super) fn illustration(&self, out: &mut Code, name: &str) {
        out.item(ItemKind::Illustration, Value::picture(name, ILLUSTRATION));
    }

    pub(super) fn full_picture(&self, out: &mut Code, name: &str) {
        out.item(ItemKind::FullPicture, Value::picture(name, FULL));
    }

    /// An item for each pen, if the book has colours of its own.
    pub(super) fn palette(&self) -> Code {
        let mut out = Code::default();
        if self.world.palette.is_some() {
            for colour in self.book.palette {
                out.item(ItemKind::Colour, i32::from(colour));
            }
        }
        out
    }

    pub(super) fn banner(&self, out: &mut Code, name: &str) {
        let picture = self.picture(out, name, BANNER);
        out.when(is_picture(&picture), |out| {
            out.item(ItemKind::Banner, picture);
        });
    }
}
