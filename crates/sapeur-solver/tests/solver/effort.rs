use sapeur_core::{Size, Tile, View};
use sapeur_solver::{Guess, Hint, Solver, Why};

use crate::{at, view};

fn with_effort(view: &View, effort: u8) -> (Hint, Guess) {
    let hint = Solver::default().with_effort(effort).hint(view).unwrap().unwrap();
    (hint.clone(), hint.guess.unwrap())
}

#[test]
fn effort_widens_the_endgame() {
    let view = view(5, &["1....", ".....", ".....", ".....", "....2"]);
    let (_, plain) = with_effort(&view, 0);
    assert_eq!((plain.why, plain.candidates.len()), (Why::LookAhead, 0));
    let (hint, guess) = with_effort(&view, 1);
    let best = guess.candidates[0];
    assert_eq!((guess.why, guess.win_chance, hint.cell), (Why::Endgame, Some(best.win_chance), best.cell));
    assert!(guess.candidates.len() > 1);
    assert!(guess.candidates.iter().all(|other| other.exact && other.win_chance <= best.win_chance));
}

#[test]
fn an_estimate_is_marked_and_agrees_with_real_games() {
    let closed = View::new(Size::new(9, 9).unwrap(), 10, []).unwrap();
    let (hint, guess) = with_effort(&closed, 1);
    let [corner] = guess.candidates[..] else { panic!("{guess:?}") };
    assert_eq!((guess.why, guess.win_chance, corner.exact, corner.cell), (Why::PlayedOut, None, false, at(0, 0)));
    assert!(hint.text.contains("an estimated"), "{}", hint.text);

    // A safe first click wins 91.7% of real games, and this one is a mine in 10 of 81.
    let rate = 0.917 * 71.0 / 81.0;
    let [low, high] = corner.interval95.unwrap();
    assert!(high - low < 0.01 && low - 0.003 < rate && rate < high + 0.003, "{rate} and {corner:?}");
}

#[test]
fn close_candidates_are_played_out_alike_every_time() {
    let size = Size::new(16, 16).unwrap();
    let view =
        View::new(size, 40, size.cells().map(|cell| if cell == at(0, 0) { Tile::Open(1) } else { Tile::Closed }));
    let view = view.unwrap();
    let (hint, guess) = with_effort(&view, 1);
    assert!(guess.candidates.len() > 2 && guess.candidates[0].cell == hint.cell);
    for candidate in &guess.candidates {
        let [low, high] = candidate.interval95.unwrap();
        assert!(low < candidate.win_chance && candidate.win_chance < high && high < 1.0 - candidate.probability);
    }
    assert_eq!(with_effort(&view, 1).0, hint);
}

#[test]
fn too_little_effort_for_the_board_gives_the_usual_guess() {
    let closed = View::new(Size::new(1000, 1000).unwrap(), 150_000, []).unwrap();
    assert_eq!(with_effort(&closed, 1), with_effort(&closed, 0));
}
