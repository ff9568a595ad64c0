//! `/v1/groups` and `/v1/shared`: the counts that players share.

use axum::response::Response;

use super::access::Scope;
use super::call::Call;
use super::reply;
use super::route::{Api, Route};
use crate::Result;
use crate::loot::Counts;
use crate::operations::JSON;
use crate::service::players::Owner;

const PUT_BACK: &str = "The body says how many of each. The reply has what is still taken under those keys. \
                        More than are taken gets 409, and changes nothing.";

pub fn register(api: &mut Api) {
    let route = |line, id, summary, scope| Route::new(line, id, "Shared counts", summary).key(scope);
    let of_group = |line, id, summary, scope| {
        route(line, id, summary, scope).parameter("group", "The group's name.", "match-7")
    };
    api.add(
        of_group("GET /v1/groups/{group}", "get_group_counts", "Read what a group has taken", Scope::Read)
            .reply::<Counts>(),
        async |call| read(group(&call)?, call).await,
    );
    api.add(
        of_group(
            "POST /v1/groups/{group}/returns",
            "return_to_group",
            "Put copies back for a group",
            Scope::Roll,
        )
        .describe(PUT_BACK)
        .idempotent()
        .body::<Counts>(r#"{"stock": {"champions": {"Knight": 1}}}"#)
        .reply::<Counts>(),
        async |call| put_back(group(&call)?, call).await,
    );
    api.add(
        of_group("DELETE /v1/groups/{group}", "delete_group", "Delete a finished group", Scope::Roll)
            .idempotent(),
        delete_group,
    );
    api.add(
        route("GET /v1/shared", "get_shared_counts", "Read what all players have taken", Scope::Read)
            .reply::<Counts>(),
        |call| read(Owner::Game, call),
    );
    api.add(
        route("POST /v1/shared/returns", "return_to_shared", "Put copies back for all players", Scope::Roll)
            .describe(PUT_BACK)
            .idempotent()
            .body::<Counts>(r#"{"limits": {"Car": 1}}"#)
            .reply::<Counts>(),
        |call| put_back(Owner::Game, call),
    );
}

fn group(call: &Call) -> Result<Owner> {
    call.name("group").map(Owner::Group)
}

async fn read(owner: Owner, call: Call) -> Result<Response> {
    Ok(reply::media(JSON, call.service().shared_counts(owner).await?))
}

async fn put_back(owner: Owner, mut call: Call) -> Result<Response> {
    let returned: Counts = call.json().await?;
    let retry = call.retry(&returned)?;
    call.service().put_back(owner, returned, retry).await.map(reply::answer)
}

async fn delete_group(call: Call) -> Result<Response> {
    call.service().delete_group(call.name("group")?, call.retry(&())?).await.map(reply::answer)
}
