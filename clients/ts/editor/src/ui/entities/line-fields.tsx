import { LINE_RANGES, type Parameters, type Shape, STANDS } from "../../state/features.ts";
import { AssetSelect, assetOf, FIRST_ASSET, keyOfAsset } from "../assets/asset-select.tsx";
import { useEditor } from "../context.ts";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { FeatureNumber } from "./edited-number.tsx";

const NOTHING = { model: null, kind: null, spacing: null, joined: null, yaw: null };
const ROW_SPACING = 8;

/** What a line stands along itself, and how it runs. */
export function LineFields({ line }: { line: Shape }) {
  const { features } = useEditor();
  const { model, kind, beside } = line;
  const set = (parameters: Parameters) => void features.reshape(line, { set: parameters });
  const stands = kind === "fence" || kind === "wall" ? kind : model || kind ? "row" : "route";
  const standing = {
    route: { ...NOTHING, scale: null },
    fence: { ...NOTHING, kind: "fence" },
    wall: { ...NOTHING, kind: "wall" },
    row: { ...NOTHING, ...assetOf(FIRST_ASSET), spacing: ROW_SPACING },
  };
  const number = (key: keyof typeof LINE_RANGES, label: string, unit: string, usual?: number) => (
    <FeatureNumber
      {...{ label, unit }}
      feature={line}
      range={LINE_RANGES[key]}
      value={line[key] ?? usual}
      empty={usual === undefined ? "end to end" : undefined}
      reshape={(to) => ({ set: { [key]: to } })}
    />
  );
  return (
    <>
      <Segments label="Makes" choices={STANDS} value={stands} onChange={(to) => set(standing[to])} />
      {stands === "row" && (
        <>
          <AssetSelect
            value={keyOfAsset(line)}
            onChange={(to) => set({ model: null, kind: null, ...assetOf(to) })}
          />
          {number("spacing", "Spacing", "m")}
          {number("yaw", "Turn", "°", 0)}
        </>
      )}
      {stands !== "route" && number("scale", "Scale", "×", 1)}
      {number("height", "Height", "m", 0)}
      {beside ? (
        <>
          <Segments
            label="Side"
            choices={["left", "right", "both"]}
            value={line.side ?? "right"}
            onChange={(side) => set({ side })}
          />
          {number("offset", "Offset", "m", 0.5)}
        </>
      ) : (
        <SwitchRow
          label="Smooth"
          detail="Curve through the points"
          checked={line.smooth === true}
          onChange={(on) => set({ smooth: on || null })}
        />
      )}
    </>
  );
}
