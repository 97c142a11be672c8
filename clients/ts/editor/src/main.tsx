import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startEditor } from "./editor.ts";
import { App, NoGraphics } from "./ui/app.tsx";
import { Stage } from "./viewport/stage.ts";
import "./ui/styles/index.css";

function createStage(): Stage | undefined {
  try {
    return new Stage();
  } catch {
    return undefined;
  }
}

const stage = createStage();
const root = document.getElementById("root") ?? document.body;
createRoot(root).render(
  <StrictMode>{stage ? <App editor={startEditor(stage)} /> : <NoGraphics />}</StrictMode>,
);
