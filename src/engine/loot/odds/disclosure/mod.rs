//! What a studio publishes of a table: rates, ceilings, ramps and costs, for a new player.

mod attempts;
mod details;
mod names;
mod picks;
mod promise;
mod reply;
mod rules;
mod terms;
mod tiers;

use std::sync::Arc;

use self::details::Details;
use self::names::Names;
pub(crate) use self::names::{Reader, shortened};
pub(crate) use self::picks::PickRates;
use self::promise::{Promises, coming_last};
pub(crate) use self::reply::{Bound, DisclosedAmount, DisclosedItem, Disclosure, Figures};
pub(crate) use self::rules::DisclosedRule;
pub(crate) use self::terms::{DisclosedCondition, DisclosedLimit, DisclosedTest};
pub(crate) use self::tiers::{DisclosedBox, DisclosedEntry, DisclosedTier};
use super::alike::for_each_kind;
use super::chain::Ceiling;
use super::items;
use super::plan::{Leads, Plan};
use super::subjects::Subjects;
use super::target::too_complex;
use crate::engine::loot::table::Terms;
use crate::engine::loot::{Question, Table, Tags};
use crate::engine::{Budget, Result};
use crate::limits::LOOT_ODDS_STEPS_MAX;

impl Disclosure {
    /// The rates and ceilings of items and rules, which is all that the checks of a publication read.
    pub fn new(id: &str, revision: u64, table: &Table, tags: &Tags) -> Result<Self> {
        Self::work_out(id, revision, table, tags, None)
    }

    /// All of it, with the labels of a reader's language. Its sentences are left to `formats`.
    pub fn for_reader(id: &str, revision: u64, table: &Table, tags: &Tags, reader: &Reader) -> Result<Self> {
        Self::work_out(id, revision, table, tags, Some(reader))
    }

    fn work_out(
        id: &str,
        revision: u64,
        table: &Table,
        tags: &Tags,
        reader: Option<&Reader>,
    ) -> Result<Self> {
        let question = Question { tags: tags.clone(), ..Question::default() };
        let question = question.admitted_to(table);
        let last = coming_last(table, &question);
        let plan = Plan::new(table, &question)?;
        let promises =
            Promises { plan: &plan, late: last.as_ref().map(|last| Plan::new(table, last)).transpose()? };
        let default_terms = Terms::default();
        let terms = table.terms.as_deref().unwrap_or(&default_terms);
        let title = terms.title.as_deref().unwrap_or(id);
        let nobody = Reader::default();
        let names = Names::new(&plan, title, reader.unwrap_or(&nobody));

        let mut budget = Budget::for_odds(LOOT_ODDS_STEPS_MAX);
        let mut notes = Vec::new();
        let (figures, solved) = budget.part(2, |budget| items::odds(&plan, budget, &mut notes));
        let rules = budget
            .part(2, |budget| rules::rules(&promises, &names, terms.price.as_ref(), budget, &mut notes));
        let all: Vec<usize> = (0..plan.items.len()).collect();
        let ceilings = for_each_kind(&plan, &Subjects::Items, &all, true, |target| {
            budget.part(2, |budget| promises.ceiling(target, budget))
        });
        let unknown = ceilings.iter().filter(|ceiling| ceiling.is_err()).count()
            + rules.iter().filter(|rule| rule.bound.has_ceiling.is_none()).count();
        if unknown > 0 {
            notes.push(too_complex(&format!("`worst` of {unknown} items or rules")));
        }
        let can_drop = |&item: &usize| {
            ceilings[item] != Ok(Ceiling::NeverDrops) || figures.rates[item].1.chance > Some(0.0)
        };
        let listed: Vec<usize> = all.into_iter().filter(can_drop).collect();
        let alternatives = alternatives(&plan);
        let disclosed = |&item: &usize| DisclosedItem {
            item: plan.items[item].clone(),
            label: names.items[item].clone(),
            count: None,
            figures: Figures {
                rates: figures.rates[item].1,
                by_pick: PickRates::default(),
                bound: Bound::new(ceilings[item], terms.price.as_ref()),
            },
            alternative: alternatives[item].cloned(),
            amounts: Vec::new(),
            attributes: Vec::new(),
        };
        let mut disclosure = Self {
            table: id.to_owned(),
            revision,
            table_hash: None,
            title: title.to_owned(),
            label: names.tables[plan.top()].clone(),
            glossary: names.glossary.clone(),
            opens: terms.opens.clone(),
            closes: terms.closes.clone(),
            tags: table.asked_of(&question.tags),
            vars: question.player.vars.clone(),
            rolls: plan.tables[plan.top()].rolls(),
            max_drops: table.max_drops,
            paid: terms.paid,
            price: terms.price.clone(),
            accept: terms.accept.clone(),
            items: listed.iter().map(disclosed).collect(),
            rules,
            notes,
            is_complete: !figures.has_gaps && unknown == 0,
            remembers: plan.places().any(|place| plan.slot(place).remembers()),
            steps: plan.steps + budget.spent(),
            ..Self::default()
        };
        if reader.is_some() {
            Details { promises: &promises, solved: &solved, names: &names, items: &listed }
                .add_to(&mut disclosure);
            names.check_size()?;
        }
        Ok(disclosure)
    }
}

/// Each item's alternative: that of an entry which drops it, or else of a tier above that entry.
fn alternatives<'a>(plan: &Plan<'a>) -> Vec<Option<&'a Arc<str>>> {
    let mut own = vec![None; plan.items.len()];
    let mut inherited = vec![None; plan.items.len()];
    let mut of_tables = vec![None; plan.tables.len()];
    for (table, planned) in
        plan.tables.iter().enumerate().rev().filter(|(_, planned)| planned.most_visits > 0)
    {
        for slot in &planned.slots {
            let given = slot.line.naming.as_ref().and_then(|naming| naming.alternative.as_ref());
            match slot.leads {
                Leads::Nowhere => {}
                Leads::Item(item) => {
                    (own[item], inherited[item]) = (own[item].or(given), inherited[item].or(of_tables[table]))
                }
                Leads::Table(nested) => of_tables[nested] = of_tables[nested].or(given).or(of_tables[table]),
            }
        }
    }
    own.into_iter().zip(inherited).map(|(own, inherited)| own.or(inherited)).collect()
}
