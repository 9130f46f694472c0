//! The review of a replay or a saved game.

use sapeur_core::text::{Language, Phrase, replays, reviews};
use sapeur_core::{GameFile, Minesweeper, Replay};

use super::{Ending, FullReview, Review, ReviewedMove, review_so_far};

impl FullReview {
    /// The review of a file's game, finished or not. Its sentences name a replay's mode, and its moves have no grades
    /// if that mode has other rules.
    pub fn of_file(file: &GameFile) -> Self {
        let (game, replay) = (&file.game, file.replay.as_ref());
        let mut review = if replay.is_none_or(|replay| replay.graded) { review_so_far(game) } else { ungraded(game) };
        review.sentences.extend(replay.and_then(Replay::mode_phrase));
        review.text = Phrase::paragraph(&review.sentences, Language::English);
        Self { replay: replay.cloned(), ..Self::around(game, review, file.board().zip(file.score())) }
    }
}

fn ungraded(game: &Minesweeper) -> Review {
    let (ending, sentence) = match game.loss() {
        Some(loss) => (Ending::Ungraded, loss.phrase()),
        None if game.victory() => (Ending::Won, replays::won_in_mode()),
        None => (Ending::Unfinished, reviews::unfinished()),
    };
    let moves = game.history().map(|played| ReviewedMove::ungraded(played.action, played.elapsed_ms)).collect();
    Review {
        moves,
        ending,
        text: String::new(),
        sentences: vec![sentence],
        survival: None,
        hesitations: Vec::new(),
        player_version: crate::PLAYER_VERSION,
    }
}
