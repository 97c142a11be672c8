import {
  Daylight,
  drawnModels,
  Figure,
  FollowCamera,
  type GameMap,
  ofType,
  openMap,
  Terrain,
  WalkControls,
} from "@spawnite/runtime";
import { createPhysics, GroundColliders, Walker } from "@spawnite/runtime/rapier";
import { PerspectiveCamera, Scene, Timer, WebGLRenderer } from "three";

const team = new URLSearchParams(location.search).get("team") ?? "red";
const spawn = (map: GameMap) =>
  ofType(map.markers, "spawn").find(({ properties }) => properties.team === team);
const [map, physics] = await Promise.all([openMap("island", { stream: true, at: spawn }), createPhysics()]);

const renderer = new WebGLRenderer({ antialias: true });
const camera = new PerspectiveCamera(55, 1, 0.1, Math.max(map.size, 3000));
const [scene, timer] = [new Scene(), new Timer()];
const [terrain, daylight, figure] = [new Terrain(map), new Daylight(), new Figure()];
scene.add(terrain, figure);
daylight.install(renderer, scene);
terrain.grass.characters.push(figure.position);
document.body.append(renderer.domElement);

const [x, z] = map.center;
const start = () => spawn(map) ?? { x, y: map.heightAt(x, z) ?? 0, z };
const walker = new Walker(physics, start());
const colliders = new GroundColliders(physics, map.store, {
  players: [walker.body],
  radius: 48,
  models: drawnModels(terrain),
});
const follow = new FollowCamera(camera, map.store);
const controls = new WalkControls(renderer.domElement, follow);

function show(id: string, text = "", colour = "") {
  const label = document.getElementById(id);
  if (!label) return;
  [label.textContent, label.hidden, label.style.background] = [text, !text, colour];
}

function fit() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fit);
fit();

renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  colliders.update();
  physics.world.step();
  walker.update(seconds, controls.read());

  const { x, y, z } = walker.position;
  const drowned = (map.waterDepthAt(x, z) ?? 0) > 2 && y < (map.heightAt(x, z) ?? 0) + 0.5;
  if (drowned || y < map.store.lowest - 20) walker.moveTo(start());
  const regions = map.regionsAt(x, z);
  const where = [map.materialAt(x, z), `${map.heightAt(x, z)?.toFixed(2) ?? "?"} m`, ...regions];
  show("where", where.join(" · "));
  const trigger = ofType(map.regions, "trigger").find(({ name }) => regions.includes(name));
  show("message", trigger?.properties.message);
  const own = spawn(map)?.properties;
  show("team", own && `Team ${own.team}`, own?.colour);

  figure.follow(walker);
  follow.update(seconds, walker.position);
  terrain.update(renderer, camera);
  daylight.update(camera, terrain);
  renderer.render(scene, camera);
});
