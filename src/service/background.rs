//! The one connection that all work beside requests shares, a short step at a time.

use std::sync::{Arc, Weak};

use tokio::sync::Mutex;

use super::run_blocking;
use crate::Result;
use crate::store::{Session, Store};

#[derive(Clone)]
pub struct Background {
    /// It does not keep the database open.
    store: Weak<Store>,
    turn: Arc<Mutex<()>>,
}

impl Background {
    pub fn new(store: &Arc<Store>) -> Self {
        Self { store: Arc::downgrade(store), turn: Arc::default() }
    }

    pub fn is_open(&self) -> bool {
        self.store.strong_count() > 0
    }

    /// Gives the default once the database has closed.
    pub async fn step<T: Default + Send + 'static>(
        &self,
        step: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.turn.clone().lock_owned().await;
        let Some(store) = self.store.upgrade() else { return Ok(T::default()) };
        run_blocking(move || {
            let _turn = turn;
            step(&store)
        })
        .await
    }

    /// A step that may rightly take long.
    pub async fn write<T: Default + Send + 'static>(
        &self,
        write: impl FnOnce(&mut Session<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.step(|store| write(&mut store.patient_writer()?)).await
    }
}
