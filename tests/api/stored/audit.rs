//! The audit trail, and the commands that an operator makes and reads it with.

use serde_json::{Value, json};

use super::{export_text, giving, text};
use crate::support::{Database, Server, error_of, output_of, rollhouse};

on_both_stores!(each_change_is_recorded_once_and_an_erased_player_not_at_all);

fn keyed(database: &str) -> Server {
    let keys = json!({
        "maya": {"keys": ["m"], "scopes": ["read", "publish"]},
        "desk": {"keys": ["d"], "scopes": ["read", "support"]},
    });
    Server::spawn(
        Server::command().args(["--database", database]).env("ROLLHOUSE_NAMED_KEYS", keys.to_string()),
    )
}

fn each_change_is_recorded_once_and_an_erased_player_not_at_all(database: &Database) {
    let server = keyed(&database.url());
    let send = |key, line: &str, body: Value| {
        let (method, path) = line.split_once(' ').unwrap();
        let send = || {
            server
                .request(method, path)
                .key(key)
                .header("idempotency-key", &line[..line.len().min(99)])
                .json(&body)
                .send()
        };
        assert_eq!(send().bytes, send().bytes);
        send()
    };
    let read = |path: &str| server.request("GET", path).key("d").send().ok()["items"].take();
    let audit = |query: &str| {
        let mut entries = read(&format!("/v1/audit?{query}"));
        for entry in entries.as_array_mut().unwrap() {
            assert!(text(&entry.as_object_mut().unwrap().remove("time").unwrap()).ends_with('Z'));
        }
        entries
    };
    send("m", "PUT /v1/tables/t?reason=launch", giving("a")).ok();
    send("m", "PUT /v1/tables/t?reason=unchanged", giving("a")).ok();
    send("m", "PUT /v1/tables/t?reason=tried&dry_run=true", giving("b")).ok();
    send("m", &format!("PUT /v1/tables/t?reason={}", "long".repeat(251)), giving("c"))
        .refused(422, "limit_exceeded");
    send("m", "DELETE /v1/tables/t?reason=over", json!({}));
    let adjust = |player: &str, amount: i64| {
        let body = json!({"add": {"procs": {"crit": amount}}, "reason": format!("{player} wrote in")});
        send("d", &format!("PATCH /v1/players/{player}/counters"), body)
    };
    adjust("nobody", -1).refused(422, "invalid_value");
    let row = adjust("bo", 1).ok()["id"].take();
    adjust("zebulon", 1).ok();
    assert_eq!(audit("player=zebulon")[0]["reason"], "zebulon wrote in");
    assert_eq!(read("/v1/players/bo/rolls")[0]["key_name"], "desk");
    send("d", "DELETE /v1/players/zebulon?reason=ticket+7,+from+zebulon.", json!({}));
    let expected = [
        json!({"action": "erase", "key_name": "desk", "reason": "ticket 7, from [erased]."}),
        json!({"action": "adjust", "key_name": "desk"}),
        json!({"action": "adjust", "key_name": "desk", "reason": "bo wrote in", "player": "bo", "ledger_id": row}),
        json!({"action": "retire", "key_name": "maya", "reason": "over", "revision": 2, "tables": ["t"], "table_count": 1}),
        json!({"action": "publish", "key_name": "maya", "reason": "launch", "revision": 1, "tables": ["t"], "table_count": 1}),
    ];
    assert_eq!(audit(""), json!(expected));
    assert_eq!(audit("key_name=maya"), json!(expected[3..]));
    assert_eq!(audit("key_name=desk&action=adjust"), json!(expected[1..3]));
    assert_eq!(audit("player=zebulon"), json!([]));
    assert!(!export_text(database).contains("zebulon"));
    let history = read("/v1/tables/t/revisions");
    assert_eq!(
        [&history[0]["action"], &history[0]["key_name"], &history[1]["reason"]],
        ["retire", "maya", "launch"]
    );
}

#[test]
fn commands_run_a_table_through_its_life() {
    let server = keyed("memory");
    let folder = tempfile::tempdir().unwrap();
    let command = |key: &str, line: &str| {
        let mut command = rollhouse();
        command.current_dir(&folder).args(line.split(' '));
        command.env("ROLLHOUSE_SERVER", server.url("")).env("ROLLHOUSE_KEY", key);
        command
    };
    let run = |line: &str| output_of(&mut command("m", line));
    let push = |item: &str, flags: &str| {
        std::fs::write(folder.path().join("t.json"), json!({"a/b": giving(item)}).to_string()).unwrap();
        run(&format!("tables push t.json {flags}"))
    };
    let words = |output: String| output.split_whitespace().map(String::from).collect::<Vec<_>>();
    push("good", "--reason launch");
    push("bad", "--reason oops&co");
    assert!(
        run("tables rollback a/b --dry-run").ends_with("a/b would go back to revision 1, as revision 3\n")
    );
    assert_eq!(
        run("tables rollback a/b --to 1 --reason typo"),
        "a/b went back to revision 1, as revision 3\n"
    );
    assert_eq!(run("tables rollback a/b --to 1"), "nothing differs from revision 1\n");
    assert_eq!(words(run("tables history a/b"))[12..15], ["publish", "maya", "oops&co"]);

    let time = "2999-01-01T00:00:00.000Z";
    let id = words(push("next", "--at 2999-01-01T09:00:00+09:00")).pop().unwrap();
    assert_eq!(words(run("tables schedules"))[5..], [&id, time, "maya", "a/b", "-"]);
    assert_eq!(words(run("tables list"))[7..], ["a/b", "3", "open", "-", "-", time]);
    assert!(error_of(&mut command("m", "tables retire a/b")).contains(&id));
    assert_eq!(run(&format!("tables cancel {id} --reason late")), format!("{id} is cancelled\n"));
    assert_eq!(run("tables retire a/b"), "a/b is retired\n");

    assert!(error_of(&mut command("m", "audit")).contains("`support`"));
    let actions = |line| -> Vec<Value> {
        let output = output_of(&mut command("d", line));
        output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["action"].take()).collect()
    };
    assert_eq!(actions("audit --limit 4"), ["retire", "cancel", "schedule", "rollback"]);
    assert_eq!(actions("audit --key-name maya --action publish"), ["publish", "publish"]);
}

#[test]
fn an_adjustment_knows_the_counters_of_the_last_publication() {
    let server = Server::start();
    let body = json!({"add": {"vars": {"luck": 1}}, "reason": "a gift"});
    let adjust =
        |player| server.request("PATCH", &format!("/v1/players/{player}/counters")).json(&body).send().ok();
    assert_eq!(adjust("a")["warnings"][0]["code"], "unknown_counter");
    server.put("/v1/tables/t", &json!({"vars": {"luck": {"start": 5}}, "entries": [{}]})).ok();
    let reply = adjust("b");
    assert_eq!((&reply["vars"]["luck"], reply.get("warnings")), (&json!(6), None));
    server.delete("/v1/tables/t");
    assert_eq!(adjust("c")["warnings"][0]["code"], "unknown_counter");
}

#[test]
fn an_adjustment_finds_the_key_that_was_meant_among_thousands() {
    let server = Server::start();
    let table = |name: String| (name.clone(), json!({"vars": {name: {}}, "entries": [{}]}));
    let names = (0..1500).map(|number| format!("event-{number}")).chain(["winter-points".to_owned()]);
    server.post("/v1/tables/import", &names.map(table).collect()).ok();
    for typo in ["winter-poimts", "dinter-points", "Winter_Points"] {
        let body = json!({"add": {"vars": {typo: 1}}, "reason": "a gift"});
        let reply = server.request("PATCH", "/v1/players/ada/counters").json(&body).send().ok();
        assert!(text(&reply["warnings"][0]["detail"]).ends_with("\"winter-points\"?"), "{reply}");
    }
}
