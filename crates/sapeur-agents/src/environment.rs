use sapeur_core::{Move, Options, Random, Refusal, State, Status, View};
use sapeur_solver::{Grade, LayError, grade_reveal, minelayer};
use serde::Deserialize;

/// What a step earns. Each adds up to 1 in a win, however the game was played, and to less in any other episode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    /// The share of the safe cells that the step opened, and −1 for a loss.
    #[default]
    Progress,
    /// 1 for a win, and −1 for a loss.
    WinLose,
    /// 1 for a win, and nothing else.
    Win,
}

/// What came of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// What it earned.
    pub reward: f64,
    /// Whether the episode is over.
    pub ended: bool,
    /// Whether it is over and won.
    pub won: bool,
    /// Whether the action named no closed cell.
    pub wasted: bool,
}

/// What the solver makes of an action, by what could be known before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// As in a review.
    pub grade: Grade,
    /// Its chance of opening a mine, unless the position is too complex.
    pub risk: Option<f64>,
    /// That chance less the chance of the solver's choice, and never below 0.
    pub regret: Option<f64>,
}

/// One game after another. An action is the [index](sapeur_core::Size::index) of a cell to reveal.
#[derive(Clone, Debug)]
pub struct Environment {
    state: State,
    reward: Reward,
    patience: u32,
    wasted: u32,
    /// The seed, and the number of episodes begun since it was given. With none, the system deals.
    seeded: Option<(u64, u64)>,
}

impl Environment {
    /// One whose episodes are lost at the first wasted action past `patience`. The options' seed is that of the first
    /// episode, which has begun.
    pub fn new(options: Options, reward: Reward, patience: u32) -> Result<Self, LayError> {
        let mut environment =
            Self { state: State::new(minelayer(options)?), reward, patience, wasted: 0, seeded: None };
        environment.reset(options.seed);
        Ok(environment)
    }

    /// Begins an episode. A seed decides it and all that follow, and gives it the board that a game with that seed has.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.seeded = seed.map(|seed| (seed, 0)).or(self.seeded.map(|(seed, episode)| (seed, episode.wrapping_add(1))));
        self.state.reset_with_key(self.seeded.map(|(seed, episode)| Random::key_of(seed, episode)));
        self.wasted = 0;
    }

    /// Reveals that cell. With no cell, or one that is open or off the board, the action is wasted.
    #[inline]
    pub fn step(&mut self, action: Option<usize>) -> Outcome {
        let (size, opened) = (self.view().size(), self.view().opened());
        let wasted = action.is_none_or(|index| !self.make(Move::Reveal(size.cell(index))));
        if wasted {
            self.wasted = self.wasted.saturating_add(1);
            if self.wasted > self.patience {
                self.make(Move::Resign);
            }
        }
        let (status, view) = (self.state.status(), self.view());
        let reward = match (self.reward, status) {
            (Reward::Progress | Reward::WinLose, Status::Lost) => -1.0,
            (Reward::Progress, _) => (view.opened() - opened) as f64 / (size.area() - view.mines()) as f64,
            (Reward::WinLose | Reward::Win, Status::Won) => 1.0,
            (Reward::WinLose | Reward::Win, _) => 0.0,
        };
        Outcome { reward, ended: status.is_over(), won: status == Status::Won, wasted }
    }

    #[inline]
    pub(crate) fn make(&mut self, action: Move) -> bool {
        loop {
            match self.state.apply(action, drop) {
                // Nothing is open yet, so the next episode's board will do as well.
                Err(Refusal::GaveUp) => self.reset(None),
                made => return made.is_ok(),
            }
        }
    }

    /// What that action would deserve, unless it would be wasted.
    pub fn judge(&self, action: usize) -> Option<Verdict> {
        let judged = grade_reveal(&self.state, self.view().size().cell(action))?;
        let grade = judged.grade?;
        let regret = judged.regret.or(matches!(grade, Grade::Safe | Grade::FirstClick).then_some(0.0));
        Some(Verdict { grade, risk: judged.probability, regret })
    }

    /// What the agent sees. It never shows a mine that was not opened.
    #[inline]
    pub fn view(&self) -> &View {
        self.state.view()
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}
