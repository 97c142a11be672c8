"""The fastscapelib baseline of one step of routing and erosion. It answers each line of JSON with another."""

import json
import math
import sys
import time

import numpy as np

try:
    import fastscapelib as fs
except ImportError:
    sys.exit("the baseline of erosion needs fastscapelib: run `python3 -m pip install fastscapelib`")

for line in sys.stdin:
    call, argument = json.loads(line)
    if call == "prepare":
        heights = np.fromfile(argument, "<i4") / 1000
        heights = heights.reshape(math.isqrt(len(heights)), -1)
        grid = fs.RasterGrid(list(heights.shape), [1.0, 1.0], fs.NodeStatus.FIXED_VALUE)
        graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
        eroder = fs.SPLEroder(graph, k_coef=0.1, area_exp=7 / 16, slope_exp=1, tolerance=1e-5)
        answer = None
    elif call == "run":
        started = time.perf_counter()
        graph.update_routes(heights)
        eroded = heights - eroder.erode(heights, graph.accumulate(1.0), 1.0)
        answer = time.perf_counter() - started
    else:
        answer = float(np.maximum(heights - eroded, 0).mean())
    print(json.dumps(answer), flush=True)
