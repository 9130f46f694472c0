//! A saved game is lines of JSON: the options, then a line a move. Loading plays the moves again, so a save can hold
//! nothing that the rules would not allow. The first reveal carries the layout, so a save only ever grows at its end.

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, FirstClick, Minesweeper, Move, Options, Place, ReadError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    sapeur_save: u32,
    width: usize,
    height: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    seed: Option<String>,
    /// Here only if the game has a layout and no reveal to carry it.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten, with = "Action")]
    action: Move,
    at_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Move", tag = "action", rename_all = "lowercase")]
enum Action {
    Reveal(Cell),
    Flag(Cell),
    Unflag(Cell),
    Chord(Cell),
    Pause,
    Resume,
}

impl Minesweeper {
    /// The whole game as text, at any point of it. It holds the layout and the seed, so keep it from the player.
    ///
    /// ```
    /// use sapeur_core::Minesweeper;
    ///
    /// let mut game = Minesweeper::new(9, 9, 10)?;
    /// game.flag(0, 0);
    /// let mut saved = game.save();
    /// game.play(4, 4);
    /// saved += &game.save_from(1);
    /// assert_eq!(Minesweeper::load(&saved)?.view(), game.view());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> String {
        let Options { width, height, mines, first_click, no_guess, seed } = *self.options();
        let layout = self.board.as_ref().filter(|_| self.first_reveal().is_none()).map(Board::rows);
        let seed = seed.map(|seed| seed.to_string());
        line(&Header { sapeur_save: VERSION, width, height, mines, first_click, no_guess, seed, layout })
            + &self.save_from(0)
    }

    /// What to append to a save that was made after `saved` moves, to bring it up to date.
    pub fn save_from(&self, saved: usize) -> String {
        let first_reveal = self.first_reveal();
        let entries = self.history_from(saved).enumerate().map(|(since, played)| {
            let layout = self.board.as_ref().filter(|_| first_reveal == Some(saved + since)).map(Board::rows);
            line(&Entry { action: played.action, at_ms: played.at_ms, layout })
        });
        entries.collect()
    }

    /// The game that [`Self::save`] wrote, or an error that names the line and the cause.
    pub fn load(saved: &str) -> Result<Self, ReadError> {
        let mut lines =
            (1..).zip(saved.trim_start_matches('\u{feff}').lines()).filter(|line| !line.1.trim().is_empty());
        let (number, header) = lines.next().ok_or_else(|| ReadError::new("the save is empty"))?;
        let mut game = Self::load_header(header).map_err(|error| Place::Line(number).error(error))?;
        for (number, entry) in lines {
            game.load_entry(entry).map_err(|error| Place::Line(number).error(error))?;
        }
        Ok(game)
    }

    fn load_header(text: &str) -> Result<Self, ReadError> {
        let Header { sapeur_save, width, height, mines, first_click, no_guess, seed, layout } = parse(text)?;
        if sapeur_save != VERSION {
            return Err(ReadError::new(format!(
                "this is a version {sapeur_save} save, and only {VERSION} can be read"
            )));
        }
        let seed =
            seed.map(|seed| seed.parse()).transpose().map_err(|_| ReadError::new("the seed is no 64-bit number"))?;
        let mut game = Self::with_options(Options { width, height, mines, first_click, no_guess, seed })?;
        game.load_layout(layout)?;
        Ok(game)
    }

    fn load_entry(&mut self, text: &str) -> Result<(), ReadError> {
        let Entry { action, at_ms, layout } = parse(text)?;
        self.load_layout(layout)?;
        if self.lays_mines(action).is_some() {
            return Err(ReadError::new("the first reveal has no layout"));
        }
        self.apply_at(action, at_ms).map(drop).map_err(ReadError::new)
    }

    fn load_layout(&mut self, rows: Option<Vec<String>>) -> Result<(), ReadError> {
        match rows.as_deref().map(Board::from_rows).transpose()? {
            Some(board) if self.board.as_ref() != Some(&board) => Ok(self.lay(board)?),
            _ => Ok(()),
        }
    }
}

fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| ReadError::new(error.to_string().replace(" line 1 ", " ")))
}
