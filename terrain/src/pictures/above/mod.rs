//! A picture from above, with north up.

mod heights;
mod margins;
mod meshes;
mod page;
mod standing;

use page::Page;
use rayon::prelude::*;
use spawnite_protocol::{
    Problem, Site, Spot,
    pictures::{Mode, PictureRequest},
    wording::number,
};

use super::{
    Drawing, Subject,
    colour::{INK, Rgb, WHITE},
    ground::{Painter, Sheets},
    ink::{Canvas, Labels},
    notes::Notes,
    things,
};
use crate::{Map, progress::Steps, questions::Visibility, sites::locate};

const HIDDEN: Rgb = Rgb::hex(0x141433);

pub(super) fn draw(subject: &Subject, request: &PictureRequest, size: u32) -> Result<Drawing, Problem> {
    let (map, mut painter) = (subject.map, Painter::new(subject, request));
    let page = Page::new(map.grid_spec(), request.rect, size)?;
    let sheets = painter.read(page.extent, page.metres_per_pixel);
    let extremes = painter.fit(&sheets, page.extent, f64::from(size).sqrt());
    let mut legend = painter.legend(&sheets.now, page.extent);

    let mut canvas = Canvas::new(page.width, page.height);
    paint_ground(&mut canvas, &page, &painter, &sheets);
    let props = things::props(map);
    let of_scatter = (painter.mode == Mode::Ground).then(|| standing::scatter(&mut canvas, &page, map));
    let of_sight =
        request.seen_from.as_ref().map(|site| shade_hidden(&mut canvas, &page, map, site)).transpose()?;
    margins::grid(&mut canvas, &page);
    standing::props(&mut canvas, &page, &props);
    let of_changes =
        painter.earlier().map(|earlier| standing::changes(&mut canvas, &page, earlier, map, &mut legend));
    let of_things = of_scatter.or(of_changes).flatten();

    let mut labels = Labels::within(page.plot);
    let notes = Notes {
        canvas: &mut canvas,
        labels: &mut labels,
        viewpoint: &page,
        text: page.text,
        has_outlines: true,
    };
    let of_notes = notes.draw(map, &props, request);
    if painter.mode == Mode::Height {
        heights::write(&mut canvas, &mut labels, &page, &sheets.now, painter.contour_step, extremes);
    }
    margins::draw(&mut canvas, &mut labels, &page, &subject.title, &legend);

    let ([min, max], [lowest, highest]) = (page.plot().rect, extremes);
    let centimetres = |metres: f32| number((f64::from(metres) * 100.0).round() / 100.0);
    let [west, east, north, south] = [min.x, max.x, min.z, max.z].map(number);
    let mut sentences = vec![format!(
        "{}, from above with north up: x {west} to {east} (left to right), z {north} to {south} (top to bottom), a grid line every {} m.",
        subject.title,
        number(page.tick),
    )];
    sentences.push(match highest.height > lowest.height {
        true => format!(
            "The ground runs from {} m at {} to {} m at {}.",
            centimetres(lowest.height),
            lowest.spot,
            centimetres(highest.height),
            highest.spot
        ),
        false => format!("The ground is level, at {} m.", centimetres(lowest.height)),
    });
    sentences.extend(
        legend
            .sentences
            .into_iter()
            .chain(of_things)
            .chain(of_sight)
            .chain(of_notes)
            .chain(labels.sentences()),
    );
    if sheets.now.sampling.stride > 1 {
        sentences.push(format!(
            "It is sampled every {} m: give a smaller rect for detail.",
            number(sheets.now.step)
        ));
    }
    Ok(Drawing { canvas, sentences, plot: Some(page.plot()) })
}

fn paint_ground(canvas: &mut Canvas, page: &Page, painter: &Painter, sheets: &Sheets) {
    let (sheet, footprint) = (&sheets.now, page.metres_per_pixel as f32);
    let (columns, rows) = page.plot_pixels();
    let across: Vec<_> =
        columns.clone().map(|column| page.spot_of(column, 0).x).map(|x| (x, sheet.across(x))).collect();
    let lines = canvas.pixels.par_chunks_mut(page.width).enumerate().take(rows.end).skip(rows.start);
    let steps = Steps::filling(0.4, rows.len());
    lines.for_each(|(row, pixels)| {
        steps.advance();
        let z = page.spot_of(0, row).z;
        let down = sheet.down(z);
        for (pixel, &(x, across)) in pixels[columns.clone()].iter_mut().zip(&across) {
            *pixel = painter.colour(sheets, &sheet.ground(across, down), Spot::new(x, z), footprint).pixel();
        }
    });
}

fn shade_hidden(canvas: &mut Canvas, page: &Page, map: &Map, site: &Site) -> Result<String, Problem> {
    let (eye, (columns, rows)) = (locate(map, "seenFrom", site)?, page.plot_pixels());
    let visibility = Visibility::new(map, eye.position, page.extent, [None; 2])?;
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        if !visibility.sees(page.spot_of(column, row).into()) {
            canvas.blend(column as isize, row as isize, HIDDEN, 0.65);
        }
    }
    for (radius, colour) in [(0.55, INK), (0.45, WHITE), (0.2, INK)] {
        canvas.disc(page.pixel_of(eye.position.spot()), page.text * radius, colour);
    }
    Ok(format!("The dark ground is where a character cannot be seen from {eye}, the white ring."))
}
