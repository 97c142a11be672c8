//! What a texture's file name says: `brown_mud_02_nor_gl_4k.exr`, or `Ground037_2K-JPG_NormalDX.jpg`.

use spawnite_protocol::{limits, map_file::NormalConvention};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextureRole {
    Colour,
    Normal,
    Height,
    Roughness,
    Occlusion,
    /// Occlusion in red, and roughness in green.
    Packed,
}

/// Each ending's role, and whether it is only a stand-in for a better map. An ending comes before any that it ends with.
#[rustfmt::skip]
const ENDINGS: [(&str, Option<TextureRole>, bool); 10] = [
    ("rough-ao preview thumb thumbnail", None, false),
    ("base-color base-colour basecolor basecolour color colour col diff diffuse albedo", Some(TextureRole::Colour), false),
    ("nor-gl normal-gl normalgl normal-opengl", Some(TextureRole::Normal), false),
    ("nor-dx normal-dx normaldx normal-directx", Some(TextureRole::Normal), false),
    ("nor normal normals nrm", Some(TextureRole::Normal), true),
    ("disp displacement height", Some(TextureRole::Height), false),
    ("bump", Some(TextureRole::Height), true),
    ("rough roughness rgh", Some(TextureRole::Roughness), false),
    ("ambient-occlusion ambientocclusion occlusion ao", Some(TextureRole::Occlusion), false),
    ("arm orm occlusionroughnessmetallic", Some(TextureRole::Packed), false),
];
pub const EXTENSIONS: [&str; 7] = ["jpg", "jpeg", "webp", "png", "tif", "tiff", "exr"];
const LONGEST_SET: usize = 60;

pub struct Name {
    pub set: String,
    pub role: TextureRole,
    pub convention: Option<NormalConvention>,
    is_stand_in: bool,
    /// As `4k` gives it.
    side: Option<u32>,
    /// Its place in [`EXTENSIONS`], where those quicker to read come first.
    format: Option<usize>,
}

impl Name {
    /// None if it names no map that a material takes. A bare `normal.png` is of the set that its folder or zip names.
    pub fn read(path: &str, archive: Option<&str>) -> Option<Self> {
        let mut steps = path.rsplit(['/', '\\']);
        let file = steps.next()?;
        let all = words(stem(file));
        let is_number = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
        let kept = all.iter().rposition(|word| !is_number(word) && !is_variant(word))?;
        let text = format!("-{}", all[..=kept].join("-"));
        let (before, ending, role, is_stand_in) =
            ENDINGS.iter().find_map(|&(endings, role, is_stand_in)| {
                let fits =
                    |ending| Some((text.strip_suffix(ending)?.strip_suffix('-')?, ending, role, is_stand_in));
                endings.split(' ').find_map(fits)
            })?;
        let convention = match ending {
            _ if ending.ends_with("gl") => Some(NormalConvention::Opengl),
            _ if ending.ends_with('x') => Some(NormalConvention::Directx),
            _ => None,
        };
        let extension = extension(file);
        Some(Self {
            set: set_name([before].into_iter().chain(steps).chain(archive.map(stem))),
            role: role?,
            convention,
            is_stand_in,
            side: all.iter().find_map(|word| side_of(word)),
            format: EXTENSIONS.iter().position(|known| *known == extension),
        })
    }

    /// An image that comes alone is a colour map, unless its name says otherwise.
    pub fn of_lone_image(path: &str) -> Self {
        let set = set_name(path.rsplit(['/', '\\']).next().map(stem).into_iter());
        Self {
            set,
            role: TextureRole::Colour,
            convention: None,
            is_stand_in: false,
            side: None,
            format: None,
        }
    }

    /// Of two files for one role, the lower is taken: the smallest that fills a texture, in the quickest format.
    pub fn rank(&self) -> impl Ord + use<> {
        let side = self.side.unwrap_or(limits::TEXTURE_PIXELS);
        let size = (side < limits::TEXTURE_PIXELS, side.abs_diff(limits::TEXTURE_PIXELS));
        (self.is_stand_in, size, self.format, self.convention == Some(NormalConvention::Directx))
    }
}

pub fn extension(file: &str) -> String {
    file.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn side_of(word: &str) -> Option<u32> {
    Some(u32::from(word.strip_suffix('k')?.parse::<u8>().ok()?) * 1024)
}

/// A resolution or a format, in which one set's files may differ.
fn is_variant(word: &str) -> bool {
    side_of(word).is_some() || EXTENSIONS.contains(&word)
}

/// The first of some names that has any words of its own.
fn set_name<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let own = |name| words(name).into_iter().filter(|word| !is_variant(word)).collect::<Vec<_>>().join("-");
    let name = names.map(own).find(|name| !name.is_empty()).unwrap_or_else(|| "texture".into());
    name.chars().take(LONGEST_SET).collect::<String>().trim_end_matches('-').into()
}
