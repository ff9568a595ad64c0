// A backend that sells ten-pulls. However often an order is sent, the player pays once and rolls once.
//
//   rollhouse serve --tables examples/tables
//   node examples/ten-pull-shop/shop.js
//   curl -X PUT localhost:8080/players/ada/orders/1001
//
// For a ten-pull that the player can prove was fair, their game gets a commitment, keeps it, and then chooses a seed:
//
//   curl -X POST localhost:8080/players/ada/commitments
//   curl -X PUT localhost:8080/players/ada/orders/1002 -d '{"commitment": "…", "client_seed": "new and random"}'

import { createServer } from "node:http";
import { Rollhouse, RollhouseError } from "rollhouse";

const { ROLLHOUSE_URL = "http://localhost:7777", ROLLHOUSE_KEY, PORT = "8080" } = process.env;
const PRICE = 1600;
const GEMS_AT_START = 5000;
const TEN_PULL = { table: "banner", count: 10 };
const BODY_CHARACTERS_MAX = 4096;

const rollhouse = new Rollhouse(ROLLHOUSE_URL, { key: ROLLHOUSE_KEY });

/** @typedef {{ commitment?: string, client_seed?: string }} Attempt Both are absent from a plain order. */
/** @typedef {[status: number, reply: object]} Answer */

/**
 * Each player's paid orders. A real shop keeps them in its database, and takes the player from the session.
 * @type {Map<string, Map<string, Attempt>>}
 */
const paid = new Map();

/**
 * @param {string} player
 * @param {string} order
 * @param {Attempt} attempt The player's own. A shop that chose the seed would prove nothing.
 * @returns {Promise<Answer>}
 */
async function buy(player, order, attempt) {
  const orders = paid.get(player) ?? new Map();
  const gems = () => GEMS_AT_START - PRICE * orders.size;
  const isNew = !orders.has(order);
  if (isNew && gems() < PRICE) return [402, { error: "Not enough gems.", gems: gems() }];
  if (isNew) paid.set(player, orders.set(order, attempt));
  try {
    // The client retries with this key, and the server answers a repeat with the first result.
    const { results, receipt } = await rollhouse
      .player(player)
      .roll({ ...TEN_PULL, ...orders.get(order) }, { idempotencyKey: order });
    const items = results.flatMap(({ drops }) => drops.map(({ item }) => item));
    return [200, { items, receipt, gems: gems() }];
  } catch (error) {
    console.error(`order ${order} of ${player}: ${error}`);
    if (!(error instanceof RollhouseError)) throw error;
    // Had an earlier try been rolled, this one would have got its reply instead.
    const isStale = error.code === "commitment_mismatch";
    // A refusal rolled nothing. After any other failure the roll may have been made, so the order stays paid.
    if (!isStale && !(isNew && error.isRefusal)) return [503, { error: "Send this order again." }];
    orders.delete(order);
    const isCommitment = ["/commitment", "/client_seed"].includes(error.pointer ?? "");
    const why = isCommitment ? "Get a new commitment, and choose a new seed." : "The banner is not on sale.";
    return [409, { error: why, receipt: error.problem.receipt, gems: gems() }];
  }
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<Attempt>}
 */
async function readAttempt(request) {
  let body = "";
  for await (const text of request.setEncoding("utf8")) body = (body + text).slice(0, BODY_CHARACTERS_MAX);
  // Only these two, or the player could choose the table.
  const { commitment, client_seed } = JSON.parse(body || "{}");
  return { commitment, client_seed };
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<Answer>}
 */
async function answer(request) {
  const route = /^(?:POST \/players\/([\w-]+)\/commitments|PUT \/players\/([\w-]+)\/orders\/([\w-]+))$/;
  const [, asker, buyer, order] = route.exec(`${request.method} ${request.url}`) ?? [];
  if (asker) return [200, await rollhouse.player(asker).createCommitment(TEN_PULL)];
  if (!buyer) return [404, { error: "No such route." }];
  const attempt = await readAttempt(request).catch(() => undefined);
  return attempt ? buy(buyer, order, attempt) : [400, { error: "The body is not a JSON object." }];
}

const server = createServer(async (request, response) => {
  const [status, reply] = await answer(request).catch((error) => {
    console.error(`${request.url}: ${error}`);
    return /** @type {Answer} */ ([503, { error: "Try again later." }]);
  });
  response.writeHead(status, { "content-type": "application/json" }).end(`${JSON.stringify(reply)}\n`);
});
server.listen(Number(PORT), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.error(`listening on http://127.0.0.1:${port}`);
});
