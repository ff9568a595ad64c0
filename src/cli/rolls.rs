//! `rollhouse rolls`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::odds::text::warn;
use super::output::{deliver, file_error, print, save};
use super::remote::Remote;
use crate::client::{query, segment};
use crate::limits::PAGE_ITEMS_MAX;
use crate::{Code, Result};

const OUTAGE_PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// Go on waiting for new rows, also through an outage of the server
    #[arg(short, long)]
    follow: bool,
    /// Start where this file says, and keep the place there after each page that is printed
    #[arg(long, value_name = "FILE")]
    cursor_file: Option<PathBuf>,
    /// Only rolls of this table
    #[arg(long, value_name = "ID")]
    table: Option<String>,
    /// Only rolls of this revision
    #[arg(long)]
    revision: Option<u64>,
    #[command(flatten)]
    period: Period,
    /// Print instead the rows of any player that have this idempotency key
    #[arg(long, value_name = "KEY")]
    #[arg(conflicts_with_all = ["follow", "cursor_file", "table", "revision", "since", "until"])]
    order: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

#[derive(clap::Args)]
pub struct Period {
    /// Only from this time on, such as 2027-01-31T12:00:00Z
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only before this time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
}

#[derive(Deserialize)]
struct FeedPage {
    items: Vec<Box<RawValue>>,
    next_cursor: String,
    #[serde(default)]
    more: bool,
}

impl Period {
    /// A URL's query of the period, a revision and more.
    pub fn query(&self, revision: Option<u64>, more: &[(&str, Option<&str>)]) -> String {
        let revision = revision.map(|revision| revision.to_string());
        let own = [("revision", &revision), ("since", &self.since), ("until", &self.until)];
        query(&[&own.map(|(name, value)| (name, value.as_deref())), more].concat())
    }
}

fn read_cursor(path: &Path) -> Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').trim().to_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(file_error(path, error)),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { follow, cursor_file, table, revision, period, order, remote } = arguments;
    let client = remote.client()?;
    if let Some(key) = order {
        let print_line = |row: Box<RawValue>| print(format!("{row}\n"));
        return client.each_item(&format!("/v1/orders/{}", segment(key)), &[], usize::MAX, print_line);
    }
    let mut cursor = cursor_file.as_deref().map(read_cursor).transpose()?.flatten();
    let limit = PAGE_ITEMS_MAX.to_string();
    // A wrong address must fail at once, so only a server that has answered is waited for.
    let mut is_following = false;
    loop {
        let paging = [
            ("table", table.as_deref()),
            ("cursor", cursor.as_deref()),
            ("limit", Some(limit.as_str())),
            ("wait", is_following.then_some("25")),
        ];
        let page: FeedPage = match client.get(&format!("/v1/rolls{}", period.query(*revision, &paging))) {
            Err(error) if is_following && error.code() == Code::Overloaded => {
                warn([format!("trying again: {error}")]);
                std::thread::sleep(OUTAGE_PAUSE);
                continue;
            }
            page => page?,
        };
        let lines: String = page.items.iter().flat_map(|row| [row.get(), "\n"]).collect();
        if !deliver(lines.as_bytes())? {
            return Ok(());
        }
        if let Some(path) = cursor_file {
            save(path, format!("{}\n", page.next_cursor).as_bytes())?;
        }
        if !page.more && !follow {
            return Ok(());
        }
        cursor = Some(page.next_cursor);
        is_following = *follow;
    }
}
