//! Gathers lines into blocks: the rows that stand together, with what the lines around them claim.

use super::claims::Claims;
use super::headers::{header, rows_below};
use super::lines::{Line, Sort, beside_words, marks};
use crate::files::found::Notes;

/// Rows, and the gaps among and around them.
pub(super) struct Block<'a> {
    pub lines: &'a [Line<'a>],
    pub claims: Claims,
}

/// Words below a board describe it only if there are at most this many on their line.
const CAPTION_WORDS: usize = 12;

pub(super) fn gather<'a>(lines: &'a [Line<'a>], notes: &mut Notes) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block> = Vec::new();
    // What has been claimed since the last block, where the next one starts, and how many rows it has so far.
    let (mut claims, mut start, mut rows) = (Claims::default(), 0, 0);
    let last_row = lines.iter().rposition(|line| matches!(line.sort, Sort::Row | Sort::Listed));
    for (at, (line, below)) in lines.iter().zip(rows_below(lines)).enumerate() {
        let numbers =
            (line.sort == Sort::Row).then(|| header(&lines[start..], at - start, rows, below, &claims)).flatten();
        if line.sort != Sort::Words && numbers.is_none() {
            rows += usize::from(line.sort != Sort::Gap);
            continue;
        }
        if rows > 0 {
            blocks.push(Block { lines: &lines[start..at], claims: std::mem::take(&mut claims) });
        }
        (start, rows) = (at + 1, 0);
        let before = claims.clone();
        match &numbers {
            // Programming contests end their input with this.
            Some(numbers) if numbers[..] == [0, 0] => continue,
            Some(numbers) => claims.add_numbers(numbers),
            None if Some(at) < last_row || line.text.split_whitespace().nth(CAPTION_WORDS).is_none() => {
                claims.add_words(line.text);
            }
            None => {}
        }
        let near = lines[at.saturating_sub(1)..].iter().take(3).filter(|row| row.sort == Sort::Row);
        let is_row_long = near.map(|row| marks(row.text).count()).any(|count| count == marks(line.text).count());
        let is_doubtful = !is_plain(line.text)
            || beside_words(line.text).is_some()
            || is_row_long && line.text.contains(['*', '.', '?', '#']);
        notes.left_out.extend((claims == before && is_doubtful).then(|| line.number()));
    }
    if rows > 0 {
        blocks.push(Block { lines: &lines[start..], claims: std::mem::take(&mut claims) });
    }
    // If the first board has nothing above it and the last has something below, each is described from below.
    let from_below =
        blocks.first().is_some_and(|first| first.claims == Claims::default()) && claims != Claims::default();
    let is_alone = blocks.len() == 1;
    for block in blocks.iter_mut().rev().filter(|_| from_below || is_alone) {
        let above = std::mem::take(&mut block.claims);
        block.claims = if is_alone { above.clone().or(&claims) } else { claims };
        claims = above;
    }
    blocks
}

/// Whether a line that is passed over needs no note: it is empty, a fence, or mostly letters.
pub(super) fn is_plain(line: &str) -> bool {
    let marks = marks(line).filter(|mark| !"(){}=:~".contains(*mark));
    2 * marks.clone().filter(|mark| mark.is_alphabetic()).count() >= marks.count()
}
