//! Files from other programs, written here by those formats' own encoders.

use std::{collections::BTreeSet, io::Cursor, sync::Arc};

use image::{ImageBuffer, ImageFormat, Luma, Pixel, PixelWithColorType, Rgb, Rgba};
use proptest::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem,
    exchange::{ByteOrder, ImportFormat, ImportedFile},
};
use spawnite_terrain::{ImageSource, Import, InputFile, Map, Outcome, Point, Raster};
use tiff::{
    encoder::{TiffEncoder, colortype},
    tags::Tag,
};

use crate::{random::for_all, support::*};

/// Reads the stored bytes again, as a restart would.
struct Stored(Vec<u8>);

impl ImageSource for Stored {
    fn stamp(&self, name: &str) -> Result<Arc<spawnite_protocol::edit::Relief>, Problem> {
        Err(Problem::invalid(format!("no stamp {name}")))
    }

    fn image(&self, name: &str) -> Result<Arc<Raster>, Problem> {
        Raster::read(name, self.0.clone()).map(Arc::new)
    }
}

pub struct Imported {
    pub map: Map,
    pub outcome: Outcome,
    pub file: ImportedFile,
}

/// Onto a map, or else a new one.
pub fn import(onto: Option<&Map>, bytes: &[u8], options: Value) -> Result<Imported, Problem> {
    let file = InputFile::from_bytes(options["name"].as_str().map(Into::into), bytes.into());
    let import =
        Import::read(vec![file], serde_json::from_value(options).unwrap(), onto.map(Map::grid_spec))?;
    let mut map = onto
        .cloned()
        .map_or_else(|| import.new_map("new", &game("{}")).map(|file| file.map().clone()), Ok)?;
    if let Some(image) = import.image() {
        map =
            map.with_library(&Arc::new(map.library().with_images(Arc::new(Stored(image.bytes.clone())))))?;
    }
    let outcome = import.run(&map)?;
    Ok(Imported { map: outcome.change.after().clone(), file: import.facts(&map), outcome })
}

fn refusal(bytes: &[u8], options: Value) -> Problem {
    import(None, bytes, options).err().expect("it was taken")
}

/// North-west, north-east, south-west and south-east.
fn corners(map: &Map) -> [f64; 4] {
    let cells = map.grid_spec().cell_count();
    [(0, 0), (cells.columns, 0), (0, cells.rows), (cells.columns, cells.rows)]
        .map(|(column, row)| map.height(Point { column, row }).unwrap().metres())
}

fn png<P: Pixel + PixelWithColorType>(width: u32, height: u32, pixel: impl Fn(u32, u32) -> P) -> Vec<u8>
where
    [P::Subpixel]: image::EncodableLayout,
{
    let mut file = Cursor::new(Vec::new());
    ImageBuffer::from_fn(width, height, pixel).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn tiff<C: colortype::ColorType>(side: u32, samples: &[C::Inner], is_surveyed: bool) -> Vec<u8>
where
    [C::Inner]: tiff::encoder::TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<C>(side, side).unwrap();
    if is_surveyed {
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    }
    image.write_data(samples).unwrap();
    file.into_inner()
}

/// Three samples a side, with corners at 1, 2, 3 and 4 m, in every format.
fn samples() -> Vec<(&'static str, Vec<u8>, Value)> {
    const METRES: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.0, 3.0, 3.0, 4.0, 4.0];
    let at = |x: u32, y: u32| METRES[(y * 3 + x) as usize];
    let (levels, range) = (METRES.map(|it| it as u16 * 100), json!({"min": 0, "max": 655.35}));
    let mut exr = Cursor::new(Vec::new());
    let channels = exr::prelude::SpecificChannels::rgb(|spot: exr::math::Vec2<usize>| {
        (METRES[spot.1 * 3 + spot.0], 0.0f32, 0.0f32)
    });
    exr::prelude::WritableImage::write(&exr::prelude::Image::from_channels((3, 3), channels))
        .to_buffered(&mut exr)
        .unwrap();
    let web_tile = |whole: u32| Rgb(<[u8; 3]>::try_from(&whole.to_be_bytes()[1..]).unwrap());
    vec![
        ("a.png", png(3, 3, |x, y| Luma([at(x, y) as u16 * 100])), range.clone()),
        ("a.png", png(3, 3, |x, y| Luma([at(x, y) as u8])), json!({"max": 255})),
        ("a.png", png(3, 3, |x, y| Rgba([at(x, y) as u8, at(x, y) as u8, at(x, y) as u8, 255])), json!({"max": 255})),
        ("a.r16", levels.map(u16::to_le_bytes).concat(), range.clone()),
        ("a.RAW", levels.map(u16::to_be_bytes).concat(), range.clone()),
        ("a.r32", METRES.map(f32::to_le_bytes).concat(), json!({})),
        ("a.r32", METRES.map(f32::to_be_bytes).concat(), json!({})),
        ("a.exr", exr.into_inner(), json!({})),
        ("a.tif", tiff::<colortype::Gray32Float>(3, &METRES, false), json!({})),
        ("a.tif", tiff::<colortype::Gray16>(3, &levels, false), range),
        ("a.tif", tiff::<colortype::Gray16>(3, &METRES.map(|it| it as u16), true), json!({})),
        ("a.hgt", METRES.map(|it| (it as i16).to_be_bytes()).concat(), json!({"width": 3})),
        ("a.asc", "\u{feff}NCOLS 3\r\nnrows\t3\r\nxllcorner 0\r\nyllcorner 0\r\ncellsize 2\r\n1 2 2.0\r\n2 3 3 3\r\n4 4e0".into(), json!({})),
        ("a.png", png(3, 3, |x, y| web_tile((32768 + at(x, y) as u32) * 256)), json!({})),
        ("a.png", png(3, 3, |x, y| web_tile(100_000 + at(x, y) as u32 * 10)), json!({})),
    ]
}

#[test]
fn corners_come_back_in_their_places_from_every_format() {
    for (number, (name, bytes, options)) in samples().into_iter().enumerate() {
        let options = with(options, json!({"name": name}));
        for onto in [None, Some(&flat())] {
            let imported =
                import(onto, &bytes, options.clone()).unwrap_or_else(|problem| panic!("{number}: {problem}"));
            assert_eq!(
                corners(&imported.map),
                [1.0, 2.0, 3.0, 4.0],
                "{number}: {}",
                imported.outcome.summary
            );
        }
        let flipped = import(None, &bytes, with(options, json!({"flip": true}))).unwrap();
        assert_eq!(corners(&flipped.map), [3.0, 4.0, 1.0, 2.0], "{number}");
    }
}

#[test]
fn a_file_cut_short_is_refused_and_a_damaged_one_never_panics() {
    for (name, bytes, options) in samples() {
        let options = with(options, json!({"name": name}));
        let problem = refusal(&bytes[..bytes.len() * 2 / 3], options.clone());
        assert!(matches!(problem.code, Code::UnreadableImage | Code::NeedsSize), "{problem}");
        check_says(&problem.detail, &[name]);
        for_all(150, proptest::collection::vec((0..bytes.len(), any::<u8>()), 1..4), |damage| {
            let mut bytes = bytes.clone();
            damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            if let Ok(imported) = import(Some(&flat()), &bytes, options.clone()) {
                assert!(corners(&imported.map).iter().all(|metres| metres.abs() <= 10_000.0));
            }
        });
    }
}

#[test]
fn a_header_that_claims_a_vast_size_is_refused() {
    let claiming = |side| {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, side, side);
        encoder.set_depth(::png::BitDepth::Sixteen);
        encoder.write_header().unwrap().write_chunk(::png::chunk::IDAT, &[0x78, 1]).unwrap();
        file
    };
    assert_eq!(refusal(&claiming(60_000), json!({})).code, Code::Limit);
    check_says(&refusal(&claiming(8000), json!({})).detail, &["claims 8000 × 8000"]);
    assert_eq!(refusal(b"ncols 4e18\nnrows 4e18\n1", json!({})).code, Code::Limit);
}

#[test]
fn close_levels_stay_distinct() {
    let bytes = png(257, 257, |x, _| Luma([30_000 + x as u16]));
    let map = import(None, &bytes, json!({"min": 0, "max": 655.35})).unwrap().map;
    assert_eq!(BTreeSet::from_iter(heights(&map)), (0..257).map(|step| 300_000 + 10 * step).collect());
}

#[test]
fn a_raw_that_is_not_square_asks_for_its_size_and_says_its_byte_order() {
    let bytes: Vec<u8> =
        (0..12 * 8).flat_map(|at: u16| (20_000 + at % 12 * 37 + at / 12 * 11).to_be_bytes()).collect();
    let problem = refusal(&bytes, json!({"name": "a.raw"}));
    assert_eq!(problem.code, Code::NeedsSize);
    check_says(&problem.detail, &["width", "12 × 8"]);
    let imported = import(None, &bytes, json!({"name": "a.raw", "width": 12})).unwrap();
    assert_eq!(imported.file.byte_order, Some(ByteOrder::Big));
    check_says(&imported.outcome.summary, &["12 × 8", "big-endian"]);
    check_says(&imported.outcome.warnings.messages(), &["give min and max"]);
}

#[test]
fn an_oblong_image_is_stretched_cropped_or_padded() {
    let bytes = png(5, 3, |x, y| Luma([(x + 10 * y) as u8]));
    let fitted = |fit| import(Some(&flat()), &bytes, json!({"max": 255, "fit": fit})).unwrap().map;
    assert_eq!(corners(&fitted("stretch")), [0.0, 4.0, 20.0, 24.0]);
    assert_eq!(corners(&fitted("crop")), [1.0, 3.0, 21.0, 23.0]);
    assert_eq!([-32, -16, -8].map(|z| height(&fitted("pad"), 0, z)), [2.0, 2.0, 7.0]);
}

#[test]
fn metres_are_kept_unless_a_range_is_given() {
    let bytes = [500.0, 510.0, 520.0, 540.0].map(f32::to_le_bytes).concat();
    let ranged = |range| corners(&import(None, &bytes, with(range, json!({"format": "r32"}))).unwrap().map);
    assert_eq!(ranged(json!({})), [500.0, 510.0, 520.0, 540.0]);
    assert_eq!(ranged(json!({"min": 0})), [0.0, 10.0, 20.0, 40.0]);
    assert_eq!(ranged(json!({"min": -1, "max": 3})), [-1.0, 0.0, 1.0, 3.0]);
    check_says(&refusal(&bytes, json!({"format": "r32", "min": 5, "max": 5})).detail, &["must be above min"]);
    assert_eq!(
        refusal(&[0.0, 0.0, 0.0, 20_000.0].map(f32::to_le_bytes).concat(), json!({"format": "r32"})).code,
        Code::Limit
    );
}

#[test]
fn samples_with_no_data_are_filled_from_their_neighbours_and_counted() {
    let mut metres = [100i16; 25];
    (1..4).for_each(|row| metres[row * 5 + 1..row * 5 + 4].fill(-9999));
    let imported = import(None, &tiff::<colortype::GrayI16>(5, &metres, true), json!({})).unwrap();
    assert_eq!((imported.file.filled, heights(&imported.map)), (9, vec![100_000; 25]));
    assert_eq!(imported.map.grid_spec().size().width, 120.0);
    check_says(&imported.outcome.warnings.messages(), &["9 samples"]);
    let between = import(None, b"ncols 3 nrows 1 NODATA_value -1 10 -1 20", json!({})).unwrap();
    assert_eq!(height(&between.map, 0, 0), 15.0);
    check_says(&refusal(b"ncols 1 nrows 1 -9999", json!({})).detail, &["no sample"]);
    check_says(&refusal(b"ncols 2\nnrows 1\n1.5.1 2", json!({})).detail, &["line 3", "\"1.5.1\""]);
}

#[test]
fn an_eight_bit_image_warns_of_terraces_and_smoothing_takes_them_out() {
    let bytes = png(129, 129, |x, _| Luma([100 + ((x + 4) / 8) as u8]));
    let steps =
        |map: &Map| heights(map)[16..112].windows(2).map(|pair| pair[1] - pair[0]).collect::<BTreeSet<_>>();
    let plain = import(None, &bytes, json!({"max": 255})).unwrap();
    check_says(&plain.outcome.warnings.messages(), &["terraces 1 m high", "smooth"]);
    assert_eq!(steps(&plain.map), [0, 1000].into());
    let smooth = import(None, &bytes, json!({"max": 255, "smooth": true})).unwrap();
    assert_eq!(smooth.outcome.warnings, []);
    assert!(steps(&smooth.map).iter().all(|step| (110..=140).contains(step)), "{:?}", steps(&smooth.map));
    assert!(
        heights(&smooth.map).iter().zip(heights(&plain.map)).all(|(one, other)| (one - other).abs() <= 505)
    );
}

#[test]
fn regions_the_rim_and_sculpting_stay_on_top_unless_it_is_baked() {
    let pit = json!({"center": [10, 10], "radius": 3, "hills": {}});
    let map = map_of(json!({"size": 64, "hills": {"amplitude": 9}, "rim": 8, "regions": {"pit": pit}}));
    let map = edit(&map, json!({"tool": "sculpt", "at": [-10, -10], "radius": 3, "height": 2}));
    let level = [7f32; 4].map(f32::to_le_bytes).concat();
    let read = |options| {
        let map = import(Some(&map), &level, with(options, json!({"format": "r32"}))).unwrap().map;
        assert_eq!(map.obstacle(), None);
        [(0, 0), (10, 10), (32, 0), (-10, -10)].map(|(x, z)| height(&map, x, z))
    };
    let unasked = import(Some(&map), &level, json!({"format": "r32"})).err().unwrap();
    assert_eq!(unasked.code, Code::BaseMoved);
    check_says(&unasked.detail, &["25 edited points", "onBaseMove"]);
    assert_eq!(read(json!({"onBaseMove": "move-with-ground"})), [7.0, 0.0, 11.0, 9.0]);
    assert_eq!(read(json!({"baked": true, "onBaseMove": "move-with-ground"})), [7.0, 7.0, 7.0, 9.0]);
    assert_eq!(read(json!({"onBaseMove": "keep-heights"}))[3], height(&map, -10, -10));
}

#[test]
fn an_option_that_the_file_has_no_use_for_is_refused() {
    let deep = png(2, 2, |x, _| Luma([x as u16 * 999]));
    let options = [
        ("smooth", json!({"smooth": true})),
        ("width", json!({"width": 3})),
        ("height", json!({"height": 3})),
        ("byteOrder", json!({"byteOrder": "little"})),
        ("onBaseMove", json!({"as": "colours", "onBaseMove": "keep-heights"})),
    ];
    for (name, options) in options {
        check_says(&refusal(&deep, options).detail, &[name, "leave"]);
    }
}

#[test]
fn a_key_that_the_heightmap_stands_in_for_is_refused() {
    let image = png(2, 2, |x, _| Luma([x as u8 * 64]));
    let [plain, baked] =
        [false, true].map(|baked| import(Some(&flat()), &image, json!({"baked": baked})).unwrap().map);
    let set = |set: &Value| json!({"tool": "fields", "set": set});
    for land in [json!({"hills": {"amplitude": 9}}), json!({"landscape": {}})] {
        check_refused(&plain, set(&land), Code::InvalidRequest, &["would do nothing", "heightmap"]);
        assert_ne!(heights(&edit(&plain, set(&with(land, json!({"heightmap": null}))))), heights(&flat()));
    }
    for shape in
        [json!({"rim": 4}), json!({"regions": {"pit": {"center": [0, 0], "radius": 4, "hills": {}}}})]
    {
        check_refused(&baked, set(&shape), Code::InvalidRequest, &["would do nothing", "baked"]);
        assert_ne!(heights(&edit(&plain, set(&shape))), heights(&plain));
    }
}

#[test]
fn resizing_leaves_the_image_where_it_lies_and_generating_takes_it_off() {
    let map =
        import(Some(&flat()), &png(2, 2, |x, _| Luma([x as u8 * 64])), json!({"max": 255})).unwrap().map;
    let map = edit(&map, json!({"tool": "sculpt", "at": [8, 0], "radius": 2, "height": 1}));
    let larger = edit(&map, json!({"tool": "resize", "size": 128}));
    assert_eq!(larger.obstacle(), None);
    assert_eq!([-64, 8, 32, 64].map(|x| height(&larger, x, 0)), [0.0, 41.0, 64.0, 64.0]);
    assert_eq!(edit(&map, json!({"tool": "generate"})).fields().get("heightmap"), None);
}

#[test]
fn a_colour_image_paints_the_nearest_materials_and_spares_what_is_see_through() {
    let colours = [[40u8, 160, 50, 255], [240, 220, 150, 255], [255, 255, 255, 255], [255, 0, 0, 0]];
    let map = edit(&flat(), json!({"tool": "fill", "all": true, "material": "mud"}));
    let map =
        import(Some(&map), &png(2, 2, |x, y| Rgba(colours[(y * 2 + x) as usize])), json!({})).unwrap().map;
    assert_eq!(
        [(-9, -9), (9, -9), (-9, 9), (9, 9)].map(|(x, z)| sample(&map, x, z).material),
        ["grass", "sand", "snow", "mud"]
    );
}

#[test]
fn a_splat_map_paints_its_two_heaviest_materials_and_a_grey_one_is_a_mask() {
    let (splat, options) =
        (png(4, 4, |_, _| Rgb([26u8, 153, 76])), json!({"materials": ["snow", "sand", "dirt"]}));
    let painted = import(Some(&flat()), &splat, options).unwrap().map;
    let cell = sample(&painted, 0, 0);
    assert_eq!((&*cell.material, cell.overlay.as_deref(), cell.blend), ("sand", Some("dirt"), 0.33));
    let masked =
        import(Some(&flat()), &png(4, 4, |_, _| Luma([51u8])), json!({"materials": ["snow"]})).unwrap().map;
    let cell = sample(&masked, 0, 0);
    assert_eq!((&*cell.material, cell.overlay.as_deref(), cell.blend), ("grass", Some("snow"), 0.2));
    assert_eq!(refusal(&splat, json!({"materials": ["snad"]})).code, Code::UnknownMaterial);
    check_says(&refusal(&splat, json!({"as": "splat", "max": 4})).detail, &["taken as paint", "max"]);
}

#[needs::shared("heightmaps")]
#[test]
fn real_surveys_give_their_known_heights() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/heightmaps");
    let read =
        |name: &str, options| import(None, &std::fs::read(folder.join(name)).unwrap(), options).unwrap();
    let peak = |map: &Map| {
        points(map).max_by_key(|&point| map.height(point)).map(|Point { column, row }| (row, column)).unwrap()
    };
    let tile = read(
        "N44W072.hgt",
        json!({"name": "N44W072.hgt", "fit": "stretch", "size": 1200, "min": 115, "max": 1908}),
    );
    assert_eq!((corners(&tile.map), peak(&tile.map)), ([415.0, 456.0, 341.0, 139.0], (875, 836)));
    assert_eq!((tile.file.min, tile.file.max), (Some(115.0), Some(1908.0)));
    let canyon = read("terrarium.png", json!({}));
    assert_eq!(
        (canyon.file.format, corners(&canyon.map)),
        (ImportFormat::Terrarium, [1796.125, 2477.832, 2068.379, 1454.297])
    );
    assert_eq!((canyon.file.min, canyon.file.max), (Some(715.168), Some(2488.953)));
    for name in ["jacksboro.png", "jacksboro.r16", "jacksboro-big-endian.raw"] {
        let fault = read(name, json!({"name": name, "min": 236, "max": 1076, "width": 403})).map;
        assert_eq!(
            (corners(&fault).map(f64::round), peak(&fault)),
            ([483.0, 444.0, 545.0, 272.0], (297, 219)),
            "{name}"
        );
    }
}
