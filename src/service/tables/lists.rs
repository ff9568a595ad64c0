//! The list of tables, and each table's history.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::schedules::Schedule;
use super::{no_such_table, whole_links};
use crate::Result;
use crate::loot::{Listing, TableState, Window};
use crate::service::audit::AuditAction;
use crate::service::{Page, PageRequest, Service, TablePrefix, clock, stored};
use crate::store::{AuditRow, TableRevision};

/// In the list of tables it has `state` and what the definition says of itself. In a history it has who and why.
#[derive(Default, Serialize, ToSchema)]
pub struct TableSummary {
    id: String,
    /// The last publication at which this table, or one that it uses, changed.
    revision: i64,
    #[schema(format = DateTime)]
    published_at: String,
    /// Whether this revision retired the table.
    retired: bool,
    /// The revision of its own definition. It is below `revision` if only a table that it uses changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    defined_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    state: Option<TableState>,
    /// Its first 200 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    public: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opens: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closes: Option<String>,
    /// A publication of it that waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    schedule: Option<ScheduleMention>,
    /// What made the revision. Version 0.1 did not record that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    action: Option<AuditAction>,
    /// The name of the key that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    key_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ScheduleMention {
    id: String,
    #[schema(format = DateTime)]
    publish_at: String,
}

impl TableSummary {
    fn of(row: TableRevision) -> Self {
        Self {
            id: row.id,
            revision: row.revision,
            published_at: clock::format(row.published_at),
            retired: row.defined_at.is_none(),
            defined_at: row.defined_at,
            ..Self::default()
        }
    }

    fn listed(row: TableRevision, listing: Listing, schedules: &[Schedule], now: i64) -> Result<Self> {
        let Listing { title, public, opens, closes } = listing;
        let waiting = schedules.iter().find(|schedule| schedule.tables.contains_key(&row.id));
        Ok(Self {
            state: Some(Window::new(opens.as_deref(), closes.as_deref())?.state(now)),
            title,
            public: Some(public),
            opens,
            closes,
            schedule: waiting.map(|Schedule { row, .. }| ScheduleMention {
                id: row.id.to_string(),
                publish_at: clock::format(row.publish_at),
            }),
            ..Self::of(row)
        })
    }

    fn in_history(row: TableRevision, entries: &mut BTreeMap<i64, AuditRow>) -> Result<Self> {
        let Some(entry) = entries.remove(&row.revision) else { return Ok(Self::of(row)) };
        Ok(Self {
            action: Some(AuditAction::of(&entry)?),
            key_name: entry.key_name,
            reason: entry.reason,
            ..Self::of(row)
        })
    }
}

impl Service {
    /// The tables that are not retired, by id.
    pub async fn list_tables(&self, page: PageRequest, prefix: TablePrefix) -> Result<Page<TableSummary>> {
        let limit = page.limit()?;
        let first = page.cursor.unwrap_or_default().max(prefix.as_str().to_owned());
        self.read_catalog(move |session, head| {
            let schedules = Schedule::read_all(session, head)?;
            let mut items = Vec::new();
            for (row, links) in session.live_tables(&first, limit + 1)? {
                if prefix.has(&row.id) {
                    let listing = whole_links(session, &row, stored(&links)?)?.listing.unwrap_or_default();
                    items.push(TableSummary::listed(row, listing, &schedules, head.now)?);
                }
            }
            Ok(Page::of(items, limit, |next| next.id))
        })
        .await
    }

    /// A table's revisions, newest first.
    pub async fn list_revisions(&self, id: String, page: PageRequest) -> Result<Page<TableSummary>> {
        let limit = page.limit()?;
        let cursor = page.numeric_cursor()?;
        self.read_catalog(move |session, _| {
            let rows = session.table_revisions(&id, cursor.unwrap_or(i64::MAX), limit + 1)?;
            if rows.is_empty() && cursor.is_none() {
                return Err(no_such_table(&id));
            }
            let mut entries = session.audit_of_revisions(rows.iter().map(|row| row.revision).collect())?;
            let items = rows.into_iter().map(|row| TableSummary::in_history(row, &mut entries));
            Ok(Page::of(items.collect::<Result<_>>()?, limit, |next: TableSummary| next.revision.to_string()))
        })
        .await
    }
}
