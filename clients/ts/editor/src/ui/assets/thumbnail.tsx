import { Box } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Card } from "../../state/hand.ts";
import { useEditor } from "../context.ts";
import { useModelsVersion } from "./models-version.ts";

/** A picture of a model, a kind of scatter or a shape. Nothing loads until it is scrolled into sight. */
export function Thumbnail({ group, name }: Pick<Card, "group" | "name">) {
  const { view } = useEditor();
  const frame = useRef<HTMLSpanElement>(null);
  const [picture, setPicture] = useState<string>();
  const version = useModelsVersion();
  useEffect(() => {
    let wanted = true;
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const drawn = await view()?.thumbnails.of({ group, name });
      if (wanted) setPicture(drawn);
    });
    if (frame.current) observer.observe(frame.current);
    return () => {
      wanted = false;
      observer.disconnect();
    };
  }, [view, group, name, version]);
  return (
    <span className="thumbnail" ref={frame}>
      {picture ? <img src={picture} alt="" draggable={false} /> : <Box size={16} strokeWidth={1.5} />}
    </span>
  );
}
