use spawnite_protocol::{
    Problem, Site,
    questions::{ViewshedAnswer, ViewshedQuestion},
    surface::Source,
    wording::list,
};

use super::{
    check_grid, format_metres, metres, percent,
    sight::{EYE, Sighter},
};
use crate::{
    Map,
    geometry::{Extent, Position, mix},
    grid::{Lattice, Rect},
    progress::checkpoint,
    sites::locate,
    solids::Body,
    units::exact_millimetres,
};

const USUAL_CELLS: f64 = 200.0;
/// Points along a side of the ground that is looked over.
const MOST_POINTS: usize = 2049;
const NAMES_TOLD: usize = 30;
const CHARACTERS_ACROSS: usize = 32;

/// The points of a window on which a target is seen. Props count as their boxes.
pub(crate) struct Visibility {
    points: Lattice,
    window: Rect,
    is_seen: Vec<bool>,
}

impl Visibility {
    /// `heights` are the eye's and a target's metres above the ground. It follows a ray to each point of the window's edge.
    pub fn new(map: &Map, eye: Position, extent: Extent, heights: [Option<f64>; 2]) -> Result<Self, Problem> {
        let points = map.grid_spec().points();
        let window = points.within(extent.including(eye).grown(points.step));
        if window.width().max(window.height()) > MOST_POINTS + 2 {
            return Err(Problem::limit(format!(
                "a viewshed covers {} cells across at most: give a smaller radius or rect",
                MOST_POINTS - 1
            )));
        }
        let index =
            |(column, row): (usize, usize)| (row - window.top) * window.width() + column - window.left;
        let ground = map.heights(window);
        let mut tops = ground.clone();
        let is_in_the_way = |body: &Body| body.is_solid && !body.outline.meets_square(eye, 1.0);
        for body in Body::all_on(map).into_iter().filter(is_in_the_way) {
            for at in body.outline.cells_among(window, &points).map(index) {
                // One that hangs overhead hides little of the ground.
                if body.is_in_the_way(ground[at].into()) {
                    tops[at] = tops[at].max(body.top as i32);
                }
            }
        }

        let [above, target] = heights.map(|metres| exact_millimetres(metres.unwrap_or(EYE)));
        let (level, origin) = (map.height_at(eye) + above, points.indices(eye));
        let mut is_seen = vec![false; window.area()];
        is_seen[index(points.nearest(eye))] = true;
        let is_on_edge = |&(column, row): &(usize, usize)| {
            [window.left, window.right - 1].contains(&column)
                || [window.top, window.bottom - 1].contains(&row)
        };
        for (column, row) in window.samples().filter(is_on_edge) {
            checkpoint();
            let (end, mut horizon) = ([column, row], f64::MIN);
            let run = [0, 1].map(|axis| end[axis] as f64 - origin[axis]);
            let major = usize::from(run[1].abs() > run[0].abs());
            let (minor, last) = (1 - major, [window.right - 1, window.bottom - 1][1 - major]);
            let first = [window.left, window.top][minor];
            for back in (0..run[major].abs().ceil() as usize).rev() {
                let line = if run[major] > 0.0 { end[major] - back } else { end[major] + back };
                let share = (line as f64 - origin[major]) / run[major];
                let across = (origin[minor] + share * run[minor]).clamp(first as f64, last as f64);
                let at = |own: usize| index(if major == 0 { (line, own) } else { (own, line) });
                let (near, far) = (at(across as usize), at((across as usize + 1).min(last)));
                let rise =
                    |heights: &[i32]| mix(heights[near].into(), heights[far].into(), across.fract()) - level;
                is_seen[at(across.round() as usize)] |= (rise(&ground) + target + 1.0) / share >= horizon;
                horizon = horizon.max(rise(&tops) / share);
            }
        }
        Ok(Self { points, window, is_seen })
    }

    pub fn sees(&self, position: Position) -> bool {
        let (Self { window, .. }, (column, row)) = (self, self.points.nearest(position));
        window.columns().contains(&column)
            && window.rows().contains(&row)
            && self.is_seen[(row - window.top) * window.width() + column - window.left]
    }

    /// Each point of a part that is within a radius, with whether it is seen.
    fn within(&self, part: Rect, eye: Position, radius: f64) -> impl Iterator<Item = (Position, bool)> {
        let positions =
            part.intersection(self.window).samples().map(|(column, row)| self.points.position(column, row));
        positions.filter(move |&at| (at - eye).length() <= radius).map(|at| (at, self.sees(at)))
    }
}

/// What can be seen from a spot.
pub fn viewshed(map: &Map, asked: &ViewshedQuestion, source: Source) -> Result<ViewshedAnswer, Problem> {
    check_grid(map)?;
    let (from, points) = (locate(map, "from", &asked.from)?, map.grid_spec().points());
    let radius = asked.radius.map_or(USUAL_CELLS * points.step, exact_millimetres).max(points.step);
    let (eye, heights) = (from.position, [asked.from_height, asked.to_height]);
    let visibility = Visibility::new(map, eye, Extent::at(eye).grown(radius), heights)?;
    let window = points.within(Extent::at(eye).grown(radius));
    let share_of = |part: Rect| {
        let (seen, all) =
            visibility.within(part, eye, radius).fold((0, 0), |sum, it| (sum.0 + u32::from(it.1), sum.1 + 1));
        (all > 0).then(|| f64::from(seen) / f64::from(all))
    };
    let away = |at: &Position| (*at - eye).length();
    let seen = visibility.within(window, eye, radius).filter(|it| it.1).map(|it| it.0);
    let farthest = seen.max_by(|one, other| away(one).total_cmp(&away(other))).unwrap_or(eye);

    let (stride, own) =
        (window.width().max(window.height()).div_ceil(CHARACTERS_ACROSS).max(1), points.nearest(eye));
    let character =
        |left: usize, top: usize| match share_of(Rect::new(left..left + stride, top..top + stride)) {
            _ if (left..left + stride).contains(&own.0) && (top..top + stride).contains(&own.1) => '@',
            None => ' ',
            Some(0.75..) => '#',
            Some(0.1..) => '+',
            Some(_) => '.',
        };
    let row = |top| window.columns().step_by(stride).map(|left| character(left, top)).collect::<String>();
    let rows: Vec<String> = window.rows().step_by(stride).map(row).collect();

    let names = map
        .document
        .props
        .keys()
        .chain(map.document.regions.keys().filter(|it| !map.document.props.contains_key(it)));
    let others = names.filter(|&name| Some(name) != from.name.as_deref());
    let mut near: Vec<_> =
        others.filter_map(|name| locate(map, "to", &Site::Name(name.into())).ok()).collect();
    near.retain(|it| away(&it.position) <= radius);
    near.sort_by(|one, other| away(&one.position).total_cmp(&away(&other.position)));
    let (sighter, mut sorted) = (Sighter::new(map, heights, source.clone()), [Vec::new(), Vec::new()]);
    for to in near.into_iter().take(NAMES_TOLD) {
        sorted[usize::from(!sighter.look(&from, &to).visible)].extend(to.name);
    }

    let (share, [seen, hidden]) = ((share_of(window).unwrap_or(1.0) * 1000.0).round() / 1000.0, sorted);
    let (origin, step) =
        (points.position(window.left, window.top).spot(), metres(stride as f64 * points.step));
    let named = [("In sight", &seen), ("Hidden", &hidden)].into_iter().filter(|(_, names)| !names.is_empty());
    let text = format!(
        "From {from}, {} of the ground within {} is in sight, as far as {}, {} away.{}\n\
         North up from {origin}, {} to a character: # in sight, + partly, . hidden, @ the eye.\n{}",
        percent(share),
        format_metres(radius / 1000.0),
        farthest.spot(),
        format_metres(away(&farthest) / 1000.0),
        named.map(|(which, names)| format!(" {which}: {}.", list(names, "and"))).collect::<String>(),
        format_metres(step),
        rows.join("\n"),
    );
    Ok(ViewshedAnswer { source, share, farthest: farthest.spot(), seen, hidden, origin, step, rows, text })
}
