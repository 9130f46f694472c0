//! Joining a contest, and getting its boards.

use std::sync::Arc;

use super::error::ContestError;
use super::log::Log;
use super::roster::{Roster, RosterEntry, Stage};
use super::rules::{Admission, Name};
use super::scorecard::{CardEntry, EntrantLog};
use super::{Access, Contest, Contests};
use crate::games::{GameError, GameResult, Membership};
use crate::id::{GameId, SecretId, WatchId};
use crate::limits::{Allowance, Client};
use crate::store;

/// One entrant with each of its games, in the order of the boards.
pub struct EntrantGames {
    pub contest: WatchId,
    pub number: u32,
    pub name: Name,
    pub games: Vec<(u32, WatchId, GameResult)>,
}

impl Contests {
    /// Adds an entrant, and gives its secret, its number and its name. A `join_id` that has joined before gets the same.
    pub async fn join(
        &self,
        client: Client,
        access: &Access,
        name: Name,
        join_id: Option<SecretId>,
    ) -> Result<(SecretId, u32, Name), ContestError> {
        let (contest, invited) = (&access.contest, access.id.is_some());
        if !invited && contest.rules.entry == Admission::Invited {
            return Err(ContestError::OrganiserOnly);
        }
        let id = join_id.map_or_else(SecretId::random, |join_id| join_id.entrant_in(contest.id));
        let (key, folded, most_entrants) = (id.key(), name.folded(), contest.rules.most_entrants());
        let decide = |roster: &Roster, stage| match roster.numbers.get(&key) {
            Some(&number) => Ok((None, (id, number, roster.entrants[number as usize].name.clone()))),
            _ if stage == Stage::Closed => Err(ContestError::Closed),
            _ if roster.names.contains(&folded) => Err(ContestError::NameTaken),
            _ if roster.entrants.len() >= most_entrants => Err(ContestError::Full { most_entrants }),
            _ => {
                let joined = RosterEntry::Joined { key, name: name.clone(), invited };
                Ok((Some(joined), (id, roster.entrants.len() as u32, name.clone())))
            }
        };
        if let (None, earlier) = contest.look(decide).await?? {
            return Ok(earlier);
        }
        self.games.admit_new(client)?;
        if !invited {
            super::spend(&contest.joins, client)?;
            super::spend(&self.joins, client)?;
        }
        // Its log comes first, so that the roster never names one that is missing.
        Log::<EntrantLog>::create(&self.games, client, key, &contest.id, &[]).await?;
        self.games.note_allowance(key, invited.then(|| Allowance::new(key, contest.rules.organiser)));
        contest.change(client, decide).await
    }

    /// Takes an entrant out of the standings, and stops its games.
    pub async fn remove(&self, client: Client, access: &Access, number: u32) -> Result<(), ContestError> {
        let remove = |roster: &Roster, _| {
            let entrant = roster.entrants.get(number as usize).ok_or(ContestError::UnknownEntrant)?;
            Ok((entrant.removed_at_ms.is_none().then(|| RosterEntry::Removed { number, at_ms: store::now_ms() }), ()))
        };
        access.as_organiser()?.change(client, remove).await
    }

    /// The entrant's game on that board, and whether this call made it.
    pub async fn start(&self, client: Client, id: SecretId, board: u32) -> Result<(GameId, bool), ContestError> {
        let (contest, key) = (self.contest_of(id).await?, id.key());
        let find = |roster: &Roster, stage| {
            let number = *roster.numbers.get(&key).ok_or(ContestError::UnknownEntrant)?;
            let entrant = &roster.entrants[number as usize];
            entrant.removed_at_ms.map_or(Ok(()), |_| Err(ContestError::Removed))?;
            let allowance = entrant.invited.then(|| Allowance::new(key, contest.rules.organiser));
            let closes_at_ms = roster.schedule(&contest.rules).closes_at_ms;
            let membership = Membership { closes_at_ms, ..contest.membership(number, board, allowance) };
            Ok::<_, ContestError>((stage, membership, contest.card(number, roster), Arc::clone(&roster.layouts)))
        };
        let (stage, membership, card, layouts) = contest.look(find).await??;
        if board >= contest.rules.boards {
            return Err(ContestError::NoSuchBoard { boards: contest.rules.boards });
        }
        self.games.note_allowance(key, membership.allowance);

        let (card, game_id) = (&mut *card.lock().await, id.game(board));
        let game = game_id.watch_id();
        loop {
            card.log.refresh(self.games.store()).await?;
            if card.log.state().games.contains_key(&board) {
                match self.games.read_result(client, game).await {
                    Err(GameError::Unknown) if card.log.state().pending.contains(&board) => break,
                    found => return Ok(found.map(|_| (game_id, false))?),
                }
            }
            match stage {
                Stage::Waiting => return Err(ContestError::NotOpenYet),
                Stage::Open if !card.log.state().stopped => self.games.admit_new(client)?,
                Stage::Open | Stage::Closed => return Err(ContestError::Closed),
            }
            card.forget(contest.changed.take(membership.entrant));
            card.read_games(&self.games, client).await?;
            let mut entries = card.new_results();
            entries.push(CardEntry::Started { board, game });
            if card.log.append(&self.games, client, &entries).await? {
                break;
            }
        }
        Ok((game_id, contest.make_game(client, game, membership, &layouts).await?))
    }

    /// The entrant who has that secret.
    pub async fn entrant(&self, client: Client, id: SecretId) -> Result<EntrantGames, ContestError> {
        let contest = self.contest_of(id).await?;
        contest.close_if_due(client).await?;
        let number = contest.look(|roster, _| roster.numbers.get(&id.key()).copied()).await?;
        contest.entrant(client, number.ok_or(ContestError::UnknownEntrant)?, false).await
    }

    /// The entrant with that number. Until the close only the organiser may ask, since how far a rival got on a board
    /// tells where its mines are.
    pub async fn numbered_entrant(
        &self,
        client: Client,
        access: &Access,
        number: u32,
    ) -> Result<EntrantGames, ContestError> {
        let is_published = access.contest.is_published(client).await?;
        if !is_published && access.id.is_none() {
            return Err(ContestError::NotClosed);
        }
        access.contest.entrant(client, number, is_published).await
    }

    async fn contest_of(&self, id: SecretId) -> Result<Arc<Contest>, ContestError> {
        let known = self.contests_by_entrant.lock().get(&id.key()).copied();
        let contest = match known {
            Some(contest) => contest,
            None => Log::<EntrantLog>::head(self.games.store(), id.key()).await?.ok_or(ContestError::UnknownEntrant)?,
        };
        self.contests_by_entrant.lock().put(id.key(), contest);
        self.find(contest).await?.ok_or(ContestError::UnknownEntrant)
    }
}

impl Contest {
    async fn entrant(&self, client: Client, number: u32, even_if_removed: bool) -> Result<EntrantGames, ContestError> {
        let find = |roster: &Roster, _| match roster.entrants.get(number as usize) {
            None => Err(ContestError::UnknownEntrant),
            Some(entrant) if entrant.removed_at_ms.is_some() && !even_if_removed => Err(ContestError::Removed),
            Some(entrant) => Ok((entrant.name.clone(), self.card(number, roster))),
        };
        let (name, card) = self.look(find).await??;
        let card = &mut *card.lock().await;
        self.update_card(client, number, card).await?;
        let games = card.log.state().games.iter();
        let games = games.filter_map(|(&board, &(game, _))| Some((board, game, card.result(board)?))).collect();
        Ok(EntrantGames { contest: self.id, number, name, games })
    }
}
