//! Removing what has been idle for long. A contest is removed only once it is over, and its entrants and games only
//! after it, so its standings never lose a game.

use futures_util::future::try_join_all;

use super::log::{HEAD_BYTES, LogState};
use super::roster::{Roster, Stage};
use super::scorecard::EntrantLog;
use super::{ContestError, Contests};
use crate::games::{Game, GameError};
use crate::id::WatchId;
use crate::limits::Client;
use crate::store::StoreError;

impl Contests {
    /// Removes the games, entrants and contests that were last written before `before_ms`, and counts them.
    pub async fn remove_idle(&self, before_ms: u64) -> Result<usize, ContestError> {
        let (mut after, mut removed) = (WatchId::FIRST, 0);
        while let Some(page) = self.games.store().list(&mut after).await? {
            let idle: Vec<_> = page.iter().filter(|log| log.written_ms < before_ms).map(|log| log.id).collect();
            let verdicts = try_join_all(idle.iter().map(|&id| self.may_remove(id))).await?;
            let ids: Vec<_> = idle.into_iter().zip(verdicts).filter_map(|(id, may)| may.then_some(id)).collect();
            // No request changes a contest while it is removed, and the next one reads what is left.
            let contests: Vec<_> = ids.iter().filter_map(|id| self.in_memory.lock().peek(id).cloned()).collect();
            let mut rosters = Vec::new();
            for contest in &contests {
                rosters.push(contest.roster.lock().await);
            }
            rosters.iter_mut().for_each(|roster| roster.mark_stale());
            removed += self.games.remove(ids, before_ms).await?;
        }
        Ok(removed)
    }

    async fn may_remove(&self, id: WatchId) -> Result<bool, ContestError> {
        let head = match self.games.store().read(id, 0, HEAD_BYTES).await {
            // It may be an open contest's.
            Err(StoreError::Damaged) => return Ok(false),
            head => head?.unwrap_or_default(),
        };
        let owner =
            EntrantLog::split(&head).and_then(Result::ok).map(|(contest, _)| contest).or(Game::contest_in(&head));
        let verdict = match owner {
            Some(contest) => self.games.store().read(contest, 0, 1).await.map(|log| log.is_none()).map_err(Into::into),
            None if Roster::split(&head).is_some() => self.is_over_or_abandoned(id).await,
            None => Ok(true),
        };
        match verdict {
            // A damaged contest goes as an idle game does, and its members follow it.
            Err(ContestError::Game(GameError::Store(StoreError::Damaged))) => Ok(owner.is_none()),
            Err(ContestError::UnknownContest) => Ok(false),
            verdict => verdict,
        }
    }

    /// One that is past its deadline is closed now, which starts its idle time afresh.
    async fn is_over_or_abandoned(&self, id: WatchId) -> Result<bool, ContestError> {
        let contest = self.find(id).await?.ok_or(ContestError::UnknownContest)?;
        let is_abandoned = |roster: &Roster, stage| {
            let schedule = roster.schedule(&contest.rules);
            stage == Stage::Waiting && schedule.opens_at_ms.or(schedule.closes_at_ms).is_none()
        };
        let may_go = contest.look(|roster, stage| roster.published || is_abandoned(roster, stage)).await?;
        if !may_go {
            contest.close_if_due(Client::LOCAL).await?;
        }
        Ok(may_go)
    }
}
