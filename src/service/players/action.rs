//! What can happen to a player. An action holds all its inputs, so a replay runs the same code as the roll.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fair::{Refusal, UnsignedReceipt};
use super::shared::States;
use super::{Adjustment, CounterId, PlayerCounters};
use crate::engine::json;
use crate::limits::{FAIR_PART_BYTES_MAX, STORED_REPLY_BYTES_MAX};
use crate::loot::{self, Counters, Prd, RequestWarning, SharedCounts, Table, Tags};
use crate::operations::fair::{FairOutcome, roll_fairly};
use crate::operations::loot::series::{Rolled, Series, too_large};
use crate::service::Effort;
use crate::store::{PackedPart, TableRolls};
use crate::{Generator, Result};

const BEFORE_ID: &str = r#"{"id":""#;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Roll(Roll),
    Proc(Proc),
    Adjustment(Box<Adjustment>),
    Refill(Refill),
}

#[derive(Serialize, Deserialize)]
pub struct Roll {
    pub table: String,
    pub revision: i64,
    pub count: u64,
    pub merge: bool,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    pub tags: Tags,
    pub state: Generator,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Those that the table uses. Other players change them too, so the player's rows could not rebuild them.
    #[serde(default, skip_serializing_if = "is_unused")]
    pub shared_before: SharedCounts,
    /// Then a refusal after the first draw is an outcome.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fair: bool,
}

pub fn is_unused(counts: &SharedCounts) -> bool {
    *counts == SharedCounts::default()
}

#[derive(Serialize, Deserialize)]
pub struct Proc {
    pub key: String,
    pub chance: f64,
    pub count: u64,
    pub state: Generator,
}

#[derive(Serialize, Deserialize)]
pub struct Refill {
    pub key: String,
}

pub struct Outcome {
    reply: String,
    /// The keys of the pity rules that fired.
    pub fired: Vec<String>,
    /// Of a roll.
    pub rolled: Option<TableRolls>,
    /// Whether it is a fair roll that was refused after its first draw.
    pub is_refused: bool,
    /// The shared counts that it changes.
    pub shared: States,
    pub receipt: Option<Box<UnsignedReceipt>>,
}

impl Outcome {
    /// The reply's first field is an empty `id`, since a row gets its id only as it is committed.
    pub fn of(reply: &impl Serialize) -> Self {
        Self {
            reply: json::write(reply),
            fired: Vec::new(),
            rolled: None,
            is_refused: false,
            shared: States::new(),
            receipt: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.reply.len() + self.shared.iter().flat_map(|(_, state)| state).map(String::len).sum::<usize>()
    }

    /// All between the id and the closing brace, if it is large.
    pub fn pack(&self) -> Option<PackedPart> {
        PackedPart::of(&self.reply[BEFORE_ID.len()..self.reply.len() - 1])
    }

    /// Where that part starts in the reply of this row.
    pub fn packed_offset(id: i64) -> usize {
        BEFORE_ID.len() + id.to_string().len()
    }

    pub fn reply(mut self, id: i64) -> String {
        self.reply.insert_str(BEFORE_ID.len(), &id.to_string());
        self.reply
    }
}

/// It shows no counter and no state, so a backend can pass it to the player.
#[derive(Serialize, ToSchema)]
#[schema(as = PlayerRollReply)]
pub struct RollReply<'a> {
    /// The ledger row.
    id: String,
    table: &'a str,
    /// The table's revision that was rolled.
    revision: i64,
    /// Fewer than `count` if the table's `requires` stopped the rolls.
    results: &'a [loot::Roll],
    /// Present if a paid table's pick had no entry for these tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<RequestWarning>,
    /// Of a fair roll: a compact JWS, for the player to keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    receipt: Option<String>,
    /// It is stored, and sent as a problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    refused: Option<Refusal>,
}

#[derive(Serialize, ToSchema)]
pub struct ProcReply {
    /// The ledger row.
    id: String,
    /// Whether each attempt succeeded.
    values: Vec<bool>,
}

impl Roll {
    /// Also gives the shared counts as the rolls leave them.
    pub fn run(
        &self,
        table: &Table,
        player: &mut PlayerCounters,
        effort: &mut Effort,
    ) -> Result<(Outcome, SharedCounts)> {
        if self.fair {
            return self.run_fairly(table, player, effort).map(|(outcome, fair)| (outcome, fair.shared));
        }
        let mut counters = Counters::default();
        player.swap_with(&mut counters);
        let mut shared = self.shared_before.clone();
        let series = self.series(table, STORED_REPLY_BYTES_MAX.min(effort.bytes_left()));
        let mut rolled =
            match series.roll(&mut self.state.clone(), &mut counters, &mut shared, &mut effort.budget) {
                Err(error) if effort.is_quick() && error == too_large() => return Err(effort.run_out()),
                rolled => rolled?,
            };
        player.swap_with(&mut counters);
        Ok((self.outcome(table, &mut rolled, None), shared))
    }

    pub fn run_fairly(
        &self,
        table: &Table,
        player: &mut PlayerCounters,
        effort: &mut Effort,
    ) -> Result<(Outcome, FairOutcome)> {
        let mut counters = Counters::default();
        player.swap_with(&mut counters);
        let series = self.series(table, FAIR_PART_BYTES_MAX);
        let mut fair = roll_fairly(&series, &self.state, &counters, &self.shared_before, &mut effort.budget)?;
        player.swap_with(&mut fair.counters.clone());
        Ok((self.outcome(table, &mut fair.rolled, fair.refusal.as_ref().map(Refusal::of)), fair))
    }

    fn series<'a>(&'a self, table: &'a Table, bytes_max: usize) -> Series<'a> {
        Series { table, count: self.count, merge: self.merge, tags: &self.tags, bytes_max }
    }

    fn outcome(&self, table: &Table, rolled: &mut Rolled, refused: Option<Refusal>) -> Outcome {
        let reply = RollReply {
            id: String::new(),
            table: &self.table,
            revision: self.revision,
            results: &rolled.results,
            warnings: Vec::from_iter(rolled.warning.take()),
            receipt: None,
            refused,
        };
        Outcome {
            fired: std::mem::take(&mut rolled.fired),
            rolled: Some(TableRolls {
                table: self.table.clone(),
                is_public: table.is_public(),
                count: reply.results.len() as u64,
            }),
            is_refused: reply.refused.is_some(),
            ..Outcome::of(&reply)
        }
    }
}

impl Proc {
    pub fn counter(&self) -> CounterId {
        CounterId::new("procs", &self.key)
    }

    pub fn run(&self, prd: Prd, player: &mut PlayerCounters) -> Outcome {
        let mut generator = self.state.clone();
        let misses = player.procs.entry(self.key.clone()).or_default();
        let values = (0..self.count).map(|_| prd.attempt(misses, &mut generator)).collect();
        Outcome::of(&ProcReply { id: String::new(), values })
    }
}

impl Refill {
    pub fn run(&self, player: &mut PlayerCounters) -> Outcome {
        player.stock.remove(&self.key);
        player.outcome(Vec::new())
    }
}
