//! One transaction for many requests: lock and read, then write and commit.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sha2::{Digest, Sha256};

use super::connection::{Locks, Query, Session, Value};
use super::fair::VOIDED_AT;
use super::ledger::NOT_ERASED;
use super::orders::order_hash;
use super::packed::{REPLY_BYTES, unpack};
use super::pending::notes_of;
use super::tables::CATALOG_HEAD;
use super::{AuditRow, CatalogHead, CounterSnapshot, Kind, LedgerRow, Subject, TableWrites, schema};
use crate::Result;

/// What a batch needs.
#[derive(Default)]
pub struct Wanted {
    pub subjects: BTreeSet<Subject>,
    /// [`order_hash`]es to look up in the ledger. The player's lock covers them.
    pub(super) ledger_keys: Vec<i64>,
    /// Retry ids to lock, and to look up among the receipts.
    pub(super) receipts: BTreeSet<String>,
    /// How many ledger ids to set aside.
    pub ledger_rows: usize,
}

impl Wanted {
    pub fn add_ledger_key(&mut self, player: &str, key: &str, has_schema_1_rows: bool) {
        self.ledger_keys.push(order_hash(player, key));
        self.ledger_keys.extend(has_schema_1_rows.then(|| key_hash(player, key)));
    }

    pub fn add_receipt(&mut self, retry_id: &str) {
        self.receipts.insert(retry_id.to_owned());
    }

    fn locks(&self) -> Locks<'_> {
        let subjects = self.subjects.iter().map(|subject| key_hash(subject.kind.as_str(), &subject.name));
        let mut keys: Vec<i64> =
            subjects.chain(self.receipts.iter().map(|id| key_hash("receipt", id))).collect();
        keys.sort_unstable();
        Locks { keys, subjects: &self.subjects }
    }

    fn names(&self, kind: Kind) -> Value {
        let subjects = self.subjects.iter().filter(|subject| subject.kind == kind);
        Value::Texts(subjects.map(|subject| subject.name.clone()).collect())
    }

    /// For the catalog's version, then the states of each of `kinds`, then the last voiding of secrets, then requests already answered.
    fn queries(&self, kinds: &BTreeSet<Kind>) -> Vec<Query> {
        let mut queries = vec![Query { sql: &CATALOG_HEAD, key_by_key: None, parameters: Vec::new() }];
        for &kind in kinds {
            let sql = "SELECT name, state FROM states WHERE kind = $1 AND name = ANY ($2)";
            let key_by_key = Some(
                "SELECT wanted.name, found.state FROM unnest($2) AS wanted (name),
                LATERAL (SELECT state FROM states WHERE kind = $1 AND name = wanted.name OFFSET 0) AS found",
            );
            queries.push(Query { sql, key_by_key, parameters: vec![kind.as_str().into(), self.names(kind)] });
        }
        if kinds.contains(&Kind::Secret) {
            queries.push(Query { sql: VOIDED_AT, key_by_key: None, parameters: Vec::new() });
        }
        if !self.ledger_keys.is_empty() {
            let sql = "SELECT retry_id, request_hash, id FROM ledger WHERE key_hash = ANY ($1) AND player = ANY ($2)";
            let parameters = vec![Value::Integers(self.ledger_keys.clone()), self.names(Kind::Player)];
            queries.push(Query { sql, key_by_key: None, parameters });
        }
        if !self.receipts.is_empty() {
            let sql =
                "SELECT retry_id, request_hash, CAST(NULL AS BIGINT) FROM receipts WHERE retry_id = ANY ($1)";
            queries.push(Query {
                sql,
                key_by_key: None,
                parameters: vec![Value::Texts(self.receipts.iter().cloned().collect())],
            });
        }
        queries
    }
}

/// What the database holds of it, once locked.
#[derive(Default)]
pub struct Found {
    pub catalog: CatalogHead,
    /// The wanted subjects that have a state.
    pub states: HashMap<Subject, String>,
    /// When all secrets were last voided. It is read only if one is wanted.
    pub voided_at: Option<i64>,
    /// The requests already answered, by retry id.
    pub answered: HashMap<String, Answered>,
    /// Ascending, and above every id in the wanted players' ledgers.
    pub ledger_ids: Vec<i64>,
}

pub struct Answered {
    pub request_hash: String,
    /// `None` if the reply is among the receipts.
    pub ledger_id: Option<i64>,
}

pub enum FirstReply {
    Read(String),
    /// Larger than the caller allowed.
    TooLarge,
    /// Expired or erased.
    Gone,
}

/// An idempotency key, as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct RetryKey {
    pub key: String,
    /// A hash of the key, the method and the path.
    pub retry_id: String,
    pub request_hash: String,
}

pub struct Receipt {
    pub retry: RetryKey,
    pub reply: String,
}

/// For the metrics: how often a ledger row rolled its table.
pub struct TableRolls {
    pub table: String,
    pub is_public: bool,
    pub count: u64,
}

#[derive(Default)]
pub struct Writes {
    /// `None` deletes the state.
    pub states: BTreeMap<Subject, Option<String>>,
    /// By player, then by key. `None` deletes the counter.
    pub counters: BTreeMap<String, BTreeMap<String, Option<String>>>,
    pub snapshots: Vec<CounterSnapshot>,
    pub ledger: Vec<(LedgerRow, Option<RetryKey>)>,
    pub rolled: Vec<TableRolls>,
    pub receipts: Vec<Receipt>,
    /// Only a job that has its batch to itself writes these.
    pub tables: TableWrites,
    pub audit: Vec<AuditRow>,
    /// Players to erase, each with their newest ledger row.
    pub erasures: Vec<(String, i64)>,
}

impl Writes {
    pub fn append(&mut self, later: Self) {
        self.states.extend(later.states);
        for (player, counters) in later.counters {
            self.counters.entry(player).or_default().extend(counters);
        }
        self.snapshots.extend(later.snapshots);
        self.ledger.extend(later.ledger);
        self.rolled.extend(later.rolled);
        self.receipts.extend(later.receipts);
        self.tables = later.tables;
        self.audit.extend(later.audit);
        self.erasures.extend(later.erasures);
    }
}

/// 64 bits that stand for a name in an index or a lock. They are stored, so this never changes.
pub(super) fn key_hash(scope: &str, name: &str) -> i64 {
    let digest = Sha256::new()
        .chain_update((scope.len() as u64).to_le_bytes())
        .chain_update(scope)
        .chain_update(name)
        .finalize();
    i64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

impl Session<'_> {
    pub fn begin_batch(&mut self, wanted: &Wanted) -> Result<Found> {
        let kinds = wanted.subjects.iter().map(|subject| subject.kind).collect();
        let (results, ledger_ids) =
            self.0.begin_batch(wanted.locks(), &wanted.queries(&kinds), wanted.ledger_rows)?;
        let mut results = results.into_iter();
        let catalog = results.next().and_then(|mut rows| rows.pop()).map(CatalogHead::read).transpose()?;
        let mut found = Found { catalog: catalog.unwrap_or_default(), ledger_ids, ..Found::default() };
        for (&kind, rows) in kinds.iter().zip(&mut results) {
            for mut row in rows {
                found.states.insert(Subject { kind, name: row.text()? }, row.text()?);
            }
        }
        if kinds.contains(&Kind::Secret) {
            found.voided_at =
                results.next().into_iter().flatten().try_fold(None, |_, mut row| row.optional_integer())?;
        }
        for mut row in results.flatten() {
            let retry_id = row.text()?;
            let answered = Answered { request_hash: row.text()?, ledger_id: row.optional_integer()? };
            // A key can come again after an erasure, while its erased row is still there.
            if found.answered.get(&retry_id).is_none_or(|other| other.ledger_id < answered.ledger_id) {
                found.answered.insert(retry_id, answered);
            }
        }
        Ok(found)
    }

    pub fn commit_batch(&mut self, writes: Writes, now: i64) -> Result<()> {
        writes.erasures.iter().try_for_each(|(player, last_id)| self.begin_erasure(player, *last_id))?;
        let mut states = Vec::with_capacity(writes.states.len());
        for (subject, state) in writes.states {
            match state {
                Some(state) => states.push(vec![
                    subject.kind.as_str().into(),
                    subject.name.into(),
                    state.into(),
                    now.into(),
                ]),
                None => self.delete_state(&subject)?,
            }
        }
        let mut counters = Vec::new();
        for (player, by_key) in writes.counters {
            let mut removed = Vec::new();
            for (key, counter) in by_key {
                match counter {
                    Some(counter) => counters.push(vec![player.as_str().into(), key.into(), counter.into()]),
                    None => removed.push(key),
                }
            }
            if !removed.is_empty() {
                self.delete_counters(&player, removed)?;
            }
        }
        let receipt = |Receipt { retry, reply }| -> Vec<Value> {
            vec![retry.retry_id.into(), retry.request_hash.into(), now.into(), reply.into()]
        };
        let mut inserts = vec![
            (&schema::STATES, states),
            (&schema::COUNTERS, counters),
            (
                &schema::COUNTER_SNAPSHOTS,
                writes.snapshots.into_iter().map(CounterSnapshot::into_values).collect(),
            ),
            notes_of(&Vec::from_iter(writes.ledger.iter().map(|(row, _)| row.id))),
            (&schema::LEDGER, writes.ledger.into_iter().map(|(row, retry)| row.into_values(retry)).collect()),
            (&schema::AUDIT, writes.audit.into_iter().map(AuditRow::into_values).collect()),
            (&schema::RECEIPTS, writes.receipts.into_iter().map(receipt).collect()),
        ];
        inserts.extend(self.publish(writes.tables)?);
        inserts.retain(|(_, rows)| !rows.is_empty());
        self.0.commit(inserts)
    }

    /// The reply to a request in [`Found::answered`], which was about the subject of this name.
    pub fn first_reply(
        &mut self,
        name: &str,
        retry_id: &str,
        ledger_id: Option<i64>,
        bytes_max: i64,
    ) -> Result<FirstReply> {
        let reply = format!("CASE WHEN {REPLY_BYTES} <= $2 THEN reply END");
        let (sql, parameters) = match ledger_id {
            Some(id) => (
                format!("SELECT {reply} FROM ledger WHERE player = $1 AND id = $3 AND $3 {NOT_ERASED}"),
                vec![name.into(), bytes_max.into(), id.into()],
            ),
            None => (
                format!("SELECT {reply} FROM receipts WHERE retry_id = $1"),
                vec![retry_id.into(), bytes_max.into()],
            ),
        };
        Ok(match self.first(&sql, &parameters, |mut row| row.optional_text())? {
            Some(Some(reply)) => FirstReply::Read(unpack(reply)?),
            Some(None) => FirstReply::TooLarge,
            None => FirstReply::Gone,
        })
    }
}
