//! `POST /v1/dice` beside the least that axum can do, and beside a Node service that does the same job.

use std::path::Path;
use std::process::Command;

use axum::serve::ListenerExt;

use crate::support::{Database, Server, output_of, project_file};
use crate::{medians, print_rates, wrk};

pub const BARE_SERVER: &str = "serve-bare";
pub const REQUEST: &str = r#"{"notation":"2d6+3"}"#;
const NODE_PEERS: [&str; 2] = ["fastify@5", "@dice-roller/rpg-dice-roller@5.5.1"];

pub fn serve_bare() {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        eprintln!("listening on http://{}", listener.local_addr().unwrap());
        let router = axum::Router::new().route("/v1/dice", axum::routing::post(async || r#"{"total":10}"#));
        axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), router).await.unwrap();
    });
}

fn fastify() -> Server {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fastify");
    if !folder.join("node_modules/fastify").exists() {
        output_of(
            Command::new("npm").args(["install", "--no-save", "--prefix"]).arg(&folder).args(NODE_PEERS),
        );
    }
    Server::spawn(
        Command::new("node")
            .arg(project_file("benches/service/fastify.cjs"))
            .env("NODE_PATH", folder.join("node_modules")),
    )
}

pub fn run() {
    let database = Database::sqlite();
    let ours = Server::on(&database);
    let node = fastify();
    let bare = Server::spawn(Command::new(std::env::current_exe().unwrap()).arg(BARE_SERVER));
    #[cfg(target_os = "linux")]
    println!("| Memory when idle | {:.1} MiB | | |", ours.memory_bytes("VmRSS") as f64 / f64::from(1 << 20));
    let rate = |server: &Server| wrk::clean_load(&server.url("/v1/dice"), 64, &[REQUEST]).per_second;
    let [ours, bare, node] = medians([&|| rate(&ours), &|| rate(&bare), &|| rate(&node)]);
    print_rates("`POST /v1/dice`, `2d6+3`", ours, "a bare axum handler", bare);
    print_rates("The same", ours, "Fastify with rpg-dice-roller", node);
}
