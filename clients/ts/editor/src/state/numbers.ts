export interface Range {
  min: number;
  max: number;
  step: number;
}

/** A height or a place, in metres. */
export const METRES: Range = { min: -10_000, max: 10_000, step: 0.1 };

/** Past the edge of any map. */
export const COORDINATE: Range = { ...METRES, min: -100_000_000, max: 100_000_000 };

/** To the millimetre, as the daemon keeps places and heights, unless told how many decimals. */
export function rounded(value: number, decimals = 3): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}

export function clampTo({ min, max }: Omit<Range, "step">, value: number): number {
  return rounded(Math.min(Math.max(value, min), max));
}

/** An angle in degrees, turned and brought back within half a turn of 0. */
export function turned(yaw: number, by: number): number {
  return ((yaw + by + 540) % 360) - 180;
}

const READS_DECIMAL_COMMA = (0.5).toLocaleString().includes(",");
/** Thousands in groups of three, with one separator throughout, and then perhaps decimals after another mark. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/;

/**
 * The number that was typed, with or without its unit, with either decimal mark, and with or without
 * separators of thousands. `1,076` could be either, and goes by the browser's language.
 */
export function numberIn(text: string, unit = "", decimalComma = READS_DECIMAL_COMMA): number | undefined {
  const typed = text.trim().replace("−", "-");
  const bare = typed.endsWith(unit) ? typed.slice(0, typed.length - unit.length).trim() : typed;
  const [, whole, separator = "", decimals = ""] = bare.match(GROUPED) ?? [];
  // A field shows its own decimals with a point, in any language.
  const isDecimal =
    (separator === "." || (separator === "," && decimalComma)) && /^[^.,]+[.,]\d+$/.test(bare);
  const ungrouped = whole === undefined || isDecimal ? bare : whole.replaceAll(separator, "") + decimals;
  const digits = ungrouped.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : undefined;
}
