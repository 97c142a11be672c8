export const ACCENT = "#1673e6";
export const LOWERING = "#ff4a1c";
export const SMOOTHING = "#d4d6da";
export const MASKED = "#a44cf2";
export const CONFLICT = "#f5a300";
export const HANDLE = "#f5a300";
export const INSERTING = "#7db4f5";
