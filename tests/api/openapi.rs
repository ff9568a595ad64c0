//! The OpenAPI document is the committed one, and its examples work.

use serde_json::{Value, json};

use crate::support::{Server, example_table, project_file};

#[test]
fn the_committed_document_is_current() {
    let served = Server::start().get("/openapi.json").text();
    let path = project_file("openapi/openapi.json");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(&path, &served).unwrap();
    }
    assert!(
        served == std::fs::read_to_string(path).unwrap(),
        "run `UPDATE_OPENAPI=1 cargo test --test api openapi`, then `npm run types`"
    );
}

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::Object(object) => {
            found.extend(object.get("$ref").and_then(Value::as_str));
            object.values().for_each(|value| references(value, found));
        }
        Value::Array(list) => list.iter().for_each(|value| references(value, found)),
        _ => {}
    }
}

#[test]
fn every_reference_resolves() {
    let server = Server::start();
    for (path, version) in [("/openapi.json", "3.1"), ("/openapi-3.0.json", "3.0")] {
        let document = server.get(path).ok();
        let mut found = Vec::new();
        assert!(document["openapi"].as_str().unwrap().starts_with(version));
        references(&document, &mut found);
        assert!(found.len() > 100);
        found.retain(|reference| document.pointer(&reference[1..]).is_none());
        assert_eq!(found, [""; 0]);
    }
}

#[test]
fn the_simple_document_has_every_operation_and_nothing_that_generators_get_wrong() {
    let server = Server::start();
    let [whole, simple] = ["/openapi.json", "/openapi-3.0.json"].map(|path| server.get(path).ok());
    let operations = |document: &Value| -> Vec<Value> {
        let methods = document["paths"]
            .as_object()
            .unwrap()
            .values()
            .flat_map(|path| path.as_object().unwrap().values());
        methods.map(|operation| operation["operationId"].clone()).collect()
    };
    assert_eq!(operations(&simple), operations(&whole));
    let schemas = &simple["components"]["schemas"];
    for keyword in [r#""oneOf":"#, r#""anyOf":"#, r#""type":["#, r#""default":"#, r#""propertyNames":"#] {
        assert!(!schemas.to_string().contains(keyword), "{keyword}");
    }
    for name in ["Stream", "Task", "List", "Map", "Object", "File", "Result", "String", "Error", "Exception"]
    {
        assert!(schemas.get(name).is_none(), "{name} hides a type of C#, Go or Java");
    }
    let roll = &schemas["PlayerRollRequest"]["properties"];
    assert!(roll["count"]["description"].as_str().unwrap().ends_with("Default: 1."));
    assert_eq!((roll["seed"].get("type"), &roll["count"]["format"]), (None, &json!("int64")));
    assert_eq!(schemas["LedgerEntry"]["properties"]["time"]["format"], "date-time");
    assert_eq!(whole["components"]["schemas"]["Seed"]["oneOf"][0]["format"], "int64");
}

#[test]
fn a_query_field_with_listed_values_is_a_parameter() {
    let document = Server::start().get("/openapi.json").ok();
    for (path, name, value) in
        [("/v1/audit", "action", "void"), ("/v1/tables/{id}/disclosure", "format", "csv")]
    {
        let parameters = document["paths"][path]["get"]["parameters"].as_array().unwrap();
        let parameter = parameters.iter().find(|parameter| parameter["name"] == name).unwrap();
        assert!(parameter["schema"]["enum"].as_array().unwrap().contains(&json!(value)), "{parameter}");
    }
}

/// A server that holds what the examples name, and the encounter that stands for theirs.
fn prepared(document: &Value, path: &str) -> (Server, Value) {
    let example = |path: &str| {
        &document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]
    };
    let server = Server::start();
    server.put("/v1/tables/chest", &example_table("chest")).ok();
    server.post("/v1/players/ada/rolls", &json!({"table": "chest"})).ok();
    server.put("/v1/streams/arena", &json!({})).ok();
    if path.ends_with("/returns") {
        let car = json!({"item": "Car", "limit": {"scope": "shared"}});
        let pool = json!({"guaranteed": [car], "deplete": {"scope": "group", "key": "champions"}, "entries": [{"item": "Knight"}]});
        server.put("/v1/tables/pool", &pool).ok();
        server.post("/v1/players/ada/rolls", &json!({"table": "pool", "group": "match-7"})).ok();
    }
    if path.starts_with("/v1/schedules") {
        server.put("/v1/tables/chest?publish_at=2999-01-01T00:00:00Z", &json!({"entries": [{}]})).ok();
    }
    server.put("/v1/decks/match-7", &json!({"piles": {}})).ok();
    let encounter = server.post("/v1/encounters", example("/v1/encounters")).ok();
    if path.contains("encounters/{id}/") && !path.ends_with("/rounds") {
        let rounds =
            server.request("POST", &format!("/v1/encounters/{}/rounds", encounter["id"].as_str().unwrap()));
        rounds
            .key(encounter["master_token"].as_str().unwrap())
            .json(example("/v1/encounters/{id}/rounds"))
            .send()
            .ok();
    }
    (server, encounter)
}

pub fn example_url(path: &str, operation: &Value) -> String {
    let mut path = path.to_owned();
    let mut query = form_urlencoded::Serializer::new(String::new());
    for parameter in operation["parameters"].as_array().into_iter().flatten() {
        let (name, Some(example)) = (parameter["name"].as_str().unwrap(), parameter.get("example")) else {
            continue;
        };
        let example = example.as_str().map_or_else(|| example.to_string(), str::to_owned);
        match parameter["in"].as_str().unwrap() {
            "path" => path = path.replace(&format!("{{{name}}}"), &example),
            "query" => drop(query.append_pair(name, &example)),
            _ => {}
        }
    }
    format!("{path}?{}", query.finish())
}

#[test]
fn every_example_works() {
    let document = Server::start().get("/openapi.json").ok();
    let paths = document["paths"].as_object().unwrap();
    assert!(paths.len() > 50);
    for (path, methods) in paths {
        for (method, operation) in methods.as_object().unwrap() {
            let (server, encounter) = prepared(&document, path);
            let schedule = server.get("/v1/schedules").ok()["items"][0]["id"].clone();
            let url = example_url(
                &path
                    .replace("{schedule}", schedule.as_str().unwrap_or_default())
                    .replace("encounters/{id}", &format!("encounters/{}", encounter["id"].as_str().unwrap())),
                operation,
            );
            let request = || {
                server.request(&method.to_uppercase(), &url).key(encounter["master_token"].as_str().unwrap())
            };
            let bodies = operation["requestBody"]["content"].as_object().into_iter().flatten();
            let mut replies: Vec<_> = bodies
                .map(|(media_type, content)| {
                    let example = content
                        .get("example")
                        .unwrap_or_else(|| panic!("{method} {path} has no example of {media_type}"));
                    request()
                        .header("content-type", media_type)
                        .body(example.as_str().map_or_else(|| example.to_string(), str::to_owned))
                        .send()
                })
                .collect();
            if replies.is_empty() {
                replies.push(request().send());
            }
            for reply in replies {
                assert!(
                    operation["responses"].get(reply.status.to_string()).is_some(),
                    "{method} {url}: {}",
                    reply.text()
                );
            }
        }
    }
}

#[test]
fn the_reference_page_needs_no_other_host() {
    let server = Server::start();
    let page = server.get("/docs").text();
    let links = page.split(['"', '\'']).filter(|text| text.ends_with(".js") || text.ends_with(".css"));
    let files: Vec<_> =
        links.map(|link| server.get(&format!("/docs/{}", link.trim_start_matches("./")))).collect();
    assert!(files.len() >= 4 && files.iter().all(|file| file.status == 200), "{page}");
    let settings = server.get("/docs/swagger-initializer.js").text();
    assert!(
        settings.contains("../openapi.json") && settings.contains(r#""validatorUrl": "none""#),
        "{settings}"
    );
}
