//! The tables of rates, of tiers and of items. A column is left out where it would say nothing.

use maud::{Markup, html};

use super::plain;
use crate::formats::disclosure::catalogue::Words;
use crate::formats::disclosure::language::{NEARLY_CERTAIN, fill};
use crate::formats::disclosure::sentences::Sentences;
use crate::loot::disclosure::{Figures, PickRates};
use crate::loot::{Disclosure, Range, Rates};

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    PerPick,
    PerRoll,
    Overall,
    Amount,
    Ceiling,
    Cost,
    Alternative,
}

pub struct Row<'a> {
    label: &'a str,
    amount: Amount,
    pub figures: &'a Figures,
    alternative: Option<&'a str>,
}

/// The drops that a row is about.
#[derive(Clone, Copy)]
enum Amount {
    Only(Range),
    Any,
    /// One of those of the item above it.
    Part(Range),
}

pub struct RateTable<'a> {
    sentences: Sentences<'a>,
    /// It ties the style sheet's headings to the cells.
    id: &'static str,
    heading: &'a str,
    pub columns: Vec<Column>,
    pub rows: Vec<Row<'a>>,
}

impl<'a> RateTable<'a> {
    pub fn of_tiers(sentences: Sentences<'a>) -> Self {
        let rows = sentences.disclosure.tiers.iter().map(|tier| Row {
            label: &tier.label,
            amount: Amount::Only(1.into()),
            figures: &tier.figures,
            alternative: None,
        });
        let mut table = Self::new(sentences, "tiers", sentences.words.tier, rows.collect());
        table.columns.retain(|&column| column != Column::Amount);
        table
    }

    pub fn of_items(sentences: Sentences<'a>) -> Self {
        let mut rows = Vec::new();
        for item in &sentences.disclosure.items {
            let label = &*item.label;
            let amount = if item.amounts.is_empty() {
                Amount::Only(item.count.unwrap_or_default())
            } else {
                Amount::Any
            };
            rows.push(Row {
                label,
                amount,
                figures: &item.figures,
                alternative: item.alternative.as_deref(),
            });
            rows.extend(item.amounts.iter().map(|amount| Row {
                label,
                amount: Amount::Part(amount.count),
                figures: &amount.figures,
                alternative: None,
            }));
        }
        Self::new(sentences, "items", sentences.words.item, rows)
    }

    fn new(sentences: Sentences<'a>, id: &'static str, heading: &'a str, rows: Vec<Row<'a>>) -> Self {
        let Disclosure { picks, rules, remembers, price, .. } = sentences.disclosure;
        let any = |holds: fn(&Rates) -> bool| rows.iter().any(|row| holds(&row.figures.rates));
        let has_long_run =
            any(|rates| rates.long_run_mean_count.is_some() || rates.long_run_bounds.is_some());
        let has_amounts = any(|rates| rates.mean_count > rates.chance.map(|chance| chance * (1.0 + 1e-9)));
        let columns = [
            (Column::PerPick, picks.is_some_and(|picks| picks != 1.into())),
            (Column::PerRoll, true),
            (Column::Overall, (*remembers || !rules.is_empty()) && has_long_run),
            (Column::Amount, has_amounts),
            (Column::Ceiling, true),
            (Column::Cost, price.is_some()),
            (Column::Alternative, rows.iter().any(|row| row.alternative.is_some())),
        ];
        let columns =
            columns.into_iter().filter_map(|(column, is_shown)| is_shown.then_some(column)).collect();
        Self { sentences, id, heading, columns, rows }
    }

    /// On a phone each row is a card, whose figures take the columns' headings from the style sheet.
    pub fn style(&self) -> String {
        let rule = |(&column, number): (&Column, usize)| {
            format!("#{} td:nth-of-type({number}) {{ --heading: '{}'; }}\n", self.id, self.heading_of(column))
        };
        self.columns.iter().zip(1..).map(rule).collect()
    }

    pub fn has_dashes(&self) -> bool {
        // An alternative is never unknown, and may be too long to write out for every row.
        let mut figures = self.columns.iter().filter(|&&column| column != Column::Alternative);
        figures.any(|&column| self.rows.iter().any(|row| self.cell(row, column).is_none()))
    }

    pub fn write(&self, fits: impl Fn(&Markup) -> bool) -> Markup {
        let class = |column| match column {
            Column::Alternative => Some("text"),
            Column::Cost => Some("cost"),
            _ => None,
        };
        let rows = self.rows.iter().map(|row| {
            html! {
                tr class=[matches!(row.amount, Amount::Part(_)).then_some("part")] {
                    th scope="row" { (plain(&self.label_of(row))) }
                    @for &column in &self.columns {
                        td class=[class(column)] { (self.cell(row, column).unwrap_or_else(|| html! { "–" })) }
                    }
                }
            }
        });
        html! {
            table.rates.wide[self.columns.len() > 2 || self.columns.contains(&Column::Cost)] id=(self.id) {
                thead { tr {
                    th scope="col" { (self.heading) }
                    @for &column in &self.columns { th scope="col" class=[class(column)] { (self.heading_of(column)) } }
                } }
                tbody { @for row in rows.take_while(fits) { (row) } }
            }
        }
    }

    fn label_of(&self, row: &Row) -> String {
        let words = self.sentences.words;
        match row.amount {
            Amount::Only(count) => self.sentences.with_count(row.label, count),
            Amount::Any => fill(words.any_amount, &[("item", row.label)]),
            Amount::Part(count) => format!("{} ×{}", row.label, words.range(count)),
        }
    }

    fn heading_of(&self, column: Column) -> &str {
        let words = self.sentences.words;
        match column {
            Column::PerPick => words.per_pick,
            Column::PerRoll => words.per_roll,
            Column::Overall => words.overall,
            Column::Amount => words.average_amount,
            Column::Ceiling => words.guaranteed_within,
            Column::Cost => words.most_cost,
            Column::Alternative => words.without_luck,
        }
    }

    /// Nothing for a figure that is not known.
    fn cell(&self, row: &Row, column: Column) -> Option<Markup> {
        let Sentences { words, .. } = self.sentences;
        let Figures { rates, by_pick, bound } = row.figures;
        let or_none = |figure: Option<String>, none: &str| match figure {
            Some(figure) => Some(html! { (plain(&figure)) }),
            None => bound.has_ceiling.map(|_| html! { span.open { (none) } }),
        };
        let text = match column {
            // What comes only beside the picks has no rate for one.
            Column::PerPick
                if by_pick.pick_chance == Some(0.0) && rates.chance > Some(0.0) && !has_rate(by_pick) =>
            {
                String::new()
            }
            Column::PerPick => words.rate(by_pick.pick_chance?),
            // A miss can be too rare for a float to show.
            Column::PerRoll if bound.has_ceiling == Some(false) => {
                words.rate(rates.chance?.min(NEARLY_CERTAIN))
            }
            Column::PerRoll => words.rate(rates.chance?),
            Column::Overall => overall(rates, by_pick, words)?,
            Column::Amount => words.number(rates.mean_count?),
            Column::Ceiling => return or_none(self.sentences.rolls(bound), words.no_ceiling),
            Column::Cost => {
                let mark = if bound.worst_is_upper_bound { "*" } else { "" };
                return or_none(self.sentences.cost(bound.max_cost).map(|cost| cost + mark), words.no_limit);
            }
            Column::Alternative => plain(row.alternative.map_or("", |text| self.sentences.translated(text))),
        };
        Some(html! { (text) })
    }
}

fn has_rate(by_pick: &PickRates) -> bool {
    by_pick.overall_rate.is_some() || by_pick.overall_bounds.is_some()
}

/// A share of the picks if it is one, and else an amount for each roll.
fn overall(rates: &Rates, by_pick: &PickRates, words: &Words) -> Option<String> {
    let is_share = |rate: f64| rate <= 1.0 + 1e-9;
    let share = by_pick.overall_rate.filter(|&rate| is_share(rate)).map(|rate| words.rate(rate));
    let shares = by_pick.overall_bounds.filter(|bounds| is_share(bounds.high));
    share.or_else(|| Some(words.between(shares?, Words::rate))).or_else(|| {
        let amount = rates.long_run_mean_count.map(|amount| words.number(amount));
        let amount = amount.or_else(|| Some(words.between(rates.long_run_bounds?, Words::number)))?;
        Some(fill(words.amount_per_roll, &[("amount", &amount)]))
    })
}
