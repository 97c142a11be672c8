import type { Tool } from "../toolkit/tool.ts";
import { biome } from "./biome/biome.tsx";
import { copy } from "./copy/copy.tsx";
import { erode } from "./erode/erode.tsx";
import { fill } from "./fill/fill.tsx";
import { flatten } from "./flatten/flatten.tsx";
import { holes } from "./holes/holes.tsx";
import { hydro } from "./hydro/hydro.tsx";
import { lake } from "./lake/lake.tsx";
import { line } from "./line/line.tsx";
import { marker } from "./marker/marker.tsx";
import { mask } from "./mask/mask.tsx";
import { noise } from "./noise/noise.tsx";
import { pad } from "./pad/pad.tsx";
import { paint } from "./paint/paint.ts";
import { path } from "./path/path.tsx";
import { ramp } from "./ramp/ramp.ts";
import { region } from "./region/region.tsx";
import { river } from "./river/river.tsx";
import { road } from "./road/road.tsx";
import { scale } from "./scale/scale.tsx";
import { scatter } from "./scatter/scatter.tsx";
import { sculpt } from "./sculpt/sculpt.tsx";
import { smooth } from "./smooth/smooth.ts";
import { stamp } from "./stamp/stamp.tsx";
import { terrace } from "./terrace/terrace.tsx";

export const TOOLS: readonly Tool[] = [
  sculpt,
  smooth,
  flatten,
  ramp,
  erode,
  hydro,
  noise,
  holes,
  paint,
  fill,
  scatter,
  biome,
  mask,
  terrace,
  stamp,
  copy,
  road,
  river,
  lake,
  pad,
  scale,
  line,
  region,
  path,
  marker,
];
