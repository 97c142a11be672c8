import { Eraser } from "lucide-react";
import { Tabs, Toggle, ToggleGroup } from "radix-ui";
import { CATEGORIES } from "../../state/hand.ts";
import { useBrush, useEditor, useHand } from "../context.ts";
import { Tip } from "../controls/tip.tsx";
import { titled } from "../wording.ts";

export function ToolRow() {
  const { hand, toolbox } = useEditor();
  const inHand = useHand(({ tool }) => tool);
  const category = useHand((held) => held.category);
  const clear = useBrush((brush) => brush.clear);
  const pick = (picked: string) => (picked ? hand.holdTool(picked) : hand.putDown());
  const open = (picked: string) => hand.holdCategory(CATEGORIES.find((it) => it === picked) ?? category);
  const clearTip = toolbox.named(inHand)?.clearTip ?? toolbox.painter?.clearTip ?? "Clear";
  return (
    <Tabs.Root className="tool-row" value={category} onValueChange={open}>
      <Tip text="Change category" keys="C" side="top">
        <Tabs.List className="segments" aria-label="Category">
          {CATEGORIES.map((choice) => (
            <Tabs.Trigger key={choice} value={choice}>
              {titled(choice)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      </Tip>
      <Tip text={clearTip}>
        <Toggle.Root className="button" pressed={clear} onPressedChange={(on) => hand.setClear(on)}>
          <Eraser size={14} />
          Clear
        </Toggle.Root>
      </Tip>
      <Tabs.Content className="tools" value={category} tabIndex={-1}>
        <ToggleGroup.Root type="single" aria-label="Tool" value={inHand ?? ""} onValueChange={pick}>
          {toolbox.inCategory(category).map(({ name, key, description, Icon }) => (
            <Tip key={name} text={description} keys={String(key)}>
              <ToggleGroup.Item className="tool" value={name}>
                <Icon size={18} strokeWidth={1.75} />
                {titled(name)}
              </ToggleGroup.Item>
            </Tip>
          ))}
        </ToggleGroup.Root>
      </Tabs.Content>
    </Tabs.Root>
  );
}
