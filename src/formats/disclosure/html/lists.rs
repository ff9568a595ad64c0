//! The small tables: what a tier gives, what a box holds, and a rule's chance by attempt.

use maud::{Markup, html};

use super::{paragraph, plain};
use crate::formats::disclosure::language::fill;
use crate::formats::disclosure::sentences::Sentences;
use crate::loot::Range;
use crate::loot::disclosure::{DisclosedBox, DisclosedEntry, DisclosedRule, DisclosedTier};

pub fn tier(tier: &DisclosedTier, sentences: Sentences, fits: impl Fn(&Markup) -> bool) -> Markup {
    let words = sentences.words;
    html! {
        h3 { (plain(&tier.label)) }
        @if tier.picks.max > 0 {
            p.soft { (fill(words.about_tier, &[("picks", &words.counted(tier.picks, &words.picks))])) }
        }
        (contents(&tier.contents, false, sentences, fits))
    }
}

pub fn stock(stock: &DisclosedBox, sentences: Sentences, fits: impl Fn(&Markup) -> bool) -> Markup {
    html! {
        @if stock.label != sentences.disclosure.label { h3 { (plain(&stock.label)) } }
        (paragraph(sentences.stock(stock)))
        (contents(&stock.contents, true, sentences, fits))
    }
}

fn contents(
    entries: &[DisclosedEntry],
    has_stock: bool,
    sentences: Sentences,
    fits: impl Fn(&Markup) -> bool,
) -> Markup {
    let words = sentences.words;
    let rows = entries.iter().map(|entry| {
        let label = sentences.with_count(&entry.label, entry.count);
        let label = if entry.is_extra { fill(words.in_addition, &[("item", &label)]) } else { label };
        html! {
            tr {
                th scope="row" { (plain(&label)) }
                @if has_stock { td { (words.whole(entry.stock.unwrap_or_default())) } }
                td { (words.rate(entry.chance)) }
            }
        }
    });
    html! {
        table.list {
            thead { tr {
                th scope="col" { (words.item) }
                @if has_stock { th scope="col" { (words.copies) } }
                th scope="col" { (words.chance) }
            } }
            tbody { @for row in rows.take_while(fits) { (row) } }
        }
    }
}

/// Whether the attempts say more than the rule's sentence. For a plain ceiling they would only mislead: they count
/// picks, not rolls, and leave out the other entries of the same item.
pub fn needs_attempts(rule: &DisclosedRule) -> bool {
    rule.has_ramp || (rule.bound.worst.is_none() && rule.worst_picks.is_none())
}

pub fn attempts(rule: &DisclosedRule, sentences: Sentences) -> Markup {
    let words = sentences.words;
    let span = |index: usize| {
        let step = &rule.by_attempt[index];
        match rule.by_attempt.get(index + 1) {
            Some(next) => words.range(Range { min: step.attempt, max: next.attempt - 1 }),
            None if step.chance < 1.0 && !rule.is_cut_short => {
                fill(words.and_on, &[("attempt", &words.whole(step.attempt))])
            }
            None => words.whole(step.attempt),
        }
    };
    html! {
        h3 { (plain(&rule.label)) }
        (paragraph(sentences.attempts(rule)))
        table.list.attempts {
            thead { tr { th scope="col" { (words.attempt) } th scope="col" { (words.chance) } td {} } }
            tbody { @for (index, step) in rule.by_attempt.iter().enumerate() { tr {
                th scope="row" { (span(index)) }
                td { (words.rate(step.chance)) }
                td { .bar style=(format!("width:{:.1}%", step.chance * 100.0)) {} }
            } } }
        }
    }
}
