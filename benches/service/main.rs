//! The service through HTTP, beside its peers. Arguments choose among the parts that `main` lists.
//! It needs wrk, Node and PostgreSQL, which `scripts/bench` sets up.

mod dice;
mod feed;
mod history;
mod neighbours;
mod overload;
mod store;
#[path = "../../tests/api/support/mod.rs"]
#[allow(unused, reason = "the tests use the rest")]
mod support;
mod wrk;

/// The same as the server's, so that the bare handler differs from it only by its work.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if chosen == [dice::BARE_SERVER] {
        return dice::serve_bare();
    }
    println!("| Case | Ours | Peer | Ratio |\n| --- | --- | --- | --- |");
    let parts: [(&str, fn()); 11] = [
        ("dice", dice::run),
        ("overload", overload::run),
        ("sqlite", store::sqlite),
        ("postgres", store::postgres),
        ("fair", store::fair),
        ("sqlite-history", history::on_sqlite),
        ("postgres-history", history::on_postgres),
        ("sqlite-feed", feed::on_sqlite),
        ("postgres-feed", feed::on_postgres),
        ("sqlite-neighbours", neighbours::on_sqlite),
        ("postgres-neighbours", neighbours::on_postgres),
    ];
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run();
        }
    }
}

/// Runs the sides in turn three times, so that a slow spell of the machine falls on all, and gives their medians.
fn medians<const SIDES: usize>(sides: [&dyn Fn() -> f64; SIDES]) -> [f64; SIDES] {
    let rounds = [(); 3].map(|()| sides.map(|side| side()));
    std::array::from_fn(|side| {
        let mut figures = rounds.map(|round| round[side]);
        figures.sort_by(f64::total_cmp);
        figures[1]
    })
}

fn print_rates(case: &str, ours: f64, peer: &str, theirs: f64) {
    println!("| {case} | {ours:.0}/s | {peer}: {theirs:.0}/s | {:.2} |", ours / theirs);
}
