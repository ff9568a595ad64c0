//! Doors to private readers, for the targets under `fuzz/`. Each panics on what it takes for a fault.

use std::io::{Cursor, Write};
use std::sync::LazyLock;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use serde_json::json;
use tokio::runtime::Runtime;
use tower::ServiceExt;
use zip::CompressionMethod::Stored;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::formats::tables::{self, Options};
use crate::http::{self, App, Keys};
use crate::loot::Table;
use crate::operations::fair::{self, Commitment, Payload, Receipt, jws};
use crate::service::{self, Service};
use crate::store::{Database, Store};
use crate::{Code, operations};

pub use crate::engine::json::read as read_json;

/// Previews and reads a table file with these options, which are JSON, and compiles its tables.
pub fn read_table_file(options: &str, bytes: &[u8]) {
    let Ok(options) = read_json::<Options>(options) else { return };
    _ = tables::preview(bytes, &options, None);
    let Ok(import) = tables::read(bytes, None, &options) else { return };
    for (id, definition) in &import.tables {
        if let Err(error) = Table::new(definition) {
            import.places.locate(error.at(id));
        }
    }
}

/// An archive of parts, each a line with its name and then its text. A changed archive would only fail its checksums.
pub fn archive<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts.filter_map(|part| part.split_once('\n')) {
        archive.start_file(name, SimpleFileOptions::default().compression_method(Stored)).ok()?;
        archive.write_all(text.as_bytes()).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}

/// Verifies what the lines of `text` stand for, by their first letter: `t` tables, `r` a receipt's payload, `c` a
/// commitment's, and any other a receipt as it is. `#` in a payload is the hash of the first tables, so that changed
/// tables still roll. Nothing is signed, so nothing may be proven.
pub fn verify(text: &str) {
    let tables: Vec<_> = text.lines().filter_map(|line| line.strip_prefix('t')).collect();
    let table_hash = fair::hash(tables.first().unwrap_or(&"").as_bytes());
    let unsigned = |typ, payload: &str| {
        format!(
            "{}.{}",
            jws::signing_input(typ, "key", &payload.replace('#', &table_hash)),
            jws::encode(&[0; 64])
        )
    };
    let mut receipts = Vec::new();
    let mut kept = Vec::new();
    for line in text.lines() {
        match line.split_at_checked(1) {
            Some(("t", _)) => {}
            Some(("r", payload)) => receipts.push(unsigned(Receipt::TYP, payload)),
            Some(("c", payload)) => {
                kept.push(json!({"commitment": unsigned(Commitment::TYP, payload), "client_seed": "seed"}));
            }
            _ => receipts.push(line.to_owned()),
        }
    }
    let request = json!({"receipts": receipts, "kept": kept, "jwks": {"keys": []}, "tables": tables});
    match operations::call("fair/verify", &request.to_string(), 0.into()) {
        Ok(reply) => assert!(reply.body.starts_with(br#"{"verdict":"failed""#)),
        Err(error) => assert_ne!(error.code(), Code::Internal),
    }
}

static SERVER: LazyLock<(Runtime, Router)> = LazyLock::new(|| {
    let runtime = Runtime::new().unwrap();
    let router = runtime.block_on(async {
        let settings = service::Settings {
            workers: 1,
            commit_batch: 1,
            ledger_retention: None,
            table_cache_bytes: 64 << 20,
            tile_work_max: None,
            signing_key: None,
        };
        let service = Service::start(Store::open(&Database::Memory).unwrap(), &settings).unwrap();
        let settings = http::Settings {
            keys: Keys::new(Vec::new(), false),
            cors_origins: Vec::new(),
            rate_limit: None,
            client_ip_header: None,
            idle_timeout: Duration::from_secs(20),
            logs_requests: false,
        };
        http::router(&App::new(service, settings).unwrap())
    });
    (runtime, router)
});

/// Sends a request to a server in this process. It may be refused, but not with a 500.
pub fn request(method: &str, uri: &[u8], body: &[u8]) {
    let request = Request::builder().method(method).uri(uri).body(Body::from(body.to_vec()));
    let Ok(request) = request else { return };
    let (runtime, router) = &*SERVER;
    let Ok(response) = runtime.block_on(router.clone().oneshot(request));
    assert_ne!(response.status(), 500);
}
