use serde_json::{Value, json};

use super::{import, refusal, tables, tables_with};

const CLEAN: &str = "Table,Item,Type,Weight,Min,Max,Chance\n\
                     goblin,Épée,Item,60.5,2,8,\n\
                     007,0042,Item,1,1,1,12.5%\n\
                     goblin,007,Table,5,1,1,\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(|line| change(line) + "\n").collect()
}

/// The one entry of a sheet with one numeric column.
#[track_caller]
fn entry(header: &str, cell: &str, delimiter: char) -> Value {
    let table = &tables(format!("item{delimiter}{header}\nx{delimiter}\"{cell}\"\n"))["t"];
    table.get("entries").unwrap_or(&table["guaranteed"])[0].clone()
}

fn codes(file: &str) -> Vec<&'static str> {
    super::codes(file, "")
}

#[test]
fn rows_may_be_scattered_and_ids_stay_text() {
    let expected = json!({
        "goblin": {"entries": [{"item": "Épée", "weight": 60.5, "count": [2, 8]}, {"table": "007", "weight": 5}]},
        "007": {"entries": [{"item": "0042", "chance": 0.125}]},
    });
    assert_eq!(tables(CLEAN), expected);
    let accents = "table,item,type\nfée,a,\nfée,b,\ntop,fée,table\n";
    assert_eq!(tables(accents.replace('é', "e\u{301}").replacen("e\u{301}", "é", 1)), tables(accents));
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().to_owned() + "\u{1a}",
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " ,\u{a0}"),
        CLEAN.replace("0042", "\"=\"\"0042\"\"\"").replace("60", "６０"),
        format!("sep=;\n{european}"),
        format!("Loot, items and weights: v2;;\nName;Ada\n\n{european};;;;;;\n"),
        format!("# table, item, weight\n{header}\n# a note, with \"one quote\n\n   \n,,,-,-,-,\n{rows}"),
        format!("{}\n{rows}{header}\nTotal,,,66.5,,,\n", header.to_uppercase()),
        format!("loot_table,entry_id,entry_type,freq,min_qty,Max Qty,drop_chance\n{rows}"),
        format!("```csv\n{CLEAN}```\n"),
        each_line(|line| format!("\"{}\"", line.replace(',', "\", \""))),
        each_line(|line| format!(",{line},")),
        each_line(|line| line.trim_end_matches(',').to_owned()),
        each_line(|line| line.split(',').rev().collect::<Vec<_>>().join(",")),
        each_line(|line| format!("{line},\"a note\nof two lines\"")) + ",,,,,,,in the margin\n",
    ];
    let encoded = [
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        european.chars().map(|letter| letter as u8).collect(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(tables(&file), tables(CLEAN), "{}", file.escape_ascii());
    }
}

#[test]
fn chances_are_read_in_every_form_and_never_normalised() {
    let forms = [
        ("0.05", 0.05),
        (",05", 0.05),
        ("5 %", 0.05),
        ("0.7%", 0.007),
        ("1,125%", 0.01125),
        ("1E-04", 0.0001),
        ("1/128", 1.0 / 128.0),
        ("'1/2", 0.5),
        ("1/25.6", 1.0 / 25.6),
        ("1/1,024", 1.0 / 1024.0),
        ("1 in 5,000", 0.0002),
        ("1 IN 5 000", 0.0002),
        ("1 in 5.000", 0.0002),
        ("3 out of 4", 0.75),
        ("Never", 0.0),
    ];
    for (cell, chance) in forms {
        for delimiter in [',', ';', '\t'] {
            assert_eq!(entry("rate", cell, delimiter)["chance"].as_f64(), Some(chance), "{cell}");
        }
    }
    assert_eq!(entry("Drop chance (%)", "0.5", ',')["chance"], 0.005);
    assert_eq!(entry("%", "1/4", ',')["chance"], 0.25);
    assert_eq!(
        tables_with("item,rate\na,12.5\n", r#"{"id": "t", "unit": "percent"}"#)["t"]["guaranteed"][0]["chance"],
        0.125
    );
    let expected =
        json!({"guaranteed": [{"item": "a"}, {"item": "b", "chance": 0.9}, {"item": "c", "chance": 0.9}]});
    assert_eq!(tables("item,rate\na,Always\nb,90%\nc,0.9\n")["t"], expected);
}

#[test]
fn counts_are_read_in_every_form() {
    for cell in ["1-3", "1–3", "1 — 3", "1 to 3", "1..3", "1~3", "1.0-3.0"] {
        assert_eq!(entry("quantity", cell, ',')["count"], json!([1, 3]), "{cell}");
    }
    for (cell, delimiter) in
        [("1,500", ','), ("1.500", ';'), ("1 500", ';'), ("1'500", ';'), ("x1500", ','), ("1.5E+03", ',')]
    {
        assert_eq!(entry("amount", cell, delimiter)["count"], 1500, "{cell}");
    }
    assert_eq!(entry("amount", "1,000-2,500", ',')["count"], json!([1000, 2500]));
}

#[test]
fn the_rest_of_the_sheet_settles_a_separator_or_it_is_refused() {
    let weight = |file: &str, options: &str| tables_with(file, options)["t"]["entries"][0]["weight"].clone();
    let id = r#"{"id": "t"}"#;
    assert_eq!(weight("item,weight\na,\"1,250\"\n", id), 1250);
    assert_eq!(weight("item,weight\na,1.250\n", id), 1.25);
    assert_eq!(weight("item;weight\na;1,125\n", id), 1.125);
    assert_eq!(weight("item;weight\na;1.250\nb;0,5\n", id), 1250);
    assert_eq!(weight("item;weight\na;1.250\nb;0.5\n", id), 1.25);
    assert_eq!(weight("item;weight\na;1.234,5\n", id), 1234.5);
    assert_eq!(weight("item;weight\na;1.250\n", r#"{"id": "t", "decimal": "comma"}"#), 1250);
    for file in ["item;weight\na;1.250\n", "item;weight\na;1,000\n", "item\tweight\na\t1,250\n"] {
        assert!(refusal(file).detail().contains("set `decimal`"), "{file}");
    }
}

#[test]
fn exclusive_chances_are_one_pick_padded_with_nothing() {
    let options = r#"{"id": "t", "exclusive": true}"#;
    let expected = json!({
        "guaranteed": [{"item": "bones"}],
        "entries": [{"item": "a", "weight": 0.5}, {"item": "b", "weight": 0.125}, {"weight": 0.375}],
    });
    assert_eq!(tables_with("item,rate\nbones,Always\na,50%\nb,1/8\n", options)["t"], expected);
    let tenths = tables_with(format!("item,rate\n{}", "a,0.1\n".repeat(10)), options);
    assert_eq!(tenths["t"]["entries"].as_array().unwrap().len(), 10);
    assert_eq!(import("item,rate\na,60%\nb,70%\n", options).err().unwrap().row(), Some(3));
    assert_eq!(import("item,rate,weight\na,60%,\nb,,3\n", options).err().unwrap().row(), Some(3));
}

#[test]
fn options_map_and_drop_columns() {
    let file = "Zone,Commodity,Name,Type,Tickets\nmine,ore,Iron ore,Metal,3\n,gem,Ruby,Stone,2\n";
    let options = json!({
        "table_column": "zone", "item_column": "commodity", "weight_column": "TICKETS", "type_column": "", "fill_down": true,
    });
    let expected = json!({"mine": {"entries": [{"item": "ore", "weight": 3}, {"item": "gem", "weight": 2}]}});
    assert_eq!(tables_with(file, &options.to_string()), expected);
    let error =
        import("item,weight,tickets\na,1,2\n", r#"{"id": "t", "count_column": "tikets"}"#).err().unwrap();
    assert!(error.detail().contains("did you mean `tickets`"), "{error}");
    for (header, chance) in [("", Value::Null), ("chance", json!(0.75))] {
        let options = json!({"id": "t", "chance_column": header}).to_string();
        assert_eq!(
            tables_with("item,weight,chance\na,3,75%\nb,1,25%\n", &options)["t"]["entries"][0]["chance"],
            chance
        );
    }
    assert_eq!(tables("name,item_id,weight\nSword,s1,2\n")["t"]["entries"][0]["item"], "s1");
    assert_eq!(import("item,weight\na,1\n", "{}").err().unwrap().pointer(), Some("/id"));
}

#[test]
fn what_is_ambiguous_is_refused_with_its_row_column_and_cause() {
    let cases = [
        ("item,rate\n\na,5\n", 3, 2, "above 1"),
        ("item,rate\na,150%\n", 2, 2, "above 100%"),
        ("item,rate\na,1/0\n", 2, 2, "divides by 0"),
        ("item,rate\na,Rare\n", 2, 2, "not a chance"),
        ("item,rate\n,5%\n", 1, 1, "column is empty"),
        ("item,rate\na,1\n,5%\n", 3, 1, "item is missing"),
        ("item,rate\na,1 in 5,000\n", 2, 3, "more cells"),
        ("item,rate,count\na,1 in 5,000,\n", 2, 3, "split"),
        ("Title\r\n\r\nitem,weight,notes\r\na,1,\"x\r\ny\"\r\nb,-2,\r\n", 5, 2, "negative"),
        ("item,weight\na,NaN\n", 2, 2, "not a weight"),
        ("item,weight\na,1e999\n", 2, 2, "too large"),
        ("item,weight\na,#DIV/0!\n", 2, 2, "formula"),
        ("item,weight\n#N/A,1\n", 2, 1, "formula"),
        ("item,weight\n1.23457E+11,1\n", 2, 1, "rounded"),
        ("item,weight\na,1\nb,\n", 3, 2, "no weight"),
        ("item,weight\na,60%\nb,0.4\n", 3, 2, "alike"),
        ("item,weight\na,1\nb,2\n,3\n", 4, 1, "totals"),
        ("item,wieght\na,5\n", 1, 2, "weight_column"),
        ("item,weight,freq\na,1,2\n", 1, 3, "could be the weight"),
        ("item,weight,chance\na,3,75%\nb,1,25%\n", 2, 3, "shares of its weights"),
        ("item,count\na,1.5\n", 2, 2, "whole"),
        ("item,count\na,3-1\n", 2, 2, "swap"),
        ("item,min,max\na,3,1\n", 2, 2, "swap"),
        ("table,item\nlich,a\nLICH,b\n", 3, 1, "looks like `lich` of row 2"),
        ("table,item\nLich,a\nＬich.,b\n", 3, 1, "looks like"),
        ("item,type\na,weapon\n", 2, 2, "type_column"),
        ("boss,item\nlich,a\n,b\n", 3, 1, "fill_down"),
    ];
    for (file, row, column, cause) in cases {
        let error = refusal(file);
        assert_eq!((error.row(), &error.extras()["column"]), (Some(row), &json!(column)), "{file}: {error}");
        assert!(error.detail().contains(cause), "{file}: {error}");
    }
    assert_eq!(refusal("item,weight,notes\na,1,\"open\nb,2,\nc,3,\"shut\" it\n").row(), Some(2));
}

#[test]
fn a_cell_that_became_a_date_is_called_one() {
    let dates = [
        "3-Jan",
        "Jan-28",
        "1/3/2024",
        "2024-01-03",
        "2024-01-03 00:00:00",
        "03.01.2024",
        "01. Mär",
        "01/02",
        "1月3日",
    ];
    for (header, cell) in
        ["rate", "count", "weight"].into_iter().flat_map(|header| dates.map(|date| (header, date)))
    {
        assert!(
            refusal(format!("item,{header}\na,{cell}\n")).detail().contains("is a date"),
            "{header} {cell}"
        );
    }
    assert!(refusal("item,rate\na,45293\n").detail().contains("is a date"));
}

#[test]
fn what_is_ignored_or_doubtful_is_reported() {
    assert_eq!(codes(CLEAN), [""; 0]);
    assert_eq!(
        codes("item,weight,Notes\na,1,x\n#1 Fan,2,\nTotal,3,\n"),
        ["ignored_column", "skipped_row", "skipped_row"]
    );
    assert_eq!(codes("table,item\nlich,gems\ngems,Nothing\n"), ["item_named_nothing", "item_named_as_table"]);
    assert_eq!(codes("table,item\nBär,a\nBör,b\n"), [""; 0]);
    assert_eq!(codes("item,count\na,45294\nb,45000\n"), ["count_may_be_date"]);
    assert_eq!(codes(&format!("item\n{}", "nothing\n".repeat(500))).len(), 101);
    assert_eq!(tables("table,item\nt,#1 Fan\n")["t"]["entries"][0]["item"], "#1 Fan");
}

#[test]
fn a_sheet_with_too_many_columns_is_refused_for_that() {
    let refusal = refusal(format!("item,weight{}\nCup,1", ",note".repeat(20_000)));
    assert!(refusal.detail().contains("over 16384 cells"), "{refusal}");
}
