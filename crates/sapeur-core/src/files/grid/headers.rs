//! Tells a line of numbers that is a size or a count from one that is a row of digits.

use super::claims::{self, Claims, TIMES, Total};
use super::lines::{Line, Sort, has_touching, marks};
use super::rulers::ruler;
use crate::Size;

/// How many rows are looked at to tell whether they differ in length.
const RAGGED_WITHIN: usize = 16;

/// For each line, the rows that stand together below it, past any gap.
pub(super) fn rows_below<'a>(lines: &'a [Line<'a>]) -> Vec<&'a [Line<'a>]> {
    let (mut below, mut run) = (vec![&lines[..0]; lines.len()], 0..0);
    for (at, line) in lines.iter().enumerate().rev() {
        below[at] = &lines[run.clone()];
        run = match line.sort {
            Sort::Gap => run,
            Sort::Row | Sort::Listed if run.start == at + 1 => at..run.end,
            Sort::Row | Sort::Listed => at..at + 1,
            Sort::Words | Sort::Rule => 0..0,
        };
    }
    below
}

/// The numbers of line `at` of a block that has so many rows before it, if they are a size or a count and not a row.
pub(super) fn header(block: &[Line], at: usize, rows: usize, below: &[Line], claims: &Claims) -> Option<Vec<usize>> {
    let is_amid_rows = rows > 0 && ![claims.sides.width, claims.sides.height].contains(&Some(rows));
    let has_said_all = rows == 0 && claims.sides.are_known() && matches!(claims.total, Some(Total::Stated(_)));
    if is_amid_rows && !block[at - 1].text.is_empty() || has_said_all {
        return None;
    }
    let (line, numbers) = (block[at].text, claims::numbers(block[at].text)?);
    let above = block[..at].iter().rfind(|line| line.sort != Sort::Gap).map(|line| line.text);
    // The sides may have a line each.
    let next = below.iter().take(3).find(|line| !is_count(line.text)).or(below.first()).map(|line| line.text);
    let is_header = match (above, next) {
        (Some(row), _) if is_amid_rows || next.is_some() && row.contains(' ') && line.len() == row.len() => {
            line.chars().count() != row.chars().count() && !is_row(line, &numbers, row, below)
        }
        (_, Some(row)) => !is_row(line, &numbers, row, below),
        (Some(row), None) => numbers == [0, 0] && (line.len() != row.len() || marks(row).count() != 2),
        // A list may have its name between it and its numbers.
        (None, None) => line.contains(TIMES) || block.get(at + 2).is_some_and(|line| line.sort == Sort::Listed),
    };
    is_header.then_some(numbers)
}

fn is_count(line: &str) -> bool {
    claims::numbers(line).is_some_and(|numbers| numbers.len() == 1)
}

/// Whether a line of numbers is written as a row near it is, and could be the top of a board.
fn is_row(line: &str, numbers: &[usize], row: &str, below: &[Line]) -> bool {
    let (text, length) = (line.trim(), |line: &str| line.chars().count());
    let partings = |line: &str| line.matches([',', ';', '\t']).count();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_by_column = !row.contains([',', ';', '\t', '|', '[', '"', '+']);
    let may_touch = !has_touching(text) || is_by_column && has_touching(row);
    // A corner beside a digit touches two mines at most, and an edge five. A 9 may be a mine.
    let has_corner = text.starts_with(['0', '1', '2']) && !text.contains(['6', '7', '8']);
    let may_be_edge = has_corner && text.ends_with(['0', '1', '2']) || text.contains('9') && !text.contains(TIMES);
    let is_long = length(line) == length(row);
    // Rows that have lost their last blanks differ in length.
    let is_ragged = || {
        let near = below.iter().take(RAGGED_WITHIN).map(|line| line.text);
        is_by_column && near.skip_while(|line| is_count(line)).any(|other| length(other) != length(row))
    };
    let is_size_and_total = || numbers.len() == 3 && text.contains(TIMES) && !may_be_edge && fits(numbers, row, below);

    if text.contains('×') || is_size_and_total() {
        false
    } else if partings(line) > 0 && partings(line) == partings(row) {
        // A spreadsheet pads a header as it does a row.
        !has_touching(text) && (has_corner || !line.starts_with(['3', '4', '5', '6', '7', '8']) || line.ends_with(' '))
    } else if is_long
        && (line != text || marks(text).count() == marks(row).count() && (numbers.len() == 1 || may_be_edge))
    {
        line != text || may_touch
    } else if numbers.len() > 1 && fits(numbers, row, below) {
        false
    } else {
        numbers.len() > 1 && (text.starts_with('0') && may_touch || ruler(text).is_some())
            || indent(line) > indent(row)
            || may_touch && is_long && (may_be_edge || numbers.len() == 1)
            || may_touch
                && (indent(line) > 0 || has_corner && text.len() > 1 && !text.contains(['0', '9']))
                && is_ragged()
    }
}

/// Whether the first two numbers are, in either order, the width of the next row and the number of rows.
fn fits(numbers: &[usize], next: &str, rows: &[Line]) -> bool {
    let length = next.chars().count();
    let widths = [marks(next).count(), length, length.div_ceil(2)];
    let fit = |width: usize, height: usize| {
        widths.contains(&width)
            && (1..=Size::MAX_SIDE.min(rows.len())).contains(&height)
            && rows.get(height).is_none_or(|after| after.text.len() != next.len())
    };
    fit(numbers[0], numbers[1]) || fit(numbers[1], numbers[0])
}
