use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::{codes, import, odds, refusal, tables};

/// Sheets of text cells, with commas between them, that `edit` may then change.
fn xlsx(sheets: &[(&str, &str)], edit: impl Fn(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        sheet.write_row_matrix(0, 0, text.lines().map(|line| line.split(','))).unwrap();
        edit(sheet);
    }
    workbook.save_to_buffer().unwrap()
}

/// One row, whose second cell is a number in this format.
fn with_number(text: &str, number: f64, format: &str) -> Vec<u8> {
    let format = Format::new().set_num_format(format);
    xlsx(&[("Sheet1", text)], |sheet| _ = sheet.write_number_with_format(1, 1, number, &format).unwrap())
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The workbook with some of its XML replaced.
fn edited(workbook: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let names = [
        "_rels/.rels",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "xl/sharedStrings.xml",
        "xl/worksheets/sheet1.xml",
    ];
    let parts =
        names.map(|name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap().replace(from, to));
    archive(&names.into_iter().zip(parts.iter().map(String::as_str)).collect::<Vec<_>>())
}

/// A cell that starts with a space is its attributes, and any other is its text.
fn ods(rows: &[(u32, &[&str])]) -> Vec<u8> {
    let cell = |cell: &&str| match cell.starts_with(' ') {
        true => format!("<table:table-cell{cell}/>"),
        false => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>"#
        ),
    };
    let row = |(repeats, cells): &(u32, &[&str])| {
        let cells: String = cells.iter().map(cell).collect();
        format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
    };
    let content = format!(
        r#"<table:table table:name="Drops">{}</table:table>"#,
        rows.iter().map(row).collect::<String>()
    );
    let media_type = "application/vnd.oasis.opendocument.spreadsheet";
    archive(&[("mimetype", media_type), ("META-INF/manifest.xml", ""), ("content.xml", &content)])
}

#[test]
fn a_cell_is_read_by_its_type_and_its_format() {
    let cases = [
        ("item,weight\nCup", 1.125, "General", "t: Cup=1.125"),
        ("item,weight\nCup", 1250.0, "#,##0", "t: Cup=1250"),
        ("item,chance\nCup", 0.125, "0%", "t: Cup@0.125"),
        ("item,chance (%)\nCup", 0.07, "0.0%", "t: Cup@0.07"),
        ("item,chance (%)\nCup", 0.07, "General", "t: Cup@0.0007"),
        ("item,chance\nCup", 0.5, "0.0\"%\"", "t: Cup@0.005"),
        ("weight,item\n1", 7.0, "000", "t: 007=1"),
        ("weight,item\n1", 1001.0, "General", "t: 1001=1"),
    ];
    for (text, number, format, expected) in cases {
        assert_eq!(odds(with_number(text, number, format), ""), expected, "{text} {format}");
    }
    for text in ["item,count\nCup", "item,weight\nCup", "d6,item\n1-6"] {
        assert!(odds(with_number(text, 45294.0, "d-mmm"), "").contains("`2024-01-03` is a date"), "{text}");
    }
    assert!(odds(with_number("weight,item\n1", 1234567890123456789.0, "0"), "").contains("rounded"));
}

#[test]
fn a_formula_gives_its_result_or_is_refused() {
    let with_result = |result: &str| {
        xlsx(&[("Drops", "item,weight,count\nCup,1")], |sheet| {
            sheet
                .set_formula_result_default("")
                .write_formula(1, 2, Formula::new("B2*3").set_result(result))
                .unwrap();
        })
    };
    assert_eq!(tables(with_result("3"))["t"]["entries"][0]["count"], 3);
    assert_eq!(odds(with_result(""), ""), "t: Cup=1");
    for file in [
        with_result("#DIV/0!"),
        edited(&with_result("3"), "<v>3</v></c></row></sheetData>", "</c></row></sheetData>"),
    ] {
        let error = refusal(file);
        assert!(
            error.detail().starts_with("sheet `Drops`, row 2, column C")
                && error.detail().contains("formula"),
            "{error}"
        );
        assert_eq!(error.extras()["sheet"], "Drops");
    }
}

#[test]
fn a_merged_cell_holds_for_its_rows_unless_it_is_their_odds() {
    let merged = |column, text| {
        xlsx(&[("Drops", "boss,item,weight\nlich,Cup,1\nlich,Hat,2")], |sheet| {
            sheet.merge_range(1, column, 2, column, text, &Format::new()).unwrap();
        })
    };
    assert_eq!(odds(merged(0, "ogre"), ""), "ogre: Cup=1 Hat=2");
    assert!(odds(merged(2, "3"), "").contains("merged over several rows"));
}

#[test]
fn each_sheet_is_read_or_a_chosen_one() {
    let sheets = [
        ("Read me", "Ask Ada"),
        ("crab", "item\nCup"),
        ("More", "boss,item\nlich,Hat"),
        ("Old", "item\nBoot"),
        ("Empty", ""),
    ];
    let file = xlsx(&sheets, |sheet| _ = sheet.set_hidden(sheet.name() == "Old"));
    assert_eq!(odds(&file, ""), "crab: Cup=1; lich: Hat=1");
    assert_eq!(codes(&file, ""), ["skipped_sheet", "skipped_sheet"]);
    assert_eq!(odds(&file, "sheet=old"), "t: Boot=1");
    assert!(import(&file, r#"{"sheet": "crab"}"#).unwrap().tables.contains_key("crab"));
    assert!(odds(&file, "sheet=crap").contains("did you mean `crab`"));
    let twice = xlsx(&[("A", "boss,item\nlich,Cup"), ("B", "boss,item\nlich,Hat")], |_| {});
    assert!(odds(twice, "").contains("`lich` is on the sheet `A` too"));
}

#[test]
fn an_ods_file_has_percentages_merged_cells_and_repeats() {
    let percent = r#" office:value-type="percentage" office:value="0.125""#;
    let merged = r#" office:value-type="string" office:string-value="lich" table:number-rows-spanned="3""#;
    let rest = r#" table:number-columns-repeated="16000""#;
    let file = ods(&[
        (2, &[rest]),
        (1, &[" ", "Boss", "Item", "Chance (%)", rest]),
        (1, &[" ", merged, "Cup", percent]),
        (2, &[" ", " ", "Hat", r#" office:value-type="float" office:value="0.5""#]),
        (1_000_000, &[rest]),
    ]);
    assert_eq!(odds(file, ""), "lich: Cup@0.125 Hat@0.005 Hat@0.005");
    let date = r#" office:value-type="date" office:date-value="2024-01-03""#;
    assert!(
        odds(ods(&[(1, &["Item", "Count"]), (1, &["Cup", date])]), "").contains("row 2, column B (`Count`)")
    );
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let wide = r#" office:value-type="float" office:value="1" table:number-columns-repeated="16000""#;
    let long_text = "x".repeat(30_000);
    let files = [
        ods(&[(1_000_000, &[wide])]),
        ods(&[(100_000, &[&long_text])]),
        edited(&xlsx(&[("Drops", &"LONG\n".repeat(3000))], |_| {}), "LONG", &long_text),
    ];
    for file in files {
        assert!(file.len() < 100_000 && refusal(file).detail().contains("unpacks to over 64 MiB"));
    }
    let far_apart =
        xlsx(&[("Drops", "item\nCup")], |sheet| _ = sheet.write(1_000_000, 16_000, "end").unwrap());
    assert_eq!(odds(far_apart, ""), "t: Cup=1");
    assert!(refusal(archive(&[("Index/Document.iwa", "")])).detail().contains("cannot be read as an .xlsx"));
}

#[test]
fn what_the_sheets_share_is_measured_before_it_is_read() {
    let workbook = xlsx(&[("Sheet1", "item,weight\nCup,1")], |_| {});
    let long = "0".repeat(50_000);
    let styles = |texts: &str, style: &str| {
        let styles = format!("<styleSheet>{texts}<cellXfs>{}</cellXfs></styleSheet>", style.repeat(2_000));
        archive(&[("xl/styles.xml", &styles)])
    };
    let path = format!(r#"<Relationship Id="long" Target="{long}"/></Relationships>"#);
    let sheets = r#"<sheet name="More" r:id="long"/>"#.repeat(1_900) + "</sheets>";
    for bytes in [
        styles(
            &format!(r#"<numFmts><numFmt numFmtId="200" formatCode="{long}"/></numFmts>"#),
            r#"<xf numFmtId="200"/>"#,
        ),
        styles(&format!(r#"<fonts><font><name val="{long}"/></font></fonts>"#), r#"<xf fontId="0"/>"#),
        edited(&edited(&workbook, "</Relationships>", &path), "</sheets>", &sheets),
        edited(&workbook, "</sst>", &("<si/>".repeat(1_500_000) + "</sst>")),
    ] {
        assert_eq!(refusal(bytes).code(), crate::Code::LimitExceeded);
    }
}

#[test]
fn the_sheets_of_an_ods_file_are_counted_before_they_are_read() {
    let bytes = archive(&[("content.xml", &"<table:table/>".repeat(2_001))]);
    assert!(refusal(bytes).detail().contains("over 2000 sheets"));
}
