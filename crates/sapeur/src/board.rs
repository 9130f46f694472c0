//! The options that choose a board, shared by `play`, `generate` and `selfplay`.

use sapeur_core::{FirstClick, Options, Preset};

#[derive(clap::Args)]
#[group(id = "board")]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A standard board [default: beginner]
    #[arg(long, ignore_case = true, conflicts_with_all = ["width", "height", "mines"])]
    preset: Option<Preset>,
    /// The number of columns, up to 4096
    #[arg(long, requires_all = ["height", "mines"])]
    width: Option<usize>,
    /// The number of rows, up to 4096
    #[arg(long, requires_all = ["width", "mines"])]
    height: Option<usize>,
    /// The number of mines
    #[arg(long, requires_all = ["width", "height"])]
    mines: Option<usize>,
    /// What the first click finds
    #[arg(long, value_name = "RULE", ignore_case = true, default_value = "safe")]
    first_click: FirstClick,
    /// Only boards that logic alone can clear; implies --first-click opening
    #[arg(long)]
    no_guess: bool,
    /// The seed of the first board; each further board takes the next seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl BoardArgs {
    /// The options, once it is known that they can be met.
    pub fn options(&self) -> anyhow::Result<Options> {
        let board = match (self.width, self.height, self.mines) {
            (Some(width), Some(height), Some(mines)) => Options::new(width, height, mines),
            _ => self.preset.unwrap_or(Preset::Beginner).options(),
        };
        let options = Options { first_click: self.first_click, no_guess: self.no_guess, seed: self.seed, ..board };
        sapeur_solver::check(&options)?;
        Ok(options)
    }
}

/// A preset's name, or else the size and mines, and whether the board is no-guess.
pub fn name(options: &Options) -> String {
    let Options { width, height, mines, no_guess, .. } = *options;
    let board = preset(options).map_or_else(|| format!("{width}×{height}/{mines}"), |preset| format!("{preset:?}"));
    board + if no_guess { " no-guess" } else { "" }
}

pub fn preset(options: &Options) -> Option<Preset> {
    let shape = |options: &Options| (options.width, options.height, options.mines);
    Preset::ALL.into_iter().find(|preset| shape(&preset.options()) == shape(options))
}
