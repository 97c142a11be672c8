import { Daylight } from "@spawnite/ground";
import { type PerspectiveCamera, Scene, WebGLRenderer } from "three";

const MOST_PIXEL_RATIO = 2;

/** What is on the stage. */
export interface Subject {
  resize(width: number, height: number): void;
  /** Brings the scene up to date, and gives the camera to draw it with. */
  prepare(): PerspectiveCamera;
}

/** The canvas, its renderer and its daylight, which outlive each map. It draws only when asked. */
export class Stage {
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly canvas = this.renderer.domElement;
  readonly scene = new Scene();
  readonly daylight = new Daylight();
  #subject: Subject | undefined;
  #frameAsked = false;

  /** Throws where the browser has no WebGL 2. */
  constructor() {
    this.scene.add(this.daylight);
    this.scene.fog = this.daylight.fog;
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = "The map's ground";
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
  }

  show(subject: Subject): void {
    this.#subject = subject;
    this.#fit();
  }

  /** Draws at the next frame, once however often it is called. */
  redraw(): void {
    if (this.#frameAsked) return;
    this.#frameAsked = true;
    requestAnimationFrame(() => {
      this.#frameAsked = false;
      this.#draw();
    });
  }

  #fit(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setDrawingBufferSize(
      clientWidth,
      clientHeight,
      Math.min(devicePixelRatio, MOST_PIXEL_RATIO),
    );
    this.#subject?.resize(clientWidth, clientHeight);
    // Resizing blanks the canvas, so this cannot wait a frame.
    this.#draw();
  }

  #draw(): void {
    if (this.#subject) this.renderer.render(this.scene, this.#subject.prepare());
  }
}
