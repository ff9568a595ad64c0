//! `/v1/decks`: decks that the server keeps.

use std::collections::BTreeMap;

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::Scope;
use super::call::Call;
use super::reply;
use super::route::{Api, Route};
use crate::deck::{Action, Odds, Pile, Question};
use crate::operations::Origin;
use crate::operations::deck::deck_of;
use crate::service::decks::{DeckChanged, DeckView};
use crate::{Generator, Result, Seed};

pub fn register(api: &mut Api) {
    let route = |line, id, summary, scope| {
        Route::new(line, id, "Decks", summary).key(scope).allows_prefix().parameter(
            "name",
            "The deck's name.",
            "match-7",
        )
    };
    api.add(
        route("PUT /v1/decks/{name}", "set_deck", "Make a deck, or replace it", Scope::Roll)
            .idempotent()
            .body::<SetDeckRequest>(
                r#"{"piles": {"draw": {"copies": {"Strike": 5, "Defend": 4, "Bash": 1}}}}"#,
            )
            .reply::<DeckView>(),
        put,
    );
    api.add(
        route("GET /v1/decks/{name}", "get_deck", "Read what a deck's piles hold", Scope::Read)
            .reply::<DeckView>(),
        get,
    );
    api.add(
        route("DELETE /v1/decks/{name}", "delete_deck", "Delete a deck", Scope::Roll).idempotent(),
        delete,
    );
    api.add(
        route(
            "POST /v1/decks/{name}/actions",
            "change_deck",
            "Draw from a kept deck, and move its cards",
            Scope::Roll,
        )
        .idempotent()
        .body::<DeckActionsRequest>(r#"{"actions": [{"op": "discard"}, {"op": "draw", "count": 5}]}"#)
        .reply::<DeckChanged>(),
        act,
    );
    api.add(
        route(
            "POST /v1/decks/{name}/odds",
            "kept_deck_odds",
            "Give the exact odds of a hand from a kept deck",
            Scope::Read,
        )
        .body::<Question>(r#"{"count": 5, "wants": [{"cards": ["Strike"], "min": 2}, {"cards": ["Bash"]}]}"#)
        .reply::<Odds>(),
        odds,
    );
}

/// With `seed` or `state`, the same actions give the same cards. Leave both out in a live game.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SetDeckRequest {
    /// By name. `draw`, `hand` and `discard` are always there.
    piles: BTreeMap<String, Pile>,
    seed: Option<Seed>,
    #[schema(value_type = Option<String>, pattern = "^[0-9a-fA-F]{64}$")]
    state: Option<Generator>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DeckActionsRequest {
    /// Done in order, all or none.
    actions: Vec<Action>,
}

async fn put(mut call: Call) -> Result<Response> {
    let request: SetDeckRequest = call.json().await?;
    let retry = call.retry(&request)?;
    let origin = Origin::chosen(request.seed, request.state)?;
    call.service()
        .set_deck(call.name("name")?, deck_of(request.piles)?, origin, retry)
        .await
        .map(reply::answer)
}

async fn get(call: Call) -> Result<Response> {
    call.reply(&DeckView::of(&call.service().deck(call.name("name")?).await?))
}

async fn delete(call: Call) -> Result<Response> {
    call.service().delete_deck(call.name("name")?, call.retry(&())?).await.map(reply::answer)
}

async fn act(mut call: Call) -> Result<Response> {
    let request: DeckActionsRequest = call.json().await?;
    let retry = call.retry(&request)?;
    call.service().change_deck(call.name("name")?, request.actions, retry).await.map(reply::answer)
}

async fn odds(mut call: Call) -> Result<Response> {
    let question: Question = call.json().await?;
    let deck = call.service().deck(call.name("name")?).await?;
    call.reply(&call.service().workers.run(move || deck.odds(&question)).await?)
}
