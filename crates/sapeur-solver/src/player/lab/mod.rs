//! The tools that fit and measure the player. `examples/lab.rs` has their commands.
//!
//! Each gives the same result for the same seeds, on any platform and with any number of threads.

mod compare;
mod fit;
mod game;
mod gradient;
mod lessons;
mod losses;

pub use compare::{Comparison, compare};
pub use fit::fit;
pub use losses::{STAGES, Stage, losses};

pub use super::Player;
pub use super::estimate::Estimate;
use super::network::{Network, WEIGHTS};
pub use super::tuning::Tuning;
pub use super::tuning::fitting::ROUNDS;
pub use crate::generate::densities::{Densities, densities, tightest_sizes};

impl Player {
    /// From the bytes of [`Self::weights`], if they are as many as the network has.
    pub fn new(weights: &[u8], tuning: Tuning) -> Option<Self> {
        (weights.len() == 4 * WEIGHTS).then(|| Self { network: Network::from_bytes(weights), tuning })
    }

    /// The network, as the file that the solver embeds.
    pub fn weights(&self) -> Vec<u8> {
        self.network.weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }
}
