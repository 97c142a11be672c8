import type { StandingProp } from "@spawnite/client";
import { lastResult } from "../state/last-result.ts";
import type { MapLink } from "./map-link.ts";

/** Keeps the status's features and props true to the ground, but for a preview: what that shows is not on the map. */
export class GroundLists {
  readonly #link: MapLink;
  /** Stands for the latest preview, until the ground is known to be rid of it. */
  #preview: object | undefined;
  readonly #ownProps = lastResult((props: readonly StandingProp[]) => props.filter(({ line }) => !line));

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
      if (preview) void this.#link.live.groundCaughtUp().then(() => this.#forget(preview));
    }
  }

  #forget(preview: object): void {
    if (this.#preview === preview) this.#preview = undefined;
    this.#publish();
  }

  #publish(): void {
    const { live, stores } = this.#link;
    if (this.#preview || live.state === "closed") return;
    const [{ features }, props, now] = [
      live.ground,
      this.#ownProps(live.ground.props),
      stores.status.getState(),
    ];
    if (features !== now.features || props !== now.props) stores.status.setState({ features, props });
  }
}
