//! Odds written out for people and spreadsheets.

mod catalogue;
mod csv;
pub mod figures;
mod html;
mod language;
mod sentences;

use std::io::{self, Write};

use serde::Deserialize;
use utoipa::ToSchema;

use self::catalogue::Words;
pub use self::language::Language;
use self::sentences::Sentences;
use crate::engine::check::excerpt;
use crate::engine::json;
use crate::loot::disclosure::Reader;
use crate::loot::{Disclosure, Tags};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DisclosureFormat)]
pub enum Format {
    Json,
    Html,
    Csv,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Html => "text/html; charset=utf-8",
            Self::Csv => "text/csv; charset=utf-8",
        }
    }

    pub fn write(self, mut disclosure: Disclosure, language: &Language, bytes_max: usize) -> Result<Vec<u8>> {
        let words = language.words;
        let written = add_sentences(&mut disclosure, words, bytes_max).and_then(|()| {
            let sentences = Sentences { disclosure: &disclosure, words };
            match self {
                Self::Json => Capped::fill(bytes_max, |out| Ok(serde_json::to_writer(out, &disclosure)?)),
                Self::Html => html::page(sentences, bytes_max).map(String::into_bytes),
                Self::Csv => Capped::fill(bytes_max, |out| csv::write(sentences, out)),
            }
        });
        let mut bytes = written.ok_or_else(|| {
            Error::limit(format!(
                "the disclosure would be over {} MiB; shorten the items or split the table",
                bytes_max >> 20
            ))
        })?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }
}

impl Language {
    pub fn reader(&self) -> Reader<'_> {
        Reader { tags: &self.label_tags, nothing: self.words.nothing, unnamed_tier: self.words.unnamed_tier }
    }
}

/// A refusal as a page, in the first of the `wanted` languages that there are words for.
pub fn refusal_page(status: u16, wanted: &[String]) -> String {
    html::refusal(status, Words::choose(wanted))
}

/// Nothing if they alone are longer than `bytes_max`.
fn add_sentences(disclosure: &mut Disclosure, words: &Words, bytes_max: usize) -> Option<()> {
    disclosure.language = words.tag;
    let mut bytes_left = bytes_max;
    for index in 0..disclosure.rules.len() {
        let guarantee = Sentences { disclosure, words }.guarantee(&disclosure.rules[index]);
        bytes_left = bytes_left.checked_sub(guarantee.len())?;
        disclosure.rules[index].guarantee = guarantee;
    }
    Some(())
}

/// A buffer whose only failure is growing past its limit.
struct Capped {
    bytes: Vec<u8>,
    bytes_max: usize,
}

impl Capped {
    fn fill(bytes_max: usize, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Option<Vec<u8>> {
        let mut buffer = Self { bytes: Vec::new(), bytes_max };
        write(&mut buffer).ok().map(|()| buffer.bytes)
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.bytes_max {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        // Growing by doubling could take twice the limit.
        if self.bytes.len() + bytes.len() > self.bytes_max / 8 {
            self.bytes.reserve_exact(self.bytes_max - self.bytes.len());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Tags as a URL or a command line gives them: `open_water,luck:2`, `luck=2`, or a JSON object.
pub fn read_tags(text: &str) -> Result<Tags> {
    if text.trim_start().starts_with('{') {
        return json::read(text);
    }
    let mut tags = Tags::default();
    for tag in text.split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
        let (name, value) = tag.rsplit_once([':', '=']).unwrap_or((tag, "true"));
        let value = match value.trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            number => number.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let unreadable = || {
            Error::invalid(format!(
                "\"{}\" is not a tag; use name, name:number or a JSON object",
                excerpt(tag)
            ))
        };
        tags.set(name.trim(), value.ok_or_else(unreadable)?);
    }
    Ok(tags)
}
