//! `rollhouse audit`.

use serde_json::value::RawValue;

use super::output::print;
use super::remote::Remote;
use crate::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only one of publish, retire, rollback, schedule, cancel, adjust, erase, void and rotate
    #[arg(long)]
    action: Option<String>,
    /// Only what the key of this name did
    #[arg(long, value_name = "NAME")]
    key_name: Option<String>,
    /// Only this player's adjustments
    #[arg(long, value_name = "ID")]
    player: Option<String>,
    /// The most entries to print, newest first
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
    #[command(flatten)]
    remote: Remote,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { action, key_name, player, limit, remote } = arguments;
    let filter =
        [("action", action.as_deref()), ("key_name", key_name.as_deref()), ("player", player.as_deref())];
    let print_line = |entry: Box<RawValue>| print(format!("{entry}\n"));
    remote.client()?.each_item("/v1/audit", &filter, *limit, print_line)
}
