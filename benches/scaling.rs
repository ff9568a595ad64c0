//! Ten times the input, through HTTP: how much more time and memory each linear job takes. Linux only.
//!
//! With `--once`, each request is sent only once, which shows quickly that all are accepted.

#[path = "../tests/api/support/mod.rs"]
#[allow(unused, reason = "the tests use the rest")]
mod support;

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use rust_xlsxwriter::Workbook;
use serde_json::{Value, json};

use self::support::{Server, example_table, with};

const RUNS: usize = 7;

/// A name, a route, the larger size, and the request for a size.
type Job<Body> = (&'static str, &'static str, usize, fn(usize) -> Body);

fn list(length: usize, element: impl Fn(usize) -> Value) -> Value {
    (0..length).map(element).collect()
}

fn weighted(items: usize) -> Value {
    list(items, |index| json!({"item": format!("item-{index}"), "weight": 1 + index % 97}))
}

/// An object whose names are `n0`, `n1` and so on.
fn named(length: usize, value: impl Fn(usize) -> Value) -> Value {
    (0..length).map(|index| (format!("n{index}"), value(index))).collect()
}

/// Weighted entries, each with these further fields.
fn entries_with(items: usize, fields: Value) -> Value {
    weighted(items).as_array().unwrap().iter().map(|entry| with(entry, fields.clone())).collect()
}

/// The side of a square of this area.
fn side(area: usize) -> usize {
    (area as f64).sqrt().round() as usize
}

const JOBS: [Job<Value>; 32] = [
    ("Normal draws", "POST /v1/normal", 1_000_000, |count| json!({"count": count})),
    ("Items shuffled", "POST /v1/shuffle", 1_000_000, |items| json!({"items": list(items, Value::from)})),
    ("Weights", "POST /v1/weighted", 100_000, |items| json!({"weights": weighted(items)})),
    (
        "Batch steps",
        "POST /v1/batch",
        10_000,
        |steps| json!({"steps": list(steps, |_| json!({"op": "int", "max": 6}))}),
    ),
    ("Dice rolls", "POST /v1/dice", 200_000, |count| json!({"notation": "4d6kh3", "count": count})),
    (
        "Inline rolls in a template",
        "POST /v1/dice/template",
        9_000,
        |rolls| json!({"text": "[[2d6+1]] ".repeat(rolls)}),
    ),
    (
        "Loot rolls",
        "POST /v1/loot",
        100_000,
        |count| json!({"table": example_table("chest"), "count": count}),
    ),
    (
        "Entries of a table rolled",
        "POST /v1/loot",
        100_000,
        |items| json!({"table": {"entries": weighted(items)}}),
    ),
    (
        "Entries of a table's odds",
        "POST /v1/loot/odds",
        100_000,
        |items| json!({"table": {"entries": weighted(items)}}),
    ),
    ("Entries published", "PUT /v1/tables/large", 100_000, |items| json!({"entries": weighted(items)})),
    (
        "Noise points",
        "POST /v1/noise/sample",
        300_000,
        |points| json!({"noise": {}, "points": list(points, |x| json!([x, 7]))}),
    ),
    (
        "Samples of a tile",
        "POST /v1/noise/tile",
        16_000_000,
        |area| json!({"noise": {}, "width": side(area), "height": side(area)}),
    ),
    (
        "Area of a Poisson disk",
        "POST /v1/poisson-disk",
        100_000,
        |area| json!({"width": side(area), "height": side(area), "radius": 1, "seed": 1}),
    ),
    (
        "Area of a cave",
        "POST /v1/maps/cave",
        1_000_000,
        |area| json!({"width": side(area), "height": side(area), "seed": 1}),
    ),
    (
        "Area of a dungeon",
        "POST /v1/maps/dungeon",
        1_000_000,
        |area| json!({"width": side(area), "height": side(area), "seed": 1}),
    ),
    (
        "Checks rolled",
        "POST /v1/dice/check",
        50_000,
        |count| json!({"count": count, "check": {"rolls": {"pool": "4d6"}, "outputs": {"best": "highest(pool)"}}}),
    ),
    ("Characters of a check's formulas", "POST /v1/dice/check", 640_000, |chars| {
        let outputs = named(64, |_| vec!["die"; chars / 256].join("+").into());
        json!({"check": {"rolls": {"die": "d6"}, "outputs": outputs}})
    }),
    ("Faces of named dice", "POST /v1/dice/check", 64_000, |faces| {
        let dice = named(64, |_| list(faces / 64, |face| format!("{face} hit").into()));
        let rolls = named(64, |die| format!("3d{{n{die}}}").into());
        json!({"check": {"dice": dice, "rolls": rolls, "outputs": {"hits": "n0.hit"}}})
    }),
    (
        "Items of a rollable table",
        "POST /v1/dice",
        100_000,
        |items| json!({"notation": "3t[loot]", "tables": {"loot": weighted(items)}}),
    ),
    (
        "Macros",
        "POST /v1/dice/template",
        20_000,
        |macros| json!({"text": "#n1", "macros": named(macros, |_| "[[2d6]]".into())}),
    ),
    ("Cards drawn from a deck", "POST /v1/deck", 10_000, |cards| {
        let pile = list(cards, |card| format!("card-{card}").into());
        json!({"piles": {"draw": {"shuffled": pile}}, "actions": [{"op": "draw", "count": cards}]})
    }),
    ("Entries that use a var", "POST /v1/loot", 50_000, |items| {
        let entries =
            entries_with(items, json!({"when": [{"name": "shards", "max": 9}], "add": {"shards": 1}}));
        json!({"table": {"vars": {"shards": {"max": 10}}, "entries": entries}})
    }),
    (
        "Entries with a limit",
        "POST /v1/loot",
        100_000,
        |items| json!({"table": {"entries": entries_with(items, json!({"limit": {}}))}}),
    ),
    (
        "Drops with attributes",
        "POST /v1/loot",
        20_000,
        |count| json!({"table": example_table("sword"), "count": count}),
    ),
    (
        "Entries published with labels",
        "PUT /v1/tables/large",
        50_000,
        |items| json!({"entries": entries_with(items, json!({"labels": {"de": "Ding", "fr": "Objet"}}))}),
    ),
    (
        "Items of a disclosure's page",
        "GET /v1/tables/large/disclosure?format=html",
        100_000,
        |items| json!({"entries": weighted(items)}),
    ),
    ("Entries of a table solved", "POST /v1/loot/solve", 10_000, |items| {
        let vary = json!({"field": "weight", "name": "item-0"});
        json!({"table": {"entries": weighted(items)}, "target": "item-0", "vary": vary, "want": {"mean": 30}})
    }),
    (
        "Counts of groups",
        "POST /v1/loot",
        100_000,
        |groups| json!({"table": example_table("chest"), "groups": named(groups, |_| json!({"limits": {"Crown": 1}}))}),
    ),
    ("Receipts verified", "POST /v1/fair/verify", 2_000, fair_rolls),
    ("Nodes of a graph", "POST /v1/noise/tile", 4_000, |nodes| {
        let distances = list(nodes, |x| json!({"distance": {"x": x, "y": 0}}));
        json!({"noise": {"min": distances}, "width": 64, "height": 64})
    }),
    ("Samples of a graph's tile", "POST /v1/noise/tile", 16_000_000, |area| {
        let graph =
            json!({"select": {"by": {"seed": 1}, "steps": [0], "values": [0, {"seed": 2}], "blend": 0.1}});
        json!({"noise": graph, "width": side(area), "height": side(area)})
    }),
    (
        "Area of an endless scatter",
        "POST /v1/poisson-disk",
        100_000,
        |area| json!({"width": side(area), "height": side(area), "radius": 1, "seed": 1, "endless": true}),
    ),
];

/// The inputs that are files.
const FILE_JOBS: [Job<Vec<u8>>; 3] = [
    ("Rows of a workbook", "POST /v1/tables/import?id=large", 100_000, |rows| workbook(1, rows)),
    ("Sheets of a workbook", "POST /v1/tables/import", 2_000, |sheets| workbook(sheets, 20)),
    (
        "Cells of a sheet with tables across",
        "POST /v1/tables/import?layout=tables_across",
        100_000,
        |cells| {
            let header: String = (0..100).map(|table| format!(",table-{table}")).collect();
            let rows = (0..cells / 100).map(|item| format!("item-{item}{}\n", ",7".repeat(100)));
            format!("item{header}\n{}", rows.collect::<String>()).into()
        },
    ),
];

fn workbook(sheets: usize, rows: usize) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for _ in 0..sheets {
        let sheet = workbook.add_worksheet().write_row(0, 0, ["item", "weight"]).unwrap();
        sheet.write_column(1, 0, (0..rows).map(|index| format!("item-{index}"))).unwrap();
        sheet.write_column(1, 1, (0..rows as u32).map(|index| 1 + index % 97)).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

/// A request to verify one player's fair rolls.
fn fair_rolls(count: usize) -> Value {
    let server = Server::start();
    let table = with(&example_table("chest"), json!({"public": true, "public_definition": true}));
    server.put("/v1/tables/chest", &table).ok();
    let receipts = list(count, |_| {
        let promise = server.post("/v1/players/ada/commitments", &json!({"table": "chest"})).ok();
        let roll = json!({"table": "chest", "commitment": promise["commitment"], "client_seed": "seed"});
        server.post("/v1/players/ada/rolls", &roll).ok()["receipt"].take()
    });
    let jwks = server.get("/.well-known/jwks.json").ok();
    json!({"receipts": receipts, "jwks": jwks, "tables": [{"chest": table}]})
}

/// The seconds of one request to a new server, and what it adds to the peak of memory. A GET has no body, and reads
/// the table that `body` holds.
fn run(line: &str, mut body: &[u8]) -> (f64, usize) {
    let server = Server::start();
    server.get("/healthz").ok();
    if line.starts_with("GET") {
        server.request("PUT", "/v1/tables/large").body(std::mem::take(&mut body)).send().ok();
        // This resets the peak.
        std::fs::write(format!("/proc/{}/clear_refs", server.pid()), "5").unwrap();
    }
    let head = format!("{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    let request = [head.as_bytes(), body].concat();
    let idle_bytes = server.memory_bytes("VmHWM");
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let started_at = Instant::now();
    let mut status = [0; 12];
    stream.write_all(&request).unwrap();
    stream.read_exact(&mut status).unwrap();
    assert!(&status == b"HTTP/1.1 200", "{line}: {}", std::io::read_to_string(stream).unwrap());
    // A client that kept the reply would spend longer on that than the server does on making it.
    std::io::copy(&mut BufReader::with_capacity(1 << 18, stream), &mut std::io::sink()).unwrap();
    (started_at.elapsed().as_secs_f64(), server.memory_bytes("VmHWM").saturating_sub(idle_bytes))
}

/// The least seconds, and the median of the bytes.
fn measure(line: &str, body: &[u8]) -> [f64; 2] {
    let count = if std::env::args().any(|argument| argument == "--once") { 1 } else { RUNS };
    let mut runs: Vec<_> = (0..count).map(|_| run(line, body)).collect();
    runs.sort_by_key(|&(_, bytes)| bytes);
    [runs.iter().map(|&(seconds, _)| seconds).fold(f64::INFINITY, f64::min), runs[count / 2].1 as f64]
}

fn report(name: &str, line: &str, size: usize, body: impl Fn(usize) -> Vec<u8>) {
    let [[seconds, bytes], tenth] = [size, size / 10].map(|size| measure(line, &body(size)));
    println!(
        "| {name} | {size} | {:.0} ms | {:.0} MiB | {:.1} | {:.1} |",
        seconds * 1e3,
        bytes / f64::from(1 << 20),
        seconds / tenth[0],
        bytes / tenth[1]
    );
}

fn main() {
    println!("| Input | Size | Time | Added memory | Times a tenth's time | Times its memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (name, line, size, request) in JOBS {
        report(name, line, size, |size| request(size).to_string().into());
    }
    for (name, line, size, file) in FILE_JOBS {
        report(name, line, size, file);
    }
}
