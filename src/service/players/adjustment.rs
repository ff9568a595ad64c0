//! Changes made to a player's counters by hand.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::action::Action;
use super::marks::Marks;
use super::state::{Loaded, Uses};
use super::{PlayerCounters, work};
use crate::engine::check::excerpt;
use crate::engine::json;
use crate::limits::REASON_BYTES_MAX;
use crate::loot::{CounterKind, CounterName, RequestWarning, Scope};
use crate::service::audit::{AuditAction, AuditDetails, Author};
use crate::service::tables::KnownCounters;
use crate::service::work::Work;
use crate::service::{Answer, Name, Retry, Service, internal};
use crate::store::AuditRow;
use crate::{Error, Result};

/// What JavaScript holds exactly.
const COUNTER_MAX: i128 = (1 << 53) - 1;
/// Each is compared with the known keys, and more would bury the first.
const WARNINGS_MAX: usize = 20;

/// Some counters, each with a number.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CounterChanges {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pity: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stock: BTreeMap<String, BTreeMap<String, i64>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    procs: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    vars: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    limits: BTreeMap<String, i64>,
}

/// Some counters, by their keys.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CounterKeys {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pity: Vec<String>,
    /// Whole boxes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stock: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    procs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    vars: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    limits: Vec<String>,
}

/// Changes the named counters and no others. `remove` comes first, then `set`, then `add`.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    /// Counters to delete. One that the player lacks is passed over.
    #[serde(default, skip_serializing_if = "CounterKeys::is_empty")]
    pub(super) remove: CounterKeys,
    /// New values.
    #[serde(default)]
    pub(super) set: CounterChanges,
    /// Amounts to add; negative to take away.
    #[serde(default)]
    pub(super) add: CounterChanges,
    /// Why, for the ledger and the audit trail.
    #[schema(min_length = 1)]
    pub(super) reason: String,
}

/// What the published tables say about the counters of an adjustment.
struct Review {
    warnings: Vec<RequestWarning>,
    /// The `start` of each var that is added to, where that is not 0.
    starts: BTreeMap<String, i64>,
}

impl CounterKeys {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn remove_from(&self, player: &mut PlayerCounters) {
        fn remove<T>(counters: &mut BTreeMap<String, T>, keys: &[String]) {
            keys.iter().for_each(|key| drop(counters.remove(key)));
        }
        remove(&mut player.pity, &self.pity);
        remove(&mut player.stock, &self.stock);
        remove(&mut player.procs, &self.procs);
        remove(&mut player.vars, &self.vars);
        remove(&mut player.limits, &self.limits);
    }
}

type Combine = fn(i128, i128) -> i128;

/// The counter's own type says whether it may be negative.
fn change<Counter: Copy + Default + Into<i128> + TryFrom<i128>>(
    counters: &mut BTreeMap<String, Counter>,
    changes: &BTreeMap<String, i64>,
    combine: Combine,
) -> Result<()> {
    for (key, &number) in changes {
        let counter = counters.entry(key.clone()).or_default();
        let before: i128 = (*counter).into();
        let after = Some(combine(before, number.into())).filter(|after| after.abs() <= COUNTER_MAX);
        *counter = after.and_then(|after| after.try_into().ok()).ok_or_else(|| {
            let detail = format!(
                "the counter is {before}, and {number} would take it past 2^53, or below 0 if it is no var"
            );
            Error::invalid(detail).at(key)
        })?;
    }
    Ok(())
}

impl CounterChanges {
    fn apply(&self, player: &mut PlayerCounters, combine: Combine) -> Result<()> {
        change(&mut player.pity, &self.pity, combine).map_err(|error| error.at("pity"))?;
        change(&mut player.procs, &self.procs, combine).map_err(|error| error.at("procs"))?;
        change(&mut player.vars, &self.vars, combine).map_err(|error| error.at("vars"))?;
        change(&mut player.limits, &self.limits, combine).map_err(|error| error.at("limits"))?;
        self.stock.iter().try_for_each(|(key, taken)| {
            change(player.stock.entry(key.clone()).or_default(), taken, combine)
                .map_err(|error| error.at(key).at("stock"))
        })
    }

    /// Those of the kinds that tables keep.
    fn names(&self) -> impl Iterator<Item = CounterName> {
        let name = |kind| move |key: &String| CounterName(Scope::Player, kind, key.clone());
        let numbers = [
            (CounterKind::Pity, &self.pity),
            (CounterKind::Vars, &self.vars),
            (CounterKind::Limits, &self.limits),
        ];
        let numbers = numbers.into_iter().flat_map(move |(kind, keys)| keys.keys().map(name(kind)));
        numbers.chain(self.stock.keys().map(name(CounterKind::Stock)))
    }
}

impl Adjustment {
    fn check(&self) -> Result<()> {
        if self.reason.trim().is_empty() || self.reason.len() > REASON_BYTES_MAX {
            return Err(
                Error::invalid(format!("say why in `reason`, in 1 to {REASON_BYTES_MAX} bytes")).at("reason")
            );
        }
        Ok(())
    }

    fn review(&self, known: &KnownCounters) -> Review {
        let named: BTreeSet<_> = self.set.names().chain(self.add.names()).collect();
        let unknown = named.iter().filter(|name| !known.names.contains(name));
        let start = |name: &String| Some((name.clone(), *known.starts.get(name)?));
        Review {
            warnings: unknown.take(WARNINGS_MAX).map(|name| unknown_counter(name, known)).collect(),
            starts: self.add.vars.keys().filter_map(start).collect(),
        }
    }

    /// With a `set` for each var that it adds to and that is still at its `start`, so that its row replays by itself.
    fn with_starts(&self, review: &Review, player: &PlayerCounters) -> Self {
        let mut whole = self.clone();
        for (name, &start) in &review.starts {
            if !player.vars.contains_key(name) || self.remove.vars.contains(name) {
                whole.set.vars.entry(name.clone()).or_insert(start);
            }
        }
        whole
    }

    pub(super) fn run(&self, player: &mut PlayerCounters) -> Result<()> {
        self.remove.remove_from(player);
        self.set.apply(player, |_, value| value).map_err(|error| error.at("set"))?;
        self.add.apply(player, |counter, amount| counter + amount).map_err(|error| error.at("add"))
    }
}

impl Service {
    pub async fn adjust(
        &self,
        player: Name,
        adjustment: Adjustment,
        key_name: Option<String>,
        retry: Option<Retry>,
    ) -> Result<Answer> {
        adjustment.check()?;
        let marks = Marks { key_name: key_name.clone(), ..Marks::default() };
        let author = Author { key_name, reason: Some(adjustment.reason.clone()) };
        let bytes = json::write(&adjustment).len();
        let known = self.known_counters().await?;
        let review = tokio::task::spawn_blocking(move || Arc::new((adjustment.review(&known), adjustment)));
        let reviewed = review.await.map_err(internal)?;
        self.record(player, retry, move |change| {
            change.effort.hold(bytes)?;
            let reviewed = reviewed.clone();
            let work = work(Loaded::lock(change, Uses::All)?, marks.clone(), move |counters, _| {
                let (review, adjustment) = &*reviewed;
                let adjustment = adjustment.with_starts(review, counters);
                adjustment.run(counters)?;
                Ok((counters.outcome(review.warnings.clone()), Action::Adjustment(Box::new(adjustment))))
            });
            Ok(audited(work, author.clone()))
        })
        .await
    }
}

/// Stages an entry of the audit trail with the adjustment's ledger row.
fn audited(work: Work, author: Author) -> Work {
    Box::new(move |effort| {
        let stage = work(effort)?;
        Ok(Box::new(move |change| {
            let mut details = AuditDetails::default();
            details.ledger_id = Some(change.ledger_id.to_string());
            let entry = author.entry(AuditAction::Adjust, change.now, &details);
            change.staged.audit.push(AuditRow { player: Some(change.subject().name.clone()), ..entry });
            stage(change)
        }))
    })
}

fn unknown_counter(name: &CounterName, known: &KnownCounters) -> RequestWarning {
    let fix = match known.nearest(name) {
        Some(near) => format!("did you mean \"{}\"?", excerpt(near)),
        None => "check its kind, or publish its table".to_owned(),
    };
    let detail = format!("no published table has the {name}, so no roll reads it; {fix}");
    RequestWarning { code: "unknown_counter", detail }
}
