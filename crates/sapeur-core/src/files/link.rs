//! `?b=…&m=…` links: `b` is the size, and `m` the cells in reading order, five to a base-32 digit.

use super::{BoardFile, ReadError};
use crate::tile::MINE;
use crate::{Board, Size};

/// The sizes that have a one-digit `b`.
const SHORT: [(&str, (usize, usize)); 3] = [("1", (9, 9)), ("2", (16, 16)), ("3", (30, 16))];

/// Reads a link, if the word is one.
pub(super) fn read(word: &str) -> Option<Result<BoardFile, ReadError>> {
    let word = word.contains('=').then(|| word.to_ascii_lowercase().replace("&amp;", "&"))?;
    let value =
        |key| word.split(['?', '&', '#', '<', '>', '(', ')', '"', '\'']).find_map(|part| part.strip_prefix(key));
    Some(match (value("b="), value("m=")) {
        (Some(size), Some(cells)) => decode(size, cells.trim_end_matches(['.', ','])),
        (Some(_), None) if word.contains("?b=") => Err(ReadError::new("the link has no m=, which holds the mines")),
        _ => return None,
    })
}

fn decode(size: &str, cells: &str) -> Result<BoardFile, ReadError> {
    let halves = || {
        let (width, height) = size.split_at_checked(size.len() / 2).filter(|_| size.len().is_multiple_of(2))?;
        Some((width.parse().ok()?, height.parse().ok()?))
    };
    let (width, height) =
        SHORT.iter().find(|short| short.0 == size).map(|short| short.1).or_else(halves).ok_or_else(|| {
            ReadError::new("the link's b must be 1, 2, 3, or the width and height with as many digits each, as in 0830")
        })?;
    let size = Size::new(width, height)?;
    let mut mined = Vec::new();
    for digit in cells.chars() {
        let cause = || ReadError::new(format!("{digit:?} in the link's m is not a digit from 0 to 9 or a to v"));
        let bits = digit.to_digit(32).ok_or_else(cause)?;
        mined.extend([4, 3, 2, 1, 0].map(|bit| (bits >> bit & 1) as u8));
    }
    let wanted = size.area().div_ceil(5);
    if cells.len() != wanted {
        return Err(ReadError::new(format!("a {size} link has {wanted} digits in its m, not {}", cells.len())));
    }
    if mined.drain(size.area()..).any(|spare| spare == 1) {
        return Err(ReadError::new("the last digit of the link's m puts a mine off the board"));
    }
    Ok(Board::numbered(size, mined)?.into())
}

pub(super) fn write(board: &Board) -> String {
    let (width, height) = (board.size().width(), board.size().height());
    let digits = width.max(height).to_string().len();
    let mut link = match SHORT.iter().find(|short| short.1 == (width, height)) {
        Some((short, _)) => format!("?b={short}&m="),
        None => format!("?b={width:0digits$}{height:0digits$}&m="),
    };
    let bits =
        |cells: &[u8]| cells.iter().zip([4, 3, 2, 1, 0]).map(|(&cell, bit)| u32::from(cell == MINE) << bit).sum();
    link.extend(board.symbols().chunks(5).filter_map(|cells| char::from_digit(bits(cells), 32)));
    link
}
