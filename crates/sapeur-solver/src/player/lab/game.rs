//! A game in which no guess kills, as in a [playout](crate::player::playout), taken a guess at a time.

use sapeur_core::{FirstClick, Options, Random, View};

use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::Knowledge;
use crate::player::deal::Deal;
use crate::player::{Choice, start};

pub(super) struct Game {
    pub(super) knowledge: Knowledge,
    /// The chance that the guesses so far were all safe.
    pub(super) survival: f64,
    pub(super) is_cleared: bool,
    deal: Deal,
    counter: Counter,
}

impl Game {
    /// After the first click, which is safe or an opening.
    pub(super) fn new(options: &Options, random: &mut Random) -> Result<Self, Halt> {
        let size = options.check().map_err(|_| Halt::Total)?;
        let mut knowledge = Knowledge::new(&View::new(size, options.mines, []).map_err(|_| Halt::Total)?, false);
        let first = knowledge.grid.spot(start(size, options.first_click));
        knowledge.mark(first, false);
        if options.first_click == FirstClick::Opening {
            knowledge.free(first).for_each(|spot| knowledge.mark(spot, false));
        }
        let mut counter = Counter::default();
        let mut deal = Deal::new(&mut counter, &mut knowledge, random, &mut unlimited())?;
        let (_, is_cleared) = deal.open(&mut counter, &mut knowledge, first, &mut unlimited())?;
        Ok(Self { knowledge, survival: 1.0, is_cleared, deal, counter })
    }

    pub(super) fn play(&mut self, choice: &Choice) -> Result<(), Halt> {
        self.survival *= 1.0 - choice.probability;
        (_, self.is_cleared) = self.deal.open(&mut self.counter, &mut self.knowledge, choice.spot, &mut unlimited())?;
        Ok(())
    }

    /// Another layout for the position.
    pub(super) fn deal(&mut self, random: &mut Random) -> Result<Deal, Halt> {
        Deal::new(&mut self.counter, &mut self.knowledge, random, &mut unlimited())
    }
}

pub(super) fn unlimited() -> Budget {
    Budget(u64::MAX)
}
