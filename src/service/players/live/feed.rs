//! The feed of all players' rows, and the rows of one order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bytes::Bytes;
use serde::Serialize;
use tokio::time::{Instant, sleep};
use utoipa::ToSchema;

use super::is_among;
use crate::limits::{FEED_WAIT_SECONDS_MAX, LEDGER_SEARCH_TIME_MAX, PAGE_BYTES_MAX};
use crate::service::page::pair_cursor_text;
use crate::service::players::LedgerItem;
use crate::service::sequencer::Progress;
use crate::service::{Effort, Name, Page, PageRequest, Service, TablePrefix};
use crate::store::{FeedPlace, LedgerRow, Order, OrderPlace, Selection, Session};
use crate::{Code, Error, Result};

/// How often a reader that waits looks for new rows. All such readers share each look.
const POLL_PAUSE: Duration = Duration::from_millis(100);

pub struct FeedRequest {
    pub selection: Selection,
    pub page: PageRequest,
    pub wait_seconds: u32,
    pub tables: TablePrefix,
}

/// A ledger row with its player.
#[derive(Serialize, ToSchema)]
pub struct FeedItem {
    #[serde(flatten)]
    item: LedgerItem,
    player: String,
}

#[derive(Serialize, ToSchema)]
pub struct FeedPage {
    items: Vec<FeedItem>,
    /// Never null: keep it, and ask again with it.
    next_cursor: String,
    /// Present if the feed may have more rows already.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    more: bool,
}

/// Rows in the feed's order, and where they end.
pub(super) struct Stretch {
    pub rows: Vec<(i64, LedgerRow)>,
    pub next: FeedPlace,
    pub is_at_end: bool,
}

impl FeedItem {
    fn of(row: LedgerRow) -> Result<Self> {
        Ok(Self { player: row.player.clone(), item: LedgerItem::read(row)? })
    }
}

/// For as many of the first ids as fit a page, the row, unless it is erased or has expired.
pub(super) fn page_of(
    session: &mut Session<'_>,
    effort: &mut Effort,
    ids: impl Iterator<Item = i64>,
) -> Result<Vec<Option<LedgerRow>>> {
    let mut ids: Vec<i64> = ids.collect();
    let sizes = session.ledger_sizes(&ids)?;
    let mut bytes = 0;
    let fits = |id: &&i64| {
        let has_room = bytes < PAGE_BYTES_MAX;
        bytes += sizes.get(id).filter(|_| has_room).map_or(0, |size| size.bytes);
        has_room
    };
    ids.truncate(ids.iter().take_while(fits).count());
    effort.hold(bytes as usize)?;
    let mut rows = session.ledger_rows_by_id(&ids)?;
    Ok(ids.iter().map(|id| rows.remove(id)).collect())
}

impl Stretch {
    /// The rows after a position, through an `end` of the feed. Each comes with its position.
    pub fn read(
        session: &mut Session<'_>,
        effort: &mut Effort,
        selection: &Selection,
        (after, end): (i64, FeedPlace),
        limit: usize,
    ) -> Result<Self> {
        let entries = session.feed_entries(selection, after, end.position, limit + 1, Order::OldestFirst)?;
        let rows = page_of(session, effort, entries.iter().take(limit).map(|entry| entry.id))?;
        let taken = rows.len();
        let is_at_end = taken == entries.len();
        let rows = entries.iter().zip(rows).filter_map(|(entry, row)| Some((entry.place.position, row?)));
        Ok(Self {
            rows: rows.collect(),
            next: if is_at_end { end } else { entries[taken - 1].place },
            is_at_end,
        })
    }

    /// As `read`, for a reader who must miss nothing.
    fn follow(
        session: &mut Session<'_>,
        effort: &mut Effort,
        selection: &Selection,
        cursor: Option<FeedPlace>,
        limit: usize,
    ) -> Result<Self> {
        let after = cursor.map_or_else(|| session.expired_position(), |cursor| Ok(cursor.position))?;
        let end = session.feed_end()?;
        let stretch = Self::read(session, effort, selection, (after, end), limit)?;
        // Checked last, since retention may have taken rows during the read.
        let cause = match cursor {
            Some(_) if session.expired_position()? > after => {
                "retention has deleted rows that this cursor had not reached"
            }
            Some(cursor) if after > end.position || !session.has_feed_place(cursor)? => {
                "this cursor is of another database, or of rows that a restore or a failover has lost"
            }
            _ => return Ok(stretch),
        };
        let detail = format!(
            "{cause}; start again without `cursor`, and skip the rows whose `id` and `time` you have"
        );
        Err(Error::new(Code::CursorExpired, detail).at("cursor"))
    }
}

impl Service {
    /// The JSON of a [`FeedPage`]. A wait ends early when the server `is_stopping`.
    pub async fn feed(&self, request: FeedRequest, is_stopping: &AtomicBool) -> Result<Bytes> {
        let FeedRequest { selection, page, wait_seconds, tables } = request;
        if wait_seconds > FEED_WAIT_SECONDS_MAX {
            let detail = format!("`wait` is {wait_seconds}; use 0 to {FEED_WAIT_SECONDS_MAX} seconds");
            return Err(Error::limit(detail).at("wait"));
        }
        let limit = page.limit()? as usize;
        let mut cursor = page.pair_cursor()?.map(|(position, stamp)| FeedPlace { position, stamp });
        let started_at = Instant::now();
        let goes_on_waiting =
            || started_at.elapsed().as_secs() < wait_seconds.into() && !is_stopping.load(Relaxed);
        // A reader that is a page behind need not wait for the newest rows to get their positions.
        let is_far_behind =
            self.sequencer.known_end().saturating_sub(limit as i64) > cursor.unwrap_or_default().position;
        let mut progress = if is_far_behind { None } else { Some(self.sequencer.advance().await?) };
        loop {
            let selection = selection.clone();
            let read = move |session: &mut Session<'_>, effort: &mut Effort| {
                Stretch::follow(session, effort, &selection, cursor, limit)
            };
            let (Stretch { mut rows, next, is_at_end }, effort) = self.read_with_effort(read).await?;
            if is_at_end && progress.is_none() {
                progress = Some(self.sequencer.advance().await?);
                continue;
            }
            rows.retain(|(_, row)| is_among(row, &tables));
            let more = !is_at_end || progress.is_some_and(|progress| progress.is_behind);
            let goes_on =
                if more { started_at.elapsed() < LEDGER_SEARCH_TIME_MAX } else { goes_on_waiting() };
            if !rows.is_empty() || !goes_on {
                let next_cursor = pair_cursor_text((next.position, next.stamp));
                let reply = move |rows: Vec<(i64, LedgerRow)>| {
                    let items = rows.into_iter().map(|(_, row)| FeedItem::of(row)).collect::<Result<_>>()?;
                    Ok(FeedPage { items, next_cursor, more })
                };
                return self.write_reply((rows, effort), reply).await;
            }
            drop(effort);
            cursor = Some(next);
            if is_at_end {
                progress = Some(self.await_rows_after(next.position, more, goes_on_waiting).await?);
            }
        }
    }

    async fn await_rows_after(
        &self,
        position: i64,
        is_behind: bool,
        goes_on: impl Fn() -> bool,
    ) -> Result<Progress> {
        loop {
            if !is_behind {
                sleep(POLL_PAUSE).await;
            }
            let progress = self.sequencer.advance().await?;
            if is_behind || progress.end != position || !goes_on() {
                return Ok(progress);
            }
        }
    }

    /// The JSON of a [`Page`] of the [`FeedItem`]s that carry this idempotency key, whoever their player is.
    pub async fn order(&self, key: Name, page: PageRequest, tables: TablePrefix) -> Result<Bytes> {
        let limit = page.limit()?;
        let from = page.pair_cursor()?.map(|(hash, id)| OrderPlace { hash, id });
        let read = self.read_with_effort(move |session, effort| {
            let places = session.rows_of_order(&key, from, limit + 1)?;
            let rows = page_of(session, effort, places.iter().take(limit as usize).map(|place| place.id))?;
            let taken = rows.len();
            Ok((rows, places.get(taken).map(|next| pair_cursor_text((next.hash, next.id)))))
        });
        self.write_reply(read.await?, move |(rows, next_cursor)| {
            let rows = rows.into_iter().flatten().filter(|row| is_among(row, &tables));
            Ok(Page { items: rows.map(FeedItem::of).collect::<Result<_>>()?, next_cursor })
        })
        .await
    }
}
