//! The tools that read and write files. An agent may name only those inside the game.

use std::{fs, path::Path};

use spawnite_protocol::{
    Problem,
    discovery::MAPS_FOLDER,
    exchange::ExportFormat,
    fields::{Field, schema_of},
    wording::name_of,
};

use super::{Call, Tool, editing::option_fields, game_file::GameFile, required, switch, text, viewing};
use crate::{
    failure::Outcome,
    local_file::io_failure,
    requests::{Report, exchange, models},
};

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "Make a heightmap in the game a map's base, or paint from a colour or splat image. A survey keeps its \
            true size unless given size; tiles join it; crop is [column,row,width,height]. min and max are black and \
            white's heights. baked ignores regions and paths.",
        fields: || {
            [
                required(text("file")),
                Field { schema: schema_of::<Vec<String>>(), ..text("tiles") },
                text("map"),
            ]
            .into_iter()
            .chain(exchange::import_fields())
            .chain(option_fields())
            .collect()
        },
        ..Tool::changes("import_map", "Import a heightmap", import)
    },
    Tool {
        description: "Copy a .glb or .gltf in the game to public/models, for props.",
        fields: || vec![required(text("file")), text("name")],
        ..Tool::adds("add_model", "Add a model", add_model)
    },
    Tool {
        description: "Write a file in the game, by its extension: heights (.png .r16 .r32 .exr .tif), materials \
            (.splat.png, or .control.exr for Terrain3D), the level (.glb), or scatter and props (.json). force replaces one.",
        fields: || {
            viewing([vec![required(text("file")), switch("force")], exchange::export_fields()].concat())
        },
        ..Tool::changes("export_map", "Export a map", export)
    },
    Tool {
        description: "Publish all maps for the game to load, in the folder out (=public/terrain). dryRun gives the cost.",
        fields: || vec![text("out"), switch("dryRun")],
        ..Tool::changes("build_maps", "Publish the maps", |mut call| {
            let out = call.take::<String>("out")?;
            let dry_run = call.take("dryRun")?.unwrap_or(false);
            exchange::build(&call.daemon.connection, out.as_deref(), dry_run)
        })
    },
];

fn import(mut call: Call) -> Outcome<Report> {
    let (file, map) = (GameFile::named_in(&mut call)?, call.take_map()?);
    let tiles = call.take::<Vec<String>>("tiles")?.unwrap_or_default();
    let tiles = tiles.iter().map(|name| Ok(GameFile::new(file.game.clone(), name)?.path()));
    let paths = [Ok(file.path())].into_iter().chain(tiles).collect::<Outcome<Vec<_>>>()?;
    let options = call.take_with_actor();
    file.with_mcp_wording(exchange::import(&call.daemon, &map, &paths, options))
}

fn add_model(mut call: Call) -> Outcome<Report> {
    let (file, name) = (GameFile::named_in(&mut call)?, call.take::<String>("name")?);
    let side_files = models::side_files(&file.path());
    for (_, path) in &side_files {
        GameFile::new(file.game.clone(), &path.to_string_lossy())?;
    }
    file.with_mcp_wording(models::add(&call.daemon, &file.path(), side_files, name.as_deref()))
}

fn export(mut call: Call) -> Outcome<Report> {
    let (file, force) = (GameFile::named_in(&mut call)?, call.take("force")?.unwrap_or(false));
    let (path, format) = (file.path(), exchange::export_format(&file.inside, &call.arguments)?);
    // So that no export lands on the game's code, or on a map.
    let by_name = path.extension().and_then(|it| ExportFormat::of_extension(it.to_str()?));
    if by_name.map(ExportFormat::extension) != Some(format.extension()) {
        let (name, extension) = (name_of(&format), format.extension());
        return Err(Problem::invalid(format!("a file of {name} ends in .{extension}: name it so")).into());
    }
    if Path::new(&file.inside.to_string_lossy().to_lowercase()).starts_with(MAPS_FOLDER) {
        return Err(Problem::invalid(format!("{MAPS_FOLDER} is for maps: export to another folder")).into());
    }
    let outcome = call.view(|daemon, map, options| {
        let folder = path.parent().unwrap_or(&file.game);
        fs::create_dir_all(folder).map_err(|error| io_failure(folder, &error))?;
        exchange::export(daemon, map, &path, options, force)
    });
    file.with_mcp_wording(outcome)
}
