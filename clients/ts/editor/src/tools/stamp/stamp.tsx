import type { Edit, Spot } from "@spawnite/client";
import { Stamp } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { checkName } from "../../state/persisted.ts";
import { angleSetting, autoSetting, choiceSetting, type Setting, seedSetting } from "../../state/setting.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { PATCH_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import {
  SettingChoice,
  SettingMetres,
  SettingSeed,
  SettingSlider,
} from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { isBuiltIn, StampTiles } from "./stamp-tiles.tsx";

const parameters = PARAMETERS.stamp;
const chosen: Setting<string> = { ...parameters.stamp, check: checkName };

export const stamp = defineTool({
  name: "stamp",
  category: "shape",
  key: 2,
  Icon: Stamp,
  description: "Press a landform in",
  hints: [["Stamp", "Click"], ["Turn it", "R"], SIZE_HINT],
  brush: PATCH_BRUSH,
  settings: {
    stamp: chosen,
    height: autoSetting({ ...parameters.height, step: 0.5 }),
    yaw: angleSetting(parameters.yaw),
    mode: choiceSetting(parameters.mode),
    seed: seedSetting(parameters.seed),
  },
  gesture({ state, edit, heightAt }) {
    const preview = (at: Spot): Edit => {
      const { settings, footprint } = state();
      // A game's own stamps are images, which take no seed.
      const seed = isBuiltIn(settings.stamp) ? settings.seed : undefined;
      const level = settings.mode === "add" ? undefined : rounded(heightAt(at));
      return { tool: "stamp", at, ...footprint, ...settings, seed, level };
    };
    return new ClickGesture({ preview, click: (at) => void edit(preview(at)) });
  },
  onTurn: ({ state, set }, degrees) => set({ yaw: turned(state().settings.yaw, degrees) }),
  cursor: () => ({ isHollow: true }),
  Panel: ({ fields, settings }) => (
    <>
      <StampTiles field={fields.stamp} />
      <SettingMetres label="Height" field={fields.height} auto="To suit its size" />
      <SettingSlider label="Turn" unit="°" field={fields.yaw} />
      <SettingChoice label="Mode" field={fields.mode} />
      {isBuiltIn(settings.stamp) && <SettingSeed field={fields.seed} />}
    </>
  ),
});
