//! `rollhouse demo`.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Database, Server, error_of, eventually, project_file, rollhouse};

fn demo(address: &str) -> Command {
    let mut command = rollhouse();
    command.args(["demo", "--listen", address]);
    command
}

fn items(server: &Server, path: &str) -> Vec<Value> {
    server.get(path).ok()["items"].as_array().unwrap().clone()
}

fn texts<'a>(items: &'a [Value], field: &str) -> BTreeSet<&'a str> {
    items.iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn the_demo_has_something_for_every_view_and_leaves_real_things_alone() {
    let real = Database::sqlite();
    let folder = tempfile::tempdir().unwrap();
    let server = Server::spawn(demo("127.0.0.1:0").current_dir(&folder).envs([
        ("ROLLHOUSE_DATABASE", real.url().as_str()),
        // A server that read any of these would not start.
        ("ROLLHOUSE_DATABASE_SCHEMA", "pg_game"),
        ("ROLLHOUSE_TABLES", "absent"),
        ("ROLLHOUSE_SIGNING_KEY", "no key"),
    ]));

    let tables = items(&server, "/v1/tables");
    assert_eq!(texts(&tables, "state"), ["closed", "open", "scheduled"].into());
    for file in std::fs::read_dir(project_file("examples/tables")).unwrap() {
        let id = file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        assert_ne!(items(&server, &format!("/v1/rolls?limit=1&table={id}")), [] as [Value; 0], "{id}");
    }
    assert_eq!(items(&server, "/v1/schedules")[0]["tables"], json!(["weekend-chest"]));
    assert_eq!(items(&server, "/v1/tables/chest/revisions")[0]["action"], "rollback");
    let audit = items(&server, "/v1/audit");
    assert_eq!(texts(&audit, "action"), ["adjust", "erase", "publish", "rollback", "schedule"].into());
    assert_eq!(texts(&audit, "key_name"), ["demo-designer", "demo-support"].into());
    assert!(texts(&audit, "reason").iter().all(|reason| reason.starts_with("Demo: ")));

    for row in items(&server, "/v1/rolls?limit=1000") {
        assert!(row["player"].as_str().unwrap().starts_with("simulated-"), "{row}");
        assert!(row["meta"]["simulated"] == true || row["key_name"] == "demo-support", "{row}");
    }
    assert_eq!(items(&server, "/v1/orders/order-1001")[0]["player"], "simulated-1");
    let mut observed = Value::Null;
    eventually("the rolls are counted", || {
        observed = server.get("/v1/tables/banner/observed").ok();
        observed["complete"] == true
    });
    assert!(observed["rolls"].as_u64().unwrap() > 3000, "{observed}");

    let fair_roll = items(&server, "/v1/players/simulated-1/rolls?limit=1").remove(0);
    let row = server.get(&format!("/v1/rolls/{}", fair_roll["id"].as_str().unwrap())).ok();
    assert!(row["receipt"].is_string(), "{row}");

    drop(server);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(items(&Server::on(&real), "/v1/tables"), [] as [Value; 0]);
}

#[test]
fn the_demo_sends_nothing_to_a_server_that_has_its_port() {
    let real = Server::start();
    assert!(error_of(&mut demo(&real.address)).contains("--listen"));
    assert_eq!(items(&real, "/v1/audit"), [] as [Value; 0]);
    assert!(error_of(&mut demo("0.0.0.0:0")).contains("ROLLHOUSE_ADMIN_KEYS"));
}
