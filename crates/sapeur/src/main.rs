//! The `sapeur` command.

use clap::Parser;

/// A Minesweeper server, terminal game and solver.
#[derive(Parser)]
#[command(version)]
struct Arguments {}

fn main() {
    Arguments::parse();
}
