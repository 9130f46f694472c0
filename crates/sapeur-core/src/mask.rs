//! Whole-board operations on masks, which hold a 0 or a 1 for each cell in reading order.

use std::ops::Range;

/// The sum of the 3×3 block around each cell, added up down and then across so that both passes vectorise.
pub(crate) fn block_sums(mask: &[u8], width: usize) -> Vec<u8> {
    let add = |sums: &mut [u8], terms: &[u8]| sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    let mut columns = mask.to_vec();
    add(&mut columns[width..], mask);
    add(&mut columns, &mask[width..]);
    let mut blocks = columns.clone();
    add(&mut blocks[1..], &columns);
    add(&mut blocks, &columns[1..]);
    for seam in (width..mask.len()).step_by(width) {
        blocks[seam] -= columns[seam - 1];
        blocks[seam - 1] -= columns[seam];
    }
    blocks
}

/// The number of cells set.
pub(crate) fn count(mask: &[u8]) -> usize {
    count_where(mask, |cell| cell != 0)
}

/// The number of cells that pass the test, added up in bytes so that it vectorises.
pub(crate) fn count_where(cells: &[u8], test: impl Fn(u8) -> bool) -> usize {
    cells.chunks(128).map(|cells| usize::from(cells.iter().map(|&cell| u8::from(test(cell))).sum::<u8>())).sum()
}

/// The connected groups of a mask, found by joining each row's runs to those that they touch in the row above.
pub(crate) struct Groups {
    runs: Vec<Range<usize>>,
    /// A forest over the runs, with one tree a group.
    parents: Vec<usize>,
    count: usize,
}

impl Groups {
    pub(crate) fn of(mask: &[u8], width: usize) -> Self {
        let mut groups = Self { runs: Vec::with_capacity(64), parents: Vec::with_capacity(64), count: 0 };
        let mut edges = vec![0; width + 2];
        let mut above = 0..0;
        for (y, row) in mask.chunks(width).enumerate() {
            // Every place is written down and only those where the row changes are kept, which needs no branch.
            let (mut found, mut before) = (0, 0);
            for (index, &cell) in (y * width..).zip(row) {
                edges[found] = index;
                found += usize::from(cell ^ before);
                before = cell;
            }
            edges[found] = (y + 1) * width;
            let first = groups.runs.len();
            for &[start, end] in edges[..found + 1].as_chunks().0 {
                groups.add(start..end, &mut above, width);
            }
            above = first..groups.runs.len();
        }
        groups
    }

    /// Adds a run. `above` holds the runs of the row above that earlier runs of this row have not left behind.
    fn add(&mut self, run: Range<usize>, above: &mut Range<usize>, width: usize) {
        let new = self.runs.len();
        self.parents.push(new);
        self.count += 1;
        while above.start < above.end && self.runs[above.start].end + width < run.start {
            above.start += 1;
        }
        for other in above.clone() {
            if self.runs[other].start + width > run.end {
                break;
            }
            let root = self.root(other);
            self.count -= usize::from(root != new);
            self.parents[root] = new;
        }
        self.runs.push(run);
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.parents[run] != run {
            self.parents[run] = self.parents[self.parents[run]];
            run = self.parents[run];
        }
        run
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The number of groups all of whose cells pass the test.
    pub(crate) fn count_all(mut self, test: impl Fn(usize) -> bool) -> usize {
        let mut failed = vec![0; self.runs.len()];
        for run in 0..self.runs.len() {
            if !self.runs[run].clone().all(&test) {
                failed[self.root(run)] = 1;
            }
        }
        self.count - count(&failed)
    }
}
