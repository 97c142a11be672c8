//! Routes against a slow definition: the shortest chain of straight legs between any of the grid's points.

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::questions::Cause;
use spawnite_terrain::Map;

use crate::{random::for_all, routes::route, support::*};

/// The yard runs this far each way from the centre, where four tiles meet. All else is cut out.
const HALF: i32 = 9;

type Spot = [f64; 2];

struct Yard {
    heights: Vec<Vec<f64>>,
    /// Rectangles whose insides no walk enters.
    walls: Vec<[Spot; 2]>,
}

impl Yard {
    fn of(map: &Map, max_slope: f64, wade: f64) -> Self {
        let is_blocked = |x: i32, z: i32| {
            let centre = sample(map, f64::from(x) + 0.5, f64::from(z) + 0.5);
            let corner = |(east, south): (i32, i32)| {
                let at = |east, south| height(map, x + east, z + south);
                (at(east, south) - at(1 - east, south)).hypot(at(east, south) - at(east, 1 - south))
            };
            let is_steep = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(corner)
                .iter()
                .any(|it| *it > max_slope.to_radians().tan() + 1e-9);
            let corners =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| height(map, x + east, z + south));
            centre.hole || is_steep || map.sea().metres() - corners.iter().sum::<f64>() / 4.0 > wade + 1e-9
        };
        let span = || -HALF - 1..=HALF + 1;
        let blocked: Vec<Vec<bool>> = span().map(|x| span().map(|z| is_blocked(x, z)).collect()).collect();
        let mut walls = Vec::new();
        for (column, row) in
            (0..blocked.len() - 1).flat_map(|column| (0..blocked.len() - 1).map(move |row| (column, row)))
        {
            let [x, z] = [column, row].map(|index| f64::from(index as i32 - HALF - 1));
            let [own, east, south, far] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(a, b)| blocked[column + a][row + b]);
            walls.extend(own.then_some([[x, z], [x + 1.0 + f64::from(east), z + 1.0]]));
            walls.extend((own && south).then_some([[x, z], [x + 1.0, z + 2.0]]));
            walls.extend(
                (own == far && east == south && own != east)
                    .then_some([[x + 0.9999, z + 0.9999], [x + 1.0001, z + 1.0001]]),
            );
        }
        Self { heights: span().map(|x| span().map(|z| height(map, x, z)).collect()).collect(), walls }
    }

    fn is_clear(&self, from: Spot, to: Spot) -> bool {
        !self.walls.iter().any(|[min, max]| {
            let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
            for axis in 0..2 {
                let shares = [min[axis] + 1e-6, max[axis] - 1e-6]
                    .map(|it| (it - from[axis]) / (to[axis] - from[axis]));
                (enter, leave) = (enter.max(shares[0].min(shares[1])), leave.min(shares[0].max(shares[1])));
            }
            enter < leave
        })
    }

    fn height(&self, spot: Spot) -> f64 {
        let [x, z] = spot.map(|it| it + f64::from(HALF + 1));
        let row = |z: usize| {
            self.heights[x as usize][z] * (1.0 - x.fract()) + self.heights[x as usize + 1][z] * x.fract()
        };
        row(z as usize) * (1.0 - z.fract()) + row(z as usize + 1) * z.fract()
    }

    fn length(&self, from: Spot, to: Spot) -> f64 {
        let level = (to[0] - from[0]).hypot(to[1] - from[1]);
        let steps = (4.0 * level).ceil().max(1.0);
        let at = |step: u32| {
            self.height([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps))
        };
        (0..steps as u32).map(|step| (at(step + 1) - at(step)).hypot(level / steps)).sum()
    }

    fn shortest(&self, from: Spot, to: Spot) -> Option<f64> {
        let points = (-HALF..=HALF).flat_map(|x| (-HALF..=HALF).map(move |z| [x, z].map(f64::from)));
        let mut open: Vec<(Spot, f64)> =
            points.chain([to]).map(|it| (it, f64::INFINITY)).chain([(from, 0.0)]).collect();
        loop {
            let next = (0..open.len()).min_by(|&one, &other| open[one].1.total_cmp(&open[other].1))?;
            let (here, walked) = Some(open.swap_remove(next)).filter(|it| it.1.is_finite())?;
            if here == to {
                return Some(walked);
            }
            for (there, best) in &mut open {
                if walked + (there[0] - here[0]).hypot(there[1] - here[1]) < *best
                    && self.is_clear(here, *there)
                {
                    *best = best.min(walked + self.length(here, *there));
                }
            }
        }
    }
}

fn spot() -> impl Strategy<Value = Spot> {
    // Never on a line of the grid, where a spot belongs to two cells.
    let coordinate = || (-HALF..HALF, 1..100).prop_map(|(cell, part)| f64::from(cell * 100 + part) / 100.0);
    [coordinate(), coordinate()]
}

fn obstacle() -> impl Strategy<Value = Value> {
    prop_oneof![
        3 => (vec(spot(), 1..3), 0.5..1.2).prop_map(|(along, radius)| json!({"tool": "holes", "along": along, "radius": radius, "falloff": 0})),
        2 => spot().prop_map(|at| json!({"tool": "holes", "at": at, "radius": 0.5, "falloff": 0})),
        2 => (spot(), 2.0..8.0, -4.0..4.0).prop_map(|(at, radius, height)| {
            json!({"tool": "sculpt", "at": at, "radius": radius, "height": height, "falloff": 1})
        }),
    ]
}

fn yard(obstacles: Vec<Value>, amplitude: f64) -> Map {
    let map = map_of(json!({"size": 128, "sea": -2, "hills": {"amplitude": amplitude, "wavelength": 14}}));
    let fence = json!({"tool": "holes", "rect": [[-HALF, -HALF], [HALF, HALF]], "invert": true});
    edit(&map, json!({"edits": obstacles.into_iter().chain([fence]).collect::<Value>()}))
}

#[test]
fn a_route_is_found_exactly_when_there_is_one_and_is_within_five_percent_of_the_shortest() {
    let walker = (select(vec![30.0, 45.0, 60.0]), select(vec![0.0, 0.5]));
    let (bent, blocked) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_all(250, (vec(obstacle(), 2..9), select(vec![0.0, 0.0, 3.0, 6.0]), spot(), spot(), walker), |case| {
        let (obstacles, amplitude, from, to, (max_slope, wade)) = case;
        let map = yard(obstacles, amplitude);
        let yard = Yard::of(&map, max_slope, wade);
        let answer = route(&map, json!({"from": from, "to": to, "maxSlope": max_slope, "wade": wade}));
        let shortest = yard.shortest(from, to).filter(|_| yard.is_clear(from, from));
        assert_eq!(answer.reachable, shortest.is_some(), "{}", answer.text);
        let Some(shortest) = shortest else { return blocked.set(blocked.get() + 1) };

        let points: Vec<Spot> = answer.points.iter().map(|&it| it.into()).collect();
        assert_eq!([points[0], points[points.len() - 1]], [from, to]);
        assert!(points.windows(2).all(|leg| yard.is_clear(leg[0], leg[1])), "{points:?}");
        let walked: f64 = points.windows(2).map(|leg| yard.length(leg[0], leg[1])).sum();
        assert!(walked <= 1.05 * shortest, "{walked} against {shortest}: {points:?}");
        assert!(
            (answer.length.unwrap() - walked).abs() <= 0.01 * walked + 0.001,
            "{walked}: {}",
            answer.text
        );
        assert!(answer.climb.unwrap().steepest.degrees <= max_slope, "{}", answer.text);
        bent.set(bent.get() + usize::from(points.len() > 2));
    });
    assert!(bent.get() > 30 && blocked.get() > 30, "{bent:?} bent and {blocked:?} blocked");
}

#[test]
fn the_edit_that_a_blocked_route_offers_opens_it_and_nearly_all_offer_one() {
    let (offered, blocked) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let heap = (spot(), 3.0..9.0, -9.0..9.0, 0.0..1.0).prop_map(|([x, z], radius, height, falloff)| {
        json!({"tool": "sculpt", "at": [2.0 * x, 2.0 * z], "radius": radius, "height": height, "falloff": falloff})
    });
    for_all(200, (vec(prop_oneof![heap, obstacle()], 6..14), spot(), spot()), |(edits, from, to)| {
        let map = edit(&map_of(json!({"size": 128, "sea": -2})), json!({"edits": edits}));
        let asked = json!({"from": from.map(|it| 2.0 * it), "to": to});
        let answer = route(&map, asked.clone());
        assert_eq!(answer.barriers.is_empty(), answer.reachable);
        let mut ends = answer.barriers.iter().filter(|it| it.before.is_none() || it.beyond.is_none());
        let is_someones =
            answer.barriers.iter().any(|it| it.text.contains("prop ") || it.text.contains("a hole"));
        if is_someones || ends.any(|it| it.cause == Cause::Water) {
            return assert_eq!(answer.fix, None);
        }
        blocked.set(blocked.get() + usize::from(!answer.reachable));
        if let Some(fix) = answer.fix {
            assert!(route(&edit(&map, fix.into()), asked).reachable, "{}", answer.text);
            offered.set(offered.get() + 1);
        }
    });
    assert!(blocked.get() > 40 && offered.get() * 10 >= blocked.get() * 9, "{offered:?} of {blocked:?}");
}
