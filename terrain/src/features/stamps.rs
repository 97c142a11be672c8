//! Stamps: the brush's arithmetic, and the named ones as offsets from the base.

use std::{collections::BTreeSet, sync::Arc};

use spawnite_protocol::{
    Problem,
    edit::{BUILT_IN_STAMPS, Place, Relief, StampMode},
    json::ValidationError,
};

use super::{
    layout::{Form, Layout},
    stamp_shapes::StampShape,
};
use crate::{
    Engine, Library, Millimetres,
    base::Base,
    document::Document,
    geometry::{Extent, Position, Turn},
    grid::{Blank, Grid, Lattice, TILE, Tile, TileIndex, offset_of},
    place::Field,
    units::exact_millimetres,
};

/// A landform fitted to a box.
#[derive(Clone)]
pub struct Imprint {
    shape: StampShape,
    fitted: Extent,
    turn: Turn,
    pub mode: StampMode,
    /// Millimetres.
    height: f64,
    level: f64,
}

/// A stamp's parameters, as an edit or a feature gives them.
pub struct StampParameters<'a> {
    pub landform: &'a str,
    pub image: Option<&'a Arc<Relief>>,
    pub seed: Option<i64>,
    pub yaw: Option<f64>,
    pub mode: StampMode,
    pub height: Option<f64>,
    pub level: Option<f64>,
}

impl Imprint {
    pub fn new(given: &StampParameters, fitted: Extent) -> Result<Self, Problem> {
        let (shape, proportion) = StampShape::of(given.landform, given.image, given.seed)?;
        let (half, most) = ((fitted.max - fitted.min) * 0.5, 2.0 * f64::from(Millimetres::LIMIT.0));
        Ok(Self {
            shape,
            fitted,
            turn: Turn::by(given.yaw.unwrap_or(0.0)),
            mode: given.mode,
            height: given.height.map_or((half.x.min(half.z) * proportion).min(most), exact_millimetres),
            level: exact_millimetres(given.level.unwrap_or(0.0)),
        })
    }

    /// Millimetres over its foot.
    pub fn rise_at(&mut self, position: Position) -> f64 {
        let (from_middle, half) =
            (position - self.fitted.centre(), (self.fitted.max - self.fitted.min) * 0.5);
        let on_stamp = Position { x: from_middle.x / half.x.max(1.0), z: from_middle.z / half.z.max(1.0) };
        self.height * self.shape.height(self.turn.undo(on_stamp))
    }

    /// The height that it gives ground that it covers fully.
    pub fn height_over(&mut self, position: Position, ground: f64) -> f64 {
        let rise = self.rise_at(position);
        match self.mode {
            StampMode::Add => ground + rise,
            StampMode::Max => (self.level + rise).max(ground),
            StampMode::Min => (self.level + rise).min(ground),
            StampMode::Set => self.level + rise,
        }
    }
}

/// The named stamps that show, lowest first, and what they add to the base together.
pub struct Stamps {
    each: Vec<NamedStamp>,
    pub offsets: Grid,
}

struct NamedStamp {
    layout: Arc<Layout>,
    place: Place,
    image: Option<Arc<Relief>>,
    imprint: Imprint,
}

impl Stamps {
    /// Only the tiles under stamps that differ from `earlier`'s, on the same base, are worked out.
    pub fn of<'a>(
        layouts: impl Iterator<Item = &'a Arc<Layout>>,
        (document, library, base): (&Document, &Library, &Base),
        earlier: Option<&Self>,
    ) -> Result<Self, ValidationError> {
        let read = |layout: &'a Arc<Layout>| match &layout.form {
            Form::Stamp(place) => Some(
                NamedStamp::read(layout, place, library)
                    .map_err(|it| ValidationError::at(&["features", &layout.name, "stamp"], it)),
            ),
            _ => None,
        };
        let (each, points) =
            (layouts.filter_map(read).collect::<Result<Vec<_>, _>>()?, document.spec.points());
        let old = earlier.map_or(&[][..], |earlier| &earlier.each);
        let same_start = old.iter().zip(&each).take_while(|(old, new)| old.is(new)).count();
        let (old, new) = (&old[same_start..], &each[same_start..]);
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old.is(new)).count();
        let changed = old[..old.len() - same_end].iter().chain(&new[..new.len() - same_end]);
        let stale: BTreeSet<TileIndex> = changed.flat_map(|stamp| stamp.tiles(&points)).collect();

        let (engine, mut fields) = (Engine::default(), Vec::new());
        for stamp in each.iter().filter(|stamp| stamp.tiles(&points).any(|index| stale.contains(&index))) {
            let field = Field::of_place(&stamp.place, document, engine, points);
            fields.extend(field.ok().map(|field| (field, &stamp.imprint)));
        }
        let mut tiles: Vec<_> = stale.into_iter().map(|index| (index, None)).collect();
        let samples = tiles.len() * TILE * TILE;
        engine.each(tiles.iter_mut(), samples, |_, (index, tile)| *tile = pressed(&fields, base, *index));
        let mut offsets = earlier.map_or_else(|| Grid::new(points.size), |earlier| earlier.offsets.clone());
        for (index, tile) in tiles {
            if offsets.tiles.get(index) != tile.as_ref() {
                offsets.tiles.set(index, tile);
            }
        }
        Ok(Self { each, offsets })
    }

    /// Millimetres from a stamp's foot to its top.
    pub fn height_of(&self, name: &str) -> Option<f64> {
        self.each.iter().find(|stamp| stamp.layout.name == name).map(|stamp| stamp.imprint.height)
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }
}

impl NamedStamp {
    fn read(layout: &Arc<Layout>, place: &Place, library: &Library) -> Result<Self, Problem> {
        let entry = &layout.entry;
        let landform = entry.stamp.as_deref().unwrap_or(BUILT_IN_STAMPS[0]);
        let image = (!BUILT_IN_STAMPS.contains(&landform)).then(|| library.stamp(landform)).transpose()?;
        let given = StampParameters {
            landform,
            image: image.as_ref(),
            seed: entry.seed,
            yaw: entry.yaw,
            mode: entry.mode.unwrap_or_default(),
            height: entry.height,
            level: entry.level,
        };
        let imprint = Imprint::new(&given, layout.extent)?;
        Ok(Self { layout: Arc::clone(layout), place: place.clone(), image, imprint })
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layout, &other.layout)
            && self.image.as_ref().map(Arc::as_ptr) == other.image.as_ref().map(Arc::as_ptr)
    }

    /// With a cell to spare, since a brush smaller than one takes the nearest point.
    fn tiles(&self, points: &Lattice) -> impl Iterator<Item = TileIndex> + use<> {
        points.within(self.layout.extent.grown(points.step)).tiles()
    }
}

fn pressed(stamps: &[(Field, &Imprint)], base: &Base, index: TileIndex) -> Option<Arc<Tile>> {
    let (mut tile, limit) = (Tile::BLANK, f64::from(Millimetres::LIMIT.0));
    for (field, imprint) in stamps {
        let part = index.rect().intersection(field.bounds());
        let Some(weights) = (!part.is_empty()).then(|| field.weights(index)).flatten() else { continue };
        let (base, mut imprint) = (base.tile(index), (*imprint).clone());
        for (column, row) in part.samples() {
            let (x, z) = (column % TILE, row % TILE);
            if weights.0[z][x] > 0.0 {
                let ground = f64::from(base.0[z][x] + offset_of(tile.0[z][x]));
                let full = imprint.height_over(field.lattice.position(column, row), ground);
                let height = ground + (full - ground) * f64::from(weights.0[z][x]) * field.strength;
                tile.0[z][x] = height.clamp(-limit, limit).round_ties_even() as i32 - base.0[z][x];
            }
        }
    }
    (tile != Tile::BLANK).then(|| Arc::new(tile))
}
