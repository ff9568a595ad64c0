//! Reads the key that a server is given for signing fair rolls.

use std::path::Path;

use super::output::file_error;
use super::variable;
use crate::formats::tables::read_text;
use crate::service::SigningKey;
use crate::{Error, Result};

pub const KEY: &str = "ROLLHOUSE_SIGNING_KEY";
const KEY_FILE: &str = "ROLLHOUSE_SIGNING_KEY_FILE";
const NOT_A_KEY: &str = "this is not an Ed25519 private key; make one with `openssl rand -hex 32`, or with \
    `openssl genpkey -algorithm ed25519`";

/// It has no flag, which any user of the machine could see.
pub fn from_environment() -> Result<Option<SigningKey>> {
    let key = match (variable(KEY), variable(KEY_FILE)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => Err(Error::invalid(format!("{KEY} and {KEY_FILE} are both set; unset one"))),
        (Some(text), None) => SigningKey::parse(&text.to_string_lossy())
            .ok_or_else(|| Error::invalid(format!("{KEY}: {NOT_A_KEY}"))),
        (None, Some(path)) => {
            let path = Path::new(&path);
            SigningKey::parse(&read_text(path)?).ok_or_else(|| file_error(path, NOT_A_KEY))
        }
    };
    key.map(Some)
}
