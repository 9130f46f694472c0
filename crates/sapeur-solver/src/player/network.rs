//! A small neural network that judges a position by its [`Features`].
//!
//! One layer looks at each doubtful cell, and another at each safe one. What they find is pooled three ways: the sum
//! over the doubtful cells is the trouble that lies ahead, their maximum is the best guess on offer, and the sum over
//! the safe cells is how surely play goes on. The first adds straight to the value, so that cells far from a guess
//! cancel out on a board of any size. The others go through one more layer, with the features of the whole board.
//!
//! It only adds, multiplies, divides and compares, in a fixed order, so it rounds alike on every platform.

use std::ops::Range;

use super::features::{BOARD_FEATURES, CELL_FEATURES, Features};

/// The units of a layer that looks at cells, and of the last layer. They are set by time.
pub(super) const CELL_UNITS: usize = 16;
pub(super) const BOARD_UNITS: usize = 32;
pub(super) const BOARD_INPUTS: usize = BOARD_FEATURES + 2 * CELL_UNITS;

/// Where each part's weights are. A layer has a row for each input.
pub(super) const DOUBTFUL_LAYER: Range<usize> = 0..CELL_FEATURES * CELL_UNITS;
pub(super) const SAFE_LAYER: Range<usize> = after(DOUBTFUL_LAYER, CELL_FEATURES * CELL_UNITS);
pub(super) const BOARD_LAYER: Range<usize> = after(SAFE_LAYER, BOARD_INPUTS * BOARD_UNITS);
pub(super) const OUTPUT: Range<usize> = after(BOARD_LAYER, BOARD_UNITS + CELL_UNITS + BOARD_FEATURES);
#[cfg(feature = "lab")]
pub(super) const WEIGHTS: usize = OUTPUT.end;

/// These keep all the weights about as large, so that one learning rate suits them.
pub(super) const SUM_SCALE: f32 = 0.1;
pub(super) const OUTPUT_SCALE: f32 = 0.1;

const fn after(part: Range<usize>, len: usize) -> Range<usize> {
    part.end..part.end + len
}

#[derive(Clone, Debug)]
pub(super) struct Network {
    pub(super) weights: Vec<f32>,
}

/// What the layers made of a position.
pub(super) struct Activations {
    /// Over the doubtful cells.
    pub(super) sum: [f32; CELL_UNITS],
    /// The board's features, the maximum over the doubtful cells, and the sum over the safe cells brought under 1.
    pub(super) inputs: [f32; BOARD_INPUTS],
    pub(super) board: [f32; BOARD_UNITS],
}

impl Activations {
    /// What the output weighs.
    pub(super) fn outputs(&self) -> impl Iterator<Item = f32> {
        let sum = self.sum.iter().map(|sum| sum * SUM_SCALE);
        self.board.into_iter().chain(sum).chain(self.inputs[..BOARD_FEATURES].iter().copied())
    }
}

impl Network {
    /// From little-endian floats.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        Self { weights: bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect() }
    }

    pub(super) fn activations(&self, features: &Features) -> Activations {
        let [mut sum, mut most, mut safe] = [[0.0; CELL_UNITS]; 3];
        for cell in &features.doubtful {
            let units: [f32; CELL_UNITS] = layer(&self.weights[DOUBTFUL_LAYER], cell);
            sum = std::array::from_fn(|unit| sum[unit] + units[unit]);
            most = std::array::from_fn(|unit| larger(most[unit], units[unit]));
        }
        for cell in &features.safe {
            let units: [f32; CELL_UNITS] = layer(&self.weights[SAFE_LAYER], cell);
            safe = std::array::from_fn(|unit| safe[unit] + units[unit]);
        }
        let mut inputs = [0.0; BOARD_INPUTS];
        inputs[..BOARD_FEATURES].copy_from_slice(&features.board);
        inputs[BOARD_FEATURES..][..CELL_UNITS].copy_from_slice(&most);
        inputs[BOARD_FEATURES + CELL_UNITS..].copy_from_slice(&safe.map(|sum| sum / (1.0 + sum)));
        Activations { sum, inputs, board: layer(&self.weights[BOARD_LAYER], &inputs) }
    }

    /// Only differences between values mean anything: 0.01 more is a hundredth more of the games won.
    pub(super) fn value(&self, activations: &Activations) -> f64 {
        let terms = activations.outputs().zip(&self.weights[OUTPUT]).map(|(output, weight)| output * weight);
        f64::from(terms.sum::<f32>() * OUTPUT_SCALE)
    }
}

/// A layer of rectified linear units.
#[inline]
pub(super) fn layer<const INPUTS: usize, const UNITS: usize>(weights: &[f32], inputs: &[f32; INPUTS]) -> [f32; UNITS] {
    let mut sums = [0.0; UNITS];
    for (row, input) in weights.as_chunks::<UNITS>().0[..INPUTS].iter().zip(inputs) {
        sums = std::array::from_fn(|unit| sums[unit] + row[unit] * input);
    }
    sums.map(|sum| larger(sum, 0.0))
}

/// Unlike `f32::max`, this is one instruction, and the same on every platform for zeros of either sign.
#[inline]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
