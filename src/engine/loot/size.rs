//! The memory that a compiled table holds.

use std::sync::Arc;

use super::table::{AttributeRoll, Extras, Line, Outcome, Table};

/// An entry's column of the alias table, and the header of its item's allocation.
const ENTRY_BYTES: usize = 48;
/// A small allocation beside its text: a label, a condition or a name in a box.
const EXTRA_BYTES: usize = 64;
/// A character of dice, once parsed.
const DICE_CHAR_BYTES: usize = 200;

impl Table {
    /// An estimate for a table that has just been compiled from `json_bytes` of JSON. It leaves out the
    /// tables that it shares with others.
    pub(crate) fn own_bytes(&self, json_bytes: usize) -> usize {
        // All its text is in the JSON, and a box has the names again.
        json_bytes * (1 + usize::from(self.box_keys().next().is_some())) + self.bytes_beside_text()
    }

    fn bytes_beside_text(&self) -> usize {
        let line = |line: &Line| {
            let extras = line.naming.as_ref().map_or(0, |naming| 1 + 2 * naming.labels.iter().count())
                + usize::from(self.stock.is_some())
                + line.conditions.as_ref().map_or(0, |conditions| 1 + conditions.len());
            let inline = |nested: &Arc<Self>| {
                if Arc::strong_count(nested) == 1 { nested.bytes_beside_text() } else { 0 }
            };
            let below = if let Outcome::Table(nested) = &line.outcome { inline(nested) } else { 0 };
            let attribute = |(_, roll): &(_, AttributeRoll)| {
                EXTRA_BYTES + if let AttributeRoll::Table(nested) = roll { inline(nested) } else { 0 }
            };
            let memory = usize::from(line.extras.is_some()) * size_of::<Extras>()
                + line.effects().len() * 2 * EXTRA_BYTES
                + line.attributes().iter().map(attribute).sum::<usize>();
            size_of::<Line>() + ENTRY_BYTES + extras * EXTRA_BYTES + below + memory
        };
        let glossary = self.wording.iter().flat_map(|wording| wording.glossary.values());
        let glossary_bytes: usize =
            glossary.map(|labels| 2 * EXTRA_BYTES * (1 + labels.iter().count())).sum();
        size_of::<Self>()
            + glossary_bytes
            + self.dice_chars * DICE_CHAR_BYTES
            + size_of_val(self.pity.rules.as_slice())
            + self.lines().map(line).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::loot::{Definition, Table};

    #[test]
    fn dice_count_as_their_trees_and_not_as_their_text() {
        let json = format!(r#"{{"entries": [{{"item": "Gold", "count": "{}"}}]}}"#, ["d6"; 1_000].join("+"));
        let table = Table::new(&Definition::from_json(&json).unwrap()).unwrap();
        assert!(table.own_bytes(json.len()) > 200 * 1_000);
    }
}
