//! What this process has committed, for the metrics.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, PoisonError};

use crate::limits::METRICS_TABLES_MAX;
use crate::store::TableRolls;

#[derive(Default)]
pub struct CommitCounts {
    pub commits: AtomicU64,
    pub changes: AtomicU64,
    pub failures: AtomicU64,
    /// By table. Those past the limit share an empty id.
    rolls: Mutex<BTreeMap<String, Rolls>>,
}

/// By what the table was at the roll, so that no reader's count ever falls.
#[derive(Default)]
struct Rolls {
    public: u64,
    private: u64,
}

impl CommitCounts {
    /// Players' rolls by table. Those of a private table that the reader may not see count under an empty id.
    pub fn rolls(&self, may_see: impl Fn(&str) -> bool) -> BTreeMap<String, u64> {
        let mut shown = BTreeMap::new();
        for (table, rolls) in self.rolls.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let private_label = if may_see(table) { table } else { "" };
            for (label, count) in [(&**table, rolls.public), (private_label, rolls.private)] {
                if count > 0 {
                    *shown.entry(label.to_owned()).or_default() += count;
                }
            }
        }
        shown
    }

    pub(super) fn add_rolls(&self, rolled: Vec<TableRolls>) {
        let mut by_table = self.rolls.lock().unwrap_or_else(PoisonError::into_inner);
        for TableRolls { table, is_public, count } in rolled {
            let has_label = by_table.len() < METRICS_TABLES_MAX || by_table.contains_key(&table);
            let rolls = by_table.entry(if has_label { table } else { String::new() }).or_default();
            *(if is_public { &mut rolls.public } else { &mut rolls.private }) += count;
        }
    }
}
