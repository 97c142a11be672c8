import { createContext, useContext } from "react";
import { useStore } from "zustand";
import type { Editor } from "../editor.ts";
import type { Brush } from "../state/brush.ts";
import type { Status } from "../state/status.ts";

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("this component must be inside <App>");
  return editor;
}

export function useBrush<Part>(select: (brush: Brush) => Part): Part {
  return useStore(useEditor().brush, select);
}

export function useStatus<Part>(select: (status: Status) => Part): Part {
  return useStore(useEditor().status, select);
}
