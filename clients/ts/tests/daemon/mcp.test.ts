import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { binary, Game } from "../fixtures/game.ts";
import { follow, gameWith } from "../fixtures/live.ts";

async function bridgeTo(game: Game) {
  const client = new Client({ name: "test-agent", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({ command: binary("spawnite"), args: ["mcp", "--game", game.folder] }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, args: object) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content[0].text, isError: isError ?? false };
  };
  return { client, call };
}

test("the bridge lists its tools, each with one flat object as its schema", async () => {
  const { client } = await bridgeTo(await gameWith({}));
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["edit_terrain", "map_describe", "map_query", "map_check", "map_list", "add_map"]),
  );
  for (const { description, inputSchema } of tools) {
    expect(description).toBeTruthy();
    expect(inputSchema.type).toBe("object");
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(oneOf|anyOf|allOf|\$ref)"/);
  }
});

test("with no daemon running, an agent makes a map, sculpts it and reads it back", async () => {
  const game = new Game();
  onTestFinished(() => game.remove());
  const { call } = await bridgeTo(game);
  expect(await call("add_map", { name: "arena", size: 64 })).toMatchObject({ isError: false });
  const edit = await call("edit_terrain", {
    map: "arena",
    tool: "sculpt",
    at: [10, -20],
    radius: 8,
    height: 4,
  });
  expect(edit).toMatchObject({ isError: false, text: expect.stringContaining("raised") });

  expect(game.read("arena").terrain.height[12].split(" ")[42]).toBe("4");
  expect((await call("map_query", { at: [10, -20] })).text).toContain("4 m");
  expect((await call("map_describe", { map: "arena" })).text).toContain("64 m");
  expect((await call("map_list", {})).text).toContain("arena");
  expect(await call("map_check", { map: "arena" })).toMatchObject({ isError: false });
});

test("a refusal is a result with isError and its sentence, and changes nothing", async () => {
  const game = await gameWith({ field: { size: 64 } });
  const { call } = await bridgeTo(game);
  const misspelt = await call("edit_terrain", { tool: "sculpt", at: [0, 0], radious: 3 });
  expect(misspelt).toEqual({ isError: true, text: expect.stringContaining('"radius"') });
  const outside = await call("edit_terrain", { tool: "sculpt", at: [900, 0] });
  expect(outside).toEqual({ isError: true, text: expect.stringContaining("32") });
  expect(game.read("field")).toEqual({ size: 64 });
});

test("others see an agent's edit under its client's name", async () => {
  const game = await gameWith({ field: { size: 64 } });
  const live = await follow(game, "field");
  const change = new Promise((resolve) => live.on("change", resolve));
  await (await bridgeTo(game)).call("edit_terrain", { tool: "flatten", all: true, level: 2 });
  expect(await change).toMatchObject({ actor: "test-agent", revision: 1 });
});
