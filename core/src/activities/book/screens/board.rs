//! Draws the tiles and figures of a map or a battlefield.

use super::Reader;
use crate::platform::colour::{BLACK, GOLD, RED, WHITE};
use crate::platform::{Canvas, Font, Rect, TILE, Tile};
use crate::rules::book::adventure::{Game, Layout};
use crate::rules::book::board::{Board, COLUMNS, Spot};
use crate::rules::book::combat::MAX_FIGHTERS;
use crate::rules::book::page::ItemKind;
use crate::text::{decimal, icon};
use crate::ui::Ui;
use core::cell::Cell;

/// So many rows show at most.
pub const MAX_ROWS: u8 = 9;

const WIDE: usize = COLUMNS as usize;
/// A figure is a mask of one plane, and then a tile.
const MASK: usize = size_of::<Tile>() / 3;

/// What shows in one cell, as one number that is quick to compare. From the top: a note of 16 bits, which is what
/// the figure has lost or [`AIM`]; the figure, counted from 1; the tile.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Appearance(u32);

const AIM: u16 = u16::MAX;
const BLANK: Appearance = Appearance(0);
const UNCHANGED: Appearance = Appearance(u32::MAX);

impl Appearance {
    fn of_figure(number: u8, note: u16) -> Self {
        Self(u32::from(note) << 16 | u32::from(number.wrapping_add(1)) << 8)
    }

    fn on(self, tile: u8) -> Self {
        Self(self.0 | u32::from(tile))
    }

    fn figure(self) -> Option<usize> {
        usize::from(self.0 as u16 >> 8).checked_sub(1)
    }

    fn note(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

pub struct State {
    /// What is on the screen.
    drawn: Cell<[[Appearance; WIDE]; MAX_ROWS as usize]>,
    /// The page's serial number and the window's first cell when that was drawn, and the hero's row then.
    drawn_for: Cell<(u16, Spot, u16)>,
}

impl State {
    #[allow(clippy::declare_interior_mutable_const, reason = "it only gives a reader its first state")]
    pub const EMPTY: Self =
        Self { drawn: Cell::new([[BLANK; WIDE]; MAX_ROWS as usize]), drawn_for: Cell::new((0, 0, 0)) };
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

    /// Draws the cells that have changed. A region whose key changes with the tiles must come before.
    pub fn draw(&self, reader: &Reader, ui: &mut Ui) {
        let (game, state, font) = (&reader.game, &reader.screens.board, ui.assets.font(false));
        let bytes_of = |kind| {
            game.page.items.iter().find(|it| it.kind == kind).map_or(&[][..], |it| game.page.text_of(it))
        };
        let (tiles, figures) =
            (bytes_of(ItemKind::Tiles).as_chunks().0, bytes_of(ItemKind::Figures).as_chunks().0);
        let ((canvas, is_fresh), board, standing) = (ui.canvas(), game.board(), standing(game));

        // While the page and the window stay, only the hero moves.
        let (first, row) = (
            board.spot(self.first.0, self.first.1),
            board.place(game.position()).1.wrapping_sub(self.first.1),
        );
        let (serial, old_first, old_row) = state.drawn_for.replace((reader.shown.serial, first, row));
        let has_only_walked = (serial, old_first) == (reader.shown.serial, first) && !is_fresh;
        let (top, bottom) =
            if has_only_walked { (row.min(old_row), row.max(old_row)) } else { (0, u16::MAX) };

        let rows = (0..self.rows).zip(state.drawn.as_array_of_cells());
        for (y, drawn) in rows.filter(|&(y, _)| top <= y && y <= bottom) {
            let (start, mut looks) = (board.spot(self.first.0, self.first.1 + y), [BLANK; WIDE]);
            for &(spot, figure) in &standing {
                if let Some(look) = looks.get_mut(usize::from(spot.wrapping_sub(start))) {
                    *look = figure;
                }
            }
            let looks = &mut looks[..usize::from(self.columns).min(WIDE)];
            if !update_row(looks, drawn.as_array_of_cells(), &board, start, is_fresh) {
                continue;
            }
            // Tiles without a figure are drawn together.
            let mut run = Run::new();
            let mut rect =
                Rect { x: self.corner.0, y: self.corner.1 + y * TILE[1], width: 0, height: TILE[1] };
            for &look in &*looks {
                let tile = || tiles.get(usize::from(look.0 as u8)).unwrap_or(&[0; size_of::<Tile>()]);
                if look.figure().is_none() {
                    let _ = run.push(tile());
                    continue;
                }
                if !run.is_empty() {
                    draw_run(canvas, &mut rect, &mut run);
                }
                if look != UNCHANGED
                    && let Some(figure) = look.figure().and_then(|number| figures.get(number))
                {
                    draw_figure(canvas, &Rect { width: TILE[0], ..rect }, tile(), figure);
                    draw_note(canvas, &rect, font, look.note());
                }
                rect.x += TILE[0];
            }
            draw_run(canvas, &mut rect, &mut run);
        }
    }
}

/// Adds the tiles to the looks of a row that begins at `start`, and notes them as drawn. Those that were drawn
/// already become [`UNCHANGED`]. Returns whether any is left to draw.
#[inline(never)]
fn update_row(
    looks: &mut [Appearance],
    drawn: &[Cell<Appearance>],
    board: &Board,
    start: Spot,
    is_fresh: bool,
) -> bool {
    let (mut spot, mut has_news) = (start, false);
    for (look, drawn) in looks.iter_mut().zip(drawn) {
        *look = look.on(board.kind(spot).tile);
        if drawn.replace(*look) != *look || is_fresh {
            has_news = true;
        } else {
            *look = UNCHANGED;
        }
        spot = spot.wrapping_add(1);
    }
    has_news
}

/// The cell of each figure, and its look without a tile.
fn standing(game: &Game) -> heapless::Vec<(Spot, Appearance), MAX_FIGHTERS> {
    let mut all = heapless::Vec::new();
    if game.layout == Layout::Fight {
        game.figures(&mut |figure| {
            let note = if figure.lost == 0 && figure.is_aimed_at { AIM } else { figure.lost.min(999) as u16 };
            let _ = all.push((figure.spot, Appearance::of_figure(figure.number, note)));
        });
    } else {
        let _ = all.push((game.position(), Appearance::of_figure(0, 0)));
    }
    all
}

type Run<'a> = heapless::Vec<&'a Tile, WIDE>;

/// Draws some tiles in a row, and moves `rect` on behind them.
fn draw_run(canvas: &mut dyn Canvas, rect: &mut Rect, run: &mut Run) {
    if !run.is_empty() {
        rect.width = TILE[0] * run.len() as u16;
        canvas.tiles(rect, run);
        rect.x += rect.width;
        run.clear();
    }
}

fn draw_figure(canvas: &mut dyn Canvas, rect: &Rect, ground: &Tile, figure: &[u8; MASK + size_of::<Tile>()]) {
    let mut tile = *ground;
    for row in 0..MASK {
        let kept = !figure[row];
        let mut cover = |place: usize| tile[place] = tile[place] & kept | figure[MASK + place];
        _ = (cover(row), cover(MASK + row), cover(2 * MASK + row));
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
