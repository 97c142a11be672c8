use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, RemedyAction,
    edit::{Place, Road},
    map_file::Family,
    wording::number,
};

use super::{Canvas, GroundTool, earthwork::Earthwork, paint::Paintbrush, scatter::Scatterer};
use crate::{
    Change, Map, Millimetres,
    features::degrees_of,
    fitted::{degrees, roughly},
    geometry::{Position, ease, mix},
    place::{Course, Field, Footprint},
    surface::slope_squared,
};

/// The share of the grade that a road is planned to. The rest is for the grid, which bends a curve's ground a little.
const MARGIN: f64 = 0.93;
/// Rounds of easing, which turn a change of grade into a curve about two widths long.
const EASINGS: usize = 16;
/// The surface is whole where the brush is, and has gone where its weight falls to this.
const VERGE: f32 = 0.6;
/// Millimetres of cut or fill that are worth a mention, and a warning.
const LEAST_TOLD: f64 = 500.0;
const SHEER_BANK: f64 = 3000.0;

pub struct RoadBuilder {
    work: Earthwork,
    max_degrees: f64,
    surface: Paintbrush,
    is_masked: bool,
    curve: Vec<Position>,
    /// The steepest rise over run that the finished road has.
    steepest: f64,
    /// Its line's deepest cut and highest fill, in millimetres, and where they are.
    extremes: [(f64, Position); 2],
}

impl RoadBuilder {
    pub fn new(tool: &Road, place: &Place, map: &Map) -> Result<Self, Problem> {
        Ok(Self {
            work: Earthwork::new(place),
            max_degrees: degrees_of(tool.max_grade, tool.max_grade_percent),
            surface: Paintbrush::new(Some(tool.material.as_deref().unwrap_or("dirt")), false, map)?,
            is_masked: place.mask.is_some(),
            curve: Vec::new(),
            steepest: 0.0,
            extremes: Default::default(),
        })
    }

    fn max_grade(&self) -> f64 {
        slope_squared(self.max_degrees).sqrt()
    }

    /// Levels that meet the ground at both ends, and between them keep as close to it as the grade lets them.
    fn profile(&self, ground: &[f64], distances: &[f64]) -> Result<Vec<f64>, Problem> {
        let last = ground.len() - 1;
        let (climb, length) = ((ground[last] - ground[0]).abs(), distances[last]);
        if climb > self.max_grade() * length {
            let [climb_m, length_m, needed_m] = [climb, length, climb / self.max_grade()].map(metres);
            let detail = format!(
                "the road cannot stay under {}°: its ends differ by {climb_m} m, which takes {needed_m} m at that \
                 grade, and it is {length_m} m long",
                number(self.max_degrees),
            );
            let advice = format!(
                "add bends to lengthen it, or raise maxGrade past {}°",
                number(degrees(climb / length))
            );
            return Err(Problem::new(Code::TooSteep, detail).remedy_for(
                RemedyAction::SetParameter,
                "maxGrade",
                &advice,
            ));
        }
        let grade = (MARGIN * self.max_grade()).max(climb / length);
        let rise = |one: usize, other: usize| grade * (distances[one] - distances[other]).abs();

        // The lowest road that never cuts and the highest that never fills. Halfway balances the two.
        let (mut filled, mut cut) = (ground.to_vec(), ground.to_vec());
        for (index, next) in (0..last).map(|it| (it, it + 1)).chain((0..last).rev().map(|it| (it + 1, it))) {
            filled[next] = filled[next].max(filled[index] - rise(index, next));
            cut[next] = cut[next].min(cut[index] + rise(index, next));
        }
        let within_reach = |index: usize| {
            let reach = |level: f64, end: usize| {
                level.max(ground[end] - rise(index, end)).min(ground[end] + rise(index, end))
            };
            reach(reach((filled[index] + cut[index]) / 2.0, 0), last)
        };
        let mut levels: Vec<f64> = (0..=last).map(within_reach).collect();
        for _ in 0..EASINGS {
            let before = levels.clone();
            for index in 1..last {
                let share =
                    (distances[index] - distances[index - 1]) / (distances[index + 1] - distances[index - 1]);
                levels[index] = mix(before[index], mix(before[index - 1], before[index + 1], share), 0.5);
            }
        }
        Ok(levels)
    }

    /// Walks the road as it came out, a cell at a time, since the grid, a mask or a crossing may have spoilt the plan.
    fn walk(&mut self, map: &Map) -> Result<(), Problem> {
        let (points, distances) = (map.grid_spec().points(), Course::distances(&self.curve));
        let length = distances[distances.len() - 1];
        let strides = (length / points.step).floor().clamp(1.0, 1e6);
        let stride = length / strides;
        let footfall = |number: usize| {
            let along = number as f64 * stride;
            let next = distances.partition_point(|&it| it < along).clamp(1, distances.len() - 1);
            let share = (along - distances[next - 1]) / (distances[next] - distances[next - 1]);
            let position = self.curve[next - 1] + (self.curve[next] - self.curve[next - 1]) * share;
            (points.map_extent.distance(position) == 0.0).then(|| (position, map.height_at(position)))
        };
        let steps = (0..strides as usize).filter_map(|number| footfall(number).zip(footfall(number + 1)));
        let rises = steps.map(|((position, from), (_, to))| ((to - from).abs(), position));
        let Some((rise, position)) = rises.max_by(|one, other| one.0.total_cmp(&other.0)) else {
            return Ok(());
        };
        // Heights are whole millimetres, which may add one to any rise.
        if rise > self.max_grade() * stride + 1.0 {
            let cause = match self.work.radius_needed(map, 1.5) {
                _ if self.is_masked => {
                    "Its mask may leave the ground there as it is: widen or drop the mask".into()
                }
                Some(radius) => {
                    format!("It is too narrow for the map's cells: give it a radius of {radius} or more")
                }
                None => {
                    "It may cross or crowd itself there, or turn too tightly: move its points, or change its \
                         radius, falloff or grade"
                        .into()
                }
            };
            let detail = format!(
                "the road cannot stay under {}°: it would reach {}° at {}. {cause}",
                number(self.max_degrees),
                number(degrees(rise / stride)),
                position.rounded().spot()
            );
            return Err(Problem::new(Code::TooSteep, detail));
        }
        self.steepest = rise / stride;
        Ok(())
    }
}

impl GroundTool for RoadBuilder {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        true
    }

    fn own_fields(&mut self, canvas: &Canvas) -> Result<Option<Vec<Field>>, Problem> {
        let map = &canvas.origin;
        self.curve = self.work.curve("road", map)?;
        let ground: Vec<f64> = self.curve.iter().map(|&position| map.height_at(position)).collect();
        let levels = self.profile(&ground, &Course::distances(&self.curve))?;
        self.extremes = [1.0, -1.0].map(|sign| {
            let moves = (0..levels.len()).map(|it| (sign * (ground[it] - levels[it]), self.curve[it]));
            moves.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default()
        });
        let course = Course {
            points: self.curve.clone(),
            levels,
            radius: self.work.brush_shape.radius,
            square_ends: false,
        };
        Ok(Some(vec![
            self.work.build(&course, map, canvas.engine, 1.0)?,
            self.work.cells(&course, map, canvas.engine),
        ]))
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        if field.lattice == canvas.map.grid_spec().points() {
            self.work.shape(canvas, footprint);
            return self.walk(&canvas.map);
        }
        let surfaced = field.reweighted(|weight| ease(f64::from((weight - VERGE) / (1.0 - VERGE))) as f32);
        self.surface.line(canvas, &surfaced, bounds)?;
        // Trees, bushes and rocks have a girth, and keep off the banks too.
        for (families, least) in
            [(&[Family::Tree, Family::Bush, Family::Rock][..], 0.0), (&[Family::Tuft], 0.9)]
        {
            let cleared = field.reweighted(|weight| f32::from(weight > least));
            Scatterer::clearing(families).apply(canvas, Footprint::Field(&cleared, bounds))?;
        }
        Ok(())
    }

    fn summary(&self, _: &Change) -> String {
        let moves =
            ["cut", "fill"].into_iter().zip(self.extremes).filter(|(_, (depth, _))| *depth >= LEAST_TOLD);
        let moves =
            moves.map(|(noun, (depth, at))| format!("a {noun} of {} m at {}", metres(depth), roughly(at)));
        let moves = moves.reduce(|cut, fill| format!("{cut} and {fill}"));
        format!(
            "laid {} m of road, at up to {}°,{}",
            metres(Course::distances(&self.curve).last().copied().unwrap_or_default()),
            number(degrees(self.steepest)),
            moves.map(|moves| format!(" with {moves},")).unwrap_or_default()
        )
    }

    fn caveat(&self) -> Option<Notice> {
        let (depth, at) = self.extremes.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
        (depth > self.work.brush_shape.radius.max(SHEER_BANK)).then(|| {
            let cause = format!("the road has sheer banks, {} m high, at {}", metres(depth), roughly(at));
            let notice =
                NoticeCode::SheerBanks.notice(cause).at(at.rounded().spot()).metres(depth.round() / 1000.0);
            notice.set(
                "radius",
                "give it a larger radius and falloff, or lead it nearer to the ground's own grade",
            )
        })
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        let map = change.after();
        let is_under_the_sea =
            |position| map.document.sea.is_some() && map.height_at(position) < f64::from(map.sea().0);
        let on_the_map =
            self.curve.iter().filter(|it| map.grid_spec().points().map_extent.distance(**it) == 0.0);
        let wet = on_the_map.copied().find(|&it| is_under_the_sea(it) || map.water_at(it).is_some())?;
        let at = wet.rounded().spot();
        let notice = NoticeCode::RoadUnderWater.notice(format!("the road goes under water at {at}")).at(at);
        Some(notice.set("points", "lead it round, or raise the ground first"))
    }
}

fn metres(millimetres: f64) -> String {
    number((Millimetres(millimetres as i32).metres() * 10.0).round() / 10.0)
}
