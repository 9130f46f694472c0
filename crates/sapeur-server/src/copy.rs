//! Copying games between stores.

use anyhow::{anyhow, ensure};
use futures_util::future::try_join_all;
use uuid::Uuid;

use crate::games::entries_to_mark_assisted;
use crate::id::WatchId;
use crate::store::{Listed, Purpose, Store, StoreError};
use crate::{Location, contests};

/// What a copy did.
#[derive(Default)]
pub struct CopyReport {
    /// The games that were new to the target, or had new moves.
    pub copied: usize,
    /// The games of which the target had every move.
    pub already_there: usize,
    /// The `watch_id` of each game that was not copied, and why.
    pub left_out: Vec<(Uuid, LeftOut)>,
    /// Whether damage has taken some of the source's last commits, and left no sign of which games they were for.
    /// The unfinished games that were copied are then marked as assisted.
    pub lost_commits: bool,
}

/// Why a game was not copied.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum LeftOut {
    /// Part of its log cannot be read.
    #[error("is damaged in the source")]
    Damaged,
    /// Its log can be read, but is not that of a game.
    #[error("has a log that does not replay")]
    DoesNotReplay,
    /// The source may lack moves that the target had, so it is not put in its place.
    #[error("is damaged in the target")]
    DamagedInTarget,
    /// Each store has moves that the other lacks.
    #[error("was played differently in the two stores")]
    Diverged,
}

enum Outcome {
    Copied,
    AlreadyThere,
    /// A server removed it from the source meanwhile.
    Gone,
    LeftOut(LeftOut),
}

/// Copies every sound game from one store to another, adding only what the target lacks, so it is safe to repeat. A
/// server may be running on the source. `progress` is told the bytes of logs done, and how many there are in all.
pub async fn copy(from: &Location, to: &Location, mut progress: impl FnMut(u64, u64)) -> anyhow::Result<CopyReport> {
    ensure!(!matches!(from, Location::Memory), "there are no games in :memory:");
    ensure!(!matches!(to, Location::Memory), "a copy in :memory: would be lost at once");
    let (source, _) = Side::open(from, Purpose::CopyFrom).await?;
    let (mut done, mut total) = (0, 0);
    let bytes = |page: &[Listed]| page.iter().map(|game| game.bytes).sum::<u64>();
    let mut after = WatchId::FIRST;
    while let Some(page) = source.list(&mut after).await? {
        total += bytes(&page);
        progress(0, total);
    }

    let (target, closed) = Side::open(to, Purpose::CopyTo).await?;
    let mut report = CopyReport { lost_commits: source.store.lost_commits(), ..CopyReport::default() };
    let mut after = WatchId::FIRST;
    while let Some(page) = source.list(&mut after).await? {
        let outcomes = try_join_all(page.iter().map(|game| copy_game(game.id, &source, &target))).await?;
        for (game, outcome) in page.iter().zip(outcomes) {
            match outcome {
                Outcome::Copied => report.copied += 1,
                Outcome::AlreadyThere => report.already_there += 1,
                Outcome::Gone => {}
                Outcome::LeftOut(why) => report.left_out.push((game.id.0, why)),
            }
        }
        done += bytes(&page);
        progress(done, total.max(done));
    }
    drop(target);
    closed.await?;
    Ok(report)
}

async fn copy_game(id: WatchId, source: &Side<'_>, target: &Side<'_>) -> anyhow::Result<Outcome> {
    let log = match source.store.read(id, 0, usize::MAX).await {
        Ok(Some(log)) if contests::log_is_valid(&log) => log,
        Ok(Some(_)) => return Ok(Outcome::LeftOut(LeftOut::DoesNotReplay)),
        Ok(None) => return Ok(Outcome::Gone),
        Err(StoreError::Damaged) => return Ok(Outcome::LeftOut(LeftOut::Damaged)),
        Err(error) => return Err(source.explain(error)),
    };
    let mark = if source.store.lost_commits() { entries_to_mark_assisted(&log)? } else { Vec::new() };
    // The target may grow meanwhile, by the last commit of an earlier copy that gave up waiting for it.
    loop {
        let held = match target.store.read(id, 0, log.len()).await {
            Err(StoreError::Damaged) => return Ok(Outcome::LeftOut(LeftOut::DamagedInTarget)),
            held => held.map_err(|error| target.explain(error))?.unwrap_or_default(),
        };
        if held == log {
            return Ok(Outcome::AlreadyThere);
        }
        let Some(news) = log.strip_prefix(held.as_slice()) else { return Ok(Outcome::LeftOut(LeftOut::Diverged)) };
        if target.store.append(id, held.len(), [news, &mark].concat()).await.map_err(|error| target.explain(error))? {
            return Ok(Outcome::Copied);
        }
    }
}

/// The source or the target.
struct Side<'a> {
    location: &'a Location,
    store: Store,
}

impl<'a> Side<'a> {
    async fn open(location: &'a Location, purpose: Purpose) -> anyhow::Result<(Self, tokio::task::JoinHandle<()>)> {
        let (store, closed) = location.open(purpose).await?;
        Ok((Self { location, store }, closed))
    }

    async fn list(&self, after: &mut WatchId) -> anyhow::Result<Option<Vec<Listed>>> {
        self.store.list(after).await.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: StoreError) -> anyhow::Error {
        let cause = self.store.failure().unwrap_or_else(|| error.to_string());
        anyhow!("the copy stopped, and can be run again to go on: {}: {cause}", self.location)
    }
}
