//! The training games: positions that need a guess, and how several guesses in each came out when played on.

use sapeur_core::{Options, Random};

use super::Player;
use super::game::{Game, unlimited};
use crate::budget::Halt;
use crate::count::Counter;
use crate::deduce::Knowledge;
use crate::player::fifty_fifty::{self, Assessment};
use crate::player::lookahead::LookAhead;
use crate::player::playout::Playouts;
use crate::player::tuning::fitting::{BEST, DEALS, FEWEST_LAYOUTS, OTHERS};
use crate::player::{Survey, Why};

pub(super) struct Lesson {
    pub(super) knowledge: Knowledge,
    pub(super) trials: Vec<Trial>,
}

/// A guess, with the number that it showed and the game's score on each deal, given that it was safe.
pub(super) struct Trial {
    pub(super) spot: usize,
    pub(super) numbers: [u8; DEALS],
    pub(super) scores: [f32; DEALS],
}

/// The lessons of one game, which ends as often as a real one so that each stage has its due weight.
pub(super) fn lessons(player: &Player, options: &Options, random: &mut Random) -> Result<Vec<Lesson>, Halt> {
    let (quick, player) = (player.with(player.tuning.quick()), &player.with(player.tuning.wide()));
    let (mut playouts, budget) = (Playouts::new(&quick), &mut unlimited());
    let (mut game, mut lessons) = (Game::new(options, random)?, Vec::new());
    let luck = f64::from(random.below(1000)) / 1000.0;
    while !game.is_cleared && game.survival > luck {
        let choice = playouts.guess(&mut game.knowledge, budget)?;
        if choice.guess.why == Why::Endgame {
            break;
        }
        let spots = guesses(player, &mut playouts.counter, &mut game.knowledge, random);
        let untried = |spot| Trial { spot, numbers: [0; DEALS], scores: [0.0; DEALS] };
        let mut trials = Vec::from_iter(spots.into_iter().map(untried));
        if trials.len() > 1 {
            for index in 0..DEALS {
                let deal = game.deal(random)?;
                for trial in &mut trials {
                    let (number, score) = playouts.play(&game.knowledge, trial.spot, &deal, budget)?;
                    (trial.numbers[index], trial.scores[index]) = (number, score as f32);
                }
            }
            lessons.push(Lesson { knowledge: game.knowledge.clone(), trials });
        }
        game.play(&choice)?;
    }
    Ok(lessons)
}

fn guesses(player: &Player, counter: &mut Counter, knowledge: &mut Knowledge, random: &mut Random) -> Vec<usize> {
    let prospects = look_ahead(player, counter, knowledge, |look, knowledge, _| look.prospects(knowledge));
    let mut spots = Vec::from_iter(prospects.iter().flatten().map(|prospect| prospect.spot));
    let mut others = spots.split_off(BEST.min(spots.len()));
    others.truncate(12);
    spots.extend(random.sample(&mut others, OTHERS));
    spots
}

/// Does some work with the look-ahead for a position, unless the player would not use one there.
pub(super) fn look_ahead<T>(
    player: &Player,
    counter: &mut Counter,
    knowledge: &mut Knowledge,
    work: impl FnOnce(&mut LookAhead, &Knowledge, &Survey) -> T,
) -> Option<T> {
    let budget = &mut unlimited();
    let survey = Survey::new(counter, knowledge, budget).ok()?;
    if survey.layouts.to_f64() < FEWEST_LAYOUTS {
        return None;
    }
    match fifty_fifty::weigh(counter, knowledge, &survey, &player.tuning, budget) {
        Assessment::Unavoidable { .. } => None,
        Assessment::Possible { bonus } => {
            Some(work(&mut LookAhead::new(player, counter, knowledge, &survey, &bonus, budget), knowledge, &survey))
        }
    }
}
