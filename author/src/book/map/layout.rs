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
                let wish = |&point: &usize| match &self.neighbours[point][side][..] {
                    [] => (self.x[point], point),
                    some => (some.iter().map(|&other| self.x[other]).sum::<f64>() / some.len() as f64, point),
                };
                let mut wishes: Vec<(f64, usize)> = self.rows[level].iter().map(wish).collect();
                wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.rows[level] = wishes.iter().map(|&(_, point)| point).collect();
                self.place(&wishes, &width);
            }
        }
    }

    /// As near to their wishes as they can be without overlapping: those that would, move as one block.
    fn place(&mut self, wishes: &[(f64, usize)], width: impl Fn(usize) -> f64) {
        let (mut blocks, mut offsets, mut end) = (Vec::<(f64, usize)>::new(), Vec::new(), 0.0);
        for &(wish, point) in wishes {
            offsets.push(end + width(point) / 2.0);
            let (mut sum, mut count) = (wish - end - width(point) / 2.0, 1);
            end += width(point);
            while let Some((more, others)) =
                blocks.pop_if(|(before, others)| *before / *others as f64 > sum / count as f64)
            {
                (sum, count) = (sum + more, count + others);
            }
            blocks.push((sum, count));
        }
        let shifts =
            blocks.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
        for ((&(_, point), offset), shift) in wishes.iter().zip(offsets).zip(shifts) {
            self.x[point] = offset + shift;
        }
    }
}

/// Each node lies below all that lead to it, but for the ways that close a circle.
fn by_longest_path(next: &[Vec<usize>]) -> Vec<usize> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; next.len()]);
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
    let (mut levels, mut is_placed) = (vec![0; next.len()], vec![false; next.len()]);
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
