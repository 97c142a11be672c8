import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startEditor } from "./editor.ts";
import { TOOLS } from "./tools/index.ts";
import { App, NoGraphics } from "./ui/app.tsx";
import { probeDevice } from "./viewport/device.ts";
import "./ui/styles/index.css";

const device = probeDevice();
const root = document.getElementById("root") ?? document.body;
createRoot(root).render(
  <StrictMode>{device ? <App editor={startEditor(device, TOOLS)} /> : <NoGraphics />}</StrictMode>,
);
