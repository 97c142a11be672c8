import type { Spot } from "@spawnite/client";
import { MapPin } from "lucide-react";
import { rounded } from "../../state/numbers.ts";
import { onGrid } from "../../state/snap.ts";
import { ClickGesture } from "../../toolkit/click-gesture.ts";
import { selectingMade } from "../../toolkit/select-made.ts";
import { defineTool } from "../../toolkit/tool.ts";

export const marker = defineTool({
  name: "marker",
  category: "objects",
  key: 4,
  Icon: MapPin,
  description: "Mark a spot for the game, such as a spawn",
  hints: [["Mark a spot", "Click"]],
  brush: {},
  settings: {},
  gesture(context) {
    const { edit, stores } = selectingMade(context, "prop");
    const click = ([x, z]: Spot) =>
      void edit({
        tool: "place",
        props: [{ kind: "marker", position: onGrid(stores, [rounded(x, 2), rounded(z, 2)]) }],
      });
    return new ClickGesture({ click });
  },
  Panel: () => <p className="muted">A marker is a named spot that the game reads and does not draw.</p>,
});
