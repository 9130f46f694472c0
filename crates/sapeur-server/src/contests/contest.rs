//! One contest in memory: bringing it up to date with its logs and games, and closing it.
//!
//! A move never asks its contest whether it is open. Instead, closing writes to everything that could still change:
//! first to each entrant's log, so that no game starts, and then to each unfinished game, so that it takes no move. Only
//! then is the contest published. Each step can be repeated, and whoever next looks at the contest carries on from where
//! a crash left it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use sapeur_core::{Board, Options};
use tokio::sync::Mutex;

use super::error::{ContestError, damaged};
use super::log::Log;
use super::roster::{Entrant, Roster, RosterEntry, Stage};
use super::rules::{Deal, Kind, Rules};
use super::scorecard::{CardEntry, GAMES_AT_ONCE, Scorecard};
use super::spectators::Spectators;
use super::standings::{self, Snapshot, Standing};
use crate::games::{ChangedGames, GameError, Games, Membership};
use crate::id::WatchId;
use crate::limits::{Allowance, Client, JOINS_A_CONTEST_A_DAY, TokenBuckets};
use crate::store::{self, StoreError};

const ENTRANTS_AT_ONCE: usize = 128;
/// An entrant's results are written with its next start, or else once there are this many.
const RESULTS_A_WRITE: usize = 16;
const DAY: Duration = Duration::from_secs(24 * 3600);

pub struct Contest {
    pub id: WatchId,
    pub rules: Arc<Rules>,
    pub(super) games: Arc<Games>,
    pub(super) roster: Mutex<Log<Roster>>,
    /// By entrant's number.
    cards: parking_lot::Mutex<Vec<Arc<Mutex<Scorecard>>>>,
    pub(super) changed: Arc<ChangedGames>,
    latest: Mutex<Option<Arc<Snapshot>>>,
    published: AtomicBool,
    log_bytes: AtomicUsize,
    pub(super) spectators: Spectators,
    pub(super) joins: TokenBuckets,
}

impl Contest {
    pub(super) fn unread(id: WatchId, rules: Rules, games: Arc<Games>) -> Self {
        Self {
            id,
            log_bytes: (rules.layout_bytes() * rules.boards as usize).into(),
            rules: rules.into(),
            changed: games.follow_contest(id),
            games,
            roster: Log::unread(id).into(),
            cards: parking_lot::Mutex::default(),
            latest: Mutex::default(),
            published: false.into(),
            spectators: Spectators::default(),
            joins: TokenBuckets::per(JOINS_A_CONTEST_A_DAY, DAY),
        }
    }

    /// Roughly the memory that it takes, in bytes.
    pub(super) fn weight(&self) -> usize {
        8192 + 3 * self.log_bytes.load(Relaxed) + 1000 * self.cards.lock().len()
    }

    /// Adds to the roster whatever `decide` makes of it as it now stands, and gives `decide`'s answer. If another server
    /// got there first, `decide` runs again.
    pub(super) async fn change<T>(
        &self,
        client: Client,
        decide: impl Fn(&Roster, Stage) -> Result<(Option<RosterEntry>, T), ContestError>,
    ) -> Result<T, ContestError> {
        let mut roster = self.roster.lock().await;
        loop {
            roster.refresh(self.games.store()).await?;
            let (entry, answer) = decide(roster.state(), roster.state().stage(&self.rules, store::now_ms()))?;
            if entry.is_none() || roster.append(&self.games, client, entry.as_slice()).await? {
                return Ok(answer);
            }
        }
    }

    /// What `look` makes of the roster as it now stands.
    pub(super) async fn look<T>(&self, look: impl Fn(&Roster, Stage) -> T) -> Result<T, ContestError> {
        self.change(Client::LOCAL, |roster, stage| Ok((None, look(roster, stage)))).await
    }

    pub(super) fn card(&self, number: u32, roster: &Roster) -> Arc<Mutex<Scorecard>> {
        let mut cards = self.cards.lock();
        let new =
            roster.entrants.iter().skip(cards.len()).map(|entrant| Arc::new(Scorecard::unread(entrant.key).into()));
        cards.extend(new);
        Arc::clone(&cards[number as usize])
    }

    /// Whether its games and their mines may be shown. If it is time to close, that is done first.
    pub(super) async fn is_published(&self, client: Client) -> Result<bool, ContestError> {
        self.close_if_due(client).await?;
        Ok(self.published.load(Relaxed))
    }

    pub(super) async fn close_if_due(&self, client: Client) -> Result<(), ContestError> {
        if self.published.load(Relaxed) {
            return Ok(());
        }
        if self.rules.kind == Kind::Race || self.look(|_, stage| stage == Stage::Closed).await? {
            self.snapshot(client).await?;
        }
        Ok(())
    }

    /// The contest with every move that had been answered when this was called. Callers that come together share the work.
    /// If the contest is due to close, this is what stops its games and publishes it.
    pub async fn snapshot(&self, client: Client) -> Result<Arc<Snapshot>, ContestError> {
        let asked = Instant::now();
        let mut latest = self.latest.lock().await;
        if let Some(snapshot) = latest.as_ref().filter(|snapshot| snapshot.taken > asked) {
            return Ok(Arc::clone(snapshot));
        }
        let mut snapshot = self.update(client).await?;
        let has_finished = |standing: &Standing| standing.is_damaged || standing.totals.finished == self.rules.boards;
        let all_finished = !snapshot.standings.is_empty() && snapshot.standings.iter().all(has_finished);
        if self.rules.kind == Kind::Race && snapshot.stage == Stage::Open && all_finished {
            let runners = snapshot.standings.len();
            let close = |roster: &Roster, stage| stage == Stage::Open && roster.names.len() == runners;
            self.change(client, |roster, stage| Ok((close(roster, stage).then(closed_now), ()))).await?;
            snapshot = self.update(client).await?;
        }
        Ok(Arc::clone(latest.insert(snapshot.into())))
    }

    async fn update(&self, client: Client) -> Result<Snapshot, ContestError> {
        let taken = Instant::now();
        let note_deadline = |roster: &Roster, stage| {
            let is_unnoted = stage == Stage::Closed && roster.closed_at_ms.is_none();
            let passed = roster.schedule(&self.rules).closes_at_ms.filter(|_| is_unnoted);
            passed.map(|at_ms| RosterEntry::Closed { at_ms })
        };
        let read_roster = |roster: &Roster, stage| {
            let (rules, schedule, rematch) = (Arc::clone(&self.rules), roster.schedule(&self.rules), roster.rematch);
            let member = |(number, entrant): (u32, &Entrant)| (number, entrant.clone(), self.card(number, roster));
            let members: Vec<_> = (0..).zip(&roster.entrants).map(member).collect();
            let snapshot =
                Snapshot { watch_id: self.id, taken, rules, stage, schedule, rematch, standings: Vec::new() };
            (snapshot, members, Arc::clone(&roster.layouts))
        };
        let (mut snapshot, members, layouts) =
            self.change(client, |roster, stage| Ok((note_deadline(roster, stage), read_roster(roster, stage)))).await?;
        let closed_at_ms = snapshot.schedule.closes_at_ms.filter(|_| snapshot.stage == Stage::Closed);
        let layouts = &*layouts;
        let update = |(number, entrant, card): (u32, Entrant, Arc<Mutex<Scorecard>>)| async move {
            let card = &mut *card.lock().await;
            let stopped_at_ms = entrant.removed_at_ms.or(closed_at_ms);
            let updated = match stopped_at_ms {
                _ if card.is_damaged => Ok(()),
                Some(at_ms) => self.stop_card(number, card, layouts, at_ms).await,
                None => self.update_card(client, number, card).await,
            };
            if updated.as_ref().is_err_and(ContestError::is_lost_log) {
                *card = Scorecard::damaged(entrant.key);
            } else {
                updated?;
            }
            if stopped_at_ms.is_some() || card.is_damaged {
                self.changed.take(number);
            }
            let (totals, latest, is_damaged) = (card.totals(), card.log.state().latest, card.is_damaged);
            let standing = Standing { rank: 0, number, name: entrant.name, totals, latest, is_damaged };
            Ok::<_, ContestError>((entrant.removed_at_ms.is_none().then_some(standing), card.log.bytes()))
        };
        let updated: Vec<_> =
            stream::iter(members).map(update).buffer_unordered(ENTRANTS_AT_ONCE).try_collect().await?;
        self.log_bytes.store(layouts.len() + updated.iter().map(|(_, bytes)| bytes).sum::<usize>(), Relaxed);
        snapshot.standings.extend(updated.into_iter().filter_map(|(standing, _)| standing));
        standings::rank(&mut snapshot.standings);
        if snapshot.stage == Stage::Closed && !self.published.load(Relaxed) {
            self.change(client, |roster, _| Ok(((!roster.published).then_some(RosterEntry::Published), ()))).await?;
            self.published.store(true, Relaxed);
        }
        Ok(snapshot)
    }

    pub(super) async fn update_card(
        &self,
        client: Client,
        number: u32,
        card: &mut Scorecard,
    ) -> Result<(), ContestError> {
        let store = self.games.store();
        let recorded = card.log.state();
        // With every result in, nothing more can come that counts.
        if card.log.is_stale() || !recorded.pending.is_empty() || recorded.games.len() < self.rules.boards as usize {
            card.log.refresh(store).await?;
        }
        card.forget(self.changed.take(number));
        if store.is_shared() {
            card.forget_played_elsewhere(store).await?;
        }
        card.read_games(&self.games, client).await?;
        let results = card.new_results();
        let is_done = card.totals().finished == self.rules.boards;
        if results.len() >= RESULTS_A_WRITE || (is_done && !results.is_empty()) {
            // They are only a copy, so a store that takes no writes must not hide the standings.
            card.log.append(&self.games, Client::LOCAL, &results).await.ok();
        }
        Ok(())
    }

    /// Ends an entrant's part: it starts no more games, and those under way count as they stood at that time. It is the
    /// server's work, so whoever happens to look first does not pay for it.
    async fn stop_card(
        &self,
        number: u32,
        card: &mut Scorecard,
        layouts: &[u8],
        at_ms: u64,
    ) -> Result<(), ContestError> {
        let client = Client::LOCAL;
        while !card.log.state().stopped {
            card.log.refresh(self.games.store()).await?;
            if !card.log.state().stopped {
                card.log.append(&self.games, client, &[CardEntry::Stopped]).await?;
            }
        }
        if card.log.state().pending.is_empty() {
            return Ok(());
        }
        card.log.refresh(self.games.store()).await?;
        let recorded = card.log.state();
        let pending = recorded.pending.iter().filter_map(|board| Some((*board, recorded.games.get(board)?.0)));
        let stop = |(board, game)| async move {
            match self.games.stop(client, game, at_ms).await {
                // Its start was cut short. Making it now keeps that request from making it after the close.
                Err(GameError::Unknown) => {
                    let membership = Membership { closes_at_ms: Some(at_ms), ..self.membership(number, board, None) };
                    self.make_game(client, game, membership, layouts).await?;
                    Ok(self.games.stop(client, game, at_ms).await?)
                }
                Err(GameError::Store(StoreError::Damaged)) => Ok(()),
                stopped => stopped.map_err(ContestError::from),
            }
        };
        stream::iter(pending.collect::<Vec<_>>()).map(stop).buffer_unordered(GAMES_AT_ONCE).try_collect::<()>().await?;
        card.forget(card.unfinished());
        card.read_games(&self.games, client).await?;
        let results = card.new_results();
        if !results.is_empty() {
            card.log.append(&self.games, client, &results).await?;
        }
        Ok(())
    }

    /// What a game must know of this contest, but for its deadline.
    pub(super) fn membership(&self, entrant: u32, board: u32, allowance: Option<Allowance>) -> Membership {
        Membership { contest: self.id, entrant, board, hints: self.rules.hints, closes_at_ms: None, allowance }
    }

    /// Makes a game that its entrant's log has noted, and says whether no other server had.
    pub(super) async fn make_game(
        &self,
        client: Client,
        id: WatchId,
        membership: Membership,
        layouts: &[u8],
    ) -> Result<bool, ContestError> {
        let Rules { options, start, deal, .. } = *self.rules;
        // A game that nobody will play is not worth a search for its own layout.
        let is_too_late = deal == Deal::Own && membership.closes_at_ms.is_some_and(|at_ms| at_ms <= store::now_ms());
        let options = Options { no_guess: options.no_guess && !is_too_late, ..options };
        let minelayer = sapeur_solver::minelayer(options).map_err(anyhow::Error::from)?;
        let board = match deal {
            Deal::Own => self.games.lay(client, minelayer, start).await?,
            Deal::Same => {
                let bits = layouts.chunks(self.rules.layout_bytes()).nth(membership.board as usize);
                Board::from_bits(minelayer.size(), bits.ok_or_else(|| damaged("a layout is missing"))?)?
            }
        };
        Ok(self.games.create_in_contest(client, id, options, membership, board, start).await?)
    }
}

pub(super) fn closed_now() -> RosterEntry {
    RosterEntry::Closed { at_ms: store::now_ms() }
}
