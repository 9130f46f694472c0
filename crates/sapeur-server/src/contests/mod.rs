//! Contests: named entrants who play boards that the server has made, and their standings. A race and the daily board
//! are contests too.

mod contest;
mod daily;
mod entrants;
mod error;
mod log;
mod retention;
mod roster;
mod rules;
mod scorecard;
mod spectators;
mod standings;

use std::num::NonZero;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use lru::LruCache;
use parking_lot::Mutex;
use sapeur_core::SetupError;
use uuid::Uuid;

pub use self::contest::Contest;
use self::contest::closed_now;
pub use self::entrants::EntrantGames;
pub use self::error::ContestError;
use self::log::{Log, LogState};
pub use self::roster::Stage;
use self::roster::{Roster, RosterEntry};
pub use self::rules::{Admission, Deal, Kind, Name, Rules, plain_line};
use self::scorecard::EntrantLog;
pub use self::spectators::Bulletin;
pub use self::standings::{Snapshot, Standing};
use crate::games::{Game, GameError, Games, Sight, Viewer};
use crate::id::{SecretId, WatchId};
use crate::limits::{CONTESTS_AN_HOUR, Client, JOINS_AN_HOUR, TokenBuckets};
use crate::store;

/// The memory for contests that nobody is using just now.
const MEMORY_BYTES: usize = 48_000_000;
const ENTRANTS_REMEMBERED: NonZero<usize> = NonZero::new(20_000).unwrap();
/// A worker lays a contest's boards for this long, and then waits for its turn again.
const LAYING_TURN: Duration = Duration::from_millis(10);
const HOUR: Duration = Duration::from_secs(3600);

pub struct Contests {
    games: Arc<Games>,
    in_memory: Mutex<LruCache<WatchId, Arc<Contest>>>,
    /// Each contest's `watch_id`, by the key of an entrant's log.
    contests_by_entrant: Mutex<LruCache<WatchId, WatchId>>,
    made: TokenBuckets,
    joins: TokenBuckets,
}

/// A contest, and its `id` if that is what it was asked for by.
pub struct Access {
    pub contest: Arc<Contest>,
    pub id: Option<SecretId>,
}

impl Access {
    fn as_organiser(&self) -> Result<&Contest, ContestError> {
        self.id.map(|_| &*self.contest).ok_or(ContestError::OrganiserOnly)
    }
}

impl Contests {
    pub fn new(games: Arc<Games>) -> Self {
        Self {
            games,
            in_memory: LruCache::unbounded().into(),
            contests_by_entrant: LruCache::sparse(ENTRANTS_REMEMBERED).into(),
            made: TokenBuckets::per(CONTESTS_AN_HOUR, HOUR),
            joins: TokenBuckets::per(JOINS_AN_HOUR, HOUR),
        }
    }

    pub async fn create(&self, client: Client, rules: Rules) -> Result<Access, ContestError> {
        self.create_as(client, SecretId::random(), rules).await
    }

    async fn create_as(&self, client: Client, id: SecretId, rules: Rules) -> Result<Access, ContestError> {
        self.games.admit_new(client)?;
        spend(&self.made, client)?;
        let rules = Rules { organiser: client.address_hash(), ..rules };
        Ok(Access { contest: self.find_or_make(client, id.key(), rules).await?, id: Some(id) })
    }

    /// The contest that has that `id` or that `watch_id`.
    pub async fn access(&self, key: Uuid) -> Result<Access, ContestError> {
        let id = SecretId::from(key);
        let is_known_id = self.in_memory.lock().contains(&id.key());
        if !is_known_id && let Some(contest) = self.find(WatchId(key)).await? {
            return Ok(Access { contest, id: None });
        }
        Ok(Access { contest: self.find(id.key()).await?.ok_or(ContestError::UnknownContest)?, id: Some(id) })
    }

    /// Opens a contest that is waiting, after that countdown, unless it is to open sooner.
    pub async fn open(&self, client: Client, access: &Access, countdown: Duration) -> Result<(), ContestError> {
        let at_ms = store::now_ms() + countdown.as_millis() as u64;
        let open = |roster: &Roster, stage| {
            let is_sooner = roster.schedule(&access.contest.rules).opens_at_ms.is_none_or(|planned| at_ms < planned);
            match stage {
                Stage::Waiting if is_sooner => Ok((Some(RosterEntry::Opened { at_ms }), ())),
                Stage::Waiting | Stage::Open => Ok((None, ())),
                Stage::Closed => Err(ContestError::Closed),
            }
        };
        access.as_organiser()?.change(client, open).await
    }

    /// Closes a contest. The next snapshot stops its games.
    pub async fn close(&self, client: Client, access: &Access) -> Result<(), ContestError> {
        access.as_organiser()?.change(client, |_, stage| Ok(((stage != Stage::Closed).then(closed_now), ()))).await
    }

    /// The contest that follows a closed one, with the same rules and new boards. The first call makes it.
    pub async fn rematch(&self, client: Client, access: &Access) -> Result<Access, ContestError> {
        let (contest, id) = (&access.contest, access.id.ok_or(ContestError::OrganiserOnly)?.rematch());
        let next = match contest.look(|roster, stage| (stage, roster.rematch)).await? {
            (Stage::Closed, None) => {
                let rules = Rules { opens_at_ms: None, closes_at_ms: None, ..Rules::clone(&contest.rules) };
                self.create_as(client, id, rules).await?
            }
            (Stage::Closed, Some(next)) => return Ok(Access { id: Some(id), ..self.access(next.0).await? }),
            _ => return Err(ContestError::NotClosed),
        };
        let link = |roster: &Roster, _| Ok((roster.rematch.is_none().then(|| RosterEntry::Rematch(id.key())), ()));
        contest.change(client, link).await.map(|()| next)
    }

    /// [`Games::look`], with whatever the game's contest, if it has one, now lets be seen.
    pub async fn look<T>(&self, client: Client, viewer: Viewer, look: impl Fn(Sight) -> T) -> Result<T, ContestError> {
        // An ordinary game is seen at the first look. A contest's game only names its contest, which must be asked.
        let first_look = |sight: Sight| match sight.contest() {
            None => Break(look(sight)),
            Some(membership) => Continue(membership.contest),
        };
        let contest = match self.games.look(client, viewer, first_look).await {
            Ok(Break(seen)) => return Ok(seen),
            Ok(Continue(contest)) | Err(GameError::Hidden { contest }) => contest,
            Err(error) => return Err(error.into()),
        };
        // Boxed, so that a request for an ordinary game does not carry room for it.
        let is_published =
            Box::pin(async { self.find(contest).await?.ok_or(GameError::Unknown)?.is_published(client).await });
        Ok(self.games.look(client, Viewer { contest_published: is_published.await?, ..viewer }, look).await?)
    }

    /// Takes in the games that change, so that a restart finds their results written and a close that a crash cut short
    /// is finished. It also keeps memory from growing.
    pub async fn keep_tidy(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let mut changed = self.games.take_unfollowed_contests();
            changed
                .extend(self.in_memory.lock().iter().filter(|(_, contest)| contest.changed.any()).map(|(&id, _)| id));
            let take_in = async |id| self.find(id).await.ok()??.snapshot(Client::LOCAL).await.ok();
            join_all(changed.into_iter().map(take_in)).await;
            shrink(&mut self.in_memory.lock());
            self.made.tidy();
            self.joins.tidy();
        }
    }

    async fn find(&self, id: WatchId) -> Result<Option<Arc<Contest>>, ContestError> {
        if let Some(contest) = self.in_memory.lock().get(&id) {
            return Ok(Some(Arc::clone(contest)));
        }
        let Some(rules) = Log::<Roster>::head(self.games.store(), id).await? else { return Ok(None) };
        let in_memory = &mut *self.in_memory.lock();
        let unread = || Arc::new(Contest::unread(id, rules, Arc::clone(&self.games)));
        let contest = Arc::clone(in_memory.get_or_insert(id, unread));
        shrink(in_memory);
        Ok(Some(contest))
    }

    async fn find_or_make(&self, client: Client, id: WatchId, rules: Rules) -> Result<Arc<Contest>, ContestError> {
        if let Some(contest) = self.find(id).await? {
            return Ok(contest);
        }
        let layouts = RosterEntry::Layouts(self.lay(client, &rules).await?);
        Log::<Roster>::create(&self.games, client, id, &rules, &[layouts]).await?;
        self.find(id).await?.ok_or(ContestError::UnknownContest)
    }

    /// The layouts that everyone is to get, if there are such.
    async fn lay(&self, client: Client, rules: &Rules) -> Result<Vec<u8>, ContestError> {
        let minelayer = sapeur_solver::minelayer(rules.options).map_err(anyhow::Error::from)?;
        let (boards, start) = (if rules.deal == Deal::Same { rules.boards as usize } else { 0 }, rules.start);
        let (mut layouts, bytes) = (Vec::new(), boards * rules.layout_bytes());
        while layouts.len() < bytes {
            let lay_some = move || {
                let began = Instant::now();
                while layouts.len() < bytes && began.elapsed() < LAYING_TURN {
                    layouts.extend(minelayer.lay(start)?.bits());
                }
                Ok::<_, SetupError>(layouts)
            };
            layouts = self.games.workers.quick.run(client, lay_some).await??;
        }
        Ok(layouts)
    }
}

/// Whether a stored log replays, be it a game's, a contest's or an entrant's.
pub fn log_is_valid(log: &[u8]) -> bool {
    Roster::check(log).or_else(|| EntrantLog::check(log)).unwrap_or_else(|| Game::load(log).is_ok())
}

/// Counts one more against a remote client, unless it has had its share.
fn spend(buckets: &TokenBuckets, client: Client) -> Result<(), ContestError> {
    if client.address.is_none() {
        return Ok(());
    }
    buckets.take(client, 1.0).map_err(|wait_seconds| ContestError::TooMany { wait_seconds })
}

/// Drops the contests used least recently. One that is in use stays, or there could be two of it.
fn shrink(in_memory: &mut LruCache<WatchId, Arc<Contest>>) {
    let mut weight = 0;
    let is_spare = |(_, contest): &(&WatchId, &Arc<Contest>)| {
        weight += contest.weight();
        weight > MEMORY_BYTES && Arc::strong_count(contest) == 1
    };
    let spare: Vec<_> = in_memory.iter().filter(is_spare).map(|(&id, _)| id).collect();
    spare.iter().for_each(|id| drop(in_memory.pop(id)));
}
