//! The server at its limits and past them. It must stay up, answer dice, and keep within its memory.

mod floods;
#[cfg(target_os = "linux")]
mod imports;
mod limits;
mod slow_clients;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};

use crate::support::Server;

/// Two workers are what a container of 512 MiB gets.
fn small_server(flags: &[&str]) -> Server {
    // Together these tests open more connections than the usual soft limit of 1,024 files allows.
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum.or(Some(10_240)), ..limit }).unwrap();
    Server::with(&[&["--workers", "2"], flags].concat())
}

#[track_caller]
fn assert_well(server: &Server) {
    let roll = server.post("/v1/dice", &json!({"notation": "2d6+3", "seed": 78488})).ok();
    assert_eq!(roll["results"][0]["total"], 8);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
    #[cfg(target_os = "linux")]
    assert!(server.memory_bytes("VmHWM") < 512 << 20, "it took {} MiB", server.memory_bytes("VmHWM") >> 20);
}

/// A connection that has sent this text, and reads only when asked to.
struct Connection(BufReader<TcpStream>);

impl Connection {
    fn sending(server: &Server, text: &str) -> Self {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        Self(BufReader::new(stream))
    }

    fn posting(server: &Server, path: &str, body: &Value) -> Self {
        let body = body.to_string();
        Self::sending(server, &(post_head(path, body.len()) + &body))
    }

    /// The reply's status line and headers, in lower case; empty if the server has hung up.
    fn head(&mut self) -> String {
        let lines = (&mut self.0).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n").to_lowercase()
    }

    /// Whether the request was shed. It must otherwise have succeeded.
    #[track_caller]
    fn was_shed(&mut self) -> bool {
        let head = self.head();
        let is_shed = head.starts_with("http/1.1 503")
            && head.contains("\nretry-after: ")
            && head.contains("problem+json");
        assert!(is_shed || head.starts_with("http/1.1 200"), "{head}");
        is_shed
    }
}

fn post_head(path: &str, body_bytes: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {body_bytes}\r\n\r\n")
}
