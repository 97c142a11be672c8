import { createContext, useContext } from "react";
import { type StoreApi, useStore } from "zustand";
import type { Editor } from "../editor.ts";
import type { Stores } from "../state/stores.ts";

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
export const useSettings = hookFor((stores) => stores.settings);
export const useSight = hookFor((stores) => stores.sight);
export const useStatus = hookFor((stores) => stores.status);
export const useWorkspace = hookFor((stores) => stores.workspace);
