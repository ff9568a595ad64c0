//! A table as it is written. Nothing here is checked until it is compiled.

mod attribute;
mod entry;
mod forms;
mod lists;
mod memory;
mod written;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use attribute::Attribute;
pub use entry::Entry;
pub use forms::{Nested, Range};
pub use memory::{Between, Condition, Limit, Var};
use written::WrittenRule;

use crate::engine::{Result, json};

/// A loot table. One roll applies every `guaranteed` entry, then makes `rolls` picks from `entries`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(as = LootTable))]
#[non_exhaustive]
pub struct Definition {
    /// The heading of the disclosure page. Default: the table's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The title by language tag, or a nested table's name as a tier: `{"ja": "夏の召喚"}`. Rolls ignore it.
    #[serde(default, deserialize_with = "lists::few", skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// By language tag, what players read for any other text of the table, such as a currency, a tag, a var or an
    /// `alternative`: `{"ja": {"crystals": "クリスタル"}}`. Rolls ignore it.
    #[serde(default, deserialize_with = "lists::few", skip_serializing_if = "BTreeMap::is_empty")]
    pub glossary: BTreeMap<String, BTreeMap<String, String>>,
    /// Picks from `entries` in one roll, at most 10,000. Default: 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls: Range,
    /// Drops past this many in one roll of this table are not made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_drops: Option<u64>,
    /// Integers that this table and its inline tables read and write for each player.
    #[serde(default, deserialize_with = "lists::few", skip_serializing_if = "BTreeMap::is_empty")]
    pub vars: BTreeMap<String, Var>,
    /// What must hold before each roll. Only the top table's counts.
    #[serde(default, deserialize_with = "memory::conditions", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = memory::Conditions))]
    pub requires: Vec<Condition>,
    /// Entries that apply on every roll, each by its own `chance`.
    #[serde(default, deserialize_with = "lists::tight", skip_serializing_if = "Vec::is_empty")]
    pub guaranteed: Vec<Entry>,
    /// Weighted entries. Each pick takes one.
    #[serde(default, deserialize_with = "lists::tight", skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    /// Rules that bound bad luck.
    #[serde(default, deserialize_with = "lists::tight", skip_serializing_if = "Vec::is_empty")]
    pub pity: Vec<Rule>,
    /// Makes picks use up each entry's `stock`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deplete: Option<Deplete>,
    /// Whether the disclosure can be read without a key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// Whether anyone may also read this definition and all that it nests, to verify fair rolls. It needs `public`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public_definition: bool,
    /// Whether a server refuses a player's roll that has no commitment. Only the top table's counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fair_only: bool,
    /// Whether players pay to roll. Publishing then requires a ceiling and an alternative for each rare item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paid: bool,
    /// What one roll costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// The checks of a paid table that it admits to failing. The disclosure shows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accept: Vec<Waiver>,
    /// An RFC 3339 time. A server refuses players' rolls before it. Only the top table's counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(example = "2027-01-31T12:00:00Z"))]
    pub opens: Option<String>,
    /// As `opens`, for rolls at this time and after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closes: Option<String>,
}

/// A pity rule. It counts the picks since its entry last dropped, and needs `after`, `ramp` or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = LootRule))]
#[serde(deny_unknown_fields, from = "WrittenRule", into = "WrittenRule")]
#[non_exhaustive]
pub struct Rule {
    /// The name of the entry that it protects, which may be a tier and may have weight 0.
    pub item: String,
    /// The ceiling: this pick in a row without the entry is forced.
    #[cfg_attr(feature = "openapi", schema(minimum = 1))]
    pub after: Option<u64>,
    /// Soft pity.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<written::WrittenRamp>))]
    pub ramp: Option<Ramp>,
    /// The ramped chance stops here. JSON has it as the ramp's `max`.
    #[serde(skip)]
    pub ramp_max: Option<f64>,
    /// The counter's name. Tables with the same key share pity. Default: `item`.
    pub key: Option<String>,
    /// Entries that keep their own chance when the rule fires.
    #[cfg_attr(feature = "openapi", schema(required = false, value_type = lists::Names))]
    pub or_better: Vec<String>,
    /// Whether an `or_better` entry meets the rule, or only puts it off. Default: true.
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub better_resets: bool,
    /// How long the counter lasts: `player` or `roll`. Default: `player`.
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub scope: Scope,
    /// Whether the rule also runs when its table is rolled from another one.
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub nested: bool,
}

/// Soft pity: attempt n, from `from` on, has the base chance plus `step` × (n − `from` + 1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(as = LootRamp))]
pub struct Ramp {
    /// The first attempt with a raised chance, counted from 1.
    #[cfg_attr(feature = "openapi", schema(minimum = 1))]
    pub from: u64,
    /// What each attempt adds.
    #[cfg_attr(feature = "openapi", schema(minimum = 0))]
    pub step: f64,
}

/// How long a counter or a stock lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", schema(as = LootScope))]
#[non_exhaustive]
pub enum Scope {
    /// From roll to roll, in the player's counters.
    #[default]
    Player,
    /// For one roll: of its own table for a rule or stock, and of the top table for a limit.
    Roll,
    /// For all who roll with the same `group`. Not for a pity rule.
    Group,
    /// For all players. Not for a pity rule.
    Shared,
}

/// Picks without replacement: no repeats within a roll, a box gacha, or a shuffle bag.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(as = LootDeplete))]
#[non_exhaustive]
pub struct Deplete {
    /// How long the stock lasts.
    pub scope: Scope,
    /// The box's name among the counts of its scope. Every scope but `roll` requires it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Whether to restock when nothing is left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: bool,
}

/// A sum of money.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(as = LootPrice))]
pub struct Price {
    /// How much.
    #[cfg_attr(feature = "openapi", schema(minimum = 0))]
    pub amount: f64,
    /// Of what, such as `EUR` or `gems`.
    pub currency: String,
}

/// A check of paid tables that a table admits to failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", schema(as = LootWaiver))]
#[non_exhaustive]
pub enum Waiver {
    /// No number of rolls makes some rare item certain.
    NoCeiling,
    /// Some rare item can be had only by luck.
    NoAlternative,
}

impl Definition {
    /// Reads a table from JSON. Field names may be in any letter case; unknown ones are refused.
    pub fn from_json(text: &str) -> Result<Self> {
        json::read(text)
    }

    /// The ids of the stored tables that it names, at any inline depth.
    pub(crate) fn uses(&self) -> BTreeSet<String> {
        let entries = self.with_inline_tables().into_iter().flat_map(Self::all_entries);
        let ids = entries.filter_map(|entry| match &entry.table {
            Some(Nested::Stored(id)) => Some(id.clone()),
            _ => None,
        });
        ids.collect()
    }

    /// With those of its inline tables.
    pub(crate) fn entry_count(&self) -> usize {
        self.with_inline_tables().into_iter().flat_map(Self::all_entries).count()
    }

    /// The characters of its different dice, with those of its inline tables.
    pub(crate) fn dice_chars(&self) -> usize {
        let mut dice = BTreeSet::new();
        for entry in self.with_inline_tables().into_iter().flat_map(Self::all_entries) {
            dice.extend(&entry.count_dice);
            dice.extend(entry.attributes.values().filter_map(|attribute| match attribute {
                Attribute::Dice(text) => Some(text),
                _ => None,
            }));
        }
        dice.into_iter().map(|text| text.chars().count()).sum()
    }

    pub(super) fn with_inline_tables(&self) -> Vec<&Self> {
        let mut tables = vec![self];
        let mut next = 0;
        while let Some(table) = tables.get(next) {
            for entry in table.all_entries() {
                if let Some(Nested::Inline(inline)) = &entry.table {
                    tables.push(inline);
                }
                tables.extend(entry.attributes.values().filter_map(|attribute| match attribute {
                    Attribute::Table(inline) => Some(&**inline),
                    _ => None,
                }));
            }
            next += 1;
        }
        tables
    }

    /// Its own entries of every kind, each followed by those that replace it.
    pub(super) fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        let own = self.guaranteed.iter().chain(&self.entries);
        own.flat_map(|entry| std::iter::successors(Some(entry), |entry| entry.otherwise.as_deref()))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            item: String::new(),
            after: None,
            ramp: None,
            ramp_max: None,
            key: None,
            or_better: Vec::new(),
            better_resets: true,
            scope: Scope::Player,
            nested: false,
        }
    }
}

impl Rule {
    pub(super) fn key(&self) -> &str {
        self.key.as_deref().unwrap_or(&self.item)
    }
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

fn is_one<T: From<u8> + PartialEq>(value: &T) -> bool {
    *value == one()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
