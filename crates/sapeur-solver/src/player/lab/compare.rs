//! How much more one player wins than another.
//!
//! Both play one game for as long as they guess alike, which adds nothing to the difference. From the first position
//! in which they do not, each plays on by itself, on the same deals.

use std::ops::Range;

use rayon::prelude::*;
use sapeur_core::{Options, Random};

use super::game::{Game, unlimited};
use super::{Estimate, Player};
use crate::budget::Halt;
use crate::player::playout::Playouts;

/// The deals that are played from where the players part.
const DEALS: u32 = 2;

/// What a paired comparison found.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The first player's share of games won.
    pub win_rate: Estimate,
    /// That share less the second player's.
    pub difference: Estimate,
    /// The games in which they did not guess alike.
    pub parted: usize,
}

/// Compares two players over a game for each seed. A game with a position that is too complex is left out.
pub fn compare(players: [&Player; 2], options: &Options, seeds: Range<u64>) -> Comparison {
    let games: Vec<_> = seeds.into_par_iter().filter_map(|seed| scores(players, options, seed).ok()).collect();
    Comparison {
        win_rate: games.iter().map(|([one, _], _)| *one).collect(),
        difference: games.iter().map(|([one, other], _)| one - other).collect(),
        parted: games.iter().filter(|(_, parted)| *parted).count(),
    }
}

/// Each player's score, and whether they parted.
fn scores(players: [&Player; 2], options: &Options, seed: u64) -> Result<([f64; 2], bool), Halt> {
    let (random, budget) = (&mut Random::from_seed(seed), &mut unlimited());
    let (mut game, mut playouts) = (Game::new(options, random)?, players.map(Playouts::new));
    while !game.is_cleared {
        let [one, other] = playouts.each_mut().map(|playouts| playouts.guess(&mut game.knowledge, budget));
        let choices = [one?, other?];
        if let [Some(one), Some(other)] = choices.each_ref().map(|choice| choice.guess.win_chance) {
            return Ok(([one, other].map(|chance| game.survival * chance), false));
        }
        if choices[0].spot == choices[1].spot {
            game.play(&choices[0])?;
            continue;
        }
        let mut scores = [0.0; 2];
        for _ in 0..DEALS {
            let deal = game.deal(random)?;
            for ((score, playouts), choice) in scores.iter_mut().zip(&mut playouts).zip(&choices) {
                *score += (1.0 - choice.probability) * playouts.play(&game.knowledge, choice.spot, &deal, budget)?.1;
            }
        }
        return Ok((scores.map(|score| game.survival * score / f64::from(DEALS)), true));
    }
    Ok(([game.survival; 2], false))
}
