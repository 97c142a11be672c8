import type { Edit, Spot } from "@spawnite/client";
import { Stamp } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { checkName } from "../../state/persisted.ts";
import {
  angleSetting,
  autoSetting,
  choiceSetting,
  flagSetting,
  type Setting,
  seedSetting,
} from "../../state/setting.ts";
import type { Stores } from "../../state/stores.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { PATCH_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import {
  SettingChoice,
  SettingMetres,
  SettingSeed,
  SettingSlider,
} from "../../ui/controls/setting-fields.tsx";
import { isBuiltIn, StampTiles } from "../../ui/controls/stamp-tiles.tsx";
import { SwitchRow } from "../../ui/controls/switch-row.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";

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
    editable: flagSetting(true),
  },
  gesture({ state, stores, edit, heightAt }) {
    /** It is named when it is sent, since a name in use would replace that stamp. */
    const stampAt = (at: Spot): (() => Edit) => {
      const {
        settings: { editable, ...settings },
        footprint,
      } = state();
      // A game's own stamps are images, which take no seed.
      const seed = isBuiltIn(settings.stamp) ? settings.seed : undefined;
      const level = settings.mode === "add" ? undefined : rounded(heightAt(at));
      const name = () => (editable && !footprint.where ? freeName(stores, at) : undefined);
      return () => ({ tool: "stamp", at, ...footprint, ...settings, seed, level, name: name() });
    };
    return new ClickGesture({ preview: (at) => stampAt(at)(), click: (at) => void edit(stampAt(at)) });
  },
  onTurn: ({ state, set }, degrees) => set({ yaw: turned(state().settings.yaw, degrees) }),
  cursor: () => ({ isHollow: true }),
  Panel: ({ fields, settings, footprint }) => (
    <>
      <StampTiles field={fields.stamp} />
      <SettingMetres label="Height" field={fields.height} auto="To suit its size" />
      <SettingSlider label="Turn" unit="°" field={fields.yaw} />
      <SettingChoice label="Mode" field={fields.mode} />
      {isBuiltIn(settings.stamp) && <SettingSeed field={fields.seed} />}
      <SwitchRow
        label="Editable"
        detail={footprint.where ? "Not with a mask" : "Move or change it later"}
        checked={settings.editable && !footprint.where}
        disabled={footprint.where !== undefined}
        onChange={fields.editable.set}
      />
    </>
  ),
});

/** By its spot, as the daemon names the other features, so that two people's stamps do not take one name. */
function freeName({ status }: Stores, [x, z]: Spot): string {
  const taken = new Set(status.getState().features.map(({ name }) => name));
  const stem = `stamp@${rounded(x, 0)},${rounded(z, 0)}`;
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  return name;
}
