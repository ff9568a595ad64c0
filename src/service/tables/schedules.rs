//! Publications for a later time.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use bytes::Bytes;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Snapshot;
use super::edit::Edit;
use crate::limits::SCHEDULES_MAX;
use crate::loot::{Definition, Links};
use crate::service::audit::{AuditAction, AuditDetails, Author};
use crate::service::page::pair_cursor_text;
use crate::service::{
    Answer, Effort, Page, PageRequest, Retry, Service, TablePrefix, clock, internal, stored,
};
use crate::store::{CatalogHead, ScheduleRow, ScheduledTable, Session, TableDefinition, TableWrites};
use crate::{Code, Error, Result};

pub struct Schedule {
    pub row: ScheduleRow,
    pub tables: BTreeMap<String, Links>,
}

/// A publication that waits for its time.
#[derive(Serialize, ToSchema)]
pub struct ScheduleSummary {
    id: String,
    #[schema(format = DateTime)]
    publish_at: String,
    #[schema(format = DateTime)]
    created_at: String,
    /// The ids of the tables that it changes.
    tables: Vec<String>,
    #[serde(flatten)]
    author: Author,
}

#[derive(Serialize, ToSchema)]
pub struct ScheduleDocument {
    #[serde(flatten)]
    summary: ScheduleSummary,
    #[schema(value_type = BTreeMap<String, Definition>)]
    definitions: BTreeMap<String, Box<RawValue>>,
}

impl Schedule {
    /// Soonest first.
    pub(super) fn read_all(session: &mut Session<'_>, head: CatalogHead) -> Result<Vec<Self>> {
        if head.next_due.is_none() {
            return Ok(Vec::new());
        }
        let rows = session.schedules()?;
        let mut tables = BTreeMap::<i64, BTreeMap<String, Links>>::new();
        for (schedule, id, links) in session.scheduled_links()? {
            tables.entry(schedule).or_default().insert(id, stored(&links)?);
        }
        Ok(rows.into_iter().filter_map(|row| Some(Self { tables: tables.remove(&row.id)?, row })).collect())
    }

    /// Gives the row of a new schedule, and takes those before it as in effect.
    pub(super) fn make_room(
        published: &mut Snapshot,
        publish_at: i64,
        author: &Author,
    ) -> Result<ScheduleRow> {
        let now = published.now();
        if publish_at <= now {
            let detail = format!(
                "`publish_at` has passed, as it is now {}; give a later time, or leave it out to publish now",
                clock::format(now)
            );
            return Err(Error::invalid(detail));
        }
        if published.schedules.len() >= SCHEDULES_MAX {
            return Err(Error::limit(format!(
                "{SCHEDULES_MAX} publications are waiting; cancel one, or join some"
            )));
        }
        // Ids follow the clock, so that a cancelled one does not come back.
        let id = published.schedules.iter().map(|other| other.row.id + 1).fold(now, i64::max);
        while published.schedules.first().is_some_and(|first| first.row.publish_at <= publish_at) {
            published.assume_next_schedule();
        }
        let Author { key_name, reason } = author.clone();
        Ok(ScheduleRow { id, publish_at, created_at: now, key_name, reason })
    }

    /// The edit that stores a new schedule.
    pub(super) fn edit(
        published: &Snapshot,
        row: ScheduleRow,
        changed: Vec<TableDefinition>,
    ) -> Result<(Edit, ScheduleSummary)> {
        if changed.is_empty() {
            let detail =
                "these tables are already published as they are; change one, or leave `publish_at` out";
            return Err(Error::new(Code::Conflict, detail));
        }
        let links = changed.iter().map(|table| Ok((table.id.clone(), stored(&table.links)?)));
        let schedule = Self { row: row.clone(), tables: links.collect::<Result<_>>()? };
        let entry = schedule.author().entry(AuditAction::Schedule, row.created_at, &schedule.details());
        let tables = changed
            .into_iter()
            .map(|TableDefinition { id, links, definition, .. }| ScheduledTable { id, links, definition });
        let mut writes = TableWrites::at(published.restamped()?);
        writes.new_schedule = Some((row, tables.collect()));
        Ok((Edit { writes, entry: Some(entry), reply: String::new() }, schedule.summary()))
    }

    pub(super) fn author(&self) -> Author {
        Author { key_name: self.row.key_name.clone(), reason: self.row.reason.clone() }
    }

    pub(super) fn details(&self) -> AuditDetails {
        let mut details = AuditDetails::of_tables(self.tables.keys());
        details.schedule = Some(self.row.id.to_string());
        details.publish_at = Some(clock::format(self.row.publish_at));
        details
    }

    fn summary(&self) -> ScheduleSummary {
        ScheduleSummary {
            id: self.row.id.to_string(),
            publish_at: clock::format(self.row.publish_at),
            created_at: clock::format(self.row.created_at),
            tables: self.tables.keys().cloned().collect(),
            author: self.author(),
        }
    }

    /// A key sees a schedule only if it may see all its tables.
    fn is_within(&self, prefix: &TablePrefix) -> bool {
        self.tables.keys().all(|id| prefix.has(id))
    }

    fn is_called(&self, id: &str, prefix: &TablePrefix) -> bool {
        self.row.id.to_string() == id && self.is_within(prefix)
    }

    /// The refusal of a change that it stands in the way of.
    pub(super) fn conflict(&self, detail: impl Display) -> Error {
        Error::new(Code::Conflict, detail.to_string()).with_extra("schedule", self.row.id.to_string())
    }
}

fn no_such_schedule() -> Error {
    let detail = "no schedule has this id; it may be cancelled, or in effect. `GET /v1/schedules` lists those that wait";
    Error::new(Code::NotFound, detail)
}

impl Service {
    /// Soonest first. A cursor is the time and the id of the next.
    pub async fn list_schedules(
        &self,
        page: PageRequest,
        prefix: &TablePrefix,
    ) -> Result<Page<ScheduleSummary>> {
        let limit = page.limit()?;
        let first = page.pair_cursor()?.unwrap_or_default();
        let place = |schedule: &Schedule| (schedule.row.publish_at, schedule.row.id);
        let schedules = self.read_catalog(Schedule::read_all).await?;
        let wanted =
            schedules.iter().filter(|schedule| schedule.is_within(prefix) && place(schedule) >= first);
        let Page { items, next_cursor } =
            Page::of(wanted.take(limit as usize + 1).collect(), limit, |next| pair_cursor_text(place(next)));
        Ok(Page { items: items.into_iter().map(Schedule::summary).collect(), next_cursor })
    }

    /// The ids of the tables that wait in a schedule.
    pub async fn scheduled_tables(&self) -> Result<Vec<String>> {
        let schedules = self.read_catalog(Schedule::read_all).await?;
        Ok(schedules.into_iter().flat_map(|schedule| schedule.tables.into_keys()).collect())
    }

    /// The JSON of a [`ScheduleDocument`].
    pub async fn schedule_document(&self, id: String, prefix: TablePrefix) -> Result<Bytes> {
        let mut effort = Effort::full(&self.memory);
        let read = self.read_catalog(move |session, head| {
            let schedules = Schedule::read_all(session, head)?;
            let schedule =
                schedules.iter().find(|found| found.is_called(&id, &prefix)).ok_or_else(no_such_schedule)?;
            let tables = session.scheduled_tables(schedule.row.id)?;
            tables.first().ok_or_else(no_such_schedule)?;
            effort.hold(tables.iter().map(|table| table.definition.len()).sum())?;
            Ok(((schedule.summary(), tables), effort))
        });
        self.write_reply(read.await?, |(summary, tables)| {
            let raw = |table: ScheduledTable| {
                Ok((table.id, RawValue::from_string(table.definition).map_err(internal)?))
            };
            Ok(ScheduleDocument { summary, definitions: tables.into_iter().map(raw).collect::<Result<_>>()? })
        })
        .await
    }

    /// Refused if a later schedule needs this one.
    pub async fn cancel_schedule(
        &self,
        id: &str,
        author: &Author,
        prefix: &TablePrefix,
        retry: Option<Retry>,
    ) -> Result<Answer> {
        let check = |mut published: Snapshot| async move {
            let place = published.schedules.iter().position(|schedule| schedule.is_called(id, prefix));
            (0..place.ok_or_else(no_such_schedule)?).for_each(|_| published.assume_next_schedule());
            let schedule = published.schedules.remove(0);
            let entry = author.entry(AuditAction::Cancel, published.now(), &schedule.details());
            let mut writes = TableWrites::at(published.restamped()?);
            writes.ended_schedule = Some(schedule.row.id);
            self.check_schedules(published, &BTreeSet::from_iter(schedule.tables.keys().cloned()), prefix)
                .await?;
            Ok(Edit { writes, entry: Some(entry), reply: String::new() })
        };
        self.edit_catalog(false, retry, check).await
    }
}
