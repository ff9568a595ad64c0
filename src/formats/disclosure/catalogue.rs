//! The page's own words, from one file for each language. `languages/en.toml` says what each is for.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

const FILES: [(&str, &str); 8] = [
    ("en", include_str!("languages/en.toml")),
    ("ja", include_str!("languages/ja.toml")),
    ("ko", include_str!("languages/ko.toml")),
    ("zh-Hans", include_str!("languages/zh-Hans.toml")),
    ("de", include_str!("languages/de.toml")),
    ("fr", include_str!("languages/fr.toml")),
    ("es", include_str!("languages/es.toml")),
    ("pt", include_str!("languages/pt.toml")),
];

static PARSED: LazyLock<[Value; FILES.len()]> =
    LazyLock::new(|| FILES.map(|(_, file)| toml::from_str(file).expect("a test reads every catalogue")));

/// English is first.
pub static CATALOGUES: LazyLock<Vec<Words>> = LazyLock::new(|| {
    let read = |parsed| Words::deserialize(parsed).expect("a test reads every catalogue");
    FILES.iter().zip(&*PARSED).map(|((tag, _), parsed)| Words { tag, ..read(parsed) }).collect()
});

/// Borrowed, since the code that would drop so many strings after an error grows with the square of their number.
type Text = &'static str;

/// The form for 1, and that for any other count.
pub type Plural = [Text; 2];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct Words {
    #[serde(skip)]
    pub tag: &'static str,
    pub decimal_mark: Text,
    pub thousands_mark: Text,
    pub percent: Text,
    pub comma: Text,
    pub or: Text,
    pub rolls: Plural,
    pub picks: Plural,
    pub times: Plural,
    pub drops: Plural,
    pub drop_rates: Text,
    pub picks_in_roll: Text,
    pub price: Text,
    pub opens: Text,
    pub closes: Text,
    pub no_ceiling_warning: Text,
    pub no_alternative_warning: Text,
    pub guarantees: Text,
    pub tiers: Text,
    pub items: Text,
    pub within_tiers: Text,
    pub boxes: Text,
    pub limits: Text,
    pub conditions: Text,
    pub rising_chances: Text,
    pub tier: Text,
    pub item: Text,
    pub per_pick: Text,
    pub per_roll: Text,
    pub overall: Text,
    pub average_amount: Text,
    pub guaranteed_within: Text,
    pub most_cost: Text,
    pub without_luck: Text,
    pub chance: Text,
    pub copies: Text,
    pub attempt: Text,
    pub and_on: Text,
    pub no_ceiling: Text,
    pub no_limit: Text,
    pub amount_per_roll: Text,
    pub any_amount: Text,
    pub in_addition: Text,
    pub nothing: Text,
    pub unnamed_tier: Text,
    pub nothing_drops: Text,
    pub about_rates: Text,
    pub about_picks: Text,
    pub about_overall: Text,
    pub about_ceilings: Text,
    pub about_tier: Text,
    pub guarantee: Text,
    pub guarantee_by_picks: Text,
    pub guarantee_in_tier: Text,
    pub guarantee_only_in_tier: Text,
    pub guarantee_every_roll: Text,
    pub guarantee_extra: Text,
    pub guarantee_none: Text,
    pub guarantee_unknown: Text,
    pub with_cost: Text,
    pub attempts: Text,
    pub attempts_in_tier: Text,
    pub attempts_in_roll: Text,
    pub attempts_alone: Text,
    pub attempts_cut_short: Text,
    pub scope_roll: Text,
    pub scope_player: Text,
    pub scope_group: Text,
    pub scope_shared: Text,
    pub stock: Text,
    pub stock_refills: Text,
    pub stock_runs_out: Text,
    pub max_drops: Text,
    pub limit: Text,
    pub limit_replaced: Text,
    pub requires: Text,
    pub only_if: Text,
    pub is_set: Text,
    pub is_unset: Text,
    pub depends_on_tags: Text,
    pub depends_on_vars: Text,
    pub rates_differ: Text,
    pub assumes: Text,
    pub attributes: Text,
    pub upper_bound: Text,
    pub about_bounds: Text,
    pub about_dashes: Text,
    pub source: Text,
    pub translated: Text,
    pub not_available: Text,
    pub bad_link: Text,
    pub try_later: Text,
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn placeholders(file: &str) -> BTreeMap<String, BTreeSet<String>> {
        let of_text = |(key, text): (String, toml::Value)| {
            let text = text.to_string();
            // Headings go into the style sheet between apostrophes.
            assert!(!text.contains(['\'', '<', '&']), "{key}");
            (key, text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap().to_owned()).collect())
        };
        file.parse::<toml::Table>().unwrap().into_iter().map(of_text).collect()
    }

    #[test]
    fn every_language_has_every_text_with_its_placeholders() {
        for ((tag, file), words) in FILES.into_iter().zip(&*CATALOGUES) {
            assert_eq!(placeholders(file), placeholders(FILES[0].1), "{tag}");
            assert_eq!(words.translated.is_empty(), tag == "en");
        }
    }
}
