//! Where an edit worked, in words.

use spawnite_protocol::{StrokePoint, edit::Figure, wording::quoted};

use crate::geometry::Extent;

pub fn name_place(figure: &Figure) -> String {
    match figure {
        Figure::Line(points) if points.len() == 1 => format!("the brush at {}", points[0].spot),
        Figure::Line(_) => "the whole stroke".into(),
        Figure::Rect { corners: [one, other], .. } => format!("the rect from {one} to {other}"),
        Figure::Polygon { .. } => "the polygon".into(),
        Figure::Region(name) => format!("region {}", quoted(name)),
        Figure::All => "the map".into(),
    }
}

/// For a line that may curve far from the middle of its box.
pub fn name_ends(line: &[StrokePoint]) -> String {
    format!("between {} and {}", line[0].spot, line[line.len() - 1].spot)
}

/// `near (12, 40)`, given the box round what was written.
pub fn locate(figure: &Figure, is_inverted: bool, written: Option<Extent>) -> String {
    match (figure, written) {
        _ if is_inverted => format!("outside {}", name_place(figure)),
        (Figure::All, _) => "across the map".into(),
        (Figure::Region(_), _) | (_, None) => format!("in {}", name_place(figure)),
        (_, Some(extent)) => format!("near {}", extent.centre().spot()),
    }
}
