//! A served game: the core's game, plus versions, receipts and the log that it is stored as.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::SystemTime;

use anyhow::{Context, bail};
use sapeur_core::{Board, Cell, Minesweeper, Move, Options, Refusal, Status};
use serde::Serialize;

use crate::entry::{Entry, StoredMove};
use crate::error::Error;
use crate::id::BatchId;
use crate::limits::MOVES_A_GAME;

pub struct Game {
    rules: Minesweeper,
    origin: Origin,
    /// Never empty: version 0 is the new game.
    versions: Vec<Version>,
    receipts: HashMap<BatchId, Receipt>,
    refused: usize,
    stored_bytes: usize,
    unstored: Vec<u8>,
}

/// Who chose the mines. With `seed` or `layout`, the game's maker may know where they are.
#[derive(Clone, Copy, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Random,
    Seed,
    Layout,
}

/// The game as one change left it.
#[derive(Clone, Copy)]
pub struct Version {
    /// The length of the history.
    pub moves: usize,
    pub status: Status,
    pub elapsed_ms: u64,
    pub paused: bool,
    pub assisted: bool,
}

/// What became of a batch.
#[derive(Clone)]
pub struct Receipt {
    pub version: usize,
    pub elapsed_ms: u64,
    /// `None` for each move that was applied.
    pub refusals: Vec<Option<Refusal>>,
}

impl Receipt {
    pub fn changed_the_game(&self) -> bool {
        self.refusals.contains(&None)
    }
}

pub fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

impl Game {
    /// A new game, on the caller's own layout if there is one.
    pub fn new(options: Options, layout: Option<&Board>) -> Result<Self, Error> {
        let entry = Entry::Created { at_ms: now_ms(), options, layout: layout.map(Board::bits) };
        let mut game = Self::created(&entry)?;
        game.write(&entry)?;
        Ok(game)
    }

    pub fn load(log: &[u8]) -> anyhow::Result<Self> {
        let (first, rest) = postcard::take_from_bytes(log)?;
        let mut game = Self::created(&first)?;
        game.stored_bytes = log.len() - rest.len();
        game.replay(rest)?;
        Ok(game)
    }

    fn created(entry: &Entry) -> anyhow::Result<Self> {
        let Entry::Created { at_ms, options, layout } = entry else { bail!("a stored game has no beginning") };
        let mut game = Self {
            rules: Minesweeper::with_options(*options)?,
            origin: if options.seed.is_some() { Origin::Seed } else { Origin::Random },
            versions: Vec::new(),
            receipts: HashMap::new(),
            refused: 0,
            stored_bytes: 0,
            unstored: Vec::new(),
        };
        if let Some(bits) = layout {
            game.origin = Origin::Layout;
            game.lay_stored(bits)?;
        }
        game.add_version(*at_ms, false);
        Ok(game)
    }

    /// Plays the part of the stored log that follows what this game has seen.
    pub fn replay(&mut self, mut log: &[u8]) -> anyhow::Result<()> {
        self.stored_bytes += log.len();
        while !log.is_empty() {
            let entry;
            (entry, log) = postcard::take_from_bytes(log).context("a stored game is damaged")?;
            match entry {
                Entry::Created { .. } => bail!("a stored game begins twice"),
                Entry::Laid(bits) => self.lay_stored(&bits)?,
                Entry::Moves { at_ms, batch_id, moves } => drop(self.apply(&moves, batch_id, at_ms)),
                Entry::Assisted { at_ms } => self.add_version(at_ms, true),
            }
        }
        Ok(())
    }

    /// The cell at which these moves would have the mines laid.
    pub fn first_reveal(&self, moves: &[Move]) -> Option<Cell> {
        let has_mines = matches!(self.origin, Origin::Layout) || self.rules.status() != Status::Ready;
        if has_mines || !moves.iter().any(|action| matches!(action, Move::Reveal(_))) {
            return None;
        }
        let mut trial = Cow::Borrowed(&self.rules);
        moves.iter().find_map(|&action| {
            trial.lays_mines(action).or_else(|| {
                trial.to_mut().apply(action).ok();
                None
            })
        })
    }

    /// Plays a batch. `layout` must be there if [`Self::first_reveal`] names a cell.
    pub fn play(&mut self, moves: &[Move], batch_id: Option<BatchId>, layout: Option<Board>) -> Result<Receipt, Error> {
        let at_ms = now_ms();
        if moves.is_empty() || !self.rules.still_playing() {
            return Ok(self.receipt_at(at_ms, vec![Some(Refusal::GameOver); moves.len()]));
        }
        if self.current().moves + self.refused + moves.len() > MOVES_A_GAME {
            return Err(Error::GameTooLong);
        }
        if let Some(board) = layout {
            self.write(&Entry::Laid(board.bits()))?;
            self.rules.lay(board)?;
        }
        let moves: Vec<_> = moves.iter().copied().map(StoredMove).collect();
        let receipt = self.apply(&moves, batch_id, at_ms);
        self.write(&Entry::Moves { at_ms, batch_id, moves })?;
        Ok(receipt)
    }

    /// Marks the game as assisted, for good.
    pub fn assist(&mut self) -> Result<(), Error> {
        if !self.current().assisted {
            let at_ms = now_ms();
            self.add_version(at_ms, true);
            self.write(&Entry::Assisted { at_ms })?;
        }
        Ok(())
    }

    fn lay_stored(&mut self, bits: &[u8]) -> anyhow::Result<()> {
        Ok(self.rules.lay(Board::from_bits(self.rules.view().size(), bits)?)?)
    }

    fn apply(&mut self, moves: &[StoredMove], batch_id: Option<BatchId>, at_ms: u64) -> Receipt {
        let refusals: Vec<_> = moves.iter().map(|action| self.rules.apply_at(action.0, at_ms).err()).collect();
        self.refused += refusals.iter().flatten().filter(|&&refusal| refusal != Refusal::GameOver).count();
        if refusals.contains(&None) {
            self.add_version(at_ms, self.current().assisted);
        }
        let receipt = self.receipt_at(at_ms, refusals);
        if let Some(batch_id) = batch_id {
            self.receipts.insert(batch_id, receipt.clone());
        }
        receipt
    }

    fn receipt_at(&self, at_ms: u64, refusals: Vec<Option<Refusal>>) -> Receipt {
        Receipt { version: self.version(), elapsed_ms: self.rules.elapsed_ms(at_ms), refusals }
    }

    fn add_version(&mut self, at_ms: u64, assisted: bool) {
        let rules = &self.rules;
        let (moves, elapsed_ms) = (rules.history().len(), rules.elapsed_ms(at_ms));
        self.versions.push(Version { moves, status: rules.status(), elapsed_ms, paused: rules.paused(), assisted });
    }

    fn write(&mut self, entry: &Entry) -> anyhow::Result<()> {
        postcard::to_io(entry, &mut self.unstored)?;
        Ok(())
    }

    /// The entries written since the last call, and where in the log they go.
    pub fn take_unstored(&mut self) -> Option<(usize, Vec<u8>)> {
        let start = self.stored_bytes;
        self.stored_bytes += self.unstored.len();
        (!self.unstored.is_empty()).then(|| (start, std::mem::take(&mut self.unstored)))
    }

    pub fn stored_bytes(&self) -> usize {
        self.stored_bytes
    }

    /// Roughly the memory that the game takes, in bytes.
    pub fn weight(&self) -> usize {
        let view = self.rules.view();
        let moves = self.current().moves + self.versions.len();
        600 + 2 * view.size().area() + 8 * view.opened() + 96 * moves + 120 * self.receipts.len() + self.refused
    }

    pub fn rules(&self) -> &Minesweeper {
        &self.rules
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn version(&self) -> usize {
        self.versions.len() - 1
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn current(&self) -> Version {
        self.versions[self.version()]
    }

    pub fn receipt(&self, batch_id: BatchId) -> Option<&Receipt> {
        self.receipts.get(&batch_id)
    }

    /// The moves that were refused while the game was in progress.
    pub fn refused(&self) -> usize {
        self.refused
    }
}
