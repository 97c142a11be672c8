import type { PropertyTypes } from "@spawnite/client";
import { useEffect, useState } from "react";
import { messageOf, problemOf } from "../../../session/replies.ts";
import { useEditor, useStatus } from "../../context.ts";

interface Declared {
  types: PropertyTypes;
  /** Why the game's file of types cannot be read. */
  problem?: string;
}

/** The last that were read, so that a form does not jump at each selection. */
let lastRead: Declared = { types: {} };

/** The game's declared types. They are read again when the user comes back to the page, as from editing their file. */
export function usePropertyTypes(): Declared {
  const { session } = useEditor();
  const isOpen = useStatus(({ connection }) => connection === "open");
  const [declared, setDeclared] = useState(lastRead);
  useEffect(() => {
    if (!isOpen) return;
    const keep = (read: Declared) => {
      lastRead = read;
      setDeclared(read);
    };
    const read = () =>
      session.current?.propertyTypes().then(
        (types) => keep({ types }),
        // The page already says when the daemon is away.
        (error) => problemOf(error) && keep({ types: {}, problem: messageOf(error) }),
      );
    void read();
    addEventListener("focus", read);
    return () => removeEventListener("focus", read);
  }, [session, isOpen]);
  return declared;
}
