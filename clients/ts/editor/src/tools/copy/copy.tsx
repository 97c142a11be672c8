import type { Edit, Spot } from "@spawnite/client";
import { Copy } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { angleSetting, flagSetting, type Setting } from "../../state/setting.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { SMOOTHING } from "../../toolkit/colours.ts";
import { footprintMarks, PATCH_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingSlider, SettingSwitch } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { rimHeight } from "./rim-height.ts";

/** The middle of the patch to copy, which the first click marks. */
const source: Setting<Spot | undefined> = { default: undefined, isTransient: true };

export const copy = defineTool({
  name: "copy",
  category: "shape",
  key: 3,
  Icon: Copy,
  description: "Lay a patch of ground down again",
  hints: [["Mark, then lay", "Click"], ["Turn it", "R"], SIZE_HINT],
  brush: PATCH_BRUSH,
  settings: {
    source,
    yaw: angleSetting(PARAMETERS.copy.yaw),
    mirror: flagSetting(),
    lift: flagSetting(true),
  },
  gesture({ state, set, edit, heightAt }) {
    const preview = (to: Spot): Edit | undefined => {
      const { settings, footprint } = state();
      const { source: at, yaw, mirror, lift } = settings;
      if (!at) return undefined;
      const rimAt = (spot: Spot) => rimHeight(footprint, spot, heightAt);
      const height = lift ? rounded(rimAt(to) - rimAt(at)) : 0;
      return { tool: "copy", at, ...footprint, to, yaw, mirror, height };
    };
    const click = (spot: Spot) => {
      const request = preview(spot);
      if (request) void edit(request);
      else set({ source: spot });
    };
    return new ClickGesture({ preview, click });
  },
  onTurn: ({ state, set }, degrees) => set({ yaw: turned(state().settings.yaw, degrees) }),
  cursor: ({ settings: { source }, footprint }) => ({
    isHollow: source !== undefined,
    marks: source && footprintMarks(footprint, source, { outline: SMOOTHING, fillOpacity: 0.1 }),
  }),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Turn" unit="°" field={fields.yaw} />
      <SettingSwitch label="Mirror" detail="Swaps east and west" field={fields.mirror} />
      <SettingSwitch label="Lift" detail="To the ground where it lands" field={fields.lift} />
    </>
  ),
  Bar: ({ fields: { source } }) =>
    source.value ? (
      <div className="notice tool-bar">
        <span>Press where the copy goes</span>
        <button type="button" className="button" onClick={() => source.set(undefined)}>
          New source
        </button>
      </div>
    ) : (
      <p className="notice">Press the ground that you want to copy</p>
    ),
});
