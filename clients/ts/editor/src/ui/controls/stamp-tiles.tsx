import type { Schemas } from "@spawnite/client";
import { Image } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { useEffect, useState } from "react";
import type { Field } from "../../state/setting.ts";
import { useEditor, useStatus } from "../context.ts";

/** Each built-in stamp from the side, in a box of 48 by 32. */
const PROFILES = new Map([
  ["mountain", "M0 29 6 27 14 16 17 18 24 5 30 15 33 13 42 27 48 29"],
  ["crater", "M0 20 6 19 12 13C15 24 18 27 24 27S33 24 36 13L42 19 48 20"],
  ["mesa", "M0 29 5 28 13 21 15 11H33L35 21 43 28 48 29"],
  ["dune", "M0 29C14 29 20 15 31 14L40 28 48 29"],
  ["volcano", "M0 29C10 27 16 18 19 7L22 11H26L29 7C32 18 38 27 48 29"],
]);

export const isBuiltIn = (stamp: string) => PROFILES.has(stamp);

/** A game's own stamp is listed by its path, of which a tile has room only for the file's name. */
const bareName = (path: string) => path.replace(/^.*\/|\.[^./]+$/g, "");

/** The stamps to choose from: the built-in ones, and then the game's own. */
export function StampTiles({ field }: { field: Field<string> }) {
  const { session } = useEditor();
  const isOpen = useStatus(({ connection }) => connection === "open");
  const [list, setList] = useState<Schemas["StampList"]>();
  useEffect(() => {
    // The page already says when the daemon is away.
    if (isOpen) session.current?.stamps().then(setList, () => {});
  }, [session, isOpen]);
  const names = new Set(list ? [...list.builtIn, ...list.own] : PROFILES.keys());
  return (
    <ToggleGroup.Root
      className="tiles stamps"
      type="single"
      aria-label="Stamps"
      value={field.value}
      onValueChange={(stamp) => stamp && field.set(stamp)}
    >
      {[...names].map((name) => (
        <ToggleGroup.Item key={name} className="tile" value={name} title={name}>
          <span className="tile-picture">
            {PROFILES.has(name) ? (
              <svg className="profile" viewBox="0 0 48 32" preserveAspectRatio="none" aria-hidden="true">
                <path d={`${PROFILES.get(name)}V32H0Z`} />
              </svg>
            ) : (
              <Image size={18} />
            )}
          </span>
          <span className="clipped">{bareName(name)}</span>
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
