//! The audit trail: who changed tables, a player, or the secrets and keys of fair rolls.

use std::collections::BTreeMap;

use super::connection::{Isolation, Row, Session, Value};
use super::schema::AUDIT;
use crate::Result;

#[derive(Clone)]
pub struct AuditRow {
    pub created_at: i64,
    pub action: String,
    pub key_name: Option<String>,
    pub reason: Option<String>,
    /// Erasing this player takes `reason` and `details` out of the row, too.
    pub player: Option<String>,
    /// The revision that it made.
    pub revision: Option<i64>,
    /// A JSON object.
    pub details: String,
}

/// What the rows must have.
pub struct AuditFilter {
    pub action: Option<String>,
    pub key_name: Option<String>,
    pub player: Option<String>,
}

impl AuditRow {
    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            created_at: row.integer()?,
            action: row.text()?,
            key_name: row.optional_text()?,
            reason: row.optional_text()?,
            player: row.optional_text()?,
            revision: row.optional_integer()?,
            details: row.text()?,
        })
    }

    pub(super) fn into_values(self) -> Vec<Value> {
        vec![
            self.created_at.into(),
            self.action.into(),
            self.key_name.into(),
            self.reason.into(),
            self.player.into(),
            self.revision.into(),
            self.details.into(),
        ]
    }
}

impl Session<'_> {
    /// Makes a change outside any batch, and commits it with the row that it gives. Gives that row's time.
    pub fn audited(&mut self, change: impl FnOnce(&mut Self) -> Result<AuditRow>) -> Result<i64> {
        self.0.begin(Isolation::Exclusive)?;
        let row = change(self)?;
        let time = row.created_at;
        self.0.commit(vec![(&AUDIT, vec![row.into_values()])]).map(|()| time)
    }

    /// Rows with their ids, from the id `newest` back.
    pub fn audit(&mut self, filter: AuditFilter, newest: i64, limit: i64) -> Result<Vec<(i64, AuditRow)>> {
        let mut sql = format!("SELECT id, {} FROM operator_audit WHERE id <= $1", AUDIT.column_list());
        let mut parameters = vec![newest.into(), limit.into()];
        for (column, wanted) in
            [("action", filter.action), ("key_name", filter.key_name), ("player", filter.player)]
        {
            if let Some(wanted) = wanted {
                parameters.push(wanted.into());
                sql += &format!(" AND {column} = ${}", parameters.len());
            }
        }
        sql += " ORDER BY id DESC LIMIT $2";
        self.all(&sql, &parameters, |mut row| Ok((row.integer()?, AuditRow::read(&mut row)?)))
    }

    /// The rows that made these revisions. Those from before schema 2 have none.
    pub fn audit_of_revisions(&mut self, revisions: Vec<i64>) -> Result<BTreeMap<i64, AuditRow>> {
        let sql =
            format!("SELECT revision, {} FROM operator_audit WHERE revision = ANY ($1)", AUDIT.column_list());
        let read = |mut row: Row| Ok((row.integer()?, AuditRow::read(&mut row)?));
        self.all(&sql, &[Value::Integers(revisions)], read).map(BTreeMap::from_iter)
    }

    /// Leaves of a player's rows only when they were made, and with which key.
    pub(super) fn erase_from_audit(&mut self, player: &str) -> Result<()> {
        let sql = "UPDATE operator_audit SET player = NULL, reason = NULL, details = '{}' WHERE player = $1";
        self.run(sql, &[player.into()]).map(drop)
    }
}
