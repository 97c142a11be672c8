use std::cell::LazyCell;

use spawnite_protocol::{
    Notice, NoticeCode, Problem, Spot,
    edit::Scatter,
    map_file::Family,
    wording::{count, list, number},
};

use super::{Canvas, GroundTool};
use crate::{
    Change,
    document::{Channel, spot_order},
    grid::{GridSpec, Lattice, Rect},
    place::{Field, Footprint},
    solids::Body,
};

/// The room that an instance needs to grow back, across and up, in millimetres.
const GIRTH: f64 = 700.0;
const TALLEST: f64 = 6000.0;

#[derive(Clone, Copy)]
enum Action {
    Toward(f64),
    Erase,
    Clear,
}

pub struct Scatterer {
    families: Vec<Family>,
    action: Action,
}

impl Scatterer {
    pub fn new(tool: &Scatter) -> Self {
        let otherwise = if tool.erase { Action::Erase } else { Action::Clear };
        Self { families: tool.families(), action: tool.multiplier.map_or(otherwise, Action::Toward) }
    }

    /// Takes the multipliers to 0, so that nothing grows there under any later seed either.
    pub fn clearing(families: &[Family]) -> Self {
        Self { families: families.to_vec(), action: Action::Toward(0.0) }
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
        for &family in &self.families {
            match self.action {
                Action::Toward(target) => move_multipliers(canvas, family, field, bounds, target),
                Action::Clear => canvas.clear(Channel::Scatter(family), field, bounds),
                Action::Erase => erase(canvas, family, field, bounds)?,
            }
            if matches!(self.action, Action::Clear)
                || matches!(self.action, Action::Toward(target) if target > 1.0)
            {
                grow_back(canvas, family, field)?;
            }
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let (changed, families) = (
            change.changed(),
            list(&self.families.iter().map(|family| family.name()).collect::<Vec<_>>(), "and"),
        );
        let instances = count(
            changed.instances,
            if let [family] = self.families[..] { family.name() } else { "instance" },
        )
        .replace("bushs", "bushes");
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

    fn warning(&self, change: &Change) -> Option<Notice> {
        let planting = &change.after().evaluator.scatter.planting;
        let grows = planting.kinds.iter().enumerate().any(|(index, kind)| {
            let in_a_region = || planting.patches.iter().any(|patch| patch.densities[index] > 0.0);
            self.families.contains(&kind.family) && (kind.density > 0.0 || in_a_region())
        });
        (!grows && matches!(self.action, Action::Toward(target) if target > 1.0)).then(|| {
            let families = list(&self.families.iter().map(|family| family.name()).collect::<Vec<_>>(), "or");
            let cause = format!("nothing grows there, since no kind of {families} has a density");
            NoticeCode::NothingGrows.notice(format!("{cause}: give one in the map's scatter"))
        })
    }
}

fn move_multipliers(canvas: &mut Canvas, family: Family, field: &Field, bounds: Rect, target: f64) {
    let (grid, marks) = canvas.layer(Channel::Scatter(family));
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
fn erase(canvas: &mut Canvas, family: Family, field: &Field, bounds: Rect) -> Result<(), Problem> {
    let mut taken: Vec<Spot> = Vec::new();
    for index in field.spot_bounds(bounds).tiles() {
        if let Some(reaches) = field.reach_in(index) {
            let plants = canvas.map.standing(index, &[family]).into_iter();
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
/// one that make-editable put there.
pub fn grow_back(canvas: &mut Canvas, family: Family, field: &Field) -> Result<(), Problem> {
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
    let kept: Vec<Spot> = erased.iter().copied().filter(|&spot| !is_inside(spot) || is_taken(spot)).collect();
    if kept.len() < erased.len() {
        canvas.map = canvas.map.with_erased(family, &kept)?;
    }
    Ok(())
}
