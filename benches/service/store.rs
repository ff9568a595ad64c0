//! Players' rolls, each with an idempotency key and a durable commit.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::support::{Database, Postgres, Server, example_table, output_of, postgres::program, project_file};
use crate::{medians, print_rates, wrk};

const CONNECTIONS: u32 = 64;
const PLAYERS: u32 = 10_000;
const FULL_ROWS: f64 = 1e6;

pub fn postgres_database() -> Database {
    Database::Postgres(Postgres::start(16))
}

pub fn server(database: &Database, flags: &[&str]) -> Server {
    let server = Server::with(&[&["--database", &database.url()], flags].concat());
    server.put("/v1/tables/chest", &example_table("chest")).ok();
    server
}

pub fn roll(server: &Server, players: u32) -> wrk::Measured {
    load(server, players, "plain")
}

fn load(server: &Server, players: u32, kind: &str) -> wrk::Measured {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let prefix = format!("order-{}", RUNS.fetch_add(1, Relaxed));
    wrk::clean_load(
        &server.url("/"),
        CONNECTIONS,
        &[r#"{"table":"chest"}"#, &players.to_string(), &prefix, kind],
    )
}

/// A fair roll is two requests: its commitment, and the roll.
pub fn fair() {
    for (name, database) in [("SQLite", Database::sqlite as fn() -> _), ("PostgreSQL", postgres_database)] {
        let database = database();
        let server = server(&database, &[]);
        let [fair, plain] = medians([&|| load(&server, PLAYERS, "fair").per_second / 2.0, &|| {
            roll(&server, PLAYERS).per_second
        }]);
        print_rates(&format!("Committed and signed rolls on {name}"), fair, "plain rolls", plain);
    }
}

pub fn sqlite() {
    let on_empty = |flags: &[&str]| roll(&server(&Database::sqlite(), flags), PLAYERS).per_second;
    let database = Database::sqlite();
    let full = server(&database, &[]);
    let mut rows = 0.0;
    while rows < FULL_ROWS {
        rows += roll(&full, PLAYERS).requests;
    }
    let [empty, single, full] = medians([&|| on_empty(&[]), &|| on_empty(&["--commit-batch", "1"]), &|| {
        roll(&full, PLAYERS).per_second
    }]);
    print_rates("Rolls on SQLite, 10,000 players", empty, "a transaction per request", single);
    print_rates("The same, from a million ledger rows", full, "from empty", empty);
}

fn pgbench(postgres: &Postgres, players: u32) -> f64 {
    let mut pgbench = Command::new(program("pgbench"));
    pgbench.args([
        "--no-vacuum",
        "--protocol=prepared",
        "--jobs=1",
        &format!("--client={CONNECTIONS}"),
        &format!("--time={}", wrk::SECONDS),
    ]);
    pgbench
        .arg(format!("--define=players={players}"))
        .arg("--file")
        .arg(project_file("benches/service/usual-roll.sql"));
    let output = output_of(pgbench.arg(postgres.url()));
    output.split("tps = ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok()).unwrap()
}

pub fn postgres() {
    let database = postgres_database();
    database.execute(&format!(
        "CREATE TABLE usual_players (id int PRIMARY KEY, pity int NOT NULL);
        CREATE TABLE usual_ledger (id bigserial PRIMARY KEY, player int, key bigint, reply text, UNIQUE (player, key));
        INSERT INTO usual_players SELECT id, 0 FROM generate_series(1, {PLAYERS}) id; ANALYZE usual_players"
    ));
    let ours = server(&database, &[]);
    for (case, players) in [("Rolls on PostgreSQL, 10,000 players", PLAYERS), ("The same, one player", 1)] {
        let [ours, usual] =
            medians([&|| roll(&ours, players).per_second, &|| pgbench(database.server(), players)]);
        print_rates(case, ours, "pgbench, a transaction per roll", usual);
    }
}
