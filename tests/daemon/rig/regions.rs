//! A map's region files, read as the documentation describes them.

use std::fs;

use serde_json::{Value, json};

use super::{Game, mirror::samples, values};

/// The middle of a map that has a quarter in each of four regions.
pub const CORNER: i32 = 128;

impl Game {
    /// As [`Self::flat`], with its middle at [`CORNER`] and its grids in region files.
    pub fn across_regions() -> Self {
        let game = Self::with_field(&format!(
            "{{\n    \"size\": 64,\n    \"center\": [{CORNER}, {CORNER}],\n    \"sea\": 0,\n    \"regionFiles\": true\n}}\n"
        ));
        game.put("src/maps/field.regions/index.txt", "# z0\n\n\n# z1\n\n\nend\n");
        game.put(
            "src/maps/field.regions/.gitattributes",
            "*.json merge=spawnite diff=spawnite\nindex.txt merge=spawnite diff=spawnite\n",
        );
        game
    }

    pub fn region_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(&format!("src/maps/field.regions/{name}.json"))).unwrap()
    }

    /// The JSON of `field` with the rows of any region files in it, as [`by_name`] gives it.
    pub fn assembled(&self) -> Value {
        let mut map = by_name(self.json("field"));
        if map.as_object_mut().unwrap().shift_remove("regionFiles") != Some(json!(true)) {
            return map;
        }
        let read = |name: &str| serde_json::from_str::<Value>(&self.region_text(name)).unwrap();
        let size = map["size"].as_i64().unwrap();
        let index = fs::read_to_string(self.path("src/maps/field.regions/index.txt")).unwrap();
        let edge = [0, 1].map(|axis| map["center"][axis].as_i64().unwrap_or(0) - size / 2);
        for region in index
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.strip_suffix(".json"))
            .map(read)
        {
            let [left, top] = [0, 1].map(|axis| region["corner"][axis].as_i64().unwrap() - edge[axis]);
            let names =
                Vec::from_iter(region["palette"].as_object().into_iter().flatten().map(|it| json!(it.0)));
            for (pointer, rows) in region.as_object().unwrap().iter().filter(|(key, _)| key.starts_with('/'))
            {
                let side = size as usize + usize::from(pointer.ends_with("/height"));
                let grid = pointer.split('/').skip(1).fold(&mut map, |owner, key| &mut owner[key]);
                if grid.is_null() {
                    *grid = json!(vec![vec!["."; side].join(" "); side]);
                }
                for (row, text) in
                    (top..).zip(rows.as_object().unwrap().values()).filter(|(_, text)| *text != ".*256")
                {
                    let mut line = Vec::from_iter(samples(&grid[row as usize]).into_iter().map(String::from));
                    for (column, sample) in (left..).zip(samples(text)).filter(|(_, it)| *it != ".") {
                        line[column as usize] = named(pointer, sample, &names).into();
                    }
                    grid[row as usize] = line.join(" ").into();
                }
            }
        }
        map
    }
}

fn named<'a>(grid: &str, sample: &'a str, palette: &'a [Value]) -> &'a str {
    let slot = sample.parse::<usize>().ok().filter(|_| grid.ends_with("paint") || grid.ends_with("overlay"));
    slot.map_or(sample, |slot| palette[slot].as_str().unwrap())
}

/// A map's values with its paint as names, and so with no palette.
pub fn by_name(map: Value) -> Value {
    fn rename(owner: &mut Value, palette: &[Value]) {
        for (key, value) in owner.as_object_mut().into_iter().flatten() {
            for row in
                value.as_array_mut().into_iter().flatten().filter(|_| key == "paint" || key == "overlay")
            {
                *row = Vec::from_iter(samples(row).into_iter().map(|it| named(key, it, palette)))
                    .join(" ")
                    .into();
            }
            rename(value, palette);
        }
    }
    let mut map = values(map);
    if let Some(block) = map.get_mut("terrain") {
        let palette = block.as_object_mut().unwrap().shift_remove("palette").unwrap_or(json!([]));
        rename(block, palette.as_array().unwrap());
    }
    map
}
