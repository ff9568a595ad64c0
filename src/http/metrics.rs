//! Prometheus metrics. The number of labels is bounded, whatever requests come.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::Result;
use crate::service::{Service, TablePrefix, internal};

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RouteLabels {
    pub method: &'static str,
    pub route: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ReplyLabels {
    method: &'static str,
    route: &'static str,
    status: u16,
}

pub struct Metrics {
    requests: Family<ReplyLabels, Counter>,
    durations: Family<RouteLabels, Histogram>,
    pub connections: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 4.0, 9))),
            connections: Gauge::default(),
        }
    }
}

impl Metrics {
    pub fn observe(&self, labels: &RouteLabels, status: u16, duration: Duration) {
        self.requests
            .get_or_create(&ReplyLabels { method: labels.method, route: labels.route, status })
            .inc();
        self.durations.get_or_create(labels).observe(duration.as_secs_f64());
    }

    /// `readable` are the tables that it may name though they are private.
    pub fn text(&self, service: &Service, readable: Option<&TablePrefix>) -> Result<String> {
        let mut registry = Registry::with_prefix("rollhouse");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        registry.register(
            "http_request_duration_seconds",
            "Time until a reply's first byte",
            self.durations.clone(),
        );
        registry.register("http_connections", "Open connections", self.connections.clone());
        let counts = service.commit_counts();
        let rolls = Family::<[(&str, String); 1], Counter>::default();
        for (table, count) in counts.rolls(|id| readable.is_some_and(|tables| tables.has(id))) {
            rolls.get_or_create(&[("table", table)]).inc_by(count);
        }
        registry.register("player_rolls", "Rolls that were committed for players", rolls);
        for (name, help, count) in [
            ("store_commits", "Batches committed", &counts.commits),
            ("store_changes", "Requests in those batches", &counts.changes),
            ("store_failures", "Batches that the database failed", &counts.failures),
        ] {
            registry.register(name, help, ConstCounter::new(count.load(Relaxed)));
        }
        for (name, help, value) in [
            ("heavy_jobs", "Heavy jobs that run or wait", service.workers.jobs()),
            ("buffered_bytes", "Memory set aside for large bodies and replies", service.memory.used_bytes()),
            ("table_cache_bytes", "Memory of compiled tables", service.table_cache_bytes()),
        ] {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).map_err(internal)?;
        Ok(text)
    }
}
