//! A disclosure as a page for players: one file, with no script and nothing to fetch.

mod lists;
mod rates;

use std::cell::Cell;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::rates::{Column, RateTable};
use super::catalogue::Words;
use super::language::fill;
use super::sentences::Sentences;

/// The page, unless it would be longer than `bytes_max`.
pub fn page(sentences: Sentences, bytes_max: usize) -> Option<String> {
    let Sentences { disclosure, words } = sentences;
    // A tier's alternative is repeated for each of its items, so a page can be far larger than its table.
    let bytes = Cell::new(0);
    let fits = |part: &Markup| {
        bytes.set(bytes.get() + part.0.len());
        bytes.get() <= bytes_max
    };
    let has_room = |_: &Markup| bytes.get() <= bytes_max;
    let list = |heading: &str, texts: &mut dyn Iterator<Item = String>| {
        let mut points = texts.map(|text| html! { li { (plain(&text)) } }).take_while(fits).peekable();
        html! { @if points.peek().is_some() { h2 { (heading) } ul { @for point in points { (point) } } } }
    };
    let tiers = RateTable::of_tiers(sentences);
    let items = RateTable::of_items(sentences);
    // A tier with a stock is listed with the boxes.
    let unstocked =
        disclosure.tiers.iter().filter(|tier| tier.contents.iter().any(|entry| entry.stock.is_none()));
    let within_tiers = unstocked.map(|tier| lists::tier(tier, sentences, fits)).take_while(has_room);
    let boxes =
        disclosure.boxes.iter().map(|stock| lists::stock(stock, sentences, fits)).take_while(has_room);
    let ramps = disclosure.rules.iter().filter(|rule| lists::needs_attempts(rule));
    let ramps = ramps.map(|rule| lists::attempts(rule, sentences)).take_while(fits);
    let body = html! {
        h1 { (plain(&disclosure.label)) }
        p.soft { (words.drop_rates) @for date in sentences.dates() { br; (date) } }
        (paragraph(sentences.summary()))
        @for warning in sentences.warnings() { p.warning { (warning) } }
        (list(words.guarantees, &mut disclosure.rules.iter().map(|rule| rule.guarantee.clone())))
        @if !tiers.rows.is_empty() { h2 { (words.tiers) } (tiers.write(fits)) }
        h2 { (words.items) }
        @if items.rows.is_empty() {
            p { (words.nothing_drops) }
        } @else {
            (items.write(fits))
            .soft { (legend(&items, words)) }
        }
        (section(words.within_tiers, within_tiers))
        (section(words.boxes, boxes))
        (list(words.limits, &mut sentences.limits()))
        (list(words.conditions, &mut sentences.conditions()))
        (section(words.rising_chances, ramps))
        (footer([&tiers, &items], sentences))
    };
    let title = format!("{}: {}", plain(&disclosure.label), words.drop_rates);
    let page = document(&title, &(tiers.style() + &items.style()), words, &body);
    Some(page).filter(|page| bytes.get().max(page.len()) <= bytes_max)
}

/// What a player is told of a refusal. It repeats nothing of the link, which anyone can write.
pub fn refusal(status: u16, words: &Words) -> String {
    let text = match status {
        401 | 403 | 404 => words.not_available,
        429 | 500.. => words.try_later,
        _ => words.bad_link,
    };
    document(
        words.drop_rates,
        "",
        words,
        &html! { h1 { (words.drop_rates) } p { (text) } footer { "HTTP " (status) } },
    )
}

fn document(title: &str, style: &str, words: &Words, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(words.tag) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (style) }
            }
            body { main { (body) } }
        }
    };
    page.0
}

/// A user's text without control characters, or marks that would turn the direction of what follows it.
fn plain(text: &str) -> String {
    let turns_direction = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(turns_direction, "").replace(char::is_control, " ")
}

fn paragraph(sentences: impl Iterator<Item = String>) -> Markup {
    let sentences: Vec<_> = sentences.collect();
    html! { @if !sentences.is_empty() { p { (plain(&sentences.join(" ").replace("。 ", "。"))) } } }
}

fn section(heading: &str, parts: impl Iterator<Item = Markup>) -> Markup {
    let mut parts = parts.peekable();
    html! { @if parts.peek().is_some() { h2 { (heading) } } @for part in parts { (part) } }
}

fn legend(items: &RateTable, words: &Words) -> Markup {
    let texts = [
        (Column::PerRoll, words.about_rates),
        (Column::PerPick, words.about_picks),
        (Column::Overall, words.about_overall),
        (Column::Ceiling, words.about_ceilings),
    ];
    paragraph(
        texts
            .into_iter()
            .filter(|(column, _)| items.columns.contains(column))
            .map(|(_, text)| text.to_owned()),
    )
}

fn footer(tables: [&RateTable; 2], Sentences { disclosure, words }: Sentences) -> Markup {
    let figures = || tables.into_iter().flat_map(|table| &table.rows).map(|row| row.figures);
    let mut bounds =
        figures().map(|figures| &figures.bound).chain(disclosure.rules.iter().map(|rule| &rule.bound));
    let source =
        fill(words.source, &[("revision", &disclosure.revision.to_string()), ("table", &disclosure.table)]);
    html! {
        footer {
            @if bounds.any(|bound| bound.worst_is_upper_bound) { p { (words.upper_bound) } }
            @if figures().any(|figures| figures.rates.long_run_bounds.is_some()) { p { (words.about_bounds) } }
            @if tables.into_iter().any(RateTable::has_dashes) { p { (words.about_dashes) } }
            p { (plain(&source)) }
            @if let Some(hash) = &disclosure.table_hash { p { "SHA-256 " (hash) } }
            @if !words.translated.is_empty() { p { (words.translated) } }
        }
    }
}
