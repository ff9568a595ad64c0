//! How to read a file. The import route takes these in its query, and the commands as flags.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Format;
use super::text::fold;
use super::unit::Unit;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The id of the table in a file that does not name it
    pub id: Option<String>,
    /// The file's format, if its type or extension does not say
    pub format: Option<Format>,
    /// The text's encoding, such as shift_jis, if it is not UTF-8 or UTF-16. Without it, the encoding is guessed
    pub encoding: Option<String>,
    /// The one sheet of a workbook to read, by its name. Without it, every visible sheet is read
    pub sheet: Option<String>,
    /// How a sheet is laid out, if not with a row for each entry, or with numbered columns
    pub layout: Option<Layout>,
    /// Make a sheet's chances one pick, padded with nothing, instead of testing each row by itself
    pub exclusive: bool,
    /// What a chance without a % sign is: fraction, percent, permille, one_in, or the number that means certain,
    /// such as 10000
    #[schema(value_type = Option<UnitOrNumber>)]
    pub unit: Option<Unit>,
    /// The dice whose results a sheet lists, such as d100 or 2d6, if its header does not say
    pub die: Option<String>,
    /// The item that stands for dropping nothing, such as None
    pub nothing: Option<String>,
    /// The decimal mark, for a sheet in which 1,250 could be read either way
    pub decimal: Option<Mark>,
    /// Give a row with an empty table cell the table of the row above, as merged cells do
    pub fill_down: bool,
    /// The header of the column of table ids; empty for none
    pub table_column: Option<String>,
    /// The header of the column of items
    pub item_column: Option<String>,
    /// The header of the column that says item, table or nothing; empty for none
    pub type_column: Option<String>,
    /// The header of the column of weights; empty for none
    pub weight_column: Option<String>,
    /// The header of the column of chances; empty for none
    pub chance_column: Option<String>,
    /// The header of the column of counts; empty for none
    pub count_column: Option<String>,
    /// The header of the column of least counts; empty for none
    pub min_column: Option<String>,
    /// The header of the column of greatest counts; empty for none
    pub max_column: Option<String>,
    /// The header of the column of a die's results; empty for none
    pub die_column: Option<String>,
    /// The header of the column of a table's number of picks; empty for none
    pub rolls_column: Option<String>,
    /// The headers of columns to pass over, with commas between them
    pub ignore_columns: Option<String>,
}

impl Options {
    pub(super) fn is_across(&self) -> bool {
        matches!(self.layout, Some(Layout::ItemsAcross | Layout::TablesAcross))
    }

    pub(super) fn ignores(&self, header: &str) -> bool {
        is_listed(header, self.ignore_columns.as_deref())
    }

    pub(super) fn means_nothing(&self, item: &str) -> bool {
        is_listed(item, self.nothing.as_deref())
    }
}

fn is_listed(text: &str, list: Option<&str>) -> bool {
    let mut listed = list.into_iter().flat_map(|list| list.split(',').chain([list]));
    !text.is_empty() && listed.any(|listed| fold(listed.trim()) == fold(text))
}

/// What a chance without a % sign is: fraction, percent, permille, one_in, or the number that means certain, such as 10000.
#[derive(ToSchema)]
#[serde(untagged)]
#[schema(as = ImportUnitOrNumber)]
#[expect(dead_code, reason = "it only describes the text")]
enum UnitOrNumber {
    Named(UnitName),
    Number(String),
}

#[derive(ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ImportUnit)]
#[expect(dead_code, reason = "it only describes the text")]
enum UnitName {
    Fraction,
    Percent,
    Permille,
    OneIn,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ImportLayout)]
pub enum Layout {
    Rows,
    ItemsAcross,
    TablesAcross,
    Lists,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ImportDecimalMark)]
pub enum Mark {
    Point,
    Comma,
}
