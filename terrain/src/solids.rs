//! The room that props take up, in millimetres.

use spawnite_protocol::{Avoided, Spot, map_file::Collision, surface::StandingProp};

use crate::{
    Map,
    geometry::{Extent, Position, Turn},
    grid::{Lattice, Rect},
    pose::Pose,
    units::exact_millimetres,
};

/// Shapes that only touch do not meet.
const HAIR: f64 = 1e-3;

/// A disc or a turned rectangle, seen from above.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub centre: Position,
    /// The upright box round it.
    pub extent: Extent,
    half: Position,
    /// None for a disc.
    turn: Option<Turn>,
}

impl Outline {
    pub fn avoided(avoided: &Avoided) -> Self {
        match *avoided {
            Avoided::Disc { centre, radius } => Self::disc(centre.into(), exact_millimetres(radius)),
            Avoided::Rect([one, other]) => {
                let extent = Extent::at(one.into()).including(other.into());
                // Even a line along the grid closes the cells beside it.
                let half = (extent.max - extent.min) * 0.5;
                Self::rectangle(
                    extent.centre(),
                    Position { x: half.x.max(1.0), z: half.z.max(1.0) },
                    Turn::by(0.0),
                )
            }
        }
    }

    pub fn disc(centre: Position, radius: f64) -> Self {
        let half = Position { x: radius, z: radius };
        Self { centre, extent: Extent::at(centre).grown(radius), half, turn: None }
    }

    pub fn rectangle(centre: Position, half: Position, turn: Turn) -> Self {
        let corners = Extent { min: half * -1.0, max: half }.corners();
        let extent =
            corners.iter().fold(Extent::at(centre), |all, &it| all.including(centre + turn.apply(it)));
        Self { centre, extent, half, turn: Some(turn) }
    }

    /// None for a disc.
    pub fn corners(&self) -> Option<[Position; 4]> {
        let own = Extent { min: self.half * -1.0, max: self.half }.corners();
        self.turn.map(|turn| own.map(|corner| self.centre + turn.apply(corner)))
    }

    /// Whether it covers any of an upright square.
    pub fn meets_square(&self, centre: Position, side: f64) -> bool {
        let square = Extent::at(centre).grown(side / 2.0 - HAIR);
        let Some(turn) = self.turn else { return square.distance(self.centre) <= self.half.x };
        let (offset, axis) = (turn.undo(centre - self.centre), turn.apply(Position { x: 1.0, z: 0.0 }));
        let reach = (side / 2.0 - HAIR) * (axis.x.abs() + axis.z.abs());
        square.overlaps(self.extent)
            && offset.x.abs() <= self.half.x + reach
            && offset.z.abs() <= self.half.z + reach
    }

    /// Its centre, and positions round it: on its edge, and halfway out.
    pub fn probes(&self) -> impl Iterator<Item = Position> {
        let shares = Rect::square(5)
            .samples()
            .map(|(column, row)| (column as f64 / 2.0 - 1.0, row as f64 / 2.0 - 1.0));
        shares.map(|(east, south)| {
            let offset = Position { x: east * self.half.x, z: south * self.half.z };
            self.centre
                + self.turn.map_or(offset * (1.0 / (east * east + south * south).sqrt().max(1.0)), |turn| {
                    turn.apply(offset)
                })
        })
    }

    /// The cells of a rectangle that it covers any part of.
    pub fn cells_among(&self, cells: Rect, lattice: &Lattice) -> impl Iterator<Item = (usize, usize)> {
        let limits = lattice.map_extent.grown(lattice.step);
        let Extent { min, max } = self.extent.grown(lattice.step / 2.0);
        let near = lattice.within(Extent { min: limits.clamp(min), max: limits.clamp(max) });
        let meets =
            |&(column, row): &(usize, usize)| self.meets_square(lattice.position(column, row), lattice.step);
        near.intersection(cells).samples().filter(meets)
    }

    /// The shares of the way along a line between which it is inside.
    pub fn crossed_by(&self, from: Position, to: Position) -> Option<[f64; 2]> {
        let (start, run) = (from - self.centre, to - from);
        let [enter, leave] = match self.turn {
            Some(turn) => {
                let (start, run) = (turn.undo(start), turn.undo(run));
                let [east, south] = [(start.x, run.x, self.half.x), (start.z, run.z, self.half.z)]
                    .map(|(start, run, half)| between(start, run, -half, half));
                [east[0].max(south[0]), east[1].min(south[1])]
            }
            None if run.length() == 0.0 => between(start.length(), 0.0, 0.0, self.half.x),
            None => {
                let (middle, aside) = (-start.dot(run) / run.dot(run), start.cross(run) / run.length());
                let spare = self.half.x * self.half.x - aside * aside;
                let half = (spare >= 0.0).then(|| spare.sqrt() / run.length())?;
                [middle - half, middle + half]
            }
        };
        (enter.max(0.0) <= leave.min(1.0)).then_some([enter.max(0.0), leave.min(1.0)])
    }
}

/// The shares of a run from a start between which it lies within two bounds.
fn between(start: f64, run: f64, least: f64, most: f64) -> [f64; 2] {
    if run == 0.0 {
        return if (least..=most).contains(&start) { [0.0, 1.0] } else { [1.0, 0.0] };
    }
    let (one, other) = ((least - start) / run, (most - start) / run);
    [one.min(other), one.max(other)]
}

/// A prop as an upright prism.
#[derive(Clone, Debug)]
pub struct Body {
    pub name: String,
    pub outline: Outline,
    pub bottom: f64,
    pub top: f64,
    /// Where the prop is placed, and how high.
    pub origin: (Position, f64),
    /// Whether it follows the ground.
    pub is_grounded: bool,
    /// False for a kind with no collision, such as a bush.
    pub is_solid: bool,
}

impl Body {
    /// Every prop but the markers, which a game does not draw.
    pub fn all_on(map: &Map) -> Vec<Self> {
        Self::of_each(map.standing_props(), map)
    }

    /// A marker has none.
    pub fn of_each(props: Vec<StandingProp>, map: &Map) -> Vec<Self> {
        let props = props.into_iter().filter(|prop| prop.kind.as_deref() != Some("marker"));
        props.map(|prop| Self::of(prop, map)).collect()
    }

    pub fn of(prop: StandingProp, map: &Map) -> Self {
        let [x, y, z] = prop.position;
        let (at, y): (Position, _) = (Spot::new(x, z).into(), exact_millimetres(y));
        let kinds = &map.evaluator.scatter.planting.kinds;
        let kind = kinds.iter().find(|it| Some(&it.name) == prop.kind.as_ref());
        let [least, most] =
            Pose::of(&prop).tilted(map.bounds_of(&prop)).map(|corner| corner.map(exact_millimetres));
        let [from, to] = [least, most].map(|[x, _, z]| Position { x, z });
        let (half, turn) = ((to - from) * 0.5, Turn::by(prop.yaw));
        let centre = at + turn.apply((from + to) * 0.5);
        let is_round =
            kind.is_some() || matches!(prop.kind.as_deref(), Some("sphere" | "cylinder" | "cone" | "tower"));
        let is_unknown = prop.model.as_ref().is_some_and(|model| map.library().bounds_of(model).is_none());
        let outline = match (is_round || is_unknown) && half.x == half.z {
            true => Outline::disc(centre, half.x),
            false => Outline::rectangle(centre, half, turn),
        };
        Self {
            outline,
            bottom: y + least[1],
            top: y + most[1],
            origin: (at, y),
            is_grounded: prop.grounded,
            is_solid: kind.is_none_or(|it| it.collision != Collision::None),
            name: prop.name,
        }
    }

    /// How far along a line, between two heights, it is first met.
    pub fn struck_by(&self, (from, start): (Position, f64), (to, end): (Position, f64)) -> Option<[f64; 2]> {
        let [enter, leave] = self.outline.crossed_by(from, to)?;
        let [low, high] = between(start, end - start, self.bottom, self.top);
        (enter.max(low) <= leave.min(high)).then_some([enter.max(low), leave.min(high)])
    }
}
