use serde_json::{Value, json};

use crate::support::{Server, example_table};

const KEY: &str = "the-admin-key-of-a-test";

#[test]
fn only_a_public_table_is_disclosed_without_a_key() {
    let server = Server::spawn(Server::command().env("ROLLHOUSE_ADMIN_KEYS", KEY));
    let publish = |is_public: bool| {
        let table = json!({"public": is_public, "entries": [{"item": "a"}]});
        server.request("PUT", "/v1/tables/shop").key(KEY).json(&table).send().ok()
    };
    let status = |query: &str| server.get(&format!("/v1/tables/shop/disclosure{query}")).status;
    assert_eq!(status(""), 401, "an absent table looks like a private one");
    publish(false);
    assert_eq!(status(""), 401);
    publish(true);
    assert_eq!(["", "?revision=1", "?revision=2", "?revision=3"].map(status), [200, 401, 200, 401]);
    publish(false);
    assert_eq!(["", "?revision=2"].map(status), [401, 401]);
    let with_key = |path| server.request("GET", path).key(KEY).send();
    assert_eq!(
        with_key("/v1/tables/shop/disclosure?revision=2").header("cache-control"),
        Some("private, no-cache")
    );
    with_key("/v1/tables/other/disclosure").refused(404, "not_found");

    let retire = || assert!(server.request("DELETE", "/v1/tables/shop").key(KEY).send().status < 300);
    retire();
    assert_eq!(status("?revision=2"), 401, "a retired table stays as private as it was");
    publish(true);
    retire();
    assert_eq!(["", "?revision=1", "?revision=2", "?revision=5"].map(status), [401, 401, 200, 200]);
}

#[test]
fn a_disclosure_follows_its_revision_its_tags_and_the_tables_below_it() {
    let server = Server::start();
    let tier = |weight: u64| json!({"entries": [{"item": "a", "boost": {"luck": 1}}, {"item": "b", "weight": weight}]});
    server.put("/v1/tables/tier", &tier(1)).ok();
    server.put("/v1/tables/top", &json!({"entries": [{"table": "tier"}]})).ok();
    let first = server.get("/v1/tables/top/disclosure");
    let again = || {
        server
            .request("GET", "/v1/tables/top/disclosure")
            .header("if-none-match", first.header("etag").unwrap())
            .send()
    };
    assert_eq!(again().status, 304);
    server.put("/v1/tables/tier", &tier(3)).ok();
    assert_eq!(
        (again().ok()["revision"].clone(), again().ok()["items"][0]["chance"].clone()),
        (json!(3), json!(0.25))
    );
    let chance = |query: &str| {
        server.get(&format!("/v1/tables/top/disclosure?{query}")).ok()["items"][0]["chance"].clone()
    };
    assert_eq!(
        ["revision=2", "tags=luck", "tags=x,luck:8", "tags=%7B%22luck%22:2%7D"].map(chance),
        [0.5, 0.4, 0.75, 0.5]
    );
    assert_eq!(
        server.get("/v1/tables/top/disclosure?tags=luck:high").refused(422, "invalid_value")["pointer"],
        "/tags"
    );
}

#[test]
fn the_format_is_chosen_by_the_query_or_else_by_accept() {
    let server = Server::start();
    server.put("/v1/tables/chest", &example_table("chest")).ok();
    let cases = [
        ("", "*/*", "application/json"),
        ("", "text/html,application/xhtml+xml,*/*;q=0.8", "text/html; charset=utf-8"),
        ("", "text/html;q=0.2, text/csv", "text/csv; charset=utf-8"),
        ("?format=CSV", "text/html", "text/csv; charset=utf-8"),
    ];
    for (query, accept, media_type) in cases {
        let reply = server
            .request("GET", &format!("/v1/tables/chest/disclosure{query}"))
            .header("accept", accept)
            .send();
        assert_eq!(reply.header("content-type"), Some(media_type));
        assert!(reply.text().contains("Golden Rifle"));
    }
}

#[test]
fn a_paid_table_shows_its_costs_and_what_it_accepts() {
    let server = Server::start();
    let mut banner = example_table("banner");
    (banner["paid"], banner["price"]) = (json!(true), json!({"amount": 1.99, "currency": "EUR"}));
    let problem = server.put("/v1/tables/banner", &banner).refused(422, "paid_table_refused");
    assert_eq!(problem["no_ceiling"], json!(["Knight", "Oracle", "Archer", "Monk", "Bard"]));
    banner["accept"] = json!(["no_ceiling", "no_alternative"]);
    server.put("/v1/tables/banner", &banner).ok();
    let disclosure = server.get("/v1/tables/banner/disclosure").ok();
    assert_eq!(
        (&disclosure["items"][0]["max_cost"], &disclosure["items"][1]["max_cost"]),
        (&json!(358.2), &Value::Null)
    );
    assert_eq!(disclosure["accept"], banner["accept"]);
    let page = server.get("/v1/tables/banner/disclosure?format=html").text();
    for part in [
        "revision 1",
        "0.3%",
        "1.07%",
        "180 rolls",
        "358.20 EUR",
        "No ceiling",
        "only by luck",
        "1–73",
        "6.6%",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn names_stay_text_in_a_page_and_in_a_spreadsheet() {
    let server = Server::start();
    let markup = "<b id=\"x\">&";
    let names =
        [markup, "=1+1", " @SUM(A1)", "-2", "007", "1-3", "a;=1", "line\nbreak, \"quoted\"", "7 Swords"];
    let entries: Value =
        names.iter().map(|name| json!({"item": name, "alternative": name, "boost": {"<b>": 1}})).collect();
    let tier = json!({"entries": entries, "pity": [{"item": markup, "after": 3, "nested": true, "or_better": "=1+1"}]});
    let table = json!({"title": markup, "price": {"amount": 1, "currency": markup}, "entries": [{"name": markup, "table": tier}]});
    server.put("/v1/tables/%3Cb%3E", &table).ok();
    let page = server.get("/v1/tables/%3Cb%3E/disclosure?format=html&tags=%3Cb%3E").text();
    assert!(
        !page.contains("<b ") && !page.contains("<b>") && page.contains("&lt;b id=&quot;x&quot;&gt;&amp;"),
        "{page}"
    );
    let sheet = server.get("/v1/tables/%3Cb%3E/disclosure?format=csv").bytes;
    let rows: Vec<_> = csv::Reader::from_reader(&sheet[..]).into_records().map(Result::unwrap).collect();
    let items: Vec<_> = rows.iter().filter(|row| &row[2] == "item").map(|row| &row[3]).collect();
    assert_eq!(items, [markup, "'=1+1", "' @SUM(A1)", "'-2", "'007", "'1-3", "a;=1", names[7], "7 Swords"]);
    assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));
}

#[test]
fn a_browser_gets_the_new_odds_from_a_new_database_at_the_same_revision() {
    let revalidate = |item: &str, etag: &str| {
        let server = Server::start();
        server.put("/v1/tables/t", &json!({"entries": [{"item": item}]})).ok();
        server.request("GET", "/v1/tables/t/disclosure").header("if-none-match", etag).send()
    };
    let first = revalidate("a", "\"none\"");
    assert_eq!(["a", "b"].map(|item| revalidate(item, first.header("etag").unwrap()).status), [304, 200]);
}

#[test]
fn a_link_cannot_put_its_own_words_on_the_page() {
    let server = Server::start();
    server.put("/v1/tables/t", &example_table("rarity")).ok();
    let path = "/v1/tables/t/disclosure?tags=luck:2,free%20gems%20elsewhere";
    assert_eq!(server.get(path).ok()["tags"], json!({"luck": 2}));
    assert!(!server.get(&format!("{path}&format=html")).text().contains("gems"));
}
