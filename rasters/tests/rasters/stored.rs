//! A file that a map names keeps the ground that it gave in version 0.1.0.

use spawnite_rasters::Raster;

use crate::support::*;

#[test]
fn a_stored_image_is_not_turned_scaled_or_masked() {
    let north_west_and_south_east = |name| {
        let raster = Raster::read(name, fixture(name).remove(0).1).unwrap();
        [raster.sample(0, 0), raster.sample(19, 17)].map(f64::round)
    };
    assert_eq!(north_west_and_south_east("south-up.tif"), [185.0, 138.0]);
    assert_eq!(north_west_and_south_east("scaled.tif"), [500.0, 1730.0]);
    assert_eq!(north_west_and_south_east("compound-feet.tif"), [328.0, 732.0]);
    assert_eq!(north_west_and_south_east("mask.tif"), [100.0, 0.0]);
    assert_eq!(north_west_and_south_east("sparse.tif")[0], 100.0);
}
