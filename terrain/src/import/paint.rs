//! Paints a map from a colour image or a splat map.

use rayon::prelude::*;
use spawnite_protocol::{
    NoticeCode, Problem,
    exchange::{Content, ImportOptions},
    wording::{count, list},
};
use spawnite_rasters::{Dataset, Kind, Window};

use crate::{
    Engine, Map, Outcome,
    base::densities,
    geometry::mix,
    grid::{TILE, TileIndex},
    materials::MaterialId,
    progress::Steps,
    surface::Shown,
    tools::{Canvas, Painter},
};

const USUAL_SPLAT: [&str; 4] = ["grass", "dirt", "rock", "sand"];
/// The built-ins that a colour could stand for, where the user names none. Beds and paving look like other ground.
const USUAL_COLOURS: [&str; 9] =
    ["grass", "dry-grass", "dirt", "mud", "sand", "snow", "ice", "rock", "cliff"];
/// A fainter pixel of a colour image paints nothing.
const LEAST_ALPHA: u8 = 128;
/// Tiles are worked out this many at a time, which bounds the memory.
const TILES_AT_ONCE: usize = 256;

pub struct PaintImport {
    width: usize,
    height: usize,
    /// A splat map's unused channels are 0.
    pixels: Vec<[u8; 4]>,
    content: Content,
    named: Option<Vec<String>>,
    /// A grey image: how much of one material to lay over what is there.
    is_mask: bool,
}

/// Whether nearly every pixel's channels add up to a whole, or to nothing. Programs that paint with alpha as a fourth
/// weight leave the sums looser than that, and colour where alpha is 0.
pub fn are_weights(pixels: &[[u8; 4]], has_materials: bool) -> bool {
    let channels = if is_opaque(pixels) { 3 } else { 4 };
    let sums = || pixels.iter().map(|pixel| pixel[..channels].iter().map(|&it| u32::from(it)).sum::<u32>());
    let nearly_all = |test: fn(&u32) -> bool| sums().filter(test).count() * 10 >= pixels.len() * 9;
    let has_hidden_colour = || pixels.iter().any(|pixel| pixel[3] == 0 && pixel[..3] != [0; 3]);
    nearly_all(|sum| matches!(sum, 0 | 250..=260))
        || pixels.iter().all(|pixel| pixel[3] < LEAST_ALPHA)
        || (has_materials && has_hidden_colour() && nearly_all(|sum| *sum <= 320))
}

fn is_opaque(pixels: &[[u8; 4]]) -> bool {
    pixels.iter().all(|pixel| pixel[3] == u8::MAX)
}

impl PaintImport {
    pub fn new(
        dataset: Dataset,
        window: &Window,
        content: Content,
        options: &ImportOptions,
    ) -> Result<Self, Problem> {
        let is_ours = dataset.materials.is_some();
        let named = options.materials.clone().or(dataset.materials.clone()).filter(|names| !names.is_empty());
        let is_mask = content == Content::Splat && dataset.kind == Kind::Levels;
        let mut pixels = dataset.colours(window)?.ok_or_else(|| {
            Problem::invalid(
                "the file holds heights in metres, and no colours: leave \"as\" out, or give a PNG",
            )
        })?;
        if content == Content::Splat {
            let (given, most) = (named.as_ref().map_or(0, Vec::len), if is_mask { 1 } else { 4 });
            if given > most || (is_mask && given == 0) {
                return Err(Problem::invalid(match is_mask {
                    true => "a grey image is a mask of one material: name one in materials".into(),
                    false => format!(
                        "a splat map has four channels, and materials names {given}: import each four from a map of their own"
                    ),
                }));
            }
            // An image with no alpha is read as opaque, which is no weight.
            let channels =
                if is_opaque(&pixels) && !is_ours { 3 } else { 4 }.min(if given == 0 { 4 } else { given });
            pixels.iter_mut().for_each(|pixel| pixel[channels..].fill(0));
        }
        Ok(Self { width: window.columns.len(), height: window.rows.len(), pixels, content, named, is_mask })
    }

    pub fn materials(&self, map: &Map) -> Vec<String> {
        self.named.clone().unwrap_or_else(|| match self.content {
            Content::Splat => USUAL_SPLAT.map(Into::into).into(),
            _ => {
                let in_use = map.materials_in_use();
                let all = map.evaluator.catalogue.iter();
                let usual = all.filter(|(id, it)| {
                    USUAL_COLOURS.contains(&&*it.name) || (it.from.is_some() && in_use.contains(id))
                });
                usual.map(|(_, material)| material.name.clone()).collect()
            }
        })
    }

    pub fn run(&self, map: &Map, options: &ImportOptions, source: &str) -> Result<Outcome, Problem> {
        map.obstacle().map_or(Ok(()), Err)?;
        map.grid_spec()
            .cells()
            .whole()
            .check_cost("painting from an image", "paint a smaller map, or use rules")?;
        let names = self.materials(map);
        let materials =
            names.iter().map(|name| map.evaluator.catalogue.id(name)).collect::<Result<Vec<_>, _>>()?;
        let (mut canvas, mut painter) =
            (Canvas::on_layer(map, Engine::default(), options.layer.as_deref())?, Painter::new(map));
        let tiles: Vec<TileIndex> = map.grid_spec().cells().whole().tiles().collect();
        let steps = Steps::filling(0.9, tiles.len());
        for some in tiles.chunks(TILES_AT_ONCE) {
            let laid: Vec<_> =
                some.par_iter().map(|&index| self.tile(map, index, &materials, options)).collect();
            for (&index, cells) in some.iter().zip(laid) {
                steps.advance();
                painter.write(&mut canvas, index, cells.into_iter().map(|(cell, shown)| (cell, Some(shown))));
            }
        }
        painter.record_palette(&mut canvas)?;
        let change = canvas.change().normalized()?;
        if change.is_empty() {
            return Ok(Outcome::nothing(map, "the image has no paint that the map lacks"));
        }
        let how = match self.content {
            Content::Splat => format!("as a splat map of {}", list(&names, "and")),
            _ => "each with the material nearest its colour".into(),
        };
        let summary = format!(
            "painted {} from {source}, {how}{}",
            count(change.changed().cells, "cell"),
            canvas.name_layer()
        );
        let mut outcome = Outcome::new(change, summary);
        outcome.warnings = canvas.layer_warnings();
        outcome.warnings.extend(self.named.is_none().then(|| {
            match self.content {
                Content::Splat => NoticeCode::MaterialsGuessed
                    .notice("the image does not name its materials, so they were guessed")
                    .names(&names)
                    .set("materials", "give materials, for red, green, blue and alpha"),
                _ => NoticeCode::ColoursMatched
                    .notice(format!("the colours were matched to {}", list(&names, "and")))
                    .names(&names)
                    .set("materials", "give materials to choose, or set \"as\" to heights"),
            }
        }));
        Ok(outcome)
    }

    /// The cells of a tile that the image paints, each numbered row by row.
    fn tile(
        &self,
        map: &Map,
        index: TileIndex,
        materials: &[MaterialId],
        options: &ImportOptions,
    ) -> Vec<(usize, Shown)> {
        let cells = map.grid_spec().cells();
        let counts = [cells.size.columns as f64, cells.size.rows as f64];
        let densities = densities([self.width, self.height], counts, options.fit.unwrap_or_default());
        let pixel_at = |cell: usize, axis: usize, pixels: usize| {
            let last = (pixels - 1) as f64;
            ((cell as f64 + 0.5 - counts[axis] / 2.0) * densities[axis] + last / 2.0).clamp(0.0, last)
        };
        let (shown, is_painted) = (map.shown(index), map.painted(index));
        let swatches: Vec<_> = materials.iter().map(|&id| (id, map.evaluator.catalogue.swatch(id))).collect();
        let laid = |(column, row): (usize, usize)| {
            let at = [pixel_at(column, 0, self.width), pixel_at(row, 1, self.height)];
            let beneath = (self.is_mask || is_painted(column, row)).then(|| shown[row % TILE][column % TILE]);
            let laid = match self.content {
                Content::Splat => weighed(self.weights_at(at), materials, beneath),
                _ => nearest(
                    self.pixels[at[1].round() as usize * self.width + at[0].round() as usize],
                    &swatches,
                ),
            };
            Some((row % TILE * TILE + column % TILE, laid?))
        };
        index.rect().intersection(cells.whole()).samples().filter_map(laid).collect()
    }

    fn weights_at(&self, [x, y]: [f64; 2]) -> [f64; 4] {
        let (east, south) = ((x as usize + 1).min(self.width - 1), (y as usize + 1).min(self.height - 1));
        std::array::from_fn(|channel| {
            let weight =
                |column: usize, row: usize| f64::from(self.pixels[row * self.width + column][channel]);
            let along = |row| mix(weight(x as usize, row), weight(east, row), x.fract());
            mix(along(y as usize), along(south), y.fract())
        })
    }
}

/// The two heaviest materials. What the weights leave over goes to paint beneath that they do not name, so that a
/// second splat map adds to the first.
fn weighed(weights: [f64; 4], materials: &[MaterialId], beneath: Option<Shown>) -> Option<Shown> {
    let total: f64 = weights.iter().sum();
    let other =
        beneath.and_then(|cell| [cell.material, cell.overlay].into_iter().find(|it| !materials.contains(it)));
    let mut shares: Vec<(MaterialId, f64)> = materials.iter().copied().zip(weights).collect();
    shares.extend(other.map(|other| (other, (255.0 - total).max(0.0))));
    shares.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (base, larger) = *shares.first().filter(|_| total >= 1.0)?;
    let (overlay, smaller) = shares.get(1).copied().unwrap_or((base, 0.0));
    Some(Shown::mixed(base, overlay, (100.0 * smaller / (larger + smaller)).round_ties_even() as u8))
}

/// None for a see-through pixel. Hue counts for more than brightness, so that a painter's green is grass however dark.
fn nearest([red, green, blue, alpha]: [u8; 4], swatches: &[(MaterialId, [u8; 3])]) -> Option<Shown> {
    let distance = |swatch: [u8; 3]| {
        let [red, green, blue] = [(red, swatch[0]), (green, swatch[1]), (blue, swatch[2])]
            .map(|(one, other)| i32::from(one) - i32::from(other));
        (red + green + blue).pow(2) / 9 + (red - green).pow(2) + (red + green - 2 * blue).pow(2) / 4
    };
    swatches
        .iter()
        .filter(|_| alpha >= LEAST_ALPHA)
        .min_by_key(|(_, swatch)| distance(*swatch))
        .map(|(id, _)| Shown::plain(*id))
}
