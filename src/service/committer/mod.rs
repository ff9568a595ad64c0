//! Commits changes in batches. There is no timer: a batch is whatever arrived during the last commit.
//!
//! Each lane is a thread with a queue. Slow jobs have a lane of their own.

mod batch;
mod counts;

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

use tokio::sync::oneshot;

pub use counts::CommitCounts;

use self::batch::Lane;
use super::change::{Job, JobKind, JobOutcome};
use super::tables::Catalog;
use super::{internal, overloaded};
use crate::Result;
use crate::limits::WAITING_CHANGES_MAX;
use crate::memory::Memory;
use crate::store::Store;

type Replier = oneshot::Sender<Result<JobOutcome>>;

pub struct Committer {
    /// The first is that of the slow lane.
    queues: Vec<SyncSender<(Job, Replier)>>,
    threads: Vec<JoinHandle<()>>,
    pub counts: Arc<CommitCounts>,
}

impl Committer {
    pub fn start(
        store: &Arc<Store>,
        catalog: &Arc<Catalog>,
        memory: &Memory,
        batch_max: usize,
    ) -> Result<Self> {
        let mut committer = Self { queues: Vec::new(), threads: Vec::new(), counts: Arc::default() };
        let has_schema_1_rows = store.reader()?.has_schema_1_rows()?;
        for index in 0..=store.lanes() {
            let (queue, arrivals) = mpsc::sync_channel(WAITING_CHANGES_MAX / store.lanes());
            let lane = Lane {
                is_slow: index == 0,
                has_schema_1_rows,
                store: store.clone(),
                catalog: catalog.clone(),
                memory: memory.clone(),
                counts: committer.counts.clone(),
            };
            let thread = std::thread::Builder::new().name(format!("commit-{index}")).stack_size(8 << 20);
            committer.threads.push(thread.spawn(move || run(&lane, &arrivals, batch_max)).map_err(internal)?);
            committer.queues.push(queue);
        }
        Ok(committer)
    }

    /// Dropping the future cancels a job whose batch has not begun.
    pub(super) async fn submit(&self, job: Job) -> Result<JobOutcome> {
        // A subject keeps to one lane, so that the lanes of a process seldom wait for each other's locks.
        let hash = (fnv::FnvBuildHasher::default().hash_one(&job.subjects[0]) >> 8) as usize;
        let lane = if job.is_slow { 0 } else { 1 + hash % (self.queues.len() - 1) };
        let (replier, outcome) = oneshot::channel();
        self.queues[lane]
            .try_send((job, replier))
            .map_err(|_| overloaded("too many changes are waiting for the database"))?;
        outcome.await.map_err(|_| internal("the batch was dropped"))?
    }
}

/// Waits for the last commits, so that the database closes cleanly.
impl Drop for Committer {
    fn drop(&mut self) {
        self.queues.clear();
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}

fn run(lane: &Lane, arrivals: &Receiver<(Job, Replier)>, batch_max: usize) {
    let mut waiting = VecDeque::new();
    loop {
        if waiting.is_empty() {
            let Ok(first) = arrivals.recv() else { return };
            waiting.push_back(first);
        }
        waiting.extend(arrivals.try_iter().take(batch_max - waiting.len()));
        waiting.retain(|(_, replier)| !replier.is_closed());
        let size = match waiting.iter().position(|(job, _)| job.kind == JobKind::Exclusive) {
            Some(exclusive) => exclusive.max(1),
            None if waiting.is_empty() => continue,
            None => waiting.len(),
        };
        if let Err(error) = lane.commit(&mut waiting, size) {
            // Those that queued behind a failure would each wait for the same timeout again.
            for (_, replier) in waiting.drain(..).chain(arrivals.try_iter().take(WAITING_CHANGES_MAX)) {
                replier.send(Err(error.clone())).ok();
            }
        }
    }
}
