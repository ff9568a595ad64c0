//! Players: their counters, and the ledger row that every change to them leaves.

mod action;
mod adjustment;
mod counters;
mod data;
mod fair;
mod history;
mod ledger;
pub mod live;
mod marks;
mod roll;
mod shared;
mod state;
mod tree;

use bytes::Bytes;

pub(crate) use crate::loot::RequestWarning;
pub use action::{ProcReply, RollReply};
pub use adjustment::Adjustment;
pub use counters::{CountersReply, PlayerCounters, counters_of};
pub use data::PlayerData;
pub use fair::{CommitmentReply, FairAttempt, refusal_in, void_secrets};
pub use ledger::{LedgerEntry, LedgerItem, Replay};
pub use roll::RollRequest;
pub use shared::Owner;
pub use tree::CounterId;

use self::action::{Action, Outcome};
use self::history::Facts;
use self::marks::Marks;
use self::state::{Loaded, Player, Uses};
use super::audit::Author;
use super::change::{Change, JobKind};
use super::work::Work;
use super::{Answer, Effort, Retry, Service};
use crate::engine::json;
use crate::limits::{ERASURE_WAIT_MAX, PLAYER_ROLL_COUNT_MAX, PRD_INLINE_CHANCE_MIN};
use crate::loot::{Counters, Prd, SharedCounts};
use crate::operations::{Name, Origin, PlayerName};
use crate::store::{LedgerRow, Subject};
use crate::{Error, Result};

fn check_count(count: u64) -> Result<()> {
    if count <= PLAYER_ROLL_COUNT_MAX {
        return Ok(());
    }
    Err(Error::limit(format!(
        "`count` is {count}; a player rolls at most {PLAYER_ROLL_COUNT_MAX} times at once"
    ))
    .at("count"))
}

impl Service {
    pub async fn proc(
        &self,
        player: Name,
        key: Name,
        chance: f64,
        count: u64,
        origin: Option<Origin>,
        retry: Option<Retry>,
    ) -> Result<Answer> {
        check_count(count)?;
        let prd = match chance >= PRD_INLINE_CHANCE_MIN {
            true => Prd::new(chance)?,
            false => self.workers.run(move || Prd::new(chance)).await?,
        };
        let marks = Marks { seeded: origin.is_some(), ..Marks::default() };
        let state = Origin::or_fresh_state(origin)?.generator();
        self.record(player, retry, move |change| {
            let proc = action::Proc { key: key.to_string(), chance, count, state: state.clone() };
            let loaded = Loaded::lock(change, Uses::Only(&[proc.counter()]))?;
            Ok(work(loaded, marks.clone(), move |counters, _| {
                Ok((proc.run(prd, counters), Action::Proc(proc)))
            }))
        })
        .await
    }

    pub async fn refill(&self, player: Name, key: Name, retry: Option<Retry>) -> Result<Answer> {
        self.record(player, retry, move |change| {
            let refill = action::Refill { key: key.to_string() };
            let loaded = Loaded::lock(change, Uses::All)?;
            Ok(work(loaded, Marks::default(), move |counters, _| {
                Ok((refill.run(counters), Action::Refill(refill)))
            }))
        })
        .await
    }

    /// The JSON of [`PlayerCounters`].
    pub async fn counters(&self, player: Name) -> Result<Bytes> {
        let read = self.read_with_effort(move |session, effort| Loaded::read(session, &player, effort));
        self.write_reply(read.await?, |loaded| loaded.counters()?.read::<PlayerCounters>()).await
    }

    /// All that the player's next roll would start from.
    pub async fn standing(
        &self,
        PlayerName { player, group }: PlayerName,
    ) -> Result<(Counters, SharedCounts)> {
        let read = self.read_with_effort(move |session, effort| {
            let mut counters = Counters::default();
            Loaded::read(session, &player, effort)?
                .counters()?
                .read::<PlayerCounters>()?
                .swap_with(&mut counters);
            let group = group.map(|group| Owner::Group(group).read(session, effort)).transpose()?;
            Ok((counters, SharedCounts { group, shared: Owner::Game.read(session, effort)? }))
        });
        Ok(read.await?.0)
    }

    /// Deletes the player's counters, secret and ledger, and with it their idempotency keys.
    pub async fn erase(&self, player: Name, author: Author, retry: Option<Retry>) -> Result<Answer> {
        let erase = move |change: &mut Change<'_, '_>| {
            change.staged.audit.push(author.erasure(&change.subject().name, change.now));
            if let Some(last_id) = change.state::<Player>()?.and_then(|player| player.last_row_id) {
                change.staged.erasures.push((change.subject().name.clone(), last_id));
            }
            change.delete_state();
            change.set_state_of(&Subject::secret(&change.subject().name), None);
            Ok(String::new())
        };
        let answer = self.apply(fair::subjects(&player), JobKind::Exclusive, retry, Box::new(erase)).await?;
        // No reader sees the rows any more, and the sweeper deletes them whatever becomes of this.
        let purge = tokio::spawn(self.sweeper.clone().purge(player.into()));
        tokio::time::timeout(ERASURE_WAIT_MAX, purge).await.ok();
        Ok(answer)
    }

    /// Refuses a roll or a proc, unless it is a retry: that gets its first reply, whatever is forbidden by now.
    pub async fn refuse_unless_retry(
        &self,
        player: Name,
        retry: Option<Retry>,
        refusal: Error,
    ) -> Result<Answer> {
        if retry.is_none() {
            return Err(refusal);
        }
        self.record(player, retry, move |_| Err(refusal.clone())).await
    }

    async fn record(
        &self,
        player: Name,
        retry: Option<Retry>,
        read: impl Fn(&mut Change<'_, '_>) -> Result<Work> + Send + Sync + 'static,
    ) -> Result<Answer> {
        self.change_with_work(vec![Subject::player(player)], JobKind::WithLedgerRow, retry, read).await
    }
}

/// Runs an action on the player's counters, and then stages them with their ledger row.
fn work(
    loaded: Loaded,
    marks: Marks,
    run: impl FnOnce(&mut PlayerCounters, &mut Effort) -> Result<(Outcome, Action)> + Send + 'static,
) -> Work {
    Box::new(move |effort| {
        let previous_id = loaded.player.last_row_id;
        let ((mut outcome, action), delta, mut update) = loaded.apply(|counters| run(counters, effort))?;
        // A table's counters are bounded by the table, and refusing them would strand the player.
        if !matches!(action, Action::Roll(_)) {
            update.check_growth()?;
        }
        let facts = json::write(&Facts::new(action, std::mem::take(&mut outcome.fired), marks, delta));
        effort.hold(facts.len() + update.bytes() + outcome.bytes())?;
        let packed = outcome.pack();
        Ok(Box::new(move |change| {
            let receipt = outcome.receipt.take().map(|receipt| receipt.sign(change, &mut update.player));
            update.stage(change, facts.len());
            for (subject, state) in std::mem::take(&mut outcome.shared) {
                change.set_state_of(&subject, state);
            }
            change.staged.rolled.extend(outcome.rolled.take());
            let reply = fair::with_receipt(outcome.reply(change.ledger_id), receipt);
            let row = LedgerRow {
                id: change.ledger_id,
                player: change.subject().name.clone(),
                previous_id,
                created_at: change.now,
                facts,
                // The batch fills in the key, and a reply that is not packed.
                idempotency_key: None,
                reply: packed
                    .map(|part| part.stored(&reply, Outcome::packed_offset(change.ledger_id)))
                    .unwrap_or_default(),
            };
            change.staged.ledger.push((row, None));
            Ok(reply)
        }))
    })
}
