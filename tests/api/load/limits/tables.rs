//! What loot tables remember and say, and what goes with a roll.

use serde_json::{Value, json};

use super::{assert_limit, assert_states, assert_well, named, refusal_past, small_server};
use crate::support::example_table;

fn of_entries(entries: impl Iterator<Item = Value>) -> Value {
    json!({"table": {"entries": entries.collect::<Value>()}})
}

/// An entry whose different dice have this many characters. A comment is the quickest part to read.
fn with_long_dice(chars: usize) -> Value {
    let length =
        |index: usize| (chars - index * 5_000).min(5_000) + if index == 0 { chars % 5_000 } else { 0 };
    let dice = |index| format!("{:x<1$}", format!("d{} ", index + 2), length(index)).into();
    json!({"item": "Sword", "attributes": named(chars / 5_000, dice)})
}

#[test]
fn vars_attributes_and_labels() {
    let server = small_server(&[]);
    let language = |index: usize| format!("en-{index}");
    let labels = |count| (0..count).map(|index| (language(index), "Sword")).collect::<Value>();
    let attributes = |count| named(count, |_| 1.into());
    let tables: [&dyn Fn(usize) -> Value; 4] = [
        &|vars| json!({"vars": named(vars, |_| json!({}))}),
        &|count| json!({"entries": [{"item": "Sword", "attributes": attributes(count)}]}),
        &|count| json!({"labels": labels(count)}),
        &|count| json!({"glossary": (0..count).map(|index| (language(index), json!({}))).collect::<Value>()}),
    ];
    for table in tables {
        let refusal = refusal_past(&server, "/v1/loot", 100, |count| json!({"table": table(count)}));
        assert_states(&refusal, "invalid_value", "100");
    }
    let hundreds = |total: usize| (0..total).step_by(100).map(move |done| (total - done).min(100));
    assert_limit(&server, "/v1/loot", 100_000, |total| {
        of_entries(hundreds(total).map(|count| json!({"item": "Sword", "attributes": attributes(count)})))
    });
    assert_limit(&server, "/v1/loot", 100_000, |total| {
        of_entries(hundreds(total).map(|count| json!({"labels": labels(count)})))
    });
    let refusal = refusal_past(
        &server,
        "/v1/loot/odds",
        1_000_000_000_000,
        |copies| json!({"table": {"entries": [{"item": "Gold", "count": 1_000_000_000_000_u64}]}, "target": "Gold", "copies": copies}),
    );
    assert_states(&refusal, "invalid_value", "1000000000000");
    assert_well(&server);
}

#[test]
fn the_dice_of_tables() {
    let server = small_server(&[]);
    assert_limit(&server, "/v1/loot", 1_000, |dice| {
        of_entries((1..=dice).map(|sides| json!({"item": "Gold", "count": format!("d{sides}")})))
    });
    assert_limit(&server, "/v1/loot", 100_000, |chars| of_entries([with_long_dice(chars)].into_iter()));
    assert_limit(&server, "/v1/tables/import", 500_000, |chars| {
        named(
            10,
            |table| json!({"entries": [with_long_dice(if table == 0 { chars - 450_000 } else { 50_000 })]}),
        )
    });
    assert_well(&server);
}

#[test]
fn the_most_boxes_that_a_request_can_hold() {
    let server = small_server(&[]);
    let shared = json!({"stock": named(390_000, |_| json!({"a": 1}))});
    let reply = server.post("/v1/loot", &json!({"table": example_table("chest"), "shared": shared}));
    assert_eq!((reply.status, reply.text().matches(r#"{"a":1}"#).count()), (200, 390_000));
    assert_well(&server);
}

#[test]
fn what_goes_with_a_players_roll() {
    let server = small_server(&[]);
    server.put("/v1/tables/chest", &example_table("chest")).ok();
    assert_limit(
        &server,
        "/v1/players/ada/rolls",
        1_024,
        |bytes| json!({"table": "chest", "meta": {"a": "x".repeat(bytes - 8)}}),
    );
    let tags = named(1_000, |_| 1_000.into());
    let refusal = server.post("/v1/players/ada/commitments", &json!({"table": "chest", "tags": tags}));
    assert_states(&refusal, "limit_exceeded", "8192");
    assert_well(&server);
}
