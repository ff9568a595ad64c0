//! Who changed tables, a player, or the secrets and keys of fair rolls, and why. An entry is committed with its change.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Page, PageRequest, Service, clock, stored};
use crate::engine::json;
use crate::limits::{AUDITED_TABLES_MAX, REASON_BYTES_MAX};
use crate::store::{AuditFilter, AuditRow};
use crate::{Error, Result};

/// Who asks for a change, and why.
#[derive(Clone, Default, Serialize, ToSchema)]
#[schema(as = ChangeAuthor)]
pub struct Author {
    /// The name of the key. Absent on a server with no keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// `schedule` and `cancel` are of a publication for a later time, which is a `publish` once it takes effect.
/// `void` and `rotate` are the commands of `rollhouse fair`.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuditAction {
    Publish,
    Retire,
    Rollback,
    Schedule,
    Cancel,
    Adjust,
    Erase,
    Void,
    Rotate,
}

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct AuditDetails {
    /// The first 20 of the tables whose definitions it changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tables: Vec<String>,
    /// How many those are.
    #[serde(skip_serializing_if = "Option::is_none")]
    table_count: Option<u32>,
    /// Of a rollback: the revision that it went back to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restored_revision: Option<i64>,
    /// The id of the schedule that it made, cancelled or came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
    /// That schedule's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = DateTime)]
    pub publish_at: Option<String>,
    /// Of an adjustment: its ledger row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ledger_id: Option<String>,
    /// Of a rotation: the new signing key's `kid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kid: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct AuditEntry {
    #[schema(format = DateTime)]
    time: String,
    action: AuditAction,
    #[serde(flatten)]
    author: Author,
    /// The revision that it made.
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<i64>,
    /// Of an adjustment, until the player is erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    #[serde(flatten)]
    details: AuditDetails,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditQuery {
    /// The most entries to give.
    #[schema(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
    /// Give only entries of this kind.
    #[schema(inline)]
    action: Option<AuditAction>,
    /// Give only what the key of this name did.
    key_name: Option<String>,
    /// Give only this player's adjustments.
    player: Option<String>,
}

impl AuditQuery {
    pub(super) fn of_player(player: String, cursor: Option<String>) -> Self {
        Self { limit: None, cursor, action: None, key_name: None, player: Some(player) }
    }
}

impl AuditAction {
    fn name(self) -> String {
        json::write(&self).replace('"', "")
    }

    pub(super) fn of(row: &AuditRow) -> Result<Self> {
        stored(&json::write(&row.action))
    }
}

impl AuditDetails {
    pub(super) fn of_tables<'a>(ids: impl ExactSizeIterator<Item = &'a String>) -> Self {
        let table_count = Some(ids.len() as u32);
        Self { tables: ids.take(AUDITED_TABLES_MAX).cloned().collect(), table_count, ..Self::default() }
    }
}

impl Author {
    /// A blank reason is none.
    pub fn new(key_name: Option<String>, reason: Option<String>) -> Result<Self> {
        if reason.as_ref().is_some_and(|reason| reason.len() > REASON_BYTES_MAX) {
            return Err(
                Error::limit(format!("`reason` is over {REASON_BYTES_MAX} bytes; shorten it")).at("reason")
            );
        }
        Ok(Self { key_name, reason: reason.filter(|reason| !reason.trim().is_empty()) })
    }

    pub(super) fn entry(&self, action: AuditAction, time: i64, details: &AuditDetails) -> AuditRow {
        AuditRow {
            created_at: time,
            action: action.name(),
            key_name: self.key_name.clone(),
            reason: self.reason.clone(),
            player: None,
            revision: None,
            details: json::write(details),
        }
    }

    /// The entry of an erasure. It must not name the player, so their id is taken out of its reason.
    pub(super) fn erasure(&self, player: &str, time: i64) -> AuditRow {
        let reason = self.reason.as_deref().map(|reason| without_word(reason, player));
        AuditRow { reason, ..self.entry(AuditAction::Erase, time, &AuditDetails::default()) }
    }
}

/// Within a longer word it stays: the player `12` is not in "ticket 3125".
fn without_word(text: &str, word: &str) -> String {
    let mut kept = String::new();
    let mut end = 0;
    for (start, _) in text.match_indices(word) {
        let is_joined = text[..start].ends_with(char::is_alphanumeric)
            || text[start + word.len()..].starts_with(char::is_alphanumeric);
        if !is_joined {
            kept.extend([&text[end..start], "[erased]"]);
            end = start + word.len();
        }
    }
    kept + &text[end..]
}

impl AuditEntry {
    fn of(row: AuditRow) -> Result<Self> {
        Ok(Self {
            time: clock::format(row.created_at),
            action: AuditAction::of(&row)?,
            author: Author { key_name: row.key_name, reason: row.reason },
            revision: row.revision,
            player: row.player,
            details: stored(&row.details)?,
        })
    }
}

impl Service {
    /// Newest first.
    pub async fn audit(&self, query: AuditQuery) -> Result<Page<AuditEntry>> {
        let AuditQuery { limit, cursor, action, key_name, player } = query;
        let page = PageRequest { limit, cursor };
        let limit = page.limit()?;
        let newest = page.numeric_cursor()?.unwrap_or(i64::MAX);
        let filter = AuditFilter { action: action.map(AuditAction::name), key_name, player };
        let rows = self.read_catalog(move |session, _| session.audit(filter, newest, limit + 1)).await?;
        let Page { items, next_cursor } = Page::of(rows, limit, |(id, _)| id.to_string());
        Ok(Page {
            items: items.into_iter().map(|(_, row)| AuditEntry::of(row)).collect::<Result<_>>()?,
            next_cursor,
        })
    }
}
