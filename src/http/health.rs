//! What orchestrators and monitors ask.

use std::sync::atomic::Ordering::Relaxed;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::access::Scope;
use super::call::Call;
use super::reply;
use super::route::{Api, Route};
use crate::{Code, Error, Result};

const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn register(api: &mut Api) {
    let route = |line, id, summary| Route::new(line, id, "Operations", summary);
    api.add(route("GET /healthz", "health", "Whether the process answers").reply::<Health>(), health);
    api.add(
        route("GET /readyz", "readiness", "Whether the database answers, and the server is not stopping")
            .reply::<Health>(),
        readiness,
    );
    api.add(
        route("GET /metrics", "metrics", "Metrics for Prometheus")
            .describe("It names a table that is not `public` only for a key that may read it.")
            .may_use_key()
            .reply_as("application/openmetrics-text", None),
        metrics,
    );
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

async fn health(call: Call) -> Result<Response> {
    call.reply(&Health { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

async fn readiness(call: Call) -> Result<Response> {
    if call.app.is_draining.load(Relaxed) {
        return Err(Error::new(Code::Overloaded, "the server is stopping; use another replica"));
    }
    call.service().check_store().await?;
    health(call).await
}

async fn metrics(call: Call) -> Result<Response> {
    // A monitor may send credentials that are meant for a proxy, so an unknown key is no refusal.
    let readable = call.authorize(Scope::Read).and_then(|()| call.tables()).ok();
    Ok(reply::media(METRICS_TYPE, call.app.metrics.text(call.service(), readable)?))
}
