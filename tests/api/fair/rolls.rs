//! Commitments and receipts, on both stores.

use serde_json::{Value, json};

use super::{
    Proof, banner, changed, commit, committed, new_seed, payload, pool, replicas, send, send_with_key,
    sha256, ten_pull, text, with_banner,
};
use crate::support::{Database, Server, at_once, output_of, rollhouse, with};

on_both_stores!(
    receipts_form_a_chain_across_replicas_and_a_crash,
    whatever_changed_is_named_and_nothing_rolls,
    a_secret_rolls_once_and_a_retry_gets_its_receipt,
    asking_again_gives_the_same_secret_and_stores_nothing,
    a_refusal_after_the_first_draw_spends_the_secret,
    an_unspent_secret_is_nowhere_and_goes_with_the_player,
    a_heavy_roll_is_fair_too,
);

fn rows(server: &Server) -> Vec<Value> {
    server.get("/v1/players/ada/rolls").ok()["items"].as_array().unwrap().clone()
}

fn set_pity(server: &Server, key: &str, value: u64) {
    let adjustment = json!({"set": {"pity": {key: value}}, "reason": "a test"});
    server.request("PATCH", "/v1/players/ada/counters").json(&adjustment).send().ok();
}

fn receipts_form_a_chain_across_replicas_and_a_crash(database: &Database) {
    let [first, second] = replicas(database);
    set_pity(&first, "of another table", 7);
    let mut proof = Proof::default();
    let receipt = proof.roll(&first, &ten_pull());
    assert_eq!(receipt["counters_before"], json!({"pity": {}, "stock": {}}));

    let attempt = with(&commit(&first, &ten_pull()), json!({"meta": {"paid": 5}}));
    drop(first);
    let reply = send(&second, &attempt).ok();
    let receipt = proof.add(&second, attempt, &reply);
    assert_eq!((&receipt["id"], &receipt["results"]), (&reply["id"], &reply["results"]));
    assert_eq!(
        (&receipt["sequence"], text(&receipt["previous_hash"])),
        (&json!(2), sha256(&proof.receipts[0]))
    );
    proof.assert_finds(&[]);

    let path = format!("/v1/rolls/{}", text(&reply["id"]));
    let row = second.get(&path).ok();
    assert_eq!(
        (&row["receipt"], &row["meta"]["paid"], row.get("seeded")),
        (&reply["receipt"], &json!(5), None)
    );
    assert_eq!(rows(&second)[0]["receipt"], reply["receipt"]);
    assert_eq!(second.post(&format!("{path}/replay"), &json!({})).ok()["matches"], true);

    assert!(send(&second, &json!({"table": "pool"})).ok().get("receipt").is_none());
    proof.roll(&second, &json!({"table": "pool"}));
    proof.assert_finds(&[]);
    set_pity(&second, "relic", 39);
    assert_eq!(proof.roll(&second, &ten_pull())["results"][0]["drops"][0]["item"], "relic");
    assert!(proof.assert_finds(&["4 counters_moved not_proven"]).contains("after roll 2 to 39"));
}

fn whatever_changed_is_named_and_nothing_rolls(database: &Database) {
    let [first, second] = replicas(database);
    let attempt = commit(&first, &ten_pull());
    for (field, value) in [
        ("table", json!("pool")),
        ("count", json!(9)),
        ("merge", json!(true)),
        ("tags", json!({"luck": 1})),
        ("group", json!("raid")),
    ] {
        assert_eq!(changed(&send(&second, &with(&attempt, json!({field: value})))), json!([field]));
    }
    assert_eq!(changed(&second.post("/v1/players/bo/rolls", &attempt)), json!(["player"]));
    assert!(rows(&first).is_empty());

    set_pity(&first, "relic", 3);
    assert_eq!(changed(&send(&second, &attempt)), json!(["counters"]));
    first.put("/v1/tables/pool", &with(&pool(), json!({"rolls": 2}))).ok();
    assert_eq!(changed(&send(&second, &attempt)), json!(["revision", "counters"]));
    assert_eq!(rows(&first).len(), 1);

    let again = commit(&first, &ten_pull());
    assert_eq!(committed(&again)["secret_hash"], committed(&attempt)["secret_hash"]);
    set_pity(&first, "of another table", 3);
    send(&second, &again).ok();
}

fn a_secret_rolls_once_and_a_retry_gets_its_receipt(database: &Database) {
    let servers = replicas(database);
    let requests = [ten_pull(), json!({"table": "pool"})];
    let attempts = at_once(12, |index| commit(&servers[index % 2], &requests[index / 6]));
    let replies =
        at_once(12, |index| send_with_key(&servers[index % 2], &attempts[index], &index.to_string()));
    let winner = replies.iter().position(|reply| reply.status == 200).unwrap();
    for (index, reply) in replies.iter().enumerate().filter(|&(index, _)| index != winner) {
        assert_eq!(committed(&attempts[index])["secret_hash"], committed(&attempts[winner])["secret_hash"]);
        assert_eq!(changed(reply), json!(["secret"]));
    }
    drop(servers);

    let server = Server::on(database);
    Proof::default().roll(&server, &ten_pull());
    let retried = send_with_key(&server, &attempts[winner], &winner.to_string());
    assert_eq!((retried.ok(), retried.header("idempotent-replayed")), (replies[winner].json(), Some("true")));
    assert_eq!(changed(&send(&server, &attempts[winner])), json!(["secret"]));
    let other_seed = with(&attempts[winner], json!({"client_seed": new_seed()}));
    send_with_key(&server, &other_seed, &winner.to_string()).refused(422, "idempotency_key_reused");
    assert_eq!(rows(&server).len(), 2);
}

fn asking_again_gives_the_same_secret_and_stores_nothing(database: &Database) {
    let servers = replicas(database);
    let first = commit(&servers[0], &ten_pull());
    assert_eq!(commit(&servers[1], &ten_pull())["commitment"], first["commitment"]);
    for count in 1..20 {
        let request = servers[count % 2].request("POST", "/v1/players/ada/commitments");
        let reply = request
            .header("idempotency-key", &count.to_string())
            .json(&json!({"table": "pool", "count": count}));
        assert_eq!(committed(&reply.send().ok())["secret_hash"], committed(&first)["secret_hash"]);
    }
    let stored = ["states", "receipts", "ledger"]
        .map(|table| database.number(&format!("SELECT count(*) FROM {table}")));
    assert_eq!(stored, [1, 0, 0]);
}

fn a_refusal_after_the_first_draw_spends_the_secret(database: &Database) {
    let [first, second] = replicas(database);
    let small_box =
        json!({"deplete": {"scope": "player", "key": "box"}, "entries": [{"item": "doll", "stock": 2}]});
    first.put("/v1/tables/crate", &json!({"requires": ["open"], "entries": [{"table": small_box}]})).ok();
    let shut = commit(&first, &json!({"table": "crate"}));
    assert!(send(&second, &shut).refused(409, "requirement_unmet").get("receipt").is_none());

    let attempt = commit(&first, &json!({"table": "crate", "count": 3, "tags": {"open": true}}));
    assert_eq!(committed(&attempt)["secret_hash"], committed(&shut)["secret_hash"]);
    let problem = send_with_key(&first, &attempt, "order").refused(409, "out_of_stock");
    let retried = send_with_key(&second, &attempt, "order");
    assert_eq!(
        (retried.refused(409, "out_of_stock"), retried.header("idempotent-replayed")),
        (problem.clone(), Some("true"))
    );
    assert_eq!(
        changed(&send(&second, &with(&attempt, json!({"client_seed": new_seed()})))),
        json!(["secret"])
    );

    let mut proof = Proof::default();
    let receipt = proof.add(&first, attempt, &problem);
    assert_eq!((&receipt["refused"], &receipt["results"]), (&json!("out_of_stock"), &json!([])));
    assert_eq!(first.get("/v1/players/ada/counters").ok()["stock"], json!({}));
    let row = &rows(&first)[0];
    assert_eq!((&row["refused"]["code"], &row["id"]), (&json!("out_of_stock"), &problem["id"]));
    assert_eq!(
        first.post(&format!("/v1/rolls/{}/replay", text(&row["id"])), &json!({})).ok()["matches"],
        true
    );
    proof.roll(&second, &json!({"table": "crate", "count": 2, "tags": {"open": true}}));
    proof.assert_finds(&[]);
}

fn an_unspent_secret_is_nowhere_and_goes_with_the_player(database: &Database) {
    let server = with_banner(Server::with(&["--database", &database.url(), "--access-log"]));
    let mut proof = Proof::default();
    proof.roll(&server, &ten_pull());
    let attempt = commit(&server, &ten_pull());
    let mut shown =
        output_of(rollhouse().args(["export", "--database", &database.url()])) + &attempt.to_string();
    shown += &(payload(&proof.receipts[0]).to_string() + &committed(&attempt).to_string());
    for path in super::READS {
        shown += &server.get(path).ok().to_string();
    }
    let secret = text(&payload(&text(&send(&server, &attempt).ok()["receipt"]))["secret"]);
    assert_eq!(sha256(hex::decode(&secret).unwrap()), committed(&attempt)["secret_hash"]);
    assert!(!shown.contains(&secret) && !server.log().contains(&secret));

    let attempt = commit(&server, &ten_pull());
    let data = server.get("/v1/players/ada/data").ok();
    assert_eq!(data["secret_hash"], committed(&attempt)["secret_hash"]);
    assert_eq!(
        data["last_receipt"],
        json!({"sequence": 2, "hash": sha256(text(&data["rows"][0]["receipt"]))})
    );
    server.post("/v1/players/bo/commitments", &ten_pull()).ok();
    for player in ["ada", "bo"] {
        assert_eq!(server.delete(&format!("/v1/players/{player}")).status, 204);
    }
    assert_eq!(database.number("SELECT count(*) FROM states WHERE name IN ('ada', 'bo')"), 0);
    assert_eq!(changed(&send(&server, &attempt)), json!(["secret"]));
    assert_eq!(proof.roll(&server, &ten_pull())["sequence"], 1);
}

fn a_heavy_roll_is_fair_too(database: &Database) {
    let server = with_banner(Server::on(database));
    let mut proof = Proof::default();
    let large_item = json!({"entries": [{"item": "x".repeat(70_000)}]});
    for (id, table) in
        [("sure", json!({"rolls": 3000})), ("likely", json!({"rolls": [1, 10_000]})), ("large", large_item)]
    {
        server.put(&format!("/v1/tables/{id}"), &with(&banner(), with(&table, json!({"pity": []})))).ok();
        proof.roll(&server, &json!({"table": id, "merge": true}));
    }
    let attempt = commit(&server, &json!({"table": "large", "count": 20}));
    let problem = send(&server, &attempt).refused(422, "limit_exceeded");
    assert_eq!(proof.add(&server, attempt, &problem)["refused"], "limit_exceeded");
    proof.assert_finds(&[]);
}

#[test]
fn counts_that_players_share_are_stated_but_not_proven() {
    let server = Server::start();
    let car = json!({"item": "car", "limit": {"count": 2, "scope": "shared"}, "otherwise": {"item": "coin"}});
    let units = json!({"guaranteed": [car], "deplete": {"scope": "group", "key": "units"}, "entries": [{"item": "knight", "stock": 9}]});
    server.put("/v1/tables/draft", &units).ok();
    let groupless = commit(&server, &json!({"table": "draft"}));
    assert_eq!(send(&server, &groupless).refused(422, "missing_field")["pointer"], "/group");

    let request = json!({"table": "draft", "group": "match", "count": 2});
    let attempt = commit(&server, &request);
    server.post("/v1/players/bo/rolls", &json!({"table": "draft", "group": "match"})).ok();
    let reply = send(&server, &attempt).ok();
    let mut proof = Proof::default();
    assert_eq!(proof.add(&server, attempt, &reply)["shared_before"]["shared"]["limits"]["car"], 1);
    assert_eq!(server.get("/v1/groups/match").ok()["stock"]["units"]["knight"], 3);
    proof.assert_finds(&["1 shared_counts not_proven"]);
}

#[test]
fn a_request_that_is_not_quite_fair_is_refused_with_its_place() {
    let server = with_banner(Server::start());
    let mut proof = Proof::default();
    proof.roll(&server, &ten_pull());
    let attempt = commit(&server, &ten_pull());
    let commitment = text(&attempt["commitment"]);
    let unsigned = format!("{}.{}", commitment.rsplit_once('.').unwrap().0, "A".repeat(86));
    let of_another_server = commit(&with_banner(Server::start()), &ten_pull())["commitment"].clone();
    for (fields, code, pointer) in [
        (json!({"client_seed": null}), "missing_field", "/client_seed"),
        (json!({"client_seed": ""}), "invalid_value", "/client_seed"),
        (json!({"commitment": null}), "missing_field", "/commitment"),
        (json!({"seed": 7}), "invalid_value", "/commitment"),
        (json!({"state": "07".repeat(32)}), "invalid_value", "/commitment"),
        (json!({"commitment": "a.b.c"}), "invalid_value", "/commitment"),
        (json!({"commitment": unsigned}), "invalid_value", "/commitment"),
        (json!({"commitment": of_another_server}), "invalid_value", "/commitment"),
        (json!({"commitment": proof.receipts[0]}), "invalid_value", "/commitment"),
        (json!({"commitment": "a".repeat(40_000)}), "limit_exceeded", "/commitment"),
    ] {
        assert_eq!(send(&server, &with(&attempt, fields)).refused(422, code)["pointer"], pointer);
    }
    send(&server, &with(&attempt, json!({"if_revision": 1}))).refused(412, "revision_mismatch");
    send(&server, &attempt).ok();

    let commit = |request: Value| server.post("/v1/players/ada/commitments", &with(&ten_pull(), request));
    commit(json!({"table": "absent"})).refused(404, "not_found");
    commit(json!({"count": 1001})).refused(422, "limit_exceeded");
    commit(json!({"client_seed": "too early"})).refused(422, "unknown_field");
    assert_eq!(
        commit(json!({"tags": {"x".repeat(9000): 1}})).refused(422, "limit_exceeded")["pointer"],
        "/tags"
    );
}

#[test]
fn a_report_counts_a_refusal_after_the_first_draw() {
    let server = Server::start();
    let small_box =
        json!({"deplete": {"scope": "player", "key": "box"}, "entries": [{"item": "doll", "stock": 2}]});
    server.put("/v1/tables/crate", &json!({"entries": [{"table": small_box}]})).ok();
    server.put("/v1/tables/crate", &json!({"entries": [{"item": "doll"}]})).ok();
    let request = json!({"table": "crate", "count": 3});
    send(&server, &commit(&server, &request)).ok();
    server.post("/v1/players/ada/rolls", &request).ok();
    let items = json!([{"item": "doll", "got": 6, "would_have": 0}]);
    assert_eq!(
        server.get("/v1/tables/crate/report?revision=2&instead=1&format=jsonl").json(),
        json!({"player": "ada", "rolls": 6, "refused": 2, "items": items})
    );
}
