//! Which boards are served, and which of them uniformly. Both tables come from `lab densities`, with a wide margin.

use sapeur_core::Size;

/// The most mines with which a no-guess board can be laid from any start.
pub(super) fn most_mines(size: Size) -> usize {
    let (short, long) = sides(size);
    let percent = match (short, long) {
        // Nothing can be seen past a mine, so only the mine total can clear the cells behind one.
        (1, _) => return usize::from(long > 3),
        // No number can tell the two cells across the board apart.
        (2, _) => return 0,
        (5.., ..=10) => 45,
        (8.., ..=32) => 40,
        (4.., ..=32) | (16.., ..=255) => 35,
        (_, ..=32) | (6.., ..=255) => 30,
        (_, ..=255) | (16.., _) => 20,
        _ => 10,
    };
    (size.area() * percent / 100).min(size.area() - 9)
}

/// How many random boards to try before repairing one: none where a solvable one would take more than a few
/// milliseconds to turn up, and elsewhere far more than that takes.
pub(super) fn deals(size: Size, mines: usize) -> usize {
    let percent = match sides(size) {
        (..=2, _) => 100,
        (_, ..=7) => 45,
        (_, ..=9) => 33,
        (_, ..=12) => 29,
        (_, ..=16) => 26,
        (_, ..=30) => 23,
        (8.., ..=50) => 20,
        (_, ..=50) | (8.., ..=100) => 15,
        (_, ..=100) | (8.., ..=255) => 10,
        _ => 0,
    };
    if mines * 100 <= size.area() * percent { 20_000_000 / size.area() } else { 0 }
}

fn sides(size: Size) -> (usize, usize) {
    (size.width().min(size.height()), size.width().max(size.height()))
}
