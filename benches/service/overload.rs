//! How long a dice roll takes while costly requests flood the server.

use crate::dice::REQUEST;
use crate::support::{Server, at_once};
use crate::{medians, wrk};

/// Together they are more than the workers' queue holds.
const CONNECTIONS_PER_FLOOD: u32 = 64;
const PROBE_CONNECTIONS: u32 = 8;
const COSTLY: [(&str, &str); 3] = [
    ("/v1/dice/odds", r#"{"notation":"100d100kh50"}"#),
    ("/v1/maps/cave", r#"{"width":400,"height":400}"#),
    (
        "/v1/noise/tile",
        r#"{"noise":{"type":"Cellular","fractal":"FBm","octaves":8},"width":2048,"height":2048,"z":0}"#,
    ),
];

/// The p99 of a few connections' dice rolls beside the floods, and how many of those were shed.
fn probe(server: &Server, floods: [(&str, &str); 3]) -> (f64, f64) {
    let measured = at_once(floods.len() + 1, |index| match floods.get(index) {
        Some((path, body)) => wrk::load(&server.url(path), CONNECTIONS_PER_FLOOD, wrk::SECONDS + 2, &[body]),
        None => {
            std::thread::sleep(std::time::Duration::from_secs(1));
            wrk::clean_load(&server.url("/v1/dice"), PROBE_CONNECTIONS, &[REQUEST])
        }
    });
    (measured[floods.len()].p99_microseconds, measured.iter().map(|side| side.failures).sum())
}

pub fn run() {
    let flooded = || {
        let (p99, shed) = probe(&Server::start(), COSTLY);
        assert!(shed > 0.0, "the flood did not fill the server");
        p99
    };
    let [flooded, alone] = medians([&flooded, &|| probe(&Server::start(), [("/v1/dice", REQUEST); 3]).0]);
    println!(
        "| p99 of a dice roll beside a flood of odds, maps and tiles | {:.2} ms | beside as many dice rolls: {:.2} ms | {:.2} |",
        flooded / 1e3,
        alone / 1e3,
        flooded / alone
    );
}
