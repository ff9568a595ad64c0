//! Randomness for games: seeded draws, weighted picks, dice, loot with pity, noise and maps.
//!
//! The same seed gives the same results on every machine and in every release. The engine is pure: it
//! reads no clock and no entropy, so the caller supplies the seed. None of it is fit for secrets.
//!
//! ```
//! use rollhouse::Generator;
//! use rollhouse::draws::{Distribution, Int};
//!
//! let die = Int::new(1, 6)?;
//! let mut generator = Generator::from_seed(1234);
//! assert_eq!(die.sample(&mut generator), 5);
//!
//! // The state token resumes the sequence, here or over HTTP.
//! let mut resumed = Generator::from_token(&generator.token())?;
//! assert_eq!(die.sample(&mut resumed), 3);
//! # Ok::<(), rollhouse::Error>(())
//! ```
//!
//! Turn off the default feature `server` to embed the engine without the HTTP service. Then the feature
//! `operations` adds every stateless route as a call with JSON in and out, and `openapi` adds utoipa's schemas.
//!
//! What these pages show keeps working in every later release. The modules that they hide are not part of the API.

// Some of the engine's private items serve only the server.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod engine;
mod limits;

pub use engine::*;

#[doc(hidden)]
pub mod benchmarking;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "server")]
mod client;
#[cfg(feature = "operations")]
mod formats;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "operations")]
mod memory;
#[cfg(feature = "operations")]
pub mod operations;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "server")]
mod store;
