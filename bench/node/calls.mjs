import { createInterface } from "node:readline";

/** Answers the benchmark's calls, a line of JSON each way, and ends when it does. */
export async function serve(functions) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, argument] = JSON.parse(line);
    console.log(JSON.stringify((await functions[name](argument)) ?? null));
  }
  process.exit();
}
