//! The numbers on contours, and on the highest and the lowest point.

use spawnite_protocol::{Spot, wording::number};

use super::Page;
use crate::pictures::{
    colour::{INK, Rgb, WHITE},
    ground::{Extreme, Sheet, rough},
    ink::{Anchor, Canvas, Labels, Lettering, Pixel},
};

pub fn write(
    canvas: &mut Canvas,
    labels: &mut Labels,
    page: &Page,
    sheet: &Sheet,
    step: f32,
    extremes: [Extreme; 2],
) {
    let [lowest, highest] = extremes;
    let lettering =
        Lettering { halo: Some(Rgb::hex(0xfffaf0)), ..Lettering::label(page.text * 0.9, Rgb::hex(0x3d2a17)) };
    for (extreme, up) in
        [(highest, -1.0), (lowest, 1.0)].into_iter().filter(|_| highest.height > lowest.height)
    {
        let (at, radius) = (page.plot.nearest(page.pixel_of(extreme.spot)), page.text * 0.35);
        canvas.figure(
            &[(0.0, up), (0.9, -0.7 * up), (-0.9, -0.7 * up)].map(|(x, y)| at.moved(x * radius, y * radius)),
            WHITE,
        );
        let anchor = Anchor { at, radius: Some(radius) };
        labels.name(
            canvas,
            &format!("{} m", rough(extreme.height)),
            &[anchor],
            Lettering { colour: INK, ..lettering },
        );
    }

    let ((columns, rows), apart) = (page.plot_pixels(), page.text as usize);
    let mut written: Vec<(Pixel, f32)> = Vec::new();
    // The heavy contours choose first.
    for step in [5.0 * step, step] {
        for (column, row) in rows
            .clone()
            .step_by(apart)
            .flat_map(|row| columns.clone().step_by(apart).map(move |it| (it, row)))
        {
            let Some((spot, level)) = contour_near(page, sheet, page.spot_of(column, row), step) else {
                continue;
            };
            let at = page.pixel_of(spot);
            let is_crowded = |&(other, height): &(Pixel, f32)| {
                other.distance(at) < page.text * if (height - level).abs() < step / 10.0 { 17.0 } else { 3.2 }
            };
            if !written.iter().any(is_crowded) && labels.put(canvas, at, &number(level.into()), lettering) {
                written.push((at, level));
            }
        }
    }
}

/// A spot on the nearest contour, and its level, if its neighbours leave no doubt which line a number is for.
fn contour_near(page: &Page, sheet: &Sheet, mut spot: Spot, step: f32) -> Option<(Spot, f32)> {
    let (level, text) =
        ((sheet.at(spot).height / step).round() * step, (page.text * page.metres_per_pixel) as f32);
    for _ in 0..3 {
        let ground = sheet.at(spot);
        let (slope, short) = (ground.slope(), level - ground.height);
        if slope * text > step || short.abs() >= slope * text {
            return None;
        }
        let [east, south] = ground.gradient.map(|rise| f64::from(rise * short / (slope * slope)));
        spot = Spot::new(spot.x + east, spot.z + south);
    }
    ((sheet.at(spot).height - level).abs() < step / 50.0).then_some((spot, level))
}
