//! A map as the files that engines and other programs take.

mod axes;
mod engine_objects;
mod heights;
mod objects;
mod presets;
mod splat;
mod terrain3d;

use axes::Axes;
use heights::HeightImage;
use spawnite_protocol::{
    NoticeCode, Problem, RemedyAction,
    exchange::{ExportFormat, ExportOptions, Preset, Sidecar},
    limits,
    surface::Source,
    wording::name_of,
};
use splat::SplatMaps;
use terrain3d::ControlMap;

use crate::{Compiler, Map, PublicFiles, document::Channel, gltf};

/// A file, in pieces to be sent one after another. They may be made as they are asked for.
pub struct ExportedFile {
    /// None where only making all of it would tell.
    pub length: Option<usize>,
    pub pieces: Box<dyn Iterator<Item = std::sync::Arc<[u8]>> + Send>,
}

impl From<Vec<u8>> for ExportedFile {
    fn from(bytes: Vec<u8>) -> Self {
        Self { length: Some(bytes.len()), pieces: Box::new(std::iter::once(bytes.into())) }
    }
}

/// A map with a way to write it that suits it.
pub struct Export<'a> {
    map: &'a Map,
    format: ExportFormat,
    options: &'a ExportOptions,
    files: PublicFiles<'a>,
}

impl<'a> Export<'a> {
    pub fn new(map: &'a Map, format: ExportFormat, options: &'a ExportOptions) -> Result<Self, Problem> {
        map.grid_mismatch().map_or(Ok(()), Err)?;
        options.preset.map_or(Ok(()), |preset| presets::check_format(preset, format))?;
        let is_levels = matches!(format, ExportFormat::R16 | ExportFormat::Png16);
        if !is_levels && (options.min.is_some() || options.max.is_some()) {
            let format = name_of(&format);
            return Err(Problem::invalid(format!(
                "min and max are for 16-bit heights, and this is {format}: leave them out"
            )));
        }
        if format != ExportFormat::Splat && options.page.is_some_and(|page| page > 1) {
            return Err(Problem::invalid("only splat maps come in pages: leave page out"));
        }
        if format != ExportFormat::Glb && (options.instanced == Some(true) || options.texels.is_some()) {
            let format = name_of(&format);
            return Err(Problem::invalid(format!(
                "instanced and texels are for glb, and this is {format}: leave them out"
            )));
        }
        if matches!(format, ExportFormat::Glb | ExportFormat::Objects)
            && map.grid_spec().cell_count().longer() > limits::GLTF_CELLS
        {
            return Err(Problem::limit(format!(
                "{} is written for maps of up to {} cells a side",
                name_of(&format),
                limits::GLTF_CELLS
            ))
            .remedy(RemedyAction::Build, "build the maps, or export the heights of one up to 8192"));
        }
        map.grid_spec()
            .points()
            .whole()
            .check_cost("this export", "build the maps with an area to publish, or export a cropped copy")?;
        Ok(Self { map, format, options, files: &|_| None })
    }

    /// With the game's files, from which a glTF's ground takes its materials' own textures.
    #[must_use]
    pub fn with_files(self, files: PublicFiles<'a>) -> Self {
        Self { files, ..self }
    }

    /// Only glTF uses the compiler.
    pub fn file(&self, compiler: &mut Compiler) -> Result<ExportedFile, Problem> {
        match self.format {
            ExportFormat::Splat => {
                Ok(SplatMaps::new(self.map, self.options.preset).page(self.options.page.unwrap_or(1))?.into())
            }
            ExportFormat::Control => Ok(ControlMap::new(self.map).file()?.into()),
            ExportFormat::Objects => Ok(objects::file(self.map, Axes::of(self.options.preset))),
            ExportFormat::Glb => {
                let (length, pieces) = compiler.stream(self.map, self.options, self.files)?;
                Ok(ExportedFile { length: Some(length), pieces: Box::new(pieces) })
            }
            format => HeightImage::new(self.map, format, self.options).file(),
        }
    }

    pub fn sidecar(&self, Source { map, revision, warnings }: Source) -> Result<Sidecar, Problem> {
        let mut sidecar = Sidecar {
            map,
            revision,
            format: self.format,
            preset: self.options.preset.or((self.format == ExportFormat::Control).then_some(Preset::Godot)),
            extension: presets::extension(self.options.preset, self.format).into(),
            size: self.map.grid_spec().size(),
            center: self.map.grid_spec().center(),
            image: None,
            pages: Vec::new(),
            materials: Vec::new(),
            settings: Vec::new(),
            text: String::new(),
            warnings,
        };
        match self.format {
            ExportFormat::Splat => SplatMaps::new(self.map, self.options.preset).describe(&mut sidecar),
            ExportFormat::Control => ControlMap::new(self.map).describe(&mut sidecar),
            ExportFormat::Objects => {
                let axes = Axes::of(self.options.preset)
                    .map_or("in metres, with x east, y up and z south", Axes::to_text);
                sidecar.text = format!("the scatter, props, regions, paths, features and waters, {axes}");
            }
            ExportFormat::Glb => gltf::describe(self.map, self.options, self.files, &mut sidecar)?,
            format => {
                HeightImage::new(self.map, format, self.options).describe(&mut sidecar)?;
                let has_holes = self.map.grid(Channel::Holes).is_some();
                sidecar.warnings.extend(has_holes.then(|| {
                    NoticeCode::HolesLeftOut
                        .notice("a heightmap has no holes, so the map's are left out")
                        .set(
                            "format",
                            if self.options.preset == Some(Preset::Godot) {
                                "control keeps them"
                            } else {
                                "glb keeps them"
                            },
                        )
                }));
            }
        }
        Ok(sidecar)
    }
}
