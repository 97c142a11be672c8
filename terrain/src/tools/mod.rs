//! The tools. Each is one file of arithmetic; the place, the limits and the change are handled here.

mod base_move;
mod biome;
mod canvas;
mod collapse;
mod copy;
mod drag;
mod drainage;
mod earthwork;
mod erode;
mod extend;
mod feature;
mod fields;
mod flatten;
mod generate;
mod ground_tool;
mod holes;
mod hydro;
mod lake;
mod layer;
mod location;
mod make_editable;
mod mask;
mod material;
mod moves;
mod new_map;
mod noise;
mod objects;
mod outcome;
mod paint;
mod painter;
mod place;
mod ramp;
mod recipe_rules;
mod renaming;
mod requirement;
mod resample;
mod reset;
mod resize;
mod river;
mod road;
mod scale;
mod scatter;
mod sculpt;
mod sea;
mod set_heights;
mod shaping;
mod smooth;
mod stamp;
mod stroke;
mod terrace;
mod visits;

pub(crate) use canvas::Canvas;
pub use drag::Drag;
pub(crate) use extend::with_edges_moved;
pub(crate) use feature::check_line;
pub(crate) use fields::set_fields;
use ground_tool::GroundTool;
pub use outcome::Outcome;
pub(crate) use painter::Painter;
use spawnite_protocol::{
    Problem,
    edit::{Direction, Edit, Fill, Flatten, Place, Tool},
};
pub use stroke::Stroke;

use crate::{Change, Engine, Map, Progress, document::Sort, map::View};

type MapTool<'a> = Box<dyn FnOnce(&Map) -> Result<Outcome, Problem> + 'a>;

enum Job<'a> {
    Ground(Box<dyn GroundTool>, &'a Place),
    WholeMap(MapTool<'a>),
}

fn job<'a>(edit: &'a Edit, map: &Map) -> Result<Job<'a>, Problem> {
    edit.check_limits(map.grid_spec().cell())?;
    let place = || edit.place.as_ref().ok_or_else(|| Problem::invalid("the edit has no place: give one"));
    let ground = |tool| Ok(Job::Ground(tool, place()?));
    let whole_map = |tool: MapTool<'a>| Ok(Job::WholeMap(tool));
    let layer = edit.layer.as_deref();
    if feature::makes_one(edit) {
        return whole_map(Box::new(|map| feature::make(map, edit)));
    }
    // Brushes work beneath the pads, rivers and roads.
    let map = &map.view(View::Beneath);
    match &edit.tool {
        Tool::Sculpt(tool) if tool.clay => ground(Box::new(flatten::Flattener::clay(tool, place()?, map))),
        Tool::Sculpt(tool) => ground(Box::new(sculpt::Sculptor::new(tool, place()?))),
        Tool::Smooth(tool) => ground(Box::new(smooth::Smoother::new(tool, place()?, map.grid_spec()))),
        Tool::Flatten(tool) => ground(Box::new(flatten::Flattener::new(tool, place()?, map))),
        Tool::Ramp(tool) => ground(Box::new(ramp::Ramper::new(tool, place()?))),
        Tool::Erode(tool) => ground(Box::new(erode::Eroder::new(tool, place()?))),
        Tool::Hydro(tool) => ground(Box::new(hydro::Rainmaker::new(tool, place()?, map.grid_spec())?)),
        Tool::Noise(tool) => ground(Box::new(noise::Roughener::new(tool, place()?, map.grid_spec()))),
        Tool::Terrace(tool) => ground(Box::new(terrace::Terracer::new(tool))),
        Tool::Scale(tool) => ground(Box::new(scale::Scaler::new(tool, map))),
        Tool::Stamp(tool) => ground(Box::new(stamp::Stamper::new(tool, place()?, map)?)),
        Tool::CopyGround(tool) => ground(Box::new(copy::Copier::new(tool, place()?, map)?)),
        Tool::Road(tool) => ground(Box::new(road::RoadBuilder::new(tool, place()?, map)?)),
        Tool::River(tool) => ground(Box::new(river::RiverDigger::new(tool, place()?, map)?)),
        Tool::Paint(tool) => ground(Box::new(paint::Paintbrush::new(tool.material.as_deref(), false, map)?)),
        Tool::Fill(Fill { level: level @ Some(_), .. }) => ground(Box::new(flatten::Flattener::new(
            &Flatten { level: *level, direction: Direction::Both },
            place()?,
            map,
        ))),
        Tool::Fill(tool) => ground(Box::new(paint::Paintbrush::new(tool.material.as_deref(), true, map)?)),
        Tool::Scatter(tool) => ground(Box::new(scatter::Scatterer::new(tool, map)?)),
        Tool::PaintBiome(tool) => ground(Box::new(biome::BiomeBrush::new(tool, map)?)),
        Tool::PaintMask(tool) => ground(Box::new(mask::MaskBrush::new(tool, map)?)),
        Tool::Holes(tool) => ground(Box::new(holes::Cutter::new(tool.clear))),
        Tool::Reset(_) => ground(Box::new(reset::Resetter::new(layer.is_none()))),
        Tool::Pad(_) | Tool::Line(_) => whole_map(Box::new(|map| feature::make(map, edit))),
        Tool::EditFeature(tool) => whole_map(Box::new(|map| feature::change(map, tool))),
        Tool::Sea(tool) => whole_map(Box::new(|map| sea::set_sea(map, tool))),
        Tool::Lake(tool) => whole_map(Box::new(|map| lake::edit_lake(map, tool))),
        Tool::Drainage(tool) => whole_map(Box::new(move |map| drainage::add_waters(map, tool, layer))),
        Tool::Generate(tool) => whole_map(Box::new(|map| generate::generate(map, tool))),
        Tool::Regenerate(_) => whole_map(Box::new(move |map| generate::regenerate(map, layer))),
        Tool::Resize(tool) => whole_map(Box::new(|map| resize::resize(map, tool))),
        Tool::SetHeights(tool) => whole_map(Box::new(move |map| set_heights::set_heights(map, tool, layer))),
        Tool::Layer(tool) => whole_map(Box::new(|map| layer::edit_layer(map, tool))),
        Tool::Fields(tool) => whole_map(Box::new(|map| fields::set_fields(map, tool))),
        Tool::Material(tool) => whole_map(Box::new(|map| material::edit_material(map, tool))),
        Tool::PlaceProps(tool) => whole_map(Box::new(|map| place::place(map, tool))),
        Tool::Transform(tool) => whole_map(Box::new(|map| objects::transform(map, tool))),
        Tool::Remove(tool) => whole_map(Box::new(|map| objects::remove(map, tool))),
        Tool::EditGroup(tool) => whole_map(Box::new(|map| objects::group(map, tool))),
        Tool::Paste(tool) => whole_map(Box::new(|map| objects::paste(map, tool))),
        Tool::EditRegion(tool) => whole_map(Box::new(|map| {
            objects::edit_entry(map, Sort::Region, tool.change(), tool.on_base_move)
        })),
        Tool::EditPath(tool) => {
            whole_map(Box::new(|map| objects::edit_entry(map, Sort::Path, tool.change(), tool.on_base_move)))
        }
        Tool::EditView(tool) => {
            whole_map(Box::new(|map| objects::edit_entry(map, Sort::View, tool.change(), None)))
        }
        Tool::EditRequirement(tool) => whole_map(Box::new(|map| requirement::edit(map, tool.change()))),
        Tool::SetProperties(tool) => whole_map(Box::new(|map| objects::set_properties(map, tool))),
        Tool::MakeEditable(tool) => whole_map(Box::new(|map| make_editable::make_editable(map, tool))),
        Tool::KeepHeights(_) => whole_map(Box::new(base_move::keep_heights)),
        Tool::MoveWithGround(_) => whole_map(Box::new(base_move::move_with_ground)),
        Tool::Resample(_) => whole_map(Box::new(resample::resample)),
    }
}

/// Runs edits one after another, each seeing the last, as one change. The map itself is left as it is.
pub fn run(map: &Map, edits: &[Edit], engine: Engine) -> Result<Outcome, Problem> {
    run_watched(map, edits, engine, &Progress::default())
}

/// As [`run`], telling how far it has come.
pub fn run_watched(
    map: &Map,
    edits: &[Edit],
    engine: Engine,
    progress: &Progress,
) -> Result<Outcome, Problem> {
    visits::check_batch(map, edits)?;
    let run_one = |map: &Map, edit: &Edit, number: usize| {
        let progress = progress.part(number, edits.len());
        progress.check()?;
        let outcome = match job(edit, map)? {
            // A stroke counts its own steps, so a bake that it sets off must not move the bar.
            Job::Ground(..) => progress
                .muted()
                .watch(|| Stroke::begin_watched(map, edit.clone(), engine, progress.clone())?.outcome()),
            Job::WholeMap(tool) => progress.watch(|| {
                let outcome = objects::conformed(map, tool(map)?)?;
                requirement::check_new(map, outcome.change.after()).map(|()| outcome)
            }),
        }?;
        progress.report(1.0);
        Ok::<_, Problem>(outcome)
    };
    if let [edit] = edits {
        return run_one(map, &*shaping::shaped(map, edit)?, 0)?.within_limits(map);
    }
    let mut all = Outcome::new(Change::between(map, map), String::new());
    let (mut summaries, mut visits) = (Vec::new(), 0.0);
    for (index, edit) in edits.iter().enumerate() {
        let within = |problem: Problem| problem.within(format!("edits[{index}]"));
        let edit = &*shaping::shaped(all.change.after(), edit).map_err(within)?;
        // Counted again on the real map, since an edit that names what an earlier one made has no cost until then.
        visits::check_area(all.change.after(), edit)?;
        visits += visits::of_edit(all.change.after(), edit);
        visits::check(visits)?;
        let next = run_one(all.change.after(), edit, index)
            .and_then(|next| next.change.after().check_layers(all.change.after()).map(|()| next))
            .map_err(within)?;
        summaries.push(next.summary.clone());
        all = all.then(next);
    }
    if all.change.is_empty() {
        return Ok(Outcome::nothing(map, "the edits left the map as it was"));
    }
    Outcome { summary: summarise_batch(&summaries), steps: summaries, ..all }.within_limits(map)
}

/// For the history, where a line must stay short. The answer has every step.
fn summarise_batch(steps: &[String]) -> String {
    const MAX_LISTED: usize = 12;
    let more = (steps.len() > MAX_LISTED).then(|| format!("; and {} more", steps.len() - MAX_LISTED));
    format!(
        "{} edits: {}{}",
        steps.len(),
        steps[..steps.len().min(MAX_LISTED)].join("; "),
        more.unwrap_or_default()
    )
}
