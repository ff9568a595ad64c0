// The player whom a link names. Loot has no field for one, but links from version 0.1 hold `player`.

import { openWith } from "../shell/link.js";
import { StoredLoader } from "../shell/stored.js";
import { FIND_REASON, findRolls } from "../support/ledger.js";
import { card, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @param {import("../shell/frame.js").Context} context */
export function playerCard({ link, signal, remount }) {
  const text = link.get("player");
  if (!text) return undefined;
  const body = h("div", { class: "loadable stack" });
  const onChoose = (/** @type {string} */ roll) =>
    openWith("support", `Looked up ${text}`, { by: "player", text, roll });
  new StoredLoader(body, signal, FIND_REASON).run(async (client, signal) =>
    fill(body, await findRolls(client, { by: "player", text, onChoose }, signal)),
  );
  const close = () => {
    link.replace(`Closed ${text}`, { player: "" });
    remount();
  };
  return card(`Player ${text}`, iconButton("close", "Close the player", close), body);
}
