import { defaultServerConditions } from "vite";
import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["spawnite-source", ...defaultServerConditions] } },
  test: {
    include: ["*/src/**/*.test.ts", "tests/*.test.ts", "tests/{daemon,godot}/*.test.ts"],
    // The default leaves a core free, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
});
