//! Where a player loses its games, and how much of that a better guess would save.

use std::ops::Range;

use rayon::prelude::*;
use sapeur_core::{Options, Random};

use super::game::{Game, unlimited};
use super::{Estimate, Player};
use crate::budget::Halt;
use crate::player::playout::Playouts;
use crate::player::{Choice, Why};

/// The stages of a game. The first three have the look-ahead's guesses, by how much of the board is decided.
pub const STAGES: [&str; 5] = ["Under 5% decided", "5% to 75%", "Over 75%", "Unavoidable 50/50s", "Exact endgame"];

/// One stage's part in the games, as shares of them all.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The games lost there.
    pub lost: Estimate,
    /// The games that would be won as well, if each guess there were chosen with effort.
    pub gain: Estimate,
}

/// Plays a game for each seed. With effort, each of the look-ahead's guesses is played out twice over: it is chosen
/// again by one run, and that choice is scored by the other.
pub fn losses(player: &Player, options: &Options, seeds: Range<u64>, effort: u8) -> [Stage; STAGES.len()] {
    let games: Vec<_> = seeds.into_par_iter().filter_map(|seed| play(player, options, seed, effort).ok()).collect();
    std::array::from_fn(|stage| {
        let [lost, gain] = [0, 1].map(|kind| games.iter().map(|game| game[stage][kind]).collect());
        Stage { lost, gain }
    })
}

/// One game's loss and gain in each stage.
fn play(player: &Player, options: &Options, seed: u64, effort: u8) -> Result<[[f64; 2]; STAGES.len()], Halt> {
    let (random, mut stages) = (&mut Random::from_seed(seed), [[0.0; 2]; STAGES.len()]);
    let (mut game, mut playouts) = (Game::new(options, random)?, Playouts::new(player));
    while !game.is_cleared {
        let choice = playouts.guess(&mut game.knowledge, &mut unlimited())?;
        if let Some(chance) = choice.guess.win_chance {
            stages[4][0] = game.survival * (1.0 - chance);
            break;
        }
        let decided = 1.0 - game.knowledge.unknown as f64 / game.knowledge.grid.area() as f64;
        let by_look_ahead = usize::from(decided >= 0.05) + usize::from(decided > 0.75);
        let [lost, gained] = &mut stages[if choice.guess.why == Why::FiftyFifty { 3 } else { by_look_ahead }];
        *lost += game.survival * choice.probability;
        if effort > 0 && choice.close.len() > 1 {
            *gained += game.survival * gain(player, &mut game, &choice, effort, random)?;
        }
        game.play(&choice)?;
    }
    Ok(stages)
}

fn gain(player: &Player, game: &mut Game, choice: &Choice, effort: u8, random: &mut Random) -> Result<f64, Halt> {
    let [one, other] = [(); 2].map(|()| player.play_out(&mut game.knowledge, choice, effort, random));
    let (one, other) = one.zip(other).ok_or(Halt::TooComplex)?;
    let gain = |choosing, scoring: &[Estimate]| scoring[player.ranking(choice, choosing)[0]].mean() - scoring[0].mean();
    Ok((gain(&one, &other) + gain(&other, &one)) / 2.0)
}
