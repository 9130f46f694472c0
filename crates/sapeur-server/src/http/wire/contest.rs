//! A contest, its standings and its entrants, as replies and events show them.

use std::fmt::Write;

use chrono::{DateTime, SecondsFormat};
use sapeur_core::{Cell, FirstClick, Status};
use serde::Serialize;
use utoipa::ToSchema;

use crate::contests::{Admission, Deal, EntrantGames, Kind, Rules, Snapshot, Stage, Standing};
use crate::games::GameResult;
use crate::id::{SecretId, WatchId};
use crate::store;

#[derive(Serialize, ToSchema)]
#[schema(as = Contest)]
pub struct ContestView {
    /// The organiser's secret. Only its holder gets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub id: Option<SecretId>,
    watch_id: WatchId,
    title: String,
    kind: Kind,
    state: Stage,
    width: usize,
    height: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    /// The cell that is open when an entrant gets a board.
    start: Cell,
    boards: u32,
    deal: Deal,
    entry: Admission,
    hints: bool,
    #[schema(required, format = DateTime)]
    opens_at: Option<String>,
    #[schema(required, format = DateTime)]
    closes_at: Option<String>,
    /// The server's time, to count down by.
    #[schema(format = DateTime)]
    now: String,
    /// The rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    next_watch_id: Option<WatchId>,
    /// From `/daily`: yesterday's contest, if anybody asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub previous_watch_id: Option<WatchId>,
    /// Best first: by wins, then by `cleared`, then by time.
    pub standings: Vec<StandingView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingView {
    /// From 1. Entrants that are level share one.
    rank: usize,
    /// The entrant's number, from 0 in order of joining.
    number: u32,
    name: String,
    /// The boards begun.
    played: u32,
    finished: u32,
    won: u32,
    /// The share of all the boards' safe cells that it has opened, from 0 to 1.
    cleared: f64,
    /// The time of all its games together, those under way included.
    elapsed_ms: u64,
    /// There only if the stored list of its games is damaged, so that none of them counts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    damaged: bool,
    /// For the organiser, while the contest is open: the cells of the entrant's latest game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rows: Option<Vec<String>>,
}

impl ContestView {
    /// The contest as anybody may see it.
    pub fn new(snapshot: &Snapshot) -> Self {
        let Rules { options, start, boards, deal, entry, hints, kind, .. } = *snapshot.rules;
        let standing = |Standing { rank, number, name, totals, is_damaged, .. }: &Standing| StandingView {
            rank: *rank,
            number: *number,
            name: name.as_str().into(),
            played: totals.played,
            finished: totals.finished,
            won: totals.won,
            cleared: totals.opened as f64 / snapshot.rules.safe_cells() as f64,
            elapsed_ms: totals.elapsed_ms,
            damaged: *is_damaged,
            rows: None,
        };
        Self {
            id: None,
            watch_id: snapshot.watch_id,
            title: snapshot.rules.title.clone(),
            kind,
            state: snapshot.stage,
            width: options.width,
            height: options.height,
            mines: options.mines,
            first_click: options.first_click,
            no_guess: options.no_guess,
            start,
            boards,
            deal,
            entry,
            hints,
            opens_at: snapshot.schedule.opens_at_ms.map(time),
            closes_at: snapshot.schedule.closes_at_ms.map(time),
            now: time(store::now_ms()),
            next_watch_id: snapshot.rematch,
            previous_watch_id: None,
            standings: snapshot.standings.iter().map(standing).collect(),
        }
    }

    pub fn standings_csv(&self) -> String {
        let mut csv = "rank,name,played,finished,won,cleared,elapsed_ms\r\n".to_owned();
        for StandingView { rank, name, played, finished, won, cleared, elapsed_ms, .. } in &self.standings {
            let name = sapeur_core::text::csv_text(name);
            write!(csv, "{rank},{name},{played},{finished},{won},{cleared},{elapsed_ms}\r\n").ok();
        }
        csv
    }
}

fn time(at_ms: u64) -> String {
    DateTime::from_timestamp_millis(at_ms as i64).unwrap_or_default().to_rfc3339_opts(SecondsFormat::AutoSi, true)
}

#[derive(Serialize, ToSchema)]
pub struct NewEntrant {
    /// The entrant's secret. Only a repeat of the `join_id` shows it again.
    pub id: SecretId,
    pub name: String,
    pub number: u32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Entrant)]
pub struct EntrantView {
    /// The contest's `watch_id`.
    contest: WatchId,
    number: u32,
    name: String,
    /// The games begun, in the order of the boards.
    games: Vec<EntrantGame>,
}

#[derive(Serialize, ToSchema)]
struct EntrantGame {
    board: u32,
    /// It shows nothing until the contest has closed.
    watch_id: WatchId,
    status: Status,
    /// The safe cells opened.
    opened: u32,
    elapsed_ms: u64,
}

impl From<EntrantGames> for EntrantView {
    fn from(EntrantGames { contest, number, name, games }: EntrantGames) -> Self {
        let game = |(board, watch_id, GameResult { is_over, won, opened, elapsed_ms })| {
            let status = match (is_over, won) {
                (false, _) => Status::Playing,
                (true, true) => Status::Won,
                (true, false) => Status::Lost,
            };
            EntrantGame { board, watch_id, status, opened, elapsed_ms }
        };
        Self { contest, number, name: name.as_str().into(), games: games.into_iter().map(game).collect() }
    }
}
