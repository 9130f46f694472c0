use std::io::Write;
use std::num::{NonZeroU16, NonZeroU64};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sapeur_core::Options;
use sapeur_solver::{HintKind, SelfPlay, Tally};

use crate::board::{self, BoardArgs};
use crate::interrupt::Interrupt;
use crate::streams;

/// Measure how often the solver wins, or watch it play
///
/// Each game has its own seed, counted up from --seed or from 0, so the result is the same for any number of threads
/// and the counts of separate seed ranges add up. Ctrl-C prints the result so far and the seed to go on from.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sapeur selfplay --preset expert --games 10000
  sapeur selfplay --preset expert --games 10000 --seed 10000 --json
  sapeur selfplay --preset intermediate --seed 7 --show")]
pub struct Selfplay {
    /// How many games to play
    #[arg(long, value_name = "N", required_unless_present = "show")]
    games: Option<NonZeroU64>,
    /// How many to play at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show one game move by move, with the reasons; with --json, a line a hint
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(serde::Serialize)]
struct Run {
    #[serde(flatten)]
    tally: Tally,
    seconds: f64,
    seed: String,
    next_seed: String,
}

impl Selfplay {
    pub fn run(self) -> Result<()> {
        let options = self.board.options()?;
        let (seed, wanted) = (options.seed.unwrap_or(0), self.games.map_or(1, NonZeroU64::get));
        let options = Options { seed: Some(seed), ..options };
        if self.show {
            ensure!(wanted == 1, "--show plays one game, not {wanted}: choose it with --seed");
            return self.show(&options);
        }

        let started = Instant::now();
        let (games, wins) = self.count(options, wanted)?;
        ensure!(games > 0, "interrupted before the first game");
        let (seconds, next_seed) = (started.elapsed().as_secs_f64(), seed.wrapping_add(games).to_string());
        let run = Run { tally: Tally::new(wins, games), seconds, seed: seed.to_string(), next_seed };
        let Tally { win_rate, interval95, .. } = run.tally;
        let mut out = streams::stdout();
        if self.json {
            streams::write_json(&mut out, &run)?;
        } else {
            let ([rate, low, high], name) =
                ([win_rate, interval95[0], interval95[1]].map(|rate| rate * 100.0), board::name(&options));
            writeln!(out, "{name}: won {wins} of {games}, {rate:.2}% (95% interval {low:.2}% to {high:.2}%)")?;
            let (last, speed) = (seed.wrapping_add(games - 1), games as f64 / seconds);
            writeln!(out, "Seeds {seed} to {last} took {seconds:.1} s, at {speed:.0} games/s")?;
        }
        out.flush()?;
        ensure!(games == wanted, "interrupted: go on with --seed {} --games {}", run.next_seed, wanted - games);
        Ok(())
    }

    /// The games played and won. Seeds are taken in order and a game once taken is finished, so none is ever skipped.
    fn count(&self, options: Options, wanted: u64) -> Result<(u64, u64)> {
        let threads = self.threads.map_or_else(rayon::current_num_threads, |threads| threads.get().into());
        let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} games, {eta} left")?;
        let (progress, interrupt) = (ProgressBar::new(wanted).with_style(style), Interrupt::catch()?);
        let taken = AtomicU64::new(0);
        let take = || {
            taken
                .try_update(Ordering::Relaxed, Ordering::Relaxed, |taken| {
                    (taken < wanted && !interrupt.caught()).then(|| taken + 1)
                })
                .ok()
        };
        let play = |number| -> Result<u64> {
            let game = options.nth(number);
            let won = sapeur_solver::self_play(&game).inspect_err(|_| taken.store(wanted, Ordering::Relaxed));
            progress.inc(1);
            Ok(won.with_context(|| format!("seed {}", game.seed.unwrap_or(0)))?.into())
        };
        let work = || std::iter::from_fn(take).map(play).sum::<Result<u64>>();
        let wins = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
            let workers: Vec<_> = (0..wanted.min(threads as u64)).map(spawn).collect();
            workers.into_iter().map(|worker| worker?.join().map_err(|_| anyhow!("a game failed"))?).sum::<Result<u64>>()
        });
        progress.finish_and_clear();
        Ok((taken.into_inner(), wins?))
    }

    fn show(&self, options: &Options) -> Result<()> {
        let (mut out, printer, mut play) = (streams::stdout(), streams::printer(), SelfPlay::new(options)?);
        for number in 1u64.. {
            let before = play.game().board_state(false);
            let Some(hint) = play.next() else { break };
            if self.json {
                streams::write_json(&mut out, &hint)?;
            } else {
                let board = if hint.kind == HintKind::Guess { printer.print(&before) } else { String::new() };
                writeln!(out, "{board}{number}. {}", hint.text)?;
            }
            out.flush()?;
        }
        if !self.json {
            write!(out, "{}", printer.print_final(&play.game().board_state(true)))?;
        }
        Ok(out.flush()?)
    }
}
