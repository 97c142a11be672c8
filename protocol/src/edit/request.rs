use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    EditOptions,
    place::{Figure, Place, check_distance_limit},
    tools::{Tool, ToolInfo, place_fields, tools},
};
use crate::{
    Problem, StrokePoint,
    fields::{Field, fields_of},
    json::{self, Object},
    limits,
    pictures::{PictureRequest, picture_field},
    wording::{list, quoted, unknown},
};

/// One tool at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub tool: Tool,
    /// None for a tool that works on the map as a whole.
    pub place: Option<Place>,
    /// The name of the edit layer to write.
    pub layer: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct LayerFields {
    /// The edit layer that takes the heights or the paint. Left out, the bottom one.
    layer: Option<String>,
}

/// What an edit of a tool that writes a layer may carry, inside a batch too.
pub fn layer_fields() -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(fields_of::<LayerFields>);
    &FIELDS
}

/// What stands beside an edit, or beside a whole batch.
fn request_fields() -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Field>> =
        LazyLock::new(|| [EditOptions::fields(), &[picture_field()]].concat());
    &FIELDS
}

/// What a client asks of a map's queue: one edit, or a batch that lands whole or not at all.
#[derive(Clone, Debug, PartialEq)]
pub struct EditRequest {
    pub edits: Vec<Edit>,
    pub options: EditOptions,
    pub picture: Option<Box<PictureRequest>>,
}

impl Edit {
    /// Reads one edit, with none of a request's options.
    pub fn read(mut edit: Object) -> Result<Self, Problem> {
        edit.retain(|_, value| !value.is_null());
        read_edit(edit, &[])
    }

    /// Refuses more points for an edit that is no stroke, or has too many.
    pub fn check_room_for(&self, points: usize) -> Result<(), Problem> {
        let most = limits::POINTS;
        let is_shaped =
            |Place { shaping, .. }: &Place| shaping.is_ring || shaping.curve || shaping.rough > 0.0;
        match self.place.as_ref().and_then(Place::stroke) {
            None => Err(Problem::invalid(
                "only a stroke begun with at or along, and not inverted, can be drawn on",
            )),
            Some(_) if self.place.as_ref().is_some_and(is_shaped) => Err(Problem::invalid(
                "a stroke with ring, curve or rough cannot be drawn on: send it whole, as an edit",
            )),
            Some(drawn) if drawn.len() + points > most => Err(Problem::limit(format!(
                "a stroke holds {most} points at most: end it, and begin another"
            ))),
            Some(_) => Ok(()),
        }
    }

    pub fn draw_on(&mut self, points: &[StrokePoint]) {
        if let Some(Place { figure: Figure::Line(line), .. }) = &mut self.place {
            line.extend(points);
        }
    }

    /// The same stroke through more points.
    pub fn drawn_on(&self, points: &[StrokePoint]) -> Result<Self, Problem> {
        self.check_room_for(points.len())?;
        let mut longer = self.clone();
        longer.draw_on(points);
        longer.check_brush().map(|()| longer)
    }

    /// Refuses a distance too large for a map with cells of this many metres.
    pub fn check_limits(&self, cell: f64) -> Result<(), Problem> {
        if let Tool::Smooth(smooth) = &self.tool {
            check_distance_limit("reach", smooth.reach.unwrap_or(0.0), cell)?;
        }
        self.place.as_ref().map_or(Ok(()), |place| place.check_limits(cell))
    }
}

impl EditRequest {
    /// Reads a request, and refuses all that is wrong with it whatever the map. A null field counts
    /// as left out.
    pub fn read(mut request: Object) -> Result<Self, Problem> {
        // Taken first, so that a retry is the same request with a picture or without.
        let picture = PictureRequest::read_option(request.shift_remove("picture"))?.map(Box::new);
        let options = EditOptions::take_from("edit", &mut request)?;
        let edits = match request.shift_remove("edits") {
            Some(edits) => read_batch(edits, &request)?,
            None => vec![read_edit(request, request_fields())?],
        };
        Ok(Self { edits, options, picture })
    }
}

fn read_batch(edits: Value, beside: &Object) -> Result<Vec<Edit>, Problem> {
    if let Some(key) = beside.keys().next() {
        let allowed = list(&names(request_fields()), "and");
        return Err(Problem::invalid(format!(
            "{} cannot stand beside edits, where only {allowed} can: move it into an edit",
            quoted(key)
        )));
    }
    let edits = match edits {
        Value::Array(edits) if !edits.is_empty() => edits,
        _ => return Err(Problem::invalid("edits must be a list of at least one edit")),
    };
    if edits.len() > limits::EDITS_IN_BATCH {
        let (given, most) = (edits.len(), limits::EDITS_IN_BATCH);
        return Err(Problem::limit(format!(
            "the batch has {given} edits, over the limit of {most}: split it"
        )));
    }
    let read = |edit| match edit {
        Value::Object(mut edit) => {
            edit.retain(|_, value| !value.is_null());
            match request_fields().iter().find(|field| edit.contains_key(&field.name)) {
                Some(Field { name, .. }) => {
                    Err(Problem::invalid(format!("{name} belongs to the whole batch: move it beside edits")))
                }
                None => read_edit(edit, &[]),
            }
        }
        _ => Err(Problem::invalid("an edit must be an object with a tool")),
    };
    let numbered = edits.into_iter().enumerate();
    numbered
        .map(|(index, edit)| read(edit).map_err(|problem| problem.within(format!("edits[{index}]"))))
        .collect()
}

fn read_edit(mut edit: Object, also_known: &[Field]) -> Result<Edit, Problem> {
    let info = find_tool(edit.shift_remove("tool"))?;
    let place_fields = if info.takes_place { place_fields() } else { &[] };
    let place = take(&mut edit, place_fields);
    let parameters = take(&mut edit, &info.fields);
    let LayerFields { layer } = json::read(&take(&mut edit, layer_fields()))?;
    if let Some(key) = edit.keys().next() {
        let known =
            [names(&info.fields), names(place_fields), names(layer_fields()), names(also_known)].concat();
        return Err(Problem::invalid(unknown(&format!("{} field", info.name), key, &known)));
    }
    let place = if info.takes_place { Some(Place::read(&place)?) } else { None };
    let edit = Edit { tool: (info.read)(&parameters, place.as_ref())?, place, layer };
    info.layers.check(info.name, edit.layer.as_deref())?;
    edit.check_brush()?;
    Ok(edit)
}

fn find_tool(name: Option<Value>) -> Result<&'static ToolInfo, Problem> {
    let names = || tools().iter().map(|tool| tool.name).collect::<Vec<_>>();
    let Some(Value::String(name)) = name else {
        return Err(Problem::invalid(format!(
            "the edit names no tool: set \"tool\" to {}",
            list(&names(), "or")
        )));
    };
    tools()
        .iter()
        .find(|tool| tool.name == name)
        .ok_or_else(|| Problem::invalid(unknown("tool", &name, &names())))
}

fn take(from: &mut Object, fields: &[Field]) -> Value {
    Value::Object(fields.iter().filter_map(|field| from.swap_remove_entry(&field.name)).collect())
}

fn names(fields: &[Field]) -> Vec<&str> {
    fields.iter().map(|field| field.name.as_str()).collect()
}
