import { Group, type LucideIcon, Video, Waypoints } from "lucide-react";
import type { Entry } from "../../state/entries.ts";
import { kindOf } from "../../state/outline-rows.ts";
import { Thumbnail } from "../assets/thumbnail.tsx";
import { useEditor } from "../context.ts";

/** A prop's thumbnail, or else the icon of the tool that made it. */
export function EntryPicture({ entry }: { entry: Entry }) {
  const { toolbox } = useEditor();
  if (entry.is === "group" || entry.is === "view")
    return <IconPicture Icon={entry.is === "view" ? Video : Group} />;
  if (kindOf(entry) === "route" && entry.is === "feature") return <IconPicture Icon={Waypoints} />;
  if (entry.is !== "prop") return <IconPicture Icon={toolbox.named(entry.shape.tool)?.Icon} />;
  const { model, kind = "" } = entry.prop;
  return <Thumbnail group={model ? "model" : "shape"} name={model ?? kind} />;
}

export function IconPicture({ Icon }: { Icon: LucideIcon | undefined }) {
  return <span className="thumbnail feature-icon">{Icon && <Icon size={16} />}</span>;
}
