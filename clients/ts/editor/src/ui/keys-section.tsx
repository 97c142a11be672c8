import type { Tool } from "../state/brush.ts";
import { useBrush } from "./context.ts";
import { Section } from "./controls/section.tsx";

type Hint = [does: string, ...keys: string[]];

const ANY_TOOL: Hint[] = [
  ["Brush size", "[", "]"],
  ["Put the tool down", "Esc"],
];
const BY_TOOL: Record<Tool, Hint[]> = {
  sculpt: [["Sculpt", "Drag"], ["Flip direction", "Ctrl"], ["Smooth", "Shift"], ...ANY_TOOL],
  smooth: [["Smooth", "Drag"], ...ANY_TOOL],
  flatten: [["Flatten", "Drag"], ["Pick the level", "Alt", "Click"], ["Smooth", "Shift"], ...ANY_TOOL],
};
const NO_TOOL: Hint[] = [
  ["Pick up a tool", "1", "2", "3"],
  ["Grab the ground", "Drag"],
];
const CAMERA: Hint[] = [
  ["Grab", "Middle drag"],
  ["Grab on a trackpad", "Space", "Drag"],
  ["Turn", "Right drag"],
  ["Zoom", "Scroll"],
  ["Frame the map", "F"],
];

/** What the pointer and the keys do with the tool in hand. */
export function KeysSection() {
  const tool = useBrush((brush) => brush.tool);
  return (
    <>
      <Hints title="Keys" hints={tool ? BY_TOOL[tool] : NO_TOOL} />
      <Hints title="Camera" hints={CAMERA} />
    </>
  );
}

function Hints({ title, hints }: { title: string; hints: Hint[] }) {
  return (
    <Section title={title} className="hints">
      <dl>
        {hints.map(([does, ...keys]) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
