//! Texture sets, under the names and in the formats that they are downloaded in.

use std::{
    f32::consts::TAU,
    io::{Cursor, Write},
};

use exr::prelude::{Compression, Encoding, Image, SpecificChannels, Vec2, WritableImage, f16};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};
use spawnite_protocol::{Code, Problem, map_file::NormalConvention};
use spawnite_rasters::{InputFile, Texture, TextureSets, read_texture_sets};
use zip::{ZipWriter, write::SimpleFileOptions};

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn plain() -> Vec<u8> {
    saved(RgbImage::from_pixel(4, 4, Rgb([120, 80, 40])), ImageFormat::Png)
}

fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(files: &[(&str, Vec<u8>)]) -> Result<TextureSets, Problem> {
    let files = files.iter().map(|(name, bytes)| InputFile::from_bytes(Some((*name).into()), bytes.clone()));
    read_texture_sets(files.collect(), |_| Ok(()))
}

fn pixels(texture: &Texture) -> RgbImage {
    image::load_from_memory(&texture.bytes).unwrap().into_rgb8()
}

/// Each set's name and the files that it took, which are the same loose and zipped.
fn sorted(names: &str) -> String {
    let files: Vec<_> = names.split_whitespace().map(|name| (name, plain())).collect();
    let [loose, packed] = [read(&files), read(&[("set.zip", zipped(&files))])].map(|found| {
        let sets = found.unwrap().sets.into_iter().map(|set| {
            let textures = set.textures.iter().map(|it| format!(" {:?}={}", it.role, it.source));
            format!("{}:{}", set.name, textures.collect::<String>())
        });
        sets.collect::<Vec<_>>().join("\n")
    });
    assert_eq!(loose, packed);
    loose
}

#[test]
fn the_usual_names_sort_files_into_sets() {
    let cases = [
        (
            "Ground037.png Ground037_PREVIEW.jpg Ground037_2K-JPG.usdc Ground037_2K-JPG_AmbientOcclusion.jpg \
             Ground037_2K-JPG_Color.jpg Ground037_2K-JPG_Displacement.jpg Ground037_2K-JPG_NormalDX.jpg \
             Ground037_2K-JPG_NormalGL.jpg Ground037_2K-JPG_Roughness.jpg Ground037_2K-JPG_Metalness.jpg \
             __MACOSX/._Other_Color.jpg ._Another_Color.jpg .DS_Store",
            "ground037: Colour=Ground037_2K-JPG_Color.jpg Normal=Ground037_2K-JPG_NormalGL.jpg \
             Height=Ground037_2K-JPG_Displacement.jpg Roughness=Ground037_2K-JPG_Roughness.jpg \
             Occlusion=Ground037_2K-JPG_AmbientOcclusion.jpg",
        ),
        (
            "rough_mud_02_4k.blend textures/rough_mud_02_diff_4k.jpg textures/rough_mud_02_bump_4k.jpg \
             textures/rough_mud_02_disp_4k.png textures/rough_mud_02_nor_gl_4k.exr textures/rough_mud_02_arm_4k.jpg \
             textures/rough_mud_02_rough_4k.exr textures/rough_mud_02_spec_4k.jpg",
            "rough-mud-02: Colour=textures/rough_mud_02_diff_4k.jpg Normal=textures/rough_mud_02_nor_gl_4k.exr \
             Height=textures/rough_mud_02_disp_4k.png Packed=textures/rough_mud_02_arm_4k.jpg",
        ),
        ("a_col_1_1k.png a_rough_ao_1k.png", "a: Colour=a_col_1_1k.png"),
        ("a_diff_1k.jpg a_diff_8k.jpg a_diff_4k.exr a_diff_4k.jpg", "a: Colour=a_diff_4k.jpg"),
        (
            "a_diff_1k(1).jpg B_Base_Color.PNG c_nor_1k.jpg",
            "a: Colour=a_diff_1k(1).jpg\nb: Colour=B_Base_Color.PNG",
        ),
        ("Slate/albedo.png Slate/normal.png", "slate: Colour=Slate/albedo.png Normal=Slate/normal.png"),
        ("moss.jpg", "moss: Colour=moss.jpg"),
        ("../../etc/x..y_color.png", "x-y: Colour=../../etc/x..y_color.png"),
    ];
    cases.into_iter().for_each(|(names, expected)| assert_eq!(sorted(names), expected));
}

/// Of slanting swells. `green` is 1 where it points down the image.
fn normal_map(green: f32) -> Vec<u8> {
    let image = RgbImage::from_fn(32, 32, |x, y| {
        let [one, other] = [x + 2 * y, 3 * x + 31 * y].map(|phase| (phase as f32 * TAU / 32.0).cos());
        let (east, south) = (one + 3.0 * other, 2.0 * one - other);
        Rgb([128.0 - 20.0 * east, 128.0 - 20.0 * south * green, 240.0].map(|level| level as u8))
    });
    saved(image, ImageFormat::Jpeg)
}

#[test]
fn a_normal_maps_convention_is_its_names_or_else_its_pixels() {
    use NormalConvention::{Directx, Opengl};
    let of = |name, bytes| read(&[("a_Color.png", plain()), (name, bytes)]).unwrap().sets[0].convention;
    assert_eq!(of("a_Normal.jpg", normal_map(1.0)), Some(Directx));
    assert_eq!(of("a_nor_2k.jpg", normal_map(-1.0)), Some(Opengl));
    assert_eq!(of("a_Normal.png", plain()), None);
    assert_eq!(of("a_nor_dx_2k.png", plain()), Some(Directx));
    assert_eq!(of("a_NormalGL.jpg", normal_map(1.0)), Some(Opengl));
}

#[test]
fn a_small_image_is_kept_as_it_is_and_a_large_one_is_averaged_down() {
    let stripes = RgbImage::from_fn(8192, 32, |x, _| Rgb([if x % 2 == 0 { 200 } else { 0 }; 3]));
    let found =
        read(&[("a_diff.png", plain()), ("a_rough_8k.png", saved(stripes, ImageFormat::Png))]).unwrap();
    let [colour, roughness] = &found.sets[0].textures[..] else { panic!() };
    assert_eq!((&colour.bytes, colour.extension, found.sets[0].swatch), (&plain(), "png", [120, 80, 40]));
    assert_eq!((roughness.size, pixels(roughness).dimensions()), ([2048, 8], (2048, 8)));
    assert!(pixels(roughness).iter().all(|level| level.abs_diff(100) < 3));
}

#[test]
fn exr_and_16_bit_images_become_what_a_browser_draws() {
    // Poly Haven packs its EXRs with DWAA.
    let exr = |values: [f32; 3]| {
        let [red, green, blue] = values.map(f16::from_f32);
        let encoding = Encoding { compression: Compression::DWAA(None), ..Encoding::UNCOMPRESSED };
        let channels = SpecificChannels::rgb(move |_: Vec2<usize>| (red, green, blue));
        let mut file = Cursor::new(Vec::new());
        Image::from_encoded_channels((32, 32), encoding, channels).write().to_buffered(&mut file).unwrap();
        file.into_inner()
    };
    let sliver = ImageBuffer::from_fn(32, 32, |x, _| Luma([if x < 16 { 32_700_u16 } else { 32_800 }]));
    let files = [
        ("a_diff_1k.exr", exr([0.214, 0.0, 1.0])),
        ("a_nor_gl_1k.exr", exr([0.5, 0.25, 1.0])),
        ("a_disp_1k.png", saved(sliver, ImageFormat::Png)),
    ];
    let found = read(&files).unwrap();
    let expected = [(0, 0, [128, 0, 255]), (1, 0, [128, 64, 255]), (2, 0, [0; 3]), (2, 31, [255; 3])];
    for (texture, x, levels) in expected {
        let pixel = pixels(&found.sets[0].textures[texture])[(x, 0)].0;
        assert!(
            pixel.iter().zip(levels).all(|(one, other)| one.abs_diff(other) < 5),
            "{pixel:?} for {levels:?}"
        );
    }
}

#[test]
fn a_broken_or_boundless_file_is_refused_by_name() {
    let refusal = |files: &[(&str, Vec<u8>)]| read(files).err().unwrap();
    let jpeg = normal_map(1.0);
    for bytes in [b"text".to_vec(), plain()[..50].to_vec(), jpeg[..jpeg.len() - 40].to_vec(), Vec::new()] {
        let problem = refusal(&[("a_diff.png", plain()), ("a_nor_gl.png", bytes)]);
        assert!(problem.detail.contains("a_nor_gl.png") && problem.detail.contains("again"), "{problem}");
    }
    assert!(refusal(&[("a_nor_gl.png", plain())]).detail.contains("colour map"));
    assert!(
        refusal(&[("a.zip", zipped(&[("a_diff.png", plain())])[..60].to_vec())]).detail.contains("a.zip")
    );
    let wide = saved(RgbImage::new(8193, 1), ImageFormat::Png);
    assert!(refusal(&[("a_diff_16k.png", wide)]).detail.contains("limit of 8192"));

    let claiming = |size: u32| {
        let mut zip = zipped(&[("a_diff.png", vec![0; 1 << 20])]);
        let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
        refusal(&[("a.zip", zip)])
    };
    assert_eq!(claiming(3 << 30).code, Problem::limit("").code);
    let understated = claiming(100);
    assert!(
        understated.code == Code::UnreadableImage && understated.detail.contains("in its zip"),
        "{understated}"
    );
}
