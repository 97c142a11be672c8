import type { Edit, Spot } from "@spawnite/client";
import { UnfoldVertical } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded } from "../../state/numbers.ts";
import { autoSetting, numberSetting, unstored } from "../../state/setting.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { PATCH_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { useEditor } from "../../ui/context.ts";
import { SettingMetres, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { ALT } from "../../ui/wording.ts";

const { factor, level } = PARAMETERS.scale;

export const scale = defineTool({
  name: "scale",
  category: "shape",
  key: 8,
  Icon: UnfoldVertical,
  description: "Make the ground higher or lower in proportion",
  hints: [["Scale", "Click"], ["Pick level", ALT, "Click"], SIZE_HINT],
  brush: PATCH_BRUSH,
  settings: {
    factor: numberSetting({ ...factor, min: 0, default: 1.3, step: 0.05 }),
    level: unstored(autoSetting({ ...level, step: 0.1 })),
  },
  gesture({ state, edit }) {
    const preview = (at: Spot): Edit => ({ tool: "scale", at, ...state().footprint, ...state().settings });
    return new ClickGesture({ preview, click: (at) => void edit(preview(at)) });
  },
  onHeight({ set, stores }, metres) {
    set({ level: rounded(metres, 2) });
    stores.notify(`Scale’s level is now ${rounded(metres, 2)} m.`);
  },
  cursor: ({ settings }) => ({ isHollow: true, level: settings.level }),
  Panel({ fields, settings, footprint }) {
    const { edit } = useEditor();
    const scaleAll = () => edit({ tool: "scale", all: true, where: footprint.where, ...settings });
    return (
      <>
        <SettingSlider label="Factor" unit="×" field={fields.factor} slidesTo={3} />
        <SettingMetres label="Level" field={fields.level} auto="The sea, or the lowest" />
        <div className="whole-map">
          <button type="button" className="button" onClick={scaleAll}>
            Whole map
          </button>
        </div>
      </>
    );
  },
});
