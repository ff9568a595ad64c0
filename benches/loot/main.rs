//! Exact odds beside rolling and beside Python's tools, and picks from a large table beside a small one.
//!
//! `cargo bench --bench loot -- hard` instead times the odds of tables near or past the budget.

mod hard;
mod peers;
mod stored;
#[path = "../../tests/api/support/mod.rs"]
#[allow(unused, reason = "the tests use the rest")]
mod support;

use std::hint::black_box;
use std::time::Instant;

use rollhouse::loot::{Counters, Definition, Question, Table, Tags};
use rollhouse::{Budget, Generator};
use serde_json::{Value, json};

const ROUNDS: usize = 7;
const ROLLS: u64 = 1_000_000;

fn main() {
    if std::env::args().any(|argument| argument == "hard") {
        return hard::run();
    }
    println!("| Case | Ours | Peer | Ratio |");
    println!("| --- | ---: | ---: | ---: |");
    let banner = compile(&serde_json::from_str(include_str!("../../examples/tables/banner.json")).unwrap());
    let question = question("Featured Hero");
    let [odds, rolls] =
        quickest([&|| assert!(banner.odds(&question).unwrap().notes.is_empty()), &|| roll(&banner)]);
    let case = "the banner's odds, all items and a target, beside a million rolls of it";
    println!("| {case} | {:.2} ms | {:.0} ms | {:.3} |", odds * 1e3, rolls * 1e3, odds / rolls);
    peers::compare();
    for has_pity in [false, true] {
        let definitions = [100_000, 100].map(|size| numbered(size, has_pity));
        let [large, small] = definitions.each_ref().map(compile);
        // With no reply to write, this shows the three cache misses of a large table at their largest.
        let pity = if has_pity { ", with a pity rule" } else { "" };
        compare_picks(
            &format!("a pick in the library{pity}"),
            quickest([&|| roll(&large), &|| roll(&small)]),
            ROLLS,
        );
        stored::compare(&definitions, pity);
    }
}

fn compile(table: &Value) -> Table {
    Table::new(&Definition::from_json(&table.to_string()).unwrap()).unwrap()
}

fn question(target: &str) -> Question {
    let mut question = Question::default();
    question.target.push(target.into());
    question
}

/// The weights differ so little that picks reach all over the table, and its size shows in the caches.
fn numbered(size: usize, has_pity: bool) -> Value {
    let entries: Value = (0..size)
        .map(|index| json!({"item": format!("item-{index:06}"), "weight": 10 + index % 7}))
        .collect();
    let pity = if has_pity { json!([{"item": "item-000000", "after": 90}]) } else { json!([]) };
    json!({"entries": entries, "pity": pity})
}

fn roll(table: &Table) {
    let mut generator = Generator::from_seed(1);
    let mut player = Counters::default();
    let tags = Tags::default();
    let mut budget = Budget::new(u64::MAX);
    for _ in 0..ROLLS {
        black_box(table.roll(&mut generator, Some(&mut player), &tags, &mut budget).unwrap());
    }
}

fn compare_picks(case: &str, seconds: [f64; 2], picks: u64) {
    let [large, small] = seconds.map(|seconds| seconds * 1e9 / picks as f64);
    println!("| {case}: 100,000 entries beside 100 | {large:.0} ns | {small:.0} ns | {:.2} |", large / small);
}

/// The best time of each job in seconds. They take turns, so that a busy moment slows both.
fn quickest<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}
