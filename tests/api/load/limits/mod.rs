//! Each limit, at its value and one past it.

mod disclosures;
mod tables;
mod tabletop;

use serde_json::{Value, json};

use super::{Connection, assert_well, small_server};
use crate::support::{Reply, Server, example_table};

/// `request(limit)` succeeds, and `request(limit + 1)` is refused with the limit's figure.
#[track_caller]
fn assert_limit(server: &Server, path: &str, limit: usize, request: impl Fn(usize) -> Value) {
    assert_states(&refusal_past(server, path, limit, request), "limit_exceeded", &limit.to_string());
}

/// The reply to `request(limit + 1)`, after `request(limit)` has succeeded.
#[track_caller]
fn refusal_past(server: &Server, path: &str, limit: usize, request: impl Fn(usize) -> Value) -> Reply {
    let at = server.post(path, &request(limit));
    assert_eq!(at.status, 200, "{:.300}", at.text());
    server.post(path, &request(limit + 1))
}

#[track_caller]
fn assert_states(refusal: &Reply, code: &str, figure: &str) {
    let problem = refusal.refused(422, code);
    let mut words = problem["detail"].as_str().unwrap().split([' ', ';', ',']);
    assert!(words.any(|word| word == figure), "{problem} does not state {figure}");
}

fn nested(levels: usize, core: Value, wrap: impl Fn(Value) -> Value) -> Value {
    (1..levels).fold(core, |inner, _| wrap(inner))
}

/// An object whose names are `n0`, `n1` and so on.
fn named(length: usize, value: impl Fn(usize) -> Value) -> Value {
    (0..length).map(|index| (format!("n{index}"), value(index))).collect()
}

#[test]
fn bodies() {
    let server = small_server(&[]);
    let padded = |bytes: usize| {
        let body = r#"{"max":6}"#.to_owned() + &" ".repeat(bytes - 9);
        server.request("POST", "/v1/int").body(body).send()
    };
    padded(8 << 20).ok();
    padded((8 << 20) + 1).refused(413, "body_too_large");
    assert_limit(
        &server,
        "/v1/pick",
        64,
        |levels| json!({"items": nested(levels - 1, json!([1]), |inner| json!([inner]))}),
    );
    assert_limit(&server, "/v1/pick", 400_000, |objects| json!({"items": vec![json!({}); objects - 1]}));
    assert_well(&server);
}

#[test]
fn values() {
    let server = small_server(&[]);
    assert_limit(&server, "/v1/int", 1_000_000, |count| json!({"max": 6, "count": count}));
    assert_limit(&server, "/v1/shuffle", 1_000_000, |items| json!({"items": vec![0; items]}));
    assert_limit(
        &server,
        "/v1/batch",
        1_000_000,
        |values| json!({"steps": [{"op": "bool", "count": 400_000}, {"op": "bool", "count": values - 400_000}]}),
    );
    assert_limit(&server, "/v1/batch", 10_000, |steps| json!({"steps": vec![json!({"op": "bool"}); steps]}));
    assert_limit(
        &server,
        "/v1/batch",
        16,
        |steps| json!({"steps": vec![json!({"op": "prd", "chance": 0.005}); steps]}),
    );
    assert_limit(&server, "/v1/poisson", 1_000_000_000, |mean| json!({"mean": mean}));
    assert_well(&server);
}

#[test]
fn dice() {
    let server = small_server(&[]);
    let notation = |text: String| json!({"notation": text});
    assert_limit(&server, "/v1/dice", 1_000, |dice| notation(format!("{dice}d6")));
    assert_limit(&server, "/v1/dice", 1_000_000, |sides| notation(format!("d{sides}")));
    assert_limit(&server, "/v1/dice", 10_000, |length| notation(format!("d6[{}]", "é".repeat(length - 4))));
    assert_limit(&server, "/v1/dice", 64, |levels| {
        notation(format!("{}d6{}", "(".repeat(levels), ")".repeat(levels)))
    });
    let refusal =
        refusal_past(&server, "/v1/dice", 1_000, |count| json!({"notation": "1000d6", "count": count}));
    assert_states(&refusal, "limit_exceeded", "1000000");
    assert_limit(
        &server,
        "/v1/dice/template",
        100_000,
        |length| json!({"text": "[[d6]]@{a}@{b}", "attributes": {"a": "x".repeat(50_000), "b": "x".repeat(length - 50_006)}}),
    );
    assert_well(&server);
}

#[test]
fn loot() {
    let server = small_server(&[]);
    let gold = json!({"entries": [{"item": "Gold"}]});
    assert_limit(
        &server,
        "/v1/loot",
        100_000,
        |entries| json!({"table": {"entries": (0..entries).map(|item| json!({"item": item})).collect::<Value>()}}),
    );
    assert_limit(
        &server,
        "/v1/loot",
        10_000,
        |rolls| json!({"table": {"rolls": rolls, "entries": gold["entries"]}}),
    );
    assert_limit(
        &server,
        "/v1/loot",
        16,
        |levels| json!({"table": nested(levels, gold.clone(), |inner| json!({"entries": [{"table": inner}]}))}),
    );
    let trillion = nested(4, gold.clone(), |inner| json!({"rolls": 10_000, "entries": [{"table": inner}]}));
    assert_states(&server.post("/v1/loot", &json!({"table": trillion})), "limit_exceeded", "1000000");
    server.put("/v1/tables/chest", &example_table("chest")).ok();
    assert_limit(&server, "/v1/players/ada/rolls", 1_000, |count| json!({"table": "chest", "count": count}));
    let roll_for =
        |bytes| server.post(&format!("/v1/players/{}/rolls", "p".repeat(bytes)), &json!({"table": "chest"}));
    assert_eq!((roll_for(256).status, roll_for(257).status), (200, 422));
    assert_well(&server);
}

#[test]
fn worlds() {
    let server = small_server(&[]);
    let tile = |samples: usize| json!({"noise": {}, "width": samples, "height": 1});
    assert!(!Connection::posting(&server, "/v1/noise/tile", &tile(1 << 24)).was_shed());
    assert_states(&server.post("/v1/noise/tile", &tile((1 << 24) + 1)), "limit_exceeded", "16777216");
    let refusal = refusal_past(
        &server,
        "/v1/noise/sample",
        16,
        |octaves| json!({"noise": {"fractal": "FBm", "octaves": octaves}, "points": [[1, 2]]}),
    );
    assert_states(&refusal, "invalid_value", "16");
    let refusal = refusal_past(
        &server,
        "/v1/noise/sample",
        1 << 30,
        |x| json!({"noise": {"type": "Perlin", "frequency": 1}, "points": [[x, 0]]}),
    );
    assert_states(&refusal, "limit_exceeded", "±1.074e9");
    // A cell's side is radius / √2.
    let refusal = refusal_past(
        &server,
        "/v1/poisson-disk",
        4_096,
        |columns| json!({"width": columns as f64 - 0.5, "height": 4_095.5, "radius": 2f64.sqrt(), "limit": 100}),
    );
    assert_states(&refusal, "limit_exceeded", "16777216");
    assert_limit(
        &server,
        "/v1/poisson-disk",
        1_000,
        |attempts| json!({"width": 20, "height": 20, "radius": 5, "attempts": attempts}),
    );
    assert_limit(&server, "/v1/maps/cave", 1_024, |width| json!({"width": width, "height": 30, "seed": 1}));
    assert_well(&server);
}

#[test]
fn graphs_and_endless_scatters() {
    let server = small_server(&[]);
    let sample = "/v1/noise/sample";
    let at_a_point = |graph: Value| json!({"noise": graph, "points": [[1, 2]]});
    let sum = |nodes: usize| json!({"add": Vec::from_iter(1..nodes)});
    assert_limit(&server, sample, 4_096, |nodes| at_a_point(sum(nodes)));
    assert_limit(&server, sample, 20, |levels| {
        at_a_point(nested(levels, json!({}), |inner| json!({"abs": inner})))
    });
    assert_limit(&server, sample, 64, |noises| {
        at_a_point(json!({"add": (0..noises).map(|seed| json!({"seed": seed})).collect::<Value>()}))
    });
    let costly = server.post(sample, &json!({"noise": sum(4_001), "points": vec![[1, 2]; 50_001]}));
    assert_states(&costly, "limit_exceeded", "50000");
    let coloured = |colours| json!({"noise": {}, "width": 8, "height": 8, "format": "png", "colours": vec!["16407c"; colours]});
    assert_states(&refusal_past(&server, "/v1/noise/tile", 256, coloured), "invalid_value", "256");
    let far = |end: usize| json!({"endless": true, "radius": 1, "x": end - 8, "width": 8, "height": 8});
    assert_states(&refusal_past(&server, "/v1/poisson-disk", 1 << 44, far), "limit_exceeded", "±1.759e13");
    assert_well(&server);
}
