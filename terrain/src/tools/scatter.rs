use std::cell::LazyCell;

use indexmap::IndexSet;
use rayon::prelude::*;
use spawnite_protocol::{
    Notice, NoticeCode, Problem, Spot,
    edit::Scatter,
    map_file::Family,
    wording::{count, escaped, list, number},
};

use super::{Canvas, GroundTool};
use crate::{
    Change, Map,
    document::{Channel, Group, spot_order},
    grid::{GridSpec, Lattice, Rect, TileIndex},
    place::{Field, Footprint},
    scatter::{Kind, Plant},
    solids::Body,
};

/// The room that an instance needs to grow back, across and up, in millimetres.
const GIRTH: f64 = 700.0;
const TALLEST: f64 = 6000.0;
/// A little over 2048 cells a side. Counting a larger place would take far longer than the edit.
const MOST_TILES_COUNTED: usize = 34 * 34;

#[derive(Clone, Copy)]
enum Action {
    Toward(f64),
    Erase,
    Clear,
}

/// A family, or one kind of it.
struct Target {
    family: Family,
    kind: Option<String>,
    /// Its multipliers.
    channel: Channel,
}

impl Target {
    fn family(family: Family) -> Self {
        Self { family, kind: None, channel: Channel::Scatter(family) }
    }

    fn kind(name: &str, map: &Map) -> Result<Self, Problem> {
        let planting = &map.evaluator.scatter.planting;
        let family = planting.kinds[planting.number_of(name)?].family;
        Ok(Self { family, kind: Some(name.into()), channel: Group::Kinds.channel_to_paint(name)? })
    }

    fn name(&self) -> String {
        escaped(self.kind.as_deref().unwrap_or(self.family.name()))
    }

    fn has(&self, kind: &Kind) -> bool {
        kind.family == self.family && self.kind.as_ref().is_none_or(|name| *name == kind.name)
    }
}

pub struct Scatterer {
    targets: Vec<Target>,
    action: Action,
}

impl Scatterer {
    pub fn new(tool: &Scatter, map: &Map) -> Result<Self, Problem> {
        let targets = match &tool.kind {
            Some(names) => IndexSet::<&String>::from_iter(names)
                .iter()
                .map(|it| Target::kind(it, map))
                .collect::<Result<_, _>>()?,
            None => tool.families().into_iter().map(Target::family).collect(),
        };
        let otherwise = if tool.erase { Action::Erase } else { Action::Clear };
        Ok(Self { targets, action: tool.multiplier.map_or(otherwise, Action::Toward) })
    }

    /// Takes the multipliers to 0, so that nothing grows there under any later seed either.
    pub fn clearing(families: &[Family]) -> Self {
        Self { targets: families.iter().copied().map(Target::family).collect(), action: Action::Toward(0.0) }
    }

    fn names(&self, joint: &str) -> String {
        list(&self.targets.iter().map(Target::name).collect::<Vec<_>>(), joint)
    }
}

impl GroundTool for Scatterer {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        for target in &self.targets {
            match self.action {
                Action::Toward(multiplier) => {
                    move_multipliers(canvas, target.channel, field, bounds, multiplier)
                }
                Action::Clear => clear(canvas, target, field, bounds),
                Action::Erase => erase(canvas, target, field, bounds)?,
            }
            if matches!(self.action, Action::Clear)
                || matches!(self.action, Action::Toward(multiplier) if multiplier > 1.0)
            {
                grow_back(canvas, target.family, target.kind.as_deref(), field)?;
            }
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let (changed, families) = (change.changed(), self.names("and"));
        let noun = match &self.targets[..] {
            [only @ Target { kind: Some(_), .. }] => format!("{} instance", only.name()),
            [only] => only.name(),
            _ => "instance".into(),
        };
        let instances = count(changed.instances, &noun).replace("bushs", "bushes");
        let grown = if changed.instances > 0 { format!(" and grew {instances} back") } else { String::new() };
        match self.action {
            Action::Toward(target) => format!(
                "moved {families} toward ×{} over {}{grown}",
                number(target),
                count(changed.cells, "cell")
            ),
            Action::Erase => format!("erased {instances}"),
            Action::Clear if changed.cells == 0 => format!("grew {instances} back"),
            Action::Clear => {
                format!("cleared the multiplier of {families} from {}{grown}", count(changed.cells, "cell"))
            }
        }
    }

    fn figures(&self, change: &Change, field: &Field) -> Option<String> {
        let bounds = Some(field.spot_bounds(field.bounds()))
            .filter(|it| it.tile_span().area() <= MOST_TILES_COUNTED)?;
        let families = Vec::from_iter(IndexSet::<Family>::from_iter(self.targets.iter().map(|it| it.family)));
        let tiles: Vec<TileIndex> = bounds.tiles().collect();
        let [before, after] = [change.before(), change.after()].map(|map| {
            let kinds = &map.evaluator.scatter.planting.kinds;
            let is_meant =
                |plant: &&Plant| self.targets.iter().any(|it| it.has(&kinds[usize::from(plant.kind)]));
            let count_in = |&index: &TileIndex| {
                let reaches = field.reach_in(index)?;
                Some(
                    map.standing(index, &families)
                        .iter()
                        .filter(is_meant)
                        .filter(|it| reaches(it.position))
                        .count(),
                )
            };
            tiles.par_iter().filter_map(count_in).sum::<usize>()
        });
        Some(format!("{before} stood there, and now {after}"))
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        let planting = &change.after().evaluator.scatter.planting;
        let is_meant = |kind: &Kind| self.targets.iter().any(|target| target.has(kind));
        let grows =
            planting.kinds.iter().enumerate().any(|(index, kind)| is_meant(kind) && planting.grows(index));
        (!grows && matches!(self.action, Action::Toward(target) if target > 1.0)).then(|| {
            let cause = format!("nothing grows there, since no kind of {} has a density", self.names("or"));
            NoticeCode::NothingGrows.notice(format!("{cause}: give one in the map's scatter"))
        })
    }
}

/// A family takes its kinds' multipliers along, and those of any kind that the map no longer has.
fn clear(canvas: &mut Canvas, target: &Target, field: &Field, bounds: Rect) {
    let map = canvas.origin.clone();
    canvas.clear(target.channel, field, bounds);
    for (name, channel) in map.grids.named(Group::Kinds).filter(|_| target.kind.is_none()) {
        let kind = map.evaluator.scatter.planting.kinds.iter().find(|kind| kind.name == name);
        if kind.is_none_or(|kind| target.has(kind)) {
            canvas.clear(channel, field, bounds);
        }
    }
}

fn move_multipliers(canvas: &mut Canvas, channel: Channel, field: &Field, bounds: Rect, target: f64) {
    let (grid, marks) = canvas.layer(channel);
    field.for_each(bounds, |column, row, weight| {
        let held = f64::from(grid.get(column, row).unwrap_or(100));
        let amount = field.strength * f64::from(weight);
        let mut moved = (held + (target * 100.0 - held) * amount).round_ties_even();
        // Rounding must not stop a weak brush short of its target.
        if moved == held && amount > 0.005 {
            moved += ((target * 100.0).round_ties_even() - held).clamp(-1.0, 1.0);
        }
        grid.set(column, row, Some(moved as i32));
        marks.mark(column, row);
    });
}

/// Each instance is judged by its own spot, whatever the strength.
fn erase(canvas: &mut Canvas, target: &Target, field: &Field, bounds: Rect) -> Result<(), Problem> {
    let (family, kinds) = (target.family, &canvas.origin.evaluator.scatter.planting.kinds);
    let mut taken: Vec<Spot> = Vec::new();
    for index in field.spot_bounds(bounds).tiles() {
        if let Some(reaches) = field.reach_in(index) {
            let plants = canvas.map.standing(index, &[family]).into_iter();
            let plants = plants.filter(|plant| target.has(&kinds[usize::from(plant.kind)]));
            taken.extend(plants.filter(|plant| reaches(plant.position)).map(|plant| plant.position.spot()));
        }
    }
    if !taken.is_empty() {
        taken.extend(canvas.map.erased_spots(family));
        taken.sort_by(spot_order);
        canvas.map = canvas.map.with_erased(family, &taken)?;
    }
    Ok(())
}

/// Brings back the erased instances in a place, but for those that would stand inside a prop, such as the
/// one that make-editable put there. With a kind, it leaves the family's others.
pub fn grow_back(
    canvas: &mut Canvas,
    family: Family,
    kind: Option<&str>,
    field: &Field,
) -> Result<(), Problem> {
    let (map, erased) = (&canvas.origin, canvas.map.erased_spots(family));
    let (mut is_inside, props) = (field.holds(), LazyCell::new(|| Body::all_on(map)));
    let is_taken = |spot: Spot| {
        let at = spot.into();
        let covers = |prop: &Body| {
            let is_overhead = || prop.bottom > map.height_at(at) + TALLEST;
            (prop.origin.0 == at || prop.outline.meets_square(at, GIRTH)) && !is_overhead()
        };
        props.iter().any(covers) && map.is_live(family, at)
    };
    let is_meant = |spot: Spot| kind.is_none_or(|name| map.is_seeded(|it| it.name == name, spot.into()));
    let stays = |&spot: &Spot| !is_inside(spot) || !is_meant(spot) || is_taken(spot);
    let kept: Vec<Spot> = erased.iter().copied().filter(stays).collect();
    if kept.len() < erased.len() {
        canvas.map = canvas.map.with_erased(family, &kept)?;
    }
    Ok(())
}
