// One game on the relays: its address and cipher, and what the player has to say there.
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey } from "nostr-tools/pure";

// Unassigned, and in the range where a relay keeps an author's latest event for each `d` tag.
export const KIND = 33396;
const KEPT_SECONDS = 30 * 24 * 3600;
const MAX_CONTENT = 4096;
// A move and its receipt in so long are 8 events a minute, which is what some relays allow.
const RECEIPT_MS = 15_000;
// A tab that is out of sight lets the player's other tab speak first.
const HIDDEN_MS = 2000;
// After so long, a friend who comes is told again that the player is here.
const REPEAT_HERE_SECONDS = 120;
const PRESENCE = /&seen=(\d+)(&here=1)?$/;

const derive = (secret, purpose) =>
  hkdf(sha256, hexToBytes(secret), utf8ToBytes("ttt live 1"), utf8ToBytes(purpose), 32);

export class Room {
  #cipherKey;
  #signed;
  #latest = 0; // The date of the player's latest event.
  #timer;
  #presence = "";
  #isHere = false;
  #changedAt = 0; // When the player last came or went during this visit.
  #seen = 0;
  text = "";
  friend = "";
  /** This grows whenever there is something that the relays must be sent. */
  serial = 0;

  /** `now()` gives seconds since 1970, and `onDue()` follows `serial`. Throws if a key is none. */
  constructor({ id, game, secret, signer }, now, onDue) {
    Object.assign(this, { id, signer, now, onDue });
    this.address = bytesToHex(derive(secret, `address ${game}`));
    this.#cipherKey = derive(secret, `cipher ${game}`);
    this.own = getPublicKey(hexToBytes(signer));
  }

  get isHere() {
    return this.#isHere;
  }

  /** A text that is not urgent waits, since the player's next move would say the same and more. */
  update({ text, isUrgent, friend, presence }) {
    const isNew = text !== this.text;
    Object.assign(this, { text, friend });
    this.#presence = presence;
    if (isNew) {
      const wait = (isUrgent ? 0 : RECEIPT_MS) + (document.hidden ? HIDDEN_MS : 0);
      if (isUrgent) clearTimeout(this.#timer);
      if (!wait) this.#makeDue();
      else if (isUrgent || !this.#timer) this.#timer = setTimeout(() => this.#makeDue(), wait);
    }
    this.notePresence(!document.hidden);
  }

  notePresence(isShown) {
    const isHere = isShown && this.#presence === "here";
    if (isHere === this.#isHere) return;
    [this.#isHere, this.#seen] = [isHere, this.now()];
    // The friend sees the player in the rematch, so leaving for that needs no message.
    this.#changedAt = this.#presence === "moved on" ? 0 : this.#seen;
    if (this.#changedAt) this.#makeDue();
  }

  /** Whether a relay that holds this event of the player's needs no other. */
  isSatisfiedBy({ text, time, seen, isHere }) {
    const isFresh = time > this.now() - KEPT_SECONDS / 2;
    // The player may have gone from this tab to another that shows the same game.
    const hasPresence =
      isHere === this.#isHere ? seen >= this.#changedAt : isHere && seen > this.#changedAt;
    return text === this.text && isFresh && hasPresence;
  }

  /** `text` with the player's presence, encrypted and signed. Every relay gets the same event. */
  sign() {
    if (this.#signed?.serial !== this.serial || !this.isSatisfiedBy(this.#signed)) {
      // A relay replaces an event only with one of a later second.
      const time = Math.max(this.now(), this.#latest + 1);
      const [text, isHere] = [this.text, this.#isHere];
      this.#seen = isHere ? this.now() : this.#seen;
      const presence = this.#seen ? `&seen=${this.#seen}${isHere ? "&here=1" : ""}` : "";
      const content = encrypt(text + presence, this.#cipherKey);
      const tags = [
        ["d", this.address],
        ["expiration", String(time + KEPT_SECONDS)],
      ];
      const event = finalizeEvent(
        { kind: KIND, created_at: time, tags, content },
        hexToBytes(this.signer),
      );
      this.#signed = { event, text, time, isHere, seen: this.#seen, serial: this.serial };
      this.#latest = time;
    }
    return this.#signed;
  }

  /** What an event says whose signature has been checked; undefined if it is not of this game. */
  open(event) {
    const whole = this.#decrypt(event);
    if (!whole) return undefined;
    const [, seen = 0, here] = whole.match(PRESENCE) ?? [];
    const text = whole.replace(PRESENCE, "");
    const said = { whole, text, time: event.created_at, seen: Number(seen), isHere: Boolean(here) };
    if (event.pubkey === this.own) this.#noteOwn(event, said);
    else if (said.isHere && said.seen > this.#seen + REPEAT_HERE_SECONDS) this.#repeatHere();
    return said;
  }

  #decrypt({ content }) {
    try {
      return content.length > MAX_CONTENT ? "" : decrypt(content, this.#cipherKey);
    } catch {
      return "";
    }
  }

  /** It may come from another tab, another device or an earlier visit. */
  #noteOwn(event, { time, seen, isHere }) {
    if (time < this.#latest || event.id === this.#signed?.event.id) return;
    [this.#signed, this.#latest] = [undefined, time];
    this.#seen = Math.max(this.#seen, Math.min(seen, this.now()));
    if (!isHere) this.#repeatHere();
  }

  #repeatHere() {
    if (!this.#isHere) return;
    this.#seen = this.#changedAt = this.now();
    this.#makeDue();
  }

  #makeDue() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.serial += 1;
    this.onDue();
  }
}
