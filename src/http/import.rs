//! `POST /v1/tables/import`: many tables from one file, all or none.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::Scope;
use super::call::Call;
use super::route::{Api, Route};
use super::tables::{PublishQuery, publication_retry};
use super::{entity_tag, reply};
use crate::engine::json;
use crate::formats::tables::{self, Format, Import, Options};
use crate::loot::Definition;
use crate::operations::SchemaOf;
use crate::service::tables::{Publication, Published};
use crate::{Code, Error, Result};

const EXAMPLES: [(&str, &str); 4] = [
    ("text/csv", "Table,Item,Weight,Quantity\ngoblin,Copper,60,2-8\ngoblin,Dagger,25,1\n"),
    ("text/tab-separated-values", "Table\tItem\tWeight\ngoblin\tCopper\t60\ngoblin\tDagger\t25\n"),
    (
        "application/yaml",
        "goblin:\n  entries:\n    - {item: Copper, weight: 60}\n    - {item: Dagger, weight: 25}\n",
    ),
    // In place of the types of TOML and of workbooks, which tools that read the reference cannot send.
    (
        "application/octet-stream",
        "[goblin]\nentries = [{item = \"Copper\", weight = 60}, {item = \"Dagger\", weight = 25}]\n",
    ),
];

pub fn register(api: &mut Api) {
    let example =
        r#"{"goblin": {"entries": [{"item": "Copper", "weight": 60}, {"item": "Dagger", "weight": 25}]}}"#;
    let route = Route::new(
        "POST /v1/tables/import",
        "import_tables",
        "Tables",
        "Publish the tables of a file",
    )
    .describe(
        "The body is the file itself: JSON, YAML, TOML, CSV, TSV, or an .xlsx or .ods workbook. Its media type, \
         `format` or its first bytes say which. Either all of its tables are published, or none is.",
    )
    .parameter("If-Match", "Go on only if none of the file's tables has changed since this revision.", "")
    .key(Scope::Publish)
    .allows_prefix()
    .idempotent()
    .body::<TableFile>(example)
    .reply::<ImportReply<'_>>();
    let route = route.query_as(SchemaOf::of::<Options>().with::<Mode>().with::<PublishQuery>(), "{}");
    api.add(
        EXAMPLES.iter().fold(route, |route, (media_type, example)| route.body_as(media_type, None, example)),
        import,
    );
}

/// Tables by their ids.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it is only a schema")]
struct TableFile(BTreeMap<String, Definition>);

#[derive(Deserialize, ToSchema)]
struct Mode {
    /// Where a sheet replaces a published table, keep what the sheet has no column for, such as pity or a price.
    #[serde(default)]
    keep: bool,
}

#[derive(Serialize, ToSchema)]
struct ImportReply<'a> {
    /// The ids of the file's tables.
    tables: Vec<&'a str>,
    #[serde(flatten)]
    published: Published,
    /// In a dry run, the tables as they were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Definition>>, nullable = false)]
    definitions: Option<&'a BTreeMap<String, Arc<Definition>>>,
}

async fn import(mut call: Call) -> Result<Response> {
    const OWN_FIELDS: &[&str] = &["keep", "dry_run", "tags", "publish_at", "reason"];
    let (mut options, Mode { keep }, query): (Options, Mode, PublishQuery) =
        json::with_pairs(&call.query_pairs()?, |reader| {
            let (mode, publishing) = OWN_FIELDS.split_at(1);
            Ok((
                reader.without(OWN_FIELDS).read()?,
                reader.only(mode).read()?,
                reader.only(publishing).read()?,
            ))
        })?;
    let publication = query.publication(&call)?;
    let dry_run = publication.is_dry_run;
    let mut seen_revision = seen_revision(&call)?;
    let media_type = call.header("content-type").unwrap_or_default().to_ascii_lowercase();
    if media_type.starts_with("multipart/") {
        return Err(Error::new(
            Code::Unreadable,
            "send the file itself as the body, as curl's --data-binary does",
        ));
    }
    options.encoding = options.encoding.or_else(|| charset(&media_type));

    let bytes = call.bytes().await?;
    let format = options.format.or(Format::of_media_type(&media_type));
    call.reserve(tables::memory_needed(&bytes, format))?;
    let text_bytes = bytes.len();
    let read = move || tables::read(&bytes, format, &options);
    let mut file = call.service().workers.run(read).await?;
    file.tables.keys().try_for_each(|id| publication.prefix.check(id))?;
    // A plain import is known by its tables alone, as stored idempotency keys expect.
    let retry = match (keep, seen_revision) {
        (false, None) => publication_retry(&call, &publication, &file.tables)?,
        conditions => publication_retry(&call, &publication, &(&file.tables, conditions))?,
    };
    if file.places.is_sheet() {
        let (revision, published) = call.service().definitions(file.tables.keys().cloned().collect()).await?;
        // What is kept must not undo a publication that comes in between.
        seen_revision = seen_revision.or(keep.then_some(revision));
        file = call.service().workers.run(move || file.carry_over(&published, keep)).await?;
    }

    let Import { tables, warnings, places } = file;
    let tables: BTreeMap<_, _> = tables.into_iter().map(|(id, table)| (id, Arc::new(table))).collect();
    let publication = Publication { tables: tables.clone(), seen_revision, ..publication };
    call.reserve(4 * text_bytes + publication.memory_needed())?;
    let write_reply = move |mut published: Published| {
        published.warnings.splice(..0, warnings.iter().cloned());
        let ids = tables.keys().map(String::as_str).collect();
        json::write(&ImportReply { tables: ids, published, definitions: dry_run.then_some(&tables) })
    };
    match call.service().publish(publication, retry, write_reply).await {
        Ok(answer) => Ok(reply::answer(answer)),
        // Finding the line reads the file again.
        Err(error) if error.pointer().is_some() => {
            call.service().workers.run(move || Err(places.locate(error))).await
        }
        Err(error) => Err(error),
    }
}

fn seen_revision(call: &Call) -> Result<Option<i64>> {
    let Some(tags) = entity_tag::listed(call.headers(), "if-match") else { return Ok(None) };
    let detail = "the condition cannot be read; send one revision, as `If-Match: \"7\"`";
    let revision = tags[0].parse().ok().filter(|_| tags.len() == 1);
    revision.map(Some).ok_or_else(|| Error::new(Code::Unreadable, detail))
}

/// Many clients say UTF-8 or Latin-1 of any text, so those are left for the bytes to decide.
fn charset(media_type: &str) -> Option<String> {
    let label =
        media_type.split(';').find_map(|part| part.trim().strip_prefix("charset="))?.trim_matches('"');
    (!matches!(label, "utf-8" | "utf8" | "iso-8859-1" | "us-ascii" | "utf-16")).then(|| label.to_owned())
}
