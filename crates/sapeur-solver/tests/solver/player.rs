use std::collections::{BTreeMap, HashMap, HashSet};

use sapeur_core::{Cell, FirstClick, Options, Preset, Size, Tile, View};
use sapeur_solver::{Guess, HintKind, SelfPlay, Solver, Why, self_play};

use crate::plain::{self, Cells};
use crate::{at, small_position, view, with_tile};

fn guess(view: &View) -> (Cell, Guess) {
    let hint = Solver::default().hint(view).unwrap().unwrap();
    (hint.cell, hint.guess.unwrap())
}

/// Tries every cell at every turn, with no shortcut but remembering sets already seen.
struct Exhaustive {
    size: Size,
    closed: Vec<Cell>,
    layouts: Vec<Cells>,
    known: HashMap<Vec<usize>, usize>,
}

impl Exhaustive {
    fn parts(&self, set: &[usize], cell: Cell) -> Vec<Vec<usize>> {
        let mut parts = BTreeMap::<usize, Vec<usize>>::new();
        for &layout in set.iter().filter(|&&layout| !self.layouts[layout].contains(&cell)) {
            let number = cell.neighbours(self.size).filter(|near| self.layouts[layout].contains(near)).count();
            parts.entry(number).or_default().push(layout);
        }
        parts.into_values().collect()
    }

    fn wins(&mut self, set: &[usize]) -> usize {
        if let Some(&wins) = self.known.get(set) {
            return wins;
        }
        let splits: Vec<_> =
            self.closed.iter().map(|&cell| self.parts(set, cell)).filter(|parts| parts != &[set]).collect();
        let wins = splits.iter().map(|parts| parts.iter().map(|part| self.wins(part)).sum()).fold(1, usize::max);
        self.known.insert(set.to_vec(), wins);
        wins
    }
}

#[test]
fn the_endgame_search_equals_exhaustive_play() {
    let (mut checked, mut not_safest, mut rivals) = (0, 0, 0);
    for view in (0..6000).map(small_position) {
        let Some(hint) = Solver::default().hint(&view).unwrap().filter(|hint| hint.kind == HintKind::Guess) else {
            continue;
        };
        let (guess, layouts) = (hint.guess.unwrap(), plain::layouts(&view));
        let all = Vec::from_iter(0..layouts.len());
        if all.len() <= 90 {
            let mut play =
                Exhaustive { size: view.size(), closed: plain::closed(&view), layouts, known: HashMap::new() };
            let by_hint: usize = play.parts(&all, hint.cell).iter().map(|part| play.wins(part)).sum();
            assert_eq!(by_hint, play.wins(&all), "{view:?}");
            assert_eq!(
                (guess.why, guess.win_chance),
                (Why::Endgame, Some(by_hint as f64 / all.len() as f64)),
                "{view:?}"
            );
            let hint = Solver::default().with_effort(1).hint(&view).unwrap().unwrap();
            for candidate in hint.guess.unwrap().candidates {
                let wins: usize = play.parts(&all, candidate.cell).iter().map(|part| play.wins(part)).sum();
                assert_eq!((candidate.exact, candidate.win_chance), (true, wins as f64 / all.len() as f64), "{view:?}");
                assert!(candidate.cell != hint.cell || wins == by_hint);
                rivals += usize::from(candidate.cell != hint.cell);
            }
            checked += 1;
            not_safest += usize::from(hint.probability > guess.safest + 1e-9);
        }
    }
    assert!(checked > 500 && not_safest > 5 && rivals > 200, "{checked}, {not_safest} and {rivals}");
}

/// A board too large for the endgame search, with this layout at its top left and only the `o` cells open.
fn in_corner(rows: &[&str]) -> View {
    let size = Size::new(16, 16).unwrap();
    let symbol = |cell: Cell| rows.get(cell.y).and_then(|row| row.as_bytes().get(cell.x)).copied();
    let number = |cell: Cell| cell.neighbours(size).filter(|&near| symbol(near) == Some(b'*')).count() as u8;
    let tile = |cell| if symbol(cell) == Some(b'o') { Tile::Open(number(cell)) } else { Tile::Closed };
    View::new(size, 50, size.cells().map(tile)).unwrap()
}

/// The same with each flag taken as a mine, so that a pattern needs no numbers to prove its surroundings.
fn guess_in_corner(rows: &[&str]) -> (Cell, Guess) {
    let mines: Vec<String> = rows.iter().map(|row| row.replace('F', "*")).collect();
    let mut view = in_corner(&Vec::from_iter(mines.iter().map(String::as_str)));
    for (y, row) in rows.iter().enumerate() {
        view = row.match_indices('F').fold(view, |view, (x, _)| with_tile(&view, at(y, x), Tile::Flagged));
    }
    let hint = Solver { trust_flags: true, ..Solver::default() }.hint(&view).unwrap().unwrap();
    (hint.cell, hint.guess.unwrap())
}

#[test]
fn unavoidable_fifty_fifties_are_guessed_at_once() {
    let pair = ["*.F", "ooF", "FFF"].as_slice();
    let block = ["FooFF", "o*.oF", "o.*oF", "FooFF", "FFFF"].as_slice();
    let chain = ["*oF", ".oF", "FoF", "*oF", ".oF", "FFF"].as_slice();
    for (rows, cells) in [(pair, 2), (block, 4), (chain, 4)] {
        let (cell, guess) = guess_in_corner(rows);
        assert_eq!((guess.why, guess.cells.len()), (Why::FiftyFifty, cells), "{rows:?}");
        assert!(guess.cells.contains(&cell) && guess.safest < 0.5);
    }
}

#[test]
fn a_cell_that_is_safe_or_in_a_fifty_fifty_is_guessed_at_once() {
    // The number needs one mine among the pair above it and the cell below it.
    let (cell, guess) = guess_in_corner(&["F..F", "FoFF", "F*F"]);
    assert_eq!((cell, guess.why, guess.cells.len()), (at(0, 1), Why::FiftyFifty, 2));
}

#[test]
fn a_dead_cell_is_passed_over() {
    // The corner cell is as safe as any, but it can only show a 3.
    let (cell, guess) = guess_in_corner(&[".F", "FF"]);
    assert!(cell != at(0, 0) && guess.why == Why::LookAhead);
}

#[test]
fn the_chance_of_progress_is_exact() {
    let view = view(5, &["1....", ".....", ".....", ".....", "....2"]);
    let ((cell, guess), layouts) = (guess(&view), plain::layouts(&view));
    let number = |layout: &Cells| cell.neighbours(view.size()).filter(|near| layout.contains(near)).count();
    let leads_on = |&shown: &usize| {
        let after = Solver::default().analyze(&with_tile(&view, cell, Tile::Open(shown as u8)));
        after.is_ok_and(|after| !after.safe.is_empty())
    };
    let good = Vec::from_iter((0..=8).filter(leads_on));
    let progress = layouts.iter().filter(|layout| !layout.contains(&cell) && good.contains(&number(layout))).count();
    assert!(progress > 0 && (guess.progress.unwrap() - progress as f64 / layouts.len() as f64).abs() < 1e-12);
}

#[test]
fn quick_self_play_ends_as_following_the_hints_does() {
    let mut whys = HashSet::new();
    for (seed, first_click) in
        (0..240).zip([FirstClick::Safe, FirstClick::Opening, FirstClick::Any].into_iter().cycle())
    {
        let options = Options { seed: Some(seed), first_click, ..Options::new(16, 12, 42) };
        let mut player = SelfPlay::new(&options).unwrap();
        whys.extend(player.by_ref().filter_map(|hint| hint.guess).map(|guess| guess.why));
        assert!(player.game().status().is_over());
        assert_eq!(self_play(&options), Ok(player.game().victory()), "seed {seed}");
    }
    assert!([Why::Start, Why::FiftyFifty, Why::Endgame, Why::LookAhead].iter().all(|why| whys.contains(why)));
}

#[test]
fn no_guess_games_are_always_won() {
    assert!(
        (0..50).all(
            |seed| self_play(&Options { no_guess: true, seed: Some(seed), ..Preset::Expert.options() }) == Ok(true)
        )
    );
}
