use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Daemon;

/// A client's copy of the ground's materials, scatter and props.
#[derive(Clone, Default, PartialEq)]
pub struct Surface {
    pub materials: Value,
    pub kinds: Value,
    pub props: Value,
    /// By level, row and column: material, overlay, blend and cover.
    pub cells: BTreeMap<(u8, u16, u16), [u8; 4]>,
    /// By level and the tile's row and column: x, y, z, yaw and scale, and the kind.
    pub tiles: BTreeMap<(u8, u16, u16), Vec<Plant>>,
    size: f64,
    cell: f64,
}

type Plant = ([f32; 5], usize);

impl Surface {
    pub fn take_text(&mut self, frame: &Value) {
        match frame["type"].as_str().unwrap() {
            "ground-grid" => {
                let [size, cell] = ["size", "cell"].map(|key| frame[key].as_f64().unwrap());
                *self = Self { size, cell, ..Self::default() };
            }
            "ground-materials" => self.materials = frame["materials"].clone(),
            "ground-kinds" => self.kinds = frame["kinds"].clone(),
            "ground-props" => self.props = frame["props"].clone(),
            _ => {}
        }
    }

    pub fn take_binary(&mut self, bytes: &[u8]) {
        let [left, top, width, height] =
            [4, 6, 8, 10].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let (level, (words, rest)) = (bytes[1], bytes[12..].as_chunks::<4>());
        assert!(rest.is_empty());
        if bytes[0] == 2 {
            assert!(self.materials.is_array() && words.len() == usize::from(width) * usize::from(height));
            let cells =
                (top..top + height).flat_map(|row| (left..left + width).map(move |it| (level, row, it)));
            self.cells.extend(cells.zip(words.iter().copied()));
        } else {
            assert!(bytes[0] == 3 && self.kinds.is_array());
            let plant = |words: &[[u8; 4]]| {
                (
                    std::array::from_fn(|at| f32::from_le_bytes(words[at])),
                    usize::from(u16::from_le_bytes([words[5][0], words[5][1]])),
                )
            };
            self.tiles.insert((level, top, left), words.chunks(6).map(plant).collect());
        }
    }

    /// Holds all of it against the reads of `field`. The whole map was asked for, at this level alone.
    #[track_caller]
    pub fn assert_is_what_the_reads_say(&self, daemon: &Daemon, level: u8, when: &str) {
        assert_eq!(self.materials, daemon.read("materials")["materials"], "{when}");
        assert_eq!(self.props, daemon.read("props")["props"], "{when}");

        let side = ((self.size / self.cell) as usize).div_ceil(1 << level);
        assert_eq!(self.cells.len(), side * side, "{when}");
        let centre = |sample: u16| (f64::from(sample << level) + 0.5) * self.cell - self.size / 2.0;
        let spots: Vec<_> =
            self.cells.keys().map(|&(_, row, column)| [centre(column), centre(row)]).collect();
        let samples = daemon.post("/maps/field/query", json!({ "points": spots })).ok();
        for (&[material, overlay, blend, cover], it) in
            self.cells.values().zip(samples["points"].as_array().unwrap())
        {
            let name = |index: u8| &self.materials[usize::from(index)]["name"];
            let [blend, cover] = [blend, cover].map(|hundredths| f64::from(hundredths) / 100.0);
            let read_overlay = if it["overlay"].is_null() { &it["material"] } else { &it["overlay"] };
            assert!(
                *name(material) == it["material"]
                    && name(overlay) == read_overlay
                    && it["blend"] == blend
                    && if it["hole"] == true { cover == 2.55 } else { it["cover"] == cover },
                "{when}: sent {} with {} at {blend} and cover {cover}, for {it}",
                name(material),
                name(overlay),
            );
        }

        let listed = daemon.read(if level == 0 { "scatter" } else { "scatter?family=tree,rock" });
        let listed = listed["instances"].as_array().unwrap().iter().map(|it| {
            let numbers = [&it["spot"][0], &it["y"], &it["spot"][1], &it["yaw"], &it["scale"]];
            (numbers.map(|number| number.as_f64().unwrap() as f32), &it["kind"], &it["family"])
        });
        let mut sent: Vec<_> = self.tiles.values().flatten().collect();
        sent.sort_by(|(one, _), (other, _)| one[2].total_cmp(&other[2]).then(one[0].total_cmp(&other[0])));
        let sent = sent
            .iter()
            .map(|&&(numbers, kind)| (numbers, &self.kinds[kind]["name"], &self.kinds[kind]["family"]));
        let (sent, listed) = (Vec::from_iter(sent), Vec::from_iter(listed));
        let unlike = sent.iter().zip(&listed).find(|(sent, listed)| sent != listed);
        assert_eq!((sent.len(), unlike), (listed.len(), None), "{when}: the scatter sent, and that listed");
    }
}
