import {
  Bot,
  Clipboard,
  ClipboardPaste,
  type LucideIcon,
  Pipette,
  RotateCcw,
  Ruler,
  Trash,
  WavesHorizontal,
} from "lucide-react";
import type { SpotAction } from "../../state/hand.ts";

export const SPOT_ACTIONS: Record<SpotAction, { label: string; Icon: LucideIcon }> = {
  sendToAgent: { label: "Send to agent", Icon: Bot },
  pickMaterial: { label: "Pick material", Icon: Pipette },
  remove: { label: "Remove this", Icon: Trash },
  pickHeight: { label: "Pick height", Icon: Ruler },
  setSea: { label: "Set sea to here", Icon: WavesHorizontal },
  reset: { label: "Reset to base here", Icon: RotateCcw },
  copyPosition: { label: "Copy position", Icon: Clipboard },
  paste: { label: "Paste here", Icon: ClipboardPaste },
};
