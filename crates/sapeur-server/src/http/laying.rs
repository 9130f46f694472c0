//! Laying the mines at a game's first reveal. A plain layout is made on the spot. A no-guess one is the solver's work,
//! so the game is let go meanwhile, and the request starts over once the layout is ready.

use sapeur_core::{Board, Cell, Move, Options, Refusal};

use super::App;
use crate::error::Error;
use crate::game::{Game, Receipt};
use crate::id::{BatchId, GameId};
use crate::quota::Client;

#[derive(Default)]
pub struct Layer {
    wanted: Option<(Options, Cell)>,
    made: Option<(Cell, Board)>,
}

impl Layer {
    /// Plays the moves, laying the mines if one of them is the first reveal.
    pub fn play(&mut self, game: &mut Game, moves: &[Move], batch_id: Option<BatchId>) -> Result<Receipt, Error> {
        let options = *game.rules().options();
        let layout = match (game.first_reveal(moves), &self.made) {
            (None, _) => None,
            (Some(start), _) if !options.no_guess => Some(Board::random(&options, start)?),
            (Some(start), Some((made_for, board))) if start == *made_for => Some(board.clone()),
            (Some(start), _) => {
                self.wanted = Some((options, start));
                return Err(Error::Refused(Refusal::NeedsLayout));
            }
        };
        game.play(moves, batch_id, layout)
    }
}

/// [`crate::games::Games::with`], for a request that makes moves.
pub async fn with_game<T>(
    app: &App,
    client: Client,
    id: GameId,
    mut act: impl FnMut(&mut Game, &mut Layer) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut layer = Layer::default();
    loop {
        match (app.games.with(id.watch_id(), |game| act(game, &mut layer)).await, layer.wanted.take()) {
            (Err(Error::Refused(Refusal::NeedsLayout)), Some((options, start))) => {
                layer.made = Some((start, layout(app, client, options, start).await?));
            }
            (answer, _) => return answer,
        }
    }
}

pub async fn layout(app: &App, client: Client, options: Options, start: Cell) -> Result<Board, Error> {
    if !options.no_guess {
        return Ok(Board::random(&options, start)?);
    }
    Ok(app.workers.reserve(client)?.run(move || sapeur_solver::generate(&options, start)).await??)
}
