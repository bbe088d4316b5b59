// Signs, encrypts and carries the messages of live games. What they mean is up to ttt/live/.
// It is fetched at Invite or Join, and ttt/web/host.py has its interface. Nothing here throws.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { encode } from "uqr";
import { attempt } from "../js/attempt.js";
import { Line } from "./line.js";
import { Room } from "./room.js";

const BEST_FIRST = ["online", "connecting", "refused", "silent"];
const CLOCK_SLACK_MS = 60_000;
const CLOCK_PATIENCE_MS = 2000;
// After so long out of sight, a phone's sockets may hang without closing.
const ASLEEP_MS = 10_000;

/** How far this device's clock is behind the site's, since relays refuse a wrong date. */
async function clockError() {
  try {
    const { delivery, siteRoot } = window.boot;
    const options = { cache: "no-store", signal: AbortSignal.timeout(CLOCK_PATIENCE_MS) };
    const address = new URL(`${delivery.neverKept}?${Math.random()}`, siteRoot);
    const { headers } = await fetch(address, options);
    const error = Date.parse(headers.get("Date")) - Date.now();
    return Math.abs(error) > CLOCK_SLACK_MS ? error : 0;
  } catch {
    return 0;
  }
}

/** The dark modules of a QR code, as an SVG that scales. */
function qrCode(text) {
  const { data, size } = encode(text, { border: 4 });
  const rows = data.map((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")).join(""));
  return `<svg viewBox="0 0 ${size} ${size}" aria-hidden="true"><path d="${rows.join("")}"/></svg>`;
}

function connectAfreshOnReturn(lines) {
  let hiddenAt = Infinity;
  const connect = () => {
    for (const line of lines) line.connect();
  };
  for (const change of ["online", "offline"]) addEventListener(change, connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > ASLEEP_MS) connect();
    else for (const line of lines) line.wake();
  });
}

export async function openWire(urls) {
  const error = await clockError();
  const now = () => Math.floor((Date.now() + error) / 1000);
  const rooms = new Map();
  const unread = new Map();
  let wakeReader;

  function report(room, heard) {
    unread.set(room, [...(unread.get(room) ?? []), ...heard]);
    wakeReader?.();
    wakeReader = undefined;
  }
  const lines = urls.map((url) => new Line(url, rooms, report));
  const stateOf = (room) =>
    BEST_FIRST.find((state) => lines.some((line) => line.stateOf(room) === state));

  // Only while Python waits for news: having taken some up, it may have more to say.
  function synchronise() {
    if (wakeReader) for (const line of lines) line.synchronise();
  }

  connectAfreshOnReturn(lines);
  for (const line of lines) line.connect();
  return {
    now: () => String(now()),
    newKey: () => bytesToHex(generateSecretKey()),
    publicKey: (signer) => getPublicKey(hexToBytes(signer)),
    qrCode: (text) => attempt(() => qrCode(text), ""),

    follow(json) {
      const { id, text, friend, ...keys } = JSON.parse(json);
      const room = rooms.get(id) ?? attempt(() => new Room({ id, ...keys }, now));
      if (!room) return false;
      const isStuck = !["online", "connecting"].includes(stateOf(room));
      if (isStuck && room.text !== text) for (const line of lines) line.wake();
      rooms.set(id, Object.assign(room, { text, friend }));
      setTimeout(synchronise); // Signing takes a while, and the mark is drawn first.
      return true;
    },
    unfollow(id) {
      rooms.delete(id);
      setTimeout(synchronise);
    },
    async nextNews() {
      setTimeout(synchronise);
      if (!unread.size) {
        await new Promise((resolve) => {
          wakeReader = resolve;
        });
      }
      const news = [...unread].map(([room, heard]) => {
        const held = lines.map((line) => line.heldOf(room));
        return { id: room.id, state: stateOf(room), held, heard };
      });
      unread.clear();
      return JSON.stringify(news);
    },
  };
}
