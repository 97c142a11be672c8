import { COORDINATE } from "../../state/numbers.ts";
import type { SavedView } from "../../state/status.ts";
import { useEditor } from "../context.ts";
import { NumberField } from "../controls/number-field.tsx";
import { titled } from "../wording.ts";

const FOV = { min: 1, max: 170, step: 1 };
const USUAL_FOV = 50;

export function ViewFields({ saved }: { saved: SavedView }) {
  const { views, view } = useEditor();
  const { name, fov = USUAL_FOV } = saved;
  const takeCamera = () => {
    const pose = view()?.pose;
    if (pose) void views.save(pose, name);
  };
  return (
    <>
      {(["eye", "target"] as const).map((key) => (
        <div key={key} className="inspector-fields threes">
          {["x", "y", "z"].map((axis, at) => (
            <NumberField
              key={axis}
              label={`${titled(key)} ${axis}`}
              unit="m"
              range={COORDINATE}
              value={saved[key][at]}
              onChange={(to) => views.change(name, { [key]: saved[key].with(at, to) })}
            />
          ))}
        </div>
      ))}
      <NumberField
        label="Angle"
        unit="°"
        range={FOV}
        value={fov}
        onChange={(to) => views.change(name, { fov: to })}
      />
      <div className="buttons wide">
        <button type="button" className="button" onClick={() => view()?.framing.view(saved)}>
          Look through it
        </button>
        <button type="button" className="button" onClick={takeCamera}>
          Set to camera
        </button>
      </div>
    </>
  );
}
