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
mod things;

use spawnite_protocol::{
    Problem, Spot,
    pictures::{Picture, PictureRequest, Plot, Png},
};

use crate::{Change, Map, geometry::Extent};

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
    let size = request.size.unwrap_or(USUAL_SIZE);
    let Drawing { canvas, sentences, plot } = match request.is_perspective() {
        true => perspective::draw(subject, request, size)?,
        false => above::draw(subject, request, size)?,
    };
    let (caption, (width, height)) = (sentences.join(" "), canvas.size());
    Ok(Picture { png: Png(canvas.into_png(&caption)?), caption, width, height, plot })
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
    let own = changed.filter(|_| !request.is_perspective()).map(|it| framing::around(it, map.grid_spec()));
    PictureRequest {
        rect: request.rect.or(own),
        size: request.size.or(Some(USUAL_SIZE_OF_AN_EDIT)),
        ..request
    }
}
