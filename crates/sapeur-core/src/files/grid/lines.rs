//! Sorts a text's lines into words, gaps and rows.

use super::{lists, rulers, signs};
use crate::mask::count_where;
use crate::{Place, ReadError};

pub(super) fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '│' | '┃' | '║' | '¦')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Words,
    /// Empty, or nothing but spaces and commas.
    Gap,
    /// What may be a row, a ruler, part of a frame, or a size.
    Row,
    /// A row from a list.
    Listed,
    /// A line of a frame.
    Rule,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: &'a str,
    pub sort: Sort,
}

impl Line<'_> {
    pub(super) fn number(&self) -> usize {
        let (Place::Line(number) | Place::Row(number) | Place::Byte(number)) = self.place;
        number
    }
}

/// Whether a line has a word in it, or is a Markdown fence. Letters that serve as signs make no word.
pub(in crate::files) fn is_words(line: &str) -> bool {
    let is_sign = |letter: char| {
        matches!(letter.to_ascii_lowercase(), 'b' | 'c' | 'e' | 'f' | 'h' | 'm' | 'o' | 's' | 'u' | 'w' | 'x')
    };
    let is_word = |word: &str| {
        let has_three = || {
            let mut letters = word.chars();
            let first = letters.next();
            let second = letters.find(|&letter| Some(letter) != first);
            letters.any(|letter| ![first, second].contains(&Some(letter)))
        };
        let is_capitalised = || word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        word.len() > 1
            && !word.chars().all(is_sign)
            && !signs::is_long_sign(word)
            && (has_three() || is_capitalised())
            && rulers::ruler(word).is_none()
    };
    // Most rows have no letter of any alphabet, as their bytes show: symbols and emoji begin with others.
    let may_be_letter = |byte: u8| byte.is_ascii_alphabetic() | matches!(byte, 0xc3..=0xe1 | 0xe3..=0xed);
    let line = line.trim_ascii();
    line.starts_with("```")
        || line == "~~~"
        || line.ends_with(':') && line.contains(char::is_alphanumeric)
        || count_where(line.as_bytes(), may_be_letter) > 0
            && line.split(|letter: char| !letter.is_alphabetic()).any(is_word)
}

/// The marks of a line: what is left without spaces and whatever parts cells.
pub(super) fn marks(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|letter| !matches!(letter, ' ' | '\t' | ',' | ';' | '"' | '\'' | '|' | '[' | ']' | '`'))
}

pub(super) fn is_drawing(mark: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&mark)
}

/// Whether two marks stand side by side.
pub(super) fn has_touching(line: &str) -> bool {
    let mut after_mark = false;
    line.chars().any(|letter| {
        let is_mark = !matches!(letter, ' ' | '\t' | ',' | ';') && !is_bar(letter);
        std::mem::replace(&mut after_mark, is_mark) && is_mark
    })
}

/// The text of the lines of that sort.
pub(super) fn of_sort<'a>(lines: &[Line<'a>], sort: Sort) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
    lines.iter().filter(move |line| line.sort == sort).map(|line| line.text)
}

/// The lines that are no gaps.
pub(super) fn solid<'a>(lines: &'a [Line<'a>]) -> impl DoubleEndedIterator<Item = &'a Line<'a>> + Clone {
    lines.iter().filter(|line| line.sort != Sort::Gap)
}

pub(super) fn sorted(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    // A quotation in a message has `>` before each line.
    let is_quoted = text.starts_with("> ") && text.lines().all(|line| line.is_empty() || line.starts_with('>'));
    let mut lines = Vec::new();
    let (mut start, mut number) = (0, 1);
    while start < text.len() {
        let end_from = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
        let (mut end, mut has_list) = (end_from(start), false);
        if is_quoted {
            start = end.min(start + if text[start..].starts_with("> ") { 2 } else { 1 });
        }
        while let Some(at) = lists::start(&text[start..], end - start) {
            let (place, before) = (Place::Line(number), &text[start..start + at]);
            lines.extend(marks(before).next().map(|_| Line { place, text: before, sort: Sort::Words }));
            let length = lists::unfold(&text[start + at..], number, false, &mut lines)?;
            number += text[start + at..][..length].matches('\n').count();
            (start, has_list) = (start + at + length, true);
            end = if start > end { end_from(start) } else { end };
        }
        let line = text[start..end].trim_end_matches("\"\"\"").trim_end_matches("'''");
        let sort = match line.trim_matches([' ', '\t', ',', ';']) {
            "" => Sort::Gap,
            _ if has_list || is_words(line) => Sort::Words,
            _ => Sort::Row,
        };
        if !has_list || sort == Sort::Words {
            lines.push(Line { place: Place::Line(number), text: line, sort });
        }
        (start, number) = (end + 1, number + 1);
    }
    keep_rows(&mut lines);
    Ok(lines)
}

/// Finds the rows that have words on their line, which must not be passed over for that.
fn keep_rows(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let line = lines[at];
        let near = [at.checked_sub(1), Some(at + 1)].into_iter().filter_map(|near| lines.get(near?));
        let mut rows = near.filter_map(|near| match near.sort {
            Sort::Row => Some(near.text),
            Sort::Words => beside_words(near.text),
            _ => None,
        });
        let like = |row: &str| {
            let part = beside_words(line.text).filter(|part| marks(part).count() == marks(row).count());
            part.or(has_slip(line.text, row).then_some(line.text))
        };
        if let Some(text) = (line.sort == Sort::Words).then(|| rows.find_map(like)).flatten() {
            lines[at] = Line { text, sort: Sort::Row, ..line };
        }
    }
}

/// The signs that follow a name such as `Row 3:` or `board =`, or that a remark follows.
pub(super) fn beside_words(line: &str) -> Option<&str> {
    let after_name = line.rsplit_once([':', '=']).map(|(_, tail)| tail.trim_start().trim_start_matches(['"', '\'']));
    let before_remark = [" <", " ←", " //", " --", " (", "  #"].iter().filter_map(|start| line.find(start)).min();
    let is_row =
        |part: &&str| marks(part).nth(2).is_some() && marks(part).any(|mark| !mark.is_ascii_digit()) && !is_words(part);
    after_name.filter(is_row).or(before_remark.map(|end| line[..end].trim_end()).filter(is_row))
}

/// Whether a line is so like a row that its word must be a slip of the fingers.
fn has_slip(line: &str, row: &str) -> bool {
    let (count, signs): (_, Vec<char>) = (marks(row).count(), marks(row).take(64).collect());
    let partings = |line: &str| line.trim_matches([' ', '\t', ',', ';']).matches([',', ';', '|', '\t']).count();
    let alike = marks(line).filter(|mark| signs.contains(mark) || mark.is_ascii_digit()).count();
    let alone = line.split(' ').filter(|word| word.parse().is_ok_and(|sign| signs.contains(&sign))).count();
    count > 0 && marks(line).count() == count && 2 * alike >= count
        || partings(line) > 2 && partings(line) == partings(row)
        || alone > 2 && 2 * alone >= count && !line.contains('=')
}
