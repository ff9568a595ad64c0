//! The one error type: what went wrong, where, and how to fix it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an error. Programs may match on it: a code never changes its meaning.
///
/// As JSON it is a problem document's `code`. A later release may write one that this one cannot read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The input is not JSON, or not a file of the stated format.
    Unreadable,
    /// A field's value is not allowed.
    InvalidValue,
    /// A field that the request does not have.
    UnknownField,
    /// A required field is absent.
    MissingField,
    /// A field is given twice.
    RepeatedField,
    /// The request is past a documented limit.
    LimitExceeded,
    /// Dice notation or a template cannot be read or rolled.
    InvalidNotation,
    /// A template needs attributes or answers that were not sent.
    MissingInput,
    /// Exact odds would take more than their budget.
    TooComplex,
    /// No map meets the constraints.
    Unsatisfiable,
    /// A paid table lacks a ceiling, an alternative or computable odds.
    PaidTableRefused,
    /// A box has nothing left.
    OutOfStock,
    /// The request does not fit what is stored.
    Conflict,
    /// `If-Match` or `if_revision` names another revision.
    RevisionMismatch,
    /// The idempotency key was used for another request.
    IdempotencyKeyReused,
    /// The key is absent or unknown.
    Unauthorized,
    /// The key does not allow this.
    Forbidden,
    /// No such route or stored thing.
    NotFound,
    /// The route does not take this method.
    MethodNotAllowed,
    /// The body arrived too slowly.
    RequestTimeout,
    /// The body is too large.
    BodyTooLarge,
    /// The client is past its rate limit.
    RateLimited,
    /// The server is full; retry.
    Overloaded,
    /// The database cannot be reached or written; retry with the same idempotency key.
    StoreUnavailable,
    /// A fault of the server's own.
    Internal,
    /// A table's `requires` does not hold.
    RequirementUnmet,
    /// The table has not opened yet, or has closed.
    TableClosed,
    /// The body is compressed.
    UnsupportedEncoding,
    /// The feed no longer has all the rows after this cursor.
    CursorExpired,
    /// A fair roll is not as its commitment has it. `changed` lists what differs.
    CommitmentMismatch,
}

/// A refusal, with its place in the input.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    code: Code,
    detail: String,
    pointer: Option<String>,
    position: Option<usize>,
    row: Option<usize>,
    extras: Map<String, Value>,
}

impl Error {
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self(Box::new(Parts { code, detail, pointer: None, position: None, row: None, extras: Map::new() }))
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidValue, detail)
    }

    pub(crate) fn limit(detail: impl Into<String>) -> Self {
        Self::new(Code::LimitExceeded, detail)
    }

    /// Puts the error inside a field or an index. Call it from the innermost place outwards.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        let place = place.to_string().replace('~', "~0").replace('/', "~1");
        self.0.pointer = Some(format!("/{place}{}", self.pointer().unwrap_or_default()));
        self
    }

    /// Replaces the pointer, for input that was not laid out as the engine saw it.
    pub(crate) fn with_pointer(mut self, pointer: Option<String>) -> Self {
        self.0.pointer = pointer;
        self
    }

    pub(crate) fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.0.detail = detail.into();
        self
    }

    pub(crate) fn with_position(mut self, position: usize) -> Self {
        self.0.position = Some(position);
        self
    }

    pub(crate) fn with_row(mut self, row: usize) -> Self {
        self.0.row = Some(row);
        self
    }

    /// Adds a member to the problem document, such as `missing`.
    pub(crate) fn with_extra(mut self, name: &str, value: impl Serialize) -> Self {
        self.0.extras.insert(name.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// The kind of error.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What is wrong and how to fix it. The wording may change between releases.
    pub fn detail(&self) -> &str {
        &self.0.detail
    }

    /// The JSON pointer (RFC 6901) of the field at fault.
    pub fn pointer(&self) -> Option<&str> {
        self.0.pointer.as_deref()
    }

    /// The character at fault in a notation, counted from 0.
    pub fn position(&self) -> Option<usize> {
        self.0.position
    }

    /// The row at fault in a file, counted from 1 as a spreadsheet does.
    pub fn row(&self) -> Option<usize> {
        self.0.row
    }

    /// Further facts that some codes carry, such as `missing` for [`Code::MissingInput`].
    pub fn extras(&self) -> &Map<String, Value> {
        &self.0.extras
    }
}

/// A fault of our own, not of the input.
pub(crate) fn internal(cause: impl Display) -> Error {
    Error::new(Code::Internal, cause.to_string())
}

pub(crate) fn overloaded(cause: &str) -> Error {
    Error::new(Code::Overloaded, format!("the server is full: {cause}; retry shortly"))
}

impl Display for Parts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail)?;
        match (self.row, self.position, &self.pointer) {
            (Some(row), ..) => write!(formatter, " (row {row})"),
            (_, Some(position), _) => write!(formatter, " (position {position})"),
            (.., Some(pointer)) => write!(formatter, " (at {pointer})"),
            _ => Ok(()),
        }
    }
}
