import { isWithin, type StandingProp, scaleOf } from "@spawnite/client";
import { useState } from "react";
import { type Placing, positionOf } from "../../intents/entities.ts";
import { COORDINATE, METRES, type Range } from "../../state/numbers.ts";
import { ownTiltOf } from "../../toolkit/transforms.ts";
import { useEditor, useStatus } from "../context.ts";
import { SettingMaterial } from "../controls/setting-fields.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { EditedNumber } from "./edited-number.tsx";

const ANGLE = { min: -360, max: 360, step: 1 };
const SCALE = { min: 0.01, max: 1000, step: 0.05 };
const PAD_SIZE = { min: 0.5, max: 1000, step: 0.5 };
const PAD_FADE = { ...PAD_SIZE, min: 0 };
const AXES = ["x", "y", "z"];

export function PropFields({ prop }: { prop: StandingProp }) {
  const { entities } = useEditor();
  const { name, yaw, scale, grounded } = prop;
  const { pitch, roll } = ownTiltOf(prop);
  const [position, scales] = [positionOf(prop), scaleOf(prop)];
  const [x = 0, y = 0, z = 0] = prop.position;
  const isOffMap = useStatus(({ grid }) => !isWithin(grid, x, z));
  const [wantsAxes, setWantsAxes] = useState(false);
  const showsAxes = wantsAxes || typeof scale !== "number";
  const change = (fields: Placing) => void entities.change(name, fields);
  const number = (
    label: string,
    unit: string,
    range: Range,
    value: number | undefined,
    fieldsOf: (to: number) => Placing,
  ) => (
    <EditedNumber
      key={label}
      {...{ label, unit, range, value }}
      editOf={(to) => ({ tool: "place", props: [{ name, ...fieldsOf(to ?? 0) }] })}
    />
  );
  const splitScale = (on: boolean) => {
    setWantsAxes(on);
    if (!on && typeof scale !== "number") change({ scale: scales[0] });
  };
  return (
    <>
      {isOffMap && (
        <div className="buttons off-map">
          <span>It stands off the map.</span>
          <button type="button" className="button apart" onClick={() => entities.bringOntoMap(prop)}>
            Bring it back
          </button>
        </div>
      )}
      <div className="inspector-fields threes">
        {(grounded ? ["x", "z"] : AXES).map((axis, index) => (
          <EditedNumber
            key={axis}
            label={axis}
            unit="m"
            range={axis === "y" ? METRES : COORDINATE}
            value={position[index]}
            editOf={(to) => ({ tool: "place", props: [{ name, position: position.with(index, to ?? 0) }] })}
            make={(to) => entities.move(prop, index, to ?? 0)}
          />
        ))}
      </div>
      <div className="inspector-fields threes">
        {number("Yaw", "°", ANGLE, yaw, (to) => ({ yaw: to }))}
        {number("Pitch", "°", ANGLE, pitch, (to) => ({ pitch: to }))}
        {number("Roll", "°", ANGLE, roll, (to) => ({ roll: to }))}
      </div>
      <div className="inspector-fields threes">
        {showsAxes
          ? AXES.map((axis, at) =>
              number(`Scale ${axis}`, "×", SCALE, scales[at], (to) => ({ scale: scales.with(at, to) })),
            )
          : number("Scale", "×", SCALE, scales[0], (to) => ({ scale: to }))}
      </div>
      <SwitchRow label="Stretch" detail="Scale each axis apart" checked={showsAxes} onChange={splitScale} />
      <SwitchRow
        label="Grounded"
        detail="Follow the ground"
        checked={grounded}
        onChange={(on) => change({ position: on ? [x, z] : [x, y, z] })}
      />
      <GroundSwitches props={[prop]} />
      {prop.pad && <PadFields name={name} pad={prop.pad === true ? {} : prop.pad} />}
    </>
  );
}

/** How the selected props meet the ground. A switch is on if it is for all of them, and else says for how many. */
export function GroundSwitches({ props: selected }: { props: readonly StandingProp[] }) {
  const { selection } = useEditor();
  // A village's spawn wants no pad when its houses get theirs.
  const solid = selected.filter(({ kind }) => kind !== "marker");
  const props = solid.length > 0 ? solid : selected;
  const lacking = (key: "align" | "pad") => props.filter((prop) => !prop[key]);
  const row = (key: "align" | "pad", label: string, detail: string) => {
    const having = props.length - lacking(key).length;
    return (
      <SwitchRow
        label={label}
        detail={having === 0 || having === props.length ? detail : `On for ${having} of ${props.length}`}
        checked={having === props.length}
        onChange={(on) => selection.changeProps(on ? lacking(key) : props, { [key]: on || null })}
      />
    );
  };
  return (
    <>
      {row("align", "Align", "Lean with the slope")}
      {row("pad", "Pad", "Level the site")}
    </>
  );
}

type Pad = Exclude<NonNullable<StandingProp["pad"]>, boolean>;

function PadFields({ name, pad }: { name: string; pad: Pad }) {
  const { entities } = useEditor();
  const withPad = (change: Pad): Placing => {
    const next = { ...pad, ...change };
    return { pad: Object.values(next).every((value) => value === undefined) || next };
  };
  const [width, depth = width] = [pad.size ?? []].flat();
  const sized = (across = 0, along = 0) => ({ size: across === along ? across : [across, along] });
  const number = (
    label: string,
    range: Range,
    value: number | undefined,
    changeOf: (to: number) => Pad,
    key: keyof Pad,
  ) => (
    <EditedNumber
      {...{ label, range, value }}
      unit="m"
      empty="auto"
      editOf={(to) => ({
        tool: "place",
        props: [{ name, ...withPad(to === null ? { [key]: undefined } : changeOf(to)) }],
      })}
    />
  );
  return (
    <fieldset className="inspector-inset" aria-label="The pad">
      <div className="inspector-fields threes">
        {number("Width", PAD_SIZE, width, (to) => sized(to, depth ?? to), "size")}
        {number("Depth", PAD_SIZE, depth, (to) => sized(width ?? to, to), "size")}
        {number("Fade", PAD_FADE, pad.fade ?? undefined, (fade) => ({ fade }), "fade")}
      </div>
      <SettingMaterial
        label="Surface"
        usual="The ground’s own"
        field={{
          value: pad.material ?? undefined,
          set: (material) => void entities.change(name, withPad({ material })),
        }}
      />
    </fieldset>
  );
}
