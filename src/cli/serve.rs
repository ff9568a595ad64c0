//! `rollhouse serve`.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::{HeaderName, HeaderValue};
use clap::builder::BoolishValueParser;
use tokio::net::{TcpListener, TcpSocket};

use super::{DatabaseArgument, keys, machine, runtime, variable};
use crate::formats::tables::{Files, Options};
use crate::http::{self, App};
use crate::limits::{BATCH_CHANGES_MAX, CONNECTIONS_MAX, TABLE_CACHE_MEBIBYTES};
use crate::service::audit::Author;
use crate::service::tables::{Publication, Published};
use crate::service::{self, Service, SigningKey, internal};
use crate::store::Store;
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct ListenArgument {
    /// The server's address. Any but loopback needs keys [default: 127.0.0.1:7777]
    #[arg(long = "listen", env = "ROLLHOUSE_LISTEN", value_name = "ADDRESS", value_parser = address)]
    address: Option<SocketAddr>,
}

impl ListenArgument {
    pub fn address(&self) -> SocketAddr {
        self.address.unwrap_or((Ipv4Addr::LOCALHOST, 7777).into())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
#[command(
    after_help = "Keys come from ROLLHOUSE_ADMIN_KEYS and ROLLHOUSE_GAME_KEYS, separated by commas, or from the files \
    that ROLLHOUSE_ADMIN_KEYS_FILE and ROLLHOUSE_GAME_KEYS_FILE name. Named keys are JSON, in ROLLHOUSE_NAMED_KEYS or in \
    the file that ROLLHOUSE_NAMED_KEYS_FILE names."
)]
pub struct Arguments {
    #[command(flatten)]
    listen: ListenArgument,
    #[command(flatten)]
    database: DatabaseArgument,
    /// A table file, or a folder of them: publishes those that are missing
    #[arg(long, env = "ROLLHOUSE_TABLES", value_name = "PATH")]
    tables: Option<PathBuf>,
    /// Also publish those that differ, making the files the truth
    #[arg(long, env = "ROLLHOUSE_TABLES_OVERWRITE", requires = "tables", value_parser = BoolishValueParser::new())]
    tables_overwrite: bool,
    /// An origin whose pages may call routes that need a key; repeat it, or use commas
    #[arg(long, env = "ROLLHOUSE_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,
    /// Refuse a player's roll or proc that has a `seed` or a `state`, whatever its key
    #[arg(long, env = "ROLLHOUSE_FORBID_SEEDS", value_parser = BoolishValueParser::new())]
    forbid_seeds: bool,
    /// Delete ledger rows older than this, such as 90d [default: keep them]
    #[arg(long, env = "ROLLHOUSE_LEDGER_RETENTION", value_name = "DURATION", value_parser = duration)]
    ledger_retention: Option<Duration>,
    /// Requests a second that one client may make without a key [default: no limit]
    #[arg(long, env = "ROLLHOUSE_RATE_LIMIT", value_name = "N")]
    rate_limit: Option<NonZeroU32>,
    /// The header in which your proxy puts the client's address, for --rate-limit
    #[arg(long, env = "ROLLHOUSE_CLIENT_IP_HEADER", value_name = "NAME")]
    client_ip_header: Option<HeaderName>,
    /// How long a client may keep silent before its connection is closed
    #[arg(long, env = "ROLLHOUSE_IDLE_TIMEOUT", value_name = "DURATION", default_value = "20s", value_parser = duration)]
    idle_timeout: Duration,
    /// How long to go on serving after SIGTERM, while /readyz turns load balancers away
    #[arg(long, env = "ROLLHOUSE_DRAIN_DELAY", value_name = "DURATION", default_value = "0s", value_parser = humantime::parse_duration)]
    drain_delay: Duration,
    /// Threads for heavy work [default: one a core, or as many as a container's memory allows]
    #[arg(long, env = "ROLLHOUSE_WORKERS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// The most requests that share one transaction
    #[arg(long, env = "ROLLHOUSE_COMMIT_BATCH", value_name = "N", default_value_t = BATCH_CHANGES_MAX as u16,
        value_parser = clap::value_parser!(u16).range(1..=BATCH_CHANGES_MAX as i64))]
    commit_batch: u16,
    /// Memory for compiled loot tables, in MiB
    #[arg(long, env = "ROLLHOUSE_TABLE_CACHE", value_name = "MIB", default_value_t = TABLE_CACHE_MEBIBYTES)]
    table_cache: u32,
    /// The most work in one noise tile, in millions: 250 is up to a second of CPU [default: any single noise]
    #[arg(long, env = "ROLLHOUSE_TILE_WORK", value_name = "MILLIONS")]
    tile_work: Option<NonZeroU32>,
    /// The form of the log, on standard error
    #[arg(long, env = "ROLLHOUSE_LOG_FORMAT", value_enum, ignore_case = true, default_value = "text")]
    log_format: LogFormat,
    /// Log every request, not only failures
    #[arg(long, env = "ROLLHOUSE_ACCESS_LOG", value_parser = BoolishValueParser::new())]
    access_log: bool,
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses =
        text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    addresses.ok_or("give a host and a port, such as 127.0.0.1:7777")
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin =
        text.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
    text.try_into()
        .ok()
        .filter(|_| is_origin)
        .ok_or("give a scheme and a host, such as https://admin.example.com")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(1)..Duration::from_secs(1 << 32);
    humantime::parse_duration(text)
        .ok()
        .filter(|span| allowed.contains(span))
        .ok_or("give a time above 0, such as 20s, 12h or 90d")
}

pub fn run(arguments: Arguments) -> Result<()> {
    run_with(arguments, super::signing_key::from_environment()?, async |_, _| Ok(()))
}

/// `prepare` runs once the server has its address, and before it answers anyone.
pub fn run_with(
    arguments: Arguments,
    signing_key: Option<SigningKey>,
    prepare: impl AsyncFnOnce(&Arc<Service>, SocketAddr) -> Result<()>,
) -> Result<()> {
    let log =
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
    match arguments.log_format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    let address = arguments.listen.address();
    if arguments.listen.address.is_none() && variable("PORT").is_some() {
        tracing::warn!(
            "PORT is set, but Rollhouse does not read it: USING {address}. Set ROLLHOUSE_LISTEN to 0.0.0.0:$PORT"
        );
    }
    let keys = keys::from_environment(arguments.forbid_seeds)?;
    let database = arguments.database.parse()?;
    let is_open = keys.is_open();
    if is_open && !address.ip().is_loopback() {
        return Err(Error::invalid(format!(
            "anyone could reach {address}; set ROLLHOUSE_ADMIN_KEYS and ROLLHOUSE_GAME_KEYS, or listen on 127.0.0.1"
        )));
    }
    let runtime = runtime()?;
    let _context = runtime.enter();
    let stop = stop_signal()?;
    let listener = listen(address).map_err(|error| {
        Error::invalid(format!("cannot listen on {address}: {error}; choose another with --listen"))
    })?;
    let settings = service::Settings {
        workers: arguments.workers.map_or_else(machine::workers, usize::from),
        commit_batch: arguments.commit_batch.into(),
        ledger_retention: arguments.ledger_retention,
        table_cache_bytes: (arguments.table_cache as usize).saturating_mul(1 << 20),
        tile_work_max: arguments.tile_work.map(|millions| u64::from(millions.get()) * 1_000_000),
        signing_key: signing_key.map(Into::into),
    };
    let service = Service::start(Store::open(&database)?, &settings)?;
    if let Some(path) = &arguments.tables {
        runtime.block_on(publish(&service, path, arguments.tables_overwrite))?;
    }
    let address = listener.local_addr().map_err(internal)?;
    runtime.block_on(prepare(&service, address))?;
    let settings = http::Settings {
        keys,
        cors_origins: arguments.cors_origin,
        rate_limit: arguments.rate_limit,
        client_ip_header: arguments.client_ip_header,
        idle_timeout: arguments.idle_timeout,
        logs_requests: arguments.access_log,
    };
    let app = App::new(service.clone(), settings)?;
    if is_open {
        tracing::warn!("no keys are set: the server is open to every program on this machine");
    }
    tracing::info!(%database, "listening on http://{address}");
    runtime.block_on(http::serve(listener, app.clone(), async {
        stop.await;
        tracing::info!("draining");
        app.is_draining.store(true, Relaxed);
        tokio::time::sleep(arguments.drain_delay).await;
    }));
    drop((app, service));
    tracing::info!("stopped");
    Ok(())
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        socket.set_reuseaddr(true)?;
        // The usual soft limit of 1,024 files would let connections starve the database of them.
        let limit = getrlimit(Resource::Nofile);
        let wanted = 2 * CONNECTIONS_MAX as u64;
        let current = limit.current.map(|current| current.max(wanted.min(limit.maximum.unwrap_or(wanted))));
        setrlimit(Resource::Nofile, Rlimit { current, ..limit }).ok();
    }
    socket.bind(address)?;
    socket.listen(CONNECTIONS_MAX as u32)
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate()).map_err(internal)?;
    let mut interrupt = signal(SignalKind::interrupt()).map_err(internal)?;
    // Caught, a file size limit fails the write as a full disk does, instead of killing the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map_err(internal)?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

async fn publish(service: &Service, path: &Path, overwrites: bool) -> Result<()> {
    fn warn(warning: impl ToString) {
        tracing::warn!(warning = ?warning.to_string(), "a table may not do what you expect");
    }
    let mut files = Files::read(&[path], &Options::default())?;
    files.warnings.iter().for_each(warn);
    if overwrites {
        let (_, published) = service.definitions(files.sheet_ids()).await?;
        files.carry_over(&published, false)?.iter().for_each(warn);
    }
    // A restart must not fail on a schedule, nor undo one.
    for id in &service.scheduled_tables().await? {
        if files.tables.remove(id).is_some() && overwrites {
            tracing::warn!(table = ?id, "the table waits in a schedule, so its file is passed over");
        }
    }
    let author = Author { key_name: None, reason: Some("--tables, at a server's start".to_owned()) };
    let tables =
        std::mem::take(&mut files.tables).into_iter().map(|(id, table)| (id, Arc::new(table))).collect();
    let publication = Publication { tables, keeps_existing: !overwrites, author, ..Publication::default() };
    let report = |published: Published| {
        published.warnings.iter().for_each(warn);
        String::new()
    };
    service.publish(publication, None, report).await.map(drop).map_err(|error| files.locate(error))
}
