import type { Problem } from "./protocol.ts";

/** The daemon said no, and changed nothing. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** The socket was down, or closed before the reply came. */
export class Disconnected extends Error {
  override readonly name = "Disconnected";
}
