import { Clipboard } from "lucide-react";
import { copy } from "../../intents/clipboard.ts";
import { useEditor, useStatus } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";

const INSTALL = "spawnite mcp install";

/** Who will get a request, or how to connect someone who would. */
export function AgentNote() {
  const { notify } = useEditor().stores;
  const agents = useStatus((status) => status.agents);
  const agent = agents.find(({ waiting }) => waiting) ?? agents[0];
  if (agent) {
    return (
      <p className="agent-note" data-connected>
        <b>{agent.actor}</b>{" "}
        {agent.waiting ? "is waiting for requests." : "is connected. Ask it to take your requests."}
      </p>
    );
  }
  return (
    <div className="agent-note">
      <b>No agent is connected.</b> To connect one, run this in the game’s folder, restart the agent, and ask
      it to take your requests.
      <div className="command">
        <code>{INSTALL}</code>
        <IconButton label="Copy the command" Icon={Clipboard} onClick={() => copy(INSTALL, notify)} />
      </div>
    </div>
  );
}
