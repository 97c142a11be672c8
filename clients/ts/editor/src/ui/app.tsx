import { Tooltip } from "radix-ui";
import type { Editor } from "../editor.ts";
import { EditorContext, useWorkspace } from "./context.ts";
import { DropZone } from "./exchange/drop-zone.tsx";
import { Header } from "./header/header.tsx";
import { PointerMenu } from "./menus/pointer-menu.tsx";
import { Forms } from "./shell/forms.tsx";
import { KeysSheet } from "./shell/keys-sheet.tsx";
import { QuestionDialog } from "./shell/question-dialog.tsx";
import { Rail } from "./shell/rail.tsx";
import { Sidebar } from "./shell/sidebar.tsx";
import { StatusBar } from "./shell/status-bar.tsx";
import { Alert } from "./view/alerts.tsx";
import { View } from "./view/view.tsx";

export function App({ editor }: { editor: Editor }) {
  return (
    <EditorContext value={editor}>
      <Tooltip.Provider delayDuration={450}>
        <Layout />
        <PointerMenu />
        <Forms />
        <QuestionDialog />
        <KeysSheet />
        <DropZone />
      </Tooltip.Provider>
    </EditorContext>
  );
}

function Layout() {
  const sidebarOpen = useWorkspace((workspace) => workspace.sidebarOpen);
  const playing = useWorkspace(({ playingFrom }) => playingFrom !== undefined);
  return (
    <div className="layout" data-sidebar={sidebarOpen ? "open" : "folded"} data-playing={playing}>
      <Rail />
      <Header />
      <Sidebar />
      <View />
      <StatusBar />
    </div>
  );
}

export function NoGraphics() {
  return (
    <main className="alerts">
      <Alert
        title="This browser cannot draw the map"
        detail="The editor needs WebGL 2. Turn on graphics acceleration in the browser’s settings, or use another browser."
      />
    </main>
  );
}
