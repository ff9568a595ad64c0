//! Which language a reader gets, and how it writes numbers.

use super::catalogue::{CATALOGUES, Plural, Words};
use super::figures;
use crate::loot::{Interval, Range, Table, language_of};

/// From here on, four digits would round a chance to 100%.
pub const NEARLY_CERTAIN: f64 = 0.99995;

/// The page's own words, and the table's labels. A table may have labels in a language that has no catalogue.
pub struct Language {
    pub words: &'static Words,
    /// The best first.
    pub label_tags: Vec<String>,
}

impl Language {
    /// `wanted` has the reader's language tags, the best first.
    pub fn choose(wanted: &[String], table: &Table) -> Self {
        let words = Words::choose(wanted);
        // A reader of English who also knows Japanese gets no Japanese labels on an English page.
        let first = wanted.iter().find(|tag| Words::of(tag).is_some() || !table.label_tags(tag).is_empty());
        let tags = first.map(String::as_str).into_iter().chain([words.tag, "en"]);
        Self { words, label_tags: tags.flat_map(|tag| table.label_tags(tag)).collect() }
    }
}

/// A text of the catalogue with its placeholders filled in. Braces in the values stay as they are.
pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once('}')) {
        filled.extend(values.iter().filter(|value| value.0 == name).map(|value| value.1).chain([rest]));
    }
    filled
}

impl Words {
    pub fn choose(wanted: &[String]) -> &'static Self {
        wanted.iter().find_map(|tag| Self::of(tag)).unwrap_or(&CATALOGUES[0])
    }

    fn of(tag: &str) -> Option<&'static Self> {
        let language = language_of(tag);
        CATALOGUES.iter().find(|words| words.tag.eq_ignore_ascii_case(&language))
    }

    /// A figure with this language's marks in place of the English ones.
    pub fn local(&self, figure: &str) -> String {
        let groups: Vec<_> = figure.split(',').map(|group| group.replace('.', self.decimal_mark)).collect();
        groups.join(self.thousands_mark)
    }

    pub fn whole(&self, count: u64) -> String {
        self.local(&figures::whole(count))
    }

    pub fn number(&self, value: f64) -> String {
        self.local(&figures::number(value))
    }

    pub fn rate(&self, chance: f64) -> String {
        let is_nearly_certain = (NEARLY_CERTAIN..1.0 - 1e-12).contains(&chance);
        let number = if is_nearly_certain { ">99.99".to_owned() } else { figures::number(chance * 100.0) };
        fill(self.percent, &[("number", &self.local(&number))])
    }

    /// Both ends as `write` gives them, moved outwards first so that rounding cannot narrow the range.
    pub fn between(&self, bounds: Interval, write: fn(&Self, f64) -> String) -> String {
        let Interval { low, high } = figures::widened(bounds);
        format!("{}–{}", write(self, low), write(self, high))
    }

    /// Such as "10" or "2–4".
    pub fn range(&self, Range { min, max }: Range) -> String {
        if min == max { self.whole(max) } else { format!("{}–{}", self.whole(min), self.whole(max)) }
    }

    /// Such as "1 roll" or "2–4 picks".
    pub fn counted(&self, count: impl Into<Range>, [one, other]: &Plural) -> String {
        let count = count.into();
        fill(if count == 1.into() { one } else { other }, &[("count", &self.range(count))])
    }
}
