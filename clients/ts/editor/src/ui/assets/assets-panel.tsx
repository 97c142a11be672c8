import { Plus, SearchX } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { useState } from "react";
import { MODEL_EXTENSIONS } from "../../intents/model-drops.ts";
import type { Card } from "../../state/hand.ts";
import { useEditor, useHand } from "../context.ts";
import { Empty } from "../controls/empty.tsx";
import { IconButton } from "../controls/icon-button.tsx";
import { matches, SearchField } from "../controls/search-field.tsx";
import { Section } from "../controls/section.tsx";
import { useCatalogue } from "./catalogue.ts";
import { Thumbnail } from "./thumbnail.tsx";

const GROUPS: [Card["group"], string][] = [
  ["model", "Models"],
  ["shape", "Shapes"],
  ["scatter", "Scatter"],
];

export function AssetsPanel() {
  const [search, setSearch] = useState("");
  const catalogue = useCatalogue();
  const found = catalogue?.filter(({ name }) => matches(search, name));
  return (
    <>
      <div className="panel-top">
        <SearchField label="Search assets" value={search} onChange={setSearch} />
      </div>
      <div className="scroller">
        {found?.length === 0 && search && <Empty Icon={SearchX} title="No asset has that name" />}
        {found &&
          GROUPS.map(([group, title]) => {
            const cards = found.filter((card) => card.group === group);
            if (cards.length === 0 && (search || group !== "model")) return null;
            return (
              <Section
                key={group}
                id={`assets ${group}`}
                title={title}
                action={group === "model" && <AddModel />}
              >
                {cards.length > 0 ? (
                  <Cards group={group} title={title} cards={cards} />
                ) : (
                  <p className="muted">
                    This game has no models yet. Drop a <code>.glb</code> here, or a <code>.gltf</code> with
                    its files.
                  </p>
                )}
              </Section>
            );
          })}
      </div>
    </>
  );
}

function AddModel() {
  const { drops } = useEditor();
  return <IconButton label="Add a model" Icon={Plus} onClick={() => drops.choose(MODEL_EXTENSIONS)} />;
}

function Cards({ group, title, cards }: { group: Card["group"]; title: string; cards: Card[] }) {
  const { hand } = useEditor();
  const held = useHand(({ card }) => (card?.group === group ? card.name : ""));
  return (
    <ToggleGroup.Root className="cards" type="single" aria-label={title} value={held}>
      {cards.map((card) => (
        <ToggleGroup.Item
          key={card.name}
          className="tile"
          value={card.name}
          title={card.name}
          onClick={() => hand.toggleCard(card)}
        >
          <Thumbnail {...card} />
          <span className="clipped">{card.name}</span>
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
