import type { Schemas } from "@spawnite/client";
import { ToggleGroup } from "radix-ui";
import { useEffect, useRef, useState } from "react";
import { useEditor } from "../context.ts";
import { titled } from "../wording.ts";
import { shaded } from "./shading.ts";

type Choice = Schemas["Style"] | "flat";

/** Each style's picture, which is the same on every map. */
const pictures = new Map<Choice, Schemas["Sketch"]>();

interface Props<Style> {
  styles: readonly Style[];
  value: Style;
  onChange(style: Style): void;
}

export function StylePicker<Style extends Choice>({ styles, value, onChange }: Props<Style>) {
  const { session } = useEditor();
  const [drawn, setDrawn] = useState(pictures.size);
  // One at a time, so that the form's own picture never waits behind them all.
  const next = styles.find((style) => !pictures.has(style));
  useEffect(() => {
    if (next === undefined) return;
    const choice: Choice = next;
    const recipe = choice === "flat" ? {} : { style: choice, clearing: { radius: 0 } };
    const keep = (sketch: Schemas["Sketch"]) => setDrawn(pictures.set(next, sketch).size);
    // Without its picture, a style is still chosen by its name.
    session.sketch({ name: "", size: 384, cell: 4, seed: 2, ...recipe }).then(keep, () => {});
  }, [next, session]);
  return (
    <ToggleGroup.Root
      className="styles"
      type="single"
      aria-label="Recipe"
      data-drawn={drawn}
      value={value}
      onValueChange={(picked) => onChange(styles.find((style) => style === picked) ?? value)}
    >
      {styles.map((style) => (
        <ToggleGroup.Item key={style} value={style}>
          <Picture sketch={pictures.get(style)} />
          {titled(style)}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

function Picture({ sketch }: { sketch: Schemas["Sketch"] | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (sketch)
      canvas.current?.getContext("2d")?.putImageData(new ImageData(shaded(sketch), sketch.side), 0, 0);
  }, [sketch]);
  return <canvas ref={canvas} width={sketch?.side ?? 1} height={sketch?.rows ?? 1} />;
}
