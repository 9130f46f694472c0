//! What a lesson says about each of the network's weights.
//!
//! The look-ahead should score each guess in proportion to its chance of winning. So a guess's *error* on a deal is how
//! far its share of the deal's scores falls short of its share of the look-ahead's, once the luck of the numbers shown
//! is allowed for. What all the guesses have in common, such as a 50/50 far away, is no error and teaches nothing.

use super::Player;
use super::lessons::{Lesson, look_ahead};
use crate::count::Counter;
use crate::player::features::{BOARD_FEATURES, Features};
use crate::player::network::{
    Activations, BOARD_LAYER, BOARD_UNITS, CELL_UNITS, DOUBTFUL_LAYER, Network, OUTPUT, SAFE_LAYER, SUM_SCALE, WEIGHTS,
    layer,
};
use crate::player::tuning::fitting::{DEALS, SHOWN_SHARE};

/// A guess of a lesson, as the network sees it now.
struct Judged {
    safety: f64,
    worth: f64,
    cases: Vec<Case>,
}

struct Case {
    number: u8,
    chance: f64,
    features: Features,
    activations: Activations,
    value: f64,
    error: f64,
}

/// The sum of the lessons' gradients.
pub(super) fn gradient(player: &Player, lessons: &[&Lesson]) -> Vec<f32> {
    let (mut gradient, mut counter) = (vec![0.0; WEIGHTS], Counter::default());
    for lesson in lessons {
        let Some(mut guesses) = judge(player, &mut counter, lesson) else { continue };
        find_errors(lesson, &mut guesses);
        for case in guesses.iter().flat_map(|guess| &guess.cases).filter(|case| case.error.abs() > 1e-4) {
            propagate(&player.network, &case.features, &case.activations, case.error as f32, &mut gradient);
        }
    }
    gradient
}

fn judge(player: &Player, counter: &mut Counter, lesson: &Lesson) -> Option<Vec<Judged>> {
    look_ahead(player, counter, &mut lesson.knowledge.clone(), |look, knowledge, survey| {
        let judge = |spot: usize| {
            let mut cases = Vec::new();
            let keep = |number, chance, features: &Features| {
                let activations = player.network.activations(features);
                let value = player.network.value(&activations);
                cases.push(Case { number, chance, features: features.clone(), activations, value, error: 0.0 });
            };
            look.cases(knowledge, spot, 1.0, keep).ok()?;
            Some(Judged { safety: 1.0 - survey.odds[spot], worth: look.worth(&survey.odds, spot), cases })
        };
        lesson.trials.iter().map(|trial| trial.spot).map(judge).collect()
    })?
}

/// Shares each guess's errors among its cases.
fn find_errors(lesson: &Lesson, guesses: &mut [Judged]) {
    let each = |of: &dyn Fn(usize) -> f64| Vec::from_iter((0..lesson.trials.len()).map(of));
    let values = each(&|guess| guesses[guess].cases.iter().map(|case| case.chance * case.value).sum());
    let predicted = each(&|guess| guesses[guess].worth * (1.0 + values[guess] - mean(&values)));
    let scores: [_; DEALS] =
        std::array::from_fn(|deal| each(&|guess| guesses[guess].safety * f64::from(lesson.trials[guess].scores[deal])));
    let scales = scores.each_ref().map(|scores| mean(scores) / mean(&predicted));

    for (deal, scores) in scores.iter().enumerate() {
        let is_shown = |guess: usize, case: &Case| case.number == lesson.trials[guess].numbers[deal];
        let luck = each(&|guess| {
            let shown = guesses[guess].cases.iter().find(|case| is_shown(guess, case));
            shown.map_or(0.0, |case| guesses[guess].worth * (case.value - values[guess]))
        });
        // Luck is scaled by the other deals, since this one's scale depends on it.
        let luck_scale = (scales.iter().sum::<f64>() - scales[deal]) / (DEALS - 1) as f64;
        for (guess, judged) in guesses.iter_mut().enumerate() {
            let error = scales[deal] * predicted[guess] + luck_scale * (luck[guess] - mean(&luck)) - scores[guess];
            for case in &mut judged.cases {
                case.error += if is_shown(guess, case) { SHOWN_SHARE * error } else { 0.0 };
                case.error += (1.0 - SHOWN_SHARE) * case.chance * error;
            }
        }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Backpropagation: adds the gradient of a position's value, times `error`, but for the output's constant scale.
fn propagate(network: &Network, features: &Features, activations: &Activations, error: f32, gradient: &mut [f32]) {
    let (weights, output) = (&network.weights, &network.weights[OUTPUT]);
    gradient[OUTPUT].iter_mut().zip(activations.outputs()).for_each(|(total, output)| *total += error * output);
    let board: [f32; BOARD_UNITS] = if_active(&activations.board, |unit| error * output[unit]);
    add_products(&mut gradient[BOARD_LAYER], &activations.inputs, &board);

    let rows = weights[BOARD_LAYER].as_chunks::<BOARD_UNITS>().0;
    let input_error = |input: usize| rows[input].iter().zip(&board).map(|(weight, error)| weight * error).sum::<f32>();
    // The error of a maximum goes to the first cell that reaches it.
    let mut unclaimed: [f32; CELL_UNITS] = std::array::from_fn(|unit| input_error(BOARD_FEATURES + unit));
    for cell in &features.doubtful {
        let units: [f32; CELL_UNITS] = layer(&weights[DOUBTFUL_LAYER], cell);
        let is_maximum = |unit: usize| units[unit] == activations.inputs[BOARD_FEATURES + unit];
        let claimed: [f32; CELL_UNITS] =
            std::array::from_fn(|unit| if is_maximum(unit) { unclaimed[unit] } else { 0.0 });
        unclaimed = std::array::from_fn(|unit| unclaimed[unit] - claimed[unit]);
        let errors = if_active(&units, |unit| error * SUM_SCALE * output[BOARD_UNITS + unit] + claimed[unit]);
        add_products(&mut gradient[DOUBTFUL_LAYER], cell, &errors);
    }

    let safe: [f32; CELL_UNITS] = std::array::from_fn(|unit| {
        let input = BOARD_FEATURES + CELL_UNITS + unit;
        let room = 1.0 - activations.inputs[input];
        input_error(input) * room * room
    });
    for cell in &features.safe {
        let units: [f32; CELL_UNITS] = layer(&weights[SAFE_LAYER], cell);
        add_products(&mut gradient[SAFE_LAYER], cell, &if_active(&units, |unit| safe[unit]));
    }
}

/// The errors of the units that are on, and 0 for the others.
fn if_active<const UNITS: usize>(units: &[f32; UNITS], error: impl Fn(usize) -> f32) -> [f32; UNITS] {
    let errors: [f32; UNITS] = std::array::from_fn(error);
    std::array::from_fn(|unit| if units[unit] > 0.0 { errors[unit] } else { 0.0 })
}

fn add_products<const INPUTS: usize, const UNITS: usize>(
    layer: &mut [f32],
    inputs: &[f32; INPUTS],
    errors: &[f32; UNITS],
) {
    for (row, input) in layer.as_chunks_mut::<UNITS>().0[..INPUTS].iter_mut().zip(inputs) {
        *row = std::array::from_fn(|unit| row[unit] + input * errors[unit]);
    }
}

#[cfg(test)]
mod tests {
    use sapeur_core::Random;

    use super::*;
    use crate::player::lab::fit::random_network;
    use crate::player::network::OUTPUT_SCALE;

    #[test]
    fn the_gradient_is_the_slope_of_the_value() {
        let random = &mut Random::from_seed(1);
        let network = random_network(random);
        let mut number = |_| random.below(1000) as f32 / 500.0 - 1.0;
        let cells = Vec::from_iter((0..8).map(|_| std::array::from_fn(&mut number)));
        let board = std::array::from_fn(number);
        let features = Features { doubtful: cells[..5].into(), safe: cells[5..].into(), board, progress: true };
        let mut gradient = vec![0.0; WEIGHTS];
        propagate(&network, &features, &network.activations(&features), OUTPUT_SCALE, &mut gradient);

        for part in [DOUBTFUL_LAYER, SAFE_LAYER, BOARD_LAYER, OUTPUT] {
            let value = |index: usize, step: f32| {
                let mut network = network.clone();
                network.weights[index] += step;
                network.value(&network.activations(&features))
            };
            let miss =
                |index| ((value(index, 0.001) - value(index, -0.001)) / 0.002 - f64::from(gradient[index])).abs();
            let size: f64 = part.clone().map(|index| f64::from(gradient[index]).abs()).sum();
            assert!(part.clone().map(miss).sum::<f64>() < 0.02 * size, "{part:?}");
        }
    }
}
