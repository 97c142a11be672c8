import type { Schemas } from "@spawnite/client";
import { useEffect, useState } from "react";
import type { GroundPoint } from "../../state/workspace.ts";
import { useEditor, useStatus } from "../context.ts";

/** What the ground is at a point, once the daemon has said. */
export function useSample(point: GroundPoint): Schemas["Sample"] | undefined {
  const { session } = useEditor();
  const [sample, setSample] = useState<Schemas["Sample"]>();
  const isConnected = useStatus(({ connection }) => connection === "open");
  useEffect(() => {
    // The page already says when the daemon is away.
    if (isConnected) session.current?.query(point).then(setSample, () => {});
  }, [session, point, isConnected]);
  return sample;
}
