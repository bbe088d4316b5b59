// A Room is one game on the relays. It holds the address, the cipher key and the player's message.
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey } from "nostr-tools/pure";

// This kind is unassigned. In its range, a relay keeps an author's latest event for each `d` tag.
export const KIND = 33396;
const KEPT_SECONDS = 30 * 24 * 3600;
const MAX_CONTENT = 4096;
// A move and a receipt in this time make 8 events a minute, which is all that some relays allow.
const RECEIPT_MS = 15_000;
// A hidden tab waits this long, so that the player's visible tab sends first.
const HIDDEN_MS = 2000;
// After this long, a friend who arrives is told again that the player is here.
const REPEAT_HERE_SECONDS = 120;
const PRESENCE = /&seen=(\d+)(&here=1)?$/;

const derive = (secret, purpose) =>
  hkdf(sha256, hexToBytes(secret), utf8ToBytes("ttt live 1"), utf8ToBytes(purpose), 32);

export class Room {
  #cipherKey;
  #signed;
  #latest = 0; // This is the date of the player's latest event.
  #timer;
  #presence = "";
  #isHere = false;
  #changedAt = 0; // The player last came or went at this time, during this visit.
  #seen = 0;
  text = "";
  friend = "";
  /** This grows whenever there is something that the relays must be sent. */
  serial = 0;

  /** `now()` gives seconds since 1970. `onDue()` runs when `serial` grows. A bad key throws. */
  constructor({ id, game, secret, signer }, now, onDue) {
    Object.assign(this, { id, signer, now, onDue });
    this.address = bytesToHex(derive(secret, `address ${game}`));
    this.#cipherKey = derive(secret, `cipher ${game}`);
    this.own = getPublicKey(hexToBytes(signer));
  }

  get isHere() {
    return this.#isHere;
  }

  /** Set the message. One that is not urgent waits, since the next move would include it. */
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

  /** Say whether a relay that holds this event of the player's is up to date. */
  isSatisfiedBy({ text, time, seen, isHere }) {
    const isFresh = time > this.now() - KEPT_SECONDS / 2;
    // The player may have gone from this tab to another that shows the same game.
    const hasPresence =
      isHere === this.#isHere ? seen >= this.#changedAt : isHere && seen > this.#changedAt;
    return text === this.text && isFresh && hasPresence;
  }

  /** Encrypt and sign `text` with the player's presence. Every relay gets the same event. */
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

  /** Decrypt an event whose signature has been checked. Return undefined if that fails. */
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

  /** Note an event of the player's from another tab, another device or an earlier visit. */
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
