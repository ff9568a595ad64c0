//! Exact odds beside icepool, and rolling beside @dice-roller/rpg-dice-roller. It needs Python and Node.
//!
//! `cargo bench --bench dice -- NOTATION…` instead times the odds of those notations, or their refusal.

mod formulas;
mod peers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use rollhouse::Generator;
use rollhouse::dice::Notation;

const ROUNDS: usize = 5;
/// Within a round, a quick job repeats for this long.
const TURN: Duration = Duration::from_millis(100);

/// The allocator that the server runs with.
#[cfg(feature = "server")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let notations: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if !notations.is_empty() {
        return notations.iter().for_each(|notation| time_odds(notation));
    }
    peers::install();
    println!("| Case | Ours | Peer | Ratio |");
    println!("| --- | ---: | ---: | ---: |");
    ["100d6", "20d10kh5", "50d20kh10"].into_iter().for_each(compare_odds);
    mean("100d100kh50").expect("it is within the budget");
    let seconds = quickest(|| drop(black_box(mean("100d100kh50"))));
    println!("| odds of `100d100kh50` | {} | not run | |", shown(seconds));
    compare_rolling("a sheet formula", formulas::SHEET);
    compare_rolling("a short formula", formulas::SHORT);
}

fn mean(notation: &str) -> rollhouse::Result<f64> {
    Notation::parse(black_box(notation))?.odds().map(|odds| odds.mean)
}

fn compare_odds(notation: &str) {
    let mut ours = f64::INFINITY;
    let mut peer = f64::INFINITY;
    for _ in 0..ROUNDS {
        let (seconds, expected) = peers::icepool(notation);
        assert!((mean(notation).unwrap() - expected).abs() < 1e-9, "{notation}: the means differ");
        peer = peer.min(seconds);
        ours = ours.min(quickest(|| drop(black_box(mean(notation)))));
    }
    row(&format!("odds of `{notation}`, beside icepool"), ours, peer);
}

fn compare_rolling(what: &str, mix: formulas::Mix) {
    // A pass then lasts about as long as the peer's, so a busy machine disturbs both alike.
    const REPEATS: usize = 4_000;
    let mut generator = Generator::from_seed(1);
    let mut pass = || {
        for (formula, _) in mix.iter().cycle().take(REPEATS * mix.len()) {
            black_box(Notation::parse(black_box(formula)).unwrap().roll(&mut generator).unwrap().text());
        }
    };
    let mut ours = f64::INFINITY;
    let mut peer = f64::INFINITY;
    for _ in 0..ROUNDS {
        peer = peer.min(peers::rpg_dice_roller(&mix.iter().map(|formula| formula.1).collect::<Vec<_>>()));
        ours = ours.min(quickest(&mut pass) / (REPEATS * mix.len()) as f64);
    }
    row(&format!("parse, roll and print {what}, beside rpg-dice-roller"), ours, peer);
}

fn time_odds(notation: &str) {
    let start = Instant::now();
    let outcome = mean(notation).map_or_else(|error| error.to_string(), |mean| format!("mean {mean}"));
    println!("{:>10}  {notation:.60}: {outcome:.70}", shown(start.elapsed().as_secs_f64()));
}

/// The seconds of the quickest run.
fn quickest(mut job: impl FnMut()) -> f64 {
    let turn = Instant::now();
    let mut best = f64::INFINITY;
    while turn.elapsed() < TURN {
        let start = Instant::now();
        job();
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

fn row(case: &str, ours: f64, peer: f64) {
    println!("| {case} | {} | {} | {:.0} |", shown(ours), shown(peer), peer / ours);
}

fn shown(seconds: f64) -> String {
    if seconds < 1e-3 { format!("{:.2} µs", seconds * 1e6) } else { format!("{:.2} ms", seconds * 1e3) }
}
