import type { Bounds } from "@spawnite/client";
import { useEffect } from "react";
import { useEditor } from "../context.ts";

/** Shows some edges in the view, for as long as the form is open. */
export function useOutline(bounds: Bounds | undefined): void {
  const { workspace } = useEditor().stores;
  const { west = 0, north = 0, east = 0, south = 0 } = bounds ?? {};
  useEffect(() => {
    workspace.setState({
      formOutline: west < east && north < south ? { west, north, east, south } : undefined,
    });
    return () => workspace.setState({ formOutline: undefined });
  }, [workspace, west, north, east, south]);
}
