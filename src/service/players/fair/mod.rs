//! Commitments, and the rolls that spend them. `docs/fair.md` is the protocol.

mod position;
mod receipt;
mod refusal;

use serde::Serialize;
use utoipa::ToSchema;

pub use receipt::{LastReceipt, UnsignedReceipt, with_receipt};
pub use refusal::{Refusal, refusal_in};

use self::position::{Position, Unspent};
use super::action::{self, Action};
use super::shared::RollCounts;
use super::{RollRequest, work};
use crate::engine::json;
use crate::limits::{COMMITMENT_BYTES_MAX, FAIR_PART_BYTES_MAX, FAIR_TAGS_BYTES_MAX};
use crate::operations::Name;
use crate::operations::fair::{Commitment, Payload, Receipt, Signed, hash};
use crate::service::audit::{AuditAction, AuditDetails, Author};
use crate::service::change::JobKind;
use crate::service::{Answer, Effort, Retry, Service, internal};
use crate::store::{Session, Subject};
use crate::{Error, Result};

#[derive(Serialize, ToSchema)]
pub struct CommitmentReply {
    /// A compact JWS. The player keeps it, and then chooses a new random `client_seed`.
    commitment: String,
}

/// What makes a roll fair.
pub struct FairAttempt {
    pub commitment: String,
    pub client_seed: Name,
}

/// Voids every player's unspent secret, and gives the time that later commitments state.
pub fn void_secrets(session: &mut Session<'_>, author: &Author) -> Result<i64> {
    session.audited(|session| {
        Ok(author.entry(AuditAction::Void, session.void_secrets()?, &AuditDetails::default()))
    })
}

pub(super) fn subjects(player: &str) -> Vec<Subject> {
    vec![Subject::player(player), Subject::secret(player)]
}

fn check_size(what: &str, json: &str, bytes_max: usize, fix: &str) -> Result<()> {
    if json.len() <= bytes_max {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{what} {} bytes, and a fair roll takes at most {bytes_max}; {fix}",
        json.len()
    )))
}

impl Service {
    /// Of the secret that is stored for the player, even if it is void.
    pub(super) async fn secret_hash(&self, player: &str) -> Result<Option<String>> {
        Ok(self.state::<Unspent>(Subject::secret(player)).await?.map(|unspent| unspent.secret.hash()))
    }

    /// It writes only if the player has no unspent secret. Until something changes, it gives the same text.
    pub async fn commit(&self, player: Name, request: RollRequest) -> Result<CommitmentReply> {
        request.check()?;
        check_size(
            "the tags are",
            &json::write(&request.tags),
            FAIR_TAGS_BYTES_MAX,
            "send only those of the table",
        )
        .map_err(|error| error.at("tags"))?;
        let keyring = self.keyring(None).await?;
        let payload = self.change_with_work(subjects(&player), JobKind::Plain, None, move |change| {
            let position = Position::lock(change, &request)?;
            let is_new = position.unspent.is_none();
            let unspent = position.unspent.map_or_else(|| Unspent::fresh(change), Ok)?;
            let commitment = Commitment {
                secret_hash: unspent.secret.hash(),
                counters_hash: unspent.secret.counters_hash(position.counters.get()),
            };
            let payload = commitment.json(&position.terms);
            Ok(Box::new(move |_| {
                Ok(Box::new(move |change| {
                    if is_new {
                        unspent.stage(change);
                    }
                    Ok(payload)
                }))
            }))
        });
        let payload = payload.await?.body;
        let commitment = keyring.signer.sign::<Commitment>(str::from_utf8(&payload).map_err(internal)?);
        Ok(CommitmentReply { commitment })
    }

    /// The reply may be a refusal that came after the first draw, which `refusal_in` finds.
    pub async fn roll_fairly(
        &self,
        player: Name,
        request: RollRequest,
        FairAttempt { commitment, client_seed }: FairAttempt,
        retry: Option<Retry>,
    ) -> Result<Answer> {
        let marks = request.check()?;
        let at_commitment = |error: Error| error.at("commitment");
        check_size("the commitment is", &commitment, COMMITMENT_BYTES_MAX, "send it unchanged")
            .map_err(at_commitment)?;
        let Signed { jws, terms, own } = Signed::<Commitment>::read(&commitment).map_err(at_commitment)?;
        let keyring = self.keyring(Some(&jws.header.kid)).await?;
        // A receipt that answered a forged commitment would make the server look like a cheat.
        if !keyring.has_signed(&jws) {
            let detail = "this server did not sign the commitment; send it unchanged, or get a new one";
            return Err(at_commitment(Error::invalid(detail)));
        }
        let commitment_hash = hash(jws.text.as_bytes());
        let memory = self.memory.clone();
        self.change_under_locks(subjects(&player), JobKind::WithLedgerRow, retry, move |change| {
            let position = Position::lock(change, &request)?;
            let secret = position.secret_for(&terms, &own)?;
            let Position { stored, loaded, terms, counters, .. } = position;
            let counts = RollCounts::lock(change, &stored.table, request.group.as_ref())?;
            let roll = request.action(&stored, &counts, secret.generator(&client_seed)?);
            let roll = action::Roll { fair: true, ..roll };
            check_size(
                "the shared counts are",
                &json::write(&roll.shared_before),
                FAIR_PART_BYTES_MAX,
                "roll plainly",
            )?;
            // Only what is known before the first draw may send it to the slow lane. If the draws could delay it,
            // then of two seeds sent at once, the one with the smaller result would win.
            stored.table.require(roll.count, &mut change.effort.budget)?;
            if change.effort.is_quick() {
                change.effort.budget.require(roll.count.saturating_mul(stored.table.drops_at_most()))?;
            }
            change.effort = Effort::full(&memory);

            let next = Unspent::fresh(change)?;
            let signer = keyring.signer.clone();
            let commitment_hash = commitment_hash.clone();
            let client_seed = client_seed.to_string();
            Ok(work(loaded, marks.clone(), move |player, effort| {
                let (mut outcome, fair) = roll.run_fairly(&stored.table, player, effort)?;
                let uses = stored.table.uses();
                let receipt = Receipt {
                    id: String::new(),
                    time: String::new(),
                    commitment_hash,
                    secret,
                    client_seed,
                    next_secret_hash: next.secret.hash(),
                    counters_before: counters,
                    counters_after: json::write_raw(&fair.counters),
                    shared_before: (uses.group || uses.shared).then(|| roll.shared_before.clone()),
                    refused: fair.refused(),
                    results: fair.results,
                };
                outcome.shared = counts.states(fair.shared);
                outcome.receipt = Some(Box::new(UnsignedReceipt { terms, receipt, next, signer }));
                Ok((outcome, Action::Roll(roll)))
            }))
        })
        .await
    }
}
