import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig, type ProxyOptions } from "vite";

/** changeOrigin rewrites Host alone: start the daemon with `--allow-origin` and this server's address. */
export function proxyTo(daemon: string): Record<string, ProxyOptions> {
  return {
    "^/(maps|models|property-types|stamps|sketch|build|work|health|requests|public|docs|openapi.yaml)": {
      target: daemon,
      changeOrigin: true,
      ws: true,
    },
  };
}

export default defineConfig({
  plugins: [react()],
  resolve: { conditions: ["spawnite-source", ...defaultClientConditions] },
  build: {
    // One script, three.js included, from the same machine. Only Rapier, which is larger, waits until someone plays.
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // The textures get the paths that the daemon serves them at, so that its binary needs no second copy.
        assetFileNames: ({ originalFileNames: [source = ""] }) =>
          /built-in\/textures\/.+/.exec(source)?.[0] ?? "assets/[name]-[hash][extname]",
      },
    },
  },
  server: { strictPort: true, proxy: proxyTo(process.env.SPAWNITE_URL ?? "http://localhost:7433") },
});
