use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use sapeur_core::{Cell, Kind, Reader, View};
use sapeur_solver::{Analyzer, Candidate, SolveError, Solver};

use super::positions::{self, Positions, Unreadable};
use crate::heat;
use crate::reading::{self, ReadingArgs};
use crate::streams::{self, Input};

/// Show each cell's exact chance of being a mine
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  sapeur analyze position.mine --hint
  sapeur analyze position.mine --hint --effort 10
  sapeur analyze pasted.txt --mines 10
  echo '{"width": 3, "height": 2, "mines": 1, "rows": ["1..", "..."]}' | sapeur analyze - --json
  sapeur generate --no-guess --format json | sapeur analyze - --hint"#)]
pub struct Analyze {
    /// A position as a grid, JSON or a saved game, or a layout with a start cell; - for standard input
    file: PathBuf,
    /// Print JSON; on standard input, answer each line of JSON before reading the next
    #[arg(long)]
    json: bool,
    /// Also name a cell to open, and explain why
    #[arg(long)]
    hint: bool,
    /// Spend about this many seconds on a guess, and give each close candidate's chance of winning the game
    #[arg(long, value_name = "0-255", default_value_t = 0, requires = "hint")]
    effort: u8,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Take every flag to be a mine
    #[arg(long)]
    trust_flags: bool,
    /// The most work for one position, in steps of about a nanosecond
    #[arg(long, value_name = "STEPS", default_value_t = Solver::BUDGET)]
    budget: u64,
}

impl Analyze {
    pub fn run(self) -> Result<()> {
        let mut input = Input::open(&self.file)?;
        let reader = self.reading.reader(Some(Kind::Position));
        if self.json {
            return self.answer_all(input, reader);
        }
        let mut out = streams::stdout();
        for file in reading::boards(&mut input, &reader)? {
            let view =
                positions::in_file(file).map_err(|unreadable| anyhow!(unreadable.error)).context(input.name.clone())?;
            self.draw(&mut out, &view)?;
        }
        Ok(out.flush()?)
    }

    fn solver(&self) -> Analyzer {
        Solver { trust_flags: self.trust_flags, budget: self.budget }.with_effort(self.effort)
    }

    fn draw(&self, out: &mut impl Write, view: &View) -> Result<()> {
        let (analysis, hint) =
            if self.hint { self.solver().analyze_and_hint(view) } else { (self.solver().analyze(view), Ok(None)) };
        match &analysis {
            Ok(analysis) => write!(out, "{}", heat::map(streams::printer(), view, analysis))?,
            Err(SolveError::TooComplex { safe, mines }) => {
                let list =
                    |cells: &[Cell]| cells.iter().map(|cell| format!(" {},{}", cell.y, cell.x)).collect::<String>();
                writeln!(out, "Proved safe (row,col):{}\nProved mines (row,col):{}", list(safe), list(mines))?;
            }
            Err(_) => {}
        }
        if self.hint {
            let hint = hint?;
            writeln!(out, "{}", hint.as_ref().map_or("The game is over, so there is no hint.", |hint| &hint.text))?;
            if let Some(guess) = hint.and_then(|hint| hint.guess).filter(|_| self.effort > 0) {
                write!(out, "{}", table(&guess.candidates))?;
            }
        }
        Ok(analysis.map(drop)?)
    }

    /// Answers each position with a line of JSON. It fails only if no position had an analysis.
    fn answer_all(&self, input: Input, reader: Reader) -> Result<()> {
        let (name, is_pipe) = (input.name.clone(), self.file == *"-");
        // No bot is behind a redirected file, or the options for a pasted grid.
        let is_file = std::fs::metadata("/dev/stdin").is_ok_and(|stdin| stdin.is_file());
        let positions = Positions { takes_title: is_file || self.reading.are_given(), reader, is_pipe };
        let (mut out, mut answered, mut failure) = (streams::stdout(), false, None);
        positions
            .each(input, |position, has_next| {
                let error = self.answer(&mut out, position)?;
                answered |= error.is_none();
                failure = failure.take().or(error);
                if has_next { Ok(()) } else { out.flush() }
            })
            .context(name)?;
        match failure {
            Some(error) if !answered => bail!(error),
            _ => Ok(()),
        }
    }

    /// Writes one answer, and gives the error if it was one.
    fn answer(&self, out: &mut impl Write, position: Result<View, Unreadable>) -> io::Result<Option<String>> {
        let view = match position {
            Ok(view) => view,
            Err(unreadable) => return streams::write_json(out, &unreadable).map(|()| Some(unreadable.error)),
        };
        let written = match self.hint {
            true => self.solver().report(&view).map(|report| streams::write_json(out, &report)),
            false => self.solver().analyze(&view).map(|analysis| streams::write_json(out, &analysis)),
        };
        match written {
            Ok(written) => written.map(|()| None),
            Err(error) => streams::write_json(out, &error).map(|()| Some(error.to_string())),
        }
    }
}

/// Each candidate's chances of a mine and of winning.
fn table(candidates: &[Candidate]) -> String {
    if candidates.is_empty() {
        return "That effort is too little to estimate the chance of winning from here.\n".into();
    }
    let percent = |chance: f64| format!("{:.2}%", chance * 100.0);
    let line = |Candidate { cell, probability, win_chance, interval95, games, .. }: &Candidate| {
        let basis = interval95.zip(*games).map_or("exact".into(), |([low, high], games)| {
            format!("an estimate from {games} games: {} to {}", percent(low), percent(high))
        });
        format!("{:<18} {:>7} {:>7}  {basis}\n", cell.to_string(), percent(*probability), percent(*win_chance))
    };
    format!("\n{:<18} {:>7} {:>7}\n{}", "Candidate", "Mine", "Win", String::from_iter(candidates.iter().map(line)))
}
