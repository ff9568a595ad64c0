//! `/v1/players` and `/v1/rolls`: rolls with counters that the server keeps, and the ledger.

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::Scope;
use super::audit::ReasonQuery;
use super::call::Call;
use super::route::{Api, Route};
use super::{fair, reply};
use crate::loot::Tags;
use crate::operations::JSON;
use crate::operations::one;
use crate::service::players::{
    Adjustment, CountersReply, LedgerEntry, LedgerItem, PlayerCounters, PlayerData, ProcReply, Replay,
    RequestWarning, RollReply, RollRequest,
};
use crate::service::{Name, Origin, Page, PageRequest, Retry};
use crate::{Code, Error, Generator, Item, Result, Seed};

pub fn register(api: &mut Api) {
    let player = |line, id, summary, scope| {
        Route::new(line, id, "Players", summary).key(scope).parameter(
            "player",
            "The player's id: any text of up to 256 bytes.",
            "ada",
        )
    };
    let row = |line, id, summary| {
        Route::new(line, id, "Players", summary).key(Scope::Support).parameter(
            "id",
            "The ledger row's id.",
            "1",
        )
    };
    api.add(
        player(
            "POST /v1/players/{player}/rolls",
            "roll_for_player",
            "Roll a stored table for a player",
            Scope::Roll,
        )
        .allows_prefix()
        .describe("The key, the counters and the ledger row are on disk before the reply is sent.")
        .idempotent()
        .body::<PlayerRollRequest>(r#"{"table": "chest"}"#)
        .reply::<RollReply<'_>>(),
        roll,
    );
    api.add(
        player(
            "POST /v1/players/{player}/procs/{key}",
            "proc_for_player",
            "Try a PRD proc for a player",
            Scope::Roll,
        )
        .allows_prefix()
        .describe("As `/v1/prd`, with `misses` kept by the server.")
        .parameter("key", "The proc's name.", "critical-hit")
        .idempotent()
        .body::<ProcRequest>(r#"{"chance": 0.25}"#)
        .reply::<ProcReply>(),
        proc,
    );
    api.add(
        player("GET /v1/players/{player}/counters", "get_counters", "Read a player's counters", Scope::Read)
            .reply::<PlayerCounters>(),
        counters,
    );
    api.add(
        player(
            "PATCH /v1/players/{player}/counters",
            "adjust_counters",
            "Adjust a player's counters",
            Scope::Support,
        )
        .idempotent()
        .body::<Adjustment>(
            r#"{"set": {"pity": {"Golden Rifle": 40}}, "reason": "moved in from the old backend"}"#,
        )
        .reply::<CountersReply>(),
        adjust,
    );
    api.add(
        player("DELETE /v1/players/{player}/stock/{key}", "refill_box", "Refill a player's box", Scope::Roll)
            .parameter("key", "The box's key.", "box")
            .idempotent()
            .reply::<CountersReply>(),
        refill,
    );
    api.add(
        player(
            "GET /v1/players/{player}/rolls",
            "list_rolls",
            "Read a player's ledger, newest first",
            Scope::Read,
        )
        .allows_prefix()
        .query::<LedgerQuery>(r#"{"limit": 20}"#)
        .reply::<Page<LedgerItem>>(),
        ledger,
    );
    api.add(
        player(
            "GET /v1/players/{player}/data",
            "get_player_data",
            "Read all that is kept of a player",
            Scope::Support,
        )
        .describe("The counters, every ledger row and the audit trail's entries in one reply, for an access request.")
        .reply::<PlayerData>(),
        data,
    );
    api.add(row("GET /v1/rolls/{id}", "get_roll", "Read a whole ledger row").reply::<LedgerEntry>(), entry);
    api.add(
        row("POST /v1/rolls/{id}/replay", "replay_roll", "Roll a ledger row again, changing nothing")
            .allows_prefix()
            .optional_body::<ReplayRequest>(r#"{"revision": 1}"#)
            .reply::<Replay>(),
        replay,
    );
    api.add(
        player("DELETE /v1/players/{player}", "erase_player", "Erase a player", Scope::Support)
            .describe("Deletes the counters and the ledger, and with it the player's idempotency keys.")
            .query::<ReasonQuery>("{}")
            .idempotent(),
        erase,
    );
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerRollRequest {
    /// A stored table's id.
    #[schema(value_type = String, min_length = 1, max_length = 256)]
    table: Name,
    /// How many times to roll it.
    #[serde(default = "one")]
    #[schema(default = 1, maximum = 1000)]
    count: u64,
    /// Sum equal items within each roll.
    #[serde(default)]
    merge: bool,
    #[serde(default)]
    tags: Tags,
    /// Whose counts of the `group` scope the roll uses: a raid or a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 256)]
    group: Option<Name>,
    /// Refuse with 412 unless the table is at the revision that the player was shown.
    if_revision: Option<i64>,
    seed: Option<Seed>,
    /// With neither this nor `seed`, the roll starts from 256 fresh bits.
    #[schema(value_type = Option<String>, pattern = "^[0-9a-fA-F]{64}$")]
    state: Option<Generator>,
    /// An object of up to 1 KiB that the ledger row keeps, such as what was paid. It does not affect the roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    meta: Option<Item>,
    /// For a fair roll: what `/v1/players/{player}/commitments` gave for these fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    commitment: Option<String>,
    /// For a fair roll: new random text that the player chose after keeping the commitment.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 256)]
    client_seed: Option<Name>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ProcRequest {
    /// The rate of success in the long run: 0, or from 0.0001 to 1.
    #[schema(minimum = 0, maximum = 1)]
    chance: f64,
    /// How many attempts to make.
    #[serde(default = "one")]
    #[schema(default = 1, maximum = 1000)]
    count: u64,
    seed: Option<Seed>,
    /// With neither this nor `seed`, the attempts start from 256 fresh bits.
    #[schema(value_type = Option<String>, pattern = "^[0-9a-fA-F]{64}$")]
    state: Option<Generator>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReplayRequest {
    /// Roll with the tables as they were at this revision, from the same state and counters.
    revision: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LedgerQuery {
    /// The most rows to give. A page of large rows may have fewer.
    #[schema(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
    /// Give only the rows that carry this key.
    idempotency_key: Option<String>,
}

async fn roll(mut call: Call) -> Result<Response> {
    let request: PlayerRollRequest = call.json().await?;
    call.tables()?.check(&request.table).map_err(|error| error.at("table"))?;
    let retry = call.retry(&request)?;
    let PlayerRollRequest {
        table,
        count,
        merge,
        tags,
        group,
        if_revision,
        seed,
        state,
        meta,
        commitment,
        client_seed,
    } = request;
    let attempt = fair::attempt(commitment, client_seed, seed.is_some() || state.is_some())?;
    let origin = Origin::chosen(seed, state)?;
    if let Some(refusal) = forbidden_seed(&call, origin.as_ref())? {
        return refuse(&call, retry, refusal).await;
    }
    let request = RollRequest { table, count, merge, tags, group, if_revision, origin, meta };
    match attempt {
        Some(attempt) => Box::pin(fair::roll(&call, request, attempt, retry)).await,
        None => call.service().roll(call.name("player")?, request, retry).await.map(reply::answer),
    }
}

async fn proc(mut call: Call) -> Result<Response> {
    let request: ProcRequest = call.json().await?;
    let retry = call.retry(&request)?;
    let origin = Origin::chosen(request.seed, request.state)?;
    if let Some(refusal) = forbidden_seed(&call, origin.as_ref())? {
        return refuse(&call, retry, refusal).await;
    }
    let player = call.name("player")?;
    let key = call.name("key")?;
    call.service().proc(player, key, request.chance, request.count, origin, retry).await.map(reply::answer)
}

/// The refusal of a `seed` or a `state`, if the caller may not choose one.
fn forbidden_seed(call: &Call, origin: Option<&Origin>) -> Result<Option<Error>> {
    let field = match origin {
        Some(Origin::Seed(_)) => "seed",
        Some(Origin::State(_)) => "state",
        None => return Ok(None),
    };
    let detail = format!("this key or this server forbids a player's rolls from a `{field}`; leave it out");
    Ok(call.caller()?.forbid_seeds.then(|| Error::new(Code::Forbidden, detail).at(field)))
}

async fn refuse(call: &Call, retry: Option<Retry>, refusal: Error) -> Result<Response> {
    Box::pin(call.service().refuse_unless_retry(call.name("player")?, retry, refusal))
        .await
        .map(reply::answer)
}

async fn counters(call: Call) -> Result<Response> {
    Ok(reply::media(JSON, call.service().counters(call.name("player")?).await?))
}

async fn adjust(mut call: Call) -> Result<Response> {
    let adjustment: Adjustment = call.json().await?;
    let retry = call.retry(&adjustment)?;
    let key_name = call.caller()?.name.clone();
    call.service().adjust(call.name("player")?, adjustment, key_name, retry).await.map(reply::answer)
}

async fn refill(call: Call) -> Result<Response> {
    call.service().refill(call.name("player")?, call.name("key")?, call.retry(&())?).await.map(reply::answer)
}

async fn ledger(call: Call) -> Result<Response> {
    let LedgerQuery { limit, cursor, idempotency_key } = call.query()?;
    let page = PageRequest { limit, cursor };
    let page = call.service().ledger(call.name("player")?, page, idempotency_key, call.tables()?.clone());
    Ok(reply::media(JSON, page.await?))
}

async fn data(call: Call) -> Result<Response> {
    reply::streamed(JSON, call.service().clone().player_data(call.name("player")?).await?).await
}

async fn entry(call: Call) -> Result<Response> {
    Ok(reply::media(JSON, call.service().ledger_entry(&call.path("id")?).await?))
}

async fn replay(mut call: Call) -> Result<Response> {
    let (revision, warnings) = match call.json().await {
        Ok(ReplayRequest { revision }) => (revision, Vec::new()),
        // Released clients may send any body here.
        Err(error) if error.pointer() != Some("/revision") && error.code() != Code::Overloaded => {
            let detail =
                format!("the body was ignored, so the row's own revision was used: {}", error.detail());
            (None, vec![RequestWarning { code: "ignored_body", detail }])
        }
        Err(error) => return Err(error),
    };
    Ok(reply::media(
        JSON,
        call.service().replay(&call.path("id")?, revision, warnings, call.tables()?).await?,
    ))
}

async fn erase(call: Call) -> Result<Response> {
    let (author, retry) = ReasonQuery::read(&call)?;
    call.service().erase(call.name("player")?, author, retry).await.map(reply::answer)
}
