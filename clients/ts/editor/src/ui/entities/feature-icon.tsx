import type { FittedFeature } from "@spawnite/client";
import { useEditor } from "../context.ts";

/** The icon of the tool that made it. */
export function FeatureIcon({ feature }: { feature: FittedFeature }) {
  const Icon = useEditor().toolbox.named(feature.tool)?.Icon;
  return <span className="thumbnail feature-icon">{Icon && <Icon size={16} />}</span>;
}
