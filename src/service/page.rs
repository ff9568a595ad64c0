//! Lists, a page at a time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, SchemaType, Type};
use utoipa::openapi::{Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use crate::limits::PAGE_ITEMS_MAX;
use crate::{Error, Result};

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PageRequest {
    /// The most items to give.
    #[schema(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Serialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

/// Not derived, since the derive would give every `Page<T>` the one name.
impl<T: ToSchema> ToSchema for Page<T> {
    fn name() -> Cow<'static, str> {
        format!("{}Page", T::name()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((T::name().into(), T::schema()));
        T::schemas(schemas);
    }
}

impl<T: ToSchema> PartialSchema for Page<T> {
    fn schema() -> RefOr<Schema> {
        let cursor = ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::String, Type::Null]));
        ObjectBuilder::new()
            .property("items", ArrayBuilder::new().items(Ref::from_schema_name(T::name())))
            .property("next_cursor", cursor.description(Some("Null on the last page.")))
            .required("items")
            .required("next_cursor")
            .into()
    }
}

impl PageRequest {
    pub(super) fn limit(&self) -> Result<i64> {
        match self.limit.unwrap_or(100) {
            limit @ 1..=PAGE_ITEMS_MAX => Ok(limit.into()),
            limit => Err(Error::limit(format!("`limit` is {limit}; use 1 to {PAGE_ITEMS_MAX}")).at("limit")),
        }
    }

    /// The cursor of a list that is ordered by a number.
    pub(super) fn numeric_cursor(&self) -> Result<Option<i64>> {
        self.cursor_with(|cursor| cursor.parse().ok())
    }

    /// The cursor of a list that is ordered by two numbers.
    pub(super) fn pair_cursor(&self) -> Result<Option<(i64, i64)>> {
        let number = |text: &str| u64::from_str_radix(text, 16).ok().map(u64::cast_signed);
        self.cursor_with(|text| {
            text.split_once('-').and_then(|(first, second)| number(first).zip(number(second)))
        })
    }

    fn cursor_with<T>(&self, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let foreign = || Error::invalid("`cursor` is not a `next_cursor` of this list").at("cursor");
        let cursor = self.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        cursor.map(|cursor| read(cursor).ok_or_else(foreign)).transpose()
    }
}

pub(super) fn pair_cursor_text((first, second): (i64, i64)) -> String {
    format!("{first:x}-{second:x}")
}

impl<T> Page<T> {
    /// From up to `limit` + 1 items: the extra one starts the next page.
    pub(super) fn of(mut items: Vec<T>, limit: i64, cursor: impl Fn(T) -> String) -> Self {
        let extra = if items.len() as i64 > limit { items.pop() } else { None };
        Self { items, next_cursor: extra.map(cursor) }
    }
}
