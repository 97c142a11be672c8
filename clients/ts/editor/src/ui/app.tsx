import { Scan } from "lucide-react";
import { Tooltip } from "radix-ui";
import { useCallback } from "react";
import type { Editor } from "../editor.ts";
import { Alert, Alerts } from "./alerts.tsx";
import { BrushSection } from "./brush-section.tsx";
import { EditorContext } from "./context.ts";
import { Tip } from "./controls/tip.tsx";
import { KeysSection } from "./keys-section.tsx";
import { MapHeader } from "./map-header.tsx";
import { StatusBar } from "./status-bar.tsx";
import { ToolRow } from "./tool-row.tsx";

export function App({ editor }: { editor: Editor }) {
  const holdCanvas = useCallback((view: HTMLElement | null) => view?.prepend(editor.canvas), [editor]);
  return (
    <EditorContext value={editor}>
      <Tooltip.Provider delayDuration={400}>
        <aside className="panel" aria-label="Map">
          <MapHeader />
          <ToolRow />
          <div className="sections">
            <BrushSection />
            <KeysSection />
          </div>
        </aside>
        <main className="view" ref={holdCanvas}>
          <Alerts />
          <Tip text="Frame the map" keys="F">
            <button
              type="button"
              className="frame-button"
              aria-label="Frame the map"
              onClick={editor.frameMap}
            >
              <Scan size={16} />
            </button>
          </Tip>
        </main>
        <StatusBar />
      </Tooltip.Provider>
    </EditorContext>
  );
}

export function NoGraphics() {
  return (
    <div className="alerts">
      <Alert
        title="This browser cannot draw the map"
        detail="The editor needs WebGL 2. Turn on graphics acceleration in the browser's settings, or use another browser."
      />
    </div>
  );
}
