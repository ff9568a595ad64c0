//! Tiles beside `fastnoise-lite`, `noise` and `quick-noise`: 512 × 512, frequency 0.01, FBm of 5 octaves.
//!
//! It measures each vector level that the machine has. `cargo bench --bench noise -- AVX2 Perlin` runs what has
//! all those words in its name, such as `graphs`. Instead, `-- threads` compares two threads with one, and
//! `-- check` compares about 100 million samples with `fastnoise-lite`, bit for bit.
//!
//! The ratio to `quick-noise` is fair only through `scripts/bench noise`, which lets it be inlined.

mod cases;
mod check;
mod graphs;
mod levels;
mod peers;
#[cfg(target_arch = "x86_64")]
mod quick;
mod threads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cases::{Case, SIDE};
use fearless_simd::Level;
use rollhouse::benchmarking::fill_tile;
use rollhouse::noise::{Noise, Tile};

const ROUNDS: usize = 5;
/// Within a round, a quick contender repeats for this long.
const TURN: Duration = Duration::from_millis(15);

/// Fills a tile.
type Contender<'a> = Box<dyn Fn(&mut [f32]) + 'a>;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if words == ["check"] {
        return check::run();
    }
    if words == ["threads"] {
        return threads::run();
    }
    let is_wanted = |name: String| words.iter().all(|word| name.contains(word));
    for (level_name, level) in levels::all() {
        let cases: Vec<_> = cases::all()
            .into_iter()
            .filter(|case| is_wanted(format!("{level_name} {}", case.name)))
            .collect();
        println!("\n### {level_name}");
        if !cases.is_empty() {
            println!(
                "\n| Case | Ours, ms | fastnoise-lite, ms | Ratio | Ratio to noise | Ratio to quick-noise |"
            );
            println!("| --- | ---: | ---: | ---: | ---: | ---: |");
        }
        cases.iter().for_each(|case| compare(case, level));
        if is_wanted(format!("{level_name} graphs")) {
            graphs::run(level);
        }
    }
}

/// Each one's best time in milliseconds, and its tile.
fn race<const N: usize>(contenders: [Option<Contender>; N]) -> ([f64; N], [Vec<f32>; N]) {
    let mut tiles = [(); N].map(|()| vec![0.0; SIDE * SIDE]);
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for ((contender, tile), best) in contenders.iter().zip(&mut tiles).zip(&mut best) {
            if let Some(fill) = contender {
                *best = best.min(quickest(|| fill(black_box(tile))));
            }
        }
    }
    (best, tiles)
}

fn compare(case: &Case, level: Level) {
    let ours: Contender = Box::new(|out| {
        fill_tile(&Tile::new(&Noise::new(&case.options).unwrap(), case.area).unwrap(), level, out);
    });
    let (best, tiles) = race([
        Some(ours),
        Some(peers::fastnoise_lite(case)),
        peers::noise(case),
        peers::quick_noise(case, level),
    ]);
    let same = tiles[0].iter().zip(&tiles[1]).all(|(ours, theirs)| ours.to_bits() == theirs.to_bits());
    assert!(same, "{}: the tile differs from fastnoise-lite's", case.name);
    let [ours, reference, noise, quick] = best;
    let beside = |peer: f64| if peer.is_finite() { format!("{:.2}", peer / ours) } else { "–".to_owned() };
    println!(
        "| {} | {ours:.2} | {reference:.1} | {:.1} | {} | {} |",
        case.name,
        reference / ours,
        beside(noise),
        beside(quick),
    );
}

/// The shortest of a turn's runs, in milliseconds.
fn quickest(mut work: impl FnMut()) -> f64 {
    let turn = Instant::now();
    let mut best = Duration::MAX;
    while best == Duration::MAX || turn.elapsed() < TURN {
        let start = Instant::now();
        work();
        best = best.min(start.elapsed());
    }
    best.as_secs_f64() * 1e3
}
