//! Models from above, by a ray straight down through each pixel.

use rayon::prelude::*;

use super::Page;
use crate::{
    pictures::{
        colour::{INK, Rgb},
        ink::Canvas,
        things::Thing,
    },
    progress::checkpoint,
};

const BAND_ROWS: usize = 32;
/// Toward the light, which is in the north-west as it is for the ground.
const SUN: [f64; 3] = [-0.5, 0.707, -0.5];

/// Each must have a mesh. What is not a plant or a rock is outlined, as other props are.
pub fn draw<'a>(canvas: &mut Canvas, page: &Page, things: impl Iterator<Item = &'a Thing>) {
    let mut things: Vec<&Thing> = things.collect();
    things.sort_by(|one, other| (one.y + one.height()).total_cmp(&(other.y + other.height())));
    let (columns, rows) = page.plot_pixels();
    let mut bands = vec![Vec::new(); page.height.div_ceil(BAND_ROWS)];
    for thing in things {
        let (at, reach) = (page.pixel_of(thing.spot), thing.reach() / page.metres_per_pixel + 1.0);
        let [across, down] = [(at.x, &columns), (at.y, &rows)].map(|(middle, all)| {
            ((middle - reach) as usize).max(all.start)..((middle + reach + 1.0) as usize).min(all.end)
        });
        let own = bands.iter_mut().take(down.end.div_ceil(BAND_ROWS)).skip(down.start / BAND_ROWS);
        own.filter(|_| !across.is_empty()).for_each(|band| band.push((thing, across.clone(), down.clone())));
    }
    canvas.pixels.par_chunks_mut(page.width * BAND_ROWS).zip(bands).enumerate().for_each(
        |(number, (pixels, own))| {
            for (thing, across, down) in own {
                checkpoint();
                let (top, inward) = (number * BAND_ROWS, thing.outward().inverse());
                let down = down.start.max(top)..down.end.min(top + BAND_ROWS);
                let colour_at = |column: usize, row: usize| {
                    let spot = page.spot_of(column, row);
                    let from = [spot.x, thing.y + 2.0 * (thing.reach() + thing.height()), spot.z];
                    let (_, normal, colour) = thing.mesh_hit(&inward, from, [0.0, -1.0, 0.0])?;
                    Some(
                        colour
                            * (0.62 + 0.5 * (0..3).map(|axis| normal[axis] * SUN[axis]).sum::<f64>().max(0.0))
                                as f32,
                    )
                };
                // With a pixel more on each side, to find the edges by.
                let wider = |range: &std::ops::Range<usize>| {
                    (range.start..range.end + 2).map(|it| it.saturating_sub(1))
                };
                let seen: Vec<Option<Rgb>> = wider(&down)
                    .flat_map(|row| wider(&across).map(move |column| colour_at(column, row)))
                    .collect();
                let stride = across.len() + 2;
                for (line, row) in down.enumerate() {
                    for (step, column) in across.clone().enumerate() {
                        let at = (line + 1) * stride + step + 1;
                        let is_beside =
                            [at - 1, at + 1, at - stride, at + stride].iter().any(|&it| seen[it].is_some());
                        let pixel = &mut pixels[(row - top) * page.width + column];
                        match seen[at] {
                            Some(colour) => *pixel = colour.pixel(),
                            None if is_beside && !thing.form.is_natural() => {
                                *pixel = Rgb::of(*pixel).mix(INK, 0.8).pixel()
                            }
                            None => {}
                        }
                    }
                }
            }
        },
    );
}
