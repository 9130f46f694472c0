//! JSON objects: our own layouts, positions and games, and replies of the classic API. Their rows are a grid.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::found::{Found, Notes};
use super::grid::{self, Claims, Sides, Total};
use super::{BoardFile, Kind, Reader};
use crate::text::files;
use crate::{Board, Cell, Minesweeper, Place, ReadError, Size, View};

/// A position as JSON carries it. Other keys are ignored, so a game from the HTTP API is a position too.
///
/// ```
/// use sapeur_core::Position;
///
/// let position: Position = serde_json::from_str(r#"{"width": 3, "height": 1, "mines": 1, "rows": ["1.."]}"#)?;
/// assert_eq!(Position::from(&position.view()?), position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Position {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of mines on the whole board.
    pub mines: usize,
    /// A string a row: `.` is closed, `F` flagged and a digit open.
    pub rows: Vec<String>,
}

impl Position {
    /// The view, or an error that names the row and the cause.
    pub fn view(&self) -> Result<View, ReadError> {
        View::from_rows_of(Some(Size::new(self.width, self.height)?), self.mines, &self.rows)
    }
}

impl From<&View> for Position {
    fn from(view: &View) -> Self {
        let (size, rows) = (view.size(), view.rows().map(String::from).collect());
        Self { width: size.width(), height: size.height(), mines: view.mines(), rows }
    }
}

/// A layout as JSON carries it, which is what [`Format::Json`](crate::Format::Json) writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Layout {
    width: usize,
    height: usize,
    mines: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    rows: Vec<String>,
}

impl Layout {
    /// That board, with the cell to open first if it has one.
    pub fn new(board: &Board, start: Option<Cell>) -> Self {
        let size = board.size();
        Self { width: size.width(), height: size.height(), mines: board.mines(), start, rows: board.rows() }
    }
}

/// An object that holds a board. Its rows stay text, so that no more memory is taken than their cells need.
#[derive(Deserialize)]
struct Record<'a> {
    width: Option<usize>,
    height: Option<usize>,
    mines: Option<usize>,
    start: Option<Cell>,
    #[serde(borrow)]
    status: Option<&'a RawValue>,
    rows: Option<&'a RawValue>,
    layout: Option<&'a RawValue>,
    // The classic API's keys.
    field: Option<&'a RawValue>,
    mines_count: Option<&'a RawValue>,
    // Other people's.
    board: Option<&'a RawValue>,
    grid: Option<&'a RawValue>,
    cells: Option<&'a RawValue>,
}

impl Record<'_> {
    fn read(self, reader: &Reader, notes: &mut Notes) -> Result<Found, ReadError> {
        let lists = [self.rows, self.layout, self.field, self.board, self.grid, self.cells]
            .into_iter()
            .flatten()
            .map(RawValue::get);
        let rows = lists.into_iter().find(|list| list.starts_with('[')).ok_or_else(files::json_without_board)?;
        let claims = Claims {
            sides: Sides { width: self.width, height: self.height, may_swap: false },
            total: self.mines.or_else(|| self.mines_count?.get().parse().ok()).map(Total::Stated),
            is_json: true,
            is_lost: self.status.is_some_and(|status| status.get() == r#""lost""#),
            ..Claims::default()
        };
        match (grid::read_list(rows, claims, reader, notes)?, self.start) {
            (Found::One(BoardFile::Layout { board, .. }), start) => Found::layout(board, start),
            (Found::Both { board, first: Kind::Layout, .. }, Some(start)) => Found::layout(board, Some(start)),
            (found, _) => Ok(found),
        }
    }
}

/// The part of a text that is JSON objects.
pub(super) struct Json<'a> {
    before: &'a str,
    text: &'a str,
}

/// Finds the first line that opens an object.
pub(super) fn find(text: &str) -> Option<Json<'_>> {
    let opens_object = |rest: &str| match rest.strip_prefix('"') {
        Some(key) => key.split_once('"').is_none_or(|(_, after)| after.trim_start().starts_with(':')),
        None => rest.is_empty() || rest.starts_with('}'),
    };
    let begins_line =
        |at: usize| text[..at].trim_end_matches([' ', '\t']).bytes().last().is_none_or(|end| end == b'\n');
    let at = text.match_indices('{').map(|found| found.0).find(|&at| begins_line(at))?;
    opens_object(text[at + 1..].trim_start()).then(|| Json { before: &text[..at], text: &text[at..] })
}

impl Json<'_> {
    pub(super) fn saved_game(&self, notes: &mut Notes) -> Result<Option<Minesweeper>, ReadError> {
        self.is_save().then(|| Minesweeper::load(&self.alone(notes))).transpose()
    }

    pub(super) fn is_save(&self) -> bool {
        self.text.lines().next().is_some_and(|line| line.contains(r#""sapeur_save""#))
    }

    /// The JSON without the words and fences around it, on the lines that it has in the file.
    pub(super) fn alone(&self, notes: &mut Notes) -> Cow<'_, str> {
        let above = self.before.matches('\n').count();
        let (json, after) = self.text.split_at(self.text.rfind('}').map_or(0, |end| end + 1));
        let (json, after) = if after.contains(['{', '"']) { (self.text, "") } else { (json, after) };
        grid::pass_over((1..).zip(self.before.lines()), notes);
        grid::pass_over((above + json.lines().count()..).zip(after.lines()), notes);
        if above == 0 && !json.contains("```") {
            return json.into();
        }
        let lines = json.lines().map(|line| if line.trim_start().starts_with("```") { "" } else { line });
        lines.fold("\n".repeat(above), |text, line| text + line + "\n").into()
    }

    pub(super) fn read(&self, reader: &Reader, notes: &mut Notes) -> Result<Vec<Found>, ReadError> {
        let text = self.alone(notes);
        let mut records = serde_json::Deserializer::from_str(&text).into_iter::<Record>();
        let mut found = Vec::new();
        while let (start, Some(record)) = (records.byte_offset(), records.next()) {
            let line = || text[..text.len() - text[start..].trim_start().len()].matches('\n').count() + 1;
            let record = record.map_err(|error| {
                ReadError::detailed(files::broken_json(error.line(), error.column()), format!("bad JSON: {error}"))
            })?;
            if found.len() == BoardFile::MAX_LINES {
                return Err(files::too_many_lines(BoardFile::MAX_LINES).into());
            }
            found.push(record.read(reader, notes).map_err(|error| error.at(Place::Line(line())))?);
        }
        if found.is_empty() { Err(files::json_without_board().into()) } else { Ok(found) }
    }
}

pub(super) fn write(board: &Board, start: Option<Cell>) -> String {
    serde_json::to_string(&Layout::new(board, start)).unwrap_or_default()
}
