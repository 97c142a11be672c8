//! Scatter and props, from above.

use std::{collections::HashSet, f64::consts::TAU};

use rayon::prelude::*;
use spawnite_protocol::wording::count;

use super::{Page, meshes};
use crate::{
    Map,
    geometry::{Position, Turn},
    grid::TileIndex,
    pictures::{
        colour::{INK, Rgb},
        ground::Legend,
        ink::{Canvas, Pen, Pixel},
        things::{self, Form, Thing},
    },
};

/// Beyond this a tree is a speck.
const MOST_METRES_PER_PIXEL: f64 = 2.5;
const BAND_ROWS: usize = 32;
const ADDED: Rgb = Rgb::hex(0x1fc742);
const REMOVED: Rgb = Rgb::hex(0x2b2b2b);

/// None where the page shows too much ground for it.
fn scatter_on(page: &Page, map: &Map) -> Option<Vec<Thing>> {
    let cells = map.grid_spec().cells();
    let tiles: Vec<TileIndex> = cells.within(page.extent.grown(cells.step + 4000.0)).tiles().collect();
    (page.metres_per_pixel <= MOST_METRES_PER_PIXEL && tiles.len() <= things::MOST_TILES)
        .then(|| things::scatter(map, &tiles))
}

/// Gives a sentence if it cannot be shown.
pub fn scatter(canvas: &mut Canvas, page: &Page, map: &Map) -> Option<String> {
    let Some(things) = scatter_on(page, map) else {
        return things::has_scatter(map).then(|| "Scatter is too small to show.".into());
    };
    crowns(canvas, page, things.iter());
    meshes::draw(canvas, page, things.iter().filter(|thing| shows_its_mesh(thing, page)));
    None
}

/// A smaller one is a dot or a square of its colour.
fn shows_its_mesh(thing: &Thing, page: &Page) -> bool {
    let size = if thing.tilt == [0.0; 2] { thing.radius() } else { thing.reach() / 2.0 };
    thing.shape.is_some() && size / page.metres_per_pixel > f64::from(DETAILED_RADIUS)
}

/// Marks the scatter and the props that came and went.
pub fn changes(
    canvas: &mut Canvas,
    page: &Page,
    earlier: &Map,
    map: &Map,
    legend: &mut Legend,
) -> Option<String> {
    let key = |thing: &Thing| [thing.spot.x, thing.spot.z, thing.yaw, thing.radius()].map(f64::to_bits);
    let [was, is] = [earlier, map].map(|map| {
        let props = things::props(map).into_iter().map(|(_, prop)| prop);
        let all = scatter_on(page, map).into_iter().flatten().chain(props);
        let was_on_the_map = |thing: &Thing| earlier.grid_spec().locate(thing.spot).is_ok();
        all.filter(|thing| {
            page.plot.holds(page.pixel_of(thing.spot)) && (was_on_the_map(thing) || !thing.form.is_natural())
        })
        .collect::<Vec<_>>()
    });
    let only_in = |ours: &[Thing], theirs: &[Thing]| -> Vec<Pixel> {
        let theirs: HashSet<_> = theirs.iter().map(|it| (key(it), it.form as u8)).collect();
        ours.iter()
            .filter(|it| !theirs.contains(&(key(it), it.form as u8)))
            .map(|it| page.pixel_of(it.spot))
            .collect()
    };
    let (gone, new) = (only_in(&was, &is), only_in(&is, &was));
    let radius = (1.2 / page.metres_per_pixel).clamp(1.2, page.text * 0.3);
    for (marks, colour, name) in [(&gone, REMOVED, "taken away"), (&new, ADDED, "added")] {
        marks
            .iter()
            .for_each(|at| canvas.disc(*at, if colour == ADDED { radius * 1.3 } else { radius }, colour));
        legend.chips.extend((!marks.is_empty()).then(|| (colour, name.into())));
    }
    (gone.len() + new.len() > 0).then(|| {
        format!(
            "Of scatter and props, {} went (black dots) and {} came (green dots).",
            count(gone.len(), "thing"),
            new.len()
        )
    })
}

pub fn props(canvas: &mut Canvas, page: &Page, props: &[(String, Thing)]) {
    let shown = || {
        let props = props.iter().map(|(_, prop)| prop);
        props.filter(|prop| {
            page.plot
                .grown((1.5 * page.radius_of(prop)).max(prop.reach() / page.metres_per_pixel))
                .holds(page.pixel_of(prop.spot))
        })
    };
    crowns(canvas, page, shown().filter(|prop| prop.form.is_natural()));
    meshes::draw(canvas, page, shown().filter(|prop| shows_its_mesh(prop, page)));
    for prop in shown().filter(|prop| !prop.form.is_natural() && !shows_its_mesh(prop, page)) {
        let (at, radius) = (page.pixel_of(prop.spot), page.radius_of(prop));
        let turn = Turn::by(if prop.form == Form::Marker { 0.0 } else { prop.yaw });
        if prop.form.is_a_barrier() {
            // A stroke with no outline, so that a row of them reads as one line.
            let [length, _, thickness] = prop.scale.map(|metres| metres / page.metres_per_pixel);
            let Position { x, z } = turn.apply(Position { x: length / 2.0, z: 0.0 });
            canvas.line(&[at.moved(-x, -z), at.moved(x, z)], Pen::solid(prop.colour(), thickness.max(2.0)));
            continue;
        }
        let place = |(x, z): (f64, f64)| {
            let [across, _, down] = prop.scale.map(|it| it / prop.scale[0].max(prop.scale[2]));
            let Position { x, z } = turn.apply(Position { x: x * across, z: z * down });
            at.moved(x * radius, z * radius)
        };
        let corners: Vec<(f64, f64)> = match prop.form {
            Form::Marker => vec![(0.0, -1.5), (1.2, 0.0), (0.0, 1.5), (-1.2, 0.0)],
            Form::Box | Form::Ramp | Form::Model => vec![(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)],
            _ => (0..32).map(|corner| (TAU * f64::from(corner) / 32.0).sin_cos()).collect(),
        };
        canvas.figure(&corners.into_iter().map(place).collect::<Vec<_>>(), prop.colour());
        if prop.form == Form::Ramp {
            canvas.line(&[(-1.0, 1.0), (0.0, -1.0), (1.0, 1.0)].map(place), Pen::solid(INK, 1.0));
        }
    }
}

/// A plant or a rock, in pixels.
struct Crown {
    x: f32,
    y: f32,
    radius: f32,
    /// How far its shadow falls to the right and down.
    shadow: f32,
    colour: Rgb,
    form: Form,
    /// The sine and the cosine of its yaw.
    turn: (f32, f32),
    /// Whether its mesh is drawn in its place, over its shadow.
    has_mesh: bool,
}

fn crowns<'a>(canvas: &mut Canvas, page: &Page, things: impl Iterator<Item = &'a Thing>) {
    let mut bands: Vec<Vec<usize>> = vec![Vec::new(); page.height.div_ceil(BAND_ROWS)];
    let mut things: Vec<&Thing> = things.collect();
    things.sort_by_key(|thing| thing.form.is_a_tree());
    let crown = |thing: &&Thing| {
        let (Pixel { x, y }, radius) =
            (page.pixel_of(thing.spot), (0.85 * thing.radius() / page.metres_per_pixel) as f32);
        let shadow = (0.13 * thing.height() / page.metres_per_pixel) as f32;
        let turn =
            if radius > DETAILED_RADIUS { (thing.yaw as f32).to_radians().sin_cos() } else { (0.0, 1.0) };
        let (colour, has_mesh) = (thing.colour(), shows_its_mesh(thing, page));
        Crown { x: x as f32, y: y as f32, radius, shadow, colour, form: thing.form, turn, has_mesh }
    };
    let crowns: Vec<Crown> = things.par_iter().map(crown).collect();
    for (index, Crown { y, radius, shadow, .. }) in crowns.iter().enumerate() {
        let [first, last] = [y - radius - 1.0, y + radius + shadow + 1.0].map(|row| row as usize / BAND_ROWS);
        bands.iter_mut().take(last.saturating_add(1)).skip(first).for_each(|band| band.push(index));
    }
    canvas.pixels.par_chunks_mut(page.width * BAND_ROWS).zip(bands).enumerate().for_each(
        |(number, (pixels, own))| {
            let mut band = Band { pixels, width: page.width, top: (number * BAND_ROWS) as f32 };
            for &Crown { x, y, radius, shadow, .. } in
                own.iter().map(|&index| &crowns[index]).filter(|it| it.shadow > 0.4)
            {
                band.disc(x + shadow, y + shadow, radius, |_, _, out| {
                    (INK, 0.3 * ((radius - out) / (0.25 * radius + 0.5)).min(1.0))
                });
            }
            for crown in own.iter().map(|&index| &crowns[index]).filter(|it| !it.has_mesh) {
                band.disc(crown.x, crown.y, crown.radius, |x, y, out| crown.shade(x, y, out));
            }
        },
    );
}

/// Pixels from which a crown has a shape of its own, and is not a plain disc.
const DETAILED_RADIUS: f32 = 4.0;

impl Crown {
    /// Its colour and its cover, at an offset that is `out` pixels long.
    #[inline(always)]
    fn shade(&self, x: f32, y: f32, out: f32) -> (Rgb, f32) {
        let mut edge = self.radius;
        if self.radius > DETAILED_RADIUS {
            let (sine, cosine) = self.turn;
            let bearing = (y * cosine + x * sine).atan2(x * cosine - y * sine);
            edge *= match self.form {
                Form::Palm | Form::DeadTree => 1.0 - 0.6 * (bearing * 3.5).sin().abs(),
                Form::TallTree => 1.0 - 0.26 * (bearing * 4.5).sin().abs(),
                Form::Boulder | Form::Slab => {
                    0.8 / ((bearing + 7.0) % (std::f32::consts::TAU / 5.0) - 0.628).cos()
                }
                _ => 0.86 + 0.14 * (bearing * 3.5).sin().abs(),
            };
        }
        let (sunward, rim) = (-(x + y) / (self.radius + 0.5), (out / (edge + 0.5)).min(1.0));
        let cover = (edge + 0.5 - out).min(1.0) * (self.radius * 1.4).min(1.0);
        (self.colour * (1.04 + 0.26 * sunward - 0.24 * rim * rim * rim), cover)
    }
}

/// Some rows of the page.
struct Band<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
    top: f32,
}

impl Band<'_> {
    #[inline(always)]
    fn disc(&mut self, x: f32, y: f32, radius: f32, shade: impl Fn(f32, f32, f32) -> (Rgb, f32)) {
        let span = |centre: f32, most: usize| {
            ((centre - radius) as usize).min(most)..((centre + radius + 1.0) as usize).min(most)
        };
        let columns = span(x, self.width);
        for row in span(y - self.top, self.pixels.len() / self.width) {
            let down = row as f32 + self.top + 0.5 - y;
            for (column, pixel) in columns.clone().zip(&mut self.pixels[row * self.width..][columns.clone()])
            {
                let right = column as f32 + 0.5 - x;
                let (colour, cover) = shade(right, down, (right * right + down * down).sqrt());
                *pixel = Rgb::of(*pixel).mix(colour, cover.max(0.0)).pixel();
            }
        }
    }
}
