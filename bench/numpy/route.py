"""The scikit-image baseline of a route over 1 m cells. It answers each line of JSON with another."""

import json
import math
import sys
import time

import numpy as np

try:
    from skimage.graph import route_through_array
    from skimage.measure import label
except ImportError:
    sys.exit("the baseline of a route needs scikit-image: run `python3 -m pip install scikit-image`")


def read(path):
    """Each cell's cost, which is -1 past 45 degrees, and the height of its centre."""
    heights = np.fromfile(path, "<f4").astype(np.float64)
    heights = np.rint(heights.reshape(math.isqrt(len(heights)), -1) * 1000)
    east, south = np.abs(np.diff(heights, axis=1)), np.abs(np.diff(heights, axis=0))
    steepness = (np.maximum(east[:-1], east[1:]) ** 2 + np.maximum(south[:, :-1], south[:, 1:]) ** 2) / 1e6
    centres = (heights[:-1, :-1] + heights[:-1, 1:] + heights[1:, :-1] + heights[1:, 1:]) / 4000
    return np.where(steepness > 1, -1, np.sqrt(1 + steepness)), centres


def far_corners(costs):
    """The north-west-most and the south-east-most cells of the largest walkable area."""
    areas = label(costs > 0, connectivity=1)
    cells = np.argwhere(areas == np.bincount(areas[areas > 0]).argmax())
    return [tuple(cells[pick(cells.sum(axis=1))].tolist()) for pick in (np.argmin, np.argmax)]


for line in sys.stdin:
    call, argument = json.loads(line)
    if call == "prepare":
        costs, centres = read(argument)
        ends = far_corners(costs)
        spots = [[index + 0.5 - len(costs) / 2 for index in reversed(end)] for end in ends]
        answer = {"from": spots[0], "to": spots[1]}
    elif call == "aim":
        answer = ends = [[int(metres) + len(costs) // 2 for metres in reversed(spot)] for spot in argument]
    elif call == "run":
        started = time.perf_counter()
        way, _ = route_through_array(costs, *ends)
        answer = time.perf_counter() - started
    else:
        way = np.array(way)
        steps = np.diff(np.column_stack([way, centres[way[:, 0], way[:, 1]]]), axis=0)
        answer = float(np.linalg.norm(steps, axis=1).sum())
    print(json.dumps(answer), flush=True)
