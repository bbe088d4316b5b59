// One game on the relays: its address and its cipher, which the invitation's secret gives.
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey } from "nostr-tools/pure";

// Unassigned, and in the range where a relay keeps an author's latest event for each `d` tag.
const KIND = 33396;
const KEPT_SECONDS = 30 * 24 * 3600;
const MAX_CONTENT = 4096;

const derive = (secret, purpose) =>
  hkdf(sha256, hexToBytes(secret), utf8ToBytes("ttt live 1"), utf8ToBytes(purpose), 32);

export class Room {
  #address;
  #cipherKey;
  #signer;
  #signed = {};
  #latest = 0;
  text = ""; // What the relays should hold for the player.
  friend = "";

  /** `now()` gives seconds since 1970. Throws if a key is none. */
  constructor({ id, game, secret, signer }, now) {
    Object.assign(this, { id, now });
    this.#address = bytesToHex(derive(secret, `address ${game}`));
    this.#cipherKey = derive(secret, `cipher ${game}`);
    this.#signer = hexToBytes(signer);
    this.own = getPublicKey(this.#signer);
  }

  /** The player's own events too, since they show what a relay holds. */
  get filter() {
    const authors = this.friend && { authors: [this.own, this.friend] };
    return { kinds: [KIND], "#d": [this.#address], ...authors };
  }

  /** `text`, encrypted and signed. Every relay gets the same event. */
  get event() {
    if (this.#signed.text !== this.text || !this.isFresh(this.#signed.event)) {
      // A relay replaces an event only with one of a later second.
      const time = Math.max(this.now(), this.#latest + 1);
      const tags = [
        ["d", this.#address],
        ["expiration", String(time + KEPT_SECONDS)],
      ];
      const content = encrypt(this.text, this.#cipherKey);
      const event = finalizeEvent({ kind: KIND, created_at: time, tags, content }, this.#signer);
      [this.#signed, this.#latest] = [{ text: this.text, event }, time];
    }
    return this.#signed.event;
  }

  /** The text of an event whose signature has been checked; "" if it is not of this game. */
  open(event) {
    if (event.pubkey === this.own && event.created_at > this.#latest) {
      [this.#signed, this.#latest] = [{}, event.created_at]; // From another tab or visit.
    }
    try {
      return event.content.length > MAX_CONTENT ? "" : decrypt(event.content, this.#cipherKey);
    } catch {
      return "";
    }
  }

  /** One that is half way to its expiry is sent again. */
  isFresh(event) {
    return event.created_at > this.now() - KEPT_SECONDS / 2;
  }
}
