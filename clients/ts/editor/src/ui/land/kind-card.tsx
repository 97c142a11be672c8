import type { Edit, ScatterKind } from "@spawnite/client";
import { ChevronDown, Flower2, Mountain, Shrub, Trash, TreeDeciduous } from "lucide-react";
import { isEmpty } from "../../state/conditions.ts";
import { replacing } from "../../state/merge-patch.ts";
import type { KindEntry, KindSettings } from "../../state/scatter.ts";
import { useEditor, useStatus } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { Conditions, describeConditions } from "../controls/conditions.tsx";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { Segments } from "../controls/segments.tsx";
import { SliderField } from "../controls/slider-field.tsx";

const ICONS = { tree: TreeDeciduous, bush: Shrub, rock: Mountain, tuft: Flower2 };
const FAMILIES = ["tree", "bush", "rock", "tuft"] as const;
const COLLISIONS = ["none", "trunk", "hull", "mesh"] as const;
const SHARE = { min: 0, max: 1, step: 0.01 };
const SCALE = { min: 0.05, max: 1000, step: 0.05 };
const SINK = { min: -100, max: 100, step: 0.05 };
const DISTANCE = { min: 1, max: 100_000, step: 10 };

function editOf(kind: string, old: KindEntry, { density, entry }: KindSettings): Edit {
  const kinds = { [kind]: isEmpty(entry) ? null : replacing(old, entry) };
  const hasEntry = !isEmpty(old) || !isEmpty(entry);
  return { tool: "fields", set: { scatter: { [kind]: density ?? null, ...(hasEntry && { kinds }) } } };
}

interface Props {
  kind: ScatterKind;
  saved: KindSettings;
  isOpen: boolean;
  onToggle(): void;
}

/** One kind of scatter: how thickly it grows, how it stands, and where. */
export function KindCard({ kind, saved, isOpen, onToggle }: Props) {
  const map = useEditor().session.current;
  const cell = useStatus(({ grid }) => grid.cell);
  const edit = (to: KindSettings): Edit => editOf(kind.name, value.entry, to);
  const { value, onDrag, onChange } = useAdjustment(saved, edit, async (to): Promise<void> => {
    await map?.drafting.edit(edit(to));
    await map?.statusFetcher.readGround();
  });
  const { density = 0, entry } = value;
  const { scale: [least = 0.8, most = 1.25] = [], where = {} } = entry;
  const set = (change: KindEntry) => void onChange({ ...value, entry: { ...entry, ...change } });
  const adjust = <To,>(change: (to: To) => KindEntry) => ({
    onDrag: (to: To) => onDrag({ ...value, entry: { ...entry, ...change(to) } }),
    onChange: (to: To) => set(change(to)),
  });
  const auto = (key: keyof KindEntry) => ({ reads: "auto", onEmptied: () => set({ [key]: undefined }) });
  const Icon = ICONS[kind.family];
  const grows = [`${Math.round(density * 100)}%`, describeConditions(where)].filter(Boolean).join(", ");

  return (
    <li className="rule">
      <button type="button" className="rule-summary" aria-expanded={isOpen} onClick={onToggle}>
        <span className="swatch kind-icon" data-grows={density > 0}>
          <Icon size={16} />
        </span>
        <b className="clipped">{kind.name}</b>{" "}
        <small className="clipped">{density > 0 ? grows : "no density of its own"}</small>
        <ChevronDown size={12} />
      </button>
      {isOpen && (
        <div className="rule-body kind-body">
          <SliderField
            label="Density"
            range={SHARE}
            value={density}
            onDrag={(to) => onDrag({ ...value, density: to })}
            onChange={(to) => onChange({ ...value, density: to })}
          />
          <SliderField
            label="Lean"
            range={SHARE}
            value={entry.align ?? 0}
            {...adjust((align: number) => ({ align }))}
          />
          <NumberField
            label="Spacing"
            unit="m"
            range={{ min: Math.max(cell / 2, 0.1), max: 10_000, step: 0.5 }}
            value={entry.spacing}
            empty={auto("spacing")}
            {...adjust((spacing: number) => ({ spacing }))}
          />
          <NumberField
            label="Smallest"
            unit="×"
            range={SCALE}
            value={least}
            {...adjust((to: number) => ({ scale: [to, Math.max(to, most)] }))}
          />
          <NumberField
            label="Largest"
            unit="×"
            range={SCALE}
            value={most}
            {...adjust((to: number) => ({ scale: [Math.min(least, to), to] }))}
          />
          <NumberField
            label="Sink"
            unit="m"
            range={SINK}
            value={entry.sink ?? 0}
            {...adjust((sink: number) => ({ sink }))}
          />
          <NumberField
            label="Draw distance"
            unit="m"
            range={DISTANCE}
            value={entry.drawDistance}
            empty={auto("drawDistance")}
            {...adjust((drawDistance: number) => ({ drawDistance }))}
          />
          <NumberField
            label="In water to"
            unit="m"
            range={{ ...SINK, min: 0 }}
            value={entry.waterDepth}
            empty={auto("waterDepth")}
            {...adjust((waterDepth: number) => ({ waterDepth }))}
          />
          <Segments
            label="Solid"
            choices={COLLISIONS}
            value={entry.collision ?? kind.collision}
            onChange={(collision) => set({ collision })}
          />
          {kind.model && (
            <Segments
              label="Family"
              choices={FAMILIES}
              value={entry.family}
              onChange={(family) => set({ family })}
            />
          )}
          <Conditions
            value={where}
            withMaterial
            {...adjust((to: typeof where) => ({ where: isEmpty(to) ? undefined : to }))}
          />
          {kind.model && (
            <div className="rule-actions">
              <IconButton
                label="Remove the kind"
                Icon={Trash}
                onClick={() => onChange({ density: undefined, entry: {} })}
              />
            </div>
          )}
        </div>
      )}
    </li>
  );
}
