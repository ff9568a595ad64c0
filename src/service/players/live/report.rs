//! For each player, what one revision's rolls gave, and what the same states would have given under another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;
use futures_util::{Stream, stream};
use serde::Serialize;
use tokio::time::Instant;

use super::Period;
use super::past_rolls::{Needs, PastRoll, results_of};
use crate::engine::json;
use crate::limits::{LEDGER_SEARCH_TIME_MAX, REPORT_BYTES_MAX};
use crate::loot::Table;
use crate::service::tables::StoredTable;
use crate::service::{Effort, Reservation, Service, internal, overloaded, stored};
use crate::store::{FeedPlace, Selection};
use crate::{Code, Item, Result};

/// About what a player or an item takes in the maps, beside its text.
const ENTRY_BYTES: usize = 160;
const PIECE_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub struct PlayerReport {
    pub player: String,
    pub rolls: u64,
    /// Requests that the other revision would have refused.
    pub refused: u64,
    pub items: Vec<ItemReport>,
}

#[derive(Serialize)]
pub struct ItemReport {
    pub item: Item,
    pub got: u128,
    pub would_have: u128,
}

/// How a report becomes text.
pub struct ReportWriter {
    pub heading: &'static str,
    pub player: fn(&PlayerReport, &mut Vec<u8>) -> Result<()>,
}

#[derive(Default)]
struct PlayerTotals {
    rolls: u64,
    refused: u64,
    /// By canonical JSON: the amount that they got, and that they would have got.
    items: BTreeMap<String, [u128; 2]>,
}

/// The players from `first` on, for as far as they fit the memory. Another pass over the rolls takes the rest.
#[derive(Default)]
struct Pass {
    first: String,
    next: Option<String>,
    players: BTreeMap<String, PlayerTotals>,
    bytes: usize,
}

impl PlayerTotals {
    fn bytes(&self, player: &str) -> usize {
        self.items.keys().map(String::as_str).chain([player]).map(|text| ENTRY_BYTES + text.len()).sum()
    }

    /// Gives the bytes that it grew by.
    fn add(&mut self, reply: &str, side: usize) -> Result<usize> {
        let results = results_of(reply).ok_or_else(|| internal("a roll's reply is damaged"))?;
        self.rolls += if side == 0 { results.len() as u64 } else { 0 };
        let mut bytes = 0;
        for drop in results.iter().flat_map(|result| &result.drops) {
            let item = json::canonical(drop.item.get()).into_owned();
            let amounts = self.items.entry(item).or_insert_with_key(|item| {
                bytes += ENTRY_BYTES + item.len();
                [0; 2]
            });
            amounts[side] += u128::from(drop.count);
        }
        Ok(bytes)
    }

    fn report(self, player: String) -> Result<PlayerReport> {
        let item = |(item, [got, would_have]): (String, [u128; 2])| {
            Ok(ItemReport { item: stored(&item)?, got, would_have })
        };
        let items = self.items.into_iter().map(item).collect::<Result<_>>()?;
        Ok(PlayerReport { player, rolls: self.rolls, refused: self.refused, items })
    }
}

impl Pass {
    fn add(&mut self, mut past: PastRoll, other: &Table, effort: &mut Effort) -> Result<()> {
        let player = past.row.player;
        if player < self.first || self.next.as_ref().is_some_and(|next| player >= *next) {
            return Ok(());
        }
        let totals = self.players.entry(player).or_insert_with_key(|player| {
            self.bytes += ENTRY_BYTES + player.len();
            PlayerTotals::default()
        });
        self.bytes += totals.add(&past.row.reply, 0)?;
        match past.roll.run(other, &mut past.counters, effort) {
            Ok((outcome, _)) if outcome.is_refused => totals.refused += 1,
            Ok((outcome, _)) => self.bytes += totals.add(&outcome.reply(past.row.id), 1)?,
            Err(error) if matches!(error.code(), Code::Overloaded | Code::Internal) => return Err(error),
            Err(_) => totals.refused += 1,
        }
        Ok(())
    }

    /// Leaves the last players to the next pass.
    fn shrink_to(&mut self, bytes_max: usize) {
        while self.bytes > bytes_max && self.players.len() > 1 {
            let Some((player, totals)) = self.players.pop_last() else { break };
            self.bytes -= totals.bytes(&player);
            self.next = Some(player);
        }
    }
}

struct Report {
    service: Arc<Service>,
    selection: Selection,
    end: FeedPlace,
    other: Arc<StoredTable>,
    needs: Needs,
    writer: ReportWriter,
    pass: Pass,
    _memory: Reservation,
}

impl Report {
    async fn read_pass(&self, first: String) -> Result<Pass> {
        let mut pass = Pass { first, ..Pass::default() };
        let mut after = 0;
        while after < self.end.position {
            let (past, _effort) =
                self.service.past_rolls(&self.selection, (after, self.end), self.needs).await?;
            after = past.through;
            let other = self.other.table.clone();
            let memory = self.service.memory.clone();
            let add = move || {
                for roll in past.rolls {
                    pass.add(roll, &other, &mut Effort::full(&memory))?;
                    pass.shrink_to(REPORT_BYTES_MAX);
                }
                Ok(pass)
            };
            pass = self.service.workers.start_job("report", add).await?;
        }
        Ok(pass)
    }

    async fn next_piece(mut self) -> Result<Option<(Bytes, Self)>> {
        while self.pass.players.is_empty()
            && let Some(first) = self.pass.next.take()
        {
            self.pass = self.read_pass(first).await?;
        }
        let mut piece = std::mem::take(&mut self.writer.heading).as_bytes().to_vec();
        while piece.len() < PIECE_BYTES
            && let Some((player, totals)) = self.pass.players.pop_first()
        {
            (self.writer.player)(&totals.report(player)?, &mut piece)?;
        }
        Ok((!piece.is_empty()).then(|| (piece.into(), self)))
    }
}

impl Service {
    /// The report's text, in the order of the players' ids.
    pub async fn report(
        self: Arc<Self>,
        id: String,
        [revision, instead]: [i64; 2],
        period: Period,
        writer: ReportWriter,
    ) -> Result<impl Stream<Item = Result<Bytes>>> {
        let rolled = self.table(id.clone(), Some(revision)).await?;
        let other = self
            .table(id, Some(instead))
            .await
            .map_err(|error| error.with_pointer(Some("/instead".into())))?;
        let known: BTreeSet<_> = rolled.counters.iter().collect();
        let needs = if other.counters.iter().all(|id| known.contains(id)) { Needs::Used } else { Needs::All };
        if self.sequencer.catch_up(Instant::now() + LEDGER_SEARCH_TIME_MAX).await?.is_behind {
            return Err(overloaded("older rows are still getting their places in the feed"));
        }
        let report = Report {
            selection: period.rolls_of(&rolled.row),
            end: self.read(|session| session.feed_end()).await?,
            other,
            needs,
            writer,
            pass: Pass { next: Some(String::new()), ..Pass::default() },
            _memory: self.memory.reserve(REPORT_BYTES_MAX)?,
            service: self,
        };
        Ok(stream::try_unfold(report, Report::next_piece))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loot::Definition;
    use crate::service::Memory;
    use crate::store::LedgerRow;

    fn roll_of(player: u32) -> PastRoll {
        let roll =
            format!(r#"{{"table":"t","revision":1,"count":1,"merge":false,"state":"{}"}}"#, "1".repeat(64));
        let row = LedgerRow {
            id: 1,
            player: format!("p{player}"),
            previous_id: None,
            created_at: 0,
            idempotency_key: None,
            facts: String::new(),
            reply: r#"{"results":[{"drops":[{"item":"bad","count":2}]}]}"#.into(),
        };
        PastRoll { row, roll: stored(&roll).unwrap(), is_seeded: false, counters: Default::default() }
    }

    #[test]
    fn passes_with_little_memory_give_each_player_once_and_whole() {
        let other =
            Table::new(&Definition::from_json(r#"{"entries": [{"item": "good"}]}"#).unwrap()).unwrap();
        let mut reported = Vec::new();
        let mut next = Some(String::new());
        while let Some(first) = next {
            let mut pass = Pass { first, ..Pass::default() };
            for row in 0..300 {
                pass.add(roll_of(row * 37 % 100), &other, &mut Effort::full(&Memory::default())).unwrap();
                pass.shrink_to(5_000);
            }
            assert!(pass.players.len() <= 10);
            for (player, totals) in pass.players {
                assert_eq!(
                    (totals.rolls, Vec::from_iter(totals.items.into_values())),
                    (3, vec![[6, 0], [0, 3]])
                );
                reported.push(player);
            }
            next = pass.next;
        }
        assert!(reported.len() == 100 && reported.is_sorted_by(|one, other| one < other));
    }
}
