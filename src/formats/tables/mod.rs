//! Loot tables from files, and back: JSON, YAML and TOML [`document`]s, and [`sheet`]s.
//!
//! CSV, workbooks and lists of rows all become a [`grid`] first, so that one reader makes tables of them.

mod disk;
mod document;
mod format;
mod grid;
mod options;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod unit;

use std::collections::BTreeMap;

pub use disk::{Files, read_text};
pub use format::Format;
use grid::workbook;
pub use options::Options;

use crate::engine::check::excerpt;
use crate::engine::json;
use crate::limits::{
    FILE_DICE_CHARS_MAX, FILE_ENTRIES_MAX, FILE_TABLES_MAX, FILE_WARNINGS_MAX, TOML_TREE_BYTES_MAX,
};
use crate::loot::{Definition, Warning};
use crate::{Code, Error, Result};

pub type Tables = BTreeMap<String, Definition>;

/// What one file holds. The tables have been read, and are checked when they are published.
pub struct Import {
    pub tables: Tables,
    /// What was ignored or guessed. A warning about the whole file has an empty `table`.
    pub warnings: Vec<Warning>,
    pub places: Places,
}

/// Where in the file each part of the tables was written.
pub enum Places {
    Sheets(sheet::Sources),
    Document(document::Source),
}

/// Reads a file's bytes. Without a `format`, its first lines decide. A workbook is told by its first bytes.
pub fn read(bytes: &[u8], format: Option<Format>, options: &Options) -> Result<Import> {
    let mut warnings = Warnings::default();
    let (tables, places) = if workbook::is_workbook(bytes) {
        let grids = workbook::read(bytes, options.sheet.as_deref(), &mut warnings)?;
        sheet::read(&grids, options, &mut warnings)?
    } else {
        let text = text::decode(bytes, options.encoding.as_deref(), &mut warnings)?;
        match text_format(&text, options.format.or(format)) {
            Format::Csv | Format::Tsv => {
                sheet::read(&[sheet::split(&text, options)?], options, &mut warnings)?
            }
            format => document::read(text, format, options, &mut warnings)?,
        }
    };
    check_table_count(tables.len())?;
    check_entry_count(tables.values().map(Definition::entry_count).sum())?;
    if tables.values().map(Definition::dice_chars).sum::<usize>() > FILE_DICE_CHARS_MAX {
        return Err(Error::limit(format!(
            "the dice of the file's tables have over {FILE_DICE_CHARS_MAX} characters; split it"
        )));
    }
    Ok(Import { tables, warnings: warnings.list, places })
}

/// The start of each visible sheet. A document that is not a list of rows has none.
pub fn preview(bytes: &[u8], options: &Options, wanted_row: Option<usize>) -> Result<Vec<sheet::Preview>> {
    let mut warnings = Warnings::default();
    let grids = if workbook::is_workbook(bytes) {
        workbook::read(bytes, None, &mut warnings)?
    } else {
        let text = text::decode(bytes, options.encoding.as_deref(), &mut warnings)?;
        match text_format(&text, options.format) {
            Format::Csv | Format::Tsv => vec![sheet::split(&text, options)?],
            format => document::grids(text, format)?,
        }
    };
    Ok(grids.iter().map(|grid| sheet::Preview::of(grid, options, wanted_row)).collect())
}

fn text_format(text: &str, stated: Option<Format>) -> Format {
    stated.filter(|format| !format.is_workbook()).unwrap_or_else(|| Format::of_text(text))
}

/// Refuses a format that would not read back as the same tables.
pub fn write(tables: &Tables, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Json | Format::Yaml | Format::Toml => document::write(tables, format).map(String::into_bytes),
        Format::Csv | Format::Tsv | Format::Xlsx => sheet::write::write(tables, format),
        Format::Ods => Err(Error::invalid("an .ods file can be read, but not written; use .xlsx")),
    }
}

/// Where a sheet replaces a `published` table, finds what that has and the sheet has no column for. If `keeps`, it
/// is copied into the new table; otherwise a warning says that it goes. `places` gives the file of a table's id.
fn carry_over<'a>(
    tables: &mut Tables,
    published: &Tables,
    places: impl Fn(&str) -> Option<&'a Places>,
    keeps: bool,
) -> Result<Vec<Warning>> {
    let mut warnings = Warnings::default();
    for (id, before) in published {
        let (Some(table), Some(Places::Sheets(sources))) = (tables.get_mut(id), places(id)) else { continue };
        let merged = sources.coverage(id).map(|coverage| coverage.merge(table, before));
        let Some((merged, fields)) = merged.filter(|(_, fields)| !fields.is_empty()) else { continue };
        if keeps {
            *table = json::read(&merged).map_err(|error| error.at(id))?;
        } else {
            let fields = Vec::from_iter(fields).join("`, `");
            let detail = format!(
                "the published table loses its `{fields}`, which the sheet has no column for; to keep them, set `keep`"
            );
            warnings.add("fields_dropped", id, detail);
        }
    }
    Ok(warnings.list)
}

impl Import {
    /// See [`carry_over`].
    pub fn carry_over(mut self, published: &Tables, keeps: bool) -> Result<Self> {
        let dropped = carry_over(&mut self.tables, published, |_| Some(&self.places), keeps);
        self.warnings.splice(..0, dropped.map_err(|error| self.places.locate(error))?);
        Ok(self)
    }
}

/// About the most memory that reading these bytes takes.
pub fn memory_needed(bytes: &[u8], format: Option<Format>) -> usize {
    if workbook::is_workbook(bytes) {
        return 3 * workbook::unpacked_bytes(bytes);
    }
    let rows = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r' | b'{')).count();
    let cells = bytes.iter().filter(|byte| matches!(byte, b',' | b';' | b'\t' | b'|')).count();
    // One row can hold many entries.
    let entries = rows.max(cells / 4).min(2 * FILE_ENTRIES_MAX);
    // Only TOML is held as a tree. Until the format is known, any file may be TOML.
    let may_be_toml = format.is_none_or(|format| format == Format::Toml);
    let tree = if may_be_toml { document::toml_tree_bytes(bytes).min(TOML_TREE_BYTES_MAX) } else { 0 };
    (4 * bytes.len() + 16 * cells + 500 * entries).max(tree)
}

fn check_entry_count(count: usize) -> Result<()> {
    match count {
        ..=FILE_ENTRIES_MAX => Ok(()),
        _ => Err(Error::limit(format!("the file has over {FILE_ENTRIES_MAX} entries; split it"))),
    }
}

fn check_table_count(count: usize) -> Result<()> {
    match count {
        0 => Err(Error::invalid("the file has no tables; add one")),
        1..=FILE_TABLES_MAX => Ok(()),
        _ => Err(Error::limit(format!("the file has over {FILE_TABLES_MAX} tables; split it"))),
    }
}

fn unreadable(detail: impl Into<String>) -> Error {
    Error::new(Code::Unreadable, detail)
}

fn missing_id() -> Error {
    let detail = "the file holds one table and does not name it; name it with `id`, as in ?id=chest";
    Error::new(Code::MissingField, detail).at("id")
}

impl Places {
    pub fn is_sheet(&self) -> bool {
        matches!(self, Self::Sheets(_))
    }

    /// Adds its row to an error that points into `{id: table}`.
    pub fn locate(&self, error: Error) -> Error {
        let Some(pointer) = error.pointer() else { return error };
        let path = path_of(pointer);
        let place = match self {
            Self::Sheets(sources) => sources.find(&path).map(|(sheet, row)| (sheet, "row", row)),
            Self::Document(source) => source.find(&path).map(|line| (None, "line", line)),
        };
        let detail =
            format!("table `{}`: {}", excerpt(path.first().map_or("", String::as_str)), error.detail());
        match place {
            Some((sheet, unit, row)) => {
                in_sheet(error.with_detail(format!("{unit} {row}, {detail}")).with_row(row), sheet)
            }
            None => error.with_detail(detail),
        }
    }
}

/// What a message about one of a workbook's sheets starts with.
fn sheet_prefix(sheet: Option<&str>) -> String {
    sheet.map(|name| format!("sheet `{}`, ", excerpt(name))).unwrap_or_default()
}

fn in_sheet(error: Error, sheet: Option<&str>) -> Error {
    let detail = sheet_prefix(sheet) + error.detail();
    sheet.into_iter().fold(error.with_detail(detail), |error, name| error.with_extra("sheet", name))
}

/// The keys and indices of a JSON pointer.
fn path_of(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(|part| part.replace("~1", "/").replace("~0", "~")).collect()
}

#[derive(Default)]
struct Warnings {
    list: Vec<Warning>,
    /// Names the sheet that is being read.
    prefix: String,
}

impl Warnings {
    /// When the list is full, a warning about odds takes the place of one about an ignored column.
    fn add(&mut self, code: &'static str, table: &str, detail: String) {
        let warning =
            Warning { code, table: table.to_owned(), detail: self.prefix.clone() + &detail, pointer: None };
        if self.list.len() < FILE_WARNINGS_MAX {
            return self.list.push(warning);
        }
        if let Some(minor) =
            self.list.iter_mut().rfind(|other| other.code == "ignored_column" && other.code != code)
        {
            *minor = warning;
        }
        if self.list.len() == FILE_WARNINGS_MAX {
            let detail = "more warnings about the file are left out".to_owned();
            self.list.push(Warning { code: "more_warnings", table: String::new(), detail, pointer: None });
        }
    }
}
