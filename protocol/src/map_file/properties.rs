//! The game's own data, and the types that it declares for it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// A group's settings. Its members are whatever names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Group {
    /// Its members are as if they were not there.
    #[serde(default)]
    pub hidden: bool,
}

/// The types that src/property-types.json declares.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PropertyTypeList {
    #[schema(value_type = HashMap<String, PropertyType>)]
    pub types: IndexMap<String, PropertyType>,
    /// The same as a TypeScript file.
    pub typescript: String,
}

/// What the properties hold when their `type` names this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PropertyType {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub description: Option<String>,
    #[serde(default)]
    #[schema(value_type = HashMap<String, PropertyField>, required = true)]
    pub fields: IndexMap<String, PropertyField>,
}

/// One key of a declared type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PropertyField {
    #[serde(rename = "type")]
    pub kind: FieldKind,
    /// What a choice may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub choices: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub max: Option<f64>,
    /// An edit writes this where the key is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub description: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    String,
    Number,
    Integer,
    Boolean,
    #[serde(alias = "color")]
    Colour,
    Choice,
    Json,
}
