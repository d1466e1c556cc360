//! Places a graph in rows, so that most edges point down and few cross.

use std::collections::VecDeque;

/// With more bends than this, the rows go by the distance from the start, and edges run straight.
const MAX_BENDS: usize = 30_000;
const BEND_WIDTH: f64 = 12.0;
const SWEEPS: usize = 12;

pub type Point = (f64, f64);

pub struct Layout {
    pub centres: Vec<Point>,
    /// For each edge, where it passes the rows between its ends.
    pub bends: Vec<Vec<Point>>,
}

/// Nodes, and then bends, each with its neighbours in the row above and in the row below.
struct Grid {
    rows: Vec<Vec<usize>>,
    neighbours: Vec<[Vec<usize>; 2]>,
    x: Vec<f64>,
}

/// Neighbours in a row that touch, and so move together.
struct Block {
    /// How far each of them wants to move to the right, added up.
    sum_of_shifts: f64,
    points: usize,
}

impl Block {
    fn shift(&self) -> f64 {
        self.sum_of_shifts / self.points as f64
    }
}

impl Layout {
    /// Node 0 is the start. A node takes so much room across and down.
    pub fn of(count: usize, edges: &[(usize, usize)], across: f64, down: f64) -> Self {
        let mut next = vec![Vec::new(); count];
        for &(from, to) in edges {
            next[from].push(to);
        }
        let mut levels = by_longest_path(&next);
        let is_bent = edges
            .iter()
            .map(|&(from, to)| levels[from].abs_diff(levels[to]).saturating_sub(1))
            .sum::<usize>()
            <= MAX_BENDS;
        if !is_bent {
            levels = by_distance(&next);
        }
        let mut grid = Grid {
            rows: vec![Vec::new(); levels.iter().max().map_or(0, |last| last + 1)],
            neighbours: vec![Default::default(); count],
            x: Vec::new(),
        };
        for (node, &level) in levels.iter().enumerate() {
            grid.rows[level].push(node);
        }
        let mut chains = Vec::new();
        for &(from, to) in edges {
            let (upper, lower) = if levels[from] <= levels[to] { (from, to) } else { (to, from) };
            let mut chain = vec![upper];
            for level in (levels[upper] + 1..levels[lower]).filter(|_| is_bent) {
                chain.push(levels.len());
                grid.rows[level].push(levels.len());
                grid.neighbours.push(Default::default());
                levels.push(level);
            }
            chain.push(lower);
            for pair in chain.windows(2).filter(|pair| levels[pair[0]] + 1 == levels[pair[1]]) {
                grid.neighbours[pair[0]][1].push(pair[1]);
                grid.neighbours[pair[1]][0].push(pair[0]);
            }
            if upper != from {
                chain.reverse();
            }
            chains.push(chain);
        }
        grid.x = vec![0.0; levels.len()];
        grid.arrange(|point| if point < count { across } else { BEND_WIDTH });
        let left = grid.x.iter().copied().fold(f64::MAX, f64::min);
        let point = |point: usize| (grid.x[point] - left, levels[point] as f64 * down);
        Self {
            centres: (0..count).map(point).collect(),
            bends: chains
                .iter()
                .map(|chain| chain[1..chain.len() - 1].iter().copied().map(point).collect())
                .collect(),
        }
    }
}

impl Grid {
    /// Sweeps up and down, and draws each point toward the mean of its neighbours in the row before.
    fn arrange(&mut self, width: impl Fn(usize) -> f64) {
        for sweep in 0..=SWEEPS {
            let side = sweep % 2;
            for step in 0..self.rows.len() {
                let level = if side == 0 { step } else { self.rows.len() - 1 - step };
                let target = |&point: &usize| match &self.neighbours[point][side][..] {
                    [] => (self.x[point], point),
                    some => (some.iter().map(|&other| self.x[other]).sum::<f64>() / some.len() as f64, point),
                };
                let mut targets: Vec<(f64, usize)> = self.rows[level].iter().map(target).collect();
                targets.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.rows[level] = targets.iter().map(|&(_, point)| point).collect();
                self.place(&targets, &width);
            }
        }
    }

    /// Puts each point as near to the x that it wants as it can be without overlapping another.
    fn place(&mut self, targets: &[(f64, usize)], width: impl Fn(usize) -> f64) {
        let mut blocks: Vec<Block> = Vec::new();
        // Where each point would be if the row were packed tight from 0.
        let mut offsets = Vec::new();
        let mut end = 0.0;
        for &(target, point) in targets {
            offsets.push(end + width(point) / 2.0);
            let mut block = Block { sum_of_shifts: target - end - width(point) / 2.0, points: 1 };
            end += width(point);
            while let Some(before) = blocks.pop_if(|before| before.shift() > block.shift()) {
                block.sum_of_shifts += before.sum_of_shifts;
                block.points += before.points;
            }
            blocks.push(block);
        }
        let shifts = blocks.iter().flat_map(|block| std::iter::repeat_n(block.shift(), block.points));
        for ((&(_, point), offset), shift) in targets.iter().zip(offsets).zip(shifts) {
            self.x[point] = offset + shift;
        }
    }
}

/// Each node lies below all that lead to it, but for the ways that close a circle.
fn by_longest_path(next: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut is_seen = vec![false; next.len()];
    for root in 0..next.len() {
        if is_seen[root] {
            continue;
        }
        is_seen[root] = true;
        // Each node on the way down, and how many of its edges have been taken.
        let mut trail: Vec<(usize, usize)> = vec![(root, 0)];
        while let Some((node, taken)) = trail.pop() {
            let Some(&other) = next[node].get(taken) else {
                finished.push(node);
                continue;
            };
            trail.push((node, taken + 1));
            if !is_seen[other] {
                is_seen[other] = true;
                trail.push((other, 0));
            }
        }
    }
    let mut levels = vec![0; next.len()];
    let mut is_placed = vec![false; next.len()];
    for &node in finished.iter().rev() {
        is_placed[node] = true;
        for &other in next[node].iter().filter(|&&other| !is_placed[other]) {
            levels[other] = levels[other].max(levels[node] + 1);
        }
    }
    levels
}

fn by_distance(next: &[Vec<usize>]) -> Vec<usize> {
    let mut levels = vec![None; next.len()];
    for root in 0..next.len() {
        let mut waiting = VecDeque::from([(root, 0)]);
        while let Some((node, level)) = waiting.pop_front() {
            if levels[node].is_none() {
                levels[node] = Some(level);
                waiting.extend(next[node].iter().map(|&other| (other, level + 1)));
            }
        }
    }
    levels.into_iter().flatten().collect()
}
