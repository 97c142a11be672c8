import { ArrowDown, ArrowUp } from "lucide-react";
import { isRoadOrRiver, pointsOf, type Shape } from "../../state/features.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Tip } from "../controls/tip.tsx";
import { FeatureFields, PointFields } from "./feature-fields.tsx";
import { LineFields } from "./line-fields.tsx";

/** The selected feature, region or path, and its selected point. */
export function ShapeFields({ shape }: { shape: Shape }) {
  const point = useWorkspace(({ selection }) =>
    selection && "point" in selection ? selection.point : undefined,
  );
  const hasPoint = point !== undefined && point < pointsOf(shape).length;
  return (
    <>
      {hasPoint && <PointFields key={point} feature={shape} point={point} />}
      <FeatureFields feature={shape} />
      {shape.tool === "line" && <LineFields line={shape} />}
      {!["line", "region", "path"].includes(shape.tool) && <GroundRows feature={shape} />}
    </>
  );
}

/** For the features that shape the ground. */
function GroundRows({ feature }: { feature: Shape }) {
  const { features } = useEditor();
  const { name, tool } = feature;
  const peers = useStatus((status) => status.features).filter((it) => it.tool === tool);
  const place = peers.findIndex((it) => it.name === name) + 1;
  const plan =
    tool === "road" ? "Find a new line between its ends" : "Follow the ground downhill from its source";
  return (
    <>
      {peers.length > 1 && (
        <div className="row">
          <span>Order</span>
          <span className="row-middle muted">
            {place} of {peers.length} {tool}s
          </span>
          <IconButton
            label="Move down"
            tip={`Put it under the ${tool} beneath`}
            Icon={ArrowDown}
            off={place === 1}
            onClick={() => features.reorder(feature, -1)}
          />
          <IconButton
            label="Move up"
            tip={`Put it over the ${tool} above`}
            Icon={ArrowUp}
            off={place === peers.length}
            onClick={() => features.reorder(feature, 1)}
          />
        </div>
      )}
      <div className="buttons wide">
        {isRoadOrRiver(feature) && (
          <Tip text={plan}>
            <button type="button" className="button" onClick={() => features.planAgain(feature)}>
              Plan again
            </button>
          </Tip>
        )}
        <Tip text="Turn it into plain heights and paint">
          <button type="button" className="button" onClick={() => features.bake(name)}>
            Bake
          </button>
        </Tip>
      </div>
    </>
  );
}
