//! A compiled table: what both the roller and the odds read.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::conditions::{Conditions, Facts, Test};
use super::definition::{Price, Range, Scope, Waiver};
use super::labels::{Labels, Languages, Wording};
use super::mentions::{Keys, Uses};
use super::pity::Pity;
use super::stock::Stock;
use super::vars::Effect;
use super::window::Window;
use crate::engine::dice::{Notation, Number};
use crate::engine::weighted::Alias;
use crate::engine::{Item, Result};

/// A checked table, ready to roll. It holds no state, so threads can share it.
#[derive(Debug)]
pub struct Table {
    pub(super) rolls: Range,
    pub(super) guaranteed: Vec<Line>,
    pub(super) entries: Vec<Line>,
    /// Present when the weights are the same on every pick.
    pub(super) alias: Option<Alias>,
    pub(super) pity: Pity,
    pub(super) stock: Option<Box<Stock>>,
    pub(super) terms: Option<Box<Terms>>,
    pub(super) wording: Option<Box<Wording>>,
    pub(super) requires: Box<[Test]>,
    pub(super) max_drops: Option<u64>,
    /// The conditions and limits in `entries`, each of which a scanning pick looks up.
    pub(super) condition_count: u64,
    /// Levels of tables, this one included.
    pub(super) depth: usize,
    /// What one roll takes from the budget at the least.
    pub(super) least_cost: u64,
    /// An upper bound on the drops of one roll, were there no `max_drops`.
    pub(super) most_drops: u64,
    /// Whether some roll drops no item.
    pub(super) can_be_empty: bool,
    /// Of its different dice and those of its inline tables, which have 0 here.
    pub(super) dice_chars: usize,
    pub(super) uses: Uses,
    pub(super) keys: OnceLock<Box<Keys>>,
    pub(super) languages: OnceLock<Box<Languages>>,
}

/// A compiled entry. What every pick reads comes first, so that it shares a cache line.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Line {
    pub outcome: Outcome,
    /// With dice, every count that there can be.
    pub count: Range,
    pub chance: Option<f64>,
    pub extras: Option<Box<Extras>>,
    /// The group of its name, if a pity rule mentions it.
    pub group: Option<u32>,
    pub weight: f64,
    pub conditions: Option<Box<Conditions>>,
    pub naming: Option<Box<Naming>>,
}

#[derive(Debug)]
pub(super) enum Outcome {
    Nothing,
    Item(Item),
    Table(Arc<Table>),
}

/// What few entries have.
#[derive(Debug)]
pub(super) struct Extras {
    /// Rolled for the count.
    pub dice: Option<Arc<Notation>>,
    pub effects: Vec<Effect>,
    pub limit: Option<LineLimit>,
    /// In the order of their names.
    pub attributes: Vec<(Arc<str>, AttributeRoll)>,
}

#[derive(Debug)]
pub(super) struct LineLimit {
    pub count: u64,
    pub scope: Scope,
    pub key: String,
    /// It is applied as a guaranteed entry is.
    pub otherwise: Option<Line>,
}

#[derive(Debug)]
pub(super) enum AttributeRoll {
    Range(i64, i64),
    Dice(Arc<Notation>),
    Table(Arc<Table>),
}

#[derive(Debug)]
pub(super) struct Naming {
    /// The name, unless it is the item's.
    pub name: Option<String>,
    pub alternative: Option<Arc<str>>,
    pub labels: Labels,
}

/// What a table says of itself for its disclosure.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Terms {
    pub title: Option<String>,
    pub public: bool,
    pub public_definition: bool,
    pub fair_only: bool,
    pub paid: bool,
    pub price: Option<Price>,
    pub accept: Vec<Waiver>,
    /// These two are as they were written, with their offsets.
    pub opens: Option<String>,
    pub closes: Option<String>,
    pub window: Window,
}

impl Table {
    /// Whether anyone may read its disclosure.
    pub(crate) fn is_public(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.public)
    }

    pub(crate) fn has_public_definition(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.public_definition)
    }

    pub(crate) fn is_fair_only(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.fair_only)
    }

    pub(crate) fn window(&self) -> Window {
        self.terms.as_ref().map(|terms| terms.window).unwrap_or_default()
    }

    /// Its own entries of every kind, each followed by those that replace it.
    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.guaranteed.iter().chain(&self.entries).flat_map(Line::with_replacements)
    }

    /// An upper bound on the drops of one roll.
    pub(crate) fn drops_at_most(&self) -> u64 {
        self.most_drops.min(self.max_drops.unwrap_or(u64::MAX))
    }

    /// The first condition of `requires` that fails.
    pub(super) fn unmet(&self, facts: Facts) -> Option<&Test> {
        self.requires.iter().find(|test| !test.holds(facts))
    }
}

impl Line {
    pub fn name(&self) -> Option<Cow<'_, str>> {
        match (self.naming.as_ref().and_then(|naming| naming.name.as_deref()), &self.outcome) {
            (Some(name), _) => Some(Cow::Borrowed(name)),
            (None, Outcome::Item(item)) => Some(item.name()),
            (None, _) => None,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Outcome::Table(table) = &self.outcome { Some(table) } else { None }
    }

    /// Its nested table, and those of its attributes.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let attributes = self.attributes().iter().filter_map(|(_, attribute)| match attribute {
            AttributeRoll::Table(table) => Some(&**table),
            _ => None,
        });
        self.table().into_iter().chain(attributes)
    }

    pub fn dice(&self) -> Option<&Notation> {
        self.extras.as_ref()?.dice.as_deref()
    }

    pub fn effects(&self) -> &[Effect] {
        self.extras.as_ref().map_or(&[], |extras| &extras.effects)
    }

    pub fn attributes(&self) -> &[(Arc<str>, AttributeRoll)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.attributes)
    }

    #[inline]
    pub fn limit(&self) -> Option<&LineLimit> {
        self.extras.as_ref()?.limit.as_ref()
    }

    /// Its limit, if reaching that leaves it out.
    #[inline]
    pub fn closing_limit(&self) -> Option<&LineLimit> {
        self.limit().filter(|limit| limit.otherwise.is_none())
    }

    pub fn with_replacements(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |line| line.limit()?.otherwise.as_ref())
    }

    /// The weight of one copy, or nothing if `when` rules the entry out.
    #[inline]
    pub fn weight_under(&self, facts: Facts) -> Result<Option<f64>> {
        match &self.conditions {
            Some(conditions) => conditions.apply(self.weight, facts),
            None => Ok(Some(self.weight)),
        }
    }

    /// For a guaranteed entry: nothing if `when` rules it out, else the chance to draw against, if any.
    pub fn guaranteed_chance(&self, facts: Facts) -> Result<Option<Option<f64>>> {
        let Some(conditions) = &self.conditions else { return Ok(Some(self.chance)) };
        let is_drawn = self.chance.is_some() || !conditions.boost.is_empty();
        let boosted = conditions.apply(self.chance.unwrap_or(1.0), facts)?;
        Ok(boosted.map(|chance| is_drawn.then_some(chance.min(1.0))))
    }
}

/// The count that a total of dice gives: rounded down, and at least 0.
pub(super) fn count_of(total: Number) -> u64 {
    (total.numerator() / total.denominator()).try_into().unwrap_or(0)
}
