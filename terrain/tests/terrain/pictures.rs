//! Pictures, read back pixel by pixel.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem, Spot,
    pictures::{Picture, PictureRequest},
};
use spawnite_terrain::{
    Map,
    pictures::{Subject, framed_on, render},
};

use crate::support::{check_says, edit, flat, hilly, map_of, outcome, shaped, with};

pub struct Seen {
    picture: Picture,
    image: image::RgbImage,
}

fn attempt(map: &Map, earlier: Option<&Map>, request: Value) -> Result<Seen, Problem> {
    let request = PictureRequest::read(serde_json::from_value(with(json!({"size": 400}), request)).unwrap())?;
    let subject =
        Subject { title: "test".into(), map, earlier: earlier.map(|map| (map, "revision 1".into())) };
    let picture = render(&subject, &request)?;
    let image = image::load_from_memory(&picture.png.0).unwrap().into_rgb8();
    assert_eq!(image.dimensions(), (picture.width, picture.height));
    Ok(Seen { picture, image })
}

pub fn see(map: &Map, request: Value) -> Seen {
    attempt(map, None, request).unwrap()
}

impl Seen {
    /// The colour at a spot, by the picture's own account of where the ground lies.
    pub fn at(&self, x: f64, z: f64) -> [u8; 3] {
        let plot = self.picture.plot.unwrap();
        let ([min, max], [left, top, right, bottom]) = (plot.rect, plot.pixels.map(f64::from));
        let column = left + (x - min.x) / (max.x - min.x) * (right - left);
        self.image[(column as u32, (top + (z - min.z) / (max.z - min.z) * (bottom - top)) as u32)].0
    }

    /// The colour at shares of the way across and down a perspective.
    pub fn toward(&self, across: f64, down: f64) -> [u8; 3] {
        let width = f64::from(self.picture.width);
        self.image[((across * width) as u32, (down * width * 0.625) as u32)].0
    }

    #[track_caller]
    fn says(&self, words: &[&str]) {
        check_says(&self.picture.caption, words);
    }
}

const GRASS: [u8; 3] = [0x6a, 0x9a, 0x3f];
const SAND: [u8; 3] = [0xdc, 0xc7, 0x93];
const MAGENTA: [u8; 3] = [0xe6, 0x00, 0x7e];

fn is_near(colour: [u8; 3], wanted: [u8; 3]) -> bool {
    colour.iter().zip(wanted).all(|(ours, theirs)| ours.abs_diff(theirs) <= 4)
}

fn is_blue([red, green, blue]: [u8; 3]) -> bool {
    blue > red.saturating_add(30) && blue > green
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > green.saturating_add(70) && red > blue.saturating_add(70)
}

fn is_green([red, green, blue]: [u8; 3]) -> bool {
    green > red && green > blue
}

fn brightness(colour: [u8; 3]) -> u32 {
    colour.map(u32::from).iter().sum()
}

#[test]
fn paint_water_and_holes_show_where_they_lie_with_north_up() {
    let map = edit(
        &map_of(json!({"size": 64, "sea": -1})),
        json!({"edits": [
            {"tool": "fill", "rect": [[12, -28], [28, -12]], "material": "sand"},
            {"tool": "flatten", "rect": [[-28, 12], [-12, 28]], "level": -9},
            {"tool": "flatten", "rect": [[-28, -28], [-12, -12]], "level": -1.5},
            {"tool": "holes", "rect": [[12, 12], [28, 28]]},
        ]}),
    );
    for request in [json!({}), json!({"rect": [[30, 26], [-26, -90]], "size": 700})] {
        let seen = see(&map, request);
        assert!(is_near(seen.at(13.0, -13.0), SAND) && is_near(seen.at(11.3, -13.0), GRASS));
        let (deep, shallow) = (seen.at(-17.0, 17.0), seen.at(-17.0, -17.0));
        assert!(is_blue(deep) && brightness(shallow) > brightness(deep) + 60, "{deep:?} {shallow:?}");
        assert!(seen.at(17.0, 17.0).iter().all(|part| *part < 120));
        seen.says(&["hole", "sand", "8 m deep"]);
    }
    let part = see(&map, json!({"rect": [[30, 26], [-26, -90]], "size": 700}));
    assert_eq!(part.picture.plot.unwrap().rect, [Spot::new(-26.0, -32.0), Spot::new(30.0, 26.0)]);
    assert_eq!(part.picture.width.max(part.picture.height), 700);
    part.says(&["x -26 to 30", "z -32 to 26"]);
}

#[test]
fn a_hill_is_lit_from_the_north_west_and_its_top_is_told() {
    let map = shaped(64, |x, z| (10.0 - x.hypot(z) * 0.5).max(0.0));
    let seen = see(&map, json!({}));
    assert!(
        brightness(seen.at(-7.0, -7.0)) > brightness(GRASS)
            && brightness(seen.at(7.0, 7.0)) < brightness(GRASS) - 60
    );
    seen.says(&["to 10 m at (0, 0)"]);
}

#[test]
fn contours_lie_at_their_heights_and_level_ground_has_none() {
    let seen =
        see(&shaped(64, |x, _| (x - 3.0).clamp(0.0, 20.0) * 0.5), json!({"mode": "height", "size": 1024}));
    seen.says(&["a contour every 0.5 m", "heavy one every 2.5 m"]);
    let darkest =
        |x: f64| (-2..=2).map(|step| brightness(seen.at(x + f64::from(step) * 0.05, -31.7))).min().unwrap();
    for x in [8.0, 13.0, 18.0] {
        assert!(darkest(x) + 120 < darkest(x + 0.5), "{x}");
    }
    assert_eq!(seen.at(-12.0, 3.0), seen.at(-22.0, 13.0));
    assert!(brightness(seen.at(-12.0, 3.0)) > 280);
}

#[test]
fn slope_and_walkable_ground_follow_the_characters_limits() {
    let map = shaped(64, |x, _| if x > 0.0 { x * 0.7 } else { x * 0.05 });
    let map = edit(&map, json!({"tool": "sea", "level": -0.5}));
    see(&map, json!({"mode": "slope"})).says(&["0–5° (white) 50%", "30–45° (orange) 50%"]);
    let usual = see(&map, json!({"mode": "walkable"}));
    assert!(is_green(usual.at(13.0, 3.0)) && is_blue(usual.at(-26.0, 3.0)));
    usual.says(&["climbs 45° and wades 0.5 m", "too deep (dark blue) 19%", "wading (pale blue) 16%"]);
    let wary = see(&map, json!({"maxSlope": 30, "wade": 2}));
    assert!(is_red(wary.at(13.0, 3.0)) && brightness(wary.at(-26.0, 3.0)) > 550);
}

#[test]
fn changes_show_what_rose_fell_was_painted_and_was_placed() {
    let edits = json!({"edits": [
        {"tool": "flatten", "rect": [[12, 12], [18, 18]], "level": 3},
        {"tool": "flatten", "rect": [[-18, 12], [-12, 18]], "level": -0.9},
        {"tool": "fill", "rect": [[12, -18], [18, -12]], "material": "sand"},
        {"tool": "place", "props": [{"kind": "box", "position": [-15, -15]}]},
    ]});
    let seen = attempt(&edit(&flat(), edits), Some(&flat()), json!({"mode": "changes"})).unwrap();
    assert!(is_red(seen.at(15.0, 15.0)) && is_blue(seen.at(-15.0, 15.0)));
    assert!(is_near(seen.at(15.0, -15.0), [0xa2, 0x5a, 0xd6]));
    let [red, green, blue] = seen.at(3.0, 3.0);
    assert!(red == green && green == blue);
    seen.says(&["Since revision 1", "49 m² rose by up to 3 m", "fell by up to 0.9 m", "1 came"]);
    attempt(&flat(), Some(&flat()), json!({"mode": "changes"})).unwrap().says(&["has not changed"]);
}

#[test]
fn a_large_map_is_sampled_and_still_shows_its_paint_its_lake_and_its_cliffs() {
    let edits = json!({"edits": [
        {"tool": "fill", "rect": [[1100, -1400], [1400, -1100]], "material": "sand"},
        {"tool": "flatten", "rect": [[-1400, 1100], [-1100, 1400]], "level": -6},
        {"tool": "lake", "at": [-1250, 1250], "level": -1},
        {"tool": "ramp", "along": [[1100, 1250], [1400, 1250]], "radius": 150, "from": 0, "to": 400},
    ]});
    let map = edit(&map_of(json!({"size": 8192, "sea": -20})), edits);
    let seen = see(&map, json!({"labels": false}));
    assert!(is_near(seen.at(1250.0, -1250.0), SAND) && is_near(seen.at(1550.0, -1250.0), GRASS));
    assert!(is_blue(seen.at(-1250.0, 1250.0)));
    seen.says(&["sampled every"]);
    assert!(is_red(see(&map, json!({"mode": "walkable"})).at(1250.0, 1250.0)));
}

#[test]
fn marks_and_a_line_are_drawn_and_those_out_of_sight_are_told() {
    let seen = see(&flat(), json!({"marks": [[15, 15], [900, 0]], "line": [[-25, -15], [1e300, -15]]}));
    assert!(is_near(seen.at(5.0, -15.0), MAGENTA) && is_near(seen.at(16.0, 15.0), MAGENTA));
    seen.says(&["2 marks", "out of sight: 2"]);
}

#[test]
fn a_name_that_the_font_lacks_is_numbered_and_a_crowd_of_names_is_thinned() {
    let region = |x: i32| json!({"center": [x, 0], "radius": 5});
    let map =
        map_of(json!({"size": 64, "regions": {"森": region(-20), "лес": region(0), "غابة": region(20)}}));
    let seen = see(&map, json!({}));
    seen.says(&["#1 is \"森\"", "#2 is \"غابة\""]);
    assert_ne!(seen.image, see(&map, json!({"labels": false})).image);
    let props: Value =
        (0..60).map(|it| (format!("crate-{it}"), json!({"kind": "box", "position": [0, 0]}))).collect();
    see(&map_of(json!({"size": 64, "props": props})), json!({})).says(&["no room for"]);
}

#[test]
fn a_perspective_has_sky_over_ground_with_east_on_the_right_when_it_looks_north() {
    let edits = json!({"edits": [
        {"tool": "fill", "rect": [[0, -32], [32, 32]], "material": "sand"},
        {"tool": "place", "props": [{"kind": "marker", "position": [0, 10], "scale": 1.55}]},
    ]});
    let seen = see(&edit(&flat(), edits), json!({"eye": [0, 20], "target": [0, 1.7, 0], "labels": false}));
    let (left, right) = (seen.toward(0.2, 0.9), seen.toward(0.8, 0.9));
    assert!(is_blue(seen.toward(0.5, 0.05)) && is_green(left) && right[0] > right[1], "{left:?} {right:?}");
    assert!(is_red(seen.toward(0.5, 0.5)), "{:?}", seen.toward(0.5, 0.5));
    seen.says(&["looking north from [0, 1.7, 20]"]);
}

#[test]
fn a_hill_hides_what_is_behind_it_and_an_eye_under_it_is_lifted() {
    let map = shaped(64, |x, z| (10.0 - x.hypot(z)).max(0.0));
    see(&map, json!({"eye": [0, 25], "target": [0, 2, 0], "marks": [[0, 14], [0, -14]]}))
        .says(&["out of sight: 2."]);
    see(&map, json!({"eye": [0, 2, 0], "target": [30, 0]}))
        .says(&["east from [0, 11.7, 0]", "under the surface"]);
}

#[test]
fn an_edits_picture_is_framed_on_samples_props_and_regions_but_not_on_a_new_sea() {
    let map = map_of(json!({"size": 512}));
    let spec = |edit| framed_on(&outcome(&map, edit).change, PictureRequest::default()).rect;
    for edit in [
        json!({"tool": "sculpt", "at": [100, -250], "radius": 4}),
        json!({"tool": "place", "props": [{"kind": "box", "position": [100, -250]}]}),
        json!({"tool": "fields", "set": {"regions": {"camp": {"center": [100, -250], "radius": 5}}}}),
    ] {
        assert_eq!(spec(edit), Some([Spot::new(80.0, -256.0), Spot::new(120.0, -216.0)]));
    }
    assert_eq!(spec(json!({"tool": "sea", "level": 1})), None);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_fix() {
    let map = map_of(json!({"size": 64, "views": {"beach": {"eye": [0, 9, 9], "target": [0, 0, 0]}}}));
    for (request, code, words) in [
        (json!({"size": 9000}), Code::InvalidRequest, "from 256 to 2048"),
        (json!({"mode": "hieght"}), Code::InvalidRequest, "did you mean \"height\""),
        (json!({"rect": [[40, 40], [50, 50]]}), Code::OutsideMap, "from -32 to 32"),
        (json!({"view": "beech"}), Code::InvalidRequest, "did you mean \"beach\""),
        (json!({"view": "beach", "rect": [[0, 0], [5, 5]]}), Code::InvalidRequest, "rect is for"),
        (json!({"eye": [1, 5, 1], "target": [1, 5, 1]}), Code::InvalidRequest, "move one"),
        (json!({"eye": [1]}), Code::InvalidRequest, "[x, z] or [x, y, z]"),
        (json!({"mode": "slope", "since": 1}), Code::InvalidRequest, "since is for the mode changes"),
    ] {
        let problem = attempt(&map, None, request).err().unwrap();
        assert_eq!(problem.code, code);
        check_says(&problem.detail, &[words]);
    }
}

#[test]
fn odd_maps_rectangles_and_eyes_all_give_a_picture_of_the_size_asked() {
    let giants = json!({
        "size": 8, "sea": 1,
        "regions": {"all": {"center": [1e300, 0], "radius": 1e300}},
        "paths": {"none": {"points": [], "halfWidth": 1}, "far": {"points": [[-1e300, 0], [1e300, 1]], "halfWidth": 1}},
        "props": {"a": {"kind": "box", "position": [0, 0], "scale": 1e300}, "b": {"kind": "treeTall", "position": [0, 1e300, 1], "scale": 1e9}},
    });
    let maps =
        [map_of(json!({"size": 1})), hilly(3, 0.01), hilly(65, 1000.0), hilly(701, 0.5), map_of(giants)];
    let requests = [
        json!({}),
        json!({"rect": [[0, 0], [0, 0]], "mode": "height"}),
        json!({"rect": [[-1e300, 0], [1e300, 0]], "mode": "walkable"}),
        json!({"rect": [[0, -1e9], [0.001, 1e9]], "mode": "changes"}),
        json!({"eye": [0, 9000, 0], "target": [0, 0], "fov": 1, "mode": "slope"}),
        json!({"eye": [1e7, -1e7, 1e7], "fov": 150, "line": [[-1e300, 0], [1e300, 0]]}),
        json!({"eye": [0, 0], "target": [0, 1e7, 0]}),
    ];
    for (number, map) in maps.iter().enumerate() {
        for request in &requests {
            let earlier = &maps[(number + 1) % maps.len()];
            let Seen { picture, .. } =
                attempt(map, Some(earlier), with(request.clone(), json!({"size": 256}))).unwrap();
            assert_eq!(picture.width.max(picture.height), 256, "{number} {request}");
            assert!(
                !picture.caption.contains("NaN") && !picture.caption.contains("inf"),
                "{}",
                picture.caption
            );
        }
    }
}

#[test]
fn ground_out_of_sight_is_dark() {
    let map = edit(&flat(), json!({"tool": "flatten", "rect": [[-1, -99], [1, 99]], "level": 9}));
    let (plain, shaded) = (see(&map, json!({})), see(&map, json!({"seenFrom": [-20, 0]})));
    let brightness = |seen: &Seen, share: u32| {
        let [left, top, right, bottom] = seen.picture.plot.unwrap().pixels;
        seen.image.get_pixel(left + (right - left) * share / 100, top + (bottom - top) * 27 / 100).0[1]
    };
    assert_eq!(brightness(&shaded, 23), brightness(&plain, 23));
    assert!(brightness(&shaded, 77) < brightness(&plain, 77) / 5 * 3);
}

#[test]
fn a_sheet_holds_the_views_that_it_names() {
    let map = edit(
        &hilly(64, 1.0),
        json!({"tool": "view", "name": "top", "set": {"eye": [0, 50, 40], "target": [0, 0, 0]}}),
    );
    let (sheet, above) = (see(&map, json!({"sheet": true, "size": 908})), see(&map, json!({"size": 300})));
    let view = see(&map, json!({"view": "top", "size": 300}));
    for (part, left, top) in [(&above, 0, 0), (&view, 304, above.picture.height + 4)] {
        assert!(
            part.image
                .enumerate_pixels()
                .all(|(x, y, pixel)| sheet.image.get_pixel(left + x, top + y) == pixel)
        );
    }
    check_says(&sheet.picture.caption, &["from the south-west; from view \"top\"; from the north-east"]);
}

#[test]
fn the_walkable_picture_tells_a_building_from_a_hole() {
    let map =
        edit(&flat(), json!({"tool": "place", "props": [{"kind": "house", "position": [0, 0], "scale": 2}]}));
    see(&map, json!({"mode": "walkable"})).says(&["under a prop"]);
}
