//! CSV and TSV.

use super::{Grid, Kind, column_letters, is_invisible};
use crate::formats::tables::unreadable;
use crate::limits::{SHEET_COLUMNS_MAX, SHEET_TITLE_ROWS_MAX};
use crate::{Error, Result};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Each delimiter is tried on this much of the file.
const START_BYTES: usize = 256 << 10;
/// A spreadsheet runs a cell that starts with one of these.
pub const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Splits by the delimiter that gives the first rows the best score; the earliest of a tie.
pub fn read<Score: Ord>(text: &str, score: impl Fn(&Grid) -> Option<Score>) -> Result<Grid> {
    let start = &text[..text.floor_char_boundary(START_BYTES)];
    // Where none has a score, one that is past a limit has the more useful refusal.
    let trial = |&delimiter: &u8| match split(start, delimiter, SHEET_TITLE_ROWS_MAX) {
        Ok(grid) => (score(&grid), false),
        Err(_) => (None, true),
    };
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(trial).unwrap_or(b',');
    split(&normalize_quotes(text, delimiter)?, delimiter, usize::MAX)
}

fn split(text: &str, delimiter: u8, rows_max: usize) -> Result<Grid> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut grid = Grid { delimiter: Some(delimiter), ..Grid::default() };
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    while grid.row_count < rows_max {
        // The reader passes over empty lines in silence. A cell's own line breaks do not count.
        let rest = text.bytes().skip(reader.position().byte() as usize);
        row += 1 + rest.take_while(|&byte| byte == b'\n').count();
        if !reader.read_record(&mut record).unwrap_or(false) {
            break;
        }
        for (column, cell) in record.iter().enumerate() {
            push_unescaped(&mut grid, row, column, cell)?;
        }
        // An empty cell at the end records how wide the row is.
        let is_short = |last: &super::StoredCell| usize::from(last.column) + 1 < record.len();
        if grid.cells.last().is_some_and(|last| last.row as usize == row && is_short(last)) {
            grid.push_as_is(row, record.len() - 1, "", Kind::Text)?;
        }
    }
    Ok(grid)
}

/// Exports write `="007"` to keep leading zeros, and `'=x` to keep text from being run.
fn push_unescaped(grid: &mut Grid, row: usize, column: usize, cell: &str) -> Result<()> {
    let cell = cell.trim_matches(is_invisible);
    if let Some(inside) = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')) {
        return grid.push(row, column, &inside.replace("\"\"", "\""), Kind::Literal);
    }
    match cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)) {
        Some(rest) => grid.push(row, column, rest, Kind::Literal),
        None => grid.push(row, column, cell, Kind::Text),
    }
}

/// Does the two things that the `csv` crate does not: it drops spaces typed before an opening quote, and refuses
/// a quote that is never closed, which would swallow the rows below it.
fn normalize_quotes(text: &str, delimiter: u8) -> Result<String> {
    let ends = [char::from(delimiter), '\n'];
    let mut normal = String::with_capacity(text.len());
    let mut rest = text;
    let (mut row, mut column) = (1, 0);
    let mut is_comment = false;
    while !rest.is_empty() {
        let opened = rest.trim_start_matches(' ');
        if column == 0 {
            is_comment = opened.starts_with('#') || opened.starts_with("//");
        }
        let mut quoted = "";
        if opened.starts_with('"') {
            match quoted_length(opened, ends) {
                Some(length) => (quoted, rest) = opened.split_at(length),
                None if is_comment => rest = opened.trim_start_matches('"'),
                None => {
                    let place = format!("row {row}, column {}", column_letters(column));
                    let detail = format!("{place}: a quote is opened and never closed; close or remove it");
                    return Err(unreadable(detail).with_row(row));
                }
            }
        }
        let (plain, after) = rest.split_at(rest.find(ends).map_or(rest.len(), |end| end + 1));
        normal.extend([quoted, plain]);
        rest = after;
        (row, column) = if plain.ends_with('\n') { (row + 1, 0) } else { (row, column + 1) };
        if column > SHEET_COLUMNS_MAX {
            let detail = format!("row {row} has over {SHEET_COLUMNS_MAX} cells; check its line endings");
            return Err(Error::limit(detail).with_row(row));
        }
    }
    Ok(normal)
}

/// The length of the quoted part that `text` starts with. One that spans lines must end its cell.
fn quoted_length(text: &str, ends: [char; 2]) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('"') {
        length += 2 + text[length + 1..].find('"')?;
    }
    let after = text[length..].trim_start_matches(' ');
    (after.is_empty() || after.starts_with(ends) || !text[..length].contains('\n')).then_some(length)
}
