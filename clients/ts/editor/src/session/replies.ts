import { Disconnected, type Problem, Refusal } from "@spawnite/client";
import { problemText } from "./problems.ts";

/** A request's data. Throws a `Refusal`, or `Disconnected` when it was not the daemon that answered. */
export async function dataOf<Data>(request: Promise<{ data?: Data; error?: Problem }>): Promise<Data> {
  const { data, error } = await request.catch(() => ({ data: undefined, error: undefined }));
  if (data !== undefined) return data;
  throw error?.code ? new Refusal(error) : new Disconnected("the daemon did not answer");
}

export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return problemText(error.problem);
  return error instanceof Error ? error.message : String(error);
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof Refusal ? error.problem : undefined;
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
