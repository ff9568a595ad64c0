//! Named keys: their scopes, their tables and their seeds.

use serde_json::{Value, json};

use crate::openapi::example_url;
use crate::support::{Database, Reply, Server, error_of, with};

const SCOPES: [&str; 5] = ["roll", "read", "publish", "support", "feed"];

/// Each key is its own name. There is one for each scope, and `event` has them all, for the tables `event-…`.
fn named() -> Server {
    let mut keys = json!({
        "event": {"keys": ["event"], "scopes": SCOPES, "table_prefix": "event-"},
        "shop": {"keys": ["old-shop", "shop"], "scopes": ["roll"], "forbid_seeds": true},
    });
    SCOPES.iter().for_each(|scope| keys[scope] = json!({"keys": [scope], "scopes": [scope]}));
    let mut command = Server::command();
    command.env("ROLLHOUSE_ADMIN_KEYS", "admin").env("ROLLHOUSE_GAME_KEYS", "game");
    let server = Server::spawn(command.env("ROLLHOUSE_NAMED_KEYS", keys.to_string()));
    let tables = json!({
        "chest": {"entries": [{"item": "Gold"}], "vars": {"luck": {"max": 1}}},
        "event-box": {"entries": [{"table": "chest"}]},
        "event-gems": {"entries": [{"item": "Ruby"}]},
        "main": {"entries": [{"table": "event-gems"}]},
    });
    send(&server, "admin", "POST /v1/tables/import", &tables).ok();
    server
}

fn send(server: &Server, key: &str, line: &str, body: &Value) -> Reply {
    let (method, path) = line.split_once(' ').unwrap();
    server.request(method, path).key(key).json(body).send()
}

#[test]
fn each_keyed_route_takes_the_one_scope_that_it_states() {
    let server = named();
    let document = server.get("/openapi.json").ok();
    let mut checked = 0;
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let description = operation["description"].as_str().unwrap_or_default();
            let Some(stated) =
                SCOPES.iter().find(|scope| description.ends_with(&format!("scope `{scope}`.")))
            else {
                continue;
            };
            let line = format!("{} {}", method.to_uppercase(), path.replace(['{', '}'], ""));
            for key in SCOPES.iter().chain(&["game", "admin"]) {
                let reply = send(&server, key, &line, &json!({}));
                if key == stated || *key == "admin" || (*key == "game" && SCOPES[..2].contains(stated)) {
                    assert!(!matches!(reply.status, 401 | 403), "{key}: {line}");
                } else {
                    assert_eq!(reply.refused(403, "forbidden")["scope"], *stated, "{key}: {line}");
                }
            }
            checked += 1;
        }
    }
    assert!(checked > 25, "{checked}");
}

#[test]
fn a_stateless_route_takes_roll_to_draw_and_read_for_odds() {
    let server = named();
    let table = json!({"table": "chest"});
    for (line, body, allowed, refused) in [
        ("POST /v1/loot", &table, "roll", "read"),
        ("POST /v1/bool", &json!({"stream": "s"}), "roll", "read"),
        ("POST /v1/loot/odds", &table, "read", "roll"),
        ("POST /v1/loot/odds", &json!({"table": {"entries": [{}]}, "player": "ada"}), "read", "roll"),
        ("GET /v1/tables/chest/disclosure", &json!({}), "read", "roll"),
    ] {
        send(&server, allowed, line, body).ok();
        send(&server, refused, line, body).refused(403, "forbidden");
    }
}

#[test]
fn a_key_says_who_holds_it() {
    let server = named();
    let caller = |key| server.request("GET", "/v1/caller").key(key).send();
    assert_eq!(
        caller("old-shop").ok(),
        json!({"name": "shop", "scopes": ["roll"], "table_prefix": "", "forbid_seeds": true})
    );
    assert_eq!(caller("event").ok()["table_prefix"], "event-");
    assert_eq!(caller("game").ok()["scopes"], json!(["roll", "read"]));
    caller("nobody").refused(401, "unauthorized");
    assert_eq!(Server::start().get("/v1/caller").ok()["name"], Value::Null);
}

#[test]
fn a_prefix_holds_wherever_a_table_is_named() {
    let server = named();
    let requests = |id: &str| {
        let nested = json!({"guaranteed": [{"table": {"entries": [{"table": id}]}}]});
        [
            ("POST /v1/players/ada/rolls".to_owned(), json!({"table": id})),
            ("POST /v1/loot".to_owned(), json!({"table": id})),
            ("POST /v1/loot".to_owned(), json!({"table": nested, "stream": "s"})),
            ("POST /v1/loot/odds".to_owned(), json!({"table": nested})),
            ("POST /v1/batch".to_owned(), json!({"steps": [{"op": "loot", "table": nested}]})),
            ("POST /v1/dice".to_owned(), json!({"notation": "1t[x]", "tables": {"x": id}})),
            (format!("GET /v1/tables/{id}/disclosure"), json!({})),
            (format!("GET /v1/tables/{id}?revision=1"), json!({})),
            (format!("GET /v1/tables/{id}/revisions"), json!({})),
            (format!("POST /v1/tables/{id}/rollback"), json!({"revision": 1})),
            ("PUT /v1/tables/event-new?dry_run=true".to_owned(), nested.clone()),
        ]
    };
    for (line, body) in requests("event-gems") {
        send(&server, "event", &line, &body).ok();
    }
    for ((line, body), (absent_line, absent_body)) in requests("chest").into_iter().zip(requests("other")) {
        let refusal = send(&server, "event", &line, &body).refused(403, "forbidden").to_string();
        let absent = send(&server, "event", &absent_line, &absent_body).refused(403, "forbidden");
        assert_eq!(refusal.replace("chest", "other"), absent.to_string());
    }
    // What its tables nest comes with them.
    send(&server, "event", "POST /v1/players/ada/rolls", &json!({"table": "event-box"})).ok();
    for line in
        ["GET /v1/players/ada/counters", "DELETE /v1/players/ada", "GET /v1/rolls/1", "GET /v1/shared"]
    {
        send(&server, "event", line, &json!({})).refused(403, "forbidden");
    }
}

/// The examples are of the table `chest` and the player `ada`, so this also covers routes that are added later.
#[test]
fn no_example_tells_a_key_of_a_table_outside_its_prefix() {
    let server = named();
    let order =
        server.request("POST", "/v1/players/ada/rolls").key("game").header("idempotency-key", "order-1001");
    order.json(&json!({"table": "chest"})).send().ok();
    send(&server, "admin", "PUT /v1/tables/chest?publish_at=2999-01-01T00:00:00Z", &json!({"entries": [{}]}))
        .ok();
    let document = server.get("/openapi.json").ok();
    let mut refused = 0;
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            if operation["security"].as_array().is_none_or(Vec::is_empty) {
                continue;
            }
            let line = format!("{} {}", method.to_uppercase(), example_url(path, operation));
            let body = &operation["requestBody"]["content"]["application/json"]["example"];
            let reply = send(&server, "event", &line, body);
            if line.contains("chest") || body["table"] == "chest" {
                assert_eq!(reply.status, 403, "{line}: {}", reply.text());
                refused += 1;
            } else if reply.status != 403 && !body.to_string().contains("chest") {
                assert!(!reply.text().contains("chest"), "{line}: {}", reply.text());
            }
        }
    }
    assert!(refused > 6, "{refused}");
}

#[test]
fn a_prefix_keeps_a_key_from_changing_or_learning_of_other_tables() {
    let server = named();
    let as_event = |line: &str, body: Value| send(&server, "event", line, &body);
    let table = json!({"entries": [{"item": "New"}]});
    let later = "?publish_at=2999-01-01T00:00:00Z";
    send(&server, "admin", "PUT /v1/tables/event-pet", &table).ok();
    let secret = json!({"entries": [{"table": "event-pet"}]});
    let hidden =
        send(&server, "admin", &format!("PUT /v1/tables/secret{later}"), &secret).ok()["schedule"]["id"]
            .take();
    send(&server, "admin", "PUT /v1/tables/chest", &json!({"entries": [{}], "vars": {"luck": {"max": 2}}}))
        .ok();
    for (line, body) in [
        ("PUT /v1/tables/chest", table.clone()),
        ("DELETE /v1/tables/main", json!({})),
        ("POST /v1/tables/import", json!({"event-new": table, "new": table})),
        // `main` nests it, and `secret` is to nest the next.
        ("PUT /v1/tables/event-gems?dry_run=true", table.clone()),
        ("DELETE /v1/tables/event-gems", json!({})),
        ("PUT /v1/tables/event-pet", json!({"entries": [{}]})),
        ("DELETE /v1/tables/event-pet", json!({})),
        ("POST /v1/tables/event-box/rollback", json!({})),
        ("GET /v1/audit", json!({})),
        ("POST /v1/loot/odds", json!({"table": table, "player": "ada"})),
    ] {
        let refusal = as_event(line, body.clone()).refused(403, "forbidden").to_string();
        assert!(
            ["chest", "main", "secret"].iter().all(|id| line.contains(id) || !refusal.contains(id)),
            "{refusal}"
        );
    }
    let edited = json!({"entries": [{"table": "chest", "count": 2}], "vars": {"luck": {}}});
    let warnings = as_event("PUT /v1/tables/event-box", edited).ok()["warnings"].to_string();
    assert!(warnings.contains("var_differs") && !warnings.contains("chest"), "{warnings}");

    let own = as_event(&format!("PUT /v1/tables/event-new{later}"), table).ok()["schedule"].take();
    assert_eq!(as_event("GET /v1/schedules", json!({})).ok()["items"], json!([own]));
    for method in ["GET", "DELETE"] {
        as_event(&format!("{method} /v1/schedules/{}", hidden.as_str().unwrap()), json!({}))
            .refused(404, "not_found");
    }
    let page = as_event("GET /v1/tables?limit=3&cursor=a", json!({})).ok();
    let ids = Vec::from_iter(page["items"].as_array().unwrap().iter().map(|table| table["id"].clone()));
    assert_eq!(json!([ids, page["next_cursor"]]), json!([["event-box", "event-gems", "event-pet"], null]));
}

#[test]
fn a_key_or_a_server_forbids_seeds() {
    let server = named();
    let strict = Server::with(&["--forbid-seeds"]);
    strict.put("/v1/tables/chest", &json!({"entries": [{"item": "Gold"}]})).ok();
    let roll = ("POST /v1/players/ada/rolls", json!({"table": "chest"}));
    for (line, body) in [roll, ("POST /v1/players/ada/procs/crit", json!({"chance": 0.5}))] {
        for (field, value) in [("seed", json!(7)), ("state", json!("1".repeat(64)))] {
            let seeded = with(&body, json!({field: value}));
            send(&server, "game", line, &seeded).ok();
            for server in [&server, &strict] {
                let refusal = send(server, "shop", line, &seeded).refused(403, "forbidden");
                assert_eq!(refusal["pointer"], format!("/{field}"));
                send(server, "shop", line, &body).ok();
            }
        }
    }
    strict.post("/v1/loot", &json!({"table": "chest", "seed": 7})).ok();
}

#[test]
fn a_retry_gets_its_first_reply_once_seeds_are_forbidden() {
    let database = Database::sqlite();
    let lenient = Server::on(&database);
    let strict = Server::with(&["--database", &database.url(), "--forbid-seeds"]);
    lenient.put("/v1/tables/chest", &json!({"entries": [{"item": "Gold", "count": [1, 9999]}]})).ok();
    for (path, body) in [
        ("/v1/players/ada/rolls", json!({"table": "chest", "seed": 7})),
        ("/v1/players/ada/procs/crit", json!({"chance": 0.5, "state": "1".repeat(64)})),
    ] {
        let send = |server: &Server, key| {
            server.request("POST", path).header("idempotency-key", key).json(&body).send()
        };
        let first = send(&lenient, "order-1").ok();
        let retried = send(&strict, "order-1");
        assert_eq!((retried.ok(), retried.header("idempotent-replayed")), (first, Some("true")));
        send(&strict, "order-2").refused(403, "forbidden");
    }
    assert_eq!(database.number("SELECT count(*) FROM ledger"), 2);
}

#[test]
fn metrics_name_a_private_table_only_for_a_key_that_may_read_it() {
    let server = named();
    let shown = json!({"public": true, "entries": [{"item": "Gold"}]});
    send(&server, "admin", "PUT /v1/tables/shown", &shown).ok();
    for (table, count) in [("chest", 1), ("event-gems", 2), ("shown", 4)] {
        send(&server, "game", "POST /v1/players/ada/rolls", &json!({"table": table, "count": count})).ok();
    }
    let rolls = |reply: Reply| {
        let text = reply.text();
        let lines = text.lines().filter_map(|line| line.strip_prefix("rollhouse_player_rolls_total{table="));
        let mut lines: Vec<_> = lines.map(|line| line.replace(['"', '}'], "")).collect();
        lines.sort();
        lines
    };
    assert_eq!(rolls(server.get("/metrics")), [" 3", "shown 4"]);
    for (key, expected) in [
        ("unknown", &[" 3", "shown 4"][..]),
        ("roll", &[" 3", "shown 4"]),
        ("event", &[" 1", "event-gems 2", "shown 4"]),
        ("read", &["chest 1", "event-gems 2", "shown 4"]),
    ] {
        assert_eq!(rolls(server.request("GET", "/metrics").key(key).send()), expected, "{key}");
    }
}

#[test]
fn a_mistake_in_the_keys_stops_the_start_and_shows_no_key() {
    for (keys, said) in [
        (r#"{"shop": "s3cret"}"#, "/shop"),
        (r#"{"shop": {"keys": "s3cret", "scopes": ["roll"]}}"#, "/shop/keys"),
        (r#"{"shop": {"keys": ["s3cret"], "scopes": ["rol"]}}"#, "roll"),
        (r#"{"shop": {"keys": ["s3cret"], "scopes": ["roll"], "prefix": "a"}}"#, "table_prefix"),
        (r#"{"shop": {"keys": ["s3cret"], "scopes": []}}"#, "one scope"),
        (r#"{"shop": {"keys": ["s3cret "], "scopes": ["roll"]}}"#, "space"),
        (r#"{"shop": {"keys": ["s3cret-admin"], "scopes": ["roll"]}}"#, "twice"),
        (r#"{"game": {"keys": ["s3cret"], "scopes": ["roll"]}}"#, "taken"),
        ("s3cret", "ROLLHOUSE_NAMED_KEYS"),
        ("{}", "no key"),
    ] {
        let mut command = Server::command();
        let error =
            error_of(command.env("ROLLHOUSE_ADMIN_KEYS", "s3cret-admin").env("ROLLHOUSE_NAMED_KEYS", keys));
        assert!(error.contains(said) && !error.contains("s3cret"), "{keys}: {error}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}{\"ci\": {\"keys\": [\"k\"],\r\n\"scopes\": [\"read\"]}}\r\n").unwrap();
    let server = Server::spawn(Server::command().env("ROLLHOUSE_NAMED_KEYS_FILE", file.path()));
    server.request("GET", "/v1/tables").key("k").send().ok();
    server.get("/v1/tables").refused(401, "unauthorized");
}

#[test]
fn a_prefix_holds_in_the_ledger() {
    let server = named();
    let ids = ["chest", "event-gems"].map(|table| {
        let roll =
            server.request("POST", "/v1/players/ada/rolls").key("game").header("idempotency-key", table);
        roll.json(&json!({"table": table})).send().ok()["id"].as_str().unwrap().to_owned()
    });
    send(&server, "game", "POST /v1/players/ada/procs/crit", &json!({"chance": 0.5})).ok();
    let ask = |line: &str| send(&server, "event", line, &json!({}));
    for list in ["/v1/rolls?limit=1", "/v1/rolls", "/v1/players/ada/rolls", "/v1/orders/event-gems"] {
        let items = ask(&format!("GET {list}")).ok()["items"].take();
        assert_eq!((items.as_array().unwrap().len(), &items[0]["id"]), (1, &json!(ids[1])), "{list}");
    }
    assert_eq!(ask("GET /v1/orders/chest").ok()["items"], json!([]));
    for (table, id, status) in [("chest", &ids[0], 403), ("event-gems", &ids[1], 200)] {
        for line in [
            format!("POST /v1/rolls/{id}/replay"),
            format!("GET /v1/rolls?table={table}"),
            format!("GET /v1/tables/{table}/observed"),
            format!("GET /v1/tables/{table}/waits?target=Ruby"),
            format!("GET /v1/tables/{table}/report?revision=1&instead=1"),
        ] {
            assert_eq!(ask(&line).status, status, "{line}");
        }
    }
    ask("DELETE /v1/tables/chest/observed").refused(403, "forbidden");
    ask("GET /v1/players/ada/data").refused(403, "forbidden");
}
