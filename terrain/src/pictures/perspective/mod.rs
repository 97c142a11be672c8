//! A picture from an eye, with a ray for each pixel.

mod camera;
mod crowd;
mod land;
mod scene;
mod shade;
mod solids;
mod surroundings;
mod vector;

use camera::Camera;
pub(super) use camera::surface;
use crowd::Crowd;
use land::Land;
use scene::Scene;
use shade::LandShade;
use spawnite_protocol::{
    Problem,
    pictures::{Mode, PictureRequest},
};
use surroundings::Surroundings;
use vector::vector;

use super::{
    Drawing, Subject,
    colour::PAPER,
    ground::Painter,
    ink::{Area, Canvas, Key, Labels, Lettering, Pixel},
    notes::Notes,
    things,
};

/// The sun's rise over its run.
const SUN_RISE: f64 = 0.65;

pub(super) fn draw(subject: &Subject, request: &PictureRequest, size: u32) -> Result<Drawing, Problem> {
    let (map, mut painter) = (subject.map, Painter::new(subject, request));
    let (width, height, text) = (size as usize, size as usize * 5 / 8, Lettering::size_for(size.into()));
    let (camera, area) =
        (Camera::new(map, request, width, height)?, Area::new(0.0, 0.0, width as f64, height as f64));
    let corner = sun_corner(&camera);
    let sun = vector(corner[0].into(), SUN_RISE * 2.0_f64.sqrt(), corner[1].into()).unit();
    let land = Land::round(map, &painter, camera.eye, f64::from(size) / 2.0, corner, SUN_RISE as f32);
    let (whole, extent) = (&land.outermost().sheets, map.grid_spec().extent());
    let heights = painter.fit(whole, extent, 25.0).map(|extreme| f64::from(extreme.height));

    let (is_natural, props) = (painter.mode == Mode::Ground, things::props(map));
    let scatter = if is_natural { crowd::scatter_in_sight(map, &camera, heights) } else { Vec::new() };
    let crowd = Crowd::new(
        scatter.into_iter().chain(props.iter().map(|(_, prop)| prop.clone())),
        &camera,
        sun,
        width,
        height,
    );
    let scene = Scene {
        camera: &camera,
        land: &land,
        crowd: &crowd,
        painter: &painter,
        area,
        sun,
        shade: is_natural.then(|| LandShade::new(&whole.now, extent, corner, SUN_RISE)),
        surroundings: is_natural.then(|| Surroundings::new(&whole.now, extent)),
        floor: heights[0] - map.grid_spec().size().longer() * 0.03,
        haze: if is_natural { 3.0 } else { 7.0 }
            * map.grid_spec().size().longer().max(350.0).max(camera.eye.length()),
    };
    let key_height = if is_natural { 0.0 } else { Key::height(area.width(), text) };
    let mut canvas = Canvas::new(width, height + (text * 1.8 + key_height) as usize);
    scene.paint(&mut canvas);

    let mut labels = Labels::within(area);
    let of_notes =
        Notes { canvas: &mut canvas, labels: &mut labels, viewpoint: &scene, text, has_outlines: false }
            .draw(map, &props, request);
    let footer = Area { top: area.bottom, ..canvas.whole() };
    canvas.fill(footer, PAPER, 1.0);
    let (lettering, heading) = (Lettering::plain(text), format!("looking {}", camera.compass_point()));
    let (start, bold) =
        (Pixel { x: text * 0.7, y: footer.top + text * 0.9 }, Lettering { is_bold: true, ..lettering });
    let heading_start = Pixel { x: footer.right - start.x - lettering.width(&heading), ..start };
    canvas.write_from(heading_start, &heading, lettering);
    if Lettering::can_write(&subject.title) && start.x + bold.width(&subject.title) + text < heading_start.x {
        canvas.write_from(start, &subject.title, bold);
    }

    let mut sentences = vec![format!("{}, {}", subject.title, camera.sentence())];
    if !is_natural {
        let legend = painter.legend(&whole.now, extent);
        let area =
            Area { left: start.x, top: footer.top + text * 1.7, right: footer.right - start.x, ..footer };
        Key { area, lettering }.draw(&mut canvas, &legend, &mut labels);
        sentences.push("The figures are for the whole map.".into());
        sentences.extend(legend.sentences);
    }
    sentences.extend(of_notes.into_iter().chain(labels.sentences()));
    Ok(Drawing { canvas, sentences, plot: None })
}

/// The corner of the map that is most nearly over the eye's left shoulder, so that no view is against the light.
fn sun_corner(camera: &Camera) -> [f32; 2] {
    let heading = camera.heading();
    let wanted = vector(heading.z, 0.0, -heading.x) - heading * 0.55;
    [wanted.x.signum() as f32, wanted.z.signum() as f32]
}
