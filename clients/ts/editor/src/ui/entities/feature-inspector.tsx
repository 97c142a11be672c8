import type { FittedFeature } from "@spawnite/client";
import { Focus, Trash } from "lucide-react";
import { useId } from "react";
import { isLine, pointsOf } from "../../state/features.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { TextField } from "../controls/text-field.tsx";
import { Tip } from "../controls/tip.tsx";
import { Card } from "./card.tsx";
import { FeatureFields, PointFields } from "./feature-fields.tsx";
import { FeatureIcon } from "./feature-icon.tsx";

/** The selected road, river, pad or stamp, and its selected point. */
export function FeatureInspector({ feature, point }: { feature: FittedFeature; point: number | undefined }) {
  const { features, view } = useEditor();
  const { name, tool, text, layer } = feature;
  const id = useId();
  const hasPoint = point !== undefined && point < pointsOf(feature).length;
  const plan =
    tool === "road" ? "Find a new line between its ends" : "Follow the ground downhill from its source";
  return (
    <Card
      picture={<FeatureIcon feature={feature} />}
      title={name}
      detail={sentence(layer ? `${text}, on ${layer}` : text)}
    >
      {hasPoint && <PointFields key={point} feature={feature} point={point} />}
      <div className="feature-fields">
        <div className="row">
          <label htmlFor={id}>Name</label>
          <div className="field wide">
            <TextField id={id} value={name} onChange={(to) => features.rename(name, to)} />
          </div>
        </div>
        <FeatureFields feature={feature} />
      </div>
      <div className="buttons">
        <IconButton
          label="Focus camera"
          keys="F"
          Icon={Focus}
          onClick={() => view()?.framing.entity({ is: "feature", name })}
        />
        {isLine(feature) && (
          <Tip text={plan}>
            <button type="button" className="button" onClick={() => features.planAgain(name)}>
              Plan again
            </button>
          </Tip>
        )}
        <Tip text="Turn it into plain heights and paint">
          <button type="button" className="button" onClick={() => features.bake(name)}>
            Bake
          </button>
        </Tip>
        <button type="button" className="button apart" onClick={() => features.remove(name)}>
          <Trash size={14} />
          Remove
        </button>
      </div>
    </Card>
  );
}
