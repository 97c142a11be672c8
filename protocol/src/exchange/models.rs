//! Adding a model to the game.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::surface::Model;

/// The types of file that a model may name beside itself.
pub const MODEL_SIDE_EXTENSIONS: [&str; 9] =
    ["bin", "glbin", "glbuf", "png", "jpg", "jpeg", "webp", "avif", "ktx2"];

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ModelQuery {
    /// Lists only the model of this name, if there is one.
    pub name: Option<String>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct NamedModel {
    /// The model's name.
    pub name: String,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct AddModelOptions {
    /// What to call the model. Default: its file's name. One that is taken gets a number.
    pub name: Option<String>,
}

/// The models that some files held.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct AddedModels {
    pub models: Vec<Model>,
    /// The files that were written, from the game's folder. None are for a model that the game had already.
    pub written: Vec<String>,
    pub text: String,
}
