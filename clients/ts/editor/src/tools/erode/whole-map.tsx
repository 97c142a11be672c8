import type { Edit } from "@spawnite/client";
import { numberSetting } from "../../state/setting.ts";
import { useEditor, useStatus } from "../../ui/context.ts";
import { type RangeField, SettingSlider } from "../../ui/controls/setting-fields.tsx";

/** The schema has no default, since a dab's differs from an area's. This is an area's. */
export function passesSetting(parameter: { min: number; max: number }) {
  return numberSetting({ ...parameter, default: 30, step: 1 });
}

/** Runs an erosion over all of the map that the mask leaves. */
export function WholeMap({ passes, edit }: { passes?: RangeField<number>; edit: Edit }) {
  const { session } = useEditor();
  const isRunning = useStatus(({ erosionProgress }) => erosionProgress !== undefined);
  const run = () => session.current?.erosion.run(edit);
  return (
    <div className="whole-map">
      {passes && <SettingSlider label="Passes" field={passes} slidesTo={200} />}
      <button type="button" className="button" aria-disabled={isRunning} onClick={run}>
        Whole map
      </button>
    </div>
  );
}
