//! The rectangles that a sheet may be. Blanks around and among its marks may be cells, or an indent, trailing spaces
//! and empty lines, so each way to take them is offered, the largest first.

use std::ops::Range;

use super::cells::{BLANK, Row, Sheet};
use super::claims::Sides;
use crate::text::files;
use crate::{Place, ReadError, Size};

/// Blanks are added to short rows only up to this many cells for each that is there, which keeps reading linear.
const MAX_GROWTH: usize = 8;

/// The best evidence that a grid's blanks are cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blanks {
    None,
    /// They were added to rows that are too short.
    Added,
    /// They lie around the marks.
    Margin,
    /// They lie among the marks, or inside quotes.
    Inner,
}

/// A rectangle of cells.
pub(super) struct Grid<'a> {
    pub sheet: &'a Sheet,
    pub size: Size,
    pub cells: Vec<u8>,
    pub places: Vec<Place>,
    pub blanks: Blanks,
    /// How many of its first columns are all blank.
    pub indent: usize,
    /// Whether empty lines between its rows were left out.
    pub skips_gaps: bool,
}

/// A choice of rows and columns.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cut {
    columns: Range<usize>,
    rows: Range<usize>,
    keeps_gaps: bool,
    height: usize,
}

fn marked(row: &Row) -> Option<Range<usize>> {
    let is_mark = |&cell: &u8| cell != BLANK;
    Some(row.cells.iter().position(is_mark)?..row.cells.iter().rposition(is_mark)? + 1)
}

impl Sheet {
    fn solid_rows(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.is_gap)
    }

    /// Whether nothing shows that the blanks before the marks are cells: no quote, wall or blank after the marks.
    pub(super) fn may_be_indented(&self) -> bool {
        self.is_by_column
            && !self.is_exact
            && !self.has_walls
            && self.rows.iter().all(|row| row.cells.last() != Some(&BLANK))
    }

    /// The columns and the rows in which there are marks.
    fn bounds(&self) -> (Range<usize>, Range<usize>) {
        let join = |all: Range<usize>, row: Range<usize>| all.start.min(row.start)..all.end.max(row.end);
        let columns = self.rows.iter().filter_map(marked).reduce(join);
        let columns = columns.unwrap_or(0..self.solid_rows().map(|row| row.cells.len()).max().unwrap_or(0));
        let (first, last) =
            (self.rows.iter().position(|row| !row.is_gap), self.rows.iter().rposition(|row| !row.is_gap));
        (columns, first.unwrap_or(0)..last.map_or(0, |last| last + 1))
    }

    /// Each cut that has the stated sides.
    pub(super) fn cuts(&self, sides: Sides) -> Vec<Cut> {
        let (columns, rows) = self.bounds();
        let solid = self.solid_rows().count();
        let longest = self.solid_rows().map(|row| row.cells.len()).max().unwrap_or(0);
        // If some row has kept its last blanks, a row of blanks would have kept them too.
        let is_trimmed = self.solid_rows().all(|row| row.cells.last() != Some(&BLANK));
        let is_long = |row: &&Row| row.cells.len() >= columns.end;
        let above = self.rows[..rows.start].iter().rev().take_while(is_long).count();
        let below = self.rows[rows.end..].iter().take_while(is_long).count();
        let is_double_spaced = solid > 2
            && rows.len() == 2 * solid - 1
            && self.rows[rows.clone()].iter().step_by(2).all(|row| !row.is_gap);
        let may_keep_gaps =
            self.rows[rows.clone()].iter().all(|row| !row.is_gap || is_long(&row)) || is_trimmed && !is_double_spaced;

        let typed = [0..longest, 0..columns.end, columns.start..longest, columns.clone()];
        let heights = [(rows.start - above..rows.end + below, true), (rows.clone(), true), (rows.clone(), false)];
        let heights = heights.into_iter().filter(|height| !height.1 || may_keep_gaps && !self.is_exact);
        let cut = |columns: &Range<usize>, (rows, keeps_gaps): (Range<usize>, bool)| {
            let keeps_gaps = keeps_gaps && rows.len() > solid;
            Cut { columns: columns.clone(), height: if keeps_gaps { rows.len() } else { solid }, rows, keeps_gaps }
        };
        let widths = &typed[..if self.is_exact { 1 } else { typed.len() }];
        let mut cuts: Vec<Cut> =
            heights.clone().flat_map(|rows| widths.iter().map(move |columns| cut(columns, rows.clone()))).collect();
        // Blanks that were trimmed away are put back to make up stated sides: first the empty lines above the marks.
        for sides in sides.orders().filter(|_| !self.is_exact && sides != Sides::default()) {
            let width = sides.width.unwrap_or(longest);
            let lacking = sides.height.map_or(0, |height| height.saturating_sub(rows.len())).min(rows.start);
            let topped = may_keep_gaps.then(|| (rows.start - lacking..rows.end, true));
            for rows in heights.clone().take(1).filter(|_| above + below > 0).chain(topped).chain(heights.clone()) {
                for start in [0, columns.start, longest.saturating_sub(width)] {
                    let cut = cut(&(start..start.saturating_add(width)), rows.clone());
                    cuts.push(Cut { height: cut.height.max(sides.height.filter(|_| is_trimmed).unwrap_or(0)), ..cut });
                }
            }
        }
        let mut fitting = Vec::new();
        for cut in cuts {
            let has_all_marks = cut.columns.start <= columns.start && columns.end <= cut.columns.end;
            let size = Size::new(cut.columns.len(), cut.height);
            if has_all_marks
                && size.is_ok_and(|size| sides.orders().any(|sides| sides.allow(size)))
                && !fitting.contains(&cut)
            {
                fitting.push(cut);
            }
        }
        fitting
    }

    pub(super) fn grid(&self, cut: &Cut) -> Option<Grid<'_>> {
        let size = Size::new(cut.columns.len(), cut.height).ok()?;
        let rows = self.rows[cut.rows.clone()].iter().filter(|row| cut.keeps_gaps || !row.is_gap);
        let (columns, inner_rows) = self.bounds();
        if size.area() > MAX_GROWTH * rows.clone().map(|row| row.cells.len() + 1).sum::<usize>() {
            return None;
        }
        let (mut cells, mut places, mut blanks) = (Vec::with_capacity(size.area()), Vec::new(), Blanks::None);
        for row in rows {
            let part = &row.cells[cut.columns.start.min(row.cells.len())..cut.columns.end.min(row.cells.len())];
            let inner = row.cells.get(columns.start..columns.end.min(row.cells.len())).unwrap_or_default();
            blanks = blanks.max(match () {
                _ if self.is_exact && part.len() < size.width() => return None,
                _ if inner.contains(&BLANK) && !row.is_gap || self.is_exact && part.contains(&BLANK) => Blanks::Inner,
                _ if part.contains(&BLANK) => Blanks::Margin,
                _ if part.len() < size.width() => Blanks::Added,
                _ => Blanks::None,
            });
            cells.extend(part);
            places.push(row.place);
            cells.resize(places.len() * size.width(), BLANK);
        }
        if places.len() < size.height() {
            blanks = blanks.max(Blanks::Added);
            cells.resize(size.area(), BLANK);
            places.resize(size.height(), *places.last()?);
        }
        let skips_gaps = !cut.keeps_gaps && inner_rows.len() > size.height();
        Some(Grid { sheet: self, size, cells, places, blanks, indent: columns.start - cut.columns.start, skips_gaps })
    }

    /// The marks alone, if spaces part them unevenly: in no row by much, or two boards might stand side by side.
    pub(super) fn without_spaces(&self, sides: Sides) -> Option<Grid<'_>> {
        let (mut cells, mut places, mut width) = (Vec::new(), Vec::new(), None);
        let is_one_line = self.solid_rows().nth(1).is_none();
        for row in self.solid_rows().filter(|_| self.is_by_column) {
            let marks = &row.cells[marked(row)?];
            let gaps = marks.split(|&cell| cell != BLANK).map(<[u8]>::len);
            let gaps: Vec<_> = gaps.skip(1).take(marks.iter().filter(|&&cell| cell != BLANK).count() - 1).collect();
            if gaps.iter().max() > gaps.iter().min().map(|least| least + 1).as_ref()
                || *width.get_or_insert(gaps.len() + 1) != gaps.len() + 1
            {
                return None;
            }
            // On one line, groups of marks are rather rows.
            if is_one_line && gaps.contains(&0) {
                return None;
            }
            cells.extend(marks.iter().filter(|&&cell| cell != BLANK));
            places.push(row.place);
        }
        let size =
            Size::new(width?, places.len()).ok().filter(|&size| sides.orders().any(|sides| sides.allow(size)))?;
        let skips_gaps = self.bounds().1.len() > size.height();
        Some(Grid { sheet: self, size, cells, places, blanks: Blanks::None, indent: 0, skips_gaps })
    }

    /// Why the rows are no rectangle of the stated sides, if blanks are taken as spacing and they are not.
    pub(super) fn misfit(&self, sides: Sides) -> Option<ReadError> {
        let length = |row: &Row| match self.is_by_column && !self.is_exact {
            true => row.cells.iter().filter(|&&cell| cell != BLANK).count(),
            false if self.is_exact => row.cells.len(),
            false => marked(row).map_or(0, |marks| marks.end),
        };
        let (first, rows) = (self.solid_rows().next()?, self.solid_rows().count());
        let sides = sides.orders().find(|sides| sides.width == Some(length(first))).unwrap_or(sides);
        // Of the first three rows, two are likely to be right.
        let lengths: Vec<_> = self.solid_rows().take(3).map(length).collect();
        let width = sides.width.unwrap_or(if lengths.get(1) == lengths.get(2) {
            lengths[lengths.len() - 1]
        } else {
            lengths[0]
        });
        if let Err(error) = Size::new(width, sides.height.unwrap_or(rows)) {
            return Some(first.place.fault(error));
        }
        if let Some(row) = self.solid_rows().find(|row| length(row) != width) {
            return Some(row.place.fault(files::wrong_length(length(row), width)));
        }
        let height = sides.height.filter(|&height| height != rows)?;
        let place = self.solid_rows().nth(height).or(self.solid_rows().next_back())?.place;
        Some(place.fault(files::wrong_height(height, rows)))
    }
}
