use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sapeur_core::{Board, BoardFile, Cell, Format, GameFile, Kind, Layout, Metrics, Position};

use crate::reading::{self, ReadingArgs};
use crate::streams::{self, Input};

/// Draw a layout with its 3BV, openings, islands and ZiNi, or convert it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sapeur inspect board.mbf
  sapeur inspect board.mbf --format tatham
  sapeur inspect game.avf --format rawvf
  echo '9x9:4,4,mb071b49fbd1cb6a0d5868' | sapeur inspect - --json")]
pub struct Inspect {
    /// A grid, JSON, MBF or its hex, a Tatham game ID, a link, a .board, a replay or a saved game; - for standard input
    file: PathBuf,
    /// Print one line of JSON a board
    #[arg(long)]
    json: bool,
    /// Convert to this format instead; a position converts to text (.mine) or json
    #[arg(long, ignore_case = true, conflicts_with = "json", value_parser = targets())]
    format: Option<Target>,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// What a file can be converted to.
#[derive(Clone, Copy)]
enum Target {
    Board(Format),
    Rawvf,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let rawvf = PossibleValue::new("rawvf").help("A replay with every click, from a replay or a finished saved game");
    PossibleValuesParser::new(Format::value_variants().iter().filter_map(Format::to_possible_value).chain([rawvf]))
        .map(|name| Format::from_str(&name, true).map_or(Target::Rawvf, Target::Board))
}

#[derive(serde::Serialize)]
struct Inspection {
    #[serde(flatten)]
    layout: Layout,
    #[serde(flatten)]
    metrics: Metrics,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let mut input = Input::open(&self.file)?;
        let format = match self.format {
            Some(Target::Rawvf) => return write_rawvf(&mut input),
            Some(Target::Board(format)) => Some(format),
            None => None,
        };
        let files = reading::boards(&mut input, &self.reading.reader(Some(Kind::Layout)))?;
        format.map_or(Ok(()), |format| streams::check_format(format, files.len() as u64))?;
        let mut out = streams::stdout();
        for (number, file) in (0..).zip(files) {
            match (file, format) {
                (BoardFile::Layout { board, start }, Some(format)) => {
                    out.write_all(&streams::board_in_run(format, number, &board, start)?)?;
                }
                (BoardFile::Layout { board, start }, None) => self.describe(&mut out, &board, start)?,
                (BoardFile::Position(view), Some(Format::Text)) => write!(out, "{}", view.to_mine_file())?,
                (BoardFile::Position(view), Some(Format::Json)) => {
                    streams::write_json(&mut out, &Position::from(&view))?
                }
                (BoardFile::Position(_), _) => {
                    bail!("{} is a position, which does not say where the mines are: try `sapeur analyze`", input.name)
                }
            }
        }
        Ok(out.flush()?)
    }

    fn describe(&self, out: &mut impl Write, board: &Board, start: Option<Cell>) -> std::io::Result<()> {
        let (size, mines, metrics) = (board.size(), board.mines(), board.metrics());
        if self.json {
            return streams::write_json(out, &Inspection { layout: Layout::new(board, start), metrics });
        }
        let Metrics { bbbv, openings, islands, zini } = metrics;
        let start = start.map(|cell| format!(", start at {cell}")).unwrap_or_default();
        write!(out, "{}", streams::printer().print(&board.view(true)))?;
        writeln!(out, "{size}, mines {mines}{start}\n3BV {bbbv}, openings {openings}, islands {islands}, ZiNi {zini}")
    }
}

fn write_rawvf(input: &mut Input) -> Result<()> {
    let file = GameFile::read(&input.bytes()?).context(input.name.clone())?;
    let text = file.to_rawvf().with_context(|| format!("{} is a game that is not over", input.name))?;
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
