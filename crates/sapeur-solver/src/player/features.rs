//! What the [network](super::network) is told about a position that a guess could lead to. Each feature is about 1 in
//! size, and none changes when the board is turned or mirrored.

use super::Survey;
use crate::count::Counter;
use crate::deduce::{Knowledge, count};
use crate::grid::{Grid, bits, shared};

pub(super) const CELL_FEATURES: usize = 20;
pub(super) const BOARD_FEATURES: usize = 16;

/// Stands for the odds of a cell that touches no number.
const INTERIOR: f32 = -1.0;

#[derive(Clone, Default)]
pub(super) struct Features {
    /// For each cell in doubt on the frontier or in a corner.
    pub(super) doubtful: Vec<[f32; CELL_FEATURES]>,
    /// For each safe cell that may tell something.
    pub(super) safe: Vec<[f32; CELL_FEATURES]>,
    pub(super) board: [f32; BOARD_FEATURES],
    /// Whether any cell is safe.
    pub(super) progress: bool,
}

/// Describes the positions that follow one in which a guess is wanted.
pub(super) struct Describer<'a> {
    grid: Grid,
    survey: &'a Survey,
    bonus: &'a [f64],
    /// How late the game is, and how much denser than expert.
    stage: [f32; 2],
    /// The interior cells with at most three unknown neighbours.
    corners: Vec<usize>,
    /// Each spot's chance of never showing a number: 1 for a mine or the margin, and 0 for a safe or open cell.
    odds: Vec<f32>,
    /// For each spot, its neighbours that belong to a clue with no cell in doubt beyond them and the spot. The mines
    /// among those are known already. All empty between uses.
    counted: Vec<u8>,
    touched: Vec<usize>,
    pub(super) features: Features,
}

impl<'a> Describer<'a> {
    pub(super) fn new(knowledge: &Knowledge, survey: &'a Survey, bonus: &'a [f64]) -> Self {
        let late = 30.0 / (30.0 + knowledge.unknown as f32);
        let density = f32::min(knowledge.mines_left as f32 / knowledge.unknown as f32, 0.35);
        let is_corner = |&spot: &usize| !survey.on_frontier[spot] && count(knowledge.spots[spot].free) <= 3;
        Self {
            grid: knowledge.grid,
            survey,
            bonus,
            stage: [3.0 * late, 10.0 * (density - 0.2)],
            corners: survey.unknown.iter().copied().filter(is_corner).collect(),
            odds: Vec::new(),
            counted: vec![0; knowledge.spots.len()],
            touched: Vec::new(),
            features: Features::default(),
        }
    }

    /// Takes in what holds whatever number the probe shows.
    pub(super) fn prepare(&mut self, knowledge: &Knowledge) {
        // In the order of `Known`'s variants.
        let by_state = [1.0, INTERIOR, 1.0, 0.0, 0.0];
        self.odds.clear();
        self.odds.extend(knowledge.spots.iter().map(|spot| by_state[spot.known as usize]));
    }

    /// Describes the case whose odds the counter holds. `chance` is that of all the numbers seen on the way to it.
    pub(super) fn describe(&mut self, counter: &Counter, knowledge: &Knowledge, probe: usize, chance: f64) {
        let groups = || counter.frontier.groups.iter().zip(counter.group_odds.iter().map(|&odds| odds as f32));
        for (group, odds) in groups() {
            group.cells.iter().for_each(|cell| self.odds[cell] = odds);
        }
        knowledge.clues.iter().chain([&probe]).for_each(|&clue| self.count_clue(knowledge, clue));

        let interior = if counter.frontier.interior > 0 { counter.interior_odds as f32 } else { 0.5 };
        let mut features = std::mem::take(&mut self.features);
        features.doubtful.clear();
        features.safe.clear();
        features.progress = interior == 0.0;
        let (mut lowest, mut stall) = ([0.5; 3], 1.0);
        let frontier = groups().flat_map(|(group, odds)| group.cells.iter().map(move |cell| (cell, odds)));
        let corners = self.corners.iter().filter(|&&spot| self.odds[spot] == INTERIOR).map(|&spot| (spot, interior));
        for (spot, odds) in frontier.chain(corners).chain(knowledge.safe.iter().map(|&spot| (spot, 0.0))) {
            if odds == 0.0 {
                let around = self.around(spot, interior);
                features.progress = true;
                if around.all.cells > 0.0 {
                    stall *= 1.0 - around.uncounted.decides();
                    features.safe.push(self.cell(spot, odds, &around));
                }
            } else if odds < 1.0 {
                keep_lowest(&mut lowest, odds);
                features.doubtful.push(self.cell(spot, odds, &self.around(spot, interior)));
            }
        }
        self.touched.drain(..).for_each(|spot| self.counted[spot] = 0);

        let (leads, cells) = (features.safe.len() as f32, counter.frontier.interior as f32);
        let is_stuck = leads == 0.0 && interior > 0.0;
        features.board = [
            1.0,
            self.stage[0],
            self.stage[1],
            f32::from(is_stuck),
            2.0 / (1.0 + leads),
            stall,
            f32::from(interior == 0.0),
            5.0 * lowest[0],
            5.0 * lowest[1],
            5.0 * lowest[2],
            5.0 * interior.min(0.5),
            8.0 / (8.0 + cells),
            5.0 / (3.0 + knowledge.mines_left as f32),
            // The information in the numbers seen, and the mines that they pushed into the interior.
            -libm::logf(chance.max(1e-4) as f32) / 2.0,
            (interior - self.survey.interior_odds as f32) * cells,
            self.credit(probe),
        ];
        self.features = features;
    }

    /// Notes the clue in each spot whose neighbourhood holds all of its cells in doubt.
    fn count_clue(&mut self, knowledge: &Knowledge, clue: usize) {
        let free = bits(knowledge.spots[clue].free.into());
        let odds = |bit: usize| self.odds[clue.wrapping_add_signed(self.grid.steps[bit % 8])];
        let doubtful = free.fold(0, |mask, bit| mask | u8::from(is_in_doubt(odds(bit))) << bit);
        for bit in bits(COVERING[usize::from(doubtful)]) {
            let (dx, dy) = ((bit % 8) as isize - 2, (bit / 8) as isize - 2);
            let spot = clue.wrapping_add_signed(dy * self.grid.stride as isize + dx);
            self.counted[spot] |= shared(u8::MAX, -dx, -dy);
            self.touched.push(spot);
        }
    }

    fn around(&self, spot: usize, interior: f32) -> Around {
        let (mut around, counted) = (Around::NOTHING, self.counted[spot]);
        let near = self.grid.steps.map(|step| self.odds[spot.wrapping_add_signed(step)]);
        let odds = near.map(|odds| if odds == INTERIOR { interior } else { odds });
        let doubtful = (0..8).fold(0, |mask, bit| mask | u8::from(is_in_doubt(odds[bit])) << bit);
        for bit in bits(doubtful.into()) {
            let odds = odds[bit % 8];
            around.all.add(odds);
            if counted >> bit & 1 == 0 {
                around.uncounted.add(odds);
            }
            around.doubt += odds * (1.0 - odds);
            around.lowest = if odds < around.lowest { odds } else { around.lowest };
        }
        around.interior = near.iter().filter(|&&odds| odds == INTERIOR).count() as f32;
        around.blocked = near.iter().filter(|&&odds| odds == 1.0).count() as f32;
        around.beside = count(doubtful & 0b0101_1010).into();
        around.walled =
            [[0, 1, 2], [0, 3, 5], [2, 4, 7], [5, 6, 7]].map(|[a, b, c]| odds[a] * odds[b] * odds[c]).iter().sum();
        around
    }

    /// The feature for what a guess at the spot gains by heading off 50/50s.
    fn credit(&self, spot: usize) -> f32 {
        10.0 * (self.bonus[spot] - 1.0).min(0.3) as f32
    }

    fn cell(&self, spot: usize, odds: f32, around: &Around) -> [f32; CELL_FEATURES] {
        let Around { all, uncounted, .. } = around;
        let tells = f32::from(uncounted.cells > 0.0);
        [
            1.0,
            self.stage[0],
            self.stage[1],
            6.0 * odds.min(0.5) - 1.5,
            4.0 * odds * (1.0 - odds) - 0.7,
            self.credit(spot),
            all.cells / 2.0 - 2.0,
            f32::from(all.cells <= 1.0),
            3.0 * all.clear - 0.7,
            2.0 * all.full,
            uncounted.cells / 2.0 - 1.5,
            1.0 - tells,
            3.0 * uncounted.clear * tells - 1.0,
            3.0 * uncounted.full * tells,
            2.0 * around.doubt - 1.5,
            4.0 * around.lowest - 1.0,
            around.interior / 2.0 - 1.0,
            around.blocked / 2.0 - 0.7,
            around.beside - 2.0,
            around.walled,
        ]
    }
}

/// A cell's neighbours.
struct Around {
    /// Those in doubt.
    all: Doubts,
    /// Those of them that no clue has counted.
    uncounted: Doubts,
    /// The variance of the cell's number, if they were independent.
    doubt: f32,
    lowest: f32,
    interior: f32,
    /// Mines, and the margin.
    blocked: f32,
    /// Those in doubt that share a side with it.
    beside: f32,
    /// The expected number of its sides that are three mines, as at each end of a 50/50.
    walled: f32,
}

impl Around {
    const NOTHING: Self = {
        let none = Doubts { cells: 0.0, clear: 1.0, full: 1.0 };
        Self {
            all: none,
            uncounted: none,
            doubt: 0.0,
            lowest: 0.6,
            interior: 0.0,
            blocked: 0.0,
            beside: 0.0,
            walled: 0.0,
        }
    };
}

/// Some cells in doubt, and the chances that none and that all are mines, if they were independent.
#[derive(Clone, Copy)]
struct Doubts {
    cells: f32,
    clear: f32,
    full: f32,
}

impl Doubts {
    fn add(&mut self, odds: f32) {
        *self = Self { cells: self.cells + 1.0, clear: self.clear * (1.0 - odds), full: self.full * odds };
    }

    /// The chance that the number of their mines decides them all.
    fn decides(self) -> f32 {
        if self.cells > 0.0 { self.clear + self.full } else { 0.0 }
    }
}

/// For each mask of a spot's neighbours, the spots up to two steps away that are or touch all of those: bit
/// `8 × (dy + 2) + dx + 2`.
const COVERING: [u64; 256] = {
    const NEAR: [u32; 8] = [0, 1, 2, 8, 10, 16, 17, 18];
    let (mut covering, mut mask) = ([u64::MAX; 256], 1usize);
    while mask < 256 {
        covering[mask] = covering[mask & (mask - 1)] & 0x07_07_07 << NEAR[mask.trailing_zeros() as usize];
        mask += 1;
    }
    covering[0] = 0;
    covering
};

#[inline]
fn is_in_doubt(odds: f32) -> bool {
    (0.0 < odds) & (odds < 1.0)
}

fn keep_lowest(lowest: &mut [f32; 3], mut odds: f32) {
    for low in lowest {
        (*low, odds) = if odds < *low { (odds, *low) } else { (*low, odds) };
    }
}
