//! What `.xlsx` and `.ods` files share: the archive, its limits, the choice of sheets and the types of cells.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Data, Sheet, SheetType, SheetVisible};
use zip::ZipArchive;

use super::{Grid, Kind, ods, xlsx};
use crate::engine::check::{excerpt, nearest};
use crate::formats::tables::{Warnings, unreadable};
use crate::limits::{WORKBOOK_BYTES_MAX, WORKBOOK_CELLS_MAX, WORKBOOK_SHEETS_MAX};
use crate::{Error, Result};

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

const ZIP_START: &[u8] = b"PK\x03\x04";
/// An `.xls` file starts so, and any Excel file that has a password.
const COMPOUND_FILE_START: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_START) || bytes.starts_with(COMPOUND_FILE_START)
}

/// What the archive says that it unpacks to, up to the limit.
pub fn unpacked_bytes(bytes: &[u8]) -> usize {
    let stated = ZipArchive::new(Cursor::new(bytes)).ok().and_then(|archive| archive.decompressed_size());
    stated.unwrap_or(u128::MAX).min(WORKBOOK_BYTES_MAX as u128) as usize
}

/// The sheet called `wanted`, or else every visible one.
pub fn read(bytes: &[u8], wanted: Option<&str>, warnings: &mut Warnings) -> Result<Vec<Grid>> {
    if bytes.starts_with(COMPOUND_FILE_START) {
        return Err(unreadable("this is an .xls workbook, or has a password; save it as .xlsx, without one"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive, unpacked_bytes(bytes))?;
    let choose = |sheets: &[Sheet]| choose_sheets(sheets, wanted, warnings);
    if archive.index_for_name("content.xml").is_some() {
        ods::read(bytes, &mut archive, choose)
    } else {
        xlsx::read(bytes, &mut archive, choose)
    }
}

/// Unpacks each part once, since an archive may hold more than it says.
fn check_unpacked_size(archive: &mut Archive<'_>, mut bytes_left: usize) -> Result<()> {
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(bytes_left as u64 + 1);
        let length = std::io::copy(&mut part, &mut std::io::sink()).map_err(damaged)?;
        bytes_left = bytes_left.checked_sub(length as usize).ok_or_else(too_large)?;
    }
    Ok(())
}

pub(super) fn check_sheet_count(count: usize) -> Result<()> {
    match count {
        ..=WORKBOOK_SHEETS_MAX => Ok(()),
        _ => Err(Error::limit(format!("the workbook has over {WORKBOOK_SHEETS_MAX} sheets; split it"))),
    }
}

fn choose_sheets(sheets: &[Sheet], wanted: Option<&str>, warnings: &mut Warnings) -> Result<Vec<String>> {
    check_sheet_count(sheets.len())?;
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = wanted else {
        let (visible, hidden): (Vec<_>, Vec<_>) =
            sheets.partition(|sheet| sheet.visible == SheetVisible::Visible);
        for sheet in hidden {
            warnings.add(
                "skipped_sheet",
                "",
                format!("the hidden sheet `{}` is skipped", excerpt(&sheet.name)),
            );
        }
        return Ok(visible.into_iter().map(|sheet| sheet.name.clone()).collect());
    };
    let names = sheets.map(|sheet| sheet.name.as_str());
    match names.clone().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase()) {
        Some(name) => Ok(vec![name.to_owned()]),
        None => {
            let likely = excerpt(nearest(wanted, names).unwrap_or_default());
            let detail = format!("no sheet is called `{}`; did you mean `{likely}`?", excerpt(wanted));
            Err(Error::invalid(detail).at("sheet"))
        }
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    let cause = excerpt(&cause.to_string());
    unreadable(format!(
        "this cannot be read as an .xlsx or .ods workbook ({cause}); save it again as one of those"
    ))
}

fn too_large() -> Error {
    Error::limit(format!(
        "the workbook unpacks to over {} MiB, or has over {WORKBOOK_CELLS_MAX} cells, texts or styles; split it, or \
         save the sheet as CSV",
        WORKBOOK_BYTES_MAX >> 20
    ))
}

/// What the sheets hold so far. A few bytes of a file can repeat a cell, or a long text, millions of times.
#[derive(Default)]
pub(super) struct Size {
    cells: usize,
    text_bytes: usize,
}

impl Size {
    pub fn add(&mut self, cells: usize, text_bytes: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        if self.cells > WORKBOOK_CELLS_MAX || self.text_bytes > WORKBOOK_BYTES_MAX {
            Err(too_large())
        } else {
            Ok(())
        }
    }
}

/// How a number is shown, where that changes what it means.
#[derive(Clone, Copy, Default)]
pub(super) enum NumberFormat {
    #[default]
    Plain,
    /// 0.125 as `12.5%`.
    Percent,
    /// 12.5 as `12.5%`.
    PercentSign,
    /// 7 as `007`.
    Padded(usize),
}

/// A cell as its author sees it, but with all of its digits.
pub(super) fn as_text(value: &Data, format: NumberFormat) -> (Cow<'_, str>, Kind) {
    match (value, format) {
        (Data::Empty, _) => ("".into(), Kind::Text),
        (Data::String(text), _) => (text.into(), Kind::Text),
        (Data::Bool(flag), _) => (flag.to_string().to_uppercase().into(), Kind::Text),
        (Data::Error(error), _) => (error.to_string().into(), Kind::Error),
        (Data::DateTimeIso(text) | Data::DurationIso(text), _) => (text.into(), Kind::Date),
        (Data::DateTime(time), _) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}").into(), Kind::Date)
        }
        (number, NumberFormat::Plain) => (number.to_string().into(), Kind::Number),
        (number, NumberFormat::Percent) => (as_percent(&number.to_string()).into(), Kind::Number),
        (number, NumberFormat::PercentSign) => (format!("{number}%").into(), Kind::Number),
        (number, NumberFormat::Padded(width)) => {
            (format!("{:0>width$}", number.to_string()).into(), Kind::Number)
        }
    }
}

/// Moves the decimal point, since multiplying 0.07 by 100 would not give 7.
fn as_percent(fraction: &str) -> String {
    let (whole, decimals) = fraction.split_once('.').unwrap_or((fraction, ""));
    let decimals = format!("{decimals:0<2}");
    let (hundredths, rest) = decimals.split_at(2);
    let whole = format!("{whole}{hundredths}");
    let point = if rest.is_empty() { "" } else { "." };
    format!("{:0>1}{point}{rest}%", whole.trim_start_matches('0'))
}
