import { useStatus } from "../context.ts";
import { BiomesSection } from "./biomes-section.tsx";
import { FilesSection } from "./files-section.tsx";
import { RulesSection } from "./rules-section.tsx";
import { ScatterSection } from "./scatter-section.tsx";
import { ShapeSection } from "./shape-section.tsx";
import { WatersSection } from "./waters-section.tsx";

/** What belongs to the map as a whole. */
export function LandPanel() {
  const isOpen = useStatus(({ ready, deleted }) => ready && !deleted);
  const isBuiltIn = useStatus(({ maps, map }) => maps.some(({ name, builtIn }) => builtIn && name === map));
  const ground = useStatus((status) => status.ground);
  const scatter = useStatus((status) => status.scatter);
  const waters = useStatus((status) => status.waters);
  return (
    <div className="scroller">
      {isOpen && <ShapeSection />}
      {isOpen && ground && <RulesSection saved={ground} />}
      {isOpen && waters && <WatersSection waters={waters} />}
      {isOpen && ground && scatter && <BiomesSection saved={ground} scatter={scatter} />}
      {isOpen && scatter && <ScatterSection saved={scatter} />}
      {isOpen && !isBuiltIn && <FilesSection />}
    </div>
  );
}
