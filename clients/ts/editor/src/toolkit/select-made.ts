import { EMPTY_HAND } from "../state/hand.ts";
import type { Settings } from "../state/setting.ts";
import type { Item } from "../state/workspace.ts";
import type { ToolContext } from "./tool.ts";

/** The same context, but each edit puts the tool down and selects what it made, to be named and adjusted. */
export function selectingMade<Own extends Settings>(
  context: ToolContext<Own>,
  is: Item["is"],
): ToolContext<Own> {
  const { hand, workspace, status } = context.stores;
  const edit = async (request: Parameters<ToolContext["edit"]>[0]) => {
    const [{ tool }, { map }] = [hand.getState(), status.getState()];
    const answer = await context.edit(request);
    const name = answer?.names?.[0];
    // The user may have gone on to something else meanwhile.
    if (name !== undefined && hand.getState().tool === tool && status.getState().map === map) {
      hand.setState(EMPTY_HAND);
      workspace.setState({ selection: { is, name }, gizmo: "move" });
    }
    return answer;
  };
  return { ...context, edit };
}
