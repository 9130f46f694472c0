//! A saved game is lines of JSON: the options, then a line for each event of the record. Loading plays the events
//! again, so a save can hold nothing that the rules would not allow. The move that starts the game carries the layout,
//! so a save only ever grows at its end.

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Event, FirstClick, Minesweeper, Move, Options, Origin, Place, ReadError};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    sapeur_save: u32,
    width: usize,
    height: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    seed: Option<String>,
    /// Here if the layout was given, or if no move is there yet to carry it.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Vec<String>>,
    /// The start cell that came with a given layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
}

#[derive(Serialize, Deserialize)]
struct EventLine {
    #[serde(flatten)]
    action: Action,
    at_ms: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    wasted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Vec<String>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Reveal(Cell),
    Flag(Cell),
    Unflag(Cell),
    Chord(Cell),
    Pause,
    Resume,
    Resign,
    Help,
    Undo,
}

impl EventLine {
    fn new(event: Event, at_ms: u64, layout: Option<Vec<String>>) -> Self {
        let action = match event {
            Event::Help => Action::Help,
            Event::Undo => Action::Undo,
            Event::Move(action) | Event::Wasted(action) => match action {
                Move::Reveal(cell) => Action::Reveal(cell),
                Move::Flag(cell) => Action::Flag(cell),
                Move::Unflag(cell) => Action::Unflag(cell),
                Move::Chord(cell) => Action::Chord(cell),
                Move::Pause => Action::Pause,
                Move::Resume => Action::Resume,
                Move::Resign => Action::Resign,
            },
        };
        Self { action, at_ms, wasted: matches!(event, Event::Wasted(_)), layout }
    }

    fn event(&self) -> Event {
        let action = match self.action {
            Action::Help => return Event::Help,
            Action::Undo => return Event::Undo,
            Action::Reveal(cell) => Move::Reveal(cell),
            Action::Flag(cell) => Move::Flag(cell),
            Action::Unflag(cell) => Move::Unflag(cell),
            Action::Chord(cell) => Move::Chord(cell),
            Action::Pause => Move::Pause,
            Action::Resume => Move::Resume,
            Action::Resign => Move::Resign,
        };
        if self.wasted { Event::Wasted(action) } else { Event::Move(action) }
    }
}

impl Minesweeper {
    /// The whole game as text, at any point of it. It holds the layout and the seed, so keep it from the player.
    ///
    /// ```
    /// use sapeur_core::Minesweeper;
    ///
    /// let mut game = Minesweeper::new(9, 9, 10)?;
    /// game.flag(0, 0);
    /// let (mut saved, events) = (game.save(), game.record().events().len());
    /// game.play(4, 4);
    /// saved += &game.save_from(events);
    /// assert_eq!(Minesweeper::load(&saved)?.view(), game.view());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> String {
        let Options { width, height, mines, first_click, no_guess, seed } = *self.options();
        let layout = self.layout_rows(self.record.origin == Origin::Layout || self.starting_event().is_none());
        let (seed, start) = (seed.map(|seed| seed.to_string()), self.record.given_start);
        line(&Header { sapeur_save: VERSION, width, height, mines, first_click, no_guess, seed, layout, start })
            + &self.save_from(0)
    }

    /// What to append to a save that was made when the record had `saved` events, to bring it up to date.
    pub fn save_from(&self, saved: usize) -> String {
        let starting = self.starting_event();
        let lines = self.record.events_from(saved).enumerate().map(|(since, (event, at_ms))| {
            line(&EventLine::new(event, at_ms, self.layout_rows(starting == Some(saved + since))))
        });
        lines.collect()
    }

    /// The place in the record of the move at which mines are laid.
    fn starting_event(&self) -> Option<usize> {
        let size = self.view().size();
        self.record.events().position(|(event, _)| matches!(event, Event::Move(action) if action.start(size).is_some()))
    }

    fn layout_rows(&self, wanted: bool) -> Option<Vec<String>> {
        self.state.secret_board().filter(|_| wanted).map(Board::rows)
    }

    /// The game that [`Self::save`] wrote, or an error that names the line and the cause.
    pub fn load(saved: &str) -> Result<Self, ReadError> {
        let lines = saved.trim_start_matches('\u{feff}').lines().map(str::trim);
        let mut lines = (1..).zip(lines).filter(|line| !line.1.is_empty());
        let (number, header) = lines.next().ok_or_else(|| ReadError::new("the save is empty"))?;
        let mut game = Self::load_header(header).map_err(|error| Place::Line(number).error(error))?;
        for (number, text) in lines {
            game.load_line(text).map_err(|error| Place::Line(number).error(error))?;
        }
        Ok(game)
    }

    fn load_header(text: &str) -> Result<Self, ReadError> {
        let Header { sapeur_save, width, height, mines, first_click, no_guess, seed, layout, start } = parse(text)?;
        if !(1..=VERSION).contains(&sapeur_save) {
            return Err(ReadError::new(format!(
                "this is a version {sapeur_save} save, and only up to {VERSION} can be read"
            )));
        }
        let seed =
            seed.map(|seed| seed.parse()).transpose().map_err(|_| ReadError::new("the seed is no 64-bit number"))?;
        let mut game = Self::with_options(Options { width, height, mines, first_click, no_guess, seed })?;
        if layout.is_some() && game.options().first_click == FirstClick::Any && seed.is_none() {
            game.record.origin = Origin::Layout;
        }
        game.load_layout(layout)?;
        if start.is_some_and(|start| game.record.origin != Origin::Layout || !game.state.set_safe_start(start)) {
            return Err(ReadError::new("the start is not a safe cell of a given layout"));
        }
        game.record.given_start = start;
        Ok(game)
    }

    /// The three lines that are not JSON are version 1's, from the terminal game. They have no time, and a wasted click
    /// has no cell, so it is taken to be on the start cell.
    fn load_line(&mut self, text: &str) -> Result<(), ReadError> {
        let latest_ms = self.record.latest_ms();
        match text {
            "known board" => self.record.origin = Origin::Layout,
            "assisted" => self.load_event(Event::Help, latest_ms)?,
            "wasted click" => {
                let start = self.state.promise().1.ok_or_else(|| ReadError::new("the game has not started"))?;
                self.load_event(Event::Wasted(Move::Reveal(start)), latest_ms)?;
            }
            _ => {
                let line: EventLine = parse(text)?;
                let (event, at_ms) = (line.event(), line.at_ms);
                self.load_layout(line.layout)?;
                self.load_event(event, at_ms)?;
            }
        }
        Ok(())
    }

    fn load_event(&mut self, event: Event, at_ms: u64) -> Result<(), ReadError> {
        let (happened, otherwise) = match event {
            Event::Move(action) if self.lays_mines(action).is_some() => (false, "the first reveal has no layout"),
            Event::Move(action) => return self.apply_at(action, at_ms).map(drop).map_err(ReadError::new),
            Event::Wasted(action) if self.still_playing() && action.cell() == Some(self.view().size().outside()) => {
                self.waste(action, at_ms);
                return Ok(());
            }
            Event::Wasted(action) => (
                self.check(action).is_err()
                    && self.attempt(action, at_ms).is_err_and(|refusal| refusal.wastes_a_click()),
                "that click would not be wasted",
            ),
            Event::Help => (self.assist(at_ms), "the game is over, or has had help already"),
            Event::Undo => (self.undo_at(at_ms), "there is no move to undo"),
        };
        happened.then_some(()).ok_or_else(|| ReadError::new(otherwise))
    }

    fn load_layout(&mut self, rows: Option<Vec<String>>) -> Result<(), ReadError> {
        match rows.as_deref().map(Board::from_rows).transpose()? {
            Some(board) if self.state.secret_board() != Some(&board) => Ok(self.lay(board)?),
            _ => Ok(()),
        }
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| ReadError::new(error.to_string().replace(" line 1 ", " ")))
}
