//! `loot`: rolls a table, with counters that the caller keeps.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::rc::Rc;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use super::{compile, shared_counts, stored_ids};
use crate::Result;
use crate::loot::{Counters, Counts, Merger, Nested, RequestWarning, Roll, SharedCounts, Tags};
use crate::operations::{About, Draw, DrawContext, Lazy, one};

const EXAMPLE: &str = r#"{
    "seed": 1234,
    "table": {
        "entries": [{"item": "Gold", "weight": 95, "count": [10, 50]}, {"item": "Relic", "weight": 5}],
        "pity": [{"item": "Relic", "after": 42}]
    },
    "pity": {"Relic": 40},
    "count": 3
}"#;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LootRequest {
    table: Nested,
    /// How many times to roll the table.
    #[serde(default = "one")]
    #[schema(default = 1, maximum = 1_000_000)]
    count: u64,
    /// Sum the equal items of each roll, at the place of the first.
    #[serde(default)]
    merge: bool,
    /// The player's pity counters by key; `{}` to start. Without it, rules of the `player` scope are off.
    pity: Option<BTreeMap<String, u64>>,
    /// The copies taken from each box, by key and name; `{}` to start. Without it, boxes start full.
    stock: Option<BTreeMap<String, BTreeMap<String, u64>>>,
    #[serde(default)]
    tags: Tags,
    /// The player's vars. Those that are absent are at their `start`.
    #[serde(skip_serializing_if = "Option::is_none")]
    vars: Option<BTreeMap<String, i64>>,
    /// The counts of limits of the `player` scope, by key. Those that are absent are 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<BTreeMap<String, u64>>,
    /// Which of `groups` the player rolls in. A table with the `group` scope requires it.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    /// The counts of the `group` scope, by group.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<BTreeMap<String, Counts>>,
    /// The counts of the `shared` scope.
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<Counts>,
}

#[derive(Serialize, ToSchema)]
pub struct LootReply<'a> {
    #[schema(value_type = Vec<Roll>)]
    results: Lazy<'a, Roll>,
    /// The counters after the rolls, if `pity` was sent. Send them with the next request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, u64>>, nullable = false)]
    pity: Option<After<'a, BTreeMap<String, u64>>>,
    /// The copies taken after the rolls, if `stock` was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, BTreeMap<String, u64>>>, nullable = false)]
    stock: Option<After<'a, BTreeMap<String, BTreeMap<String, u64>>>>,
    /// The vars that have been written, if `vars` was sent or the table has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, i64>>, nullable = false)]
    vars: Option<After<'a, BTreeMap<String, i64>>>,
    /// The player's counts, if `limits` was sent or the table has any of that scope.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, u64>>, nullable = false)]
    limits: Option<After<'a, BTreeMap<String, u64>>>,
    /// The counts of each group, if `groups` was sent or the table uses that scope.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Counts>>, nullable = false)]
    groups: Option<After<'a, BTreeMap<String, Counts>>>,
    /// The counts of all players, if `shared` was sent or the table uses that scope.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Counts>, nullable = false)]
    shared: Option<After<'a, Counts>>,
    /// Present if a paid table's pick had no entry for these tags.
    #[serde(skip_serializing_if = "After::is_empty")]
    #[schema(value_type = Vec<RequestWarning>, required = false)]
    warnings: After<'a, Vec<RequestWarning>>,
}

/// What the rolls of one request change.
struct State<'a> {
    request: &'a LootRequest,
    player: Counters,
    others: SharedCounts,
    warning: Option<RequestWarning>,
}

/// A part of the state, as it is once the rolls have been written. Writing takes it, since a copy can be 200 MiB.
struct After<'a, T> {
    state: Rc<RefCell<State<'a>>>,
    part: fn(&mut State) -> T,
}

impl<'a> State<'a> {
    fn of(request: &'a LootRequest) -> Self {
        let player = Counters {
            pity: request.pity.clone().unwrap_or_default(),
            stock: request.stock.clone().unwrap_or_default(),
            vars: request.vars.clone().unwrap_or_default(),
            limits: request.limits.clone().unwrap_or_default(),
        };
        let others =
            shared_counts(request.group.as_deref(), request.groups.as_ref(), request.shared.as_ref());
        Self { request, player, others, warning: None }
    }

    fn take_groups(&mut self) -> BTreeMap<String, Counts> {
        let LootRequest { group, groups, .. } = self.request;
        let others = groups.iter().flatten().filter(|&(name, _)| Some(name) != group.as_ref());
        let others = others.map(|(name, counts)| (name.clone(), counts.clone()));
        others.chain(group.clone().zip(self.others.group.take())).collect()
    }
}

impl<'a, T> After<'a, T> {
    fn when(is_wanted: bool, state: &Rc<RefCell<State<'a>>>, part: fn(&mut State) -> T) -> Option<Self> {
        is_wanted.then(|| Self { state: state.clone(), part })
    }
}

impl After<'_, Vec<RequestWarning>> {
    fn is_empty(&self) -> bool {
        self.state.borrow().warning.is_none()
    }
}

impl<T: Serialize> Serialize for After<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.part)(&mut self.state.borrow_mut()).serialize(serializer)
    }
}

impl Draw for LootRequest {
    const ABOUT: About = About::new("/v1/loot", "Loot", "Roll a loot table", EXAMPLE).describe(
        "The server keeps nothing: send the counters back to go on. An empty box refuses the whole request with 409, and so does an unmet `requires` on the first roll; on a later one, it ends the request.",
    );
    type Reply<'a> = LootReply<'a>;

    fn draw<'a>(&'a self, context: &'a mut DrawContext<'_>) -> Result<LootReply<'a>> {
        let table = compile(&self.table, context.tables)?;
        table.require(1, &mut context.budget).map_err(|error| error.at("table"))?;
        table.require(self.count, &mut context.budget).map_err(|error| error.at("count"))?;
        let uses = table.uses();
        let state = Rc::new(RefCell::new(State::of(self)));
        let allows = {
            let table = table.clone();
            let state = state.clone();
            move || table.allows(&state.borrow().player, &self.tags)
        };
        let rolled = state.clone();
        let mut merger = Merger::default();
        let results = context.lazily(self.count, move |generator, budget| {
            let State { player, others, warning, .. } = &mut *rolled.borrow_mut();
            let mut roll =
                table.roll_with(generator, player, self.pity.is_some(), others, &self.tags, budget)?;
            if warning.is_none() {
                *warning = table.roll_warning(&roll, player, &self.tags);
            }
            if self.merge {
                merger.merge(&mut roll);
            }
            Ok(roll)
        })?;
        Ok(LootReply {
            results: results.going_on_while(allows),
            pity: After::when(self.pity.is_some(), &state, |state| take(&mut state.player.pity)),
            stock: After::when(self.stock.is_some(), &state, |state| take(&mut state.player.stock)),
            vars: After::when(self.vars.is_some() || uses.vars, &state, |state| take(&mut state.player.vars)),
            limits: After::when(self.limits.is_some() || uses.player_limits, &state, |state| {
                take(&mut state.player.limits)
            }),
            groups: After::when(self.groups.is_some() || uses.group, &state, |state| state.take_groups()),
            shared: After::when(self.shared.is_some() || uses.shared, &state, |state| {
                take(&mut state.others.shared)
            }),
            warnings: After { state, part: |state| Vec::from_iter(state.warning.take()) },
        })
    }

    fn tables(&self) -> BTreeSet<String> {
        stored_ids(&self.table)
    }
}
