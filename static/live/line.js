// The line to one relay. Whatever goes wrong, it is closed and made again after a growing pause.
// The library's own reconnection would not retry a first failure, or send a lost event again.
import { Relay } from "nostr-tools/relay";

const PATIENCE_MS = 6000;
const FIRST_PAUSE_MS = 500;
// A relay that is there, and says no, is left alone for longer.
const LONGEST_PAUSE_MS = { silent: 15_000, refused: 300_000 };
// A line that has lasted so long was a good one, and its pauses start from the first again.
const STEADY_MS = 30_000;

export class Line {
  #relay;
  #watches = new Map();
  #failures = 0;
  #openedAt = Infinity;
  #timer;
  #trouble = "";

  /** `report(room, heard)` is told of each change, with any [author, text] pairs that came. */
  constructor(url, rooms, report) {
    Object.assign(this, { url, rooms, report });
  }

  /** "online" once the relay holds a message of ours; "connecting"; "refused"; or "silent". */
  stateOf(room) {
    const held = this.heldOf(room);
    if (held === room.text) return "online";
    return this.#trouble || (held ? "online" : "connecting");
  }

  heldOf(room) {
    return this.#watches.get(room)?.held ?? "";
  }

  async connect() {
    this.#close();
    const relay = new Relay(this.url);
    this.#relay = relay;
    relay.publishTimeout = PATIENCE_MS;
    relay.onclose = () => this.#fail(relay, "silent");
    try {
      await relay.connect({ timeout: PATIENCE_MS });
    } catch {
      return this.#fail(relay, "silent");
    }
    if (relay !== this.#relay) return;
    this.#openedAt = performance.now();
    this.synchronise();
  }

  /** Cuts a pause short. */
  wake() {
    if (!this.#relay) this.connect();
  }

  /** Watch the rooms as they now are, and publish what the relay does not hold. */
  synchronise() {
    if (!this.#relay?.connected) return;
    for (const room of this.#watches.keys()) {
      if (this.rooms.get(room.id) !== room) this.#unwatch(room);
    }
    for (const room of this.rooms.values()) {
      const watch = this.#watches.get(room) ?? this.#watch(room);
      if (watch.isRead && ![watch.held, watch.sending].includes(room.text)) {
        this.#publish(room, watch);
      }
    }
  }

  #watch(room) {
    const relay = this.#relay;
    const watch = { isRead: false, held: "", sending: "", lastHeard: "" };
    const stored = [];
    const ifCurrent = (action) => (event) => this.#watches.get(room) === watch && action(event);
    this.#watches.set(room, watch);
    watch.subscription = relay.subscribe([room.filter], {
      onevent: ifCurrent((event) => {
        const heard = this.#hear(room, watch, event);
        if (!watch.isRead) stored.push(...heard);
        else if (heard.length) this.report(room, heard);
      }),
      oneose: ifCurrent(() => {
        watch.isRead = true;
        if (watch.held === room.text) this.#trouble = "";
        this.report(room, stored);
      }),
      onclose: ifCurrent(() => this.#fail(relay, "refused")),
    });
    return watch;
  }

  #hear(room, watch, event) {
    const text = room.open(event);
    if (!text) return [];
    if (event.pubkey === room.own) {
      if (room.isFresh(event) && (text === room.text || !watch.isRead)) watch.held = text;
    } else if (watch.isRead && text === watch.lastHeard) {
      this.#unwatch(room); // The relay had forgotten theirs, so ask again whether it has ours.
    } else {
      watch.lastHeard = text;
    }
    return [[event.pubkey, text]];
  }

  async #publish(room, watch) {
    const [relay, { text, event }] = [this.#relay, room];
    watch.sending = text;
    try {
      await relay.publish(event);
    } catch (error) {
      // Another tab may have sent the same, or this one something newer.
      const isHeld = watch.held === text || error.message.startsWith("duplicate:");
      if (watch.sending !== text) return;
      // Some relays refuse without naming the event, which looks like silence from a new line.
      const isNew = performance.now() - this.#openedAt < 2 * PATIENCE_MS;
      const hasHung = error.message === "publish timed out" && !isNew;
      if (!isHeld) return this.#fail(relay, hasHung ? "silent" : "refused");
    }
    if (this.#watches.get(room) !== watch) return;
    this.#trouble = "";
    if (watch.sending === text) watch.held = text;
    this.report(room, []);
  }

  #unwatch(room) {
    const { subscription } = this.#watches.get(room);
    this.#watches.delete(room);
    subscription.close();
  }

  #fail(relay, trouble) {
    if (relay !== this.#relay) return;
    const wasSteady = performance.now() - this.#openedAt > STEADY_MS;
    // Relays close idle lines, which is no trouble unless the next try fails too.
    this.#trouble = wasSteady && trouble === "silent" ? "" : trouble;
    this.#failures = wasSteady ? 0 : this.#failures + 1;
    this.#close();
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** this.#failures, LONGEST_PAUSE_MS[trouble]);
    // Uneven, so that a whole class does not come back at the same moment.
    this.#timer = setTimeout(() => this.connect(), pause * (1 - Math.random() / 4));
  }

  #close() {
    const relay = this.#relay;
    clearTimeout(this.#timer);
    [this.#relay, this.#openedAt] = [undefined, Infinity];
    // Or the library would send their CLOSE on the closed socket, which browsers log as an error.
    for (const { subscription } of this.#watches.values()) subscription.closed = true;
    this.#watches.clear();
    relay?.close();
    for (const room of this.rooms.values()) this.report(room, []);
  }
}
