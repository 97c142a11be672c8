import type { MaskSheet } from "@spawnite/ground";
import { type RefObject, useEffect, useRef } from "react";
import { coalesced } from "../../session/coalesced.ts";
import type { ConditionSet } from "../../state/conditions.ts";
import { useEditor, useStatus } from "../context.ts";

const NOWHERE: ConditionSet = { steeperThan: 90 };

export interface ShownMask {
  sheet: MaskSheet | undefined;
  /** Shows the sheet again, after it was written to. */
  refresh(): void;
}

/** Tints the ground where some conditions hold, as the daemon weighs them, and follows them and the map. */
export function useShownMask(conditions: ConditionSet | undefined): RefObject<ShownMask | undefined> {
  const { session, view } = useEditor();
  const map = useStatus(({ ready }) => (ready ? session.current : undefined));
  const latest = useRef(conditions);
  const read = useRef<() => Promise<void>>(undefined);
  const shown = useRef<ShownMask>(undefined);
  const isWanted = conditions !== undefined;

  useEffect(() => {
    const overlay = view()?.ground.mask;
    if (!map || !overlay || !isWanted) return;
    const own: ShownMask = { sheet: undefined, refresh: () => overlay.show(own, own.sheet) };
    const { statusFetcher, live } = map;
    shown.current = own;
    read.current = coalesced(async () => {
      // A mask that is yet to be painted is refused.
      const { origin, step, weights } = await statusFetcher
        .weigh(latest.current ?? NOWHERE)
        .catch(() => statusFetcher.weigh(NOWHERE));
      if (shown.current !== own) return;
      const columns = weights[0]?.length ?? 1;
      const bytes = new Uint8Array(columns * weights.length);
      for (const [row, line] of weights.entries())
        bytes.set(
          line.map((hundredths) => hundredths * 2.55 + 0.5),
          row * columns,
        );
      own.sheet = { origin, step, columns, weights: bytes };
      own.refresh();
    });
    void read.current();
    let [finest] = live.ground.sheets;
    const followWindow = () => {
      if (finest !== live.ground.sheets[0]) void read.current?.();
      [finest] = live.ground.sheets;
    };
    const stops = [
      live.on("change", read.current),
      live.on("draft", read.current),
      live.ground.on("change", followWindow),
    ];
    return () => {
      for (const stop of stops) stop();
      shown.current = read.current = undefined;
      overlay.show(own, undefined);
    };
  }, [map, view, isWanted]);

  const text = JSON.stringify(conditions);
  useEffect(() => {
    latest.current = text === undefined ? undefined : (JSON.parse(text) as ConditionSet);
    void read.current?.();
  }, [text]);
  return shown;
}
