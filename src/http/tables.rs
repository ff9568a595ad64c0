//! `/v1/tables`: publishing, reading, rolling back and retiring stored loot tables.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::Scope;
use super::audit::ReasonQuery;
use super::call::Call;
use super::route::{Api, Route};
use super::{entity_tag, reply};
use crate::engine::json;
use crate::formats::disclosure::read_tags;
use crate::loot::Definition;
use crate::service::tables::{
    Precondition, Publication, Published, RollbackReply, RollbackRequest, TableDocument, TableSummary,
};
use crate::service::{Page, PageRequest, Retry, clock};
use crate::{Code, Error, Result};

const EXAMPLE: &str = r#"{
    "rolls": [2, 4],
    "guaranteed": [{"item": "Gold", "count": [10, 50]}],
    "entries": [{"item": "Bandage", "weight": 50}, {"item": "Ammo", "weight": 30, "count": 20}, {"item": "Golden Rifle", "weight": 1}],
    "pity": [{"item": "Golden Rifle", "after": 50}]
}"#;

pub fn register(api: &mut Api) {
    let route = |line, id, summary, scope| {
        Route::new(line, id, "Tables", summary).key(scope).allows_prefix().parameter(
            "id",
            "The table's id.",
            "chest",
        )
    };
    let changing = |route: Route| {
        route.idempotent().parameter("If-Match", "Go on only if the table is at this revision.", "")
    };
    api.add(
        changing(route("PUT /v1/tables/{id}", "publish_table", "Publish a table", Scope::Publish))
            .describe("Once this is answered, no later roll on any replica sees an older revision. `If-None-Match: *` publishes only a new id.")
            .query::<PublishQuery>("{}")
            .body::<Definition>(EXAMPLE)
            .reply::<PublishReply<'_>>(),
        publish,
    );
    let list_route = Route::new("GET /v1/tables", "list_tables", "Tables", "List the published tables")
        .key(Scope::Read)
        .allows_prefix();
    api.add(list_route.query::<PageRequest>("{}").reply::<Page<TableSummary>>(), list);
    api.add(
        route("GET /v1/tables/{id}", "get_table", "Read a table", Scope::Read)
            .query::<TableQuery>("{}")
            .cacheable()
            .reply::<TableDocument>(),
        get,
    );
    api.add(
        route(
            "GET /v1/tables/{id}/revisions",
            "list_revisions",
            "List a table's revisions, newest first",
            Scope::Read,
        )
        .query::<PageRequest>("{}")
        .reply::<Page<TableSummary>>(),
        revisions,
    );
    api.add(
        changing(route("DELETE /v1/tables/{id}", "retire_table", "Retire a table", Scope::Publish))
            .describe("Refused with 409 while another table uses it. Past rolls still replay.")
            .query::<ReasonQuery>("{}"),
        retire,
    );
    api.add(
        changing(route("POST /v1/tables/{id}/rollback", "roll_back_table", "Roll a table back", Scope::Publish))
            .describe("Publishes the table as it was at an earlier revision, with the tables that it used then. It also brings back a retired one.")
            .optional_body::<RollbackRequest>(r#"{"revision": 1, "reason": "the rifle's weight was a typo"}"#)
            .reply::<RollbackReply<'_>>(),
        roll_back,
    );
}

/// How to publish, for one table and for a file of them.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PublishQuery {
    /// Check the tables and compare their odds with the published ones, but change nothing.
    #[serde(default)]
    dry_run: bool,
    /// For a dry run: the tags of the player to compare odds for, as `open_water,luck:2` or as a JSON object.
    tags: Option<String>,
    /// Publish at this RFC 3339 time, not now. It is checked now, and waits in `/v1/schedules`.
    publish_at: Option<String>,
    /// Why, for the tables' history and the audit trail.
    reason: Option<String>,
}

impl PublishQuery {
    /// A publication that lacks only its tables and its conditions.
    pub fn publication(self, call: &Call) -> Result<Publication> {
        // Whoever sends tags means not to publish yet.
        if self.tags.is_some() && !self.dry_run {
            return Err(
                Error::invalid("`tags` is for a dry run; add `dry_run=true`, or remove it").at("tags")
            );
        }
        Ok(Publication {
            is_dry_run: self.dry_run,
            tags: read_tags(&self.tags.unwrap_or_default()).map_err(|error| error.at("tags"))?,
            publish_at: self
                .publish_at
                .as_deref()
                .map(clock::parse)
                .transpose()
                .map_err(|error| error.at("publish_at"))?,
            author: call.author(self.reason)?,
            prefix: call.tables()?.clone(),
            ..Publication::default()
        })
    }
}

/// A publication without a time or a reason is known by `request` alone, as stored idempotency keys expect.
pub fn publication_retry(
    call: &Call,
    publication: &Publication,
    request: &impl Serialize,
) -> Result<Option<Retry>> {
    match (publication.publish_at, &publication.author.reason) {
        (None, None) => call.retry(request),
        more => call.retry(&(request, more)),
    }
}

#[derive(Serialize, ToSchema)]
struct PublishReply<'a> {
    id: &'a str,
    #[serde(flatten)]
    published: Published,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TableQuery {
    /// Read the table as it was at this revision.
    revision: Option<i64>,
}

fn precondition(call: &Call) -> Result<Precondition> {
    let tags = |name| entity_tag::listed(call.headers(), name);
    match (tags("if-match").as_deref(), tags("if-none-match").as_deref()) {
        (None, None) => Ok(Precondition::None),
        (None, Some(["*"])) => Ok(Precondition::Absent),
        (_, Some(_)) => {
            Err(Error::new(Code::Unreadable, "the condition cannot be read; send it as `If-None-Match: *`"))
        }
        (Some(["*"]), _) => Ok(Precondition::Present),
        // A tag that is no revision matches none.
        (Some(tags), _) => Ok(Precondition::OneOf(tags.iter().filter_map(|tag| tag.parse().ok()).collect())),
    }
}

fn with_etag(response: Response, revision: i64) -> Result<Response> {
    reply::with_header(response, "etag", format_args!("\"{revision}\""))
}

async fn publish(mut call: Call) -> Result<Response> {
    #[derive(Deserialize)]
    struct Revised {
        revision: i64,
    }
    let id = call.table_id()?;
    let mut publication = call.query::<PublishQuery>()?.publication(&call)?;
    publication.tables.insert(id.clone(), Arc::new(call.json::<Definition>().await?));
    publication.precondition = precondition(&call)?;
    if call.is_large() {
        call.reserve(publication.memory_needed())?;
    }
    let is_in_effect = !publication.is_dry_run && publication.publish_at.is_none();
    let retry = publication_retry(&call, &publication, &publication.tables)?;
    let write_reply = move |published| json::write(&PublishReply { id: &id, published });
    let answer = call.service().publish(publication, retry, write_reply).await.map_err(|error| {
        // The service points into `{id: table}`, and the body is the table.
        let pointer =
            error.pointer().and_then(|pointer| Some(pointer[pointer[1..].find('/')? + 1..].to_owned()));
        error.with_pointer(pointer)
    })?;
    match serde_json::from_slice(&answer.body) {
        Ok(Revised { revision }) if is_in_effect => with_etag(reply::answer(answer), revision),
        _ => Ok(reply::answer(answer)),
    }
}

async fn list(call: Call) -> Result<Response> {
    call.reply(&call.service().list_tables(call.query()?, call.tables()?.clone()).await?)
}

async fn get(call: Call) -> Result<Response> {
    let TableQuery { revision } = call.query()?;
    let document = call.service().table_document(call.table_id()?, revision).await?;
    let response = match call.is_cached(&document.revision.to_string()) {
        true => reply::status(StatusCode::NOT_MODIFIED),
        false => call.reply(&document)?,
    };
    with_etag(response, document.revision)
}

async fn revisions(call: Call) -> Result<Response> {
    call.reply(&call.service().list_revisions(call.table_id()?, call.query()?).await?)
}

async fn retire(call: Call) -> Result<Response> {
    let id = call.table_id()?;
    let (author, retry) = ReasonQuery::read(&call)?;
    call.service().retire(&id, &precondition(&call)?, &author, call.tables()?, retry).await.map(reply::answer)
}

async fn roll_back(mut call: Call) -> Result<Response> {
    let id = call.table_id()?;
    let request: RollbackRequest = call.json().await?;
    let author = call.author(request.reason.clone())?;
    let retry = call.retry(&request)?;
    let precondition = precondition(&call)?;
    call.service()
        .roll_back(&id, &request, &precondition, &author, call.tables()?, retry)
        .await
        .map(reply::answer)
}
