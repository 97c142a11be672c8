import type { Edit } from "@spawnite/client";
import { DropletOff, ScanSearch } from "lucide-react";
import { drainEdit } from "../../intents/features.ts";
import { METRES } from "../../state/numbers.ts";
import type { Water } from "../../state/status.ts";
import { useEditor } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { Section } from "../controls/section.tsx";

/** Metres each way from a water's spot that Show frames. */
const SHOWN = 12;

export function WatersSection({ waters }: { waters: readonly Water[] }) {
  const { session } = useEditor();
  const addFromDrainage = async () => {
    await session.current?.drafting.edit({ tool: "drainage" });
    await session.current?.statusFetcher.readDescription();
  };
  return (
    <Section id="waters" title="Lakes and rivers">
      {waters.length === 0 ? (
        <p className="note">This map has none. The Lake and River tools make them.</p>
      ) : (
        <ul className="waters" aria-label="Lakes and rivers">
          {waters.map((water) => (
            <WaterRow key={water.name} water={water} />
          ))}
        </ul>
      )}
      <div className="buttons">
        <button type="button" className="button" onClick={addFromDrainage}>
          Add where rain gathers
        </button>
      </div>
    </Section>
  );
}

function WaterRow({ water: { name, isLake, at, level, text } }: { water: Water }) {
  const { session, stores, view } = useEditor();
  const make = async (edit: Edit) => {
    const map = session.current;
    await map?.drafting.edit(edit);
    await map?.statusFetcher.readDescription();
  };
  const filledTo = (to: number): Edit => ({ tool: "lake", name, at, level: to });
  const adjustment = useAdjustment(level, filledTo, (to) => make(filledTo(to)));
  const around = [-SHOWN, SHOWN].map((by) => at.map((metres) => metres + by));
  return (
    <li className="water" aria-label={name}>
      <span className="clipped" title={text}>
        {name}
      </span>
      {isLake ? (
        <NumberField label="Level" unit="m" range={METRES} {...adjustment} />
      ) : (
        <span className="muted">River</span>
      )}
      <IconButton label={`Show ${name}`} Icon={ScanSearch} onClick={() => view()?.framing.area(around)} />
      <IconButton label={`Drain ${name}`} Icon={DropletOff} onClick={() => make(drainEdit(stores, name))} />
    </li>
  );
}
