import { isWithin, type ScatterInstance, type StandingProp, scaleOf } from "@spawnite/client";
import { CopyPlus, Eye, EyeOff, Focus, Trash } from "lucide-react";
import { positionOf } from "../../intents/entities.ts";
import { selectedFeature } from "../../state/features.ts";
import { COORDINATE, METRES, rounded } from "../../state/numbers.ts";
import { Thumbnail } from "../assets/thumbnail.tsx";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { shortcut, titled } from "../wording.ts";
import { Card } from "./card.tsx";
import { FeatureInspector } from "./feature-inspector.tsx";
import { PropThumbnail } from "./prop-thumbnail.tsx";

const YAW = { min: -360, max: 360, step: 1 };
const SCALE = { min: 0.01, max: 1000, step: 0.05 };

/** The selected prop's or feature's fields, or what can be done with the selected tree, bush or rock. */
export function Inspector() {
  const selection = useWorkspace((workspace) => workspace.selection);
  const prop = useStatus(({ props }) =>
    props.find(({ name }) => selection?.is === "prop" && name === selection.name),
  );
  const feature = useStatus(({ features }) => selectedFeature(features, selection));
  if (selection?.is === "feature")
    return feature && <FeatureInspector key={feature.name} feature={feature} point={selection.point} />;
  if (selection?.is === "instance") return <InstanceFields instance={selection.instance} />;
  return prop && <PropFields key={prop.name} prop={prop} />;
}

function PropFields({ prop }: { prop: StandingProp }) {
  const { entities, view } = useEditor();
  const { name, model, kind, yaw, grounded } = prop;
  const hidden = useWorkspace((workspace) => workspace.hidden.includes(name));
  const entity = { is: "prop", name } as const;
  const position = positionOf(prop);
  const [x = 0, , z = 0] = prop.position;
  const isOffMap = useStatus(({ grid }) => !isWithin(grid, x, z));
  const stands = grounded ? `on the ground at ${rounded(prop.position[1] ?? 0, 2)} m` : "at a fixed height";
  return (
    <Card picture={<PropThumbnail prop={prop} />} title={name} detail={`${model ?? kind} · ${stands}`}>
      {isOffMap && (
        <div className="buttons off-map">
          <span>It stands off the map.</span>
          <button type="button" className="button apart" onClick={() => entities.bringOntoMap(prop)}>
            Bring it back
          </button>
        </div>
      )}
      <div className="inspector-fields">
        {(grounded ? ["x", "z"] : ["x", "y", "z"]).map((axis, index) => (
          <NumberField
            key={axis}
            label={axis}
            unit="m"
            range={axis === "y" ? METRES : COORDINATE}
            value={position[index]}
            onChange={(to) => entities.move(prop, index, to)}
          />
        ))}
        <NumberField
          label="Yaw"
          unit="°"
          range={YAW}
          value={yaw}
          onChange={(to) => entities.change(name, { yaw: to })}
        />
        <NumberField
          label="Scale"
          unit="×"
          range={SCALE}
          value={scaleOf(prop)[0]}
          onChange={(to) => entities.change(name, { scale: to })}
        />
      </div>
      <div className="buttons">
        <IconButton
          label="Focus camera"
          keys="F"
          Icon={Focus}
          onClick={() => view()?.framing.entity(entity)}
        />
        <IconButton
          label={hidden ? "Show" : "Hide"}
          Icon={hidden ? EyeOff : Eye}
          onClick={() => entities.toggleHidden(name)}
        />
        <IconButton
          label="Duplicate"
          keys={shortcut("D")}
          Icon={CopyPlus}
          onClick={() => entities.duplicate(prop)}
        />
        <button type="button" className="button apart" onClick={() => entities.remove(entity)}>
          <Trash size={14} />
          Delete
        </button>
      </div>
    </Card>
  );
}

function InstanceFields({ instance }: { instance: ScatterInstance }) {
  const { entities } = useEditor();
  const { kind, x, z } = instance;
  const detail = `${kind.name}, at ${rounded(x, 1)}, ${rounded(z, 1)}`;
  return (
    <Card
      picture={<Thumbnail group="scatter" name={kind.name} />}
      title={titled(`scattered ${kind.family}`)}
      detail={detail}
    >
      <p className="muted">The map’s scatter stands this here. Make it editable to move, turn or scale it.</p>
      <div className="buttons">
        <button type="button" className="button primary" onClick={() => entities.makeEditable(instance)}>
          Make editable
        </button>
        <button
          type="button"
          className="button apart"
          onClick={() => entities.remove({ is: "instance", instance })}
        >
          <Trash size={14} />
          Remove this
        </button>
      </div>
    </Card>
  );
}
