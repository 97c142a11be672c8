import { X } from "lucide-react";
import { useEffect } from "react";
import { BrokenNotice } from "../checks/broken-notice.tsx";
import { useEditor, useHand, useWorkspace } from "../context.ts";
import { Avatar } from "../controls/avatar.tsx";
import { SPOT_ACTIONS } from "../map/spot-actions.ts";
import { MaskSign } from "./mask-sign.tsx";
import { ToolBar } from "./tool-bar.tsx";

const NOTICE_MS = 6000;

/** The passing message, and what the next press on the ground will do where that is not plain to see. */
export function Notices() {
  const { stores, hand } = useEditor();
  const notice = useWorkspace((workspace) => workspace.notice);
  const tapAction = useHand((held) => held.tapAction);
  const card = useHand((held) => held.card);
  useEffect(() => {
    const timer = notice && setTimeout(() => stores.workspace.setState({ notice: undefined }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice, stores]);
  const prompt = tapAction
    ? `${SPOT_ACTIONS[tapAction].label}: tap the spot`
    : card && `Press the ground to place ${card.name}`;
  return (
    <div className="notices" role="log">
      {notice && (
        <p className="notice passing">
          {notice.actor !== undefined && <Avatar actor={notice.actor} />}
          <span>
            {notice.actor !== undefined && <b>{notice.actor} </b>}
            {notice.text}
          </span>
        </p>
      )}
      <BrokenNotice />
      <MaskSign />
      <ToolBar />
      {prompt && (
        <p className="notice prompt">
          <span>{prompt}</span>
          <button
            type="button"
            className="icon-button"
            aria-label="Cancel"
            onClick={() => (tapAction ? hand.setTapAction(undefined) : hand.putDown())}
          >
            <X size={14} />
          </button>
        </p>
      )}
    </div>
  );
}
