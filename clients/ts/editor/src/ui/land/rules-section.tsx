import type { Edit } from "@spawnite/client";
import { Plus } from "lucide-react";
import { useState } from "react";
import type { GroundFields, Rule } from "../../state/status.ts";
import { coveringRule } from "../../state/whole-map-biome.ts";
import { useEditor } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Section } from "../controls/section.tsx";
import { SliderField } from "../controls/slider-field.tsx";
import { MaterialRow } from "./material-row.tsx";
import { RuleList } from "./rule-list.tsx";

const DEGREES = { min: 0, max: 90, step: 1 };

function editOf({ base, steep, steepAbove, rules }: GroundFields): Edit {
  return {
    tool: "fields",
    set: {
      ground: { base: base ?? null, steep: steep ?? null, steepAbove, rules: rules?.length ? rules : null },
    },
  };
}

/** What unpainted ground shows, in the order that it is decided. */
export function RulesSection({ saved }: { saved: GroundFields }) {
  const map = useEditor().session.current;
  const [open, setOpen] = useState<number>();
  const { value, onDrag, onChange } = useAdjustment(saved, editOf, async (ground) => {
    await map?.drafting.edit(editOf(ground));
    await map?.statusFetcher.readGround();
  });
  const { base, steep, steepAbove = 35, rules = [] } = value;
  const inherited = saved.biome && "The biome’s";
  const rewrite = (to: Rule[], opened: number | undefined) => {
    setOpen(opened);
    void onChange({ ...value, rules: to });
  };
  const add = () => {
    const { lowest = 0, highest = 0 } = map?.live.ground ?? {};
    const covering = coveringRule(rules);
    const at = covering < 0 ? rules.length : covering;
    rewrite(
      rules.toSpliced(at, 0, { above: Math.round((lowest + highest) / 2), material: steep ?? "rock" }),
      at,
    );
  };
  return (
    <Section id="rules" title="Rules" action={<IconButton label="Add a rule" Icon={Plus} onClick={add} />}>
      <p className="note">
        Unpainted ground takes the first material, and the first overlay, whose rule holds.
      </p>
      <RuleList
        label="Rules"
        rules={rules}
        open={open}
        withBiome
        onOpen={setOpen}
        onDrag={(to) => onDrag({ ...value, rules: to })}
        onChange={(to) => onChange({ ...value, rules: to })}
      />
      <div className="rule-fallbacks">
        <MaterialRow
          label="Steep ground"
          value={inherited ? steep : (steep ?? "rock")}
          none={inherited}
          onChange={(to) => onChange({ ...value, steep: to })}
        />
        <SliderField
          label="Steep above"
          unit="°"
          range={DEGREES}
          value={steepAbove}
          onDrag={(to) => onDrag({ ...value, steepAbove: to })}
          onChange={(to) => onChange({ ...value, steepAbove: to })}
        />
        <MaterialRow
          label="All the rest"
          value={inherited ? base : (base ?? "grass")}
          none={inherited}
          onChange={(to) => onChange({ ...value, base: to })}
        />
      </div>
    </Section>
  );
}
