//! `/v1/audit`: who changed what, and why.

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::Scope;
use super::call::Call;
use super::route::{Api, Route};
use crate::Result;
use crate::service::audit::{AuditEntry, AuditQuery, Author};
use crate::service::{Page, Retry};

pub fn register(api: &mut Api) {
    let route = Route::new("GET /v1/audit", "list_audit", "Operations", "Read the audit trail, newest first")
        .describe("Every change of a table or a schedule, every adjustment and erasure, and every `rollhouse fair` command, with its key's name and its reason.")
        .key(Scope::Support)
        .query::<AuditQuery>(r#"{"limit": 20}"#)
        .reply::<Page<AuditEntry>>();
    api.add(route, list);
}

/// The query of a change that has no body.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReasonQuery {
    /// Why, for the audit trail.
    reason: Option<String>,
}

impl ReasonQuery {
    pub fn read(call: &Call) -> Result<(Author, Option<Retry>)> {
        let author = call.author(call.query::<Self>()?.reason)?;
        // No reason is written as null, as such a request always was.
        let retry = call.retry(&author.reason)?;
        Ok((author, retry))
    }
}

async fn list(call: Call) -> Result<Response> {
    call.reply(&call.service().audit(call.query()?).await?)
}
