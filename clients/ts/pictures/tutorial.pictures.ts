// The guide's own commands build the level, so its pictures cannot drift from its text.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "../tests/browser/editor/fixture.ts";
import { binary } from "../tests/fixtures/game.ts";
import { saveAs } from "./studio.ts";

const GUIDE = ["first-level.md", "changing-a-level.md"]
  .map((name) => readFileSync(join(import.meta.dirname, "../../../docs/guide", name), "utf8"))
  .join("");

const CLOSE = { eye: [178, 62, 128], target: [88, 20, 0], fov: 44 };

const SHOTS = {
  "tutorial-land": { panel: "Map", camera: { eye: [300, 150, 170], target: [20, 0, -10], fov: 45 } },
  "tutorial-blocked": { panel: "Checks", camera: CLOSE },
  "tutorial-checks": { panel: "Checks", camera: CLOSE },
  "tutorial-broken": { panel: "Checks", camera: { eye: [110, 135, 185], target: [35, 5, 5], fov: 42 } },
};

/** The commands that come before a picture in the guide, but for those that start the editor or play. */
function commandsBefore(picture: string): string {
  const blocks = GUIDE.slice(0, GUIDE.indexOf(`${picture}.jpg`)).matchAll(/```sh\n(.*?)```/gs);
  return [...blocks]
    .map(([, block]) => block)
    .filter((block) => !/spawnited start|spawnite play/.test(block))
    .join("");
}

test.use({ viewport: { width: 1200, height: 680 }, deviceScaleFactor: 1, isFirstRun: true });

for (const [name, { panel, camera }] of Object.entries(SHOTS)) {
  test(`${name}.jpg`, async ({ editor, page, game }) => {
    const PATH = dirname(binary("spawnite")) + delimiter + process.env.PATH;
    execFileSync("bash", ["-ec", commandsBefore(name)], { cwd: game.folder, env: { ...process.env, PATH } });
    await game.edit("vale", { tool: "view", name: "overview", set: camera });
    await page.goto(`${game.editorUrl}/?map=vale&quality=high`);
    await expect(editor.status).toHaveText("Saved");
    if (panel === "Checks") {
      await editor.button("Dismiss the hint").click();
      await page.keyboard.press("Control+6");
      await expect(page.getByText("approach", { exact: true }).first()).toBeVisible();
    }
    await page.waitForLoadState("networkidle");
    await editor.pixels([0, 0]);
    await page.screenshot({ ...saveAs(name), quality: 72 });
  });
}
