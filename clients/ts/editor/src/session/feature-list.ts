import type { MapLink } from "./map-link.ts";

/** Keeps the status's features true to the ground, but for a preview: what that shows is not on the map. */
export class FeatureList {
  readonly #link: MapLink;
  /** Stands for the latest preview, until the ground is known to be rid of it. */
  #preview: object | undefined;

  constructor(link: MapLink) {
    this.#link = link;
    link.live.ground.on("change", () => this.#publish());
    link.live.on("state", () => {
      this.#preview = undefined;
    });
  }

  beginPreview(): void {
    this.#preview = {};
  }

  /** Sends something that takes any preview off the ground. */
  async endPreview<Result>(send: () => Promise<Result>): Promise<Result> {
    const preview = this.#preview;
    try {
      return await send();
    } finally {
      if (preview) void this.#link.live.groundSettled().then(() => this.#forget(preview));
    }
  }

  #forget(preview: object): void {
    if (this.#preview === preview) this.#preview = undefined;
    this.#publish();
  }

  #publish(): void {
    const { live, stores } = this.#link;
    const { features } = live.ground;
    const isNews =
      !this.#preview && live.state !== "closed" && features !== stores.status.getState().features;
    if (isNews) stores.status.setState({ features });
  }
}
