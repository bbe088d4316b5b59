// This module signs, encrypts and carries the messages of live games. ttt/remote/ interprets them.
// It is fetched at Invite or Join, and ttt/web/host.py has its interface. Nothing here throws.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { encode } from "uqr";
import { attempt } from "../js/attempt.js";
import { Connection } from "./connection.js";
import { Room } from "./room.js";

const BEST_FIRST = ["online", "limited", "connecting", "clock", "refused", "silent"];
const CLOCK_SLACK_MS = 60_000;
const CLOCK_PATIENCE_MS = 2000;
// After this long in the background, a phone's sockets may hang without closing.
const ASLEEP_MS = 10_000;

/** Return how many ms this device's clock is behind the site's. Relays refuse a wrong date. */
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

/** Draw `text` as a QR code, in an SVG that scales. */
function qrCode(text) {
  const { data, size } = encode(text, { border: 4 });
  const rows = data.map((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")).join(""));
  return `<svg viewBox="0 0 ${size} ${size}" aria-hidden="true"><path d="${rows.join("")}"/></svg>`;
}

/** Format a date of today as a time, and any other date as a day. */
function formatTime(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  const parts = isToday ? { timeStyle: "short" } : { day: "numeric", month: "short" };
  const { lang } = document.documentElement;
  const locale = navigator.language.split("-")[0] === lang ? navigator.language : lang;
  return new Intl.DateTimeFormat(locale, { ...parts, numberingSystem: "latn" }).format(date);
}

function followThePage(relays, rooms) {
  let hiddenAt = Infinity;
  const connect = () => {
    for (const relay of relays) relay.connect();
  };
  function show() {
    for (const room of rooms.values()) room.notePresence(true);
    if (Date.now() - hiddenAt > ASLEEP_MS) connect();
    else for (const relay of relays) relay.wake();
    hiddenAt = Infinity;
  }
  // A page may be frozen or closed at once, so this sends without waiting for Python.
  function hide() {
    hiddenAt = Math.min(hiddenAt, Date.now());
    for (const room of rooms.values()) room.notePresence(false);
    for (const relay of relays) relay.publish(true);
  }
  for (const change of ["online", "offline"]) addEventListener(change, connect);
  addEventListener("pageshow", ({ persisted }) => persisted && !document.hidden && show());
  addEventListener("pagehide", hide);
  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : show()));
}

/** Return the interface for Python. No relay is contacted until there is a room to follow. */
export async function openWire(urls) {
  const error = await clockError();
  const now = () => Math.floor((Date.now() + error) / 1000);
  const rooms = new Map();
  const unread = new Map();
  let wakeReader;

  function report(room, heard) {
    unread.set(room, [...(unread.get(room) ?? []), ...heard]);
    wakeReader?.();
  }
  // Synchronise only while Python waits for news, since handling news may change its message.
  // The timeout lets the mark be drawn first, because signing takes a while.
  function synchroniseSoon() {
    setTimeout(() => {
      if (wakeReader) for (const relay of relays) relay.synchronise();
    });
  }
  const relays = urls.map((url) => new Connection(url, rooms, report, synchroniseSoon));
  const stateOf = (room) =>
    BEST_FIRST.find((state) => relays.some((relay) => relay.stateOf(room) === state));

  function waitForNews(seconds) {
    return new Promise((resolve) => {
      const timer = seconds && setTimeout(() => wakeReader(), seconds * 1000);
      wakeReader = () => {
        clearTimeout(timer);
        wakeReader = undefined;
        resolve();
      };
    });
  }

  followThePage(relays, rooms);
  return {
    now: () => String(now()),
    newKey: () => bytesToHex(generateSecretKey()),
    publicKey: (signer) => attempt(() => getPublicKey(hexToBytes(signer)), ""),
    qrCode: (text) => attempt(() => qrCode(text), ""),
    formatTime: (seconds) => attempt(() => formatTime(new Date(seconds * 1000 - error)), ""),
    describeRelays: (id) =>
      JSON.stringify(
        relays.map((relay) => [
          relay.url,
          relay.stateOf(rooms.get(id)),
          relay.reason.slice(0, 200),
        ]),
      ),

    follow(json) {
      const wish = JSON.parse(json);
      const held = rooms.get(wish.id);
      const isSame = held?.signer === wish.signer;
      const room = isSame ? held : attempt(() => new Room(wish, now, synchroniseSoon));
      if (!room) return false;
      if (stateOf(room) === "silent" && room.text !== wish.text) {
        for (const relay of relays) relay.wake();
      }
      rooms.set(wish.id, room);
      room.update(wish);
      synchroniseSoon();
      return true;
    },
    unfollow(id) {
      if (rooms.delete(id)) synchroniseSoon();
    },
    /** Wait for news and return it as JSON. If `seconds` is above 0, wait no longer than that. */
    async nextNews(seconds) {
      synchroniseSoon();
      if (!unread.size) await waitForNews(seconds);
      const followed = [...unread].filter(([room]) => rooms.get(room.id) === room);
      const news = followed.map(([room, heard]) => {
        const held = relays.map((relay) => relay.heldOf(room));
        const isRead = relays.some((relay) => relay.isRead(room));
        return { id: room.id, state: stateOf(room), isRead, held, heard };
      });
      unread.clear();
      return JSON.stringify(news);
    },
  };
}
