//! What the game API shows of a game. Everything here is made from the player's view.

use sapeur_core::{Cell, FirstClick, Move, Status, Tile};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Game, Origin, Version, now_ms};
use crate::id::{GameId, WatchId};

/// A game as its player sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    /// The right to play. Watchers never get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<GameId>,
    /// The right to look.
    watch_id: WatchId,
    width: usize,
    height: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    origin: Origin,
    status: Status,
    /// Rises by one with each change.
    version: usize,
    /// `.` closed, `F` flagged, `0` to `8` open. After the end also `*` a mine, `M` a flagged mine, `X` an opened mine
    /// and `W` a wrong flag.
    #[schema(example = json!(["01.", "01F"]))]
    rows: Vec<String>,
    /// The clock, which runs from the first reveal to the end, except during pauses.
    elapsed_ms: u64,
    paused: bool,
    /// Whether a hint or the probabilities were ever asked for.
    assisted: bool,
}

impl GameView {
    pub fn new(game: &Game, id: Option<GameId>, watch_id: WatchId) -> Self {
        let (rules, options) = (game.rules(), game.rules().options());
        Self {
            id,
            watch_id,
            width: options.width,
            height: options.height,
            mines: options.mines,
            first_click: options.first_click,
            no_guess: options.no_guess,
            origin: game.origin(),
            status: rules.status(),
            version: game.version(),
            rows: rules.board_state(true).rows().map(str::to_owned).collect(),
            elapsed_ms: rules.elapsed_ms(now_ms()),
            paused: rules.paused(),
            assisted: game.current().assisted,
        }
    }
}

/// One change to a game.
#[derive(Serialize, ToSchema)]
pub struct Update {
    version: usize,
    status: Status,
    /// The cells that changed, in reading order. The last change of a game includes the mines and the wrong flags.
    changes: Vec<Change>,
    /// The clock at that moment.
    elapsed_ms: u64,
    paused: bool,
    assisted: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Change {
    row: usize,
    col: usize,
    /// The cell's new character in `rows`.
    #[schema(value_type = String, example = "2")]
    value: char,
}

impl From<(Cell, Tile)> for Change {
    fn from((cell, tile): (Cell, Tile)) -> Self {
        Self { row: cell.y, col: cell.x, value: tile.symbol().into() }
    }
}

impl Update {
    /// The change that brought the game to that version, which must exist.
    pub fn to(version: usize, game: &Game) -> Self {
        Self { changes: changes(version, game), ..Self::none(version, game.versions()[version].elapsed_ms, game) }
    }

    /// The game at that version and time, with no cell changed.
    pub fn none(version: usize, elapsed_ms: u64, game: &Game) -> Self {
        let Version { status, paused, assisted, .. } = game.versions()[version];
        Self { version, status, changes: Vec::new(), elapsed_ms, paused, assisted }
    }
}

fn changes(version: usize, game: &Game) -> Vec<Change> {
    let (before, after) = (game.versions()[version.saturating_sub(1)], game.versions()[version]);
    // Each step is a cell, its tile before, and its tile after.
    let mut steps: Vec<(Cell, Tile, Tile)> = Vec::new();
    for played in game.rules().history_from(before.moves).take(after.moves - before.moves) {
        let was = if matches!(played.action, Move::Unflag(_)) { Tile::Flagged } else { Tile::Closed };
        steps.extend(played.changes().map(|(cell, tile)| (cell, was, tile)));
    }
    if after.status.is_over() {
        let xray = game.rules().board_state(true);
        let tiles = game.rules().view().tiles().zip(xray.tiles());
        steps.extend(tiles.map(|((cell, was), (_, tile))| (cell, was, tile)).filter(|(_, was, tile)| was != tile));
    }
    steps.sort_by_key(|&(cell, ..)| cell);
    let net = |steps: &[(Cell, Tile, Tile)]| {
        let (&(cell, was, _), &(.., tile)) = steps.first().zip(steps.last())?;
        (was != tile).then(|| Change::from((cell, tile)))
    };
    steps.chunk_by(|one, other| one.0 == other.0).filter_map(net).collect()
}
