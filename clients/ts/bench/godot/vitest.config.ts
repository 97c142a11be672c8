import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["bench/godot/*.bench.ts"], testTimeout: 900_000 } });
