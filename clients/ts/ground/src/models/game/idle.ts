import { type AnimationClip, type KeyframeTrack, QuaternionKeyframeTrack } from "three";

/** The animation for a prop to play: one called idle, or else the only one, if it ends as it begins. */
export function idleAmong(clips: readonly AnimationClip[]): AnimationClip | undefined {
  const playable = clips.filter(({ duration }) => duration > 0);
  const named = playable.filter(({ name }) => /idle/i.test(name));
  if (named.length > 0) return named.sort((one, other) => one.name.length - other.name.length)[0];
  // A windmill's sails should turn, and a door should not open for ever.
  return playable.length === 1 && playable[0]?.tracks.every(loops) ? playable[0] : undefined;
}

function loops(track: KeyframeTrack): boolean {
  const size = track.getValueSize();
  const [first, last] = [track.values.slice(0, size), track.values.slice(-size)];
  // Exporters often leave out the last frame of a loop, since it is the first again.
  const slack = track.times.length > 4 ? 1.5 * gap(track.values.slice(-2 * size, -size), last) : 0;
  // A quaternion and its negative are one rotation.
  const sign = track instanceof QuaternionKeyframeTrack && gap(first, last, -1) < gap(first, last) ? -1 : 1;
  return gap(first, last, sign) <= 0.01 + slack;
}

function gap(one: Float32Array, other: Float32Array, sign = 1): number {
  return Math.hypot(...one.map((value, at) => value - sign * (other[at] ?? 0)));
}
