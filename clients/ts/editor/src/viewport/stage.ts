import { Daylight, type Quality } from "@spawnite/ground";
import { Mesh, type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { ViewInfoStore } from "../state/view-info.ts";
import type { Graphics } from "./graphics.ts";

const MOST_PIXEL_RATIO: Record<Quality, number> = { minimum: 1, low: 1.5, medium: 2, high: 2 };

/** What is on the stage. */
export interface StageContent {
  resize(width: number, height: number): void;
  /** Brings the scene up to date. `looks` is the same for as long as the picture would be. */
  prepare(): { camera: PerspectiveCamera; looks: string };
}

/** The canvas, its renderer and its daylight, which outlive each map. It draws only when asked. */
export class Stage {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene = new Scene();
  readonly daylight = new Daylight();
  readonly graphics: Graphics;
  #subject: StageContent | undefined;
  #frameAsked = false;
  #fitted = "";
  /** The looks of what the canvas holds, unless that is out of date. */
  #drawn: string | undefined;

  constructor(graphics: Graphics, viewInfo: ViewInfoStore) {
    this.graphics = graphics;
    this.renderer = new WebGLRenderer({ antialias: graphics.quality !== "minimum" });
    this.daylight.install(this.renderer, this.scene);
    const canvas = this.renderer.domElement;
    this.canvas = canvas;
    canvas.tabIndex = 0;
    canvas.role = "application";
    canvas.ariaLabel = "The ground. The arrows move the cursor, Enter presses, and M opens the menu.";
    canvas.addEventListener("webglcontextlost", () => {
      viewInfo.setState({ contextLost: true });
      // Or three.js would later ask the new context to delete the old one's buffers.
      this.scene.traverse((object) => object instanceof Mesh && object.geometry.dispose());
    });
    canvas.addEventListener("webglcontextrestored", () => {
      viewInfo.setState({ contextLost: false });
      this.redraw();
    });
    // Resizing blanks the canvas, so this cannot wait a frame.
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  show(subject: StageContent): void {
    this.#subject = subject;
    this.#fitted = "";
    this.#fit();
    this.redraw();
  }

  /** Draws at the next frame, once however often it is called. */
  redraw(): void {
    this.#drawn = undefined;
    this.review();
  }

  /** Draws at the next frame only if the subject's looks have changed. Most keys and clicks change none. */
  review(): void {
    if (this.#frameAsked) return;
    this.#frameAsked = true;
    requestAnimationFrame(() => {
      this.#frameAsked = false;
      this.#draw();
    });
  }

  /** The canvas can be read only until the browser has shown it, so a reader has it drawn first. */
  drawNow(): void {
    this.#drawn = undefined;
    this.#draw();
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO[this.graphics.quality]);
    const size = String([width, height, ratio]);
    if (size === this.#fitted) return;
    this.#fitted = size;
    this.#drawn = undefined;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.#subject?.resize(width, height);
  }

  #draw(): void {
    if (!this.#subject || this.renderer.getContext().isContextLost()) return;
    this.#fit();
    const drawn = this.#drawn;
    this.#drawn = "";
    const { camera, looks } = this.#subject.prepare();
    if (looks !== drawn) this.renderer.render(this.scene, camera);
    // Preparing may have asked for another frame.
    if (this.#drawn !== undefined) this.#drawn = looks;
    if (this.graphics.animates) this.redraw();
  }
}
