import { TriangleAlert } from "lucide-react";
import { COURSE_TOOLS, type CourseTool } from "../../state/courses.ts";
import { followsCourse } from "../../state/tools.ts";
import { useBrush, useCourses, useEditor } from "../context.ts";

/** What a tool of several steps has got to, over the view so that it shows with the sidebar folded. */
export function ToolBar() {
  const tool = useBrush((brush) => brush.tool);
  const remark = useBrush((brush) => brush.remark);
  const eroded = useBrush((brush) => brush.eroded);
  return (
    <>
      {remark && (
        <p className="notice remark" data-refuses={remark.refuses}>
          <TriangleAlert size={16} />
          <span>{remark.text}</span>
        </p>
      )}
      {eroded !== undefined && <ErosionBar done={eroded} />}
      {COURSE_TOOLS.map((it) => it !== tool && <UnfinishedBar key={it} tool={it} />)}
      {followsCourse(tool) && <CourseBar tool={tool} />}
      {tool === "copy" && <CopyBar />}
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
function UnfinishedBar({ tool }: { tool: CourseTool }) {
  const { hand, courses } = useEditor();
  const isLeft = useCourses((now) => now[tool].points.length > 0 && !now[tool].isApplying);
  if (!isLeft) return null;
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

function CourseBar({ tool }: { tool: CourseTool }) {
  const { hand, view } = useEditor();
  const count = useCourses((courses) => courses[tool].points.length);
  const isRefused = useBrush(({ remark }) => remark?.refuses === true);
  if (count === 0) {
    return (
      <p className="notice">
        Press the ground {tool === "road" ? "where the road starts" : "at the river’s source"}
      </p>
    );
  }
  return (
    <div className="notice tool-bar">
      <span>{count === 1 ? "1 point" : `${count} points`}</span>
      <button type="button" className="button" onClick={() => view()?.course.removePicked()}>
        Remove point
      </button>
      <button type="button" className="button" onClick={() => hand.dropLayout()}>
        Discard
      </button>
      <button
        type="button"
        className="button primary"
        disabled={count < 2 || isRefused}
        onClick={() => view()?.course.apply()}
      >
        Apply
      </button>
    </div>
  );
}

function CopyBar() {
  const { hand } = useEditor();
  const hasSource = useBrush(({ source }) => source !== undefined);
  if (!hasSource) return <p className="notice">Press the ground that you want to copy</p>;
  return (
    <div className="notice tool-bar">
      <span>Press where the copy goes</span>
      <button type="button" className="button" onClick={() => hand.dropLayout()}>
        New source
      </button>
    </div>
  );
}
