import type { StandingProp } from "../protocol.ts";

/** A prop's scale along its own x, y and z. */
export function scaleOf({ scale }: Pick<StandingProp, "scale">): [x: number, y: number, z: number] {
  const [x = 1, y = 1, z = 1] = typeof scale === "number" ? [scale, scale, scale] : scale;
  return [x, y, z];
}

/** A prop's yaw, pitch and roll as a quaternion. */
export function rotationOf({ yaw, pitch = 0, roll = 0 }: Pick<StandingProp, "yaw" | "pitch" | "roll">) {
  const halved = (degrees: number) =>
    [Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)] as const;
  const [[sy, cy], [sx, cx], [sz, cz]] = [halved(yaw), halved(pitch), halved(roll)];
  return {
    x: sx * cy * cz + cx * sy * sz,
    y: cx * sy * cz - sx * cy * sz,
    z: cx * cy * sz - sx * sy * cz,
    w: cx * cy * cz + sx * sy * sz,
  };
}
