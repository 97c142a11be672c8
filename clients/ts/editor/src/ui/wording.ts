import type { GridSpec, GroundGrid, Schemas } from "@spawnite/client";
import { type Command, keyFor } from "../gestures/keys.ts";
import { rounded } from "../state/numbers.ts";

const IS_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? "");

export const ALT = IS_APPLE ? "⌥" : "Alt";
/** Either key flips a tool anywhere, but on a Mac Ctrl and a click may be a right click. */
export const FLIP = IS_APPLE ? "⌘" : "Ctrl";

/** A key with ⌘ or Ctrl, as this platform writes it. */
export function shortcut(key: string, { shift = false } = {}): string {
  return IS_APPLE ? `${shift ? "⇧" : ""}⌘${key}` : `Ctrl+${shift ? "Shift+" : ""}${key}`;
}

const KEY_LABELS: Partial<Record<string, string>> = {
  escape: "Esc",
  delete: "Del",
  pageup: "PgUp",
  pagedown: "PgDn",
};

/** A command's key, as this platform writes it. */
export function keyText(command: Command): string | undefined {
  const press = keyFor(command);
  if (!press) return undefined;
  const key = KEY_LABELS[press.key] ?? titled(press.key);
  if (press.metaKey) return shortcut(key, { shift: press.shiftKey });
  return press.shiftKey ? `Shift+${key}` : key;
}

/** One of our own names as a label: `treeRound` reads "Tree round". */
export function titled(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function describeSample({ material, overlay, blend, height, slope }: Schemas["Sample"]): string {
  const mixed = overlay ? ` (${overlay} ${Math.round(blend * 100)}%)` : "";
  return `${material}${mixed} · ${rounded(height, 1)} m · slope ${Math.round(slope)}°`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** To the centimetre, or to the metre from a kilometre up. */
export function metresText(metres: number): string {
  return rounded(metres, Math.abs(metres) < 1000 ? 2 : 0)
    .toLocaleString("en")
    .replace("-", "−");
}

/** `256 m` for a square, or `1,024 × 400 m`. */
export function sizeText(size: GridSpec["size"]): string {
  return `${[...new Set([size].flat())].map(metresText).join(" × ")} m`;
}

export function gridText({ width, depth, cell }: GroundGrid): string {
  return `${sizeText([width, depth])}, in ${rounded(cell)} m cells`;
}

const UNITS = ["KiB", "MiB", "GiB"];

/** Rounded as `spawnite add map` prints it. */
export function bytesText(count: number): string {
  const power = Math.max(
    UNITS.findLastIndex((_, at) => count >= 1024 ** (at + 1)),
    0,
  );
  const amount = count / 1024 ** (power + 1);
  return `${amount < 10 ? Math.ceil(amount * 10) / 10 : Math.round(amount)} ${UNITS[power]}`;
}
