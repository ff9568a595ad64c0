//! What the page and the sheet both say in words.

use std::borrow::Cow;

use super::catalogue::Words;
use super::figures::money;
use super::language::fill;
use crate::loot::disclosure::{Bound, DisclosedBox, DisclosedRule, DisclosedTest, shortened};
use crate::loot::{Disclosure, Range, Scope, Waiver};

#[derive(Clone, Copy)]
pub struct Sentences<'a> {
    pub disclosure: &'a Disclosure,
    pub words: &'a Words,
}

impl<'a> Sentences<'a> {
    /// A text of the table by its glossary.
    pub fn translated(self, text: &'a str) -> &'a str {
        self.disclosure.glossary.get(text).map_or(text, |label| label)
    }

    /// The same for a name that sentences repeat, such as a tag or a currency.
    fn term(self, name: &'a str) -> Cow<'a, str> {
        shortened(self.translated(name))
    }

    pub fn cost(self, amount: Option<f64>) -> Option<String> {
        let currency = self.term(&self.disclosure.price.as_ref()?.currency);
        Some(format!("{} {currency}", self.words.local(&money(amount?))))
    }

    /// Such as "Gold ×10–50".
    pub fn with_count(self, label: &str, count: Range) -> String {
        if count == 1.into() { label.to_owned() } else { format!("{label} ×{}", self.words.range(count)) }
    }

    /// What a roll is, what it costs, and whom the figures are for.
    pub fn summary(self) -> impl Iterator<Item = String> {
        let Self { disclosure, words } = self;
        let picks = disclosure.picks.filter(|picks| picks.max > 1);
        let price = self.cost(disclosure.price.as_ref().map(|price| price.amount));
        let vars = disclosure.vars.iter().map(|(name, &value)| (name.as_str(), value as f64));
        let assumed = disclosure.tags.iter().chain(vars);
        let assumed = self.list(
            assumed.map(|(name, value)| format!("{} = {}", self.term(name), words.local(&value.to_string()))),
        );
        let on_tags = disclosure.conditions.iter().any(|one| !one.only_if.is_empty() || !one.tags.is_empty());
        [
            picks.map(|picks| fill(words.picks_in_roll, &[("picks", &words.counted(picks, &words.picks))])),
            price.map(|cost| fill(words.price, &[("cost", &cost)])),
            on_tags.then(|| words.rates_differ.to_owned()),
            assumed.map(|values| fill(words.assumes, &[("values", &values)])),
        ]
        .into_iter()
        .flatten()
    }

    /// With the offset that the table gives them.
    pub fn dates(self) -> impl Iterator<Item = String> {
        let Self { disclosure, words } = self;
        let dates = [(words.opens, &disclosure.opens), (words.closes, &disclosure.closes)];
        dates
            .into_iter()
            .filter_map(|(text, time)| Some(fill(text, &[("time", &readable_time(time.as_ref()?))])))
    }

    pub fn warnings(self) -> impl Iterator<Item = &'a str> {
        let Self { disclosure, words } = self;
        [(Waiver::NoCeiling, words.no_ceiling_warning), (Waiver::NoAlternative, words.no_alternative_warning)]
            .into_iter()
            .filter(move |&(waiver, _)| {
                disclosure.paid && disclosure.items.iter().any(|item| item.needs(waiver))
            })
            .map(|(_, warning)| warning)
    }

    /// The rolls of a ceiling, with a mark if they are an upper bound.
    pub fn rolls(self, bound: &Bound) -> Option<String> {
        let mark = if bound.worst_is_upper_bound { "*" } else { "" };
        Some(self.words.counted(bound.worst?, &self.words.rolls) + mark)
    }

    /// What a rule promises. Its rolls are the computed ceiling, since `after` counts picks and can be put off.
    pub fn guarantee(self, rule: &DisclosedRule) -> String {
        let Self { disclosure, words } = self;
        let worst = rule.bound.worst;
        let picks = rule.worst_picks.filter(|&picks| Some(picks) != worst);
        let text = match (worst, picks, &rule.tier_label) {
            (Some(1), ..) if rule.scope == Scope::Roll && !disclosure.remembers => words.guarantee_every_roll,
            (Some(2..), None, _) if rule.is_extra => words.guarantee_extra,
            (Some(_), Some(_), Some(_)) => words.guarantee_in_tier,
            (Some(_), Some(_), None) if disclosure.rolls.max > 1 => words.guarantee_by_picks,
            (Some(_), ..) => words.guarantee,
            _ if rule.bound.has_ceiling.is_none() => words.guarantee_unknown,
            (None, Some(_), Some(_)) => words.guarantee_only_in_tier,
            (None, ..) => words.guarantee_none,
        };
        let labels: Vec<&str> =
            [&rule.label].into_iter().chain(&rule.better_labels).map(|label| &**label).collect();
        let rolls = self.rolls(&rule.bound).unwrap_or_default();
        let rolls = match self.cost(rule.bound.max_cost) {
            Some(cost) => fill(words.with_cost, &[("rolls", &rolls), ("cost", &cost)]),
            None => rolls,
        };
        let picks = words.counted(picks.unwrap_or_default(), &words.picks);
        let tier = rule.tier_label.as_deref().unwrap_or_default();
        fill(text, &[("item", &labels.join(words.or)), ("rolls", &rolls), ("picks", &picks), ("tier", tier)])
    }

    /// How the attempts of `by_attempt` are counted.
    pub fn attempts(self, rule: &DisclosedRule) -> impl Iterator<Item = String> {
        let words = self.words;
        [
            Some(words.attempts.to_owned()),
            rule.tier_label.as_deref().map(|tier| fill(words.attempts_in_tier, &[("tier", tier)])),
            (rule.scope == Scope::Roll).then(|| words.attempts_in_roll.to_owned()),
            rule.has_other_rules.then(|| words.attempts_alone.to_owned()),
            rule.is_cut_short.then(|| words.attempts_cut_short.to_owned()),
        ]
        .into_iter()
        .flatten()
    }

    pub fn stock(self, stock: &DisclosedBox) -> impl Iterator<Item = String> {
        let words = self.words;
        let end = if stock.refill { words.stock_refills } else { words.stock_runs_out };
        let end = (stock.refill || stock.scope != Scope::Roll).then(|| end.to_owned());
        [fill(words.stock, &[("scope", self.scope(stock.scope))])].into_iter().chain(end)
    }

    /// A sentence for the cap on drops, and one for each limit.
    pub fn limits(self) -> impl Iterator<Item = String> {
        let Self { disclosure, words } = self;
        let cap = disclosure
            .max_drops
            .map(|most| fill(words.max_drops, &[("drops", &words.counted(most, &words.drops))]));
        let limits = disclosure.limits.iter().map(move |limit| {
            let other = limit.otherwise_label.as_deref();
            let values = [
                ("item", &*limit.label),
                ("times", &words.counted(limit.count, &words.times)),
                ("scope", self.scope(limit.scope)),
                ("other", other.unwrap_or_default()),
            ];
            fill(if other.is_some() { words.limit_replaced } else { words.limit }, &values)
        });
        cap.into_iter().chain(limits)
    }

    /// What a roll requires, what rates depend on, and what else is random.
    pub fn conditions(self) -> impl Iterator<Item = String> {
        let Self { disclosure, words } = self;
        let requires =
            self.tests(&disclosure.requires).map(|tests| fill(words.requires, &[("tests", &tests)]));
        let conditions = disclosure.conditions.iter().flat_map(move |condition| {
            let item = ("item", &*condition.label);
            let tags = self.list(condition.tags.iter().map(|tag| self.term(tag).into_owned()));
            [
                self.tests(&condition.only_if).map(|tests| fill(words.only_if, &[item, ("tests", &tests)])),
                tags.map(|names| fill(words.depends_on_tags, &[item, ("names", &names)])),
                (!condition.vars.is_empty()).then(|| fill(words.depends_on_vars, &[item])),
            ]
        });
        let attributes = disclosure.items.iter().filter_map(move |item| {
            let names = self.list(item.attributes.iter().map(|name| self.term(name).into_owned()))?;
            Some(fill(words.attributes, &[("item", &item.label), ("names", &names)]))
        });
        requires.into_iter().chain(conditions.flatten()).chain(attributes)
    }

    fn tests(self, tests: &'a [DisclosedTest]) -> Option<String> {
        let number = |value: f64| self.words.local(&value.to_string());
        self.list(tests.iter().map(|test| {
            let name = &*self.term(&test.name);
            match (test.min, test.max) {
                (None, None) => fill(self.words.is_set, &[("name", name)]),
                (Some(0.0), Some(0.0)) => fill(self.words.is_unset, &[("name", name)]),
                (Some(min), Some(max)) if min == max => format!("{name} = {}", number(min)),
                (Some(min), Some(max)) => format!("{} ≤ {name} ≤ {}", number(min), number(max)),
                (Some(min), None) => format!("{name} ≥ {}", number(min)),
                (None, Some(max)) => format!("{name} ≤ {}", number(max)),
            }
        }))
    }

    fn list(self, parts: impl Iterator<Item = String>) -> Option<String> {
        let parts: Vec<_> = parts.collect();
        (!parts.is_empty()).then(|| parts.join(self.words.comma))
    }

    fn scope(self, scope: Scope) -> &'a str {
        match scope {
            Scope::Roll => self.words.scope_roll,
            Scope::Player => self.words.scope_player,
            Scope::Group => self.words.scope_group,
            Scope::Shared => self.words.scope_shared,
        }
    }
}

/// `2027-01-31T21:00:00+09:00` as "2027-01-31 21:00:00 UTC+09:00", which reads the same in every language.
fn readable_time(time: &str) -> String {
    let Some((date, rest)) = time.split_once(['T', 't', ' ']) else { return time.to_owned() };
    let (clock, offset) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
    format!("{date} {clock} UTC{}", offset.trim_start_matches(['Z', 'z']))
}
