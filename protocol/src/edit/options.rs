use std::sync::LazyLock;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use utoipa::ToSchema;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    Problem, Revision,
    fields::{Field, fields_of, schema_of},
    json::{self, Object},
    limits,
    wording::quoted,
};

/// The fields that any edit, batch, undo or save may carry.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditOptions {
    /// Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
    pub revision: Option<Revision>,
    /// Whose history it joins, and the name that other clients see.
    #[schema(min_length = 1, max_length = 100)]
    pub actor: Option<String>,
    /// Answer as if the edit had run, and change nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// Makes a retry safe: the same id and request gets the first answer again, and is not run twice.
    #[schema(min_length = 1, max_length = 100)]
    pub id: Option<String>,
    /// Work in this draft, which is begun if need be, instead of committing.
    #[schema(min_length = 1, max_length = 100)]
    pub draft: Option<String>,
    /// With an id, tells this request from another that reuses it.
    #[serde(skip)]
    pub digest: u64,
}

impl EditOptions {
    pub fn fields() -> &'static [Field] {
        static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(fields_of::<EditOptions>);
        &FIELDS
    }

    /// Takes the options out of a request. A null field counts as left out.
    pub fn take_from(action: &str, request: &mut Object) -> Result<Self, Problem> {
        request.retain(|_, value| !value.is_null());
        let digest = if request.contains_key("id") { digest(action, request) } else { 0 };
        let own: Object =
            Self::fields().iter().filter_map(|field| request.shift_remove_entry(&field.name)).collect();
        let options: Self = json::read(&own.into())?;
        let [actor, id, draft] = [("actor", options.actor), ("id", options.id), ("draft", options.draft)]
            .map(|(key, name)| name.map(|name| read_name(key, name)).transpose());
        Ok(Self { actor: actor?, id: id?, draft: draft?, digest, ..options })
    }

    /// Reads a request that has fields of its own beside the options.
    pub fn read_beside<T: DeserializeOwned + ToSchema>(
        action: &str,
        mut request: Object,
    ) -> Result<(T, Self), Problem> {
        let options = Self::take_from(action, &mut request)?;
        Ok((json::read_strictly(&request.into(), &schema_of::<T>())?, options))
    }

    /// Reads a request that has nothing but the options.
    pub fn read_alone(action: &str, request: Object) -> Result<Self, Problem> {
        Self::read_beside::<Self>(action, request).map(|(_, options)| options)
    }

    /// For a route that names the draft itself.
    pub fn in_draft(self, draft: &str) -> Result<Self, Problem> {
        match self.draft {
            Some(other) if other != draft => {
                Err(Problem::invalid(format!("the route names the draft {}: leave draft out", quoted(draft))))
            }
            _ => Ok(Self { draft: Some(read_name("draft", draft.into())?), ..self }),
        }
    }
}

/// Accepts a name that is fit to show in a sentence.
pub fn read_name(key: &str, name: String) -> Result<String, Problem> {
    let most = limits::ACTOR_CHARACTERS;
    if name.trim().is_empty() || name.chars().count() > most || name.chars().any(char::is_control) {
        return Err(Problem::invalid(format!("{key} must be a name of 1 to {most} characters on one line")));
    }
    Ok(name)
}

/// Equal for requests that mean the same, whatever the order of their keys or the spelling of their
/// numbers. Digests are stored, so this must not change.
fn digest(action: &str, request: &Object) -> u64 {
    fn add(hasher: &mut Xxh3, value: &Value) {
        match value {
            Value::Object(object) => add_entries(hasher, object.iter().collect()),
            Value::Array(items) => {
                hasher.update(b"[");
                items.iter().for_each(|item| add(hasher, item));
                hasher.update(b"]");
            }
            Value::Number(number) => {
                hasher.update(b"#");
                hasher.update(&(number.as_f64().unwrap_or_default() + 0.0).to_le_bytes());
            }
            other => hasher.update(other.to_string().as_bytes()),
        }
    }
    fn add_entries(hasher: &mut Xxh3, mut entries: Vec<(&String, &Value)>) {
        entries.sort_by_key(|(key, _)| *key);
        hasher.update(b"{");
        for (key, value) in entries {
            add(hasher, &key.as_str().into());
            add(hasher, value);
        }
        hasher.update(b"}");
    }
    let mut hasher = Xxh3::new();
    hasher.update(action.as_bytes());
    add_entries(
        &mut hasher,
        request.iter().filter(|(key, _)| !matches!(key.as_str(), "id" | "actor" | "dryRun")).collect(),
    );
    hasher.digest()
}
