// A Connection talks to one relay. It reconnects after a failure, and resends an event that
// was refused, each after a growing pause. The library's own reconnection would do neither.
import { Relay } from "nostr-tools/relay";
import { KIND } from "./room.js";

const PATIENCE_MS = 6000;
const NEVER_MS = 2 ** 31 - 1;
const FIRST_PAUSE_MS = 500;
// A relay that refuses gets a longer pause than a relay that does not answer.
const LONGEST_PAUSE_MS = { silent: 15_000, limited: 30_000, clock: 300_000, refused: 300_000 };
const LIMITED_PAUSE_MS = 2000;
// For this long after a rate limit, no event is sent for presence alone.
const SPARING_MS = 60_000;
// Once a connection has lasted this long, its pauses start again from the shortest.
const STEADY_MS = 30_000;
// Relays limit the subscriptions of a connection, so one subscription serves many rooms.
const MOST_SUBSCRIPTIONS = 4;
const UNNAMED_REFUSAL = /^\["OK", ?"", ?false, ?"(.+)"\]$/;

/** Classify a relay's reason for a refusal. NIP-01 defines the prefixes. */
function troubleOf(reason) {
  if (reason.startsWith("rate-limited")) return "limited";
  const isDate = /^invalid:.*(created.at|time|date|future|old|expired)/i.test(reason);
  return isDate ? "clock" : "refused";
}

/** Build the filters. Anybody can write to an address, so a full game asks only for its players. */
function filtersFor(rooms) {
  const filter = (some) => ({ kinds: [KIND], "#d": some.map(({ address }) => address) });
  const [open, full] = [rooms.filter((room) => !room.friend), rooms.filter((room) => room.friend)];
  const authors = [...new Set(full.flatMap(({ own, friend }) => [own, friend]))];
  return [filter(open), { ...filter(full), authors }].filter((one) => one["#d"].length);
}

export class Connection {
  #relay;
  #watches = new Map();
  #subscriptions = new Set();
  #failures = 0;
  #openedAt = Infinity;
  #refusedAt;
  #timer; // While it is set, this waits to connect or to publish again.
  #trouble = "";
  #unnamedRefusal = "";
  #spareUntil = 0;
  #spareTimer;
  /** This holds the relay's own words for its trouble. */
  reason = "";

  /** Each change calls `report(room, heard)`, with an [author, text, date] for each new event. */
  constructor(url, rooms, report, synchroniseSoon) {
    Object.assign(this, { url, rooms, report, synchroniseSoon });
  }

  /** Return "online", "connecting", or a trouble: "limited", "clock", "refused" or "silent". */
  stateOf(room) {
    const watch = this.#watches.get(room);
    if (watch?.isRead && !this.#isOwed(room, watch)) return "online";
    return this.#trouble || (watch?.own ? "online" : "connecting");
  }

  isRead(room) {
    return Boolean(this.#watches.get(room)?.isRead);
  }

  /** Return the player's latest text that the relay holds. */
  heldOf(room) {
    return this.#watches.get(room)?.own?.text ?? "";
  }

  async connect() {
    this.#close();
    if (!this.rooms.size) return;
    const relay = new Relay(this.url);
    this.#relay = relay;
    relay.publishTimeout = PATIENCE_MS;
    relay.onclose = () => this.#fail(relay, "silent");
    relay.onnotice = (notice) => (this.reason = String(notice));
    try {
      await relay.connect({ timeout: PATIENCE_MS });
    } catch {
      return this.#fail(relay, "silent");
    }
    if (relay !== this.#relay) return;
    this.#openedAt = performance.now();
    // Some relays refuse without naming the event, and the library ignores such a refusal.
    relay.ws.addEventListener("message", ({ data }) => {
      this.#unnamedRefusal = data.match?.(UNNAMED_REFUSAL)?.[1] ?? this.#unnamedRefusal;
    });
    this.synchroniseSoon();
  }

  /** Reconnect at once if the connection is down. */
  wake() {
    if (!this.#relay) this.connect();
  }

  /** Watch the rooms as they now are, and publish what the relay lacks. */
  synchronise() {
    if (!this.#relay && !this.#timer) this.connect();
    if (!this.#relay?.connected) return;
    this.#subscribe();
    this.publish();
  }

  /** Send what the relay lacks. With `isLastChance` the page may close, so ignore any pause. */
  publish(isLastChance = false) {
    const owed = [...this.#watches].filter(([room, watch]) => this.#isOwed(room, watch));
    const isRead = [...this.#watches.values()].every((watch) => !watch.stored);
    if (!owed.length && isRead && this.#relay?.connected) this.#forgetTrouble();
    owed.sort(([one], [other]) => other.isHere - one.isHere);
    // A relay that has refused is tried with one event at a time.
    const isWaiting = this.#timer || owed.some(([, watch]) => watch.sending);
    const count = this.#refusedAt ? Number(isLastChance || !isWaiting) : owed.length;
    for (const [room, watch] of owed.slice(0, count)) {
      if (watch.sending?.serial !== room.serial) this.#send(room, watch);
    }
  }

  #isOwed(room, { isRead, own, serial }) {
    if (!(isRead && room.text) || serial === room.serial) return false;
    // Under a rate limit, an event for presence alone could hold up a move.
    const isSparing = performance.now() < this.#spareUntil && own?.text === room.text;
    return !(own && (isSparing || room.isSatisfiedBy(own)));
  }

  #subscribe() {
    for (const [room, watch] of this.#watches) {
      if (this.rooms.get(room.id) !== room) this.#watches.delete(room);
      else if (watch.friend && watch.friend !== room.friend) watch.subscription = undefined;
    }
    this.#closeUnused();
    const all = [...this.rooms.values()];
    const missing = all.filter((room) => !this.#watches.get(room)?.subscription);
    if (!missing.length) return;
    const isFull = this.#subscriptions.size >= MOST_SUBSCRIPTIONS;
    for (const watch of isFull ? this.#watches.values() : []) watch.subscription = undefined;
    this.#closeUnused();
    this.#watch(isFull ? all : missing);
  }

  #closeUnused() {
    const used = new Set([...this.#watches.values()].map((watch) => watch.subscription));
    for (const subscription of this.#subscriptions) {
      if (!used.has(subscription) && this.#subscriptions.delete(subscription)) subscription.close();
    }
  }

  #watch(rooms) {
    const relay = this.#relay;
    const current = () =>
      [...this.#watches].filter(([, watch]) => watch.subscription === subscription);
    const subscription = relay.subscribe(filtersFor(rooms), {
      // strfry may refuse with only a notice. The library's timeout would then report success.
      eoseTimeout: NEVER_MS,
      onevent: (event) => {
        const address = event.tags.find(([name]) => name === "d")?.[1];
        for (const [room, watch] of current()) {
          if (room.address === address) this.#receive(room, watch, event);
        }
      },
      oneose: () => {
        if (this.#trouble === "silent") this.#trouble = "";
        for (const [room, watch] of current()) {
          const { stored, hasOwn } = watch;
          Object.assign(watch, { isRead: true, stored: undefined });
          if (!hasOwn) Object.assign(watch, { own: undefined, serial: undefined });
          this.report(room, stored);
        }
      },
      onclose: (reason) => current().length && this.#fail(relay, troubleOf(reason), reason),
    });
    this.#subscriptions.add(subscription);
    for (const room of rooms) {
      const watch = this.#watches.get(room) ?? {};
      // `stored` gathers what the relay holds, until it says that this was all.
      Object.assign(watch, { subscription, friend: room.friend, stored: [], hasOwn: false });
      this.#watches.set(room, watch);
    }
    setTimeout(() => {
      const isUnanswered = current().some(([, watch]) => watch.stored);
      if (isUnanswered) this.#fail(relay, this.reason ? "refused" : "silent", this.reason);
    }, PATIENCE_MS);
  }

  #receive(room, watch, event) {
    const said = room.open(event);
    if (!said) return;
    const heard = [event.pubkey, said.whole, said.time];
    if (event.pubkey === room.own) {
      watch.hasOwn = true;
      if (!(watch.own?.time > said.time)) watch.own = said;
      if (room.isSatisfiedBy(said)) watch.serial = room.serial;
    } else {
      // If a returning friend repeats a text, the relay may have lost its events. Subscribe again.
      const isRepeated = said.text === watch.friendSaid && event.id !== watch.friendEvent;
      if (!watch.stored && isRepeated && (said.isHere || !said.seen))
        watch.subscription = undefined;
      [watch.friendSaid, watch.friendEvent] = [said.text, event.id];
    }
    if (watch.stored) watch.stored.push(heard);
    else this.report(room, [heard]);
  }

  async #send(room, watch) {
    const [relay, signed] = [this.#relay, room.sign()];
    watch.sending = signed;
    const refusal = await relay.publish(signed.event).then(
      () => undefined,
      ({ message }) => String(message),
    );
    const [isLatest, trouble] = [watch.sending === signed, this.#trouble];
    if (isLatest) watch.sending = undefined;
    if (relay !== this.#relay) return;
    if (refusal === undefined || refusal.startsWith("duplicate:")) {
      if (!(watch.own?.time > signed.time)) watch.own = signed;
      if (isLatest) watch.serial = signed.serial;
      this.#forgetTrouble();
    } else if (isLatest && this.#isOwed(room, watch)) {
      this.#noteRefusal(relay, refusal);
    }
    for (const one of trouble === this.#trouble ? [room] : this.rooms.values())
      this.report(one, []);
  }

  #forgetTrouble() {
    this.#stopWaiting();
    this.#trouble = this.reason = "";
  }

  #stopWaiting() {
    clearTimeout(this.#timer);
    this.#timer = this.#refusedAt = undefined;
  }

  /** Schedule another try. The socket stays open, since the friend's moves still come through. */
  #noteRefusal(relay, refusal) {
    const reason = refusal === "publish timed out" ? this.#unnamedRefusal : refusal;
    this.#unnamedRefusal = "";
    if (!reason) return this.#fail(relay, this.#trouble || "silent", this.reason);
    const now = performance.now();
    this.#refusedAt ??= now;
    // Another tab's event is newer. It is on its way here, and then ours is dated after it.
    if (!reason.startsWith("replaced:")) [this.#trouble, this.reason] = [troubleOf(reason), reason];
    if (this.#trouble === "limited") {
      this.#spareUntil = now + SPARING_MS;
      clearTimeout(this.#spareTimer);
      this.#spareTimer = setTimeout(this.synchroniseSoon, SPARING_MS + LIMITED_PAUSE_MS);
    }
    // A limit lifts at a moment that the relay does not tell, so it is asked often at first.
    const waited = now - this.#refusedAt;
    const pause = Math.max(LIMITED_PAUSE_MS, this.#trouble === "limited" ? waited / 20 : waited);
    this.#wait(pause, this.synchroniseSoon);
  }

  #fail(relay, trouble, reason = "") {
    if (relay !== this.#relay) return;
    const wasSteady = performance.now() - this.#openedAt > STEADY_MS && !this.#refusedAt;
    // Relays close idle sockets, which is no trouble unless the next try fails too.
    this.#trouble = wasSteady && trouble === "silent" ? "" : trouble;
    this.#failures = wasSteady ? 0 : this.#failures + 1;
    this.#close();
    this.reason = reason;
    this.#wait(FIRST_PAUSE_MS * 2 ** this.#failures, () => this.connect());
  }

  #wait(pause, then) {
    const longest = LONGEST_PAUSE_MS[this.#trouble] ?? LONGEST_PAUSE_MS.silent;
    clearTimeout(this.#timer);
    // The pause is randomised, so that a whole class does not come back at the same moment.
    this.#timer = setTimeout(
      () => {
        this.#timer = undefined;
        then();
      },
      Math.min(pause, longest) * (1 - Math.random() / 4),
    );
  }

  #close() {
    const relay = this.#relay;
    this.#stopWaiting();
    [this.#relay, this.#openedAt] = [undefined, Infinity];
    // Otherwise the library sends CLOSE on the closed socket, which browsers log as an error.
    for (const subscription of this.#subscriptions) subscription.closed = true;
    this.#subscriptions.clear();
    this.#watches.clear();
    relay?.close();
    for (const room of this.rooms.values()) this.report(room, []);
  }
}
