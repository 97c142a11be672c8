import { type Edit, nearestStation, type Spot } from "@spawnite/client";
import { Fence } from "lucide-react";
import { LINE_RANGES, STANDS } from "../../state/features.ts";
import { choiceSetting, flagSetting, nameSetting, numberSetting } from "../../state/setting.ts";
import type { MapStatus } from "../../state/status.ts";
import { ChosenGesture } from "../../toolkit/chosen-gesture.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { selectingMade } from "../../toolkit/select-made.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { AssetSelect, assetOf, FIRST_ASSET } from "../../ui/assets/asset-select.tsx";
import { SettingChoice, SettingSlider, SettingSwitch } from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

/** A click this many reaches from a road's edge still means that road. */
const NEAR_ROAD = 3;

export const line = defineTool({
  name: "line",
  category: "objects",
  key: 1,
  Icon: Fence,
  description: "Draw a route, a fence, a wall or a row of lamps",
  hints: COURSE_HINTS,
  brush: {},
  course: {
    prompt: ({ settings }) =>
      settings.follows === "road" ? "Press beside a road" : "Press the ground where the line starts",
  },
  settings: {
    stands: choiceSetting({ choices: STANDS, default: "fence" }),
    asset: nameSetting(),
    spacing: numberSetting({ ...LINE_RANGES.spacing, default: 8 }),
    follows: choiceSetting({ choices: ["points", "road"], default: "points" }),
    smooth: flagSetting(),
    bothSides: flagSetting(),
    offset: numberSetting({ ...LINE_RANGES.offset, min: 0, default: 0.5 }),
  },
  gesture(plain) {
    const context = selectingMade(plain, "feature");
    const { state, stores, edit, reachAt, heightAt } = context;
    const standing = () => {
      const { stands, asset = FIRST_ASSET, spacing } = state().settings;
      if (stands === "row") return { ...assetOf(asset), spacing, joined: false };
      return stands === "route" ? {} : { kind: stands };
    };
    const beside = ([x, z]: Spot): Edit | undefined => {
      const { bothSides, offset } = state().settings;
      const near = roadNear(
        stores.status.getState(),
        [x, z],
        NEAR_ROAD * reachAt({ x, y: heightAt([x, z]), z }),
      );
      return (
        near && {
          tool: "line",
          beside: near.name,
          side: bothSides ? "both" : near.side,
          offset,
          ...standing(),
        }
      );
    };
    const byRoad = new ClickGesture({
      preview: beside,
      click(spot) {
        const request = beside(spot);
        if (request) void edit(request);
        else stores.refuse("There is no road there: press beside one, or let the line follow points.");
      },
    });
    const byPoints = new CourseGesture(
      context,
      ({ settings }, along) => ({ tool: "line", along, smooth: settings.smooth || undefined, ...standing() }),
      { joins: ({ settings }) => (settings.smooth ? "curve" : "legs"), snapsAs: "line" },
    );
    return new ChosenGesture(context, byPoints, () =>
      state().settings.follows === "road" ? byRoad : byPoints,
    );
  },
  Panel: ({ fields, settings }) => (
    <>
      <SettingChoice label="Makes" field={fields.stands} />
      {settings.stands === "row" && (
        <>
          <AssetSelect value={settings.asset ?? FIRST_ASSET} onChange={fields.asset.set} />
          <SettingSlider label="Spacing" unit="m" field={fields.spacing} slidesTo={40} />
        </>
      )}
      <SettingChoice label="Follows" field={fields.follows} />
      {settings.follows === "road" ? (
        <>
          <SettingSlider label="Offset" unit="m" field={fields.offset} slidesTo={10} />
          <SettingSwitch label="Both sides" detail="Not just the one pressed" field={fields.bothSides} />
        </>
      ) : (
        <SettingSwitch label="Smooth" detail="Curve through the points" field={fields.smooth} />
      )}
    </>
  ),
});

/** The nearest road, and the side of it that a spot is on, looking from its start. */
function roadNear({ features }: MapStatus, [x, z]: Spot, reach: number) {
  const near = features.flatMap((road) => {
    const at = road.tool === "road" && !road.hidden ? nearestStation(road, x, z, reach) : undefined;
    if (!at) return [];
    const side = (z - at.z) * at.east - (x - at.x) * at.south > 0 ? ("right" as const) : ("left" as const);
    return { name: road.name, side, distance: at.distance };
  });
  return near.sort((one, other) => one.distance - other.distance)[0];
}
