import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { filesOf } from "../../intents/drops.ts";
import { useEditor } from "../context.ts";

/** Takes a file that is dropped anywhere on the page. */
export function DropZone() {
  const { drops } = useEditor();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) => {
      const ifFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(name, ifFiles, listening);
    };
    on("dragover", () => setOver(true));
    on("dragleave", ({ relatedTarget }) => setOver(relatedTarget !== null));
    on("drop", ({ dataTransfer }) => {
      setOver(false);
      if (dataTransfer) void drops.offer(filesOf(dataTransfer));
    });
    return () => listening.abort();
  }, [drops]);
  if (!isOver) return null;
  return (
    <div className="drop-zone">
      <FileUp size={32} strokeWidth={1.5} />
      <h2>Drop to import</h2>
      <p>A model, a texture set, a heightmap, a survey’s tiles, a colour image or a splat map.</p>
    </div>
  );
}
