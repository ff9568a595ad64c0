//! A disclosure repeats its table's texts, so a small table can ask for a huge one.

use serde_json::{Value, json};

use super::{assert_states, assert_well, small_server};
use crate::support::Reply;

fn disclose(table: Value, format: &str) -> Reply {
    let server = small_server(&[]);
    server.put("/v1/tables/large", &table).ok();
    let reply = server.get(&format!("/v1/tables/large/disclosure?format={format}"));
    assert_well(&server);
    reply
}

/// The longest name that is shown whole, in bytes too.
fn longest_name() -> String {
    "🎲".repeat(300)
}

#[test]
fn an_item_that_repeats_a_word_of_the_glossary_is_cut() {
    let table = json!({"glossary": {"en": {"1": longest_name()}}, "entries": [{"item": vec![1; 300_000]}]});
    assert_eq!(disclose(table, "json").ok()["items"][0]["label"], longest_name() + "…");
}

#[test]
fn a_tag_is_cut_in_sentences() {
    let table = json!({"glossary": {"en": {"night": "x".repeat(100_000)}}, "requires": vec!["night"; 100]});
    let page = disclose(table, "html").text();
    assert!(page.contains(&format!("{}…", "x".repeat(300))) && !page.contains(&"x".repeat(301)));
}

#[test]
fn all_names_together_have_a_limit() {
    let table =
        json!({"glossary": {"en": {"a": longest_name()}}, "entries": vec![json!({"name": "a"}); 56_000]});
    assert_states(&disclose(table, "json"), "limit_exceeded", "64");
}

#[test]
fn a_page_ends_at_its_limit_however_many_items_share_a_long_alternative() {
    let items: Value = (0..10_000).map(|item| json!({"item": item})).collect();
    let table = json!({"entries": [{"alternative": "🎲".repeat(1 << 20), "table": {"entries": items}}]});
    assert_eq!(disclose(table, "html").status, 422);
}
