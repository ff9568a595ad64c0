// Calls every method of the client, and compares what they send with the OpenAPI file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Rollhouse } from "rollhouse";
import { projectFile } from "./support.js";

/** These take any route, so they show nothing about one. */
const BY_PATH = ["request", "requestFile"];

const WITHOUT_METHOD = {
  draw_generators: "a generator gets its state from its first draw",
  get_noise_map_tile: "a map fetches these itself, from `tileUrl`",
  map_tileset: "a fixed picture, for `requestFile`",
  health: "for a supervisor",
  readiness: "for a load balancer",
  metrics: "for Prometheus",
};

const { paths } = JSON.parse(readFileSync(projectFile("openapi/openapi.json"), "utf8"));
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { operationId, parameters = [] }]) => ({
    id: operationId,
    pattern: new RegExp(`^${method} ${path.replace(/\{\w+\}/g, "x")}$`, "i"),
    // A stateless route's GET is its POST, with the request in the query.
    isTwin: method === "get" && "post" in methods && /^draw_|^get_noise_/.test(operationId),
    // A draw changes nothing unless it names a stream.
    takesKey: !operationId.startsWith("draw_") && parameters.some(({ name }) => name === "Idempotency-Key"),
  })),
);

const sent = [];
const names = new Set();

/** Calls each method with "x" for its ids, and goes on into the objects that it holds or gives. */
async function callAll(object) {
  for (let layer = object; layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) {
    for (const name of Object.getOwnPropertyNames(layer)) {
      if (name === "constructor") continue;
      names.add(name);
      if (BY_PATH.includes(name) || name === "generator") continue;
      const part = typeof object[name] === "function" ? object[name]("x") : object[name];
      if (part instanceof Promise) await assert.rejects(part, { status: 418 }, name);
      else if (typeof part === "object") await callAll(part);
    }
  }
}

await callAll(
  new Rollhouse("http://127.0.0.1", {
    async fetch(url, { method, headers }) {
      sent.push({ line: `${method} ${url.pathname}`, hasKey: headers.has("idempotency-key") });
      return new Response("", { status: 418 });
    },
  }),
);

test("every route has a method, and every method a route", () => {
  const lacking = routes.filter(
    ({ pattern, isTwin }) => !isTwin && !sent.some(({ line }) => pattern.test(line)),
  );
  assert.deepEqual(lacking.map(({ id }) => id).sort(), Object.keys(WITHOUT_METHOD).sort());
  assert.deepEqual(
    sent.filter(({ line }) => !routes.some(({ pattern }) => pattern.test(line))),
    [],
  );
});

test("every change carries an idempotency key", () => {
  const changes = sent.filter(({ line }) =>
    routes.some(({ pattern, takesKey }) => takesKey && pattern.test(line)),
  );
  assert.ok(changes.length > 20);
  assert.deepEqual(
    changes.filter(({ hasKey }) => !hasKey),
    [],
  );
});

test("the manual names every method", () => {
  const manual = readFileSync(projectFile("docs/javascript.md"), "utf8");
  assert.deepEqual(
    [...names].filter((name) => !new RegExp(`\`(client\\.)?${name}[\`(]`).test(manual)),
    [],
  );
});
