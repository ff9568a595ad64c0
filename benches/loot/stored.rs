//! Picks from stored tables, through a server.

use serde_json::{Value, json};

use super::support::Server;
use super::{compare_picks, quickest};

pub fn compare([large, small]: &[Value; 2], pity: &str) {
    let server = Server::start();
    server.post("/v1/tables/import", &json!({"large": large, "small": small})).ok();
    for (case, requests, count) in [("200,000 a request", 1, 200_000), ("one a request", 500, 1)] {
        let roll = |id: &str| {
            let body = json!({"table": id, "count": count, "pity": {}});
            (0..requests).for_each(|_| assert_eq!(server.post("/v1/loot", &body).status, 200));
        };
        let seconds = quickest([&|| roll("large"), &|| roll("small")]);
        compare_picks(&format!("a pick from a stored table, {case}{pity}"), seconds, requests * count);
    }
}
