//! Finds a dictionary for some texts, and writes each text in the fewest of its entries.

use questling_core::text::dictionary::{ENTRIES, MAX_TEXT};

/// More text than this teaches the dictionary little.
const SAMPLE_BYTES: usize = 250_000;
const LONGEST_ENTRY: usize = 16;
/// A rarer pair saves less than its entry costs.
const LEAST_USES: u32 = 6;
const PAIRS_PER_ROUND: usize = 32;

/// Pieces of text that are common in one pack. `questling_core::text::dictionary` expands them.
pub struct Dictionary {
    entries: Vec<Vec<u8>>,
    /// The entries as a tree. Node 0 is the root, and is nobody's child.
    children: Vec<[u16; 256]>,
    /// For each node, the entry that ends there.
    entry_at: Vec<Option<u16>>,
}

impl Dictionary {
    /// Starts from single characters, and joins the commonest neighbours again and again.
    pub fn learn(texts: &[Vec<u8>]) -> Self {
        let mut is_used = [false; 256];
        for &code in texts.iter().flatten() {
            is_used[usize::from(code)] = true;
        }
        let mut this = Self { entries: Vec::new(), children: vec![[0; 256]], entry_at: vec![None] };
        for code in (0..=255).filter(|&code| is_used[usize::from(code)]) {
            this.add(vec![code]);
        }

        let stride = texts.iter().map(Vec::len).sum::<usize>() / SAMPLE_BYTES + 1;
        let mut sample: Vec<Vec<u16>> = texts.iter().step_by(stride).map(|text| this.parse(text)).collect();
        while this.join_pairs(&mut sample) {}
        this
    }

    /// One round of joining. Returns whether it found anything to join.
    fn join_pairs(&mut self, sample: &mut [Vec<u16>]) -> bool {
        let index = |left: u16, right: u16| usize::from(left) * ENTRIES + usize::from(right);
        let mut uses = vec![0u32; ENTRIES * ENTRIES];
        let mut common = Vec::new();
        let ends_line: Vec<bool> = self.entries.iter().map(|entry| entry.ends_with(b"\n")).collect();
        for pair in
            sample.iter().flat_map(|text| text.windows(2)).filter(|pair| !ends_line[usize::from(pair[0])])
        {
            let count = &mut uses[index(pair[0], pair[1])];
            *count += 1;
            if *count == LEAST_USES {
                common.push((pair[0], pair[1]));
            }
        }
        common.sort_by_key(|&(left, right)| std::cmp::Reverse(uses[index(left, right)]));

        let mut joined: Vec<(u16, u16, u16)> = Vec::new();
        let mut room = MAX_TEXT - self.entries.iter().map(Vec::len).sum::<usize>();
        for (left, right) in common.into_iter().take(4 * PAIRS_PER_ROUND) {
            let text = [&self.entries[usize::from(left)][..], &self.entries[usize::from(right)]].concat();
            // Overlapping pairs would each have counted the same places.
            let overlaps =
                joined.iter().any(|&(other_left, other_right, _)| other_right == left || other_left == right);
            if !overlaps
                && text.len() <= LONGEST_ENTRY.min(room)
                && self.entries.len() < ENTRIES
                && joined.len() < PAIRS_PER_ROUND
            {
                room -= text.len();
                joined.push((left, right, self.add(text)));
            }
        }
        // Entry 0 is a single character, so here it can mean that a pair stays apart.
        let mut entry_of_pair = vec![0u16; ENTRIES * ENTRIES];
        for &(left, right, entry) in &joined {
            entry_of_pair[index(left, right)] = entry;
        }
        for text in sample {
            text.dedup_by(|next, last| match entry_of_pair[index(*last, *next)] {
                0 => false,
                entry => {
                    *last = entry;
                    true
                }
            });
        }
        !joined.is_empty()
    }

    fn add(&mut self, text: Vec<u8>) -> u16 {
        let mut node = 0;
        for &code in &text {
            if self.children[node][usize::from(code)] == 0 {
                self.children[node][usize::from(code)] = self.children.len() as u16;
                self.children.push([0; 256]);
                self.entry_at.push(None);
            }
            node = self.children[node][usize::from(code)].into();
        }
        *self.entry_at[node].get_or_insert_with(|| {
            self.entries.push(text);
            self.entries.len() as u16 - 1
        })
    }

    /// The shortest list of entries that spells one of the texts that were learned.
    fn parse(&self, text: &[u8]) -> Vec<u16> {
        // For each place: how many entries the rest takes, and the first of them.
        let mut best = vec![(0u32, 0u16); text.len() + 1];
        for start in (0..text.len()).rev() {
            best[start].0 = u32::MAX;
            let mut node = 0;
            for (end, &code) in (start + 1..).zip(&text[start..]) {
                node = self.children[node][usize::from(code)].into();
                if node == 0 {
                    break;
                }
                if let Some(entry) = self.entry_at[node]
                    && best[end].0 < best[start].0
                {
                    best[start] = (best[end].0 + 1, entry);
                }
            }
        }
        let mut entries = Vec::new();
        let mut at = 0;
        while at < text.len() {
            entries.push(best[at].1);
            at += self.entries[usize::from(best[at].1)].len();
        }
        entries
    }

    /// The entries that spell a text, in groups of four: a byte with the top two bits of each, and then
    /// their low bytes. The text may only have characters that the learned ones had.
    pub fn compress(&self, text: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        for group in self.parse(text).chunks(4) {
            out.push(group.iter().rev().fold(0, |tops, entry| tops << 2 | (entry >> 8) as u8));
            out.extend(group.iter().map(|&entry| entry as u8));
        }
        out
    }

    /// As a pack stores it: the length of each entry, and then their texts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let lengths = (0..ENTRIES).map(|index| self.entries.get(index).map_or(0, |entry| entry.len() as u8));
        lengths.chain(self.entries.concat()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use questling_core::text::dictionary;

    #[test]
    fn any_texts_expand_to_what_they_were() {
        for seed in 0..20 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let highest = rng.choice([0, 1, 12, 255]).unwrap();
            let texts: Vec<Vec<u8>> = (0..rng.usize(1..300))
                .map(|_| (0..rng.usize(..200)).map(|_| rng.u8(..=highest)).collect())
                .collect();
            let learned = Dictionary::learn(&texts);
            let mut loaded = dictionary::Dictionary::EMPTY;
            loaded.load(&learned.to_bytes()).unwrap();
            for text in &texts {
                let mut out = [0; 200];
                let length = loaded.expand(&learned.compress(text), &mut out).unwrap();
                assert_eq!(&out[..length], text);
            }
        }
    }
}
