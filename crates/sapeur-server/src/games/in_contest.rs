//! What a game knows and does as part of a contest. It never has to ask the contest whether it may take a move.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use sapeur_core::{Board, Cell, Move, Options};
use serde::{Deserialize, Serialize};

use super::{Batch, Game, GameError, Games, NewGame};
use crate::id::WatchId;
use crate::limits::{Allowance, Client};
use crate::store;

/// A game's place in a contest. It is stored in logs, so never reorder its fields.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Membership {
    pub contest: WatchId,
    /// The entrant's number.
    pub entrant: u32,
    pub board: u32,
    pub hints: bool,
    /// By the system clock. The organiser may close the contest sooner.
    pub closes_at_ms: Option<u64>,
    /// An invited entrant's own limits.
    pub allowance: Option<Allowance>,
}

/// What a game adds to its entrant's standing. It is stored too.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct GameResult {
    pub is_over: bool,
    pub won: bool,
    /// The safe cells opened.
    pub opened: u32,
    pub elapsed_ms: u64,
}

/// A game's result as it stood at one moment.
#[derive(Clone, Copy)]
pub struct TimedResult {
    result: GameResult,
    taken: Instant,
    /// The length of the game's log then.
    pub stored_bytes: usize,
}

impl TimedResult {
    /// The result if no move has been made since.
    pub fn now(self) -> GameResult {
        let Self { result, taken, .. } = self;
        let since_ms = if result.is_over { 0 } else { taken.elapsed().as_millis() as u64 };
        GameResult { elapsed_ms: result.elapsed_ms + since_ms, ..result }
    }
}

/// The boards, by entrant, of one contest's games that this server has written to.
#[derive(Default)]
pub struct ChangedGames(Mutex<HashMap<u32, BTreeSet<u32>>>);

impl ChangedGames {
    pub fn take(&self, entrant: u32) -> BTreeSet<u32> {
        self.0.lock().remove(&entrant).unwrap_or_default()
    }

    pub fn any(&self) -> bool {
        !self.0.lock().is_empty()
    }
}

impl Game {
    /// Holds a batch that is about to be played to the contest's rules: the server's time, and no pause.
    pub(super) fn admit_to_contest(&self, batch: &mut Batch) -> Result<(), GameError> {
        let Some(membership) = self.contest.filter(|_| !batch.moves.is_empty()) else { return Ok(()) };
        let is_late =
            self.core.still_playing() && membership.closes_at_ms.is_some_and(|at_ms| store::now_ms() >= at_ms);
        if self.stopped || is_late {
            return Err(GameError::Stopped);
        }
        if batch.moves.iter().any(|action| matches!(action, Move::Pause | Move::Resume)) {
            return Err(GameError::NoPause);
        }
        batch.ago_ms.clear();
        Ok(())
    }
}

impl Games {
    /// Makes a contest's game with its start open and its clock running, and says whether no other server had. The
    /// caller makes sure that this one has not.
    pub async fn create_in_contest(
        &self,
        client: Client,
        id: WatchId,
        options: Options,
        membership: Membership,
        board: Board,
        start: Cell,
    ) -> Result<bool, GameError> {
        let mut game = Game::new(&NewGame { options, layout: None, start: None })?;
        game.enter(membership)?;
        game.lay(board)?;
        game.start(start)?;
        self.add(client, id, game).await
    }

    pub async fn read_result(&self, client: Client, id: WatchId) -> Result<TimedResult, GameError> {
        let read = |game: &mut Game| {
            let (core, elapsed_ms) = (&game.core, game.times_at(game.now_ms()).elapsed_ms);
            let (is_over, won, opened) = (!core.still_playing(), core.victory(), core.view().opened() as u32);
            let result = GameResult { is_over, won, opened, elapsed_ms };
            Ok(TimedResult { result, taken: Instant::now(), stored_bytes: game.stored_bytes() })
        };
        self.with(client, id, read).await
    }

    /// Ends a contest's game, if it is in progress, as it stood at that time by the system clock.
    pub async fn stop(&self, client: Client, id: WatchId, at_ms: u64) -> Result<(), GameError> {
        let stop = |game: &mut Game| {
            if game.core.still_playing() {
                game.stop(game.now_ms().saturating_sub(store::now_ms().saturating_sub(at_ms)))?;
            }
            Ok(())
        };
        self.with(client, id, stop).await
    }

    /// Notes each game of that contest that this server writes to, for as long as the notes are held.
    pub fn follow_contest(&self, contest: WatchId) -> Arc<ChangedGames> {
        let (changed, followed) = (Arc::default(), &mut *self.followed_contests.lock());
        followed.retain(|_, changed| changed.strong_count() > 0);
        followed.insert(contest, Arc::downgrade(&changed));
        changed
    }

    /// Called with the game locked and before its commit, so that whoever acts on the note sees that commit, even if
    /// this request is dropped.
    pub(super) fn note_change(&self, game: &Game) {
        let Some(membership) = game.contest else { return };
        let followed = self.followed_contests.lock().get(&membership.contest).and_then(std::sync::Weak::upgrade);
        match followed {
            Some(changed) => changed.0.lock().entry(membership.entrant).or_default().insert(membership.board),
            None => self.unfollowed_contests.lock().insert(membership.contest),
        };
    }

    /// The contests that were not followed when their games were written to, since the last call.
    pub fn take_unfollowed_contests(&self) -> HashSet<WatchId> {
        std::mem::take(&mut self.unfollowed_contests.lock())
    }

    /// Remembers that requests for that game or entrant are an invited entrant's, if they are.
    pub fn note_allowance(&self, key: WatchId, allowance: Option<Allowance>) {
        if let Some(allowance) = allowance {
            self.allowances.lock().put(key, allowance);
        }
    }

    /// The invited entrant whose game or secret has that key, if one was seen of late.
    pub fn allowance(&self, key: WatchId) -> Option<Allowance> {
        self.allowances.lock().get(&key).copied()
    }
}
