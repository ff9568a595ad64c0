//! `rollhouse fair`: what an operator does for fair rolls.

use super::archive::lasting;
use super::output::print;
use super::{DatabaseArgument, runtime, signing_key};
use crate::Result;
use crate::service::audit::Author;
use crate::service::players::void_secrets;
use crate::service::{SigningKey, clock};
use crate::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Void every unspent secret. Do it after a restore or a failover, before players roll again
    Void(ChangeArguments),
    /// Replace the signing key that the database keeps. The old public key stays listed
    Rotate(ChangeArguments),
}

#[derive(clap::Args)]
struct ChangeArguments {
    #[command(flatten)]
    database: DatabaseArgument,
    /// Why, for the audit trail
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

pub fn run(Arguments { command }: Arguments) -> Result<()> {
    let (Command::Void(arguments) | Command::Rotate(arguments)) = &command;
    let author = Author::new(None, arguments.reason.clone())?;
    let runtime = runtime()?;
    let _context = runtime.enter();
    let store = Store::open_existing(&lasting(&arguments.database)?)?;
    let mut session = store.patient_writer()?;
    print(match command {
        Command::Void(_) => {
            let time = void_secrets(&mut session, &author)?;
            format!("voided every unspent secret at {}\n", clock::format(time))
        }
        Command::Rotate(_) => {
            let key_id = SigningKey::rotate(&mut session, &author)?;
            format!("servers that have no {} now sign with the key {key_id}\n", signing_key::KEY)
        }
    })
}
