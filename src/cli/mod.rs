//! The command line, and the wiring of the server. Public only so that the binary can call it.

mod archive;
mod audit;
mod call;
mod database;
mod demo;
mod distribute;
mod fair;
mod flags;
mod health;
mod keys;
mod machine;
mod noise;
mod odds;
mod output;
mod player;
mod remote;
mod roll;
mod rolls;
mod serve;
mod signing_key;
mod tables;
mod verify;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::database::DatabaseArgument;
use crate::Result;
use crate::service::internal;

/// Randomness for games: seeded draws, dice, loot with pity, exact odds, noise and maps.
#[derive(Parser)]
#[command(name = "rollhouse", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service
    Serve(serve::Arguments),
    /// Run the service in memory, with the example tables and simulated players
    Demo(demo::Arguments),
    /// Roll dice, or give their exact odds
    Roll(roll::Arguments),
    /// Roll a check in a file, or give its exact odds
    Check(roll::check::Arguments),
    /// Give the exact odds of a loot table in a file
    Odds(odds::Arguments),
    /// Find the weight, chance or pity in a table file that gives wanted odds
    Solve(odds::solve::SolveArguments),
    /// Check table files, or publish and manage tables on a server
    Tables(tables::Arguments),
    /// Print all players' ledger rows on a server, as JSON lines
    Rolls(rolls::Arguments),
    /// Print all that a server keeps of one player, as JSON
    Player(player::Arguments),
    /// Print who changed tables and players on a server, as JSON lines
    Audit(audit::Arguments),
    /// Check the receipts of fair rolls, with no server
    Verify(verify::Arguments),
    /// Void the secrets of fair rolls, or replace their signing key
    Fair(fair::Arguments),
    /// Write a noise tile to a file
    Noise(noise::Arguments),
    /// Run any stateless operation of the API, with no server
    Call(call::Arguments),
    /// Write a whole database to a file, while servers go on
    Export(archive::ExportArguments),
    /// Fill a new database from an export
    Import(archive::ImportArguments),
    /// Spread players over the workers of a Citus cluster
    Distribute(distribute::Arguments),
    /// Exit with 0 if a server answers, for a container's health check
    Health(health::Arguments),
}

fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(8 << 20)
        .enable_all()
        .build()
        .map_err(internal)
}

/// The value of a variable. Compose files and hosts' consoles leave unused ones empty, which counts as unset.
fn variable(name: impl AsRef<OsStr>) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name: &OsStr| std::env::var_os(name).is_some_and(|value| value.is_empty());
    command
        .mut_args(
            |argument| if argument.get_env().is_some_and(is_empty) { argument.env(None) } else { argument },
        )
        .mut_subcommands(without_empty_variables)
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let matches = without_empty_variables(Arguments::command()).get_matches();
    let outcome = match Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Demo(arguments) => demo::run(arguments),
        Command::Roll(arguments) => roll::run(arguments),
        Command::Check(arguments) => roll::check::run(arguments),
        Command::Odds(arguments) => odds::run(arguments),
        Command::Solve(arguments) => odds::solve::run(arguments),
        Command::Tables(arguments) => tables::run(arguments),
        Command::Rolls(arguments) => rolls::run(&arguments),
        Command::Player(arguments) => player::run(&arguments),
        Command::Audit(arguments) => audit::run(&arguments),
        Command::Verify(arguments) => match verify::run(arguments) {
            Ok(verdict) => return verdict,
            Err(error) => Err(error),
        },
        Command::Fair(arguments) => fair::run(arguments),
        Command::Noise(arguments) => noise::run(arguments),
        Command::Call(arguments) => call::run(arguments),
        Command::Export(arguments) => archive::export(arguments),
        Command::Import(arguments) => archive::import(arguments),
        Command::Distribute(arguments) => distribute::run(arguments),
        Command::Health(arguments) => health::run(arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
