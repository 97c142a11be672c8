use std::collections::{BTreeSet, HashMap};

use spawnite_protocol::{
    Problem, Site,
    map_file::Family,
    questions::{Blocker, PairSight, SightAnswer, SightQuestion},
    surface::{Source, StandingProp},
    wording::{count, quoted},
};

use super::{check_grid, format_height, format_metres, locate_ends, metres, spot};
use crate::{
    Map,
    geometry::{Extent, Segment, mix},
    grid::{Lattice, TileIndex},
    prop_mesh::PropMesh,
    scatter::Plant,
    sites::{Located, Shape},
    solids::Body,
    units::exact_millimetres,
    walking::Relief,
};

pub(super) const EYE: f64 = 1.7;
/// A line that grazes something by this many millimetres passes it.
const GRAZE: f64 = 1.0;
/// Of a group, only so many of the highest props are tried.
const MOST_PARTS: usize = 64;
/// About the radius and the height of a tree's crown, in millimetres.
const CROWN: (f64, f64) = (2000.0, 7000.0);

/// Something in the way, at a share of the line.
struct Hit {
    share: f64,
    /// How far its top stands over the line.
    over: f64,
    prop: Option<String>,
}

/// Whether the ground or a prop hides one spot from another.
pub fn sight(map: &Map, asked: &SightQuestion, source: Source) -> Result<SightAnswer, Problem> {
    check_grid(map)?;
    let (sighter, pairs) = (Sighter::new(map, [asked.from_height, asked.to_height], source), asked.ends()?);
    let mut answers = sighter.sights(&pairs)?;
    if asked.from.is_some() {
        return Ok(answers.swap_remove(0));
    }
    let brief = |([from, to], it): ([Site; 2], &SightAnswer)| PairSight {
        from,
        to,
        visible: it.visible,
        distance: it.distance,
        blocker: it.blocker.clone(),
    };
    let each: Vec<PairSight> = pairs.into_iter().zip(&answers).map(brief).collect();
    let (clear, lines) =
        (each.iter().filter(|it| it.visible).count(), answers.iter().map(|it| format!("\n{}", it.text)));
    let text = format!("{clear} of {} are clear.{}", count(each.len(), "line"), lines.collect::<String>());
    let first = answers.swap_remove(each.iter().position(|it| !it.visible).unwrap_or(0));
    Ok(SightAnswer { each, text, ..first })
}

/// One eye and one target on one map, for any number of lines.
pub(crate) struct Sighter<'a> {
    map: &'a Map,
    /// The eye's and the target's metres above the ground.
    heights: [Option<f64>; 2],
    props: HashMap<String, StandingProp>,
    bodies: Vec<Body>,
    source: Source,
}

impl<'a> Sighter<'a> {
    pub fn new(map: &'a Map, heights: [Option<f64>; 2], source: Source) -> Self {
        let standing = map.standing_props();
        let props = standing.iter().map(|it| (it.name.clone(), it.clone())).collect();
        Self { map, heights, props, bodies: Body::of_each(standing, map), source }
    }

    pub fn sights(&self, pairs: &[[Site; 2]]) -> Result<Vec<SightAnswer>, Problem> {
        pairs.iter().map(|pair| locate_ends(self.map, pair).map(|[from, to]| self.look(&from, &to))).collect()
    }

    /// A named prop is seen if its top is, and a group if any of its props is.
    pub fn look(&self, from: &Located, to: &Located) -> SightAnswer {
        let name =
            to.name.as_deref().filter(|_| self.heights[1].is_none() && matches!(to.shape, Shape::Solid(_)));
        let is_named = |table: &str, it: &str| {
            name.is_some_and(|name| name == it || name.split_once('.') == Some((table, it)))
        };
        let is_a_part = |body: &&Body| {
            let group = self.props.get(&body.name).and_then(|it| it.group.as_deref());
            is_named("props", &body.name) || group.is_some_and(|group| is_named("groups", group))
        };
        let mut parts: Vec<&Body> = self.bodies.iter().filter(|_| name.is_some()).filter(is_a_part).collect();
        parts.sort_by(|one, other| other.top.total_cmp(&one.top));
        let mut answers = parts.into_iter().take(MOST_PARTS).map(|body| {
            let position = self.map.grid_spec().extent().clamp(body.outline.centre).rounded();
            self.aim(from, &Located { position, ..to.clone() }, Some(body.top))
        });
        match answers.next() {
            None => self.aim(from, to, None),
            Some(highest) if highest.visible => highest,
            Some(highest) => answers.find(|it| it.visible).unwrap_or(highest),
        }
    }

    /// `top` is the height to aim at, if not the usual one above the ground.
    fn aim(&self, from: &Located, to: &Located, top: Option<f64>) -> SightAnswer {
        let (Self { map, props, .. }, line) = (self, Segment { from: from.position, to: to.position });
        let (mut relief, cells) = (Relief::new(map), map.grid_spec().cells());
        let [above, target_above] = self.heights.map(|it| exact_millimetres(it.unwrap_or(EYE)));
        let (eye, target) = (
            relief.height(line.from) + above,
            top.unwrap_or(f64::MIN).max(relief.height(line.to) + target_above),
        );

        let mut hits: Vec<Hit> = Vec::new();
        let shares = turning_points(line, &map.grid_spec().points());
        for &share in &shares {
            let (position, (column, row)) = (line.at(share), cells.nearest(line.at(share)));
            let over = relief.height(position) - mix(eye, target, share);
            if over > GRAZE && !map.holes(TileIndex::holding(column, row))(column, row) {
                hits.push(Hit { share, over, prop: None });
            }
        }
        // A prop at either end is what is looked at, or from.
        let is_between = |body: &Body| {
            let is_a_part_of = |site: &Located| matches!(site.shape, Shape::Solid(whole) if whole.meets_square(body.outline.centre, 1.0));
            body.outline.crossed_by(line.from, line.to).is_some_and(|[on, off]| on > 0.0 && off < 1.0)
                && !is_a_part_of(to)
        };
        for body in self.bodies.iter().filter(|body| body.is_solid && is_between(body)) {
            let mut shares = body.struck_by((line.from, eye), (line.to, target));
            // Within its box, the line may yet pass through a doorway or under a bough.
            if let Some([_, leave]) = shares
                && let Some(prop) =
                    props.get(&body.name).and_then(|it| PropMesh::of(it, map)).filter(|it| !it.is_a_block)
                && let Some(mesh) = prop.mesh(map)
            {
                let enter =
                    prop.first_hit(&mesh, [line.from.x, eye, line.from.z], [line.to.x, target, line.to.z]);
                shares = enter.map(|enter| [enter, leave.max(enter)]);
            }
            let shares = shares.into_iter().flatten();
            let whole = body.outline.crossed_by(line.from, line.to).into_iter().flatten();
            let struck: Vec<f64> = shares.collect();
            // Rising over it means clearing its top on both sides, wherever the line went in.
            for share in
                struck.iter().copied().chain(whole.filter(|it| !struck.is_empty() && *it > struck[0]))
            {
                hits.push(Hit {
                    share,
                    over: body.top - mix(eye, target, share),
                    prop: Some(body.name.clone()),
                });
            }
        }

        let first = hits.iter().min_by(|one, other| one.share.total_cmp(&other.share));
        let blocker = first.map(|hit| Blocker {
            at: spot(line.at(hit.share)),
            height: metres(mix(eye, target, hit.share)),
            prop: hit.prop.clone(),
        });
        let rise = hits.iter().map(|hit| (hit.over + GRAZE) / (1.0 - hit.share)).reduce(f64::max);
        let clear_from_height =
            rise.map(|rise| ((above + rise) / 100.0).ceil() / 10.0).filter(|it| *it <= 10_000.0);

        let near = shares
            .iter()
            .flat_map(|&it| cells.within(Extent::at(line.at(it)).grown(2.0 * CROWN.0 + cells.step)).tiles());
        let is_passed = |tree: &Plant| {
            let (scale, height) =
                (f64::from(tree.scale) / 1000.0, mix(eye, target, line.nearest_share(tree.position)));
            line.distance(tree.position) < CROWN.0 * scale
                && height < f64::from(tree.height) + CROWN.1 * scale
        };
        let trees =
            BTreeSet::from_iter(near).into_iter().flat_map(|index| map.standing(index, &[Family::Tree]));
        let trees = trees.filter(is_passed).count();

        let distance = metres((line.length() * line.length() + (target - eye) * (target - eye)).sqrt());
        let (visible, source, each, text) =
            (blocker.is_none(), self.source.clone(), Vec::new(), String::new());
        let answer = SightAnswer { source, visible, distance, blocker, clear_from_height, trees, each, text };
        SightAnswer { text: describe(from, to, &answer), ..answer }
    }
}

/// The shares of a line at which it crosses the grid, where the ground bends, and those halfway between.
fn turning_points(line: Segment, points: &Lattice) -> Vec<f64> {
    let crossed = points.within(line.extent());
    let crossed = if crossed.is_empty() { points.within(line.extent().grown(points.step)) } else { crossed };
    let run = line.to - line.from;
    let columns = crossed.columns().map(|column| (points.x(column) - line.from.x) / run.x);
    let rows = crossed.rows().map(|row| (points.z(row) - line.from.z) / run.z);
    let mut shares: Vec<f64> =
        columns.chain(rows).filter(|it| (0.0..1.0).contains(it)).chain([0.0, 1.0]).collect();
    shares.sort_by(f64::total_cmp);
    shares.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1])]).collect()
}

fn describe(from: &Located, to: &Located, answer: &SightAnswer) -> String {
    let distance = format_metres(answer.distance);
    let Some(Blocker { at, height, prop }) = &answer.blocker else {
        let trees = match answer.trees {
            0 => String::new(),
            trees => format!(" The line passes through {}, which may hide it.", count(trees, "tree")),
        };
        return format!("{to} can be seen from {from}, {distance} away.{trees}");
    };
    format!(
        "{to} cannot be seen from {from}, {distance} away: {} blocks the line at {at}, at a height of {}.{}",
        prop.as_deref().map_or("the ground".into(), |name| format!("prop {}", quoted(name))),
        format_height(*height),
        answer.clear_from_height.map_or(String::new(), |it| format!(
            " An eye {} above the ground would see over it.",
            format_metres(it)
        )),
    )
}
