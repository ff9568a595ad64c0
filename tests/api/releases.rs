//! Requests that a release answered get the same answers. `tests/fixtures/README.md` has the files' form.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Database, Reply, Request, Server, holds, output_of, project_file, rollhouse};

/// The text of this file of every release.
fn texts(file: &str) -> Vec<String> {
    let folders = std::fs::read_dir(project_file("tests/fixtures")).unwrap().map(Result::unwrap);
    let texts: Vec<_> = folders
        .filter(|folder| folder.file_name().to_string_lossy().starts_with("release-"))
        .map(|folder| std::fs::read_to_string(folder.path().join(file)).unwrap())
        .collect();
    assert!(!texts.is_empty());
    texts
}

/// The lines of this file, for each release.
fn recorded(file: &str) -> Vec<Vec<Value>> {
    let lines = |text: &String| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    texts(file).iter().map(lines).collect()
}

fn request(server: &Server, exchange: &Value) -> Request {
    let (method, path) = exchange["line"].as_str().unwrap().split_once(' ').unwrap();
    let request = server.request(method, path);
    match exchange["body"].as_str() {
        Some(body) => request.body(body),
        None => request,
    }
}

/// The first release left a rounding error in the mean of dice, as in 2.3999999999999995 for 2.4.
fn with_released_mean(mut reply: Value, exchange: &Value) -> Value {
    let released = &exchange["reply"]["mean"];
    let is_near =
        reply["mean"].as_f64().zip(released.as_f64()).is_some_and(|(got, was)| (got - was).abs() < 1e-14);
    if exchange["line"] == "POST /v1/dice/odds" && is_near {
        reply["mean"] = released.clone();
    }
    reply
}

fn is_as_recorded(reply: &Reply, exchange: &Value) -> bool {
    let Some(headers) = exchange["headers"].as_object() else {
        return exchange["status"] == reply.status
            && holds(&with_released_mean(reply.json(), exchange), &exchange["reply"]);
    };
    let sha256: String = Sha256::digest(&reply.bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    exchange["status"] == reply.status
        && exchange["sha256"] == sha256
        && headers.iter().all(|(name, value)| reply.header(name) == value.as_str())
}

#[test]
fn stateless_replies_are_as_released() {
    let server = Server::start();
    let mut faults = Vec::new();
    for exchange in recorded("replies.jsonl").concat() {
        let reply = request(&server, &exchange).send();
        if !is_as_recorded(&reply, &exchange) {
            faults.push(format!(
                "{:.2000}\ngot {}: {:.2000}",
                exchange.to_string(),
                reply.status,
                reply.text()
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn retries_of_a_release_s_stream_draws_are_recognised() {
    recorded("stream-draws.jsonl").into_iter().for_each(retry);
}

fn retry(draws: Vec<Value>) {
    const IN_THE_YEAR_2223: i64 = 8_000_000_000_000;
    let receipts = draws.iter().map(|draw| {
        let values = json!([draw["retry_id"], draw["request_hash"], IN_THE_YEAR_2223, "{}"]);
        json!({"row": {"table": "receipts", "values": values}})
    });
    let lines = [json!({"rollhouse_export": {"format_version": 1, "last_ledger_id": 0}})]
        .into_iter()
        .chain(receipts)
        .chain([json!({"end": {"rows": draws.len()}})]);
    let export = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&export, lines.map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    let database = Database::sqlite();
    output_of(rollhouse().args(["import", "--database", &database.url()]).arg(export.path()));

    let server = Server::on(&database);
    for draw in draws {
        let reply = request(&server, &draw).header("idempotency-key", draw["key"].as_str().unwrap()).send();
        assert_eq!(reply.header("idempotent-replayed"), Some("true"), "{draw}\n{}", reply.text());
    }
}

/// The fields and the listed values of a schema, with those of the schemas that it is made of.
fn members(document: &Value, schema: &Value) -> Vec<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return members(document, document.pointer(&reference[1..]).unwrap());
    }
    let list = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    let fields = schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned());
    let parts = list("allOf").chain(list("oneOf")).flat_map(|part| members(document, part));
    fields.chain(list("enum").map(Value::to_string)).chain(parts).collect()
}

/// All that a generated client takes a name from.
fn names(document: &Value) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let route = format!("{method} {path} {}", operation["operationId"]);
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            names.extend(parameters.map(|parameter| format!("{route} {}", parameter["name"])));
            names.insert(route);
        }
    }
    for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
        names.extend(members(document, schema).iter().map(|member| format!("{name} {member}")));
        names.insert(name.clone());
    }
    names
}

#[test]
fn the_document_keeps_every_released_name() {
    let present = names(&Server::start().get("/openapi.json").ok());
    for text in texts("openapi.json") {
        let released = names(&serde_json::from_str(&text).unwrap());
        assert_eq!(Vec::from_iter(released.difference(&present)), [""; 0]);
    }
}
