import { TriangleAlert } from "lucide-react";
import { useCourses, useEditor, useHeldTool, useStatus, useWorkspace } from "../context.ts";

/** What a tool of several steps has got to, over the view so that it shows with the sidebar folded. */
export function ToolBar() {
  const { toolbox } = useEditor();
  const held = useHeldTool();
  const { tool } = held;
  const message = useWorkspace((workspace) => workspace.previewMessage);
  const erosionProgress = useStatus((status) => status.erosionProgress);
  return (
    <>
      {message && (
        <p className="notice remark" data-refuses={message.refuses}>
          <TriangleAlert size={16} />
          <span>{message.text}</span>
        </p>
      )}
      {erosionProgress !== undefined && <ErosionBar done={erosionProgress} />}
      {toolbox.all.map(
        (other) => other.course && other !== tool && <UnfinishedBar key={other.name} tool={other.name} />,
      )}
      {tool?.course && (
        <CourseBar
          tool={tool.name}
          prompt={typeof tool.course.prompt === "string" ? tool.course.prompt : tool.course.prompt(held)}
          least={tool.course.leastPoints?.(held) ?? 2}
        />
      )}
      {tool?.Bar && <tool.Bar {...held} />}
    </>
  );
}

function ErosionBar({ done }: { done: number }) {
  const { session } = useEditor();
  return (
    <div className="notice tool-bar">
      <span>Eroding the map</span>
      <progress aria-label="Erosion" value={done} />
      <button type="button" className="button" onClick={() => session.current?.erosion.cancel()}>
        Cancel
      </button>
    </div>
  );
}

/** A course whose tool was put down. */
function UnfinishedBar({ tool }: { tool: string }) {
  const { hand, courses } = useEditor();
  const course = useCourses(({ byTool }) => byTool[tool]);
  if (!course?.points.length || course.isApplying) return null;
  return (
    <div className="notice tool-bar">
      <span>Unfinished {tool}</span>
      <button type="button" className="button" onClick={() => courses.discard(tool)}>
        Discard
      </button>
      <button type="button" className="button" onClick={() => hand.holdTool(tool)}>
        Continue
      </button>
    </div>
  );
}

function CourseBar({ tool, prompt, least }: { tool: string; prompt: string; least: number }) {
  const { hand, view } = useEditor();
  const count = useCourses(({ byTool }) => byTool[tool]?.points.length ?? 0);
  const isRefused = useWorkspace(({ previewMessage }) => previewMessage?.refuses === true);
  if (count === 0) return <p className="notice">{prompt}</p>;
  return (
    <div className="notice tool-bar">
      <span>{count === 1 ? "1 point" : `${count} points`}</span>
      <button type="button" className="button" onClick={() => view()?.gesture.removePicked?.()}>
        Remove point
      </button>
      <button type="button" className="button" onClick={() => hand.dropLayout()}>
        Discard
      </button>
      <button
        type="button"
        className="button primary"
        disabled={count < least || isRefused}
        onClick={() => view()?.gesture.apply?.()}
      >
        Apply
      </button>
    </div>
  );
}
