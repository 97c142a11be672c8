import { useEditor, useStatus } from "../../ui/context.ts";

const LIGHT_SCATTER = {
  treeRound: 0.2,
  treeTall: 0.15,
  bushRound: 0.3,
  rockBoulder: 0.15,
  rockFlat: 0.15,
  grassTuft: 0.6,
};

/** Offers densities to a map that has none, since the brush only multiplies them. */
export function FirstScatter() {
  const { edit } = useEditor();
  const hasNoScatter = useStatus((status) => status.hasNoScatter);
  const plant = () => edit({ tool: "fields", set: { scatter: LIGHT_SCATTER } });
  if (!hasNoScatter) return null;
  return (
    <div className="row">
      <span className="muted">Nothing grows yet</span>
      <button type="button" className="button" onClick={plant}>
        Plant the map
      </button>
    </div>
  );
}
