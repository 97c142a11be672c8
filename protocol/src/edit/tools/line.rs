//! Lines, which touch no ground.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Layers, Parameters, check_one_of, unused};
use crate::{
    Problem, Site,
    edit::{Place, Ring},
    json::Object,
    map_file::RoadSide,
};

/// A line that touches no ground, such as a patrol route. With a model or a kind, it stands copies along itself: a fence, a wall or lamps.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Line {
    /// Its name among the features. One in use is replaced. Left out, it is named by where it starts.
    pub name: Option<String>,
    /// Its [x, z] points or names. If the last is the first, it is closed.
    #[schema(min_items = 2, max_items = 10000)]
    pub along: Option<Vec<Site>>,
    /// Instead of along: the middle of its ring, [x, z] or a name.
    pub at: Option<Site>,
    /// With at: follow a circle of this radius round it, in metres.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub ring: Option<f64>,
    /// With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.
    #[schema(min_items = 2, max_items = 2)]
    pub arc: Option<[f64; 2]>,
    /// Curve through the points, instead of running straight between them.
    #[serde(default)]
    pub smooth: bool,
    /// Instead of along: the road whose side it follows, wherever that goes.
    pub beside: Option<String>,
    /// With beside: which side, facing along the road.
    #[schema(default = "right")]
    pub side: Option<RoadSide>,
    /// With beside: metres out from the road's edge.
    #[schema(default = 0.5, minimum = -100, maximum = 1000)]
    pub offset: Option<f64>,
    /// Metres above the ground.
    #[schema(default = 0, minimum = -10000, maximum = 10000)]
    pub height: Option<f64>,
    /// One of the game's models, to stand copies of.
    pub model: Option<String>,
    /// Instead: fence, wall, or any other kind of prop.
    pub kind: Option<String>,
    /// About how many metres from one copy to the next. Left out, a copy's length.
    #[schema(minimum = 0.1, maximum = 10000)]
    pub spacing: Option<f64>,
    /// Stretch the copies to meet end to end, and tilt them with the slope. Left out, so unless spacing leaves gaps; a fence or a wall always.
    pub joined: Option<bool>,
    /// Times each copy's own size.
    #[schema(default = 1, minimum = 0.001, maximum = 1000)]
    pub scale: Option<f64>,
    /// Degrees to turn each copy. At 0 its x axis runs along the line. Left out, a joined copy's longer side does.
    pub yaw: Option<f64>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}

impl Parameters for Line {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::Named;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        let is_ring = Ring::of(self.ring, self.arc, self.at.is_some())?.is_some();
        check_one_of(
            "line",
            &[("along", self.along.is_some()), ("beside", self.beside.is_some()), ("ring", is_ring)],
        )?;
        if self.model.is_some() && self.kind.is_some() {
            return Err(Problem::invalid("the line has both a model and a kind: keep one"));
        }
        if self.joined == Some(true) && self.yaw.is_some_and(|yaw| yaw % 90.0 != 0.0) {
            return Err(Problem::invalid("joined copies meet end to end: give a yaw of 0, 90, 180 or 270"));
        }
        let (is_bare, is_free) = (self.model.is_none() && self.kind.is_none(), self.beside.is_none());
        let (no_copies, no_road) = ("the line has no model or kind", "only beside reads it");
        let ignored = [
            ("at", self.at.is_some() && !is_ring, "it is the middle of a ring"),
            ("smooth", self.smooth && !is_free, "the line has its road's curve"),
            ("side", is_free && self.side.is_some_and(|it| it != RoadSide::Right), no_road),
            ("offset", is_free && self.offset.is_some_and(|it| it != 0.5), no_road),
            ("spacing", is_bare && self.spacing.is_some(), no_copies),
            ("joined", is_bare && self.joined.is_some(), no_copies),
            ("scale", is_bare && self.scale.is_some_and(|it| it != 1.0), no_copies),
            ("yaw", is_bare && self.yaw.is_some(), no_copies),
        ];
        ignored.iter().find(|it| it.1).map_or(Ok(()), |(name, _, why)| Err(unused(name, why)))
    }
}
