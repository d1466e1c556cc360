//! The grid of a map or a battlefield, and the ways across it.
//!
//! A board is the text of an item. After its [`HEADER`] comes a byte for each cell, row by row, and then the
//! [`Kind`] that each such byte stands for. Walls frame it: a row above, a row below, and a column between the
//! end of one row and the start of the next. So a cell is known by one number, and has four neighbours.

use heapless::Vec;

/// The cells from one row to the next, the rows within the frame, and the entrance's cell in two bytes.
pub const HEADER: usize = 4;
/// The most cells of a board, with its frame.
pub const MAX_CELLS: usize = 1722;
/// So many columns show at once.
pub const COLUMNS: u8 = 13;
/// The most rows of a battlefield.
pub const FIELD_ROWS: u8 = 7;

/// The number of a cell. The first is part of the frame.
pub type Spot = u16;
/// The cells of a way, the last first. Of a longer way it has only the start.
pub type Route = Vec<Spot, 80>;

bitflags::bitflags! {
    /// What a cell does.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Traits: u8 {
        /// Nobody can stand on it.
        const BLOCKS = 1;
        /// Nobody can shoot across it.
        const HIDES = 2;
        /// The book's code runs when the party steps onto it, or against it.
        const ACTS = 4;
    }
}

/// How a cell looks and what it does. It is stored as these two bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    /// Its number among the board's tiles.
    pub tile: u8,
    /// What it does.
    pub traits: Traits,
}

/// A view of a stored board. A forged one reads as walls.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    /// The cells from one row to the next. It is never 0.
    pub stride: u16,
    /// Without the frame.
    pub rows: u8,
    /// Where the party comes in.
    pub entrance: Spot,
    cells: &'a [u8],
    kinds: &'a [[u8; 2]],
}

/// What a search knows of a cell. From `REACHED` on, it is the direction of the step that led there.
pub mod mark {
    /// Nothing yet.
    pub const UNSEEN: u8 = 0;
    /// The search ends there, even if it blocks.
    pub const GOAL: u8 = 1;
    /// No way leads through it.
    pub const TAKEN: u8 = 2;
    pub(super) const REACHED: u8 = 4;
}

impl<'a> Board<'a> {
    /// Of its stored bytes.
    pub fn new(bytes: &'a [u8]) -> Self {
        let (&[stride, rows, high, low], rest) = bytes.split_first_chunk().unwrap_or((&[0; HEADER], &[]));
        let stride = u16::from(stride.max(1));
        let count = usize::from(stride * (u16::from(rows) + 2)).min(MAX_CELLS).min(rest.len());
        let (cells, kinds) = rest.split_at(count);
        Self { stride, rows, entrance: u16::from_be_bytes([high, low]), cells, kinds: kinds.as_chunks().0 }
    }

    /// The kind of a cell.
    #[inline(always)]
    pub fn kind(&self, spot: Spot) -> Kind {
        match self.cells.get(usize::from(spot)).and_then(|&kind| self.kinds.get(usize::from(kind))) {
            Some(&[tile, traits]) => Kind { tile, traits: Traits::from_bits_retain(traits) },
            None => Kind { tile: 0, traits: Traits::BLOCKS },
        }
    }

    /// Whether a cell has any of those traits.
    pub fn has(&self, spot: Spot, traits: Traits) -> bool {
        self.kind(spot).traits.intersects(traits)
    }

    /// The cell in a column and a row, both from 0.
    pub fn spot(&self, x: u16, y: u16) -> Spot {
        y.wrapping_add(1).wrapping_mul(self.stride).wrapping_add(x)
    }

    /// The opposite of [`spot`](Self::spot).
    pub fn place(&self, spot: Spot) -> (u16, u16) {
        (spot % self.stride, (spot / self.stride).wrapping_sub(1))
    }

    /// What a step adds to a cell's number: up, down, left and right.
    #[inline(always)]
    pub fn steps(&self) -> [u16; 4] {
        [self.stride.wrapping_neg(), self.stride, u16::MAX, 1]
    }

    /// The steps from one cell to another, if nothing were in the way.
    pub fn distance(&self, from: Spot, to: Spot) -> u16 {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0).saturating_add(from.1.abs_diff(to.1))
    }

    /// The last cell before `to` on the straight line there, unless a cell between the two hides it.
    pub fn last_in_sight(&self, from: Spot, to: Spot) -> Option<Spot> {
        let ((x, y), (to_x, to_y), [up, down, left, right]) =
            (self.place(from), self.place(to), self.steps());
        let across = (x.abs_diff(to_x), if to_x < x { left } else { right });
        let along = (y.abs_diff(to_y), if to_y < y { up } else { down });
        let (long, short) = if across.0 >= along.0 { (across, along) } else { (along, across) };
        let (mut spot, mut error) = (from, long.0 / 2);
        for _ in 1..long.0 {
            (spot, error) = (spot.wrapping_add(long.1), error.wrapping_add(short.0));
            if error >= long.0 {
                (spot, error) = (spot.wrapping_add(short.1), error - long.0);
            }
            if self.has(spot, Traits::HIDES) {
                return None;
            }
        }
        Some(spot)
    }

    /// Begins a search in some room of at least three times [`MAX_CELLS`].
    pub fn search(self, room: &'a mut [u8]) -> Search<'a> {
        let (marks, queue) = room.split_at_mut(self.cells.len());
        let mut of_kind = [mark::TAKEN; 256];
        for (mark, &[_, traits]) in of_kind.iter_mut().zip(self.kinds) {
            *mark = if traits & Traits::BLOCKS.bits() == 0 { mark::UNSEEN } else { mark::TAKEN };
        }
        for (mark, &kind) in marks.iter_mut().zip(self.cells) {
            *mark = of_kind[usize::from(kind)];
        }
        Search { steps: self.steps(), marks, queue: queue.as_chunks_mut().0 }
    }
}

/// A search for the shortest way to any of some cells.
pub struct Search<'a> {
    steps: [u16; 4],
    marks: &'a mut [u8],
    /// The cells that have been reached, in their order.
    queue: &'a mut [[u8; 2]],
}

impl Search<'_> {
    /// Gives a cell a [`mark`].
    pub fn mark(&mut self, spot: Spot, mark: u8) {
        if let Some(place) = self.marks.get_mut(usize::from(spot)) {
            *place = mark;
        }
    }

    /// Makes `route` the way from a cell to the nearest goal, or empty if there is none.
    pub fn run(mut self, start: Spot, route: &mut Route) {
        route.clear();
        let Some(mut spot) = self.spread(start) else { return };
        while spot != start {
            if route.is_full() {
                route.clear();
            }
            let _ = route.push(spot);
            spot = spot.wrapping_sub(self.steps[usize::from(self.marks[usize::from(spot)] % 4)]);
        }
    }

    /// Marks ever farther cells as reached, and returns the first goal among them.
    fn spread(&mut self, start: Spot) -> Option<Spot> {
        self.mark(start, mark::TAKEN);
        let (mut from, mut done, mut count) = (start, 0, 0);
        loop {
            for direction in 0..4 {
                let spot = from.wrapping_add(self.steps[usize::from(direction)]);
                let known = self.marks.get_mut(usize::from(spot))?;
                if *known == mark::UNSEEN {
                    *known = mark::REACHED + direction;
                    *self.queue.get_mut(count)? = spot.to_be_bytes();
                    count += 1;
                } else if *known == mark::GOAL {
                    *known = mark::REACHED + direction;
                    return Some(spot);
                }
            }
            if done == count {
                return None;
            }
            from = u16::from_be_bytes(*self.queue.get(done)?);
            done += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `#` is a wall, and `~` water.
    fn stored(rows: &[&str]) -> Vec<u8, 400> {
        let stride = rows[0].len() + 1;
        let kind = |cell: u8| b".~#".iter().position(|&known| known == cell).unwrap() as u8;
        let frame = || core::iter::repeat_n(2, stride);
        let cells = rows.iter().flat_map(|row| row.bytes().map(kind).chain([2]));
        let header = [stride as u8, rows.len() as u8, 0, 0].into_iter();
        header.chain(frame()).chain(cells).chain(frame()).chain([0, 0, 1, 1, 2, 3]).collect()
    }

    fn way(board: Board, from: (u16, u16), to: (u16, u16)) -> Route {
        let (mut room, mut route) = ([0; 3 * MAX_CELLS], Route::new());
        let mut search = board.search(&mut room);
        search.mark(board.spot(to.0, to.1), mark::GOAL);
        search.run(board.spot(from.0, from.1), &mut route);
        route
    }

    #[test]
    fn a_way_goes_round_walls_and_never_over_an_edge() {
        let bytes = stored(&[".#..", ".#.#", "...#", "~~#."]);
        let board = Board::new(&bytes);
        let places: Vec<_, 9> = way(board, (0, 0), (3, 0)).iter().rev().map(|&it| board.place(it)).collect();
        assert_eq!(places, [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (3, 0)]);
        assert_eq!(way(board, (0, 0), (1, 0)).len(), 1, "a goal may block");
        assert!(way(board, (0, 0), (3, 3)).is_empty() && way(board, (0, 0), (0, 0)).is_empty());
    }

    #[test]
    fn of_a_long_way_the_start_is_kept() {
        let row = core::str::from_utf8(&[b'.'; 120]).unwrap();
        let bytes = stored(&[row]);
        let board = Board::new(&bytes);
        assert_eq!(way(board, (0, 0), (119, 0)).last(), Some(&board.spot(1, 0)));
    }

    #[test]
    fn a_wall_hides_what_is_behind_it_and_water_does_not() {
        let bytes = stored(&[".~~..", ".#...", "....."]);
        let board = Board::new(&bytes);
        let sight =
            |y, to_y| board.last_in_sight(board.spot(0, y), board.spot(4, to_y)).map(|it| board.place(it));
        assert_eq!([sight(0, 0), sight(1, 1), sight(2, 1)], [Some((3, 0)), None, Some((3, 1))]);
    }
}
