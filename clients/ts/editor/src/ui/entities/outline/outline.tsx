import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from "react";
import { keyOf } from "../../../state/entries.ts";
import { MAP_ROW, type Row } from "../../../state/outline-rows.ts";
import { selectionOf } from "../../../state/selection.ts";
import { useEditor, useWorkspace } from "../../context.ts";
import { useHiddenProps, useSelected } from "../selected.ts";
import { OutlineRow } from "./outline-row.tsx";

const ROW_PIXELS = matchMedia("(pointer: coarse)").matches ? 42 : 30;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  rows: Row[];
  search: string;
  /** Opens a heading or a group, or closes it. */
  onFlip(key: string): void;
  children: ReactNode;
}

type Keys = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">;

/** A tree of which only the rows in sight exist. Shift takes a range, and Ctrl adds one. */
export function Outline({ rows, search, onFlip, children }: Props) {
  const { entities, stores, view, canvas } = useEditor();
  const [selected, hiddenProps] = [useSelected(), useHiddenProps()];
  const selection = useWorkspace((workspace) => workspace.selection);
  const [id, scroller] = [useId(), useRef<HTMLDivElement>(null)];
  /** The keys of the row that the keyboard is on, and of the one that a range starts from. */
  const [cursor, setCursor] = useState({ at: MAP_ROW, from: MAP_ROW });
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
    paddingStart: 4,
    paddingEnd: 4,
  });
  const indexOf = (key: string) => rows.findIndex((row) => row.key === key);
  const at = Math.max(indexOf(cursor.at), 0);

  const reveal = useEffectEvent(() => {
    const [first] = selected.entries;
    if (!first || selected.keys.has(cursor.at)) return;
    const keys = [keyOf(first), keyOf({ is: "group", name: first.group ?? "" })];
    const key = keys.find((it) => indexOf(it) >= 0);
    if (key === undefined) return;
    setCursor({ at: key, from: key });
    list.scrollToIndex(indexOf(key));
  });
  useEffect(() => void (selection && reveal()), [selection]);
  useEffect(() => void (search && scroller.current?.scrollTo(0, 0)), [search]);

  const choose = (row: Row, { shiftKey, ctrlKey, metaKey }: Keys) => {
    const ends = [indexOf(cursor.from), rows.indexOf(row)];
    const isRange = shiftKey && !ends.includes(-1);
    setCursor({ at: row.key, from: isRange ? cursor.from : row.key });
    if (isRange)
      entities.select(
        selectionOf(rows.slice(Math.min(...ends), Math.max(...ends) + 1).flatMap(({ entry }) => entry ?? [])),
      );
    else if (row.key === MAP_ROW) entities.select({ is: "map" });
    else if (row.entry && (ctrlKey || metaKey || stores.workspace.getState().selectsMany))
      entities.toggle(row.entry);
    else if (row.entry) entities.select(selectionOf([row.entry]));
  };
  const show = ({ entry, key }: Row) => {
    if (entry?.is === "view") view()?.framing.view(entry.view);
    else if (entry || key === MAP_ROW) view()?.framing.entity(entry);
  };
  const openMenu = ({ entry, key }: Row, event: MouseEvent) => {
    event.preventDefault();
    if (!entry) return;
    const { left, top } = canvas.getBoundingClientRect();
    const pixel = { x: event.clientX - left, y: event.clientY - top };
    const isAmongMany = selected.keys.has(key) && selected.keys.size > 1;
    if (entry.is === "prop" && !isAmongMany)
      return stores.workspace.setState({ menu: { is: "prop", name: entry.name, pixel } });
    if (!isAmongMany) entities.select(selectionOf([entry]));
    stores.workspace.setState({ menu: { is: "selection", pixel } });
  };
  const goTo = (index: number, keys: Keys) => {
    const next = Math.min(Math.max(index, 0), rows.length - 1);
    const row = rows[next];
    if (row && (keys.ctrlKey || keys.metaKey)) setCursor({ ...cursor, at: row.key });
    else if (row) choose(row, keys);
    list.scrollToIndex(next);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [{ key }, row] = [event, rows[at]];
    if (!row) return;
    if (Object.hasOwn(STEPS, key)) goTo(at + (STEPS[key] ?? 0), event);
    else if (key === (row.isOpen ? "ArrowLeft" : "ArrowRight") && row.isOpen !== undefined) onFlip(row.key);
    else if (key === "ArrowLeft" && row.level > 1)
      goTo(
        rows.findLastIndex(({ level }, index) => index < at && level < row.level),
        event,
      );
    else if (key === " ") choose(row, event);
    else if (key === "Enter") show(row);
    else return;
    event.preventDefault();
  };

  const inSight = list.getVirtualItems();
  return (
    <div className="scroller" ref={scroller}>
      <div
        className="outline"
        role="tree"
        aria-label="Entities"
        aria-multiselectable
        aria-activedescendant={inSight.some(({ index }) => index === at) ? `${id}-${at}` : undefined}
        tabIndex={0}
        style={{ height: list.getTotalSize() }}
        onKeyDown={onKeyDown}
      >
        {inSight.map(({ index, start, size }) => {
          const row = rows[index];
          const isMap = row?.key === MAP_ROW;
          return (
            row && (
              <OutlineRow
                key={row.key}
                {...{ row, hiddenProps }}
                id={`${id}-${index}`}
                style={{ translate: `0 ${start}px`, height: size }}
                data-current={index === at}
                aria-selected={isMap ? selection?.is === "map" : row.entry && selected.keys.has(row.key)}
                onFlip={() => onFlip(row.key)}
                onClick={(event) => (row.entry || isMap ? choose(row, event) : onFlip(row.key))}
                onDoubleClick={() => show(row)}
                onContextMenu={(event) => openMenu(row, event)}
              />
            )
          );
        })}
      </div>
      {children}
    </div>
  );
}
