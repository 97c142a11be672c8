import { ChevronDown, Eye, EyeOff, Map as MapIcon } from "lucide-react";
import type { ComponentProps, MouseEvent } from "react";
import { areHidden } from "../../../intents/selection-edits.ts";
import { MAP_ROW, type Row } from "../../../state/outline-rows.ts";
import { useEditor } from "../../context.ts";
import { EntryPicture, IconPicture } from "../entry-picture.tsx";

interface Props extends ComponentProps<"div"> {
  row: Row;
  hiddenProps: ReadonlySet<string>;
  onFlip(): void;
}

/** Its buttons are out of the tab order: the arrows fold it, and H hides it. */
export function OutlineRow({ row, hiddenProps, onFlip, ...element }: Props) {
  const { selection } = useEditor();
  const { key, level, place, title, detail, entry, isOpen } = row;
  const isHidden = entry && ("shape" in entry ? entry.shape.hidden : areHidden([entry], hiddenProps));
  const button = (label: string, act: () => void) => ({
    "aria-label": `${label} ${title}`,
    tabIndex: -1,
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
    onClick(event: MouseEvent) {
      event.stopPropagation();
      act();
    },
  });
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus, and names its current row
    <div
      {...element}
      className="outline-row"
      role="treeitem"
      aria-label={title}
      aria-description={detail}
      aria-level={level}
      aria-posinset={place[0]}
      aria-setsize={place[1]}
      aria-expanded={isOpen}
      data-heading={!entry && key !== MAP_ROW}
      data-hidden={isHidden}
    >
      {isOpen !== undefined && (
        <button type="button" className="fold" {...button(isOpen ? "Fold" : "Unfold", onFlip)}>
          <ChevronDown size={12} />
        </button>
      )}
      {entry && <EntryPicture entry={entry} />}
      {key === MAP_ROW && <IconPicture Icon={MapIcon} />}
      <span className="clipped">{title}</span>
      <small className="clipped muted">{detail}</small>
      {(entry?.is === "prop" || entry?.is === "group") && (
        <button
          type="button"
          className="icon-button"
          {...button(isHidden ? "Show" : "Hide", () => selection.toggleHidden([entry]))}
        >
          {isHidden ? <EyeOff size={14} /> : <Eye size={14} />}
        </button>
      )}
    </div>
  );
}
