//! Who may read what a table can make public.

use std::sync::Arc;

use crate::http::access::Scope;
use crate::http::call::Call;
use crate::loot::Table;
use crate::service::tables::StoredTable;
use crate::{Code, Result};

/// The table of the path's `id`, and whether anyone may see it: it opted in then, has opened, and has not opted out
/// since. Otherwise it takes a key.
pub async fn public_table(
    call: &Call,
    revision: Option<i64>,
    opts_in: fn(&Table) -> bool,
) -> Result<(Arc<StoredTable>, bool)> {
    let id = call.path("id")?;
    let found = async {
        let stored = call.service().table(id.clone(), revision).await?;
        let mut is_public = opts_in(&stored.table) && call.service().has_opened(&stored).await?;
        if is_public && revision.is_some() {
            is_public = opts_in(&call.service().last_published(id).await?.table);
        }
        Result::<_>::Ok((stored, is_public))
    };
    match found.await {
        Ok((stored, true)) => Ok((stored, true)),
        Err(error) if error.code() != Code::NotFound => Err(error),
        // Without a key, a private table looks the same as none.
        found => call.authorize(Scope::Read).and(call.table_id()).and(found),
    }
}
