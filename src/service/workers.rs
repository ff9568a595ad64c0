//! The threads for heavy work, which keep it off the async threads.
//!
//! Kinds of job share the threads' time evenly. So a flood of one kind, such as tiles, holds up a job of
//! another kind only until a thread is free.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::{contain, internal, overloaded};
use crate::Result;
use crate::limits::{JOB_WAIT_MAX, WAITING_JOBS_PER_WORKER_AND_KIND_MIN, WAITING_JOBS_PER_WORKER_MAX};

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone)]
pub struct Workers {
    pool: Arc<rayon::ThreadPool>,
    queues: Arc<Mutex<Queues>>,
}

#[derive(Default)]
struct Queues {
    by_kind: HashMap<&'static str, Queue>,
    /// The `time_used` of the kind that started last. A kind that was idle starts from it, so it cannot save up.
    level: Duration,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    time_used: Duration,
    running: usize,
    /// Its jobs that run or wait, of those that can be shed.
    places: usize,
}

/// A job's place among those that can be shed, given back when it is dropped.
struct Place {
    queues: Arc<Mutex<Queues>>,
    kind: &'static str,
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.queues).by_kind.entry(self.kind).or_default().places -= 1;
    }
}

impl Queues {
    fn places(&self) -> usize {
        self.by_kind.values().map(|queue| queue.places).sum()
    }

    /// A flood of one kind fills the places, but each other kind still has a few.
    fn take_place(&mut self, kind: &'static str, threads: usize) -> bool {
        let is_full = self.places() >= threads * WAITING_JOBS_PER_WORKER_MAX;
        let queue = self.by_kind.entry(kind).or_default();
        let has_place = !is_full || queue.places < threads * WAITING_JOBS_PER_WORKER_AND_KIND_MIN;
        queue.places += usize::from(has_place);
        has_place
    }

    fn push(&mut self, kind: &'static str, job: Job) {
        let queue = self.by_kind.entry(kind).or_default();
        queue.time_used = queue.time_used.max(self.level);
        queue.jobs.push_back(job);
    }

    /// The oldest job of the kind that has used the least time. Of equals, that with fewer threads goes first.
    fn start_next(&mut self) -> Option<(&'static str, Job)> {
        let waiting = self.by_kind.iter_mut().filter(|(_, queue)| !queue.jobs.is_empty());
        let (&kind, queue) = waiting.min_by_key(|(_, queue)| (queue.time_used, queue.running))?;
        self.level = queue.time_used;
        queue.running += 1;
        Some((kind, queue.jobs.pop_front()?))
    }

    fn finish(&mut self, kind: &'static str, time: Duration) {
        let queue = self.by_kind.entry(kind).or_default();
        queue.time_used += time;
        queue.running -= 1;
    }
}

fn lock(queues: &Mutex<Queues>) -> MutexGuard<'_, Queues> {
    queues.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workers {
    pub fn start(threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|index| format!("worker-{index}"))
            .stack_size(8 << 20)
            .start_handler(|_| yield_to_requests())
            .build()
            .map_err(internal)?;
        Ok(Self { pool: Arc::new(pool), queues: Arc::default() })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Jobs that run or wait, of those that can be shed.
    pub fn jobs(&self) -> usize {
        lock(&self.queues).places()
    }

    /// Runs a job, or sheds it when too many wait or it has waited too long. Its kind is the function that made it.
    pub async fn run<T: Send + 'static, F: FnOnce() -> Result<T> + Send + 'static>(
        &self,
        job: F,
    ) -> Result<T> {
        self.run_as(std::any::type_name::<F>(), job).await
    }

    /// As [`run`](Self::run), but a job that is known to be short is done on the spot.
    pub async fn run_unless<T: Send + 'static>(
        &self,
        is_short: bool,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if is_short { job() } else { self.run(job).await }
    }

    pub async fn run_as<T: Send + 'static>(
        &self,
        kind: &'static str,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let full = || overloaded("too many heavy requests are waiting");
        if !lock(&self.queues).take_place(kind, self.threads()) {
            return Err(full());
        }
        let place = Place { queues: self.queues.clone(), kind };
        let queued_at = Instant::now();
        self.start_job(kind, move || {
            let _place = place;
            if queued_at.elapsed() > JOB_WAIT_MAX { Err(full()) } else { job() }
        })
        .await
    }

    /// Queues a job at once and never sheds it: for the next part of a reply that has begun. The caller
    /// bounds how many it queues. Dropping the future cancels a job that has not started.
    pub fn start_job<T: Send + 'static, F: FnOnce() -> Result<T> + Send + 'static>(
        &self,
        kind: &'static str,
        job: F,
    ) -> impl Future<Output = Result<T>> + Send + use<T, F> {
        let (sender, receiver) = oneshot::channel();
        let job = move || {
            if !sender.is_closed() {
                sender.send(contain(job)).ok();
            }
        };
        self.queue(kind, Box::new(job));
        async { receiver.await.map_err(internal)? }
    }

    fn queue(&self, kind: &'static str, job: Job) {
        lock(&self.queues).push(kind, job);
        // The pool gets a task for each job, and the task chooses its job only when it starts.
        let queues = self.queues.clone();
        self.pool.spawn_fifo(move || {
            let Some((kind, job)) = lock(&queues).start_next() else { return };
            let started_at = Instant::now();
            job();
            lock(&queues).finish(kind, started_at.elapsed());
        });
    }
}

/// Lowers this thread's priority, so that a dice roll does not wait for a map to finish its time slice.
/// Only Linux has a priority for each thread.
fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::debug!(%error, "could not lower a worker's priority");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_kind_goes_before_a_backlog_and_cannot_starve_it() {
        let mut queues = Queues::default();
        let mut run_next = |added: &[&'static str]| {
            added.iter().for_each(|kind| queues.push(kind, Box::new(|| ())));
            let (kind, _) = queues.start_next().unwrap();
            queues.finish(kind, Duration::from_millis(if kind == "tile" { 100 } else { 40 }));
            kind
        };
        assert_eq!([run_next(&["tile"; 9]), run_next(&[]), run_next(&[])], ["tile"; 3]);
        let order = [run_next(&["odds"; 9]), run_next(&[]), run_next(&[]), run_next(&[])];
        assert_eq!(order, ["odds", "odds", "odds", "tile"]);
    }

    #[test]
    fn a_flood_of_one_kind_leaves_places_for_another() {
        let mut queues = Queues::default();
        let mut places = |kind| (0..1_000).filter(|_| queues.take_place(kind, 1)).count();
        assert_eq!(places("tile"), WAITING_JOBS_PER_WORKER_MAX);
        assert_eq!(places("odds"), WAITING_JOBS_PER_WORKER_AND_KIND_MIN);
    }
}
