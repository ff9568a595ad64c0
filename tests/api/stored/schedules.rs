//! `opens` and `closes`, and publications for a later time.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{all_items, export_text, giving, item_of, ledger, replicas, roll_with_key, text, using};
use crate::support::{Database, Reply, Server, at_once, eventually, output_of, rollhouse, with};

on_both_stores!(
    a_player_rolls_only_between_opens_and_closes,
    the_public_sees_only_revisions_that_opened,
    every_replica_changes_over_at_the_instant,
    schedules_take_effect_in_order_after_downtime,
    every_change_is_checked_against_the_schedules,
    a_schedule_is_listed_cancelled_and_moved,
);

const PAST: &str = "2020-01-01T09:00:00+09:00";
const MONDAY: &str = "2999-01-07T00:00:00.000Z";
const TUESDAY: &str = "2999-01-08T00:00:00.000Z";
const WEDNESDAY: &str = "2999-01-09T00:00:00.000Z";

fn in_a_moment() -> String {
    humantime::format_rfc3339_millis(SystemTime::now() + Duration::from_millis(1500)).to_string()
}

fn schedule(server: &Server, id: &str, time: &str, table: &Value) -> Reply {
    server.put(&format!("/v1/tables/{id}?publish_at={time}"), table)
}

fn path_of(scheduled: &Reply) -> String {
    format!("/v1/schedules/{}", text(&scheduled.ok()["schedule"]["id"]))
}

fn a_player_rolls_only_between_opens_and_closes(database: &Database) {
    let server = Server::on(database);
    let publish = |dates: Value| server.put("/v1/tables/t", &with(&giving("a"), dates));
    let state = || server.get("/v1/tables").ok()["items"][0]["state"].take();
    publish(json!({"opens": MONDAY})).ok();
    assert_eq!(roll_with_key(&server, "p", "early").refused(409, "table_closed")["opens"], MONDAY);
    assert_eq!(state(), "scheduled");
    // Only a player's roll of the top table knows the time.
    server.post("/v1/loot", &json!({"table": "t"})).ok();
    server.post("/v1/dice", &json!({"notation": "1t[x]", "tables": {"x": "t"}})).ok();
    assert_eq!(server.put("/v1/tables/top", &using("t")).ok()["warnings"][0]["code"], "ignored_field");
    assert_eq!(item_of(&server, "top"), "a");

    // What .NET writes for "always" and "never".
    publish(json!({"opens": "0001-01-01T00:00:00+00:00", "closes": "9999-12-31T23:59:59.9999999+00:00"}))
        .ok();
    assert_eq!(state(), "open");
    publish(json!({"opens": PAST, "closes": MONDAY})).ok();
    assert_eq!(state(), "open");
    let first = roll_with_key(&server, "p", "early").ok();
    let closes = in_a_moment();
    publish(json!({"closes": closes})).ok();
    eventually("it closes", || server.post("/v1/players/q/rolls", &json!({"table": "t"})).status == 409);
    assert!(ledger(&server, "q").iter().all(|row| text(&row["time"]) < closes.as_str()));
    assert_eq!(roll_with_key(&server, "p", "late").refused(409, "table_closed")["closes"], closes);
    assert_eq!(state(), "closed");
    assert_eq!(roll_with_key(&server, "p", "early").ok(), first);
    assert_eq!(
        server.post(&format!("/v1/rolls/{}/replay", text(&first["id"])), &json!({})).ok()["matches"],
        true
    );

    server.delete("/v1/tables/top");
    assert_eq!(publish(json!({"closes": PAST})).ok()["warnings"][0]["code"], "already_closed");
    for (dates, pointer) in [
        (json!({"opens": "2027-01-31"}), "/opens"),
        (json!({"opens": "2027-01-31T12:00:00"}), "/opens"),
        (json!({"closes": "2027-02-30T12:00:00Z"}), "/closes"),
        (json!({"opens": PAST, "closes": "2020-01-01T00:00:00Z"}), "/closes"),
    ] {
        assert_eq!(publish(dates).refused(422, "invalid_value")["pointer"], pointer);
    }
}

fn the_public_sees_only_revisions_that_opened(database: &Database) {
    let server = Server::spawn(
        Server::command().args(["--database", &database.url()]).env("ROLLHOUSE_ADMIN_KEYS", "a"),
    );
    let publish = |opens: &str| {
        let table = with(&giving("hero"), json!({"public": true, "opens": opens}));
        server.request("PUT", "/v1/tables/t").key("a").json(&table).send().ok()
    };
    let status = |query: &str| server.get(&format!("/v1/tables/t/disclosure{query}")).status;
    let absent = server.get("/v1/tables/t/disclosure").refused(401, "unauthorized");
    publish(MONDAY);
    assert_eq!(server.get("/v1/tables/t/disclosure").refused(401, "unauthorized"), absent);
    let keyed = server.request("GET", "/v1/tables/t/disclosure").key("a").send();
    assert_eq!((keyed.status, keyed.header("cache-control")), (200, Some("private, no-cache")));
    publish(PAST);
    assert_eq!([status(""), status("?revision=1")], [200, 401]);
    // A rerun that is yet to open leaves the last run's odds in view.
    publish(TUESDAY);
    assert_eq!([status(""), status("?revision=2"), status("?revision=3")], [401, 200, 401]);
    // As if that run had been put off before its date, which has since come.
    database.execute("UPDATE table_revisions SET published_at = 1000");
    assert_eq!(status("?revision=2"), 401);
}

fn every_replica_changes_over_at_the_instant(database: &Database) {
    let servers = replicas(database);
    servers[0].put("/v1/tables/gem", &giving("old")).ok();
    servers[0].put("/v1/tables/t", &using("gem")).ok();
    let mut time = String::new();
    eventually("a schedule is made in time", || {
        time = in_a_moment();
        schedule(&servers[0], "gem", &time, &giving("new")).status == 200
    });
    at_once(4, |index| {
        let server = &servers[index % 2];
        let player = format!("p{index}");
        eventually("it takes effect", || super::roll(server, &player)["revision"] == 4);
        for row in ledger(server, &player) {
            let expected = if text(&row["time"]) < time.as_str() { "old" } else { "new" };
            assert_eq!(row["results"][0]["drops"][0]["item"], expected, "{row} beside {time}");
        }
    });
    let history = all_items(&servers[1], "/v1/tables/t/revisions", 10);
    assert_eq!((history.len(), &history[0]["published_at"]), (3, &json!(time)));
    assert_eq!(servers[1].get("/v1/audit?action=publish").ok()["items"].as_array().unwrap().len(), 4);
}

fn schedules_take_effect_in_order_after_downtime(database: &Database) {
    // Each way of reading is the first to meet its own two schedules.
    let readers: [fn(&Server, &str) -> String; 7] = [
        |server, id| item_of(server, id).to_string(),
        |server, id| server.post("/v1/loot", &json!({"table": id})).text(),
        |server, id| server.get(&format!("/v1/tables/{id}/disclosure")).text(),
        |server, id| server.get(&format!("/v1/tables/{id}")).text(),
        |server, id| server.get(&format!("/v1/tables/{id}/revisions")).text(),
        |server, _| server.get("/v1/tables").text(),
        |server, id| server.put("/v1/tables/user", &using(id)).ok().to_string() + "prize",
    ];
    for (index, read) in readers.into_iter().enumerate() {
        let server = Server::on(database);
        let inner = format!("prize-{index}");
        let outer = format!("prize-box-{index}");
        schedule(&server, &inner, MONDAY, &giving("prize")).ok();
        schedule(&server, &outer, MONDAY, &with(&using(&inner), json!({"public": true}))).ok();
        server.get(&format!("/v1/tables/{outer}/disclosure")).refused(404, "not_found");
        drop(server);
        database.execute("UPDATE table_schedules SET publish_at = 1000");
        let server = Server::on(database);
        let reply = read(&server, &outer);
        assert!(reply.contains("prize") && !reply.contains("not_found"), "{index}: {reply}");
        assert_eq!(database.number("SELECT count(*) FROM table_schedules"), 0, "{index}");
        let table = server.get(&format!("/v1/tables/{outer}")).ok();
        assert_eq!(table["revision"], 2 * index + 2);
        assert_eq!(table["published_at"], "1970-01-01T00:00:01.000Z");
    }
}

fn every_change_is_checked_against_the_schedules(database: &Database) {
    let server = Server::on(database);
    for id in ["a", "b", "c", "other"] {
        server.put(&format!("/v1/tables/{id}"), &giving(id)).ok();
    }
    let tuesday = schedule(&server, "a", TUESDAY, &using("b"));
    let blocked = |reply: Reply, by: &Reply| {
        assert_eq!(reply.refused(409, "conflict")["schedule"], by.ok()["schedule"]["id"]);
    };
    blocked(server.put("/v1/tables/a", &giving("x")), &tuesday);
    blocked(schedule(&server, "a", WEDNESDAY, &giving("x")), &tuesday);
    blocked(server.delete("/v1/tables/a"), &tuesday);
    blocked(server.delete("/v1/tables/b"), &tuesday);
    // A cycle, whether it would close before that schedule or after it.
    blocked(server.put("/v1/tables/b", &using("a")), &tuesday);
    blocked(server.put("/v1/tables/b?dry_run=true", &using("a")), &tuesday);
    blocked(schedule(&server, "b", MONDAY, &using("a")), &tuesday);
    schedule(&server, "b", WEDNESDAY, &using("a")).refused(422, "invalid_value");
    server.put("/v1/tables/b", &using("c")).ok();
    blocked(server.put("/v1/tables/c", &using("a")), &tuesday);
    server.put("/v1/tables/other", &using("a")).ok();

    // A schedule may use what an earlier one brings, which then cannot be cancelled.
    let monday = schedule(&server, "new", MONDAY, &giving("new"));
    server.put("/v1/tables/now", &using("new")).refused(422, "invalid_value");
    let paid = json!({"paid": true, "entries": [{"table": "new"}, {"table": "c"}]});
    let wednesday = schedule(&server, "banner", WEDNESDAY, &paid);
    blocked(server.delete(&path_of(&monday)), &wednesday);
    let unfair = json!({"entries": [{"item": "junk", "weight": 999}, {"item": "relic"}]});
    blocked(server.put("/v1/tables/c", &unfair), &wednesday);
    schedule(&server, "unfair", MONDAY, &with(&unfair, json!({"paid": true})))
        .refused(422, "paid_table_refused");
    assert_eq!([&wednesday, &monday].map(|reply| server.delete(&path_of(reply)).status), [204, 204]);
    server.put("/v1/tables/c", &giving("last")).ok();
    database.execute("UPDATE table_schedules SET publish_at = 1000");
    assert_eq!(item_of(&server, "other"), "last");
}

fn a_schedule_is_listed_cancelled_and_moved(database: &Database) {
    let server = Server::on(database);
    server.post("/v1/tables/import", &json!({"a": giving("a"), "same": giving("same")})).ok();
    let import = |query: &str| {
        let request =
            server.request("POST", &format!("/v1/tables/import?{query}")).header("idempotency-key", "k");
        request.json(&json!({"a": giving("later"), "b": giving("b"), "same": giving("same")})).send()
    };
    import(&format!("publish_at={PAST}")).refused(422, "invalid_value");
    assert_eq!(import("publish_at=monday").refused(422, "invalid_value")["pointer"], "/publish_at");
    assert_eq!(
        import(&format!("publish_at={MONDAY}&dry_run=true")).ok()["changes"].as_array().unwrap().len(),
        3
    );
    let query = "publish_at=2999-01-08T09:00:00+09:00&reason=new+season";
    let made = import(query);
    assert_eq!(import(query).ok(), made.ok());
    import(&format!("publish_at={MONDAY}")).refused(422, "idempotency_key_reused");
    let waiting = made.ok()["schedule"].take();
    assert_eq!(made.ok()["revision"], 1);
    assert_eq!([&waiting["publish_at"], &waiting["reason"]], [TUESDAY, "new season"]);
    assert_eq!(waiting["tables"], json!(["a", "b"]));
    schedule(&server, "same", MONDAY, &giving("same")).refused(409, "conflict");
    let sooner = schedule(&server, "c", MONDAY, &giving("c"));
    assert_eq!(sooner.header("etag"), None);
    assert_eq!(all_items(&server, "/v1/schedules", 1), [sooner.ok()["schedule"].take(), waiting.clone()]);
    assert_eq!(
        server.get(&path_of(&made)).ok()["definitions"],
        json!({"a": giving("later"), "b": giving("b")})
    );
    let tables = all_items(&server, "/v1/tables", 10);
    assert_eq!(
        (tables.len(), &tables[0]["schedule"]),
        (2, &json!({"id": waiting["id"], "publish_at": TUESDAY}))
    );

    assert_eq!(server.delete(&path_of(&sooner)).status, 204);
    server.delete(&path_of(&sooner)).refused(404, "not_found");
    let audit = all_items(&server, "/v1/audit", 2);
    assert_eq!(
        Vec::from_iter(audit.iter().map(|entry| text(&entry["action"]))),
        ["cancel", "schedule", "schedule", "publish"]
    );

    let folder = tempfile::tempdir().unwrap();
    let export = folder.path().join("export.jsonl");
    std::fs::write(&export, export_text(database)).unwrap();
    drop(server);
    database.clear();
    output_of(rollhouse().args(["import", "--database", &database.url()]).arg(&export));
    // A server whose files are the truth starts, and leaves the schedule be.
    let files = folder.path().join("tables.json");
    std::fs::write(&files, json!({"a": giving("file"), "same": giving("file")}).to_string()).unwrap();
    let server = Server::with(&[
        "--database",
        &database.url(),
        "--tables",
        files.to_str().unwrap(),
        "--tables-overwrite",
    ]);
    assert_eq!(all_items(&server, "/v1/schedules", 10), [waiting]);
    assert_eq!(all_items(&server, "/v1/audit", 10)[1..], audit);
    assert_eq!([item_of(&server, "a"), item_of(&server, "same")], ["a", "file"]);
    database.execute("UPDATE table_schedules SET publish_at = 1000");
    server.delete(&path_of(&made)).refused(404, "not_found");
    assert_eq!(item_of(&server, "a"), "later");
    assert_eq!(server.get("/v1/tables/a/revisions").ok()["items"][0]["reason"], "new season");
}

#[test]
fn dates_are_read_from_every_kind_of_file() {
    let server = Server::start();
    for (format, file) in [
        ("toml", format!("[t]\nopens = {PAST}\nentries = [{{item = \"a\"}}]\n")),
        ("yaml", format!("t:\n  opens: {PAST}\n  entries: [{{item: a}}]\n")),
        ("csv", format!("table,item,weight,table_opens\nt,a,1,{PAST}\n")),
    ] {
        let reply = server
            .request("POST", &format!("/v1/tables/import?dry_run=true&format={format}"))
            .body(file)
            .send();
        assert_eq!(reply.ok()["definitions"]["t"]["opens"], PAST, "{format}");
    }
}

#[test]
fn few_publications_may_wait() {
    let server = Server::start();
    (0..100).for_each(|index| drop(schedule(&server, &index.to_string(), MONDAY, &giving("a")).ok()));
    schedule(&server, "more", MONDAY, &giving("a")).refused(422, "limit_exceeded");
}

#[test]
fn schedules_come_in_pages_and_a_foreign_cursor_is_refused() {
    let server = Server::start();
    for (id, year) in [("a", 2999), ("b", 2998), ("c", 2999)] {
        server.put(&format!("/v1/tables/{id}?publish_at={year}-01-01T00:00:00Z"), &giving("a")).ok();
    }
    let mut cursor = json!("");
    for id in ["b", "a", "c"] {
        let mut page = server.get(&format!("/v1/schedules?limit=1&cursor={}", cursor.as_str().unwrap())).ok();
        assert_eq!(page["items"][0]["tables"], json!([id]));
        cursor = page["next_cursor"].take();
    }
    assert!(cursor.is_null());
    assert_eq!(server.get("/v1/schedules?cursor=chest").refused(422, "invalid_value")["pointer"], "/cursor");
}
