//! Checks what few entries have: dice, effects on vars, a limit and attributes.

use std::sync::Arc;

use super::{Compiler, check_key};
use crate::engine::dice::Notation;
use crate::engine::loot::definition::{Attribute, Entry, Limit};
use crate::engine::loot::table::{AttributeRoll, Extras, Line, LineLimit};
use crate::engine::{Code, Error, Result, check};
use crate::limits::{LOOT_DICE_CHARS_MAX, LOOT_DICE_MAX, LOOT_VAR_MAX};

impl Compiler<'_> {
    /// `line` is the rest of the entry.
    pub(super) fn extras(&mut self, entry: &Entry, line: &Line, level: usize) -> Result<Option<Box<Extras>>> {
        if entry.otherwise.is_some() && entry.limit.is_none() {
            let detail = "`otherwise` is given once a limit is reached; add `limit`";
            return Err(Error::new(Code::MissingField, detail).at("limit"));
        }
        if !entry.attributes.is_empty() && entry.item.is_none() {
            return Err(Error::invalid("attributes go with a drop; put them on an entry with an `item`")
                .at("attributes"));
        }
        let dice = entry.count_dice.as_deref().map(|text| self.dice(text).map_err(|error| error.at("count")));
        let dice = dice.transpose()?;
        let effects = self.declared.effects(entry)?;
        let limit = entry.limit.as_deref().map(|limit| self.limit(limit, entry, line, level)).transpose()?;
        let attributes = entry.attributes.iter().map(|(name, attribute)| {
            let roll = check_key(name, "choose another name").and_then(|()| self.attribute(attribute, level));
            Ok((name.as_str().into(), roll.map_err(|error| error.at(name).at("attributes"))?))
        });
        let attributes: Vec<_> = attributes.collect::<Result<_>>()?;
        let is_plain = dice.is_none() && effects.is_empty() && limit.is_none() && attributes.is_empty();
        Ok((!is_plain).then(|| Box::new(Extras { dice, effects, limit, attributes })))
    }

    fn limit(&mut self, limit: &Limit, entry: &Entry, line: &Line, level: usize) -> Result<LineLimit> {
        let key = limit.key.clone().or(line.name().map(String::from)).ok_or_else(|| {
            Error::new(
                Code::MissingField,
                "the count needs a name; give the entry a `name`, or the limit a `key`",
            )
        });
        let key = key.and_then(|key| check_key(&key, "give the limit a short `key`").map(|()| key));
        let otherwise = entry.otherwise.as_deref().map(|otherwise| self.otherwise(otherwise, level));
        Ok(LineLimit {
            count: limit.count,
            scope: limit.scope,
            key: key.map_err(|error| error.at("key").at("limit"))?,
            otherwise: otherwise.transpose().map_err(|error| error.at("otherwise"))?,
        })
    }

    fn otherwise(&mut self, entry: &Entry, level: usize) -> Result<Line> {
        if entry.weight != 1.0 || entry.stock != 1 {
            let field = if entry.stock == 1 { "weight" } else { "stock" };
            let detail = format!("`otherwise` takes the place of its entry, and has no `{field}`; remove it");
            return Err(Error::invalid(detail).at(field));
        }
        self.count(std::slice::from_ref(entry))?;
        // One `otherwise` within another is a level, or a chain of them would have no bound.
        let level = if entry.otherwise.is_some() { Self::deeper(level)? } else { level };
        self.line(entry, level)
    }

    fn attribute(&mut self, attribute: &Attribute, level: usize) -> Result<AttributeRoll> {
        match attribute {
            &Attribute::Range(min, max)
                if min.unsigned_abs().max(max.unsigned_abs()) > LOOT_VAR_MAX as u64 =>
            {
                Err(Error::limit(format!("keep the range within ±{LOOT_VAR_MAX}")))
            }
            &Attribute::Range(min, max) => {
                check::ordered(min, max).map_err(|error| error.with_pointer(None))?;
                Ok(AttributeRoll::Range(min, max))
            }
            Attribute::Dice(text) => self.dice(text).map(AttributeRoll::Dice),
            Attribute::Table(definition) => match self.table(definition, Self::deeper(level)?)? {
                table if table.uses.memory => Err(Error::invalid(
                    "an attribute's table remembers nothing past one drop; remove its `set` and `add`, and give \
                     its limits, stock and rules the scope \"roll\"",
                )),
                table => Ok(AttributeRoll::Table(Arc::new(table))),
            },
        }
    }

    fn dice(&mut self, text: &str) -> Result<Arc<Notation>> {
        if let Some(known) = self.dice.get(text) {
            return Ok(known.clone());
        }
        if self.dice.len() == LOOT_DICE_MAX {
            return Err(Error::limit(format!(
                "a table and its inline tables have at most {LOOT_DICE_MAX} different dice; use ranges, or split it"
            )));
        }
        self.dice_chars += text.chars().count();
        if self.dice_chars > LOOT_DICE_CHARS_MAX {
            return Err(Error::limit(format!(
                "the different dice of a table and its inline tables have at most {LOOT_DICE_CHARS_MAX} characters; \
                 shorten them"
            )));
        }
        let lowercase = text.to_ascii_lowercase();
        let names_table =
            lowercase.match_indices("t[").any(|(at, _)| !lowercase[..at].ends_with(char::is_alphabetic));
        if names_table || text.contains("@{") || text.contains("?{") {
            return Err(Error::invalid(
                "a table's dice take no attributes, queries or `t[…]`; write the numbers in",
            ));
        }
        // As notation, "1-3" would be −2.
        if !lowercase.contains('d') {
            return Err(Error::invalid(format!(
                "\"{}\" has no dice; use a number, [min, max], or notation such as \"2d6\"",
                check::excerpt(text)
            )));
        }
        // A copy lacks the parser's spare room, which is most of a short notation's memory.
        let notation = Arc::new(Notation::parse(text)?.clone());
        self.dice.insert(text.to_owned(), notation.clone());
        Ok(notation)
    }
}
