// The editor's handling of objects on a real daemon, with no page.
import { Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { headlessEditor } from "../fixtures/headless-editor.ts";
import { gameWith } from "../fixtures/live.ts";

const FLAT = { size: 128, sea: -50 };
const HILLS = { ...FLAT, seed: 3, hills: { amplitude: 4, wavelength: 60 } };
const box = (x: number, z: number, more = {}) => ({ kind: "box", position: [x, z], ...more });
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1));
const beside = ({ x, y }, across: number, down: number) => ({ x: x + across, y: y + down });
const TRIANGLE = [
  [-30, -10],
  [-10, -10],
  [-20, 10],
];
const LANE = {
  tool: "road",
  along: [
    [-40, 30],
    [40, 30],
  ],
};

async function editing(field: object, others = {}) {
  const sent = [];
  class CountingSocket extends WebSocket {
    override send(data) {
      sent.push(JSON.parse(data).type);
      super.send(data);
    }
  }
  vi.stubGlobal("WebSocket", CountingSocket);
  const game = await gameWith({ field, ...others });
  const editor = await headlessEditor(new URL(game.url).origin, "field");
  onTestFinished(editor.close);
  const saved = async (name = "field") => {
    expect(await editor.map().drafting.save(), editor.notice()).toBe(true);
    return game.read(name);
  };
  return { ...editor, game, saved, count: (type: string) => sent.filter((it) => it === type).length };
}

test("dragging 100 selected props among 10,000 sends one edit, and one undo takes it back", async () => {
  const spots = Array.from({ length: 10_000 }, (_, at) => [(at % 100) - 50, Math.floor(at / 100) - 50]);
  const props = Object.fromEntries(spots.map(([x, z], at) => [`p${at}`, box(x, z)]));
  const { camera, drag, hold, controls, settled, selection, count, saved, press } = await editing({
    ...FLAT,
    props,
  });
  camera.jumpTo({ eye: [0, 100, 0], target: [0, 0, 0] });
  await drag(
    [
      [-0.5, -0.5],
      [9.5, 9.5],
    ],
    { shift: true },
  );
  expect(selection().items).toHaveLength(100);

  hold([[1, 1], ...Array.from({ length: 30 }, (_, step) => [1 - (step + 1) / 2, 1])]);
  expect(controls().transform.ahead.get("p5050").position).toEqual(near(-15, 0, 0));
  controls().pointers.release(1);
  await settled();
  expect([count("edit"), count("preview"), controls().transform.ahead]).toEqual([1, 0, undefined]);
  const moved = async () =>
    Object.entries((await saved()).props).filter(
      ([name, it]) => String(it.position) !== String(props[name].position),
    );
  expect((await moved()).map(([name, { position }]) => position[0] - props[name].position[0])).toEqual(
    near(...Array(100).fill(-15)),
  );
  await press("Ctrl+z");
  expect(await moved()).toEqual([]);
});

test("a prop is dragged over the ground without a click first, and Escape or the map's edge stops it", async () => {
  const { drag, hold, press, controls, saved, count, selection, pixel } = await editing({
    ...HILLS,
    props: { crate: box(0, 0) },
  });
  await drag([
    [0, 0],
    [20, -12],
  ]);
  expect((await saved()).props.crate.position).toEqual(near(20, -12));
  hold([
    [20, -12],
    [0, 0],
  ]);
  await press("Escape");
  controls().pointers.release(1);
  expect([count("edit"), controls().transform.ahead, selection()?.name]).toEqual([1, undefined, "crate"]);
  await drag([[20, -12], beside(pixel([60, -12]), 90, 0)]);
  expect((await saved()).props.crate.position[0]).toBe(64);
});

test("a finger moves the view over a prop that is not selected, and drags one that is", async () => {
  const { drag, click, saved, count } = await editing({ ...FLAT, props: { crate: box(0, 0) } });
  await drag(
    [
      [0, 0],
      [10, 0],
    ],
    { button: "finger" },
  );
  expect(count("edit")).toBe(0);
  await click([0, 0], { button: "finger" });
  await drag(
    [
      [0, 0],
      [10, 0],
    ],
    { button: "finger" },
  );
  expect((await saved()).props.crate.position).toEqual(near(10, 0));
});

test("each handle of the gizmo changes its own number, to what the drag showed", async () => {
  const editor = await editing({ ...FLAT, props: { crate: box(5, 5, { yaw: 30 }) } });
  const { click, hold, handle, controls, settled, stores, saved, camera } = editor;
  await click([5, 5]);
  const pull = async (gizmo: string, axis: string | undefined, path: (it) => object[]) => {
    stores.workspace.setState({ gizmo });
    const before = (await saved()).props.crate;
    hold(path(handle(gizmo, axis)));
    const shown = controls().transform.ahead.get("crate");
    controls().pointers.release(1);
    await settled();
    const [made] = stores.status.getState().props;
    const pose = ({ position, yaw, pitch = 0, roll = 0, scale }) =>
      [...position, yaw, pitch, roll, scale].flat();
    expect(pose(made)).toEqual(near(...pose(shown)));
    const changed = ([key, value]) =>
      JSON.stringify(value) !== JSON.stringify(before[key] ?? { scale: 1 }[key]);
    return Object.fromEntries(Object.entries((await saved()).props.crate).filter(changed));
  };
  const by =
    (metres: number) =>
    ({ origin, direction }) => {
      const from = origin.clone().addScaledVector(direction, 60 * camera.metresPerPixel(origin));
      return [from, from.clone().addScaledVector(direction, metres)].map((point) => camera.pixelOf(point));
    };
  // A whole ring has 48 pieces, and half of one as many.
  const round =
    (pieces: number) =>
    ({ pixels }) => [pixels[28], pixels[28 + pieces]];
  const outward = ({ pixels: [foot, tip] }) => {
    const run = Math.hypot(tip.x - foot.x, tip.y - foot.y);
    return [tip, beside(tip, (78 * (tip.x - foot.x)) / run, (78 * (tip.y - foot.y)) / run)];
  };
  expect(await pull("move", "x", by(7))).toEqual({ position: near(12, 5) });
  expect(await pull("move", "z", by(-9))).toEqual({ position: near(12, -4) });
  expect(await pull("turn", "y", round(4))).toEqual({ yaw: 60 });
  expect(await pull("turn", "x", round(8))).toEqual({ pitch: 30 });
  // This one is now seen from the side, and so is dragged along its tangent.
  expect(await pull("turn", "z", round(-4))).toEqual({ roll: expect.closeTo(-15, -0.5) });
  expect(await pull("scale", undefined, ({ pixels: [dot] }) => [dot, beside(dot, 55.2, -55.2)])).toEqual({
    scale: 2,
  });
  expect(await pull("scale", "y", outward)).toEqual({ scale: [2, 4, 2] });
  expect(await pull("move", "y", by(3))).toEqual({ position: near(12, 3, -4) });
});

test("snapping takes one prop to the grid's lines and angles, and Ctrl frees it", async () => {
  const { drag, handle, press, stores, saved } = await editing({
    ...FLAT,
    props: { crate: box(0.3, 0.4, { yaw: 7 }) },
  });
  stores.settings.setState({ snapMetres: 2 });
  await press("y");
  await drag([
    [0.3, 0.4],
    [10.7, -5.4],
  ]);
  await press("t");
  await drag([handle("turn", "y").pixels[28], handle("turn", "y").pixels[32]]);
  expect((await saved()).props.crate).toMatchObject({ position: [10, -6], yaw: 30 });
  await press("Shift+t");
  stores.modifiers.setState({ ctrl: true });
  await drag([
    [10, -6],
    [14.7, -6],
  ]);
  expect((await saved()).props.crate.position).toEqual(near(14.7, -6));
});

test("the keyboard moves, turns and scales", async () => {
  const { intents, press, saved, count } = await editing({ ...FLAT, props: { crate: box(0, 0) } });
  intents.entities.select({ is: "prop", name: "crate" });
  await press("n", "Enter", "ArrowRight", "ArrowRight", "ArrowUp", "Enter");
  await press("t", "n", "Enter", "ArrowLeft", "ArrowLeft", "Enter");
  await press("t", "n", "n", "Enter", "ArrowUp", "ArrowUp", "Enter");
  expect((await saved()).props.crate).toMatchObject({ position: [2, -1], yaw: 30, scale: [1.2, 1, 1] });
  expect(count("edit")).toBe(3);
});

const CAMP = {
  ...HILLS,
  props: {
    tent: box(-20, 20, { pad: true, properties: { beds: 2 } }),
    fire: box(-10, 20),
    far: box(40, -30),
  },
  regions: { gate: { polygon: TRIANGLE } },
  features: {
    fence: {
      tool: "line",
      order: 1,
      kind: "fence",
      along: [
        [-30, 26],
        [-5, 26],
      ],
    },
  },
};

/** With all but `far` in one group, which is selected. */
async function groupedCamp(others = {}) {
  const editor = await editing(CAMP, others);
  await editor.drag(
    [
      [-45, -25],
      [5, 35],
    ],
    { shift: true },
  );
  await editor.press("Ctrl+g");
  expect(editor.selection()).toEqual({ is: "group", name: "group" });
  return editor;
}

test("a group turns as its drag showed, features and regions too", async () => {
  const { press, hold, handle, controls, settled, saved } = await groupedCamp();
  await press("t");
  hold([handle("turn", "y").pixels[24], handle("turn", "y").pixels[36]]);
  const { props, outlines } = controls().transform.pose;
  controls().pointers.release(1);
  await settled();
  const file = await saved();
  expect(file.props.tent).toMatchObject({
    yaw: 90,
    position: near(props[0].position[0], props[0].position[2]),
  });
  expect([file.features.fence.along[0], file.regions.gate.polygon[0]]).toEqual(
    outlines.map(([first]) => near(...first)),
  );
  expect(file.props.far).toEqual(CAMP.props.far);
});

test("a click takes a group, a second goes into it, and Shift adds and takes out", async () => {
  const { click, press, selection } = await groupedCamp();
  await press("Escape");
  const names = async (spot, keys?) => {
    await click(spot, keys);
    return (selection().items ?? [selection()]).map(({ name }) => name).join();
  };
  expect(await names([-20, 20])).toBe("group");
  expect(await names([40, -30], { shift: true })).toBe("group,far");
  expect(await names([40, -30], { shift: true })).toBe("group");
  expect(await names([-20, 20])).toBe("tent");
  expect(await names([-20, -10])).toBe("gate");
});

test("a group is hidden, shown, ungrouped and deleted as one", async () => {
  const { press, saved, map } = await groupedCamp();
  const standing = () => map().live.ground.props.map(({ name }) => name);
  await press("h");
  expect([standing(), (await saved()).groups]).toEqual([["far"], { group: { hidden: true } }]);
  await press("h");
  expect(standing()).toContain("tent");
  await press("Delete");
  const { props, regions, features } = await saved();
  expect([props, regions, features].map((table) => Object.keys(table ?? {}))).toEqual([["far"], [], []]);
  await press("Ctrl+z", "Ctrl+Shift+g");
  expect(await saved()).toMatchObject({ props: CAMP.props, regions: CAMP.regions });
  expect(JSON.stringify((await saved()).props)).not.toContain("group");
});

test("Alt and a drag moves a copy, which is then selected, and Alt and a click on it leaves the sea be", async () => {
  const { drag, click, saved, selection } = await groupedCamp();
  await click([-20, 20], { alt: true });
  await drag(
    [
      [-20, 20],
      [20, 20],
    ],
    { alt: true },
  );
  const { props, sea } = await saved();
  expect([selection(), sea, props.tent.position]).toEqual([{ is: "group", name: "group-2" }, -50, [-20, 20]]);
  expect(props["tent-2"]).toMatchObject({
    position: near(20, 20),
    pad: true,
    group: "group-2",
    properties: { beds: 2 },
  });
});

test("unsaved work is copied into another map, and one member comes without its group", async () => {
  const { press, open, saved, controls, pixel, settled, intents, selection } = await groupedCamp({
    other: FLAT,
  });
  await intents.copying.copy();
  await open("other");
  controls().hover(pixel([30, 0]));
  await press("Ctrl+v");
  await expect.poll(selection).toEqual({ is: "group", name: "group" });
  const { props, regions, features } = await saved("other");
  expect(props.tent).toMatchObject({ position: near(27.5, 12), properties: { beds: 2 } });
  expect([regions.gate.polygon[0], features.fence.kind]).toEqual([near(17.5, -18), "fence"]);

  intents.entities.select({ is: "prop", name: "fire" });
  await intents.copying.cut();
  await intents.copying.paste([0, 0]);
  await settled();
  expect((await saved("other")).props.fire).toEqual(
    expect.not.objectContaining({ group: expect.anything() }),
  );
  expect((await saved("other")).props.fire.position).toEqual([0, 0]);
});

test("a road is cut and pasted with the lines that follow it, which are not copied without it", async () => {
  const { game, stores, intents, open, saved, settled, notice } = await editing(FLAT, { other: FLAT });
  const rail = { tool: "line", name: "rail", beside: "lane", kind: "wall" };
  await game.edit("field", { edits: [{ ...LANE, name: "lane" }, rail] });
  await expect.poll(() => stores.status.getState().features).toHaveLength(2);
  intents.entities.select({ is: "feature", name: "rail" });
  await intents.copying.cut();
  expect([notice(), intents.copying.canPaste]).toEqual([expect.stringContaining("the road “lane”"), false]);

  intents.entities.select({ is: "feature", name: "lane" });
  await intents.copying.cut();
  await settled();
  expect((await saved()).features ?? {}).toEqual({});
  await open("other");
  await intents.copying.paste([0, 0]);
  expect((await saved("other")).features).toMatchObject({
    lane: { along: [near(-40, 0), near(40, 0)] },
    rail: { beside: "lane", kind: "wall" },
  });
});

test("regions and paths are drawn and reshaped in the draft, and Undo takes each step back", async () => {
  const { use, click, drag, press, controls, camera, stores, game, saved } = await editing(HILLS);
  const handle = (does: string) =>
    camera.pixelOf(controls().handles.shown.handles.find((it) => it.does === does).position);
  use("region", { outline: "polygon" });
  for (const corner of [...TRIANGLE, TRIANGLE[0]]) await click(corner);
  await drag([
    [-20, 10],
    [-20, 25],
  ]);
  use("region", { outline: "circle" });
  await drag([
    [20, 0],
    [26, 0],
  ]);
  await drag([handle("move"), beside(handle("move"), 40, 0)]);
  await press("Ctrl+z");
  await expect.poll(() => stores.status.getState().regions[1].center).toEqual(near(20, 0));
  use("path", { width: 4 });
  for (const point of [
    [-30, 40],
    [30, 40],
  ])
    await click(point);
  await press("Enter");
  await drag([handle("width"), beside(handle("width"), 0, 12)]);
  expect(game.read("field").regions).toBeUndefined();

  const { regions, paths } = await saved();
  expect(regions).toEqual({
    region: { polygon: [near(-30, -10), near(-10, -10), [expect.closeTo(-20, 0), expect.closeTo(25, 0)]] },
    "region-2": { center: near(20, 0), radius: 6 },
  });
  expect(paths.path.halfWidth).toBeGreaterThan(3);
});

test("a view is saved from the camera, and then moved and aimed by its handles", async () => {
  const { intents, camera, drag, click, press, handle, saved, selection } = await editing(FLAT);
  await intents.views.save({ eye: [10, 20, 10], target: [0, 0, -20] });
  await press("Escape");
  await click(camera.pixelOf(new Vector3(10, 20, 10)));
  expect(selection()).toEqual({ is: "view", name: "view" });
  await drag([handle("move").pixels[0], camera.pixelOf(new Vector3(25, 20, 10))]);
  await drag([handle("aim").pixels[0], [-30, 5]]);
  expect((await saved()).views.view).toEqual({ eye: near(25, 20, 10), target: near(-30, 0, 5) });
});

test("a line closes on its first point, and another follows the side of a road that was pressed", async () => {
  const { use, click, press, game, saved, map, stores } = await editing(FLAT);
  await game.edit("field", { ...LANE, name: "lane" });
  await expect.poll(() => stores.status.getState().features).toHaveLength(1);
  use("line", { stands: "route" });
  for (const corner of [...TRIANGLE, TRIANGLE[0]]) await click(corner);
  await press("Enter");
  use("line", { stands: "row", follows: "road", asset: "kind cone", spacing: 10 });
  await click([0, 25]);
  const [, ring, row] = Object.values((await saved()).features);
  expect([ring.along.length, ring.along[3], ring.kind]).toEqual([4, ring.along[0], undefined]);
  expect(row).toMatchObject({ beside: "lane", kind: "cone", spacing: 10 });
  expect([...new Set(map().live.ground.props.map(({ position }) => position[2]))]).toEqual(near(27));
  expect(stores.status.getState().props).toEqual([]);
});

test("Pad draws discs and polygons, a new road's end snaps to another, and pads change places", async () => {
  const { use, click, drag, press, intents, settled, saved, stores } = await editing(FLAT);
  await intents.edit({ ...LANE, name: "lane" });
  use("pad", { outline: "circle" });
  await drag([
    [20, 0],
    [26, 0],
  ]);
  use("pad", { outline: "polygon" });
  for (const corner of [...TRIANGLE, TRIANGLE[0]]) await click(corner);
  use("road");
  for (const point of [
    [45, -20],
    [10, 28.5],
  ])
    await click(point);
  await press("Enter");
  const [, disc, polygon, road] = stores.status.getState().features;
  expect([disc.at, disc.radius, polygon.polygon.length, road.along[1][1]]).toEqual([near(20, 0), 6, 3, 30]);
  intents.features.reorder(disc, 1);
  await settled();
  const { features } = await saved();
  expect(features[disc.name].order).toBeGreaterThan(features[polygon.name].order);
});
