//! What players read for each item, tier and entry, in their language.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::engine::loot::labels::Labels;
use crate::engine::loot::odds::plan::{Leads, Place, Plan};
use crate::engine::loot::table::Line;
use crate::engine::{Error, Result, json};
use crate::limits::{DISCLOSURE_LABEL_CHARS_MAX, DISCLOSURE_LABELS_BYTES_MAX};

/// Whom a disclosure is written for.
#[derive(Default)]
pub(crate) struct Reader<'a> {
    /// The table's language tags that they read, the best first.
    pub tags: &'a [String],
    /// Their word for an entry that drops nothing.
    pub nothing: &'a str,
    /// What they call a tier without a name, with `{number}` in it.
    pub unnamed_tier: &'a str,
}

pub struct Names<'p, 'a> {
    plan: &'p Plan<'a>,
    reader: &'p Reader<'p>,
    pub glossary: BTreeMap<String, Arc<str>>,
    /// By the plan's items.
    pub items: Vec<Arc<str>>,
    /// By the plan's tables. That of the top one is its title.
    pub tables: Vec<Arc<str>>,
    /// The nested tables that can be rolled, each after the one that first leads to it.
    pub tiers: Vec<usize>,
    /// Of the names made so far.
    bytes: Cell<usize>,
}

impl<'p, 'a> Names<'p, 'a> {
    pub fn new(plan: &'p Plan<'a>, title: &str, reader: &'p Reader<'p>) -> Self {
        // The top table comes last, so its words win.
        let written =
            plan.tables.iter().flat_map(|planned| &planned.table.wording).flat_map(|own| &own.glossary);
        let glossary = written
            .filter_map(|(text, labels)| Some((text.clone(), labels.first_of(reader.tags)?.into())))
            .collect();
        let mut names = Self {
            plan,
            reader,
            glossary,
            items: Vec::new(),
            tables: Vec::new(),
            tiers: Vec::new(),
            bytes: Cell::new(0),
        };
        names.items = names.of_items();
        names.tables = vec![Arc::from(""); plan.tables.len()];
        names.tables[plan.top()] = names.own_label(plan.top()).unwrap_or_else(|| names.term(title));
        names.name_tiers(plan.top(), &mut vec![false; plan.tables.len()], &mut 0);
        names
    }

    /// What an entry gives.
    pub fn of(&self, place: Place) -> Arc<str> {
        let slot = self.plan.slot(place);
        self.label(slot.line).unwrap_or_else(|| match slot.leads {
            Leads::Item(item) => self.items[item].clone(),
            Leads::Table(table) => match slot.line.name() {
                Some(name) if self.own_label(table).is_none() => self.term(&name),
                _ => self.tables[table].clone(),
            },
            Leads::Nowhere => {
                slot.line.name().map_or_else(|| self.reader.nothing.into(), |name| self.term(&name))
            }
        })
    }

    /// Fails if names were left blank for want of room.
    pub fn check_size(&self) -> Result<()> {
        if self.has_room() {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the disclosure's names are over {} MiB in all; use shorter labels, or fewer entries",
            DISCLOSURE_LABELS_BYTES_MAX >> 20
        )))
    }

    fn has_room(&self) -> bool {
        self.bytes.get() <= DISCLOSURE_LABELS_BYTES_MAX
    }

    /// Every name is made here, so that all of them together stay within the limit.
    fn name(&self, text: &str) -> Arc<str> {
        let name = shortened(if self.has_room() { text } else { "" });
        self.bytes.set(self.bytes.get() + name.len());
        name.into()
    }

    fn translated<'t>(&'t self, text: &'t str) -> &'t str {
        self.glossary.get(text).map_or(text, |label| label)
    }

    fn term(&self, text: &str) -> Arc<str> {
        self.name(self.translated(text))
    }

    fn pick(&self, labels: &Labels) -> Option<Arc<str>> {
        labels.first_of(self.reader.tags).map(|text| self.name(text))
    }

    fn label(&self, line: &Line) -> Option<Arc<str>> {
        self.pick(&line.naming.as_ref()?.labels)
    }

    fn own_label(&self, table: usize) -> Option<Arc<str>> {
        self.pick(&self.plan.tables[table].table.wording.as_ref()?.labels)
    }

    /// One entry's label serves all entries of its item. An entry's `name` stands in for an item that is not text.
    fn of_items(&self) -> Vec<Arc<str>> {
        let mut labels = vec![None; self.plan.items.len()];
        let mut names = vec![None; self.plan.items.len()];
        for slot in self.plan.places().map(|place| self.plan.slot(place)) {
            if let (Leads::Item(item), Some(naming)) = (slot.leads, &slot.line.naming) {
                labels[item] = labels[item].take().or_else(|| self.label(slot.line));
                names[item] = names[item].or(naming.name.as_deref());
            }
        }
        let of_item = |(item, label): (usize, Option<Arc<str>>)| {
            let text = self.plan.items[item].json();
            label.unwrap_or_else(|| match names[item].filter(|_| !text.starts_with('"')) {
                Some(name) => self.term(name),
                None => self.name(&self.in_words(text, 0)),
            })
        };
        labels.into_iter().enumerate().map(of_item).collect()
    }

    /// JSON without its punctuation: `{"name": "Sword", "level": 3}` is "Sword (level: 3)".
    fn in_words(&self, text: &str, depth: usize) -> String {
        let words = |value: &RawValue| self.in_words(value.get(), depth + 1);
        if depth == 4 && text.starts_with(['{', '[']) {
            return "…".into();
        }
        if text.starts_with('[')
            && let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(text)
        {
            return start_of_list(values.into_iter().map(words));
        }
        if text.starts_with('{')
            && let Ok(mut members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text)
        {
            let name = ["name", "title", "label"].into_iter().find_map(|key| members.remove(key)).map(words);
            let member =
                |(key, value): (String, _)| format!("{}: {}", shortened(self.translated(&key)), words(value));
            let rest = start_of_list(members.into_iter().map(member));
            return match name {
                Some(name) if rest.is_empty() => name,
                Some(name) => format!("{name} ({rest})"),
                None => rest,
            };
        }
        shortened(self.translated(json::unquote(text).as_deref().unwrap_or(text))).into_owned()
    }

    fn name_tiers(&mut self, table: usize, is_named: &mut [bool], unnamed: &mut usize) {
        let plan = self.plan;
        for slot in &plan.tables[table].slots {
            let Leads::Table(nested) = slot.leads else { continue };
            if std::mem::replace(&mut is_named[nested], true) {
                continue;
            }
            let title = plan.tables[nested].table.terms.as_ref().and_then(|terms| terms.title.as_deref());
            let label = self.label(slot.line).or_else(|| self.own_label(nested));
            let name = || slot.line.name().as_deref().or(title).map(|name| self.term(name));
            self.tables[nested] = label.or_else(name).unwrap_or_else(|| {
                *unnamed += 1;
                self.reader.unnamed_tier.replace("{number}", &unnamed.to_string()).into()
            });
            self.tiers.extend((plan.tables[nested].most_visits > 0).then_some(nested));
            self.name_tiers(nested, is_named, unnamed);
        }
    }
}

/// The parts with commas between them, but only as many as a name can show.
fn start_of_list(parts: impl Iterator<Item = String>) -> String {
    let mut list = String::new();
    let mut chars = 0;
    for (index, part) in parts.enumerate() {
        let comma = if index == 0 { "" } else { ", " };
        list.extend([comma, &part]);
        chars += comma.len() + part.chars().count();
        if chars > DISCLOSURE_LABEL_CHARS_MAX {
            break;
        }
    }
    list
}

/// A name as a disclosure shows it.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(DISCLOSURE_LABEL_CHARS_MAX) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
