//! Pictures of a map, drawn on the CPU.
//!
//! `ground` samples a map no finer than the pixels need, and colours it by the mode. `above` and
//! `perspective` each turn that into pixels, and `ink` puts lines and words on top.

mod above;
mod colour;
mod framing;
mod ground;
mod ink;
mod notes;
mod perspective;
mod sheet;
mod things;

use spawnite_protocol::{
    OrName, Problem, Site, Spot,
    pictures::{Picture, PictureRequest, Plot, Png},
};

use crate::{Change, Map, geometry::Extent, sites::spot_of};

const USUAL_SIZE: u32 = 1024;
/// An edit's picture shows a part of the map, and an agent pays for each pixel.
const USUAL_SIZE_OF_AN_EDIT: u32 = 640;

/// What a picture is of.
pub struct Subject<'a> {
    /// Such as `meadow, revision 3`.
    pub title: String,
    pub map: &'a Map,
    /// The map that the mode `changes` compares with, and what to call it, such as `revision 2`.
    pub earlier: Option<(&'a Map, String)>,
}

/// A picture that is not yet a file.
struct Drawing {
    canvas: ink::Canvas,
    sentences: Vec<String>,
    plot: Option<Plot>,
}

pub fn render(subject: &Subject, request: &PictureRequest) -> Result<Picture, Problem> {
    subject.map.grid_mismatch().map_or(Ok(()), Err)?;
    let request = &with_spots(subject.map, request.clone())?;
    let Drawing { canvas, sentences, plot } = match request.sheet {
        true => sheet::draw(subject, request)?,
        false => draw(subject, request, request.size.unwrap_or(USUAL_SIZE))?,
    };
    let (caption, (width, height)) = (sentences.join(" "), canvas.size());
    Ok(Picture { png: Png(canvas.into_png(&caption)?), caption, width, height, plot })
}

fn draw(subject: &Subject, request: &PictureRequest, size: u32) -> Result<Drawing, Problem> {
    if request.is_perspective() {
        perspective::draw(subject, request, size)
    } else {
        above::draw(subject, request, size)
    }
}

/// Looks up the names that a request gives for spots.
fn with_spots(map: &Map, mut request: PictureRequest) -> Result<PictureRequest, Problem> {
    for (field, site) in [("eye", &mut request.eye), ("target", &mut request.target)] {
        if let Some(OrName::Name(name)) = site {
            let Spot { x, z } =
                spot_of(map, &Site::Name(name.clone())).map_err(|problem| problem.within(field))?;
            *site = Some(OrName::Given(vec![x, z]));
        }
    }
    for mark in &mut request.marks {
        *mark = Site::Given(spot_of(map, mark).map_err(|problem| problem.within("marks"))?);
    }
    Ok(request)
}

/// A request for the picture of an edit: smaller, and framed on the change, unless it says otherwise.
pub fn framed_on(change: &Change, request: PictureRequest) -> PictureRequest {
    framed(change.after(), framing::altered_by(change), request)
}

/// The same, for an edit of which only the bounds are known.
pub fn framed_round(map: &Map, bounds: Option<[Spot; 2]>, request: PictureRequest) -> PictureRequest {
    framed(map, bounds.map(|[one, other]| Extent::at(one.into()).including(other.into())), request)
}

fn framed(map: &Map, changed: Option<Extent>, request: PictureRequest) -> PictureRequest {
    if request.sheet {
        return request;
    }
    let own = changed.filter(|_| !request.is_perspective()).map(|it| framing::around(it, map.grid_spec()));
    PictureRequest {
        rect: request.rect.or(own),
        size: request.size.or(Some(USUAL_SIZE_OF_AN_EDIT)),
        ..request
    }
}
