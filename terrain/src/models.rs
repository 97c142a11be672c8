//! The game's glTF files: reading and packing one, and telling the models among some files that are sent together.

use std::{collections::HashMap, io::Write, sync::Arc};

use flate2::{Compression, write::GzEncoder};
pub use spawnite_models::{Appearance, Bounds, Gltf, MOST_BYTES, Mesh, side_path};
use spawnite_protocol::{
    Problem,
    exchange::MODEL_SIDE_EXTENSIONS,
    wording::{escaped, quoted},
};
use spawnite_rasters::InputFile;

use crate::public_path::check_public_path;

/// For the files of one request together.
const MOST_SENT_BYTES: u64 = 512 << 20;
/// How many folders up a model may look for a side file.
const MOST_LEVELS_UP: usize = 4;

type Sent = (String, Arc<[u8]>);

/// A model that can be read, with every file that it names.
pub struct Upload {
    /// Fit for a file's name on any system.
    pub name: String,
    bytes: Arc<[u8]>,
    /// Its own folder, inside the one that is made for it. That is deeper than it if it looks upward for files.
    folder: String,
    /// By their paths in the folder that is made for it.
    side_files: Vec<Sent>,
}

impl Upload {
    /// `name` is for the only model among the files.
    pub fn all_in(files: Vec<InputFile>, name: Option<&str>) -> Result<Vec<Self>, Problem> {
        if files.iter().map(InputFile::length).sum::<u64>() > MOST_SENT_BYTES {
            let most = MOST_SENT_BYTES >> 20;
            return Err(Problem::limit(format!(
                "the files are over the limit of {most} MiB: add fewer at a time"
            )));
        }
        let read = |mut file: InputFile| {
            Ok((file.name().unwrap_or(".glb").replace('\\', "/"), file.all_bytes()?.into()))
        };
        let sent: Vec<Sent> = files.into_iter().map(read).collect::<Result<_, Problem>>()?;
        let models: Vec<&Sent> =
            sent.iter().filter(|(name, _)| has_extension(name, &["glb", "gltf"])).collect();
        if models.is_empty() {
            return Err(Problem::invalid("none of the files is a model: export it as a .glb or a .gltf"));
        } else if name.is_some() && models.len() > 1 {
            return Err(Problem::invalid(
                "there are several models, and one name: leave it out, or add one at a time",
            ));
        }
        let read = |model: &Sent| {
            let label = if model.0 == ".glb" { "the model".into() } else { quoted(&model.0) };
            Self::read(model, &sent, name).map_err(|problem| problem.within(label))
        };
        models.into_iter().map(read).collect()
    }

    fn read((own_path, bytes): &Sent, sent: &[Sent], name: Option<&str>) -> Result<Self, Problem> {
        let gltf = Gltf::parse(bytes)?;
        let named = gltf.side_files();
        let nested = |levels: usize| "model/".repeat(levels);
        let fits =
            |folder: &String| named.iter().all(|it| side_path(&format!("{folder}it"), &it.path).is_some());
        let folder = (0..=MOST_LEVELS_UP).map(nested).find(fits).unwrap_or_default();
        let mut side_files: Vec<Sent> = Vec::new();
        for wanted in named.iter().map(|it| &it.path) {
            let is_safe = |path: &String| {
                !wanted.starts_with('/')
                    && check_public_path(path).is_ok()
                    && has_extension(path, &MODEL_SIDE_EXTENSIONS)
                    && !path.split('/').any(|step| step.starts_with('.'))
            };
            let path = side_path(&format!("{folder}it"), wanted).filter(is_safe).ok_or_else(|| {
                let wanted = quoted(wanted);
                Problem::invalid(format!(
                    "it names {wanted}, which cannot be kept beside it: export it again as one .glb"
                ))
            })?;
            if !side_files.iter().any(|(held, _)| *held == path) {
                side_files.push((path, find(wanted, own_path, sent)?.1.clone()));
            }
        }
        if side_files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MOST_SENT_BYTES {
            return Err(Problem::limit("it names one file under many paths: export it again as one .glb"));
        }
        gltf.mesh(&|wanted| Ok(find(wanted, own_path, sent)?.1.to_vec()), false)?;
        let stem = file_name(own_path).rsplit_once('.').map_or("", |(stem, _)| stem);
        Ok(Self { name: plain_name(name.unwrap_or(stem)), bytes: bytes.clone(), folder, side_files })
    }

    /// Each of its files with its path, were it called this. The model's own comes first.
    pub fn files_as(&self, name: &str) -> Vec<(String, &[u8])> {
        let own = format!("{name}.{}", if self.bytes.starts_with(b"glTF") { "glb" } else { "gltf" });
        let own = if self.side_files.is_empty() { own } else { format!("{name}/{}{own}", self.folder) };
        let side_files = self.side_files.iter().map(|(path, bytes)| (format!("{name}/{path}"), &**bytes));
        [(own, &*self.bytes)].into_iter().chain(side_files).collect()
    }
}

/// Gzip of the number of points, each point's x, y and z, and then three indices for each triangle: little-endian u32
/// and f32. Points that differed only in their normals or colours are one.
pub fn packed_triangles(mesh: &Mesh) -> Vec<u8> {
    let (mut numbers, mut words) = (HashMap::new(), vec![0_u32]);
    let mut number = |point: &[f32; 3]| {
        let (bits, next) = (point.map(f32::to_bits), numbers.len() as u32);
        *numbers.entry(bits).or_insert_with(|| {
            words.extend(bits);
            next
        })
    };
    let renumbered: Vec<u32> = mesh.points.iter().map(&mut number).collect();
    words[0] = numbers.len() as u32;
    words.extend(mesh.triangles.as_flattened().iter().map(|&corner| renumbered[corner as usize]));
    let (bytes, mut packed) = (
        Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)),
        GzEncoder::new(Vec::new(), Compression::new(4)),
    );
    packed.write_all(&bytes).and_then(|()| packed.finish()).expect("memory takes every write")
}

/// The file at the path that a model names, or else the only one of that name, since a drop may lose its folders.
fn find<'a>(wanted: &str, model: &str, sent: &'a [Sent]) -> Result<&'a Sent, Problem> {
    let path = side_path(model, wanted);
    let alike: Vec<&Sent> =
        sent.iter().filter(|(name, _)| file_name(name).eq_ignore_ascii_case(file_name(wanted))).collect();
    let exact = alike.iter().find(|(name, _)| Some(&**name) == path.as_deref() || name == wanted);
    match (exact, &alike[..]) {
        (Some(file), _) | (None, [file]) => Ok(file),
        (None, []) => Err(Problem::invalid(format!("it needs {}: add the two together", escaped(wanted)))),
        (None, _) => Err(Problem::invalid(format!(
            "several files could be its {}: add one model at a time",
            escaped(wanted)
        ))),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Letters, digits, hyphens and underscores.
fn plain_name(name: &str) -> String {
    let words = name.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    if name.is_empty() { "model".into() } else { name }
}
