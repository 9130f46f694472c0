//! A served game: the core's game, plus versions, receipts and the log that it is stored as.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use anyhow::{bail, ensure};
use sapeur_core::{Board, Cell, Minesweeper, Move, Options, Refusal, Size, Status};

use super::clock::steady_ms;
use super::entry::{Entry, NextGame, StoredMove};
use super::{Batch, GameError, Membership, Receipt};
use crate::id::{BatchId, NameHash, WatchId};
use crate::limits::MOVES_A_GAME;

/// Room for a usual entry, which is written a few bytes at a time.
const ENTRY_BYTES: usize = 64;

pub struct Game {
    /// The game itself, with its rules and its record.
    pub(super) core: Minesweeper,
    /// Never empty: version 0 is the new game.
    pub(super) versions: Vec<Version>,
    receipts: HashMap<BatchId, Receipt>,
    /// What became of each move of each sender that numbers them.
    senders: HashMap<NameHash, Vec<Option<Refusal>>>,
    /// Everybody who has had a move applied. Those who give no name count as one.
    players: HashSet<Option<NameHash>>,
    pub(super) next: Option<NextGame>,
    pub(super) contest: Option<Membership>,
    /// Whether its contest ended it.
    pub(super) stopped: bool,
    /// The moves sent, refused ones included.
    moves_sent: usize,
    /// How far the game's time is ahead of this server's, if a server with a later clock has played it.
    lead_ms: u64,
    stored_bytes: usize,
    unstored: Vec<u8>,
}

/// What a game is made from.
pub struct NewGame {
    pub options: Options,
    /// The maker's own layout.
    pub layout: Option<Board>,
    /// A cell to open at once.
    pub start: Option<Cell>,
}

/// The game as one change left it.
#[derive(Clone, Copy)]
pub struct Version {
    /// The length of the history.
    pub(super) moves: u32,
    pub status: Status,
    pub times: Times,
    pub paused: bool,
    pub assisted: bool,
    pub ranked: bool,
    pub players: u32,
    pub has_next: bool,
}

/// A reading of the game's clock.
#[derive(Clone, Copy)]
pub struct Times {
    pub elapsed_ms: u64,
    pub paused_ms: u64,
}

impl Game {
    /// A game with no move yet. Its start cell is for the caller to open.
    pub(super) fn new(NewGame { options, layout, start }: &NewGame) -> anyhow::Result<Self> {
        let (at_ms, options) = (steady_ms(), *options);
        let entry = match (layout.as_ref().map(Board::bits), *start) {
            (Some(layout), Some(start)) => Entry::CreatedWithStart { at_ms, options, layout, start },
            (layout, _) => Entry::Created { at_ms, options, layout },
        };
        let mut game = Self::created(&entry)?;
        game.write(&entry)?;
        Ok(game)
    }

    /// The game that a log holds, or why that does not replay.
    pub fn load(log: &[u8]) -> anyhow::Result<Self> {
        let (first, rest) = postcard::take_from_bytes(log)?;
        let mut game = Self::created(&first)?;
        game.stored_bytes = log.len() - rest.len();
        game.replay(rest)?;
        Ok(game)
    }

    /// The contest of the game whose log starts like that, if it has one.
    pub fn contest_in(head: &[u8]) -> Option<WatchId> {
        let (_, rest) = postcard::take_from_bytes::<Entry>(head).ok()?;
        let Entry::InContest(membership) = postcard::from_bytes(rest).ok()? else { return None };
        Some(membership.contest)
    }

    fn created(entry: &Entry) -> anyhow::Result<Self> {
        let board = |options: &Options, bits: &[u8]| Board::from_bits(Size::new(options.width, options.height)?, bits);
        let core = match entry {
            Entry::Created { options, layout: None, .. } => Minesweeper::with_options(*options)?,
            Entry::Created { options, layout: Some(bits), .. } => Minesweeper::from_board(board(options, bits)?),
            Entry::CreatedWithStart { options, layout, start, .. } => {
                Minesweeper::from_board_and_start(board(options, layout)?, *start)
            }
            _ => bail!("it has no beginning"),
        };
        let mut game = Self {
            core: core.with_search(sapeur_solver::search_no_guess),
            versions: Vec::new(),
            receipts: HashMap::new(),
            senders: HashMap::new(),
            players: HashSet::new(),
            next: None,
            contest: None,
            stopped: false,
            moves_sent: 0,
            lead_ms: 0,
            stored_bytes: 0,
            unstored: Vec::new(),
        };
        game.add_version(0);
        Ok(game)
    }

    /// Plays the part of the stored log that follows what this game has seen.
    pub(super) fn replay(&mut self, mut log: &[u8]) -> anyhow::Result<()> {
        self.stored_bytes += log.len();
        while !log.is_empty() {
            let entry;
            (entry, log) = postcard::take_from_bytes(log)?;
            match entry {
                Entry::Created { .. } | Entry::CreatedWithStart { .. } => bail!("it begins twice"),
                Entry::Laid(bits) => self.core.lay(Board::from_bits(self.core.view().size(), &bits)?)?,
                Entry::Started { at_ms, start } => self.apply_start(start, at_ms)?,
                Entry::Moves { at_ms, batch_id: id, moves } => {
                    self.replay_batch(moves, Batch { id, ..Batch::default() }, at_ms)?;
                }
                Entry::DetailedMoves { at_ms, batch_id: id, sender, player, moves, ago_ms } => {
                    self.replay_batch(moves, Batch { id, sender, player, ago_ms, ..Batch::default() }, at_ms)?;
                }
                Entry::Next { at_ms, next } => self.apply_next(next, at_ms),
                Entry::InContest(membership) => self.contest = Some(membership),
                Entry::Stopped { at_ms } => self.apply_stop(at_ms)?,
                Entry::Assisted { at_ms } => self.apply_help(at_ms),
            }
        }
        // Otherwise a game would stand still until this server's clock had caught up with it.
        self.lead_ms = self.lead_ms.max(self.core.record().latest_ms().saturating_sub(steady_ms()));
        Ok(())
    }

    fn replay_batch(&mut self, moves: Vec<StoredMove>, rest: Batch, at_ms: u64) -> anyhow::Result<()> {
        let batch = Batch { moves: moves.into_iter().map(|stored| stored.0).collect(), ..rest };
        ensure!(self.start_needing_mines(&batch.moves).is_none(), "its first reveal has no layout");
        self.apply(&batch, at_ms).map(drop)
    }

    /// Takes out of a batch the moves that its sender has sent before, and tells what became of them.
    pub(super) fn skip_played(&self, batch: &mut Batch) -> Result<Vec<Option<Refusal>>, GameError> {
        let played = batch.sender.and_then(|sender| self.senders.get(&sender)).map_or(&[][..], Vec::as_slice);
        // Moves that come after the end are not kept, so from then on no gap can be told.
        if batch.first_move > played.len() && self.core.still_playing() {
            return Err(GameError::MovesMissing { received: played.len() });
        }
        let repeated: Vec<_> = played.iter().skip(batch.first_move).take(batch.moves.len()).copied().collect();
        batch.skip(repeated.len());
        Ok(repeated)
    }

    /// The receipt of a batch that needs no playing: a repeat, an empty one, or one that comes after the end.
    pub(super) fn answer_unplayed(&self, batch: &mut Batch) -> Result<Option<Receipt>, GameError> {
        if let Some(receipt) = batch.id.and_then(|id| self.receipts.get(&id)) {
            return Ok(Some(receipt.clone()));
        }
        self.admit_to_contest(batch)?;
        if batch.if_version.is_some_and(|version| version != self.version()) {
            Err(GameError::Stale { version: self.version() })
        } else if batch.moves.is_empty() || !self.core.still_playing() {
            Ok(Some(self.receipt_at(self.now_ms(), vec![Some(Refusal::GameOver); batch.moves.len()].into())))
        } else if self.moves_sent + batch.moves.len() > MOVES_A_GAME {
            Err(GameError::TooLong)
        } else {
            Ok(None)
        }
    }

    /// The cell at which these moves would have the mines laid.
    pub(super) fn start_needing_mines(&self, moves: &[Move]) -> Option<Cell> {
        let mut trial = Cow::Borrowed(self.core.state());
        if trial.has_mines() || !moves.iter().any(|action| matches!(action, Move::Reveal(_) | Move::Resign)) {
            return None;
        }
        moves.iter().find_map(|&action| {
            trial.lays_mines(action).or_else(|| {
                trial.to_mut().apply(action, drop).ok();
                None
            })
        })
    }

    pub(super) fn lay(&mut self, board: Board) -> anyhow::Result<()> {
        self.write(&Entry::Laid(board.bits()))?;
        Ok(self.core.lay(board)?)
    }

    /// Plays a batch, for which the mines must be there if [`Self::start_needing_mines`] names a cell.
    pub(super) fn play(&mut self, batch: &Batch) -> anyhow::Result<Receipt> {
        let at_ms = self.now_ms();
        self.write(&Entry::of_batch(batch, at_ms))?;
        self.apply(batch, at_ms)
    }

    /// Opens the start cell of a new game that has its mines.
    pub(super) fn start(&mut self, start: Cell) -> anyhow::Result<()> {
        let at_ms = self.now_ms();
        self.write(&Entry::Started { at_ms, start })?;
        self.apply_start(start, at_ms)
    }

    fn apply_start(&mut self, start: Cell, at_ms: u64) -> anyhow::Result<()> {
        ensure!(self.core.state().has_mines(), "its start has no layout");
        self.core.apply_at(Move::Reveal(start), at_ms)?;
        self.moves_sent += 1;
        self.add_version(at_ms);
        Ok(())
    }

    /// Names the game that follows this one, which has none yet.
    pub(super) fn set_next(&mut self, next: NextGame) -> anyhow::Result<()> {
        let at_ms = self.now_ms();
        self.write(&Entry::Next { at_ms, next })?;
        self.apply_next(next, at_ms);
        Ok(())
    }

    fn apply_next(&mut self, next: NextGame, at_ms: u64) {
        self.next = Some(next);
        self.add_version(at_ms);
    }

    /// Makes a new game part of a contest.
    pub(super) fn enter(&mut self, membership: Membership) -> anyhow::Result<()> {
        self.contest = Some(membership);
        self.write(&Entry::InContest(membership))
    }

    /// Ends a contest's game that is in progress. To the rules that is a resignation.
    pub(super) fn stop(&mut self, at_ms: u64) -> anyhow::Result<()> {
        self.write(&Entry::Stopped { at_ms })?;
        self.apply_stop(at_ms)
    }

    fn apply_stop(&mut self, at_ms: u64) -> anyhow::Result<()> {
        self.core.apply_at(Move::Resign, at_ms)?;
        self.stopped = true;
        self.add_version(at_ms);
        Ok(())
    }

    /// Marks the game as assisted, for good.
    pub(super) fn assist(&mut self) -> anyhow::Result<()> {
        if !self.core.record().assisted() {
            let at_ms = self.now_ms();
            self.write(&Entry::Assisted { at_ms })?;
            self.apply_help(at_ms);
        }
        Ok(())
    }

    fn apply_help(&mut self, at_ms: u64) {
        self.core.assist(at_ms);
        self.add_version(at_ms);
    }

    fn apply(&mut self, batch: &Batch, at_ms: u64) -> anyhow::Result<Receipt> {
        let refusals = batch.play(&mut self.core, at_ms);
        ensure!(!refusals.contains(&Some(Refusal::BreaksFirstClick)), Refusal::BreaksFirstClick);
        self.moves_sent += batch.moves.len();
        if refusals.contains(&None) {
            self.players.insert(batch.player);
            self.add_version(at_ms);
        }
        if let Some(sender) = batch.sender {
            self.senders.entry(sender).or_default().extend(&refusals);
        }
        let receipt = self.receipt_at(at_ms, refusals);
        if let Some(batch_id) = batch.id {
            self.receipts.insert(batch_id, receipt.clone());
        }
        Ok(receipt)
    }

    fn receipt_at(&self, at_ms: u64, refusals: Box<[Option<Refusal>]>) -> Receipt {
        let changed_the_game = refusals.contains(&None);
        Receipt { version: self.version(), changed_the_game, times: self.times_at(at_ms), refusals }
    }

    fn add_version(&mut self, at_ms: u64) {
        let (core, record) = (&self.core, self.core.record());
        self.versions.push(Version {
            moves: core.history().len() as u32,
            status: core.status(),
            times: self.times_at(at_ms),
            paused: core.paused(),
            assisted: record.assisted(),
            ranked: record.unranked().is_none(),
            players: self.players.len() as u32,
            has_next: self.next.is_some(),
        });
    }

    pub(super) fn times_at(&self, at_ms: u64) -> Times {
        Times { elapsed_ms: self.core.elapsed_ms(at_ms), paused_ms: self.core.paused_ms(at_ms) }
    }

    pub(super) fn now_ms(&self) -> u64 {
        steady_ms().saturating_add(self.lead_ms)
    }

    fn write(&mut self, entry: &Entry) -> anyhow::Result<()> {
        self.unstored.reserve(ENTRY_BYTES);
        postcard::to_io(entry, &mut self.unstored)?;
        Ok(())
    }

    /// The entries written since the last call, and where in the log they go.
    pub(super) fn take_unstored(&mut self) -> Option<(usize, Vec<u8>)> {
        let start = self.stored_bytes;
        self.stored_bytes += self.unstored.len();
        (!self.unstored.is_empty()).then(|| (start, std::mem::take(&mut self.unstored)))
    }

    pub(super) fn stored_bytes(&self) -> usize {
        self.stored_bytes
    }

    /// The memory that the game takes, in bytes.
    pub(super) fn weight(&self) -> usize {
        // A hash table is at most seven eighths full, and each list of refusals is an allocation of its own.
        let table = |capacity: usize, entry: usize| capacity * (entry + 1) * 8 / 7;
        let receipts = table(self.receipts.capacity(), size_of::<(BatchId, Receipt)>())
            + table(self.senders.capacity(), size_of::<(NameHash, Vec<Option<Refusal>>)>())
            + table(self.players.capacity(), size_of::<Option<NameHash>>())
            + 8 * (self.receipts.len() + self.senders.len())
            + self.moves_sent;
        size_of::<Self>() + self.core.heap_bytes() + self.versions.capacity() * size_of::<Version>() + receipts
    }

    pub(super) fn version(&self) -> usize {
        self.versions.len() - 1
    }
}
