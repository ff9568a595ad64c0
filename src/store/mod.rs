//! All SQL, and nothing else.
//!
//! Queries are written once, against [`Connection`]. A backend supplies only what differs: connecting,
//! locking a batch and writing in bulk. Calls block, so the service makes them off the async threads.

mod archive;
mod audit;
mod batch;
mod connection;
mod counters;
mod database;
mod erasure;
mod expiry;
mod fair;
mod feed;
mod ledger;
mod migrations;
mod orders;
mod packed;
mod pending;
mod postgres;
mod schedules;
mod schema;
mod sqlite;
mod states;
mod tables;
mod tallies;

use std::fmt;

pub use audit::{AuditFilter, AuditRow};
pub use batch::{FirstReply, Found, Receipt, RetryKey, TableRolls, Wanted, Writes};
pub use connection::Session;
pub use counters::CounterSnapshot;
pub use database::Database;
pub use feed::{FeedPlace, HOUR_MILLISECONDS, Order, Selection};
pub use ledger::{LedgerRow, LedgerSpan};
pub use orders::OrderPlace;
pub use packed::{PackedPart, unpack};
pub use pending::rolled_table;
pub use postgres::Share;
pub use schedules::{ScheduleRow, ScheduledTable};
pub use states::{Kind, Subject};
pub use tables::{CatalogHead, CatalogVersion, TableDefinition, TableRevision, TableWrites};
pub use tallies::{StoredTally, TallyRange};

use self::connection::{Backend, Purpose};
use crate::{Code, Error, Result};

/// An open database.
pub struct Store(Box<dyn Backend>);

impl Store {
    /// Opens the database, making it or bringing it up to date. Needs a Tokio runtime's context.
    pub fn open(database: &Database) -> Result<Self> {
        let store = Self::connect(database, true)?;
        migrations::apply(&mut store.session(Purpose::Maintenance)?, store.0.migrations())?;
        store.0.prepare()?;
        Ok(store)
    }

    /// Opens a database that must already be up to date, and changes nothing in it.
    pub fn open_existing(database: &Database) -> Result<Self> {
        let store = Self::connect(database, false)?;
        migrations::require_current(&mut store.session(Purpose::Read)?, store.0.migrations())?;
        Ok(store)
    }

    fn connect(database: &Database, create: bool) -> Result<Self> {
        Ok(Self(match database {
            Database::Memory => Box::new(sqlite::Sqlite::in_memory()?),
            Database::Sqlite(path) => Box::new(sqlite::Sqlite::at(path, create)?),
            Database::Postgres { url, schema } => {
                Box::new(postgres::Postgres::at(url, schema.as_deref(), create)?)
            }
        }))
    }

    /// How many batches can usefully be written at once.
    pub fn lanes(&self) -> usize {
        self.0.lanes()
    }

    pub fn reader(&self) -> Result<Session<'_>> {
        self.session(Purpose::Read)
    }

    pub fn writer(&self) -> Result<Session<'_>> {
        self.session(Purpose::Write)
    }

    /// A writer for work that may rightly take long, such as erasing a player of a million rolls.
    pub fn patient_writer(&self) -> Result<Session<'_>> {
        self.session(Purpose::LongWrite)
    }

    fn session(&self, purpose: Purpose) -> Result<Session<'_>> {
        self.0.connect(purpose).map(Session)
    }
}

fn unavailable(cause: impl fmt::Display) -> Error {
    Error::new(Code::StoreUnavailable, format!("the database failed: {cause}"))
}
