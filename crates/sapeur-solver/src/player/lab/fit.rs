//! Fitting the network from nothing, by policy iteration: play the training games, fit the network to all of them so
//! far, and play more with the result.

use rayon::prelude::*;
use sapeur_core::{FirstClick, Options, Preset, Random};

use super::Player;
use super::gradient::gradient;
use super::lessons::{Lesson, lessons};
use crate::player::features::CELL_FEATURES;
use crate::player::network::{BOARD_INPUTS, BOARD_LAYER, DOUBTFUL_LAYER, Network, OUTPUT, SAFE_LAYER, WEIGHTS};
use crate::player::tuning::Tuning;
use crate::player::tuning::fitting::{BATCH, EPOCHS, LEARNING_RATE, WEIGHT_DECAY};

/// Fits a player in rounds of so many games, on seeds from 1 up. `report` is told the positions learnt from so far.
pub fn fit(rounds: &[u64], mut report: impl FnMut(usize)) -> Player {
    let (boards, random) = (boards(), &mut Random::from_seed(0));
    let mut player = Player { network: random_network(random), tuning: Tuning::STANDARD };
    let (mut all, mut seeds) = (Vec::new(), 0..1);
    for games in rounds {
        seeds = seeds.end..seeds.end + games;
        let play = |seed| lessons(&player, &boards[seed as usize % boards.len()], &mut Random::from_seed(seed)).ok();
        all.par_extend(seeds.clone().into_par_iter().filter_map(play).flatten_iter());
        descend(&mut player, &all, random);
        report(all.len());
    }
    player
}

/// The boards that are played in turn. Small ones come more often, because they have few guesses.
fn boards() -> Vec<Options> {
    let shares = [
        (Preset::Expert.options(), 5),
        (Options { first_click: FirstClick::Opening, ..Preset::Expert.options() }, 2),
        (Options::new(16, 16, 40), 4),
        (Options::new(9, 9, 10), 8),
        (Options::new(24, 20, 122), 1),
        (Options::new(12, 10, 24), 2),
    ];
    shares.into_iter().flat_map(|(options, share)| std::iter::repeat_n(options, share)).collect()
}

/// One whose values are all near 0, so that it starts by taking the safest cell.
pub(super) fn random_network(random: &mut Random) -> Network {
    let mut weights = vec![0.0; WEIGHTS];
    let layers = [(DOUBTFUL_LAYER, CELL_FEATURES), (SAFE_LAYER, CELL_FEATURES), (BOARD_LAYER, BOARD_INPUTS)];
    for (part, inputs) in layers.into_iter().chain([(OUTPUT, 1000)]) {
        let spread = (2.0 / inputs as f32).sqrt();
        weights[part].fill_with(|| spread * (random.below(2001) as f32 / 1000.0 - 1.0));
    }
    Network { weights }
}

/// Gradient descent by Adam, with weight decay and a rate that falls to 0.
fn descend(player: &mut Player, lessons: &[Lesson], random: &mut Random) {
    let (mut momentum, mut square) = (vec![0.0f32; WEIGHTS], vec![0.0f32; WEIGHTS]);
    let mut order = Vec::from_iter(lessons);
    let (steps, mut step, mut filled) = (EPOCHS * lessons.len().div_ceil(BATCH), 0, 0.0);
    for _ in 0..EPOCHS {
        for batch in random.sample(&mut order, lessons.len()).chunks(BATCH) {
            // The parts are the same for any number of threads, so the sums round the same.
            let parts: Vec<_> = batch.par_chunks(8).map(|lessons| gradient(player, lessons)).collect();
            let rate = LEARNING_RATE * (steps - step) as f32 / steps as f32;
            (step, filled) = (step + 1, 0.999 * filled + 0.001);
            for (index, weight) in player.network.weights.iter_mut().enumerate() {
                let gradient: f32 = parts.iter().map(|part| part[index]).sum();
                momentum[index] += 0.1 * (gradient - momentum[index]);
                square[index] += 0.001 * (gradient * gradient - square[index]);
                *weight -= rate * (momentum[index] / ((square[index] / filled).sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
            }
        }
    }
}
