//! Files in and out: import, export and the build.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use spawnite_protocol::{
    Size,
    discovery::MAPS_FOLDER,
    exchange::{
        BuildAnswer, ExportFormat, ExportOptions, ImportAnswer, ImportOptions, ImportedFile, Preset, Sidecar,
    },
    fields::{Field, fields_of, schema_of},
    json::Object,
    limits, query,
    text::to_utf8,
    wording::{name_of, number},
};
use spawnite_system::held;
use tempfile::NamedTempFile;

use super::{Report, answered, argument, encode, map_path, upload};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::{Failure, Outcome},
};

/// What [`import`] takes beside the options of any edit.
pub fn import_fields() -> Vec<Field> {
    fields_of::<ImportOptions>().into_iter().filter(|field| field.name != "name").collect()
}

/// Sends files with their side-cars and options. What those leave out comes from the sidecar of one of our exports.
pub fn import(daemon: &Daemon, map: &str, paths: &[PathBuf], mut options: Object) -> Outcome<Report> {
    let (files, game) = (upload::with_sidecars(paths), daemon.local_game());
    if let [path] = paths
        && let Ok(bytes) = fs::read(sidecar_path(path))
        && let Ok(sidecar) = serde_json::from_slice(&to_utf8(&bytes))
    {
        let is_new = daemon
            .connection
            .download(&map_path(map, "/layers"))
            .is_err_and(|failure| failure.is("unknown-map"));
        take_from_sidecar(&sidecar, is_new, &mut options);
    }
    let is_dry = options.get("dryRun") == Some(&json!(true));
    let send = |connection: &Connection, options: Object| {
        let mut form = upload::Form::new(&files, game.as_deref())?;
        connection.upload(&with_query(map_path(map, "/import"), &options), &form.content_type(), &mut form)
    };
    let Reply::<ImportAnswer> { value, json } = daemon.write_by(options, send)?;
    let mut report = answered(Reply { value: value.edit, json }, is_dry, None);
    if value.created {
        let (verb, size, cell) = (if is_dry { "would add" } else { "added" }, value.size, number(value.cell));
        let size = if size.is_square() {
            number(size.width)
        } else {
            format!("{} × {}", number(size.width), number(size.depth))
        };
        report.text =
            format!("{verb} src/maps/{map}.json: {size} m across in {cell} m cells\n{}", report.text);
    }
    report.text.extend(describe_survey(&value.file));
    report.text.extend(
        value
            .file
            .stored_as
            .filter(|_| !is_dry)
            .map(|name| format!("\nthe image is kept as src/maps/{name}: commit it with the map")),
    );
    Ok(report)
}

/// A line for the ground's size and units, and one for each conversion.
fn describe_survey(file: &ImportedFile) -> Vec<String> {
    let ground = file.ground_size.zip(file.ground_unit.as_ref()).map(|([east, south], unit)| {
        let heights =
            file.height_unit.as_ref().map_or(String::new(), |unit| format!(" and heights in {unit}"));
        format!(
            "\nthe ground is {} m wide and {} m deep, from coordinates in {unit}{heights}",
            number(east),
            number(south)
        )
    });
    ground.into_iter().chain(file.conversions.iter().map(|it| format!("\n  {}", it.text))).collect()
}

fn take_from_sidecar(sidecar: &Sidecar, is_new: bool, options: &mut Object) {
    let Some(image) = &sidecar.image else { return };
    let has_any = |keys: [&str; 2]| keys.iter().any(|key| options.contains_key(*key));
    let is_levels = matches!(sidecar.format, ExportFormat::R16 | ExportFormat::Png16);
    let mut known = vec![("byteOrder", json!(image.byte_order)), ("flip", json!(image.flip))];
    if matches!(sidecar.format, ExportFormat::R16 | ExportFormat::R32) {
        known.push(("width", json!(image.width)));
    }
    if is_levels && !has_any(["min", "max"]) {
        known.extend([("min", json!(image.min)), ("max", json!(image.max))]);
    }
    if is_new && !has_any(["size", "cell"]) {
        known.extend(match image.cell_depth {
            None => vec![("cell", json!(image.cell))],
            Some(depth) => {
                let cell = square_cell(sidecar.size, image.cell.min(depth));
                vec![("size", json!([sidecar.size.width, sidecar.size.depth])), ("cell", json!(cell))]
            }
        });
    }
    for (key, value) in known.into_iter().filter(|(_, value)| !value.is_null()) {
        options.entry(key).or_insert(value);
    }
}

/// The cell nearest to `wanted` that divides both sides. The exported map's own cell is one that does.
fn square_cell(size: Size, wanted: f64) -> Option<f64> {
    let cells = (1..=limits::SIDE_AT_ONCE).map(|count| size.longer() / count as f64);
    let divides = |cell: &f64| (size.shorter() / cell - (size.shorter() / cell).round()).abs() < 1e-7;
    cells.filter(divides).min_by(|one, other| (one - wanted).abs().total_cmp(&(other - wanted).abs()))
}

/// What [`export`] takes.
pub fn export_fields() -> Vec<Field> {
    let mut schema = schema_of::<ExportFormat>();
    schema.insert(
        "description".into(),
        "Left out, by the file's extension. splat and control have to be named.".into(),
    );
    let options = fields_of::<ExportOptions>()
        .into_iter()
        .filter(|field| !["page", "revision"].contains(&&*field.name));
    [Field { name: "format".into(), required: false, schema }].into_iter().chain(options).collect()
}

/// The format that some options name, or else a file's extension.
pub fn export_format(path: &Path, options: &Object) -> Outcome<ExportFormat> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_name = name.rsplit_once('.').and_then(|(_, extension)| ExportFormat::of_extension(extension));
    let doubles = [(".splat.png", ExportFormat::Splat), (".control.exr", ExportFormat::Control)];
    let by_name = doubles.iter().find(|it| name.ends_with(it.0)).map(|it| it.1).or(by_name);
    argument(options, "format")?.or(by_name).ok_or_else(|| {
        Failure::usage("the file's extension chooses the format: end it in .png, .r16, .raw, .r32, .exr, .tif, .splat.png, .control.exr, .glb or .json".into())
    })
}

/// Writes a map's file or files, and a sidecar where they need one. All are written, or none.
pub fn export(
    daemon: &Connection,
    map: &str,
    path: &Path,
    mut options: Object,
    force: bool,
) -> Outcome<Report> {
    let format = export_format(path, &options)?;
    options.shift_remove("format");
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
    if folder.is_some_and(|folder| folder.ends_with(MAPS_FOLDER)) {
        return Err(Failure::usage(format!(
            "an export cannot go into {MAPS_FOLDER}, where each JSON file is a map: name another folder"
        )));
    }
    let route = map_path(map, &format!("/export/{}", name_of(&format)));
    let Reply::<Sidecar> { value: sidecar, json } =
        daemon.get(&with_query(format!("{route}/sidecar"), &options))?;
    let needs_sidecar = (sidecar.preset.is_some() && sidecar.image.is_some())
        || sidecar.image.as_ref().is_some_and(|image| image.cell != 1.0)
        || (format == ExportFormat::R32 && !sidecar.size.is_square())
        || matches!(format, ExportFormat::R16 | ExportFormat::Png16 | ExportFormat::Splat);
    let (pages, beside) = (page_paths(path, &sidecar), needs_sidecar.then(|| sidecar_path(path)));
    pages.iter().chain(&beside).try_for_each(|path| Staged::check_free(path, force))?;
    // The files must be of the ground that the sidecar tells of.
    options.extend(needs_sidecar.then(|| ("revision".to_owned(), json!(sidecar.revision))));
    if let (Some(image), ExportFormat::R16 | ExportFormat::Png16) = (&sidecar.image, format) {
        options.extend([("min".to_owned(), json!(image.min)), ("max".to_owned(), json!(image.max))]);
    }
    let mut staged = Vec::new();
    for (page, path) in pages.iter().enumerate() {
        options.insert("page".into(), json!(page + 1));
        staged.push(Staged::new(path, daemon.download(&with_query(route.clone(), &options))?)?);
    }
    let bytes: u64 = staged.iter().map(|file| file.bytes).sum();
    staged.extend(
        beside
            .iter()
            .map(|path| Staged::new(path, format!("{:#}\n", json!(sidecar)).as_bytes()))
            .collect::<Outcome<Vec<_>>>()?,
    );
    staged.into_iter().try_for_each(|file| file.place(force))?;

    let mut answer: Value = serde_json::from_str(&json).unwrap_or_default();
    let files: Vec<String> = pages.iter().chain(&beside).map(|path| path.display().to_string()).collect();
    (answer["file"], answer["files"], answer["bytes"]) = (json!(files[0]), json!(files), json!(bytes));
    answer["side"] = answer["width"].clone();
    Ok(Report {
        notices: sidecar.warnings.clone(),
        ..Report::new(describe_export(&sidecar, &files, needs_sidecar), answer.to_string())
    })
}

fn describe_export(sidecar: &Sidecar, files: &[String], has_sidecar: bool) -> String {
    let mut lines = match sidecar.pages.len() {
        0 => vec![format!("wrote {}: {}", files[0], sidecar.text)],
        _ => vec![format!("wrote {}", sidecar.text)],
    };
    lines.extend(
        files
            .iter()
            .zip(&sidecar.pages)
            .map(|(file, materials)| format!("  {file}: {}", materials.join(", "))),
    );
    lines.extend(files.last().filter(|_| has_sidecar).map(|file| format!("its sidecar is {file}")));
    lines.extend(sidecar.preset.filter(|_| !sidecar.settings.is_empty()).map(|preset| {
        match (preset, sidecar.pages.is_empty()) {
            (Preset::Unity, true) => "in Unity, under Terrain Settings, Import Raw:",
            (Preset::Unity, false) => "in Unity, for the terrain and these textures:",
            (Preset::Unreal, _) => "in Unreal, under Landscape, New, Import from File:",
            (Preset::Godot, _) => "in Godot, in Terrain3D's importer:",
        }
        .into()
    }));
    let widest =
        sidecar.settings.iter().map(|setting| setting.name.chars().count()).max().unwrap_or_default();
    lines.extend(
        sidecar.settings.iter().map(|setting| format!("  {:widest$}  {}", setting.name, setting.value)),
    );
    lines.join("\n")
}

/// `ground.png`, `ground-2.png` and so on, with a double extension kept whole.
fn page_paths(first: &Path, sidecar: &Sidecar) -> Vec<PathBuf> {
    let name = first.file_name().unwrap_or_default().to_string_lossy();
    let (stem, ending) = name.split_at(name.rfind(".splat.").or(name.rfind('.')).unwrap_or(name.len()));
    let later = (2..=sidecar.pages.len()).map(|page| first.with_file_name(format!("{stem}-{page}{ending}")));
    [first.to_owned()].into_iter().chain(later).collect()
}

/// `ground.png.json`, so that `ground.json` stays free.
fn sidecar_path(path: &Path) -> PathBuf {
    path.with_added_extension("json")
}

/// A file that is written and not yet in place, so that an export that breaks off harms no earlier one.
pub struct Staged<'a> {
    shown: &'a Path,
    target: PathBuf,
    file: NamedTempFile,
    bytes: u64,
}

impl<'a> Staged<'a> {
    pub fn check_free(path: &Path, replace: bool) -> Outcome<()> {
        if !replace && path.symlink_metadata().is_ok() {
            let shown = path.display();
            return Err(Failure::file(format!(
                "{shown} exists: add --force to replace it, or name another file"
            )));
        }
        Ok(())
    }

    pub fn new(shown: &'a Path, mut contents: impl Read) -> Outcome<Self> {
        let mut stage = || {
            let target = shown.canonicalize().or_else(|_| std::path::absolute(shown))?;
            // Opened by hand for the usual permissions: a temporary file's own are private.
            let mut file = tempfile::Builder::new()
                .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
            let bytes = io::copy(&mut contents, &mut file)?;
            Ok(Self { shown, target, file, bytes })
        };
        stage().map_err(|error| unwritten(shown, &error))
    }

    pub fn place(self, replace: bool) -> Outcome<()> {
        let placed = match replace {
            true => held::rename(&self.file.into_temp_path(), &self.target),
            false => self.file.persist_noclobber(&self.target).map(drop).map_err(io::Error::from),
        };
        placed.map_err(|error| unwritten(self.shown, &error))
    }
}

fn unwritten(path: &Path, error: &io::Error) -> Failure {
    let shown = path.display();
    Failure::file(match error.kind() {
        io::ErrorKind::NotFound => format!("the folder of {shown} does not exist: make it first"),
        _ if held::is_held(error) => format!(
            "{shown} was not written ({error}): close the program that has it open, or make it writable"
        ),
        _ => format!("{shown} was not written ({error}): check that its folder can be written and has room"),
    })
}

/// `out` is a folder inside the game, from its root.
pub fn build(daemon: &Connection, out: Option<&str>, dry_run: bool) -> Outcome<Report> {
    let mut request = Object::from_iter(out.map(|out| ("out".to_owned(), out.into())));
    request.extend(dry_run.then(|| ("dryRun".to_owned(), true.into())));
    let Reply::<BuildAnswer> { value, json } = daemon.post("/build", request)?;
    Ok(Report { notices: value.warnings, ..Report::new(value.text, json) })
}

pub(super) fn with_query(path: String, fields: &Object) -> String {
    let pairs: Vec<String> = fields
        .iter()
        .map(|(name, value)| format!("{}={}", encode(name), encode(&query::text(value))))
        .collect();
    if pairs.is_empty() { path } else { format!("{path}?{}", pairs.join("&")) }
}
