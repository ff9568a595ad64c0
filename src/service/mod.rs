//! What a stored request does, in one transaction. The clock, entropy and the server's capacity live here.

pub mod audit;
mod background;
mod change;
pub mod clock;
mod committer;
pub mod decks;
pub mod digest;
mod effort;
pub mod encounters;
pub mod entropy;
mod page;
pub mod players;
mod prefix;
mod retry;
mod sequencer;
mod signing;
pub mod streams;
mod sweeper;
pub mod tables;
mod work;
mod workers;

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::Semaphore;

pub use change::{Answer, Change};
pub use committer::CommitCounts;
pub use effort::Effort;
pub use page::{Page, PageRequest};
pub use prefix::TablePrefix;
pub use retry::Retry;
pub use signing::SigningKey;
pub use workers::Workers;

pub(crate) use crate::engine::{internal, overloaded};
pub use crate::memory::{Memory, Reservation};
pub(crate) use crate::operations::{Name, Origin};

use self::background::Background;
use self::change::{Apply, Job, JobKind, JobOutcome};
use self::committer::Committer;
use self::players::live::Counting;
use self::sequencer::Sequencer;
use self::signing::Signing;
use self::sweeper::Sweeper;
use self::tables::Catalog;
use self::work::BusySubjects;
use crate::Result;
use crate::engine::json;
use crate::limits::{STORE_READERS_MAX, STORE_TIMEOUT};
use crate::store::{Session, Store, Subject};

pub struct Settings {
    /// Threads for heavy work.
    pub workers: usize,
    /// How many changes may share a commit.
    pub commit_batch: usize,
    /// How long ledger rows are kept; `None` for ever.
    pub ledger_retention: Option<Duration>,
    /// The memory for compiled tables.
    pub table_cache_bytes: usize,
    /// The operator's limit on the work of any tile.
    pub tile_work_max: Option<u64>,
    /// It signs fair rolls. `None` for the one that the database keeps.
    pub signing_key: Option<Arc<SigningKey>>,
}

pub struct Service {
    pub workers: Workers,
    pub memory: Memory,
    pub tile_work_max: Option<u64>,
    store: Arc<Store>,
    readers: Arc<Semaphore>,
    committer: Committer,
    busy: BusySubjects,
    background: Background,
    sequencer: Arc<Sequencer>,
    counting: Counting,
    sweeper: Sweeper,
    catalog: Arc<Catalog>,
    signing: Signing,
    /// Publications of one process take turns, so that they do not make each other start again.
    publishing: tokio::sync::Mutex<()>,
    /// When this process last looked and found no schedule due.
    none_due_at: tokio::sync::Mutex<Option<std::time::Instant>>,
}

impl Service {
    /// Starts the threads that commit and compute, and the tasks that number, count and expire rows.
    pub fn start(store: Store, settings: &Settings) -> Result<Arc<Self>> {
        let store = Arc::new(store);
        let catalog = Arc::new(Catalog::new(settings.table_cache_bytes));
        let memory = Memory::default();
        let committer = Committer::start(&store, &catalog, &memory, settings.commit_batch)?;
        let background = Background::new(&store);
        let sequencer = Sequencer::start(background.clone(), committer.counts.clone());
        let service = Arc::new(Self {
            workers: Workers::start(settings.workers)?,
            committer,
            busy: BusySubjects::default(),
            sweeper: Sweeper::start(background.clone(), sequencer.clone(), settings.ledger_retention),
            background,
            sequencer,
            counting: Counting::default(),
            readers: Arc::new(Semaphore::new(STORE_READERS_MAX)),
            signing: Signing::new(settings.signing_key.clone()),
            publishing: tokio::sync::Mutex::new(()),
            none_due_at: tokio::sync::Mutex::new(None),
            tile_work_max: settings.tile_work_max,
            memory,
            store,
            catalog,
        });
        tokio::spawn(Self::count_in_background(Arc::downgrade(&service)));
        Ok(service)
    }

    /// Runs `apply` with the subject locked, and answers once what it staged is on disk. When it fails,
    /// nothing changes. A request that `retry` shows to be a repeat gets its first reply instead.
    /// `apply` holds up its batch, so it must be quick, and use no other subject and no table.
    pub async fn change(
        &self,
        subject: Subject,
        retry: Option<Retry>,
        apply: impl FnOnce(&mut Change<'_, '_>) -> Result<String> + Send + 'static,
    ) -> Result<Answer> {
        self.apply(vec![subject], JobKind::Plain, retry, Box::new(apply)).await
    }

    /// For a job that never defers.
    async fn apply(
        &self,
        subjects: Vec<Subject>,
        kind: JobKind,
        retry: Option<Retry>,
        apply: Apply,
    ) -> Result<Answer> {
        match self.submit(subjects, kind, retry, apply).await? {
            JobOutcome::Answered(answer) => Ok(answer),
            JobOutcome::Deferred(_) => Err(internal("a job that cannot start again was deferred")),
        }
    }

    async fn submit(
        &self,
        subjects: Vec<Subject>,
        kind: JobKind,
        retry: Option<Retry>,
        apply: Apply,
    ) -> Result<JobOutcome> {
        let is_slow = kind == JobKind::Exclusive;
        let effort = Effort::full(&self.memory);
        self.committer.submit(Job { subjects, retry, kind, is_slow, effort, apply }).await
    }

    /// Runs a read off the async threads.
    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Session<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_store(move |store| read(&mut store.reader()?)).await
    }

    /// As [`read`](Self::read), for the rare job that may also write outside a batch.
    async fn with_store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = tokio::time::timeout(STORE_TIMEOUT, self.readers.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| overloaded("too many reads are waiting for the database"))?;
        let store = self.store.clone();
        run_blocking(move || {
            let _permit = permit;
            job(&store)
        })
        .await
    }

    /// As [`read`](Self::read), for what may be large. The effort keeps its memory set aside.
    async fn read_with_effort<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Session<'_>, &mut Effort) -> Result<T> + Send + 'static,
    ) -> Result<(T, Effort)> {
        let mut effort = Effort::full(&self.memory);
        self.read(move |session| Ok((read(session, &mut effort)?, effort))).await
    }

    /// Makes a JSON reply of such a read, on a worker if it is large.
    async fn write_reply<T: Send + 'static, Reply: serde::Serialize>(
        &self,
        (read, effort): (T, Effort),
        reply: impl FnOnce(T) -> Result<Reply> + Send + 'static,
    ) -> Result<Bytes> {
        let memory = self.memory.clone();
        let is_short = !effort.is_large();
        let write = move || {
            let json = json::write(&reply(read)?);
            drop(effort);
            memory.hold(json.into())
        };
        self.workers.run_unless(is_short, write).await
    }

    /// A subject's state as last committed.
    pub async fn state<T: serde::de::DeserializeOwned + Send + 'static>(
        &self,
        subject: Subject,
    ) -> Result<Option<T>> {
        self.read(move |session| session.state(&subject)?.as_deref().map(stored).transpose()).await
    }

    /// Whether the database answers, and takes writes.
    pub async fn check_store(&self) -> Result<()> {
        self.read(|session| session.catalog_version().and_then(|_| session.check_writable())).await
    }

    pub fn table_cache_bytes(&self) -> usize {
        self.catalog.bytes()
    }

    pub fn commit_counts(&self) -> &CommitCounts {
        &self.committer.counts
    }
}

/// Reads JSON that we stored.
fn stored<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    // Serde's own message can quote the text, which may hold a generator's state.
    serde_json::from_str(json)
        .map_err(|error| internal(format_args!("stored JSON is damaged at column {}", error.column())))
}

/// Runs a job that blocks, off the async threads. It is boxed, so that tokio's task is not compiled for every job.
async fn run_blocking<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let job: Box<dyn FnOnce() -> Result<Box<dyn Any + Send>> + Send> = Box::new(|| Ok(Box::new(job()?)));
    let output = tokio::task::spawn_blocking(job).await.map_err(internal)??;
    Ok(*output.downcast().expect("the job gave this type"))
}

/// Turns a panic into an error, so that one faulty request does not take a thread from the others.
fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(internal("a job panicked")))
}
