//! The time and the memory of an import, beside those of a tenth of its rows.
//!
//! Each import goes to a new server with its store in memory, and is timed from the request to the reply.
//! Memory is how far the server's peak resident size grows, which only Linux reports.

#[path = "../tests/api/support/mod.rs"]
#[allow(unused, reason = "the tests use the rest")]
mod support;

use std::time::Instant;

use support::Server;

const RUNS: usize = 5;

/// A file of this many entries, in tables of `per_table`. A sheet's rows of one table are scattered.
fn file(format: &str, rows: usize, per_table: usize) -> Vec<u8> {
    let tables = rows.div_ceil(per_table);
    let entries = |table: usize, entry: fn(usize, usize) -> String| -> Vec<String> {
        (table..rows).step_by(tables).map(|row| entry(row, 1 + row % 97)).collect()
    };
    let table = |table: usize| match format {
        "json" => {
            let entries =
                entries(table, |row, weight| format!(r#"{{"item": "item {row}", "weight": {weight}}}"#));
            format!(r#""t{table}": {{"entries": [{}]}}"#, entries.join(",\n"))
        }
        "yaml" => {
            let entries =
                entries(table, |row, weight| format!("  - item: item {row}\n    weight: {weight}\n"));
            format!("t{table}:\n  entries:\n{}", entries.concat())
        }
        _ => {
            let entries =
                entries(table, |row, weight| format!("{{item = 'item {row}', weight = {weight}}},\n"));
            format!("[t{table}]\nentries = [\n{}]\n", entries.concat())
        }
    };
    let header = ["Table", "Item", "Weight", "Quantity"].map(String::from);
    let row = |row: usize| {
        [format!("t{}", row % tables), format!("item {row}"), (1 + row % 97).to_string(), "1-3".into()]
    };
    let sheet = [header].into_iter().chain((0..rows).map(row));
    match format {
        "csv" => sheet.map(|cells| cells.join(",") + "\n").collect::<String>().into(),
        "numbered" => {
            let header: String = (0..per_table).map(|slot| format!(",item{slot},weight{slot}")).collect();
            let row = |table: usize| {
                format!(
                    "t{table}{}\n",
                    entries(table, |row, weight| format!(",item {row},{weight}")).concat()
                )
            };
            format!("table{header}\n{}", (0..tables).map(row).collect::<String>()).into()
        }
        "xlsx" => {
            let mut workbook = rust_xlsxwriter::Workbook::new();
            workbook.add_worksheet().write_row_matrix(0, 0, sheet).unwrap();
            workbook.save_to_buffer().unwrap()
        }
        "json" => format!("{{{}}}", (0..tables).map(table).collect::<Vec<_>>().join(",\n")).into(),
        _ => (0..tables).map(table).collect::<String>().into(),
    }
}

/// Milliseconds and mebibytes.
fn measure(format: &str, file: &[u8]) -> [f64; 2] {
    let server = Server::start();
    let path = format!("/v1/tables/import?format={}", format.replace("numbered", "csv"));
    // A first small import pays for the connection and for loading the code.
    let import = |file: Vec<u8>| assert_eq!(server.request("POST", &path).body(file).send().status, 200);
    import(self::file(format, 1, 1));
    server.delete("/v1/tables/t0");
    let before = server.memory_bytes("VmHWM");
    let body = file.to_owned();
    let start = Instant::now();
    import(body);
    [start.elapsed().as_secs_f64() * 1e3, (server.memory_bytes("VmHWM") - before) as f64 / f64::from(1 << 20)]
}

fn main() {
    println!("| Case | Ten times the rows | The rows | Ratio |\n| --- | --- | --- | --- |");
    let cases = [
        ("csv", 10_000, 100_000),
        ("csv", 10_000, 10),
        ("numbered", 10_000, 10),
        ("xlsx", 10_000, 100),
        ("json", 10_000, 100),
        ("yaml", 10_000, 100),
        ("toml", 3_000, 100),
    ];
    for (format, rows, per_table) in cases {
        let files = [10 * rows, rows].map(|rows| file(format, rows, per_table));
        let mut best = [[f64::NAN; 2]; 2];
        for _ in 0..RUNS {
            for (best, file) in best.iter_mut().zip(&files) {
                let [time, memory] = measure(format, file);
                *best = [time.min(best[0]), memory.min(best[1])];
            }
        }
        let shape = if per_table > rows { "one table".to_owned() } else { format!("tables of {per_table}") };
        for (figure, (name, unit)) in [("time", "ms"), ("memory", "MiB")].into_iter().enumerate() {
            let [large, small] = best.map(|best| best[figure]);
            let ratio = large / small;
            println!(
                "| {format}, {rows} rows in {shape}: {name} | {large:.1} {unit} | {small:.1} {unit} | {ratio:.1} |"
            );
        }
    }
}
