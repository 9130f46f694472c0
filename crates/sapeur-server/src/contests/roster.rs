//! A contest's own log: its boards, its entrants, and when it opened and closed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::log::LogState;
use super::rules::{Kind, Name, Rules};
use crate::games::CONTEST_LOG;
use crate::id::WatchId;
use crate::limits::RACE_TIME;

/// Add variants at the end, as in `games/entry.rs`.
#[derive(Serialize, Deserialize)]
pub enum RosterEntry {
    /// With the deal `same`: each board's [`sapeur_core::Board::bits`], one after another.
    Layouts(Vec<u8>),
    Joined {
        key: WatchId,
        name: Name,
        invited: bool,
    },
    Removed {
        number: u32,
        at_ms: u64,
    },
    Opened {
        at_ms: u64,
    },
    /// No game counts past this time. Some may still be taking moves.
    Closed {
        at_ms: u64,
    },
    /// Every game has been stopped, so everything may be shown.
    Published,
    Rematch(WatchId),
}

/// What a contest's log holds.
#[derive(Default)]
pub struct Roster {
    pub layouts: Arc<[u8]>,
    /// In order of joining, which gives each its number. Removed ones stay.
    pub entrants: Vec<Entrant>,
    pub numbers: HashMap<WatchId, u32>,
    /// The [`Name::folded`] of each entrant that has not been removed.
    pub names: HashSet<String>,
    opened_at_ms: Option<u64>,
    pub closed_at_ms: Option<u64>,
    pub published: bool,
    pub rematch: Option<WatchId>,
}

#[derive(Clone)]
pub struct Entrant {
    /// The hash of its secret, and the id of its log.
    pub key: WatchId,
    pub name: Name,
    pub invited: bool,
    pub removed_at_ms: Option<u64>,
}

/// How far a contest has come.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ContestState)]
pub enum Stage {
    Waiting,
    Open,
    Closed,
}

/// When a contest opens and closes, as far as that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Schedule {
    pub opens_at_ms: Option<u64>,
    pub closes_at_ms: Option<u64>,
}

impl Schedule {
    pub fn stage(self, now_ms: u64) -> Stage {
        let has_come = |time: Option<u64>| time.is_some_and(|at_ms| at_ms <= now_ms);
        match (has_come(self.opens_at_ms), has_come(self.closes_at_ms)) {
            (_, true) => Stage::Closed,
            (true, false) => Stage::Open,
            (false, false) => Stage::Waiting,
        }
    }
}

impl Roster {
    pub fn schedule(&self, rules: &Rules) -> Schedule {
        let opens_at_ms = self.opened_at_ms.or(rules.opens_at_ms);
        // Somebody who walks away must not keep the others from their results for ever.
        let race_ends =
            opens_at_ms.filter(|_| rules.kind == Kind::Race).map(|at_ms| at_ms + RACE_TIME.as_millis() as u64);
        Schedule { opens_at_ms, closes_at_ms: self.closed_at_ms.or(rules.closes_at_ms).or(race_ends) }
    }

    /// A contest that one server has closed is closed whatever another's clock says.
    pub fn stage(&self, rules: &Rules, now_ms: u64) -> Stage {
        if self.closed_at_ms.is_some() { Stage::Closed } else { self.schedule(rules).stage(now_ms) }
    }
}

impl LogState for Roster {
    const KIND: u8 = CONTEST_LOG;
    type Head = Rules;
    type Entry = RosterEntry;

    fn apply(&mut self, entry: RosterEntry) {
        match entry {
            RosterEntry::Layouts(bits) => self.layouts = bits.into(),
            RosterEntry::Joined { key, name, invited } => {
                self.numbers.insert(key, self.entrants.len() as u32);
                self.names.insert(name.folded());
                self.entrants.push(Entrant { key, name, invited, removed_at_ms: None });
            }
            RosterEntry::Removed { number, at_ms } => {
                if let Some(entrant) = self.entrants.get_mut(number as usize) {
                    entrant.removed_at_ms = Some(at_ms);
                    self.names.remove(&entrant.name.folded());
                }
            }
            RosterEntry::Opened { at_ms } => self.opened_at_ms = Some(at_ms),
            RosterEntry::Closed { at_ms } => self.closed_at_ms = Some(at_ms),
            RosterEntry::Published => self.published = true,
            RosterEntry::Rematch(next) => self.rematch = Some(next),
        }
    }
}
