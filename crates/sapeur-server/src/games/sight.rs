//! Who may see what of a game. Every reply, event and review is made from a [`Sight`], and none from the game itself.

use sapeur_core::{Board, Cell, Minesweeper, Move, Options, Origin, Refusal, Size, State, Tile, View};

use super::game::{Game, Version};
use super::{GameError, Membership};
use crate::id::{GameId, WatchId};

/// Somebody who asks about a game, and by what right.
#[derive(Clone, Copy)]
pub struct Viewer {
    /// Only a player has it.
    pub id: Option<GameId>,
    pub watch_id: WatchId,
    /// Whether it may see the cells of a contest's game before the close, as the player and the organiser may.
    pub sees_cells: bool,
    /// Whether the game's contest is known to have closed.
    pub contest_published: bool,
}

impl Viewer {
    /// A contest's organiser, or a feed whose watchers have each been let in.
    pub fn overseeing(watch_id: WatchId) -> Self {
        Self { sees_cells: true, ..watch_id.into() }
    }
}

impl From<GameId> for Viewer {
    fn from(id: GameId) -> Self {
        Self { id: Some(id), ..Self::overseeing(id.watch_id()) }
    }
}

impl From<WatchId> for Viewer {
    fn from(watch_id: WatchId) -> Self {
        Self { id: None, watch_id, sees_cells: false, contest_published: false }
    }
}

/// A game as one viewer may see it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(super) game: &'a Game,
    pub viewer: Viewer,
}

impl<'a> Sight<'a> {
    /// The rule for the cells: everybody sees the player's, but in a contest watchers must wait for the close.
    pub(super) fn checked(game: &'a Game, viewer: Viewer) -> Result<Self, GameError> {
        match game.contest {
            Some(membership) if !viewer.sees_cells && !viewer.contest_published => {
                Err(GameError::Hidden { contest: membership.contest })
            }
            _ => Ok(Self { game, viewer }),
        }
    }

    /// The rule for the mines: everybody sees them after the end, but in a contest nobody does before the close.
    pub fn layout(self) -> Option<&'a Board> {
        self.game.core.board().filter(|_| self.game.contest.is_none() || self.viewer.contest_published)
    }

    pub fn contest(self) -> Option<Membership> {
        self.game.contest
    }

    /// Whether its contest ended it.
    pub fn was_stopped(self) -> bool {
        self.game.stopped
    }

    /// The cells as the player sees them, with no mine but an opened one.
    pub fn view(self) -> &'a View {
        self.game.core.view()
    }

    /// The cells with the mines and the wrong flags, if the layout may be seen.
    pub fn xray(self) -> View {
        self.game.core.board_state(self.layout().is_some())
    }

    /// The whole game with its record, if the layout may be seen.
    pub fn whole_game(self) -> Option<&'a Minesweeper> {
        self.layout().map(|_| &self.game.core)
    }

    /// The state for the solver to help with, if help is allowed. It keeps its layout to itself.
    pub fn state_for_help(self) -> Result<&'a State, GameError> {
        match self.game.contest {
            Some(membership) if !membership.hints => Err(GameError::NoHints),
            _ => self.game.core.still_playing().then(|| self.game.core.state()).ok_or(GameError::Over),
        }
    }

    /// The cells that differ between that version, which must exist, and the one before, in reading order.
    pub fn changes(self, version: usize) -> Vec<(Cell, Tile)> {
        let net = |changes: &[(Cell, Tile, Tile)]| {
            let (&(cell, was, _), &(.., tile)) = changes.first().zip(changes.last())?;
            (was != tile).then_some((cell, tile))
        };
        let changes = self.changes_between(self.at(version.saturating_sub(1)), self.at(version));
        changes.chunk_by(|one, other| one.0 == other.0).filter_map(net).collect()
    }

    /// Every cell that has changed after that version, even if it has changed back, as it is now and in reading order.
    /// They bring the cells of that version or any later one up to date.
    pub fn changes_since(self, version: usize) -> Vec<(Cell, Tile)> {
        let changes = self.changes_between(self.at(version.min(self.version())), self.at(self.version()));
        let latest = changes.chunk_by(|one, other| one.0 == other.0).filter_map(<[_]>::last);
        latest.map(|&(cell, _, tile)| (cell, tile)).collect()
    }

    /// Each is a cell, its tile before, and its tile after. They are in reading order, and then in order of time.
    fn changes_between(self, before: Version, after: Version) -> Vec<(Cell, Tile, Tile)> {
        let mut changes: Vec<(Cell, Tile, Tile)> = Vec::new();
        for played in self.game.core.history_from(before.moves as usize).take((after.moves - before.moves) as usize) {
            let was = if matches!(played.action, Move::Unflag(_)) { Tile::Flagged } else { Tile::Closed };
            changes.extend(played.changes().map(|(cell, tile)| (cell, was, tile)));
        }
        if after.status.is_over() && !before.status.is_over() {
            let xray = self.xray();
            let tiles = self.view().tiles().zip(xray.tiles());
            changes
                .extend(tiles.map(|((cell, was), (_, tile))| (cell, was, tile)).filter(|(_, was, tile)| was != tile));
        }
        changes.sort_by_key(|&(cell, ..)| cell);
        changes
    }

    /// The game that follows this one. Only a player gets its `id`, and only if that was left for them.
    pub fn next(self) -> Option<Viewer> {
        let next = self.game.next?;
        let id = self.viewer.id.zip(next.id).map(|(id, sealed)| id.unseal(sealed, next.watch_id));
        Some(id.map_or(next.watch_id.into(), Viewer::from))
    }

    pub fn version(self) -> usize {
        self.game.version()
    }

    /// The game as that version, which must exist, left it.
    pub fn at(self, version: usize) -> Version {
        self.game.versions[version]
    }

    /// The game at this moment.
    pub fn now(self) -> Version {
        Version { times: self.game.times_at(self.game.now_ms()), ..self.at(self.version()) }
    }

    pub fn size(self) -> Size {
        self.view().size()
    }

    /// The options, less the seed.
    pub fn options(self) -> Options {
        Options { seed: None, ..*self.game.core.options() }
    }

    pub fn origin(self) -> Origin {
        self.game.core.record().origin()
    }

    /// The refusal that a move would get.
    pub fn check(self, action: Move) -> Result<(), Refusal> {
        self.game.core.check(action)
    }
}
