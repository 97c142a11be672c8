import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { useEditor } from "../context.ts";

/** Takes a file that is dropped anywhere on the page. */
export function DropZone() {
  const { transfers } = useEditor();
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
      void transfers.offer([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, [transfers]);
  if (!isOver) return null;
  return (
    <div className="drop-zone">
      <FileUp size={32} strokeWidth={1.5} />
      <h2>Drop to import</h2>
      <p>A heightmap, a survey’s tiles, a colour image or a splat map. You see it first.</p>
    </div>
  );
}
