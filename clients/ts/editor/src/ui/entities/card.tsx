import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useEditor } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";

interface Props {
  picture: ReactNode;
  title: string;
  detail: string;
  children: ReactNode;
}

/** The Inspector's frame. */
export function Card({ picture, title, detail, children }: Props) {
  const { entities } = useEditor();
  return (
    <section className="inspector" aria-label="Inspector">
      <div className="inspector-header">
        {picture}
        <div>
          <h2 className="clipped">{title}</h2>
          <p className="muted">{detail}</p>
        </div>
        <IconButton label="Deselect" keys="Esc" Icon={X} onClick={() => entities.select(undefined)} />
      </div>
      {children}
    </section>
  );
}
