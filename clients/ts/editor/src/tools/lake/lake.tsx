import type { Spot } from "@spawnite/client";
import { Droplet } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { drainEdit } from "../../intents/features.ts";
import { messageOf } from "../../session/replies.ts";
import { rounded } from "../../state/numbers.ts";
import { autoSetting, unstored } from "../../state/setting.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { useBrushFields } from "../../ui/context.ts";
import { Segments } from "../../ui/controls/segments.tsx";
import { SettingMetres } from "../../ui/controls/setting-fields.tsx";
import { ALT } from "../../ui/wording.ts";

export const lake = defineTool({
  name: "lake",
  category: "shape",
  key: 6,
  Icon: Droplet,
  description: "Fill a hollow with water",
  hints: [
    ["Fill a hollow", "Click"],
    ["Pick level", ALT, "Click"],
  ],
  brush: {},
  clearTip: "Make Lake drain a lake or a river",
  settings: { level: unstored(autoSetting({ ...PARAMETERS.lake.level, step: 0.1 })) },
  gesture({ state, stores, edit, waterAt }) {
    const drain = async (at: Spot) => {
      const name = await waterAt(at);
      if (name === undefined) stores.refuse("No lake or river is there to drain.");
      else await edit(drainEdit(stores, name));
    };
    const click = (at: Spot) => {
      const { brush, settings } = state();
      if (brush.clear) drain(at).catch((error) => stores.refuse(messageOf(error)));
      else void edit({ tool: "lake", at, ...settings });
    };
    return new ClickGesture({ click });
  },
  onHeight({ set, stores }, metres) {
    const level = rounded(metres, 2);
    set({ level });
    stores.notify(`Lake’s level is now ${level} m.`);
  },
  cursor: ({ brush, settings }) => (brush.clear ? {} : { level: settings.level }),
  Panel({ fields }) {
    const { clear } = useBrushFields();
    return (
      <>
        <Segments
          label="Action"
          choices={["fill", "drain"]}
          value={clear.value ? "drain" : "fill"}
          onChange={(picked) => clear.set(picked === "drain")}
        />
        {!clear.value && <SettingMetres label="Level" field={fields.level} auto="Up to the brim" />}
      </>
    );
  },
});
