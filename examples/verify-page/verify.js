import { local, parseJson } from "rollhouse";

/** A compact JWS. */
const SIGNED = /eyJ[\w-]+\.[\w-]+\.[\w-]*/g;
const STATUSES = { proven: "held", not_proven: "not proven", failed: "failed" };
const EXAMPLE_FILES = ["receipt.txt", "kept.json", "jwks.json", "definition.json"];

const fields = [...document.getElementsByTagName("textarea")];
const [receipts, kept, jwks, tables] = fields;
const buttons = [...document.getElementsByTagName("button")];
const [status] = document.getElementsByTagName("p");
const [findings] = document.getElementsByTagName("ul");

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} name
 * @param {unknown} ifEmpty
 * @returns {any}
 */
function jsonOf(field, name, ifEmpty) {
  try {
    return field.value.trim() ? parseJson(field.value) : ifEmpty;
  } catch {
    throw new Error(`${name}: this is not JSON; paste the whole of it.`);
  }
}

/** @param {import("rollhouse").LocalEngine} engine */
async function verify(engine) {
  findings.replaceChildren();
  const signed = receipts.value.match(SIGNED) ?? [];
  const attempts = [jsonOf(kept, "What you kept", [])].flat();
  const report = await engine.verify({
    // A saved reply may hold the commitment too, which looks like a receipt.
    receipts: signed.filter((each) => !attempts.some((attempt) => attempt?.commitment === each)),
    kept: attempts,
    jwks: jsonOf(jwks, "Public keys", { keys: [] }),
    // It stays text, since its own bytes are what was hashed.
    tables: tables.value.trim() ? [tables.value] : [],
  });
  status.textContent = report.summary;
  for (const finding of report.findings) {
    const textContent = `Roll ${finding.sequence}, ${STATUSES[finding.status]}: ${finding.detail}`;
    findings.append(Object.assign(document.createElement("li"), { textContent, className: finding.status }));
  }
}

async function fillExample() {
  for (const [index, file] of EXAMPLE_FILES.entries()) {
    fields[index].value = await (await fetch(`../fair-roll/${file}`)).text();
  }
}

/** @param {Error} error */
function show(error) {
  status.textContent = error.message;
}

local().then((engine) => {
  document.forms[0].addEventListener("submit", (event) => {
    event.preventDefault();
    verify(engine).catch(show);
  });
  buttons[1].addEventListener("click", () =>
    fillExample()
      .then(() => verify(engine))
      .catch(show),
  );
  for (const button of buttons) button.disabled = false;
  status.textContent = "";
}, show);
