import { useViewInfo } from "../context.ts";

/** Says that a large map's ground is still coarser than it will be. */
export function GroundProgress() {
  const progress = useViewInfo((viewInfo) => viewInfo.groundProgress);
  if (progress === 1) return null;
  return (
    <div className="notice tool-bar ground-progress">
      <span className="muted">Loading detail</span>
      <progress aria-label="Loading detail" value={progress} />
    </div>
  );
}
