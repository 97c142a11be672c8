import { createContext, useContext } from "react";
import { type StoreApi, useStore } from "zustand";
import type { Editor } from "../editor.ts";
import { fieldsOf } from "../state/setting.ts";
import type { Stores } from "../state/stores.ts";
import type { ToolProps } from "../toolkit/tool.ts";
import type { HeldTool } from "../toolkit/toolbox.ts";

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("this component must be inside <App>");
  return editor;
}

function hookFor<State>(storeOf: (stores: Stores) => StoreApi<State>) {
  return function useSelected<Part>(select: (state: State) => Part): Part {
    return useStore(storeOf(useEditor().stores), select);
  };
}

export const useBrush = hookFor((stores) => stores.brush);
export const useCourses = hookFor((stores) => stores.courses);
export const useHand = hookFor((stores) => stores.hand);
export const useSettings = hookFor((stores) => stores.settings);
export const useViewInfo = hookFor((stores) => stores.viewInfo);
export const useStatus = hookFor((stores) => stores.status);
export const useWorkspace = hookFor((stores) => stores.workspace);

const useCell = () => useStatus(({ grid }) => grid.cell);

export function useBrushFields() {
  const { stores, toolbox } = useEditor();
  useStore(stores.brush);
  useCell();
  return toolbox.brushFields;
}

/** The tool in hand, with the props that its components take. */
export function useHeldTool(): HeldTool & ToolProps {
  const { stores, toolbox } = useEditor();
  useStore(stores.hand);
  useStore(stores.brush);
  useStore(stores.modifiers);
  useStore(toolbox.settings);
  const cell = useCell();
  const { held } = toolbox;
  const { tool, settings } = held;
  return { ...held, fields: tool ? fieldsOf(tool.settings, settings, toolbox.handle(tool).set, cell) : {} };
}
