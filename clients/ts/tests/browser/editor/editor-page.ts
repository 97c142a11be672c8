import { expect, type Page } from "@playwright/test";
import { PNG } from "pngjs";

export type Spot = [x: number, z: number];
export type Pixel = { x: number; y: number };

/** Metres from the top of the view to its bottom, seen from the `overview` of `FIELD`. */
const METRES_IN_VIEW = 64;
const EYE_METRES = 200;

/** A flat 64 m map, opened from far overhead so that a spot's pixel hardly depends on its height. */
export const FIELD = {
  size: 64,
  views: {
    overview: {
      eye: [0, EYE_METRES, 0],
      target: [0, 0, 0],
      fov: (2 * Math.atan(METRES_IN_VIEW / 2 / EYE_METRES) * 180) / Math.PI,
    },
  },
};

/** The editor in one browser, worked as a creator works it. */
export class EditorPage {
  readonly page: Page;
  readonly #url: string;

  constructor(page: Page, url: string) {
    this.page = page;
    this.#url = url;
  }

  get status() {
    return this.page.getByRole("status");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get notice() {
    return this.page.getByRole("log");
  }

  get inspector() {
    return this.page.getByRole("region", { name: "Inspector" });
  }

  async open(query = ""): Promise<void> {
    await this.page.goto(`${this.#url}/?quality=minimum${query}`);
    await expect(this.status).toHaveText(/Saved|Unsaved/);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  radio(name: string) {
    return this.page.getByRole("radio", { name, exact: true });
  }

  /** A row of the Entities panel. */
  entity(name: string) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  field(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  row(name: string) {
    return this.page.locator("[role^=menuitem]").filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async type(name: string, value: string | number): Promise<void> {
    await this.field(name).fill(String(value));
    await this.field(name).press("Enter");
  }

  async pixelOf([x, z]: Spot): Promise<Pixel> {
    const box = await this.page.getByRole("application").boundingBox();
    const perMetre = box.height / METRES_IN_VIEW;
    return { x: box.x + box.width / 2 + x * perMetre, y: box.y + box.height / 2 + z * perMetre };
  }

  async point(spot: Spot): Promise<void> {
    const { x, y } = await this.pixelOf(spot);
    await this.page.mouse.move(x, y);
  }

  async click(spot: Spot, button: "left" | "right" = "left"): Promise<void> {
    const { x, y } = await this.pixelOf(spot);
    await this.page.mouse.click(x, y, { button });
  }

  /** Leaves the button down. */
  async press(first: Spot, ...rest: Spot[]): Promise<void> {
    await this.point(first);
    await this.page.mouse.down();
    for (const spot of rest) await this.point(spot);
  }

  async drag(first: Spot, ...rest: Spot[]): Promise<void> {
    await this.press(first, ...rest);
    await this.page.mouse.up();
  }

  /** Picks a tool up by its buttons, from any panel, unless it is in hand. */
  async hold(category: string, tool: string): Promise<void> {
    const tab = this.page.getByRole("tab", { name: category });
    if (!(await tab.isVisible())) await this.button("Map").click();
    await tab.click();
    if (!(await this.radio(tool).isChecked())) await this.radio(tool).click();
  }

  /** Takes the view to a spot or a name, which is then under the pixel of `[0, 0]`. */
  async goTo(place: string): Promise<void> {
    await this.page.keyboard.press("j");
    await this.page.getByRole("combobox", { name: "Coordinates or a name" }).fill(place);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** A level pad, whose height does not depend on how long the press lasts. */
  async pad(spot: Spot, level: number): Promise<void> {
    await this.hold("Sculpt", "Flatten");
    await this.type("Strength", 1);
    await this.type("Level", level);
    await this.click(spot);
    await expect(this.button("Undo")).toBeEnabled();
  }

  async save(): Promise<void> {
    await expect(this.status).toHaveText("Unsaved");
    await this.page.keyboard.press("Control+s");
    await expect(this.status).toHaveText("Saved");
  }

  /** Waits for the status bar to give a spot's height, as the page has it. */
  async expectHeight(spot: Spot, metres: number): Promise<void> {
    await this.point(spot);
    await expect(this.page.getByRole("contentinfo")).toContainText(`height ${metres.toFixed(2)} m`);
  }

  /** The RGBA pixels of a square round a spot. */
  async pixels(spot: Spot, side = 40): Promise<Buffer> {
    const { x, y } = await this.pixelOf(spot);
    await this.page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    await this.page.evaluate(() => globalThis.drawLatestFrame?.());
    const clip = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    return PNG.sync.read(await this.page.screenshot({ clip })).data;
  }

  /** The share of colour values round a spot that differ by enough to see. */
  async changed(spot: Spot, before: Buffer): Promise<number> {
    const now = await this.pixels(spot);
    return now.filter((value, at) => Math.abs(value - before[at]) > 8).length / now.length;
  }
}
