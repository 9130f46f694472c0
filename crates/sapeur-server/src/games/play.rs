//! Making games and moves, and laying the mines on the way.
//!
//! A plain layout is laid on the spot. A no-guess one is a worker's job, so the game is let go meanwhile, and the batch
//! starts over once the layout is ready.

use std::ops::ControlFlow::{Break, Continue};

use sapeur_core::{Board, Cell, Minelayer};

use super::{Batch, Game, GameError, Games, NewGame, Receipt, Sight, Viewer};
use crate::id::GameId;
use crate::limits::Client;

impl Games {
    /// Stores a new game, and gives the reply that `answer` makes of it.
    pub async fn create<T>(
        &self,
        client: Client,
        new: NewGame,
        answer: impl FnOnce(GameId, Sight) -> T,
    ) -> Result<T, GameError> {
        self.admit_new(client)?;
        let mut game = Game::new(&new)?;
        if let Some(start) = new.start {
            if !game.core.state().has_mines() {
                game.lay(self.lay(client, *game.core.state().minelayer(), start).await?)?;
            }
            game.start(start)?;
        }
        let id = GameId::random();
        let viewer = Viewer::from(id);
        let reply = answer(id, Sight { game: &game, viewer });
        self.add(client, viewer.watch_id, game).await?.then_some(reply).ok_or(GameError::Busy)
    }

    /// Plays the batch that `ask` makes for the game as it stands, and gives the reply that `answer` makes of the result.
    pub async fn play<T, E: From<GameError>>(
        &self,
        client: Client,
        id: GameId,
        ask: impl Fn(Sight) -> Result<Batch, E>,
        answer: impl Fn(&Receipt, Sight) -> T,
    ) -> Result<T, E> {
        let viewer = Viewer::from(id);
        let mut ready: Option<(Cell, Board)> = None;
        loop {
            // `Break` is the reply, and `Continue` asks for a no-guess layout.
            let attempt = |game: &mut Game, mut batch: Batch| {
                let earlier = game.skip_played(&mut batch)?;
                if let Some(receipt) = game.answer_unplayed(&mut batch)? {
                    return Ok(Break(answer(&receipt.after(&earlier), Sight { game, viewer })));
                }
                self.disk.admit_write(client, self.store.usage())?;
                if let Some(start) = game.start_needing_mines(&batch.moves) {
                    let minelayer = *game.core.state().minelayer();
                    game.lay(match &ready {
                        Some((laid_for, board)) if *laid_for == start => board.clone(),
                        _ if minelayer.options().no_guess => return Ok(Continue((minelayer, start))),
                        _ => minelayer.lay(start)?,
                    })?;
                }
                let receipt = game.play(&batch)?;
                Ok::<_, GameError>(Break(answer(&receipt.after(&earlier), Sight { game, viewer })))
            };
            let act = |game: &mut Game| ask(Sight { game, viewer }).and_then(|batch| Ok(attempt(game, batch)?));
            let (minelayer, start) = match self.with(client, viewer.watch_id, act).await? {
                Break(reply) => return Ok(reply),
                Continue(wanted) => wanted,
            };
            ready = Some((start, self.lay(client, minelayer, start).await?));
        }
    }

    /// A layout for that start, made by a worker if it is no-guess.
    pub async fn lay(&self, client: Client, minelayer: Minelayer, start: Cell) -> Result<Board, GameError> {
        let lay = move || minelayer.lay(start);
        Ok(if minelayer.options().no_guess { self.workers.quick.run(client, lay).await? } else { lay() }?)
    }
}
