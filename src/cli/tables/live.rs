//! The commands that manage tables on a server, with no file.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::report;
use crate::Result;
use crate::cli::odds::text::plain;
use crate::cli::output::print;
use crate::cli::remote::Remote;
use crate::client::{Method, Published, query, segment};
use crate::service::internal;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a server's tables, and whether each is open
    List(Remote),
    /// Show who changed a table, when and why
    History {
        /// The table's id
        id: String,
        #[command(flatten)]
        remote: Remote,
    },
    /// Put a table back as it was, with the tables that it nested
    Rollback(RollbackArguments),
    /// Take a table out of use
    Retire(Removal),
    /// List the publications that wait for their time
    Schedules(Remote),
    /// Cancel a publication that waits, by its schedule's id
    Cancel(Removal),
}

#[derive(clap::Args)]
pub struct RollbackArguments {
    /// The table's id
    id: String,
    /// The revision to go back to [default: its revision before the last]
    #[arg(long, value_name = "REVISION")]
    to: Option<i64>,
    /// Leave the tables that it nests as they are
    #[arg(long)]
    keep_nested: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Why, for the table's history and the audit trail
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

#[derive(clap::Args)]
pub struct Removal {
    /// Its id
    id: String,
    /// Why, for the audit trail
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::List(remote) => list(
            &remote,
            "/v1/tables",
            &["id", "revision", "state", "opens", "closes", "schedule/publish_at"],
        ),
        Command::History { id, remote } => {
            let path = format!("/v1/tables/{}/revisions", segment(&id));
            list(&remote, &path, &["revision", "published_at", "action", "key_name", "reason"])
        }
        Command::Rollback(arguments) => roll_back(&arguments),
        Command::Retire(table) => table.send("/v1/tables", "retired"),
        Command::Schedules(remote) => {
            list(&remote, "/v1/schedules", &["id", "publish_at", "key_name", "tables", "reason"])
        }
        Command::Cancel(schedule) => schedule.send("/v1/schedules", "cancelled"),
    }
}

impl Removal {
    fn send(&self, path: &str, verb: &str) -> Result<()> {
        let path = format!("{path}/{}{}", segment(&self.id), query(&[("reason", self.reason.as_deref())]));
        self.remote.client()?.change::<()>(Method::DELETE, &path, String::new(), None)?;
        print(format!("{} is {verb}\n", plain(&self.id)))
    }
}

fn roll_back(arguments: &RollbackArguments) -> Result<()> {
    #[derive(Deserialize)]
    struct Restored {
        restored_revision: i64,
        tables: Vec<String>,
    }
    let RollbackArguments { id, to, keep_nested, dry_run, reason, remote } = arguments;
    let request = json!({"revision": to, "nested": !keep_nested, "dry_run": dry_run, "reason": reason});
    let path = format!("/v1/tables/{}/rollback", segment(id));
    let reply: Box<RawValue> = remote.client()?.change(Method::POST, &path, request.to_string(), None)?;
    let published: Published = serde_json::from_str(reply.get()).map_err(internal)?;
    let Restored { restored_revision, tables } = serde_json::from_str(reply.get()).map_err(internal)?;
    report(&published)?;
    if tables.is_empty() {
        return print(format!("nothing differs from revision {restored_revision}\n"));
    }
    let verb = if *dry_run { "would go" } else { "went" };
    let tables = plain(&tables.join(", "));
    print(format!(
        "{tables} {verb} back to revision {restored_revision}, as revision {}\n",
        published.revision
    ))
}

/// Prints these fields of each item of a list, in columns.
fn list(remote: &Remote, path: &str, fields: &[&str]) -> Result<()> {
    let mut rows = vec![Vec::from_iter(fields.iter().map(|field| field.replace('/', " ")))];
    remote.client()?.each_item(path, &[], usize::MAX, |item: Value| {
        rows.push(fields.iter().map(|field| cell(item.pointer(&format!("/{field}")))).collect());
        Ok(())
    })?;
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..fields.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(text, width)| text.clone() + &" ".repeat(width + 3 - text.width()));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    print(rows.iter().map(line).collect::<String>())
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None => "-".to_owned(),
        Some(Value::String(text)) => plain(text),
        Some(Value::Array(parts)) => parts.iter().map(Some).map(cell).collect::<Vec<_>>().join(", "),
        Some(other) => other.to_string(),
    }
}
