//! The commands that fit and measure the player and the no-guess generator. `docs/player.md` explains them.

use std::error::Error;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use sapeur_core::{FirstClick, Options, Size};
use sapeur_solver::lab::{self, Estimate, Player, Tuning};

/// Fit and measure the player
#[derive(Parser)]
#[command(name = "lab")]
enum Command {
    /// Play the training games, fit the network, and write its weights
    Fit {
        /// The games of each round
        #[arg(long, value_delimiter = ',', default_values_t = lab::ROUNDS)]
        rounds: Vec<u64>,
        /// The file to write
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/src/player/weights.bin"))]
        out: PathBuf,
    },
    /// Say how many more games the first player wins than the second
    Compare {
        /// `standard` or `quick`, and any changes: quick,weights=other.bin,followed=3
        #[arg(value_parser = player, num_args = 2, required = true, value_name = "PLAYER")]
        players: Vec<Player>,
        #[command(flatten)]
        games: Games,
    },
    /// Say in which stage games are lost
    Losses {
        /// Also say how many this much effort on each guess would save
        #[arg(long, default_value_t = 0)]
        effort: u8,
        #[command(flatten)]
        games: Games,
    },
    /// Measure how dense a no-guess board can be, at the sizes where the limits are tightest
    Densities {
        /// The boards of each size and density
        #[arg(long, default_value_t = 60)]
        boards: u64,
        /// Only these sizes, such as 30x16
        #[arg(value_parser = size)]
        sizes: Vec<Size>,
    },
}

#[derive(clap::Args)]
struct Games {
    /// Width, height and mines
    #[arg(long, value_parser = board, default_value = "30x16/99")]
    board: Options,
    /// Make the first click an opening, and not only safe
    #[arg(long)]
    opening: bool,
    /// How many games to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// The first game's seed. Fitting uses those under a million
    #[arg(long, default_value_t = 1_000_000)]
    seed: u32,
}

impl Games {
    fn options(&self) -> Options {
        Options { first_click: if self.opening { FirstClick::Opening } else { FirstClick::Safe }, ..self.board }
    }

    fn seeds(&self) -> Range<u64> {
        self.seed.into()..u64::from(self.seed) + u64::from(self.games)
    }
}

type Parsed<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn size(text: &str) -> Parsed<Size> {
    let (width, height) = text.split_once('x').ok_or("expected a size such as 30x16")?;
    Ok(Size::new(width.parse()?, height.parse()?)?)
}

fn board(text: &str) -> Parsed<Options> {
    let (sides, mines) = text.split_once('/').ok_or("expected a board such as 30x16/99")?;
    let sides = size(sides)?;
    Ok(Options::new(sides.width(), sides.height(), mines.parse()?))
}

fn player(text: &str) -> Parsed<Player> {
    let (mut weights, mut tuning) = (Player::standard().weights(), Tuning::STANDARD);
    for part in text.split(',') {
        match part.split_once('=') {
            Some(("weights", path)) => weights = std::fs::read(path)?,
            Some((name, value)) => {
                let mut fields = serde_json::to_value(tuning)?;
                fields[name] = value.parse()?;
                tuning = serde_json::from_value(fields)?;
            }
            None if part == "quick" => tuning = tuning.quick(),
            None if part == "standard" => {}
            None => return Err("expected standard, quick, weights=FILE or NAME=VALUE".into()),
        }
    }
    Ok(Player::new(&weights, tuning).ok_or("those weights are not as many as the network has")?)
}

fn points(estimate: Estimate) -> String {
    format!("{:.3} ± {:.3}", 100.0 * estimate.mean(), 100.0 * estimate.margin())
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Fit { rounds, out } => {
            let start = Instant::now();
            let report = |lessons| println!("Fitted to {lessons} positions after {} s", start.elapsed().as_secs());
            std::fs::write(&out, lab::fit(&rounds, report).weights())?;
            println!("Wrote {}", out.display());
        }
        Command::Compare { players, games } => {
            games.options().check()?;
            let found = lab::compare([&players[0], &players[1]], &games.options(), games.seeds());
            println!(
                "They parted in {} of {} games. In percent, with 95% intervals:",
                found.parted,
                found.win_rate.samples()
            );
            println!("The first wins {}, which is {} more.", points(found.win_rate), points(found.difference));
        }
        Command::Losses { effort, games } => {
            games.options().check()?;
            let stages = lab::losses(Player::standard(), &games.options(), games.seeds(), effort);
            println!("In percent of {} games, with 95% intervals:", stages[0].lost.samples());
            for (name, stage) in lab::STAGES.iter().zip(stages) {
                let saved =
                    if effort > 0 { format!(", and effort saves {}", points(stage.gain)) } else { String::new() };
                println!("{name:<20} loses {}{saved}", points(stage.lost));
            }
        }
        Command::Densities { boards, sizes } => {
            println!("Size       Served   Never failed   Uniform   Deals solvable there");
            for size in if sizes.is_empty() { lab::tightest_sizes() } else { sizes } {
                let lab::Densities { served, laid, uniform, solvable } = lab::densities(size, boards);
                let name = format!("{}x{}", size.width(), size.height());
                let solvable = solvable.map_or("-".into(), |share| format!("{:.2}%", 100.0 * share));
                println!("{name:<10} {served:>5}% {laid:>13}% {uniform:>8}% {solvable:>22}");
            }
        }
    }
    Ok(())
}
