//! A disclosure as one sheet. The `kind` of a row says which of its columns are filled.

use std::io::{self, Write};

use serde::Serialize;

use super::sentences::Sentences;
use crate::formats::cell::{self, text};
use crate::loot::disclosure::{Bound, DisclosedEntry, DisclosedItem, DisclosedRule, Figures};
use crate::loot::{Range, Waiver};

const UPPER_BOUND: &str = "worst is an upper bound";

/// New columns go at the end, since programs read them by position too.
#[derive(Clone, Default, Serialize)]
struct Row {
    table: String,
    revision: u64,
    kind: &'static str,
    item: String,
    attempt: Option<u64>,
    chance: Option<f64>,
    mean_count: Option<f64>,
    long_run_mean_count: Option<f64>,
    has_ceiling: Option<bool>,
    worst: Option<u64>,
    max_cost: Option<f64>,
    currency: String,
    alternative: String,
    note: String,
    label: String,
    within: String,
    count_min: Option<u64>,
    count_max: Option<u64>,
    pick_chance: Option<f64>,
    overall_rate: Option<f64>,
    long_run_low: Option<f64>,
    long_run_high: Option<f64>,
    stock: Option<u64>,
    guarantee: String,
}

impl Row {
    fn with_count(self, Range { min, max }: Range) -> Self {
        Self { count_min: Some(min), count_max: Some(max), ..self }
    }
}

pub fn write(sentences: Sentences, out: &mut impl Write) -> io::Result<()> {
    // Without the byte order mark, Excel does not take the file for UTF-8.
    out.write_all("\u{feff}".as_bytes())?;
    let mut sheet = cell::writer(out);
    let disclosure = sentences.disclosure;
    let rows = Rows(sentences);
    let items = disclosure.items.iter().flat_map(|item| rows.of_item(item));
    let rules = disclosure.rules.iter().flat_map(|rule| rows.of_rule(rule));
    let tiers = disclosure.tiers.iter().flat_map(|tier| {
        let item = text(tier.name.as_deref().unwrap_or_default());
        let own = Row { item, label: text(&tier.label), ..rows.of_figures("tier", &tier.figures) };
        [own].into_iter().chain(rows.of_contents("tier_entry", &tier.label, &tier.contents))
    });
    let boxes = disclosure.boxes.iter().flat_map(|stock| {
        let note = text(&sentences.stock(stock).collect::<Vec<_>>().join(" "));
        let own = Row { label: text(&stock.label), note, ..rows.of_kind("box") };
        [own].into_iter().chain(rows.of_contents("box_entry", &stock.label, &stock.contents))
    });
    let notes = notes(sentences).map(|note| Row { note: text(&note), ..rows.of_kind("note") });
    items.chain(rules).chain(tiers).chain(boxes).chain(notes).try_for_each(|row| sheet.serialize(row))?;
    sheet.flush()
}

#[derive(Clone, Copy)]
struct Rows<'a>(Sentences<'a>);

impl Rows<'_> {
    fn of_kind(self, kind: &'static str) -> Row {
        Row {
            table: text(&self.0.disclosure.table),
            revision: self.0.disclosure.revision,
            kind,
            ..Row::default()
        }
    }

    fn of_bound(self, kind: &'static str, bound: &Bound) -> Row {
        Row {
            has_ceiling: bound.has_ceiling,
            worst: bound.worst,
            max_cost: bound.max_cost,
            currency: self.0.disclosure.price.as_ref().map(|price| text(&price.currency)).unwrap_or_default(),
            note: if bound.worst_is_upper_bound { UPPER_BOUND.into() } else { String::new() },
            ..self.of_kind(kind)
        }
    }

    fn of_figures(self, kind: &'static str, Figures { rates, by_pick, bound }: &Figures) -> Row {
        Row {
            chance: rates.chance,
            mean_count: rates.mean_count,
            long_run_mean_count: rates.long_run_mean_count,
            pick_chance: by_pick.pick_chance,
            overall_rate: by_pick.overall_rate,
            long_run_low: rates.long_run_bounds.map(|bounds| bounds.low),
            long_run_high: rates.long_run_bounds.map(|bounds| bounds.high),
            ..self.of_bound(kind, bound)
        }
    }

    fn of_item(self, item: &DisclosedItem) -> impl Iterator<Item = Row> {
        let json = item.item.json();
        let is_number = json.starts_with(|first: char| first.is_ascii_digit()) && json.len() < 12;
        let name = if is_number { json.to_owned() } else { text(&item.item.name()) };
        let row = move |kind, figures: &Figures| Row {
            item: name.clone(),
            label: text(&item.label),
            alternative: item.alternative.as_deref().map(text).unwrap_or_default(),
            ..self.of_figures(kind, figures)
        };
        let own = row("item", &item.figures);
        let own = if item.amounts.is_empty() { own.with_count(item.count.unwrap_or_default()) } else { own };
        let amounts =
            item.amounts.iter().map(move |amount| row("amount", &amount.figures).with_count(amount.count));
        [own].into_iter().chain(amounts)
    }

    fn of_rule(self, rule: &DisclosedRule) -> impl Iterator<Item = Row> {
        let named = move |row| Row {
            item: text(&rule.name),
            label: text(&rule.label),
            within: rule.tier_label.as_deref().map(text).unwrap_or_default(),
            ..row
        };
        let tier = rule.tier.iter().map(|tier| format!("within {tier}"));
        let bound = rule.bound.worst_is_upper_bound.then(|| UPPER_BOUND.to_owned());
        let note: Vec<_> =
            tier.chain(rule.or_better.iter().map(|better| format!("or {better}"))).chain(bound).collect();
        let own = Row {
            note: note.join(", "),
            guarantee: text(&rule.guarantee),
            ..self.of_bound("rule", &rule.bound)
        };
        let attempts = rule.by_attempt.iter().map(move |step| Row {
            attempt: Some(step.attempt),
            chance: Some(step.chance),
            ..self.of_kind("attempt")
        });
        [own].into_iter().chain(attempts).map(named)
    }

    fn of_contents(
        self,
        kind: &'static str,
        within: &str,
        entries: &[DisclosedEntry],
    ) -> impl Iterator<Item = Row> {
        entries.iter().map(move |entry| {
            let (chance, pick_chance) =
                if entry.is_extra { (Some(entry.chance), None) } else { (None, Some(entry.chance)) };
            let row = self.of_kind(kind).with_count(entry.count);
            Row {
                label: text(&entry.label),
                within: text(within),
                chance,
                pick_chance,
                stock: entry.stock,
                ..row
            }
        })
    }
}

fn notes(sentences: Sentences) -> impl Iterator<Item = String> {
    let Sentences { disclosure, words } = sentences;
    let accepted = disclosure.accept.iter().map(|waiver| match waiver {
        Waiver::NoCeiling => "Accepted no_ceiling: a rare item may have no ceiling".to_owned(),
        Waiver::NoAlternative => "Accepted no_alternative: a rare item may come only by luck".to_owned(),
    });
    ["Figures are for a new player, and per roll but for pick_chance and overall_rate".to_owned()]
        .into_iter()
        .chain(sentences.summary())
        .chain(sentences.dates())
        .chain(sentences.limits())
        .chain(sentences.conditions())
        .chain(accepted)
        .chain(disclosure.notes.iter().cloned())
        .chain(Some(words.translated.to_owned()).filter(|text| !text.is_empty()))
}
