import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const daemon = process.env.SPAWNITE_URL ?? "http://localhost:7433";

export default defineConfig({
  plugins: [react()],
  // One script, three.js included, from the same machine: splitting it would save nothing.
  build: { chunkSizeWarningLimit: 1200, reportCompressedSize: false },
  server: {
    strictPort: true,
    // changeOrigin rewrites Host alone: start the daemon with `--allow-origin http://localhost:5173`.
    proxy: { "^/(maps|docs|openapi.yaml)": { target: daemon, changeOrigin: true, ws: true } },
  },
});
