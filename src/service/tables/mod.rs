//! Stored loot tables. One number counts the publications of all of them.

mod catalog;
mod counters;
mod due;
mod edit;
mod hash;
mod imports;
mod lists;
mod plan;
mod publish;
mod rollback;
mod schedules;
mod snapshot;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

pub use catalog::{Catalog, StoredTable};
pub use counters::KnownCounters;
pub use lists::TableSummary;
pub use publish::{Precondition, Publication, Published};
pub use rollback::{RollbackReply, RollbackRequest};
pub use schedules::{ScheduleDocument, ScheduleSummary};
use snapshot::Snapshot;

use super::{Service, clock, internal};
use crate::loot::{Definition, Links, Tables};
use crate::operations::loot::no_such_table;
use crate::store::{CatalogVersion, Session, TableRevision};
use crate::{Code, Error, Result};

#[derive(Serialize, ToSchema)]
pub struct TableDocument {
    id: String,
    /// The last publication at which this table, or one that it uses, changed.
    pub revision: i64,
    #[schema(format = DateTime)]
    published_at: String,
    #[schema(value_type = Definition)]
    table: Box<RawValue>,
}

/// A table as of a revision, or else now.
fn find(
    session: &mut Session<'_>,
    catalog: &Catalog,
    id: &str,
    revision: Option<i64>,
    last: CatalogVersion,
) -> Result<TableRevision> {
    match revision {
        None => catalog.current(session, id, last)?.ok_or_else(|| no_such_table(id)),
        Some(revision) => table_at(session, id, revision, last.revision),
    }
}

fn table_at(session: &mut Session<'_>, id: &str, revision: i64, last: i64) -> Result<TableRevision> {
    if !(1..=last).contains(&revision) {
        let detail = format!("there is no revision {revision}; the last is {last}");
        return Err(Error::new(Code::NotFound, detail).at("revision"));
    }
    session.table_as_of(id, revision)?.ok_or_else(|| no_such_table(id))
}

/// Links that schema 1 stored lack some fields, so they are made again from the definition.
fn whole_links(session: &mut Session<'_>, row: &TableRevision, links: Links) -> Result<Links> {
    if links.listing.is_some() {
        return Ok(links);
    }
    let source = session.table_definition(row)?.ok_or_else(|| internal("a table has no definition"))?;
    Ok(Links::of(&Definition::from_json(&source.definition).map_err(internal)?))
}

impl Service {
    /// One table, compiled, as of a revision or else now.
    pub async fn table(&self, id: String, revision: Option<i64>) -> Result<Arc<StoredTable>> {
        let catalog = self.catalog.clone();
        let row =
            self.read_catalog(move |session, head| find(session, &catalog, &id, revision, head.version));
        self.compile(row.await?).await
    }

    /// A table as it is now, or as it was when it was retired.
    pub async fn last_published(&self, id: String) -> Result<Arc<StoredTable>> {
        let row = self.read_catalog(move |session, head| {
            let mut newest = session.table_revisions(&id, head.version.revision, 2)?.into_iter();
            newest.find(|row| row.defined_at.is_some()).ok_or_else(|| no_such_table(&id))
        });
        self.compile(row.await?).await
    }

    /// Whether a revision's `opens` came while it was the table's last. One that was replaced or retired
    /// before then never opens, so putting a banner off does not reveal its draft.
    pub async fn has_opened(&self, stored: &StoredTable) -> Result<bool> {
        let Some(opens) = stored.table.window().opens else { return Ok(true) };
        let row = stored.row.clone();
        self.read_catalog(move |session, head| Ok(opens <= session.replaced_at(&row)?.unwrap_or(head.now)))
            .await
    }

    /// Those of these tables that exist now.
    pub async fn tables(&self, ids: BTreeSet<String>) -> Result<Tables> {
        let catalog = self.catalog.clone();
        let rows = self.read_catalog(move |session, head| {
            ids.iter().filter_map(|id| catalog.current(session, id, head.version).transpose()).collect()
        });
        self.compile_all(rows.await?, 0).await
    }

    pub async fn table_document(&self, id: String, revision: Option<i64>) -> Result<TableDocument> {
        let catalog = self.catalog.clone();
        self.read_catalog(move |session, head| {
            let row = find(session, &catalog, &id, revision, head.version)?;
            let source = session.table_definition(&row)?.ok_or_else(|| no_such_table(&id))?;
            let table = RawValue::from_string(source.definition).map_err(internal)?;
            Ok(TableDocument {
                id,
                revision: row.revision,
                published_at: clock::format(row.published_at),
                table,
            })
        })
        .await
    }
}
