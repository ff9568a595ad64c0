//! What a request for a disclosure asks for. Players follow links that others have added to, so it is read leniently.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::Result;
use crate::engine::json;
use crate::formats::disclosure::Format;
use crate::http::call::Call;
use crate::http::query;
use crate::limits::LANGUAGE_TAGS_MAX;
use crate::loot::is_language_tag;

#[derive(Default, Deserialize, ToSchema)]
pub struct DisclosureQuery {
    /// The odds as they were at this revision.
    pub revision: Option<i64>,
    /// The player's tags, as `open_water,luck:2` or as a JSON object.
    pub tags: Option<String>,
    /// Default: by the `Accept` header, or else JSON.
    #[schema(inline)]
    format: Option<Format>,
    /// A language tag, such as `ja` or `pt-BR`. Default: by the `Accept-Language` header, or else English.
    lang: Option<String>,
}

impl DisclosureQuery {
    pub fn of(call: &Call) -> Result<Self> {
        read_only(call, &["revision", "tags", "format", "lang"])
    }
}

/// Reads the query's fields of these names. The others are not even decoded.
fn read_only(call: &Call, names: &[&str]) -> Result<DisclosureQuery> {
    let is_named = |pair: &&str| {
        let name = pair.split('=').next().unwrap_or_default();
        names.iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    let known: Vec<_> = call.request.uri.query().unwrap_or_default().split('&').filter(is_named).collect();
    json::with_pairs(&query::pairs(&known.join("&"))?, |reader| reader.read())
}

/// The form of the reply, which a refusal has too.
pub struct Wanted {
    pub format: Format,
    /// Language tags, the best first.
    pub languages: Vec<String>,
}

impl Wanted {
    pub fn by(call: &Call) -> Self {
        let field = |name| read_only(call, &[name]).unwrap_or_default();
        let listed = |name| ranked(call.header(name).unwrap_or_default());
        let accepted = || {
            let formats = [Format::Json, Format::Html, Format::Csv];
            let is_named = |format: &Format, name: &str| {
                format.media_type().split(';').next().is_some_and(|own| own.eq_ignore_ascii_case(name))
            };
            listed("accept").find_map(|name| formats.into_iter().find(|format| is_named(format, name)))
        };
        let languages = field("lang").lang.into_iter().chain(listed("accept-language").map(String::from));
        Self {
            format: field("format").format.or_else(accepted).unwrap_or(Format::Json),
            languages: languages.filter(|tag| is_language_tag(tag)).take(LANGUAGE_TAGS_MAX).collect(),
        }
    }
}

/// What a header such as `Accept` lists, by falling `q`, without what it refuses. The first of equals stays first.
fn ranked(header: &str) -> impl Iterator<Item = &str> {
    let mut listed = Vec::new();
    for range in header.split(',') {
        let mut parts = range.split(';').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let quality: f64 = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0);
        listed.extend((quality > 0.0).then_some((name, quality)));
    }
    listed.sort_by(|one, other| other.1.total_cmp(&one.1));
    listed.into_iter().map(|(name, _)| name)
}
