//! The guide for agents: a resource, and a tool's answer for the clients that read no resources.

use rmcp::model::{Resource, ResourceContents};
use spawnite_protocol::{Problem, wording::unknown};

const URI: &str = "spawnite://guide";
const MIME_TYPE: &str = "text/markdown";
const TEXT: &str = include_str!("guide.md");
const HEADING: &str = "\n## ";

pub fn resource() -> Resource {
    Resource::new(URI, "guide")
        .with_title("Building a level")
        .with_description("Coordinates, which tool does what, and tried recipes for common landforms.")
        .with_mime_type(MIME_TYPE)
        .with_size(TEXT.len() as u64)
}

pub fn contents(uri: &str) -> Result<ResourceContents, Problem> {
    match uri {
        URI => Ok(ResourceContents::text(TEXT, URI).with_mime_type(MIME_TYPE)),
        _ => Err(Problem::invalid(unknown("resource", uri, &[URI]))),
    }
}

/// The first word of each section's heading, in lower case.
pub fn topics() -> Vec<String> {
    let first_word = |section: &str| section.split_whitespace().next().unwrap_or_default().to_lowercase();
    TEXT.split(HEADING).skip(1).map(first_word).collect()
}

/// One section, or else the whole guide.
pub fn read(topic: Option<&str>) -> Result<String, Problem> {
    let Some(topic) = topic else { return Ok(TEXT.into()) };
    let topics = topics();
    let found = TEXT.split(HEADING).skip(1).zip(&topics).find(|(_, name)| name.eq_ignore_ascii_case(topic));
    found.map(|(section, _)| section.into()).ok_or_else(|| Problem::invalid(unknown("topic", topic, &topics)))
}
