//! Running a live game: the feed, observed rates and reports.

use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::Scope;
use super::call::Call;
use super::reply;
use super::report::{JSON_LINES, ReportQuery, report};
use super::route::{Api, Route};
use crate::Result;
use crate::operations::JSON;
use crate::service::players::live::{FeedItem, FeedPage, FeedRequest, Observed, ObservedWaits, Period};
use crate::service::{Name, Page, PageRequest};

const TAG: &str = "Live operations";

pub fn register(api: &mut Api) {
    let route = |line, id, summary, scope| Route::new(line, id, TAG, summary).key(scope).allows_prefix();
    let of_table = |line, id, summary, scope| {
        route(line, id, summary, scope).parameter("id", "The table's id.", "chest")
    };
    api.add(
        route("GET /v1/rolls", "read_feed", "Read all players' ledger rows, oldest first", Scope::Feed)
            .describe(
                "A reader that keeps `next_cursor` sees each row once, and each player's rows in order.",
            )
            .query::<FeedQuery>(r#"{"table": "chest", "limit": 20}"#)
            .reply::<FeedPage>(),
        feed,
    );
    api.add(
        route(
            "GET /v1/orders/{key}",
            "find_order",
            "Find ledger rows by their idempotency key",
            Scope::Support,
        )
        .parameter("key", "The `Idempotency-Key` that the request was sent with.", "order-1001")
        .query::<PageRequest>(r#"{"limit": 20}"#)
        .reply::<Page<FeedItem>>(),
        order,
    );
    api.add(
        of_table(
            "GET /v1/tables/{id}/observed",
            "get_observed_rates",
            "Compare real drops with the odds",
            Scope::Read,
        )
        .query::<ObservedQuery>(r#"{"since": "2026-01-01T00:00:00Z"}"#)
        .reply::<Observed>(),
        observed,
    );
    api.add(
        of_table(
            "DELETE /v1/tables/{id}/observed",
            "recount_rolls",
            "Count a revision's rolls again",
            Scope::Support,
        )
        .describe("Drops its counts, which are then made again from the rows that the ledger still has.")
        .query::<RecountQuery>(r#"{"revision": 1}"#),
        recount,
    );
    api.add(
        of_table(
            "GET /v1/tables/{id}/waits",
            "get_observed_waits",
            "See how long players really waited",
            Scope::Read,
        )
        .query::<WaitsQuery>(r#"{"target": "Golden Rifle"}"#)
        .reply::<ObservedWaits>(),
        waits,
    );
    api.add(
        of_table(
            "GET /v1/tables/{id}/report",
            "get_revision_report",
            "Report a bad revision's rolls",
            Scope::Support,
        )
        .describe("For each player, what they got, and what the same states give under another revision.")
        .query::<ReportQuery>(r#"{"revision": 1, "instead": 1}"#)
        .files(&["text/csv", JSON_LINES]),
        report,
    );
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FeedQuery {
    /// The last `next_cursor`. Without one, the feed starts at its oldest row.
    cursor: Option<String>,
    /// The most rows to give. A page of large rows may have fewer.
    #[schema(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// Give only rolls of this table.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 256)]
    table: Option<Name>,
    /// Give only rolls that had this `revision`.
    revision: Option<i64>,
    /// Give only rows of this time or later.
    #[schema(format = DateTime)]
    since: Option<String>,
    /// Give only rows before this time.
    #[schema(format = DateTime)]
    until: Option<String>,
    /// If there is no row yet, wait up to this many seconds for one.
    #[serde(default)]
    #[schema(maximum = 30, default = 0)]
    wait: u32,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ObservedQuery {
    /// The table as of this revision. Default: as it is now.
    revision: Option<i64>,
    #[schema(format = DateTime)]
    since: Option<String>,
    /// Excluded.
    #[schema(format = DateTime)]
    until: Option<String>,
    /// Also count rolls from a caller's `seed` or `state`, which need not be random.
    #[serde(default)]
    seeded: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RecountQuery {
    /// The table as of this revision. Default: as it is now.
    revision: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WaitsQuery {
    /// An item's name, or a JSON list of items of which any ends a wait.
    target: String,
    /// The table as of this revision. Default: as it is now.
    revision: Option<i64>,
    #[schema(format = DateTime)]
    since: Option<String>,
    /// Excluded.
    #[schema(format = DateTime)]
    until: Option<String>,
    /// The most waits to take, from the latest back.
    #[schema(minimum = 1, maximum = 10000, default = 1000)]
    limit: Option<u32>,
}

async fn feed(call: Call) -> Result<Response> {
    let FeedQuery { cursor, limit, table, revision, since, until, wait } = call.query()?;
    let tables = call.tables()?.clone();
    table.iter().try_for_each(|table| tables.check(table))?;
    let selection = Period::read(since, until)?.select(table.map(String::from), revision);
    let request = FeedRequest { selection, page: PageRequest { limit, cursor }, wait_seconds: wait, tables };
    Ok(reply::media(JSON, call.service().feed(request, &call.app.is_draining).await?))
}

async fn order(call: Call) -> Result<Response> {
    let page = call.service().order(call.name("key")?, call.query()?, call.tables()?.clone());
    Ok(reply::media(JSON, page.await?))
}

async fn observed(call: Call) -> Result<Response> {
    let ObservedQuery { revision, since, until, seeded } = call.query()?;
    call.reply(
        &call.service().observed(call.table_id()?, revision, Period::read(since, until)?, seeded).await?,
    )
}

async fn recount(call: Call) -> Result<Response> {
    let RecountQuery { revision } = call.query()?;
    call.service().recount(call.table_id()?, revision).await.map(|()| reply::status(StatusCode::NO_CONTENT))
}

async fn waits(call: Call) -> Result<Response> {
    let WaitsQuery { target, revision, since, until, limit } = call.query()?;
    let period = Period::read(since, until)?;
    call.reply(
        &call.service().waits(call.table_id()?, revision, period, target, limit.unwrap_or(1_000)).await?,
    )
}
