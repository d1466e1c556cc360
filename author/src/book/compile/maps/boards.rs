//! A plan as the core's board: its stored bytes, and the code that brings it up to date.

use crate::book::code::{Code, Statement, Value, code};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::either;
use crate::book::maps::art::Art;
use crate::book::maps::cells::visited;
use crate::book::maps::model::{Plan, Shown, Square, index_or_add};
use crate::book::story::cells::{id_number, season};
use questling_core::rules::book::board::{Kind, Traits};
use questling_core::rules::book::page::ItemKind;
use std::collections::BTreeMap;

const FRAME: Kind = Kind { tile: 0, traits: Traits::BLOCKS.union(Traits::HIDES) };

/// The core's number of a cell.
pub fn spot(plan: &Plan, (x, y): Square) -> i32 {
    ((y + 1) * (plan.width + 1) + x) as i32
}

/// Code that makes an item of some bytes.
fn item_of(bytes: Vec<u8>, kind: ItemKind, value: impl Into<Value>) -> Code {
    Code(vec![Statement::Include(Value::data(vec![bytes])), Statement::Item(kind, value.into())])
}

pub fn figures<'a>(all: impl IntoIterator<Item = &'a Art>) -> Code {
    item_of(all.into_iter().flat_map(Art::as_figure).collect(), ItemKind::Figures, 0)
}

/// The tiles of the present season. `name` tells them from those of other plans.
pub fn tiles(plan: &Plan, name: &str) -> Code {
    let bytes: [Vec<u8>; 4] =
        std::array::from_fn(|season| plan.tiles.iter().flat_map(|it| it[season].as_tile()).collect());
    let of_season = |number: usize| {
        item_of(bytes[number].clone(), ItemKind::Tiles, id_number(&format!("{name} {number}")) & 0x7F_FFFF)
    };
    let mut out = of_season(0);
    for number in (1..bytes.len()).filter(|&number| bytes[number] != bytes[0]) {
        out = either(season().get().is(number as i32), &of_season(number), &out);
    }
    out
}

/// A board that is being compiled.
pub struct Board<'a> {
    plan: &'a Plan,
    kinds: Vec<Kind>,
}

impl<'a> Board<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, kinds: vec![FRAME] }
    }

    fn kind(&mut self, (tile, traits): (usize, Traits)) -> u8 {
        let kind = Kind { tile: tile as u8, traits };
        let number = index_or_add(&mut self.kinds, kind);
        number.try_into().expect("a plan leaves room for the cells that events wait on")
    }

    fn paint(&mut self, out: &mut Code, square: Square, variant: (usize, Traits)) {
        let value = spot(self.plan, square) << 8 | i32::from(self.kind(variant));
        out.push(Statement::Paint(value.into()));
    }

    /// Gives each cell that has conditions the look that they call for. A board that has just been read
    /// `is_fresh`, and shows each as if none held.
    pub fn repaint(&mut self, compiler: &Compiler, is_fresh: bool) -> Code {
        let mut groups: BTreeMap<&[Shown], Vec<Square>> = BTreeMap::new();
        for (index, cell) in
            self.plan.cells.iter().enumerate().filter(|(_, cell)| !cell.conditions.is_empty())
        {
            groups
                .entry(&cell.conditions)
                .or_default()
                .push((index % self.plan.width, index / self.plan.width));
        }
        let mut out = Code::default();
        for (conditions, squares) in groups {
            for holding in usize::from(is_fresh)..1 << conditions.len() {
                let mut paint = Code::default();
                for &square in &squares {
                    self.paint(&mut paint, square, self.plan.cell(square).variants[holding]);
                }
                out.call_if(compiler.hold_just(conditions, holding), &paint);
            }
        }
        out
    }

    /// Has a step onto a cell run the book's code.
    pub fn arm(&mut self, compiler: &Compiler, square: Square) -> Code {
        let cell = self.plan.cell(square);
        let mut out = Code::default();
        for (holding, &(tile, traits)) in cell.variants.iter().enumerate() {
            if !traits.contains(Traits::BLOCKS) {
                let paint = code(|out| self.paint(out, square, (tile, traits | Traits::ACTS)));
                out.add_if(compiler.hold_just(&cell.conditions, holding), &paint);
            }
        }
        out
    }

    /// The item with the board. All that paints it must have been made before.
    pub fn item(mut self, entrance: Square, value: Value) -> Code {
        let (plan, stride) = (self.plan, self.plan.width + 1);
        let mut bytes = vec![stride as u8, plan.height as u8];
        bytes.extend((spot(plan, entrance) as u16).to_be_bytes());
        bytes.extend(vec![0; stride]);
        for row in plan.cells.chunks(plan.width) {
            bytes.extend(row.iter().map(|cell| self.kind(cell.variants[0])).chain([0]));
        }
        bytes.extend(vec![0; stride]);
        bytes.extend(self.kinds.iter().flat_map(|kind| [kind.tile, kind.traits.bits()]));
        item_of(bytes, ItemKind::Board, value)
    }
}

impl Compiler<'_> {
    pub(super) fn is_shown(&self, shown: Shown) -> Value {
        match shown {
            Shown::If(formula) => self.formula(formula),
            Shown::Discovered(place, own) => {
                let own = own.map_or(0.into(), |formula| self.formula(formula));
                visited(&self.world.places[place].id).get().or(own)
            }
        }
    }

    /// Whether those conditions hold whose bits are set, and no others.
    fn hold_just(&self, conditions: &[Shown], holding: usize) -> Value {
        let test = |(bit, &shown): (usize, &Shown)| {
            if holding >> bit & 1 != 0 { self.is_shown(shown) } else { !self.is_shown(shown) }
        };
        Value::all(conditions.iter().enumerate().map(test))
    }
}
