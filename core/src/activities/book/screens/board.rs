//! Draws the tiles and figures of a map or a battlefield, and takes the steering keys.

use super::Reader;
use crate::platform::colour::{BLACK, GOLD, RED, WHITE};
use crate::platform::{Canvas, Font, Key, Rect, TILE, Tile};
use crate::rules::book::adventure::Layout;
use crate::rules::book::board::{COLUMNS, Spot};
use crate::rules::book::page::ItemKind;
use crate::text::words::Word;
use crate::text::{decimal, icon};
use crate::ui::{Action, Area, FIRST, NO_ACTION, Style, Ui, Widgets};
use core::cell::Cell;

/// So many rows show at most.
pub const MAX_ROWS: u8 = 9;
/// The actions of the four steps, in the order of a board's.
pub const FIRST_STEP: Action = 106;
pub const LAST_STEP: Action = FIRST_STEP + 3;
/// Gives the cursor keys back to the board.
pub const STEER: Action = 115;

const WIDE: usize = COLUMNS as usize;
/// A figure is a mask of one plane, and then a tile.
const MASK: usize = size_of::<Tile>() / 3;

/// What shows in one cell. The figure counts from 1, and the note is what the figure has lost, or [`AIM`].
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(2))]
struct Look {
    tile: u8,
    figure: u8,
    note: u16,
}

const AIM: u16 = u16::MAX;
type Looks = [[Look; WIDE]; MAX_ROWS as usize];
const BLANK: Looks = [[Look { tile: 0, figure: 0, note: 0 }; WIDE]; MAX_ROWS as usize];

pub struct State {
    /// The cursor keys move the focus, and not the hero.
    pub uses_buttons: bool,
    /// What is on the screen.
    drawn: Cell<Looks>,
}

impl State {
    #[allow(clippy::declare_interior_mutable_const, reason = "it only gives a reader its first state")]
    pub const EMPTY: Self = Self { uses_buttons: false, drawn: Cell::new(BLANK) };
}

/// The part of a board that shows, and where.
#[derive(Clone, Copy)]
pub struct Window {
    /// Its top left cell.
    first: (u16, u16),
    columns: u16,
    rows: u16,
    /// In pixels.
    corner: (u16, u16),
}

impl Window {
    /// Centred in the room of so many rows at a corner. A larger board turns over when the party reaches the edge.
    pub fn new(reader: &Reader, corner: (u16, u16), rows: u8) -> Self {
        let board = reader.game.board();
        let (x, y) = board.place(reader.game.position());
        let fit = |at: u16, length: u16, room: u16, pitch: u16| {
            let (shown, step) = (length.min(room), room - 2);
            ((at.saturating_sub(1) / step * step).min(length - shown), shown, (room - shown) * (pitch / 2))
        };
        let (left, columns, right) = fit(x, board.stride - 1, COLUMNS.into(), TILE[0]);
        let (top, rows, down) = fit(y, board.rows.into(), rows.into(), TILE[1]);
        Self { first: (left, top), columns, rows, corner: (corner.0 + right, corner.1 + down) }
    }

    /// The cell under a point.
    pub fn spot_at(&self, reader: &Reader, x: u16, y: u16) -> Option<Spot> {
        let (x, y) = (x.wrapping_sub(self.corner.0) / TILE[0], y.wrapping_sub(self.corner.1) / TILE[1]);
        (x < self.columns && y < self.rows)
            .then(|| reader.game.board().spot(self.first.0 + x, self.first.1 + y))
    }

    fn looks(&self, reader: &Reader) -> Looks {
        let (game, mut looks) = (&reader.game, BLANK);
        let board = game.board();
        for (y, row) in (self.first.1..).zip(&mut looks[..self.rows.into()]) {
            for (spot, look) in (board.spot(self.first.0, y)..).zip(row) {
                look.tile = board.kind(spot).tile;
            }
        }
        let mut put = |spot: Spot, figure: u8, note: u16| {
            let (x, y) = board.place(spot);
            let row = looks.get_mut(usize::from(y.wrapping_sub(self.first.1)));
            if let Some(look) = row.and_then(|row| row.get_mut(usize::from(x.wrapping_sub(self.first.0)))) {
                (look.figure, look.note) = (figure.wrapping_add(1), note);
            }
        };
        if game.layout == Layout::Fight {
            game.figures(&mut |figure| {
                let note =
                    if figure.lost == 0 && figure.is_aimed_at { AIM } else { figure.lost.min(999) as u16 };
                put(figure.spot, figure.number, note);
            });
        } else {
            put(game.position(), 0, 0);
        }
        looks
    }

    /// Draws the cells that have changed. A region whose key changes with the tiles must come before.
    pub fn draw(&self, reader: &Reader, ui: &mut Ui) {
        let page = &reader.game.page;
        let bytes_of = |kind| page.last(kind).map_or(&[][..], |item| page.text_of(item));
        let (tiles, figures) =
            (bytes_of(ItemKind::Tiles).as_chunks().0, bytes_of(ItemKind::Figures).as_chunks().0);
        let (looks, font) = (self.looks(reader), ui.assets.font(false));
        let (canvas, is_fresh) = ui.canvas();
        let drawn = reader.screens.board.drawn.as_array_of_cells();
        let mut rect = Rect { x: 0, y: self.corner.1, width: 0, height: TILE[1] };
        for (row, drawn) in looks[..self.rows.into()].iter().zip(drawn) {
            // Tiles without a figure are drawn together.
            let mut run = heapless::Vec::<&Tile, WIDE>::new();
            rect.x = self.corner.0;
            for (&look, drawn) in row[..self.columns.into()].iter().zip(drawn.as_array_of_cells()) {
                if drawn.replace(look) == look && !is_fresh {
                    if !run.is_empty() {
                        draw_run(canvas, &mut rect, &mut run);
                    }
                    rect.x += TILE[0];
                    continue;
                }
                let tile = tiles.get(usize::from(look.tile)).unwrap_or(&[0; size_of::<Tile>()]);
                if let Some(figure) = figures.get(usize::from(look.figure).wrapping_sub(1)) {
                    draw_run(canvas, &mut rect, &mut run);
                    draw_figure(canvas, &Rect { width: TILE[0], ..rect }, tile, figure);
                    draw_note(canvas, &rect, font, look.note);
                    rect.x += TILE[0];
                } else {
                    let _ = run.push(tile);
                }
            }
            draw_run(canvas, &mut rect, &mut run);
            rect.y += TILE[1];
        }
    }
}

/// Draws some tiles in a row, and moves `rect` on behind them.
fn draw_run(canvas: &mut dyn Canvas, rect: &mut Rect, run: &mut heapless::Vec<&Tile, WIDE>) {
    if !run.is_empty() {
        rect.width = TILE[0] * run.len() as u16;
        canvas.tiles(rect, run);
        rect.x += rect.width;
        run.clear();
    }
}

fn draw_figure(canvas: &mut dyn Canvas, rect: &Rect, ground: &Tile, figure: &[u8; MASK + size_of::<Tile>()]) {
    let (mut tile, (mask, planes)) = (*ground, figure.split_at(MASK));
    for (place, (byte, own)) in tile.iter_mut().zip(planes).enumerate() {
        *byte = *byte & !mask[place % MASK] | own;
    }
    canvas.tiles(rect, &[&tile]);
}

fn draw_note(canvas: &mut dyn Canvas, cell: &Rect, font: Font, note: u16) {
    let digits = &mut [0; 10];
    let (text, paper, ink) = match note {
        0 => return,
        AIM => (&[icon::DOWN][..], BLACK, GOLD),
        lost => (decimal(lost.into(), digits), RED, WHITE),
    };
    let rect = Rect { width: 8 * text.len() as u16, height: 8, ..*cell };
    canvas.fill(&rect, paper);
    canvas.text(&rect, font, ink, text);
}

/// Whether the hero can be moved now.
pub fn can_steer(reader: &Reader) -> bool {
    reader.game.layout == Layout::Map || (reader.game.has_board() && reader.game.is_fighting())
}

/// The line that says what the cursor keys do. Its arguments come before it.
pub fn hint(reader: &Reader, ui: &mut Ui, area: Area, word: Word) {
    match (can_steer(reader), reader.screens.board.uses_buttons) {
        (false, _) => ui.gap(area),
        (true, true) => ui.button(area, Style::BAR, Word::WalkOn, STEER),
        (true, false) => ui.label(area, Style::QUIET, word),
    }
}

/// The cursor keys steer, until Return or Tab gives them to the buttons.
pub fn press(reader: &mut Reader, key: Key, widgets: &mut Widgets) -> Action {
    let direction = [Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT].iter().position(|&it| it == key);
    match (reader.screens.board.uses_buttons, direction) {
        (true, _) if key == Key::ESCAPE => STEER,
        (false, Some(direction)) => FIRST_STEP + direction as Action,
        (false, None) if matches!(key, Key::RETURN | Key::SPACE | Key::TAB) => {
            reader.screens.board.uses_buttons = true;
            widgets.focus = if reader.game.layout == Layout::Fight { FIRST } else { STEER };
            NO_ACTION
        }
        _ => widgets.press(key),
    }
}

/// The cell that a steering key leads to.
pub fn neighbour(reader: &Reader, action: Action) -> Spot {
    reader.game.position().wrapping_add(reader.game.board().steps()[usize::from(action - FIRST_STEP) % 4])
}
