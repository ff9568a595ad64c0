//! Counts that players share: those of a group, and those of the whole game.
//!
//! A roll locks them with its player and commits them with its ledger row, so they are exact across replicas.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::sync::Arc;

use bytes::Bytes;

use crate::engine::check::excerpt;
use crate::engine::json;
use crate::loot::{CountKeys, Counts, SharedCounts, Table};
use crate::operations::Name;
use crate::service::change::{Change, JobKind};
use crate::service::{Answer, Effort, Retry, Service, stored};
use crate::store::{Kind, Session, Subject};
use crate::{Code, Error, Result};

/// The game's counts are spread over this many states by a hash of their keys, so that unrelated prizes seldom
/// share a lock, while a table of any size needs few. States are stored under it, so it never changes.
const SHARDS: u64 = 32;

/// States to write. `None` deletes one.
pub(super) type States = Vec<(Subject, Option<String>)>;

#[derive(Clone)]
pub enum Owner {
    Group(Name),
    Game,
}

impl Owner {
    fn subject_of(&self, key: &str) -> Subject {
        match self {
            Self::Group(name) => Subject { kind: Kind::Group, name: name.to_string() },
            Self::Game => {
                let mut hasher = fnv::FnvHasher::default();
                hasher.write(key.as_bytes());
                shard(hasher.finish() % SHARDS)
            }
        }
    }

    fn subjects_of(&self, keys: &CountKeys) -> BTreeSet<Subject> {
        keys.limits.iter().chain(&keys.boxes).map(|key| self.subject_of(key)).collect()
    }

    fn subjects(&self) -> Vec<Subject> {
        match self {
            Self::Group(_) => vec![self.subject_of("")],
            Self::Game => (0..SHARDS).map(shard).collect(),
        }
    }

    /// All its counts, as last committed.
    pub(super) fn read(&self, session: &mut Session<'_>, effort: &mut Effort) -> Result<Counts> {
        let mut all = Counts::default();
        for subject in self.subjects() {
            let Some(state) = session.state(&subject)? else { continue };
            effort.hold(state.len())?;
            all.extend(stored(&state)?);
        }
        Ok(all)
    }
}

fn shard(number: u64) -> Subject {
    Subject { kind: Kind::Shared, name: number.to_string() }
}

/// Some of an owner's counts, locked.
struct Locked {
    owner: Owner,
    counts: Counts,
    /// The rest of each state that holds them.
    rest: BTreeMap<Subject, Counts>,
}

impl Locked {
    fn new(change: &mut Change<'_, '_>, owner: Owner, keys: &CountKeys) -> Result<Self> {
        let mut counts = Counts::default();
        let mut rest = BTreeMap::new();
        for subject in owner.subjects_of(keys) {
            let mut state: Counts = change.state_of(&subject)?.unwrap_or_default();
            counts.limits.extend(state.limits.extract_if(.., |key, _| keys.limits.contains(key)));
            counts.stock.extend(state.stock.extract_if(.., |key, _| keys.boxes.contains(key)));
            rest.insert(subject, state);
        }
        Ok(Self { owner, counts, rest })
    }

    /// The states with `after` in place of the counts. Most rolls for a rare prize change none.
    fn states(mut self, after: Counts) -> States {
        if after == self.counts {
            return States::new();
        }
        for (key, count) in after.limits {
            self.rest.entry(self.owner.subject_of(&key)).or_default().limits.insert(key, count);
        }
        for (key, taken) in after.stock {
            self.rest.entry(self.owner.subject_of(&key)).or_default().stock.insert(key, taken);
        }
        let state =
            |(subject, counts): (_, Counts)| (subject, (!counts.is_empty()).then(|| json::write(&counts)));
        self.rest.into_iter().map(state).collect()
    }
}

/// The shared counts that one roll uses.
pub(super) struct RollCounts {
    group: Option<Locked>,
    game: Locked,
}

impl RollCounts {
    pub fn lock(change: &mut Change<'_, '_>, table: &Table, group: Option<&Name>) -> Result<Self> {
        let keys = table.keys();
        let group = group.filter(|_| !keys.group.is_empty()).cloned().map(Owner::Group);
        let group_subjects = group.iter().flat_map(Owner::subjects);
        change.require_locks(group_subjects.chain(Owner::Game.subjects_of(&keys.shared)))?;
        Ok(Self {
            group: group.map(|group| Locked::new(change, group, &keys.group)).transpose()?,
            game: Locked::new(change, Owner::Game, &keys.shared)?,
        })
    }

    pub fn before(&self) -> SharedCounts {
        SharedCounts {
            group: self.group.as_ref().map(|group| group.counts.clone()),
            shared: self.game.counts.clone(),
        }
    }

    pub fn states(self, after: SharedCounts) -> States {
        let group = self.group.zip(after.group).into_iter().flat_map(|(group, after)| group.states(after));
        group.chain(self.game.states(after.shared)).collect()
    }
}

/// Lowers each count by what is put back, and drops those that reach 0.
fn subtract(taken: &mut BTreeMap<String, u64>, returned: &BTreeMap<String, u64>) -> Result<()> {
    for (name, &copies) in returned {
        let count = taken.remove(name).unwrap_or_default();
        let left = count.checked_sub(copies).ok_or_else(|| {
            let detail =
                format!("only {count} of \"{}\" are taken; put back no more than that", excerpt(name));
            Error::new(Code::Conflict, detail).at(name)
        })?;
        taken.extend((left > 0).then(|| (name.clone(), left)));
    }
    Ok(())
}

fn without(counts: &Counts, returned: &Counts) -> Result<Counts> {
    let mut counts = counts.clone();
    subtract(&mut counts.limits, &returned.limits).map_err(|error| error.at("limits"))?;
    for (key, copies) in &returned.stock {
        subtract(counts.stock.entry(key.clone()).or_default(), copies)
            .map_err(|error| error.at(key).at("stock"))?;
    }
    counts.stock.retain(|_, taken| !taken.is_empty());
    Ok(counts)
}

impl Service {
    /// The JSON of the owner's [`Counts`].
    pub async fn shared_counts(&self, owner: Owner) -> Result<Bytes> {
        let read = self.read_with_effort(move |session, effort| owner.read(session, effort));
        self.write_reply(read.await?, Ok).await
    }

    /// Puts copies back, all or none. The reply has what is still taken under the keys that it names.
    pub async fn put_back(&self, owner: Owner, returned: Counts, retry: Option<Retry>) -> Result<Answer> {
        let keys = CountKeys {
            limits: returned.limits.keys().cloned().collect(),
            boxes: returned.stock.keys().cloned().collect(),
        };
        let mut subjects = Vec::from_iter(owner.subjects_of(&keys));
        if subjects.is_empty() {
            subjects.push(owner.subject_of(""));
        }
        let returned = Arc::new(returned);
        self.change_with_work(subjects, JobKind::Plain, retry, move |change| {
            let locked = Locked::new(change, owner.clone(), &keys)?;
            let returned = returned.clone();
            Ok(Box::new(move |_| {
                let after = without(&locked.counts, &returned)?;
                let reply = json::write(&after);
                let states = locked.states(after);
                Ok(Box::new(move |change| {
                    states.into_iter().for_each(|(subject, state)| change.set_state_of(&subject, state));
                    Ok(reply)
                }))
            }))
        })
        .await
    }

    /// A group that has no counts is already as good as dropped.
    pub async fn delete_group(&self, group: Name, retry: Option<Retry>) -> Result<Answer> {
        self.change(Owner::Group(group).subject_of(""), retry, |change| {
            change.delete_state();
            Ok(String::new())
        })
        .await
    }
}
