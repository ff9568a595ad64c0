//! Checks, rollable tables, macros and decks.

use serde_json::{Value, json};

use super::{assert_limit, assert_states, assert_well, named, refusal_past, small_server};

#[test]
fn checks() {
    let server = small_server(&[]);
    let limit = |limit, check: &dyn Fn(usize) -> Value| {
        assert_limit(&server, "/v1/dice/check", limit, |size| json!({"check": check(size)}));
    };
    let with_outputs = |outputs: Value| json!({"rolls": {"die": "d6"}, "outputs": outputs});
    let with_formula = |formula: String| with_outputs(json!({"result": formula}));
    let with_dice =
        |dice: Value| json!({"dice": dice, "rolls": {"die": "d{n0}"}, "outputs": {"result": "die"}});
    limit(64, &|rolls| json!({"rolls": named(rolls, |_| "d6".into()), "outputs": {"result": "n0"}}));
    limit(64, &|outputs| with_outputs(named(outputs, |_| "die".into())));
    limit(64, &|dice| with_dice(named(dice, |_| json!(["hit", ""]))));
    limit(1_000, &|faces| with_dice(json!({"n0": vec!["hit"; faces]})));
    limit(200, &|bytes| with_formula(format!("'{}'", "t".repeat(bytes))));
    limit(10_000, &|chars| with_formula(format!("{:chars$}", "1+".repeat(4_998) + "die")));
    limit(32, &|levels| with_formula(format!("{}die{}", "(".repeat(levels), ")".repeat(levels))));
    limit(1_000, &|texts| {
        let cases = |output| (1..texts).skip(output).step_by(4).map(|text| format!("die=={text},'{text}',"));
        with_outputs(named(4, |output| format!("if({}'other')", cases(output).collect::<String>()).into()))
    });
    assert_well(&server);
}

#[test]
fn rollable_tables_and_macros() {
    let server = small_server(&[]);
    assert_limit(
        &server,
        "/v1/dice",
        20_000,
        |tables| json!({"notation": "1t[n0]", "tables": named(tables, |_| json!({"Gold": 1}))}),
    );
    for kind in ["abilities", "macros"] {
        let refusal = refusal_past(
            &server,
            "/v1/dice/template",
            20_000,
            |names| json!({"text": "[[d6]]", kind: named(names, |_| "[[d6]]".into())}),
        );
        assert_states(&refusal, "invalid_value", "20000");
    }
    assert_well(&server);
}

#[test]
fn decks() {
    let server = small_server(&[]);
    let of_piles = |piles: Value| json!({"piles": piles, "actions": []});
    assert_limit(&server, "/v1/deck", 10_000, |cards| of_piles(json!({"draw": {"copies": {"Land": cards}}})));
    // Three piles are always there.
    assert_limit(&server, "/v1/deck", 256, |piles| of_piles(named(piles - 3, |_| json!({}))));
    assert_limit(&server, "/v1/deck", 256, |bytes| {
        of_piles(json!({"draw": {"cards": ["c".repeat(bytes - 2)]}}))
    });
    let piles = json!({"draw": {"copies": {"Land": 24, "Other": 36}}});
    assert_limit(
        &server,
        "/v1/deck",
        1_000,
        |actions| json!({"piles": piles, "actions": vec![json!({"op": "peek"}); actions]}),
    );
    assert_limit(
        &server,
        "/v1/deck/odds",
        32,
        |wants| json!({"piles": piles, "count": 7, "wants": vec![json!({"cards": ["Land"]}); wants]}),
    );
    assert_well(&server);
}
