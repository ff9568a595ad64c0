//! Publishing, now or for a later time, and retiring.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::edit::Edit;
use super::imports::check_unchanged_since;
use super::plan::Plan;
use super::schedules::{Schedule, ScheduleSummary};
use super::{Snapshot, StoredTable, no_such_table};
use crate::engine::check::excerpt;
use crate::loot::{Definition, OddsChange, OtherChanges, TableState, Tags, Warning};
use crate::service::audit::{AuditAction, AuditDetails, Author};
use crate::service::{Answer, Retry, Service, TablePrefix};
use crate::store::{TableRevision, TableWrites};
use crate::{Code, Error, Result};

/// Tables to publish together, all or none.
#[derive(Clone, Default)]
pub struct Publication {
    pub tables: BTreeMap<String, Arc<Definition>>,
    /// Holds for each of the tables.
    pub precondition: Precondition,
    /// The revision that their author saw. None of them may have changed since.
    pub seen_revision: Option<i64>,
    /// Leaves alone those that are already published.
    pub keeps_existing: bool,
    /// Checks them and compares their odds, but changes nothing.
    pub is_dry_run: bool,
    /// The tags that a dry run compares odds under.
    pub tags: Tags,
    /// When it takes effect; `None` for now.
    pub publish_at: Option<i64>,
    pub author: Author,
    /// The tables that it may change, newly nest, or name in a warning.
    pub prefix: TablePrefix,
}

#[derive(Clone, Default)]
pub enum Precondition {
    #[default]
    None,
    Absent,
    Present,
    OneOf(Vec<i64>),
}

#[derive(Serialize, ToSchema)]
pub struct Published {
    /// The newest revision among the tables. Publishing a table as it already is makes no new one, and a
    /// publication for a later time makes none until then.
    pub revision: i64,
    pub warnings: Vec<Warning>,
    /// In a dry run, the odds before and after of each item that changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub changes: Option<Vec<OddsChange>>,
    /// In a dry run, what else changes, if anything does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other_changes: Option<OtherChanges>,
    /// With `publish_at`, the publication that now waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub schedule: Option<ScheduleSummary>,
}

impl Publication {
    /// About the most memory that its tables take from their reading to their commit, beside their text. The figures
    /// are measured, and a test holds them.
    pub fn memory_needed(&self) -> usize {
        // A dry run also has the odds of each item, and writes them out.
        let entry_bytes = if self.is_dry_run { 2_100 } else { 1_400 };
        self.tables.values().map(|table| 5_500 + entry_bytes * table.entry_count()).sum()
    }
}

impl Precondition {
    pub(super) fn check(&self, id: &str, published: &Snapshot) -> Result<()> {
        let state = match (self, published.tables.get(id).map(|(row, _)| row.revision)) {
            (Self::None, _) | (Self::Absent, None) | (Self::Present, Some(_)) => return Ok(()),
            (Self::OneOf(expected), Some(revision)) if expected.contains(&revision) => return Ok(()),
            (_, Some(revision)) => format!("at revision {revision}"),
            (_, None) => "not published".to_owned(),
        };
        Err(Error::new(
            Code::RevisionMismatch,
            format!("the table `{}` is {state}; read it again, and redo the edit", excerpt(id)),
        ))
    }
}

impl Service {
    /// Publishes the tables; `write_reply` makes the reply. An error in one of them points into `{id: table}`.
    pub async fn publish(
        &self,
        publication: Publication,
        retry: Option<Retry>,
        write_reply: impl Fn(Published) -> String + Send + Sync + 'static,
    ) -> Result<Answer> {
        let publication = &Arc::new(publication);
        let write_reply = &write_reply;
        let check = |published: Snapshot| async move {
            let (edit, published) = self.check_publication(publication, published, None).await?;
            Ok(Edit { reply: write_reply(published), ..edit })
        };
        self.edit_catalog(publication.is_dry_run, retry, check).await
    }

    /// Gives an edit that lacks only its reply. `restored_revision` makes it a rollback.
    pub(super) async fn check_publication(
        &self,
        publication: &Arc<Publication>,
        published: Snapshot,
        restored_revision: Option<i64>,
    ) -> Result<(Edit, Published)> {
        let mut before = self.check_conditions(publication, published).await?;
        let mut revision = before.newest_of(publication.tables.keys());
        let schedule =
            publication.publish_at.map(|time| Schedule::make_room(&mut before, time, &publication.author));
        let schedule = schedule.transpose()?;
        let before = Arc::new(before);
        let Plan { writes, compiled, mut warnings, changes, other_changes } =
            self.plan(publication.clone(), before.clone()).await?;
        let changed: BTreeSet<String> = writes.definitions.iter().map(|table| table.id.clone()).collect();
        let time = publication.publish_at.unwrap_or_else(|| before.now());
        let sent = compiled.iter().filter(|stored| changed.contains(&stored.row.id));
        warnings.extend(sent.filter_map(|stored| closed_warning(stored, time)));
        if !before.schedules.is_empty() {
            let mut after = Snapshot::clone(&before);
            after.assume(publication.tables.iter().filter(|(id, _)| changed.contains(*id)));
            self.check_schedules(after, &changed, &publication.prefix).await?;
        }

        let is_dry_run = publication.is_dry_run;
        let (edit, schedule) = match schedule {
            Some(row) => {
                Schedule::edit(&before, row, writes.definitions).map(|(edit, made)| (edit, Some(made)))?
            }
            None => {
                revision = writes.version.map_or(revision, |version| version.revision);
                compiled.into_iter().filter(|_| !is_dry_run).for_each(|stored| self.catalog.keep(stored));
                let action = restored_revision.map_or(AuditAction::Publish, |_| AuditAction::Rollback);
                let mut details = AuditDetails::of_tables(changed.iter());
                details.restored_revision = restored_revision;
                let entry = writes.version.map(|_| publication.author.entry(action, before.now(), &details));
                (Edit { writes, entry, reply: String::new() }, None)
            }
        };
        let published = Published {
            revision,
            warnings,
            changes: is_dry_run.then_some(changes),
            other_changes: Some(other_changes).filter(|other| *other != OtherChanges::default()),
            schedule: schedule.filter(|_| !is_dry_run),
        };
        Ok((edit, published))
    }

    /// Gives the snapshot back.
    async fn check_conditions(
        &self,
        publication: &Arc<Publication>,
        published: Snapshot,
    ) -> Result<Snapshot> {
        for id in publication.tables.keys() {
            publication.precondition.check(id, &published)?;
            check_unscheduled(id, &published)?;
        }
        let Some(seen) = publication.seen_revision else { return Ok(published) };
        let publication = publication.clone();
        self.read(move |session| {
            check_unchanged_since(seen, publication.tables.keys(), &published, session).map(|()| published)
        })
        .await
    }

    /// Takes a table out of use. Its past revisions stay, so that past rolls replay.
    pub async fn retire(
        &self,
        id: &str,
        precondition: &Precondition,
        author: &Author,
        prefix: &TablePrefix,
        retry: Option<Retry>,
    ) -> Result<Answer> {
        let retired = &BTreeSet::from([id.to_owned()]);
        let check = |mut published: Snapshot| async move {
            check_unscheduled(id, &published)?;
            published.reach(retired, prefix)?;
            check_unused(id, &published)?;
            precondition.check(id, &published)?;
            let row = TableRevision { id: id.to_owned(), ..published.next_revision()? };
            let entry =
                author.entry(AuditAction::Retire, row.published_at, &AuditDetails::of_tables(retired.iter()));
            let mut writes = TableWrites::default();
            writes.add_revision(row, None);
            published.tables.remove(id);
            self.check_schedules(published, retired, prefix).await?;
            Ok(Edit { writes, entry: Some(entry), reply: String::new() })
        };
        self.edit_catalog(false, retry, check).await
    }
}

fn closed_warning(stored: &StoredTable, time: i64) -> Option<Warning> {
    (stored.table.window().state(time) == TableState::Closed).then(|| Warning {
        code: "already_closed",
        table: stored.row.id.clone(),
        detail: "`closes` has passed by the time that this is published, so no player can roll it".to_owned(),
        pointer: Some("/closes".to_owned()),
    })
}

fn check_unscheduled(id: &str, published: &Snapshot) -> Result<()> {
    let Some(schedule) = published.schedules.iter().find(|schedule| schedule.tables.contains_key(id)) else {
        return Ok(());
    };
    Err(schedule.conflict(format_args!(
        "the table `{}` waits in the schedule {}, which would undo this; cancel that first",
        excerpt(id),
        schedule.row.id
    )))
}

fn check_unused(id: &str, published: &Snapshot) -> Result<()> {
    published.tables.get(id).ok_or_else(|| no_such_table(id))?;
    let users = published.tables.iter().filter(|(_, (_, links))| links.uses.contains(id));
    let users: Vec<&str> = users.map(|(user, _)| user.as_str()).take(20).collect();
    if users.is_empty() {
        return Ok(());
    }
    let detail =
        format!("`{}` is used by `{}`; change or retire those first", excerpt(id), users.join("`, `"));
    Err(Error::new(Code::Conflict, detail))
}
