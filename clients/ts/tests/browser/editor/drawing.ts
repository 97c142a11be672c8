declare global {
  var drawLatestFrame: (() => void) | undefined;
}

/**
 * An init script that spares a page the cost of drawing in software. Each frame's WebGL calls are held back, and
 * the next frame makes them all but the draws. `drawLatestFrame` makes the draws too. So shaders still compile, and
 * a picture that the page forgot to redraw is as stale as it would be on a screen.
 */
export function drawOnDemand(): void {
  if (globalThis.drawLatestFrame) return;
  type Context = WebGL2RenderingContext;
  const calls = WebGL2RenderingContext.prototype;
  const isDraw = (name: string) => /^(clear|draw(Arrays|Elements)(Instanced)?)$/.test(name);
  const cannotWait = /^(create|get|is|check|read|shaderSource|compileShader|attachShader|bindAttrib|link)/;
  const held = new Map<Context, { name: string; run(): void }[]>();
  const inFrame = new Set<Context>();
  const release = (context: Context, draws: boolean) => {
    for (const { name, run } of held.get(context) ?? []) if (draws || !isDraw(name)) run();
    held.delete(context);
  };

  for (const [name, { value: call }] of Object.entries(Object.getOwnPropertyDescriptors(calls))) {
    if (typeof call !== "function" || name === "constructor" || cannotWait.test(name)) continue;
    calls[name] = function (this: Context, ...values: unknown[]) {
      if (isDraw(name) && !inFrame.has(this)) {
        release(this, false);
        held.set(this, []);
        inFrame.add(this);
        queueMicrotask(() => inFrame.delete(this));
      }
      if (!held.has(this)) return call.apply(this, values);
      // three.js reuses its arrays.
      const copies = values.map((value) =>
        ArrayBuffer.isView(value) || Array.isArray(value) ? (value as Uint8Array).slice() : value,
      );
      held.get(this).push({ name, run: () => call.apply(this, copies) });
    };
  }
  const forget = ({ target }: Event) => held.delete((target as HTMLCanvasElement).getContext("webgl2"));
  addEventListener("webglcontextlost", forget, { capture: true });
  globalThis.drawLatestFrame = () => {
    for (const context of held.keys()) release(context, true);
  };
}
