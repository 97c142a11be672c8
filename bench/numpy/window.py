"""rasterio's read of a window of a large GeoTIFF. It answers each line of JSON with another."""

import json
import sys
import time

import numpy as np
import rasterio
from rasterio.windows import Window

SIDE = 10812


def write_survey(path):
    """Hills with a little noise, stored as the USGS stores its 1/3 arc-second tiles."""
    storage = dict(tiled=True, blockxsize=512, blockysize=512, compress="lzw", predictor=3, num_threads="all_cpus")
    place = dict(crs="EPSG:32632", transform=rasterio.Affine(10, 0, 400_000, 0, -10, 5_000_000))
    random, x = np.random.default_rng(1), np.arange(SIDE)
    with rasterio.open(path, "w", width=SIDE, height=SIDE, count=1, dtype="float32", **place, **storage) as file:
        for top in range(0, SIDE, 512):
            y = np.arange(top, min(top + 512, SIDE))[:, None]
            hills = 900 + 600 * np.sin(x / 700) * np.cos(y / 500) + 40 * np.sin(x / 37) * np.sin(y / 53)
            file.write(hills + random.normal(0, 0.05, hills.shape), 1, window=Window(0, top, SIDE, len(y)))


for line in sys.stdin:
    call, argument = json.loads(line)
    answer = None
    if call == "prepare":
        path = argument
        write_survey(path)
    elif call == "run":
        started = time.perf_counter()
        with rasterio.open(path) as file:
            heights = file.read(1, window=Window(*argument))
        answer = time.perf_counter() - started
    else:
        heights.astype("<f4").tofile(argument)
    print(json.dumps(answer), flush=True)
