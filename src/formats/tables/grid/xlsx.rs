//! Excel's workbooks, read a cell at a time.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor};

use calamine::{Data, Reader, Sheet, Style, Xlsx};
use quick_xml::events::Event;

use super::workbook::{Archive, NumberFormat, Size, as_text, damaged};
use super::{Grid, Kind, Merge, Row};
use crate::Result;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// By the number of a style, for those that cells have used so far.
type Formats = BTreeMap<usize, NumberFormat>;

/// What calamine keeps of a style or a sheet's entry, beside its texts.
const RECORD_BYTES: usize = 200;

pub fn read(
    bytes: &[u8],
    archive: &mut Archive<'_>,
    choose: impl FnOnce(&[Sheet]) -> Result<Vec<String>>,
) -> Result<Vec<Grid>> {
    check_shared_parts(archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = Size::default();
    let mut formats = Formats::new();
    let names = choose(workbook.sheets_metadata())?;
    names.into_iter().map(|name| read_sheet(&mut workbook, name, &mut formats, &mut size)).collect()
}

/// calamine holds what the sheets share whole. It also copies a number format and a font into each style that names
/// them, and a path into each sheet's entry, so a small file can ask for gigabytes.
fn check_shared_parts(archive: &mut Archive<'_>) -> Result<()> {
    let mut size = Size::default();
    let [mut styles, mut longest_style_text, mut sheets, mut longest_path] = [0_usize; 4];
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.name().is_ok_and(|name| is_sheet(&name)) {
            continue;
        }
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
        xml.config_mut().check_end_names = false;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let element = match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(element) | Event::Empty(element)) => element,
                // A picture is no XML. If a part that matters is damaged, calamine says so.
                Ok(Event::Eof) | Err(_) => break,
                Ok(_) => continue,
            };
            match element.local_name().as_ref() {
                "xf" => styles += 1,
                "sheet" => sheets += 1,
                "numFmt" | "name" => longest_style_text = longest_style_text.max(element.len()),
                "Relationship" => longest_path = longest_path.max(element.len()),
                "si" | "font" | "fill" | "border" | "definedName" => size.add(1, 0)?,
                _ => {}
            }
        }
    }
    size.add(0, styles.saturating_mul(RECORD_BYTES + 2 * longest_style_text))?;
    size.add(0, sheets.saturating_mul(RECORD_BYTES + longest_path))
}

/// Such as `xl/worksheets/sheet1.xml`. Those are most of a workbook, and are measured as they are read.
fn is_sheet(path: &str) -> bool {
    path.strip_prefix("xl/worksheets/sheet")
        .is_some_and(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()) == ".xml")
}

fn read_sheet(
    workbook: &mut Workbook<'_>,
    name: String,
    formats: &mut Formats,
    size: &mut Size,
) -> Result<Grid> {
    let mut grid = Grid::default();
    let mut has_empty_cells = false;
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let value = Data::from(cell.get_value().clone());
        let format = cells
            .styles()
            .get(style)
            .map(|known| *formats.entry(style).or_insert_with(|| number_format(known)));
        let (text, kind) = as_text(&value, format.unwrap_or_default());
        let (row, column) = cell.get_position();
        has_empty_cells |= value == Data::Empty;
        size.add(usize::from(!text.is_empty()), text.len())?;
        grid.push(row as usize + 1, column as usize, &text, kind)?;
    }
    drop(cells);
    if has_empty_cells {
        add_uncalculated(workbook, &name, &mut grid, size)?;
    }
    grid.sort();
    // Each column up to the last costs memory, even if it is empty.
    size.add(grid.rows().map(Row::width).max().unwrap_or_default(), 0)?;
    let areas = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
    let merge = |area: &calamine::Dimensions| Merge {
        rows: area.start.0 as usize + 1..area.end.0 as usize + 2,
        column: area.start.1 as usize,
    };
    let merges: Vec<Merge> = areas.iter().map(merge).filter(|merge| merge.rows.len() > 1).collect();
    size.add(merges.iter().map(|merge| merge.rows.len().min(grid.row_count)).sum(), 0)?;
    grid.fill_merged(&merges);
    Ok(Grid { name: Some(name), ..grid })
}

/// Scripts write formulas without their results, which must not pass for empty cells.
fn add_uncalculated(workbook: &mut Workbook<'_>, name: &str, grid: &mut Grid, size: &mut Size) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    // These rows have been counted.
    let row_count = std::mem::take(&mut grid.row_count);
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == calamine::DataRef::Empty {
            size.add(1, 0)?;
            grid.push(cell.pos.0 as usize + 1, cell.pos.1 as usize, "=…", Kind::Error)?;
        }
    }
    grid.row_count = row_count;
    Ok(())
}

fn number_format(style: &Style) -> NumberFormat {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    // A sign that is quoted or escaped is only shown, and does not scale the number.
    let scales = || code.split('"').step_by(2).any(|bare| bare.replace("\\%", "").contains('%'));
    match code.contains('%') {
        true if scales() => NumberFormat::Percent,
        true => NumberFormat::PercentSign,
        false if (2..20).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => {
            NumberFormat::Padded(code.len())
        }
        false => NumberFormat::Plain,
    }
}
