import { createApi, viewsFrom } from "@spawnite/client";
import { pickGround } from "@spawnite/ground";
import { Vector3 } from "three";
import { Controls } from "../../editor/src/gestures/controls.ts";
import { MapCamera } from "../../editor/src/gestures/map-camera.ts";
import { createIntents } from "../../editor/src/intents/intents.ts";
import { OpenMap } from "../../editor/src/session/open-map.ts";
import { createStores } from "../../editor/src/state/stores.ts";
import { sculpt } from "../../editor/src/tools/sculpt/sculpt.tsx";
import { headlessEditor } from "../../tests/fixtures/headless-editor.ts";

const RADIUS = 30;
/** A little over the spacing of dabs, so that each move makes one. */
const STEP = RADIUS / 4 + 0.05;
const CIRCLE = 120;
const [WARM_UP, MOVES] = [100, 400];

const sizeOf = (data: string | ArrayBuffer) => (typeof data === "string" ? data.length : data.byteLength);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const sentTypes: string[] = [];
let received = 0;
let lastArrival = 0;
let onRunEnd = (_: number) => {};
const BareSocket = WebSocket;
globalThis.WebSocket = class extends BareSocket {
  constructor(url: string) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      received += sizeOf(data);
      lastArrival = performance.now();
      if (typeof data === "string" && /^{"type":"ground",.*"ref"/.test(data)) onRunEnd(lastArrival);
    });
  }

  override send(data: string | ArrayBuffer) {
    if (typeof data === "string") sentTypes.push(data.match(/"type":"(\w+)"/)?.[1]);
    super.send(data);
  }
};

async function roundTrip(socket: WebSocket, message: string | ArrayBuffer): Promise<number> {
  const began = performance.now();
  await new Promise((answered) => {
    socket.onmessage = answered;
    socket.send(message);
  });
  return performance.now() - began;
}

/** The editor's own gestures and session, with all but the drawing. Gives medians, in milliseconds. */
async function measure(daemon: string, name: string, echoUrl: string) {
  const stores = createStores();
  const map = new OpenMap(daemon, createApi(daemon), name, stores);
  const { ground } = map.live;
  map.live.followGround((grid) => viewsFrom(grid, [0, 300], [0, 0]));
  await map.live.groundSettled();
  const echo = new BareSocket(echoUrl);
  echo.binaryType = "arraybuffer";
  await new Promise((opened) => echo.addEventListener("open", opened));

  const camera = new MapCamera(() => 0);
  camera.resize(1440, 900);
  camera.jumpTo({ eye: [0, 400, 300], target: [0, 0, 0] });
  const intents = createIntents(stores, [sculpt], () => map);
  const pick = (pixel) => pickGround(ground, camera.rayAt(pixel));
  const { pointers } = new Controls({ stores, camera, ...intents, pick, pickEntity() {} }, ground, map);
  const pointAt = (move: number) => {
    const [x, z] = [Math.cos, Math.sin].map((side) => CIRCLE * side((move * STEP) / CIRCLE));
    return new Vector3(x, ground.heightAt(x, z), z);
  };
  const heightsWritten = () =>
    new Promise<{ ready: number; bytes: number; arrived: number }>((resolve) => {
      const stop = ground.on("change", ({ written }) => {
        if (!written.some(({ sheet }) => "heights" in sheet)) return;
        stop();
        resolve({ ready: performance.now(), bytes: received, arrived: lastArrival });
      });
    });

  intents.hand.holdTool("sculpt");
  stores.brush.setState({ radius: RADIUS, strength: 0.1 });
  pointers.press({ id: 1, button: "left", ...camera.pixelOf(pointAt(0)) });
  await heightsWritten();
  await map.live.groundSettled();
  const rounds = [];
  for (let move = 1; move <= WARM_UP + MOVES; move++) {
    const point = pointAt(move);
    const [pixel, written] = [camera.pixelOf(point), heightsWritten()];
    const runEnded = new Promise<number>((resolve) => {
      onRunEnd = resolve;
    });
    received = 0;
    const began = performance.now();
    pointers.move(1, pixel);
    const sent = performance.now();
    const { ready, bytes, arrived } = await written;
    const whole = await runEnded;
    // Picking and sending, and then taking the run in. The rest is the daemon and the socket.
    const [dab, inPage] = [ready - began, sent - began + ready - arrived];
    if (!(pointAt(move).y > point.y)) throw new Error(`move ${move} did not raise the ground`);
    const echoed = await roundTrip(echo, new ArrayBuffer(bytes));
    const fetched = await roundTrip(echo, String(bytes));
    if (move > WARM_UP) rounds.push({ dab, whole: whole - began, inPage, bytes, echoed, fetched });
  }
  pointers.lose(1);
  map.close();
  echo.close();
  return Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(rounds.map((it) => it[key]))]));
}

/** Boxes 100 props of a grid and drags them. Gives what was sent, and milliseconds. */
async function measureDrag(daemon: string, name: string) {
  const editor = await headlessEditor(daemon, name);
  editor.camera.jumpTo({ eye: [0, 100, 0], target: [0, 0, 0] });
  await editor.drag(
    [
      [-0.5, -0.5],
      [9.5, 9.5],
    ],
    { shift: true },
  );
  const { pointers } = editor.controls();
  sentTypes.length = 0;
  editor.hold([[1, 1]]);
  const moves = Array.from({ length: MOVES }, (_, move) => {
    const [pixel, began] = [editor.pixel([-move / 20, 1]), performance.now()];
    pointers.move(1, pixel);
    editor.controls().preview();
    return performance.now() - began;
  });
  const dropped = performance.now();
  pointers.release(1);
  await editor.settled();
  const [drop, selected] = [performance.now() - dropped, editor.selection().items.length];
  const [edits, previews] = ["edit", "preview"].map((type) => sentTypes.filter((it) => it === type).length);
  editor.close();
  return { selected, moves: MOVES, edits, previews, move: median(moves), drop };
}

Object.assign(globalThis, { measure, measureDrag });
