//! The `sapeur` command.

mod copy;
mod serve;

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A Minesweeper server, terminal game and solver.
#[derive(Parser)]
#[command(version)]
enum Command {
    Serve(serve::Serve),
    Copy(copy::Copy),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve(serve) => serve.run(),
        Command::Copy(copy) => copy.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sapeur: {error:#}");
            ExitCode::FAILURE
        }
    }
}
