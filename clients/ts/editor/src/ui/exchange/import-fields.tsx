import type { Problem } from "@spawnite/client";
import type { ImportOptions } from "../../state/workspace.ts";
import { useStatus } from "../context.ts";
import { NameSelect } from "../controls/name-select.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { type ImportedFile, suggestedSizes } from "./import-choices.ts";

const HEIGHT = { min: -10_000, max: 10_000, step: 1 };
const EXAGGERATION = { min: 0.001, max: 1000, step: 0.1 };
const SAMPLES = { min: 1, max: 1_000_000, step: 1 };
const CHANNELS = ["Red", "Green", "Blue", "Alpha"];
export const NO_PROBLEM = { problem: undefined };

interface Props {
  chosen: ImportOptions;
  /** What the daemon last found in the file. */
  found: ImportedFile;
  choose(options: ImportOptions): void;
}

/** With nothing `found`, the file was refused for its heights. */
export function HeightFields(props: Omit<Props, "found"> & { found?: ImportedFile; isNewMap: boolean }) {
  const { chosen, found, choose, isNewMap } = props;
  const inMetres = found?.inMetres ?? true;
  // Highest and Exaggerate both say how high it is, so each empties the other.
  const set = (key: "min" | "max", to: number) =>
    choose(key === "max" ? { max: to, exaggerate: undefined } : { min: to });
  const exaggerate = (to: number) => choose({ exaggerate: to, max: undefined });
  const end = (key: "min" | "max", label: string, level: string) => (
    <NumberField
      label={label}
      unit="m"
      range={HEIGHT}
      value={chosen[key]}
      empty={{
        reads: found ? String(Math.round((found[key] ?? 0) * 10) / 10) : "auto",
        onEmptied: () => choose({ [key]: undefined }),
      }}
      form={NO_PROBLEM}
      onDrag={(to) => set(key, to)}
      onChange={(to) => set(key, to)}
    >
      <span className="muted">{inMetres ? "The file’s own, if left empty" : `The height of ${level}`}</span>
    </NumberField>
  );
  return (
    <>
      {inMetres && (
        <NumberField
          label="Exaggerate"
          unit="×"
          range={EXAGGERATION}
          value={chosen.exaggerate}
          empty={{ reads: "1", onEmptied: () => choose({ exaggerate: undefined }) }}
          form={NO_PROBLEM}
          onChange={exaggerate}
        >
          <span className="muted">Multiplies the heights</span>
        </NumberField>
      )}
      {end("min", "Lowest", "black")}
      {end("max", "Highest", "white")}
      {found?.bits === 8 && !inMetres && (
        <SwitchRow
          label="Smooth"
          detail="Takes out 8-bit terraces"
          checked={chosen.smooth ?? false}
          onChange={(smooth) => choose({ smooth })}
        />
      )}
      {!isNewMap && (
        <SwitchRow
          label="Baked"
          detail="Leaves out regions, paths and rim"
          checked={chosen.baked ?? false}
          onChange={(baked) => choose({ baked })}
        />
      )}
    </>
  );
}

/** For heights that go under sculpted ground. Neither choice is safe to assume. */
export function SculptedField({ chosen, choose }: Omit<Props, "found">) {
  const { onBaseMove } = chosen;
  return (
    <>
      <Segments
        label="Sculpting"
        choices={["keepHeights", "moveWithGround"]}
        value={onBaseMove && (onBaseMove === "keep-heights" ? "keepHeights" : "moveWithGround")}
        onChange={(picked) =>
          choose({ onBaseMove: picked === "keepHeights" ? "keep-heights" : "move-with-ground" })
        }
      />
      <p className="note">
        This map is sculpted. Choose whether those points keep their heights, so that a pad stays level, or
        rise and fall with the new ground.
      </p>
    </>
  );
}

/** A material for each channel. A grey image is a mask of one. */
export function SplatFields({ chosen, found, choose, isMask }: Props & { isMask: boolean }) {
  const materials = useStatus((status) => status.materials);
  const laid = chosen.materials?.split(",") ?? (found.as === "splat" ? found.materials : []);
  const set = (channel: number, name: string | undefined) => {
    const next = name === undefined ? laid.slice(0, channel) : laid.toSpliced(channel, 1, name);
    choose({ materials: next.join(",") });
  };
  return (isMask ? ["White"] : CHANNELS.slice(0, laid.length + 1)).map((label, channel) => (
    <div key={label} className="row">
      <span>{label}</span>
      <NameSelect
        label={`${label} lays`}
        names={materials.map(({ name }) => name)}
        value={laid[channel]}
        none={channel > 0 ? "Nothing" : undefined}
        onChange={(name) => set(channel, name)}
      />
    </div>
  ));
}

/** For a RAW file that is not square. `problem` is the daemon's refusal of it. */
export function WidthField({ chosen, choose, problem }: Omit<Props, "found"> & { problem: Problem }) {
  const shapes = suggestedSizes(problem);
  return (
    <>
      <NumberField
        label="Width"
        range={SAMPLES}
        value={chosen.width}
        form={NO_PROBLEM}
        onChange={(width) => choose({ width: Math.round(width) })}
      >
        <span className="muted">Samples in each row</span>
      </NumberField>
      {shapes.length > 0 && (
        <div className="row">
          <span>Such as</span>
          <div className="chips">
            {shapes.map(([width, height]) => (
              <button
                key={width}
                type="button"
                className="chip"
                aria-pressed={chosen.width === width}
                onClick={() => choose({ width })}
              >
                {width}×{height}
              </button>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
