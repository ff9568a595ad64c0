//! OpenDocument spreadsheets.
//!
//! calamine gives the values, but not which of them are percentages or merged, and it expands repeated cells in
//! memory. So a first pass over the XML notes those, and measures the sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Cursor};

use calamine::{Ods, Reader, Sheet};
use quick_xml::events::{BytesStart, Event};

use super::workbook::{Archive, NumberFormat, Size, as_text, check_sheet_count, damaged};
use super::{Grid, Merge};
use crate::Result;

/// What the first pass finds in one sheet. Rows count from 1, and columns from 0.
#[derive(Default)]
struct Outline {
    percentages: BTreeSet<(usize, usize)>,
    merges: Vec<Merge>,
}

pub fn read(
    bytes: &[u8],
    archive: &mut Archive<'_>,
    choose: impl FnOnce(&[Sheet]) -> Result<Vec<String>>,
) -> Result<Vec<Grid>> {
    let outlines = outline(archive)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let outlines: BTreeMap<String, Outline> = workbook.sheet_names().into_iter().zip(outlines).collect();
    let names = choose(workbook.sheets_metadata())?;
    let read_sheet = |name: String| {
        let outline = outlines.get(&name).ok_or_else(|| damaged("a sheet is missing"))?;
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid { name: Some(name), ..Grid::default() };
        for (down, across, value) in range.used_cells() {
            let (row, column) = (top as usize + down + 1, left as usize + across);
            let is_percent = outline.percentages.contains(&(row, column));
            let (text, kind) =
                as_text(value, if is_percent { NumberFormat::Percent } else { NumberFormat::Plain });
            grid.push(row, column, &text, kind)?;
        }
        grid.fill_merged(&outline.merges);
        Ok(grid)
    };
    names.into_iter().map(read_sheet).collect()
}

/// Where the first pass stands.
#[derive(Default)]
struct Scan {
    sheets: Vec<Outline>,
    size: Size,
    /// The rows and the columns that the current element stands for.
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
    /// The rows and the columns that the sheet's values span so far.
    extent: (usize, usize),
}

fn outline(archive: &mut Archive<'_>) -> Result<Vec<Outline>> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut scan = Scan::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => scan.enter(&element)?,
            Event::Text(text) if !text.trim().is_empty() => scan.add_text(text.len())?,
            Event::Eof => return Ok(scan.sheets),
            _ => {}
        }
    }
}

impl Scan {
    fn enter(&mut self, element: &BytesStart<'_>) -> Result<()> {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|found| found.value);
        let count =
            |name: &str| attribute(name).and_then(|text| text.parse().ok()).unwrap_or(1_usize).min(1 << 20);
        match element.name().as_ref() {
            "table:table" => {
                self.sheets.push(Outline::default());
                check_sheet_count(self.sheets.len())?;
                self.rows = 0..1;
                self.extent = (0, 0);
            }
            "table:table-row" => {
                self.rows = self.rows.end..self.rows.end + count("table:number-rows-repeated");
                self.columns = 0..0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = self.columns.end..self.columns.end + count("table:number-columns-repeated");
                let is_content = |name: &str| name.contains("value") || name.contains("formula");
                if element.attributes().flatten().any(|found| is_content(found.key.as_ref())) {
                    self.add_text(
                        attribute("table:formula")
                            .or(attribute("office:string-value"))
                            .map_or(0, |text| text.len()),
                    )?;
                    let is_percent = attribute("office:value-type").is_some_and(|kind| kind == "percentage");
                    self.add_value(is_percent, count("table:number-rows-spanned"))?;
                }
            }
            "text:s" => self.add_text(count("text:c"))?,
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: usize) -> Result<()> {
        self.size.add(0, bytes.saturating_mul(self.rows.len()).saturating_mul(self.columns.len()))
    }

    fn add_value(&mut self, is_percent: bool, rows_spanned: usize) -> Result<()> {
        let before = self.extent.0.saturating_mul(self.extent.1);
        self.extent = (self.rows.end, self.extent.1.max(self.columns.end));
        self.size
            .add(self.extent.0.saturating_mul(self.extent.1) - before + rows_spanned.saturating_sub(1), 0)?;
        let Some(sheet) = self.sheets.last_mut() else { return Ok(()) };
        for row in self.rows.clone().filter(|_| is_percent) {
            sheet.percentages.extend(self.columns.clone().map(|column| (row, column)));
        }
        if rows_spanned > 1 {
            let rows = self.rows.start..self.rows.start + rows_spanned;
            sheet.merges.push(Merge { rows, column: self.columns.start });
        }
        Ok(())
    }
}
