//! Checks a definition and turns it into a table. Every refusal points at its place.

mod extent;
mod extras;
mod rules;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::conditions::{Conditions, Test};
use super::definition::{Definition, Entry, Nested, Range};
use super::labels::{Labels, Wording};
use super::mentions::Uses;
use super::stock::Stock;
use super::table::{Line, Naming, Outcome, Table, Terms};
use super::vars::Declared;
use super::window::Window;
use crate::engine::check::{self, excerpt};
use crate::engine::dice::Notation;
use crate::engine::weighted::{Alias, Weights};
use crate::engine::{Error, Result};
use crate::limits::{
    LOOT_AMOUNT_MAX, LOOT_CONDITIONS_MAX, LOOT_DEPTH_MAX, LOOT_ENTRIES_MAX, LOOT_KEY_BYTES_MAX,
    LOOT_LABELS_MAX, LOOT_NAMES_MAX, LOOT_ROLLS_MAX,
};

impl Table {
    /// Checks and compiles a table that names no stored table.
    pub fn new(definition: &Definition) -> Result<Self> {
        Self::with_tables(definition, &|_| None)
    }

    /// Checks and compiles a table. `stored` gives the tables that it names by id, which are shared, not copied.
    pub fn with_tables(definition: &Definition, stored: &dyn Fn(&str) -> Option<Arc<Table>>) -> Result<Self> {
        let mut compiler = Compiler {
            stored,
            declared: Declared::default(),
            dice: BTreeMap::new(),
            entry_count: 0,
            name_count: 0,
            label_count: 0,
            dice_chars: 0,
        };
        let table = compiler.table(definition, 1)?;
        Ok(Self { dice_chars: compiler.dice_chars, ..table })
    }
}

struct Compiler<'a> {
    stored: &'a dyn Fn(&str) -> Option<Arc<Table>>,
    declared: Declared,
    /// Entries with the same notation share it.
    dice: BTreeMap<String, Arc<Notation>>,
    entry_count: usize,
    name_count: usize,
    label_count: usize,
    dice_chars: usize,
}

impl Compiler<'_> {
    fn table(&mut self, definition: &Definition, level: usize) -> Result<Table> {
        check_range("rolls", definition.rolls, LOOT_ROLLS_MAX)?;
        self.count_labels(
            definition.labels.len() + definition.glossary.values().map(BTreeMap::len).sum::<usize>(),
        )?;
        self.declared.enter(&definition.vars)?;
        let requires = self.requires(definition).map_err(|error| error.at("requires"))?;
        let guaranteed = self.lines(&definition.guaranteed, level).map_err(|error| error.at("guaranteed"))?;
        let mut entries = self.lines(&definition.entries, level).map_err(|error| error.at("entries"))?;
        self.declared.leave();
        let alias = alias(definition, &entries).map_err(|error| error.at("entries"))?;
        let pity = rules::pity(definition, &mut entries).map_err(|error| error.at("pity"))?;
        let stock = definition.deplete.as_ref().map(|deplete| Stock::new(definition, deplete, &entries));
        let look_ups = |line: &Line| {
            line.conditions.as_ref().map_or(0, |conditions| conditions.len() as u64)
                + u64::from(line.closing_limit().is_some())
        };
        let mut table = Table {
            rolls: definition.rolls,
            max_drops: definition.max_drops,
            condition_count: entries.iter().map(look_ups).sum(),
            stock: stock.transpose()?.map(Box::new),
            terms: terms(definition)?,
            wording: Wording::of(definition)?,
            dice_chars: 0,
            depth: 1,
            least_cost: 1,
            most_drops: 0,
            can_be_empty: true,
            uses: Uses::default(),
            keys: OnceLock::new(),
            languages: OnceLock::new(),
            requires,
            guaranteed,
            entries,
            alias,
            pity,
        };
        table.depth += table.lines().flat_map(Line::tables).map(|table| table.depth).max().unwrap_or(0);
        table.least_cost = extent::least_cost(&table);
        table.most_drops = extent::most_drops(&table);
        table.can_be_empty = extent::can_be_empty(&table);
        table.uses = Uses::of(&table, !definition.vars.is_empty());
        Ok(table)
    }

    fn requires(&self, definition: &Definition) -> Result<Box<[Test]>> {
        if definition.requires.len() > LOOT_NAMES_MAX {
            return Err(Error::limit(format!(
                "a table requires at most {LOOT_NAMES_MAX} conditions; combine some"
            )));
        }
        let test = |(index, condition)| Test::new(condition, &self.declared).map_err(|error| error.at(index));
        definition.requires.iter().enumerate().map(test).collect()
    }

    /// Adds entries to the size of the whole.
    fn count(&mut self, entries: &[Entry]) -> Result<()> {
        self.entry_count += entries.len();
        if self.entry_count > LOOT_ENTRIES_MAX {
            return Err(Error::limit(format!(
                "a table and its inline tables hold at most {LOOT_ENTRIES_MAX} entries; split it into stored tables"
            )));
        }
        let names = |entry: &Entry| {
            let Entry { when, when_between, boost, set, add, attributes, .. } = entry;
            when.len() + when_between.len() + boost.len() + set.len() + add.len() + attributes.len()
        };
        self.name_count += entries.iter().map(names).sum::<usize>();
        if self.name_count > LOOT_CONDITIONS_MAX {
            return Err(Error::limit(format!(
                "a table and its inline tables have at most {LOOT_CONDITIONS_MAX} names in `when`, `boost`, `set`, \
                 `add` and `attributes`; put entries that share them in a tier"
            )));
        }
        self.count_labels(entries.iter().map(|entry| entry.labels.len()).sum())
    }

    fn count_labels(&mut self, count: usize) -> Result<()> {
        self.label_count += count;
        if self.label_count > LOOT_LABELS_MAX {
            return Err(Error::limit(format!(
                "a table and its inline tables have at most {LOOT_LABELS_MAX} labels; split it into stored tables"
            )));
        }
        Ok(())
    }

    fn lines(&mut self, entries: &[Entry], level: usize) -> Result<Vec<Line>> {
        self.count(entries)?;
        let mut lines = Vec::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            lines.push(self.line(entry, level).map_err(|error| error.at(index))?);
        }
        Ok(lines)
    }

    fn line(&mut self, entry: &Entry, level: usize) -> Result<Line> {
        check_range("count", entry.count, LOOT_AMOUNT_MAX)?;
        let outcome = match (&entry.item, &entry.table) {
            (Some(_), Some(_)) => {
                let detail = "an entry has `item` or `table`, not both; to label a table, use `name`";
                return Err(Error::invalid(detail).at("table"));
            }
            (Some(item), None) => Outcome::Item(item.clone()),
            (None, Some(nested)) => {
                Outcome::Table(self.nested(nested, level).map_err(|error| error.at("table"))?)
            }
            (None, None) => Outcome::Nothing,
        };
        let mut line = Line {
            outcome,
            count: if entry.count_dice.is_some() {
                Range { min: 0, max: LOOT_AMOUNT_MAX }
            } else {
                entry.count
            },
            extras: None,
            chance: entry.chance.map(|chance| check::probability("chance", chance)).transpose()?,
            group: None,
            weight: check::not_negative("weight", entry.weight)?.abs(),
            conditions: Conditions::of(entry, &self.declared)?,
            naming: naming(entry)?,
        };
        line.extras = self.extras(entry, &line, level)?;
        Ok(line)
    }

    fn deeper(level: usize) -> Result<usize> {
        if level < LOOT_DEPTH_MAX { Ok(level + 1) } else { Err(too_deep()) }
    }

    fn nested(&mut self, nested: &Nested, level: usize) -> Result<Arc<Table>> {
        match nested {
            Nested::Inline(definition) => self.table(definition, Self::deeper(level)?).map(Arc::new),
            Nested::Stored(id) => match (self.stored)(id) {
                Some(table) if level + table.depth > LOOT_DEPTH_MAX => Err(too_deep()),
                Some(table) => Ok(table),
                None => Err(Error::invalid(format!(
                    "there is no table \"{}\"; publish it first, or fix the id",
                    excerpt(id)
                ))),
            },
        }
    }
}

fn naming(entry: &Entry) -> Result<Option<Box<Naming>>> {
    let name = entry.name_beside_item();
    let alternative = entry.alternative.as_deref().filter(|text| !text.trim().is_empty()).map(Arc::from);
    if name.is_none() && alternative.is_none() && entry.labels.is_empty() {
        return Ok(None);
    }
    Ok(Some(Box::new(Naming { name, alternative, labels: Labels::new(&entry.labels)? })))
}

fn too_deep() -> Error {
    Error::limit(format!("tables nest at most {LOOT_DEPTH_MAX} levels deep; flatten some"))
}

fn check_range(field: &str, Range { min, max }: Range, limit: u64) -> Result<()> {
    let error = if min > max {
        Error::invalid(format!("`{field}` runs from {min} down to {max}; put the smaller number first"))
    } else if max > limit {
        Error::limit(format!("`{field}` is {max}; use at most {limit}"))
    } else {
        return Ok(());
    };
    Err(error.at(field))
}

pub(super) fn check_key(key: &str, fix: &str) -> Result<()> {
    if (1..=LOOT_KEY_BYTES_MAX).contains(&key.len()) {
        return Ok(());
    }
    Err(Error::invalid(format!("\"{}\" must be 1 to {LOOT_KEY_BYTES_MAX} bytes long; {fix}", excerpt(key))))
}

/// Checks the weights, and builds the alias table if they are the same on every pick.
fn alias(definition: &Definition, lines: &[Line]) -> Result<Option<Alias>> {
    let entries = &definition.entries;
    let is_boosted = entries.iter().any(|entry| !entry.boost.is_empty());
    if entries.is_empty() || (is_boosted && entries.iter().all(|entry| entry.weight == 0.0)) {
        return Ok(None);
    }
    let weights = Weights::new(entries.iter().map(|entry| entry.weight).collect())?;
    if definition.deplete.is_some() {
        let total: f64 = entries.iter().map(|entry| entry.weight * entry.stock as f64).sum();
        if !total.is_finite() {
            return Err(Error::invalid("the sum of weight times stock overflows; scale the weights down"));
        }
        return Ok(None);
    }
    let is_fixed = |line: &Line| line.conditions.is_none() && line.closing_limit().is_none();
    Ok(lines.iter().all(is_fixed).then(|| Alias::new(&weights)))
}

fn terms(definition: &Definition) -> Result<Option<Box<Terms>>> {
    if let Some(price) = &definition.price {
        let currency =
            check_key(&price.currency, "use a code such as EUR").map_err(|error| error.at("currency"));
        currency.and(check::not_negative("amount", price.amount)).map_err(|error| error.at("price"))?;
    }
    if definition.public_definition && !definition.public {
        let detail = "a table whose definition is public is public itself; add `public: true`";
        return Err(Error::invalid(detail).at("public_definition"));
    }
    let Definition { title, public, paid, price, accept, opens, closes, .. } = definition;
    let terms = Terms {
        title: title.clone(),
        public: *public,
        public_definition: definition.public_definition,
        fair_only: definition.fair_only,
        paid: *paid,
        price: price.clone(),
        accept: accept.clone(),
        opens: opens.clone(),
        closes: closes.clone(),
        window: Window::new(opens.as_deref(), closes.as_deref())?,
    };
    Ok((terms != Terms::default()).then(|| Box::new(terms)))
}
