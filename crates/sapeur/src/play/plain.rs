//! The game a line at a time, for pipes and screen readers.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, anyhow, bail};
use sapeur_core::{Cell, Move, SimplePrinter, Tile};
use sapeur_solver::FullReview;

use super::session::Session;
use crate::story::{self, sentence};
use crate::{heat, streams};

const HELP: &str = "\
Rows and columns count from 0.
  ROW COL     open a cell, or chord an open number
  f ROW COL   put a flag on or take it off
  c ROW COL   chord: open the neighbours of a number that has all its flags
  look ROW COL  say what a cell and its neighbours show
  hint        name a cell to open, and why
  odds        show each cell's chance of being a mine
  board       show the board again; `simple` and `pretty` choose how
  position    print the position as a .mine file
  pause       stop the clock until the next move
  resume      end a pause, or before the first move go back to the saved game
  resign      give up, and see the mines
  review      after the end, tell each guess and mistake
  new         drop this game and start another
  quit        save and leave
";

/// No command is nearly this long.
const MAX_LINE: usize = 1000;

struct Plain {
    session: Session,
    saved: Option<Session>,
    simple: bool,
}

pub fn run(session: Session) -> Result<()> {
    let (mut input, mut out, by_hand) = (io::stdin().lock(), streams::stdout(), io::stdin().is_terminal());
    let saved = session.saved().unwrap_or_else(|error| {
        writeln!(io::stderr(), "{error}").ok();
        None
    });
    if let Some(saved) = &saved {
        writeln!(io::stderr(), "A saved game is waiting ({}): type resume to go on with it.", saved.progress()).ok();
    }
    let mut plain = Plain { session, saved, simple: false };
    writeln!(out, "{}Type ROW COL to open a cell, f ROW COL to flag it, or help.", plain.board())?;

    // A script ends with its game, but a person may want another.
    while by_hand || plain.session.game().still_playing() {
        out.flush()?;
        let text = match streams::read_line(&mut input, MAX_LINE)? {
            Some(line) => String::from_utf8_lossy(&line).to_lowercase().replace(',', " "),
            None if by_hand => "quit".into(),
            None => break,
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            [] => {}
            ["q" | "quit" | "exit"] => {
                if plain.session.quit()? {
                    writeln!(out, "Saved. Run sapeur play to resume.")?;
                }
                break;
            }
            _ => write!(out, "{}", plain.obey(&words).unwrap_or_else(|error| sentence(error) + "\n"))?,
        }
    }
    Ok(out.flush()?)
}

impl Plain {
    /// Carries out a command, and gives the reply.
    fn obey(&mut self, words: &[&str]) -> Result<String> {
        let session = &mut self.session;
        let cell = |row: &str, col: &str| match (row.parse(), col.parse()) {
            (Ok(row), Ok(col)) => Ok(Cell::new(col, row)),
            _ => Err(anyhow!("a cell is a row and a column, as in 3 4")),
        };
        let action = match *words {
            ["help" | "?"] => return Ok(HELP.into()),
            ["h" | "hint"] => return Ok(session.hint()?.map_or("The game is over.".into(), |hint| hint.text) + "\n"),
            ["odds" | "probabilities"] => {
                let analysis = session.odds()?;
                return Ok(heat::map(streams::printer(), session.game().view(), &analysis));
            }
            ["review"] if session.game().still_playing() => bail!("a game is reviewed once it is over"),
            ["review"] => return Ok(story::tell(&FullReview::new(session.game()))),
            ["position"] => return Ok(session.game().view().to_mine_file()),
            ["l" | "look", row, col] => return self.look(cell(row, col)?),
            ["board"] => return Ok(self.board()),
            [printer @ ("simple" | "pretty")] => {
                self.simple = printer == "simple";
                return Ok(self.board());
            }
            ["n" | "new"] => {
                std::mem::replace(session, session.next(None)?).discard()?;
                return Ok(self.board());
            }
            ["pause"] => return Ok(session.play(Move::Pause).map(|()| "Paused until the next move.\n".into())?),
            ["resign"] => Move::Resign,
            ["resume"] => {
                if let Some(saved) = self.saved.take() {
                    *session = saved;
                }
                Move::Resume
            }
            ["o" | "open" | "r" | "reveal" | "p" | "play", row, col] => Move::Reveal(cell(row, col)?),
            ["f" | "flag", row, col] => session.game().flag_move(cell(row, col)?),
            ["u" | "unflag", row, col] => Move::Unflag(cell(row, col)?),
            ["c" | "chord", row, col] => Move::Chord(cell(row, col)?),
            [row, col] => session.click(cell(row, col)?),
            _ => bail!("that is no command: type help for the list"),
        };
        session.play(action)?;
        self.saved = None;
        Ok(self.board() + &self.last_move())
    }

    fn board(&self) -> String {
        let (view, summary) = (self.session.game().board_state(true), self.session.summary());
        let board = match (self.simple, &summary) {
            (false, None) => streams::printer().print(&view),
            (false, Some(_)) => streams::printer().print_final(&view),
            (true, None) => SimplePrinter::default().print(&view),
            (true, Some(_)) => {
                SimplePrinter::default().print(&view)
                    + if self.session.game().victory() { "You won.\n" } else { "You lost.\n" }
            }
        };
        let lines = [summary.or_else(|| Some(self.session.progress())), self.session.warning()];
        lines.into_iter().flatten().fold(board, |text, line| text + &line + "\n")
    }

    /// What the last move did, in words, so that a listener need not go through the whole board.
    fn last_move(&self) -> String {
        let game = self.session.game();
        let Some(played) = game.history().next_back().filter(|_| game.still_playing()) else { return String::new() };
        match played.changes().len() {
            0..=8 => played.changes().map(|(cell, tile)| describe(cell, tile)).collect(),
            opened => format!("Opened {opened} cells.\n"),
        }
    }

    fn look(&self, cell: Cell) -> Result<String> {
        let view = self.session.game().view();
        view.tile(cell).ok_or(sapeur_core::Refusal::OffBoard)?;
        let cells = [cell].into_iter().chain(cell.neighbours(view.size()));
        Ok(cells.filter_map(|cell| Some(describe(cell, view.tile(cell)?))).collect())
    }
}

fn describe(cell: Cell, tile: Tile) -> String {
    let shows = match tile {
        Tile::Open(count) => &count.to_string(),
        Tile::Closed => "closed",
        Tile::Flagged | Tile::FlaggedMine | Tile::WrongFlag => "flagged",
        Tile::Exploded | Tile::Mine => "a mine",
    };
    sentence(format!("{cell} is {shows}")) + "\n"
}
