//! What is done when damage has taken commits and left no sign of which games they were for.

use futures_util::future::try_join_all;

use super::Game;
use crate::id::WatchId;
use crate::store::{Store, StoreError};

/// Marks every unfinished game as assisted, since any of them may have lost a move that showed its player a mine.
/// Nobody may be playing meanwhile.
pub async fn mark_unfinished_assisted(store: &Store) -> anyhow::Result<()> {
    let mut after = WatchId::FIRST;
    while let Some(page) = store.list(&mut after).await? {
        try_join_all(page.iter().map(|game| mark_assisted(store, game.id))).await?;
    }
    Ok(())
}

async fn mark_assisted(store: &Store, id: WatchId) -> anyhow::Result<()> {
    let log = match store.read(id, 0, usize::MAX).await {
        Err(StoreError::Damaged) => return Ok(()),
        log => log?.unwrap_or_default(),
    };
    let entries = entries_to_mark_assisted(&log)?;
    if !entries.is_empty() {
        store.append(id, log.len(), entries).await?;
    }
    Ok(())
}

/// What marks a log's game as assisted. Empty unless it is the log of an unfinished game that is not marked yet.
pub fn entries_to_mark_assisted(log: &[u8]) -> anyhow::Result<Vec<u8>> {
    let Some(mut game) = Game::load(log).ok().filter(|game| game.core.still_playing()) else { return Ok(Vec::new()) };
    game.assist()?;
    Ok(game.take_unstored().unwrap_or_default().1)
}
