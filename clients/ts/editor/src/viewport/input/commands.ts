import type { Controls } from "../../gestures/controls.ts";
import type { Command } from "../../gestures/keys.ts";
import type { MapCamera } from "../../gestures/map-camera.ts";
import type { Intents } from "../../intents/intents.ts";
import type { Drafting } from "../../session/drafting.ts";
import type { Stores } from "../../state/stores.ts";
import { GIZMOS } from "../../state/workspace.ts";
import type { Framing } from "../framing.ts";

export interface CommandParts {
  stores: Stores;
  intents: Intents;
  drafting: Drafting;
  controls: Controls;
  camera: MapCamera;
  framing: Framing;
  canvas: HTMLElement;
}

/** One press of a camera key: a share of the distance, or the pixels of a drag. */
const STEP = { pan: 0.05, zoom: 1.15, turnPixels: 26 };

export function runCommand(command: Command, alt: boolean, parts: CommandParts): void {
  const { stores, intents, drafting, controls, camera, framing, canvas } = parts;
  const { selection } = stores.workspace.getState();
  switch (command.do) {
    case "save":
      // A save takes in the stroke under way, and an undo takes it back.
      controls.gesture.release();
      void drafting.save();
      break;
    case "undo":
    case "redo":
      controls.gesture.release();
      intents.undo.reverse(command.do);
      break;
    case "escape":
      if (controls.gesture.drag) controls.gesture.cancel();
      else if (intents.hand.hasLayout) intents.hand.dropLayout();
      else if (!intents.hand.isEmpty) intents.hand.putDown();
      else intents.entities.select(undefined);
      break;
    case "delete":
      if (controls.transform.drag) break;
      if (stores.hand.getState().tool || intents.features.selected) controls.gesture.removePicked?.();
      if (selection?.is === "instance") intents.entities.erase(selection.instance);
      else if (!intents.features.selected) intents.selection.remove();
      break;
    case "duplicate":
      controls.gesture.release();
      void intents.selection.duplicate(framing.widthOf(selection));
      break;
    case "group":
    case "ungroup":
      controls.gesture.release();
      void intents.selection[command.do]();
      break;
    case "copy":
    case "cut":
      controls.gesture.release();
      void intents.copying[command.do]();
      break;
    case "paste":
      controls.gesture.release();
      void intents.copying.paste(controls.spot ?? [camera.target.x, camera.target.z]);
      intents.hand.putDown();
      break;
    case "selectAll":
      controls.gesture.release();
      intents.hand.putDown();
      intents.entities.selectAll();
      break;
    case "hide":
      intents.selection.toggleHidden();
      break;
    case "snap":
      stores.settings.setState(({ snap }) => ({ snap: !snap }));
      controls.gesture.onSettings?.();
      break;
    case "changeGizmo":
      if (controls.gesture.drag) break;
      stores.workspace.setState(({ gizmo }) => ({
        gizmo: GIZMOS.at((GIZMOS.indexOf(gizmo) + command.by) % GIZMOS.length),
      }));
      break;
    case "showKeys":
      stores.workspace.setState({ showsKeys: true });
      break;
    case "openPanel":
      intents.hand.openPanel(command.panel);
      break;
    case "holdTool":
      intents.hand.holdByKey(command.key);
      canvas.focus();
      break;
    case "changeCategory":
      intents.hand.stepCategory(command.by);
      canvas.focus();
      break;
    case "focusGround":
      canvas.focus();
      controls.keyCursor.step(0, 0);
      break;
    case "visitHandle":
      canvas.focus();
      controls.keyCursor.visitHandle(command.by);
      break;
    case "holdKey":
      controls.held = command.key;
      break;
    case "resize":
      intents.hand.resize(command.by);
      break;
    case "strengthen":
      intents.hand.strengthen(command.by);
      break;
    case "turnPatch":
      intents.hand.turnPatch(command.by);
      break;
    case "step":
      controls.keyCursor.step(command.right, command.forward);
      break;
    case "press":
      controls.pressEnter(alt);
      break;
    case "menu":
      controls.keyCursor.openMenu();
      break;
    case "frame":
      framing.entity(selection);
      break;
    case "frameMap":
      framing.map();
      break;
    case "goTo":
      controls.gesture.release();
      stores.workspace.setState({ form: "go-to" });
      break;
    case "palette":
      controls.gesture.release();
      stores.workspace.setState({ form: "palette" });
      break;
    case "pan":
      camera.fly(
        camera.alongGround(command.right, command.forward).multiplyScalar(camera.distance * STEP.pan),
      );
      break;
    case "turn":
      camera.turn(command.by * STEP.turnPixels, 0);
      break;
    case "tilt":
      camera.turn(0, command.by * STEP.turnPixels);
      break;
    case "zoom":
      camera.zoom(STEP.zoom ** -command.by, camera.target);
      break;
  }
}
