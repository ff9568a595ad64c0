//! The keys that sign commitments and receipts. A key is listed in the database before it signs anything.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use aws_lc_rs::signature::{ED25519, Ed25519KeyPair, KeyPair, ParsedPublicKey};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use subtle::ConstantTimeEq;

use super::audit::{AuditAction, AuditDetails, Author};
use super::{Service, clock, entropy, internal};
use crate::Result;
use crate::limits::SIGNING_KEY_AGE_MAX;
use crate::operations::fair::Payload;
use crate::operations::fair::jws::{self, Jws, PublicJwk, PublicKeys};
use crate::store::{Session, Store};

pub struct SigningKey {
    pair: Ed25519KeyPair,
    public: PublicJwk,
}

impl SigningKey {
    /// From 64 hex digits, or from PKCS #8 in PEM.
    pub fn parse(text: &str) -> Option<Self> {
        let pair = match hex::decode(text.trim()) {
            Ok(seed) => Ed25519KeyPair::from_seed_unchecked(&<[u8; 32]>::try_from(seed).ok()?),
            Err(_) => Ed25519KeyPair::from_pkcs8(
                PrivatePkcs8KeyDer::from_pem_slice(text.as_bytes()).ok()?.secret_pkcs8_der(),
            ),
        };
        pair.ok().map(|pair| Self { public: PublicJwk::new(jws::encode(pair.public_key().as_ref())), pair })
    }

    fn stored(text: &str) -> Result<Self> {
        Self::parse(text).ok_or_else(|| internal("the database's signing key is damaged"))
    }

    /// Replaces the key that the database keeps, and gives the new one's id.
    pub fn rotate(session: &mut Session<'_>, author: &Author) -> Result<String> {
        let text = fresh_key()?;
        let key = Self::stored(&text)?;
        let mut details = AuditDetails::default();
        details.kid = Some(key.public.kid.clone());
        session.audited(|session| {
            session.add_public_key(&key.public.x, clock::now())?;
            session.replace_signing_key(&text)?;
            Ok(author.entry(AuditAction::Rotate, session.catalog_head()?.now, &details))
        })?;
        Ok(key.public.kid)
    }

    /// A compact JWS.
    pub fn sign<P: Payload>(&self, payload: &str) -> String {
        let input = jws::signing_input(P::TYP, &self.public.kid, payload);
        let signature = jws::encode(self.pair.sign(input.as_bytes()).as_ref());
        input + "." + &signature
    }
}

fn fresh_key() -> Result<String> {
    entropy::bytes::<32>().map(hex::encode)
}

/// The keys, as the database had them at one time.
pub struct Keyring {
    pub signer: Arc<SigningKey>,
    public_by_id: HashMap<String, ParsedPublicKey>,
}

impl Keyring {
    /// Makes the signing key, and lists it, if that has not been done. A failover can undo either.
    fn read(store: &Store, given: Option<Arc<SigningKey>>) -> Result<Self> {
        let signer = match given {
            Some(given) => given,
            None => Arc::new(SigningKey::stored(&stored_key(store)?)?),
        };
        let mut listed = store.reader()?.public_keys()?;
        if !listed.contains(&signer.public.x) {
            store.writer()?.add_public_key(&signer.public.x, clock::now())?;
            listed.push(signer.public.x.clone());
        }
        let parse =
            |key: PublicJwk| Some((key.kid.clone(), ParsedPublicKey::new(&ED25519, key.bytes()?).ok()?));
        Ok(Self { signer, public_by_id: listed.into_iter().map(PublicJwk::new).filter_map(parse).collect() })
    }

    pub fn has_signed(&self, jws: &Jws<'_>) -> bool {
        // Ed25519 gives a text one signature, and making that again is quicker than checking it.
        if jws.header.kid == self.signer.public.kid {
            return self.signer.pair.sign(jws.signing_input.as_bytes()).as_ref().ct_eq(&jws.signature).into();
        }
        let key = self.public_by_id.get(&jws.header.kid);
        key.is_some_and(|key| key.verify_sig(jws.signing_input.as_bytes(), &jws.signature).is_ok())
    }
}

fn stored_key(store: &Store) -> Result<String> {
    if let Some(key) = store.reader()?.signing_key()? {
        return Ok(key);
    }
    let mut session = store.writer()?;
    session.offer_signing_key(&fresh_key()?)?;
    session.signing_key()?.ok_or_else(|| internal("the database did not keep its signing key"))
}

/// Nothing is made or read until a request needs it.
pub(super) struct Signing {
    given: Option<Arc<SigningKey>>,
    /// With the time at which a request last set out to read it.
    keyring: Mutex<Option<(Arc<Keyring>, Instant)>>,
}

impl Signing {
    pub fn new(given: Option<Arc<SigningKey>>) -> Self {
        Self { given, keyring: Mutex::default() }
    }

    /// One request is told to read it again, while the others go on with the old one.
    fn recent(&self) -> Option<Arc<Keyring>> {
        let mut cached = self.keyring.lock().unwrap_or_else(PoisonError::into_inner);
        let (keyring, read_at) = cached.as_mut()?;
        if read_at.elapsed() < SIGNING_KEY_AGE_MAX {
            return Some(keyring.clone());
        }
        *read_at = Instant::now();
        None
    }
}

impl Service {
    /// It has the key of this id, if any replica has signed with that.
    pub(super) async fn keyring(&self, key_id: Option<&str>) -> Result<Arc<Keyring>> {
        let has_key = |keyring: &Arc<Keyring>| key_id.is_none_or(|id| keyring.public_by_id.contains_key(id));
        if let Some(keyring) = self.signing.recent().filter(has_key) {
            return Ok(keyring);
        }
        let given = self.signing.given.clone();
        let keyring = Arc::new(self.with_store(move |store| Keyring::read(store, given)).await?);
        let mut cached = self.signing.keyring.lock().unwrap_or_else(PoisonError::into_inner);
        *cached = Some((keyring.clone(), Instant::now()));
        Ok(keyring)
    }

    /// Read anew each time, since another replica may just have listed one.
    pub async fn public_keys(&self) -> Result<PublicKeys> {
        self.keyring(None).await?;
        let keys = self.read(|session| session.public_keys()).await?;
        Ok(PublicKeys { keys: keys.into_iter().map(PublicJwk::new).collect() })
    }
}
