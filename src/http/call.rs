//! One request, as a handler sees it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use axum::body::Body;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::access::{self, Caller, Scope};
use super::app::App;
use super::{body, entity_tag, query, reply};
use crate::engine::json::{self, Reader};
use crate::limits::{MEMORY_BYTES_MAX, SMALL_BYTES_MAX};
use crate::service::audit::Author;
use crate::service::{Name, Reservation, Retry, Service, TablePrefix, internal};
use crate::{Code, Error, Result};

pub struct Call {
    pub app: Arc<App>,
    pub request: Parts,
    /// The route's path, such as `/v1/tables/{id}`.
    template: &'static str,
    /// In a mutex only so that a `&Call` can be held across an await.
    body: std::sync::Mutex<Body>,
    /// The memory of a large body, and of what is read from it.
    held: Vec<Reservation>,
    /// The part of that which is not the body itself.
    reserved_bytes: usize,
    caller: OnceLock<Arc<Caller>>,
    /// Tells the CORS step that a keyless route turned out to need a key.
    pub(super) used_key: Option<Arc<AtomicBool>>,
}

impl Call {
    pub(super) fn new(app: Arc<App>, template: &'static str, request: axum::extract::Request) -> Self {
        let (request, body) = request.into_parts();
        Self {
            app,
            request,
            template,
            body: body.into(),
            held: Vec::new(),
            reserved_bytes: 0,
            caller: OnceLock::new(),
            used_key: None,
        }
    }

    pub fn service(&self) -> &Arc<Service> {
        &self.app.service
    }

    pub fn headers(&self) -> &HeaderMap {
        &self.request.headers
    }

    /// A header's text, if it is there and is ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().get(name)?.to_str().ok()
    }

    pub fn bearer(&self) -> Option<&str> {
        access::bearer(self.headers())
    }

    /// Whose key was sent. A request with no known key is refused.
    pub fn caller(&self) -> Result<&Caller> {
        if let Some(caller) = self.caller.get() {
            return Ok(caller);
        }
        let caller = self.app.settings.keys.identify(self.headers(), &self.app.settings.cors_origins)?;
        self.used_key.iter().for_each(|used| used.store(true, Relaxed));
        Ok(self.caller.get_or_init(|| caller.clone()))
    }

    /// Asks for a key with this scope. A route that states its scope has done so before its handler runs.
    pub fn authorize(&self, scope: Scope) -> Result<()> {
        self.caller()?.require(scope)
    }

    /// The tables that the caller may use.
    pub fn tables(&self) -> Result<&TablePrefix> {
        Ok(&self.caller()?.table_prefix)
    }

    /// `{id}` in the path, if it is one of those.
    pub fn table_id(&self) -> Result<String> {
        let id = self.path("id")?;
        self.tables()?.check(&id).map(|()| id)
    }

    /// The caller, as the audit trail names them.
    pub fn author(&self, reason: Option<String>) -> Result<Author> {
        Author::new(self.caller()?.name.clone(), reason)
    }

    fn segments(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.template.split('/').zip(self.request.uri.path().split('/'))
    }

    /// The decoded text of `{name}` in the path.
    pub fn path(&self, name: &str) -> Result<String> {
        let is_named =
            |pattern: &str| pattern.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) == Some(name);
        let (_, text) = self
            .segments()
            .find(|(pattern, _)| is_named(pattern))
            .ok_or_else(|| internal("no such path parameter"))?;
        query::decode(text)
    }

    /// As [`path`](Self::path), for the name of a stored thing.
    pub fn name(&self, name: &str) -> Result<Name> {
        Name::try_from(self.path(name)?).map_err(|error| about(error, &format!("`{name}` in the path")))
    }

    pub fn query_pairs(&self) -> Result<Vec<(String, String)>> {
        query::pairs(self.request.uri.query().unwrap_or_default())
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        json::with_pairs(&self.query_pairs()?, |reader| reader.read())
    }

    /// The body's bytes. They can be taken once.
    pub async fn bytes(&mut self) -> Result<Bytes> {
        let body = std::mem::take(self.body.get_mut().map_err(internal)?);
        let expects_continue = self.request.headers.contains_key(header::EXPECT);
        let app = &self.app;
        let idle_timeout = app.settings.idle_timeout;
        let bytes =
            body::read(body, expects_continue, &app.service.memory, idle_timeout, &mut self.held).await?;
        body::check_not_compressed(&bytes, self.header("content-encoding"))?;
        Ok(bytes)
    }

    /// Has this much memory set aside in all, beside the body, until the request is answered; or sheds the request.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        let more = bytes.min(MEMORY_BYTES_MAX * 3 / 4).saturating_sub(self.reserved_bytes);
        self.held.push(self.app.service.memory.reserve(more)?);
        self.reserved_bytes += more;
        Ok(())
    }

    /// Whether the body was too large to work on among the async threads.
    pub fn is_large(&self) -> bool {
        !self.held.is_empty()
    }

    pub async fn json<T: DeserializeOwned + Send + 'static>(&mut self) -> Result<T> {
        self.json_with(|reader| reader.read()).await
    }

    /// Reads the body as JSON whatever its `Content-Type`, since curl sends a form's by default.
    pub async fn json_with<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(Reader<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let bytes = self.bytes().await?;
        if bytes.len() <= SMALL_BYTES_MAX {
            return read(Reader::new(body::json_text(&bytes)?)?);
        }
        self.reserve(body::parsed_size(&bytes))?;
        self.service().workers.run(move || read(Reader::new(body::json_text(&bytes)?)?)).await
    }

    /// The `Idempotency-Key`, tied to the method, the decoded path and the request as parsed.
    pub fn retry(&self, request: &impl Serialize) -> Result<Option<Retry>> {
        let mut values = self.headers().get_all("idempotency-key").iter();
        let Some(value) = values.next() else { return Ok(None) };
        let text = std::str::from_utf8(value.as_bytes()).ok().filter(|_| values.next().is_none());
        let text =
            text.ok_or_else(|| Error::new(Code::Unreadable, "send one Idempotency-Key header, in UTF-8"))?;
        let key = match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => {
                quoted.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
            }
            None => text.to_owned(),
        };
        let key = Name::try_from(key).map_err(|error| about(error, "Idempotency-Key"))?;
        let path: Vec<String> =
            self.segments().map(|(_, text)| query::decode(text)).collect::<Result<_>>()?;
        Ok(Some(Retry::new(key, &(self.request.method.as_str(), path), request)))
    }

    /// A JSON reply.
    pub fn reply(&self, value: &impl Serialize) -> Result<Response> {
        reply::json(&self.service().memory, value)
    }

    /// Whether `If-None-Match` names this entity tag, which includes its quotes.
    pub fn is_cached(&self, etag: &str) -> bool {
        let tags = entity_tag::listed(self.headers(), "if-none-match").unwrap_or_default();
        tags.contains(&"*") || tags.contains(&entity_tag::bare(etag))
    }
}

fn about(error: Error, place: &str) -> Error {
    let detail = format!("{place}: {}", error.detail());
    error.with_detail(detail)
}
