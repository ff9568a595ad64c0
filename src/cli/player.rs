//! `rollhouse player`.

use super::output::{deliver, print};
use super::remote::Remote;
use crate::Result;
use crate::client::segment;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player's id
    id: String,
    #[command(flatten)]
    remote: Remote,
}

pub fn run(Arguments { id, remote }: &Arguments) -> Result<()> {
    remote.client()?.download(&format!("/v1/players/{}/data", segment(id)), deliver)?;
    print("\n")
}
