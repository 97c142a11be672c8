//! What is drawn over the ground from any viewpoint: outlines, names, and the request's marks and line.

use std::f64::consts::TAU;

use std::sync::Arc;

use spawnite_protocol::{Site, Spot, pictures::PictureRequest, wording::count};

use super::{
    colour::{INK, Rgb, WHITE},
    ink::{Anchor, Area, Canvas, Labels, Lettering, Pen, Pixel},
    things::{Form, Thing},
};
use crate::{Map, base::Disc, features::Layout, geometry::Position, names::stem, waters::Body};

const REGION: Rgb = WHITE;
const PATH: Rgb = Rgb::hex(0xffe066);
const WATER: Rgb = Rgb::hex(0x9be7ff);
const PROP: Rgb = Rgb::hex(0xffb870);
const OVERLAY: Rgb = Rgb::hex(0xe6007e);
/// More names of one sort than this would bury the ground.
const MOST_NAMED: usize = 40;
const MOST_UNNAMED: usize = 6;

/// How a viewpoint shows the ground.
pub trait Viewpoint {
    /// Where a spot of the ground shows, or a point at a height over it. None if it does not.
    fn pixel(&self, spot: Spot, y: Option<f64>) -> Option<Pixel>;
    /// The stretches of a line on the ground that show.
    fn stretches(&self, line: &[Spot]) -> Vec<Vec<Pixel>>;
    /// Where a prop's name goes, if the prop shows.
    fn anchor(&self, prop: &Thing) -> Option<Anchor>;
}

pub struct Notes<'a> {
    pub canvas: &'a mut Canvas,
    pub labels: &'a mut Labels,
    pub viewpoint: &'a dyn Viewpoint,
    /// The height of a line of text.
    pub text: f64,
    /// Whether regions and paths are traced. In perspective that is only clutter.
    pub has_outlines: bool,
}

/// A name that waits until all the lines are drawn.
struct Name<'a> {
    name: &'a str,
    anchors: Vec<Anchor>,
    colour: Rgb,
}

impl Notes<'_> {
    /// Gives the sentences that explain what it drew.
    pub fn draw(mut self, map: &Map, props: &[(String, Thing)], request: &PictureRequest) -> Vec<String> {
        let sorts = match request.labels.unwrap_or(true) {
            true => vec![
                ("markers and props in orange", self.props(map, props)),
                ("waters in light blue", self.waters(map)),
                ("regions in white", self.regions(map)),
                ("paths in yellow", self.paths(map)),
                ("features in yellow", self.features(map)),
            ],
            false => Vec::new(),
        };
        let overlay = self.overlay(request);
        for (_, names) in &sorts {
            self.labels.left_out += names.len().saturating_sub(MOST_NAMED);
            for Name { name, anchors, colour } in names.iter().take(MOST_NAMED) {
                self.labels.name(self.canvas, name, anchors, Lettering::label(self.text * 1.05, *colour));
            }
        }
        let shown: Vec<&str> =
            sorts.iter().filter(|(_, names)| !names.is_empty()).map(|(sort, _)| *sort).collect();
        let named = (!shown.is_empty()).then(|| format!("Named: {}.", shown.join("; ")));
        named.into_iter().chain(overlay).collect()
    }

    fn props<'m>(&mut self, map: &Map, props: &'m [(String, Thing)]) -> Vec<Name<'m>> {
        let mut shown: Vec<_> = props
            .iter()
            .filter(|(name, _)| map.document.props.contains_key(name))
            .filter_map(|(name, prop)| Some((name, prop, self.viewpoint.anchor(prop)?)))
            .collect();
        // A village's worth of names such as house-17 would hide it, and say nothing.
        let is_unnamed = |name: &str| {
            map.document.props.get(name).and_then(|it| it.model.as_deref().or(it.kind.as_deref()))
                == Some(stem(name))
        };
        if shown.iter().filter(|it| is_unnamed(it.0)).count() > MOST_UNNAMED {
            shown.retain(|it| !is_unnamed(it.0));
        }
        shown.sort_by_key(|(_, prop, _)| prop.form != Form::Marker);
        for (_, _, anchor) in shown.iter().take(MOST_NAMED) {
            let side = (1.4 * anchor.radius.unwrap_or(0.0)).min(self.text);
            self.labels.keep_clear(Area::around(anchor.at, side, side));
        }
        shown
            .into_iter()
            .map(|(name, _, anchor)| Name { name, anchors: vec![anchor], colour: PROP })
            .collect()
    }

    fn waters<'m>(&mut self, map: &'m Map) -> Vec<Name<'m>> {
        let name = |(name, body): &'m (String, Body)| {
            let anchors = match body {
                Body::Lake { at, .. } => {
                    vec![Anchor { at: self.viewpoint.pixel(at.spot(), None)?, radius: None }]
                }
                Body::River { course, .. } => {
                    let line: Vec<Spot> = course.points.iter().map(|it| it.spot()).collect();
                    anchors_along(&self.viewpoint.stretches(&line), Some(3.0))
                }
            };
            (!anchors.is_empty()).then_some(Name { name, anchors, colour: WATER })
        };
        map.evaluator.waters.0.iter().filter_map(name).collect()
    }

    fn features<'m>(&mut self, map: &'m Map) -> Vec<Name<'m>> {
        let name = |layout: &'m Arc<Layout>| {
            let anchors = match layout.course() {
                Some(line) => {
                    let stretches =
                        self.viewpoint.stretches(&line.iter().map(|it| it.spot()).collect::<Vec<_>>());
                    // A line with no copies has nothing else to show for itself.
                    if layout.line().is_none() && layout.entry.model.is_none() && layout.entry.kind.is_none()
                    {
                        self.dashes(&stretches, PATH);
                    }
                    anchors_along(&stretches, Some(3.0))
                }
                None => vec![Anchor {
                    at: self.viewpoint.pixel(layout.extent.centre().spot(), None)?,
                    radius: None,
                }],
            };
            (!anchors.is_empty()).then_some(Name { name: &layout.name, anchors, colour: PATH })
        };
        map.evaluator
            .features
            .all
            .iter()
            .filter(|it| map.document.shows(&it.entry))
            .filter_map(name)
            .collect()
    }

    fn regions<'m>(&mut self, map: &'m Map) -> Vec<Name<'m>> {
        const CORNERS: usize = 96;
        let mut regions: Vec<_> =
            map.document.shown_regions().map(|(name, it)| (name, Disc::of(it))).collect();
        // Of two with one centre, the smaller is named there and the larger on its ring.
        regions.sort_by(|(_, one), (_, other)| one.radius.total_cmp(&other.radius));
        let (mut names, mut centres) = (Vec::new(), Vec::<Pixel>::new());
        for (name, region) in regions {
            let corner = |index: usize| {
                let (sine, cosine) = (TAU * index as f64 / CORNERS as f64).sin_cos();
                (region.centre + Position { x: sine, z: cosine } * region.radius).spot()
            };
            let outline: Vec<Spot> = match &region.corners {
                Some(corners) => corners.iter().chain(corners.first()).map(|it| it.spot()).collect(),
                None => (0..=CORNERS).map(corner).collect(),
            };
            let ring = self.viewpoint.stretches(&outline);
            self.dashes(&ring, REGION);
            let centre =
                self.viewpoint.pixel(region.centre.spot(), None).filter(|_| region.holds(region.centre));
            let centre = centre.filter(|at| centres.iter().all(|other| other.distance(*at) > self.text));
            let at_centre = centre.map(|at| {
                let reach = ring.iter().flatten().map(|it| it.distance(at)).fold(0.0, f64::max);
                Anchor { at, radius: (reach < 1.8 * self.text).then_some(reach) }
            });
            let anchors: Vec<Anchor> = at_centre.into_iter().chain(anchors_along(&ring, None)).collect();
            centres.extend(centre.filter(|_| names.len() < MOST_NAMED));
            names.extend((!anchors.is_empty()).then_some(Name { name, anchors, colour: REGION }));
        }
        names
    }

    fn paths<'m>(&mut self, map: &'m Map) -> Vec<Name<'m>> {
        let mut names = Vec::new();
        for (name, path) in map.document.shown_paths() {
            let stretches = self.viewpoint.stretches(&path.points);
            self.dashes(&stretches, PATH);
            let anchors = anchors_along(&stretches, None);
            names.extend((!anchors.is_empty()).then_some(Name { name, anchors, colour: PATH }));
        }
        names
    }

    fn dashes(&mut self, stretches: &[Vec<Pixel>], colour: Rgb) {
        if !self.has_outlines {
            return;
        }
        let dashes = Some([self.text * 0.45, self.text * 0.35]);
        let pen = Pen { colour, opacity: 0.9, width: (self.text / 13.0).max(1.0), dashes };
        stretches.iter().for_each(|stretch| self.canvas.cased_line(stretch, pen));
    }

    fn overlay(&mut self, request: &PictureRequest) -> Vec<String> {
        let (mut sentences, width) = (Vec::new(), self.text / 5.0);
        let stretches = self.viewpoint.stretches(&request.line);
        for pen in [Pen::solid(WHITE, width + 2.5), Pen::solid(OVERLAY, width)] {
            stretches.iter().for_each(|stretch| self.canvas.line(stretch, pen));
        }
        if let [start, .., end] = request.line[..] {
            for (spot, middle) in [(start, WHITE), (end, OVERLAY)] {
                let Some(at) = self.viewpoint.pixel(spot, None) else { continue };
                for (radius, colour) in [(2.4, WHITE), (2.0, OVERLAY), (1.0, middle)] {
                    self.canvas.disc(at, width * radius, colour);
                }
                self.labels.keep_clear(Area::around(at, self.text, self.text));
            }
            sentences.push(format!("The magenta line runs from the ring at {start} to the dot at {end}."));
        }

        let (radius, mut hidden) = (self.text * 0.72, Vec::new());
        for (index, &mark) in request.marks.iter().filter_map(Site::given).enumerate() {
            let number = (index + 1).to_string();
            let Some(at) = self.viewpoint.pixel(mark, None) else {
                hidden.push(number);
                continue;
            };
            for (radius, colour) in [(radius + 2.2, INK), (radius + 1.5, WHITE), (radius, OVERLAY)] {
                self.canvas.disc(at, radius, colour);
            }
            self.canvas.write(
                at,
                &number,
                Lettering { halo: None, ..Lettering::label(self.text * 0.95, WHITE) },
            );
            self.labels.keep_clear(Area::around(at, 2.0 * radius + 4.0, 2.0 * radius + 4.0));
        }
        if !request.marks.is_empty() {
            let hidden = if hidden.is_empty() {
                String::new()
            } else {
                format!("; out of sight: {}", hidden.join(", "))
            };
            sentences.push(format!(
                "{} in magenta, numbered as given{hidden}.",
                count(request.marks.len(), "mark")
            ));
        }
        sentences
    }
}

/// Places on the longest stretch, from its middle outward.
fn anchors_along(stretches: &[Vec<Pixel>], radius: Option<f64>) -> Vec<Anchor> {
    let length = |line: &[Pixel]| line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    let Some(line) = stretches.iter().max_by(|one, other| length(one).total_cmp(&length(other))) else {
        return Vec::new();
    };
    let anchor = |share: f64| {
        let mut left = share * length(line);
        line.windows(2).find_map(|pair| {
            let own = pair[0].distance(pair[1]);
            left -= own;
            (left < 0.0).then(|| Anchor { at: pair[1].toward(pair[0], -left / own), radius })
        })
    };
    [0.5, 0.35, 0.65, 0.2, 0.8, 0.05].into_iter().filter_map(anchor).collect()
}
