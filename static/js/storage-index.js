// An index keeps what is stored under one prefix in memory, so that a long list is read only once.

const SLICE = 250;
const keyOf = (name) => name.split("-", 1)[0];

export class Index {
  rows = new Map();
  // Few names have a dash, and only those need a list under their key.
  dashed = new Map();
  // This keeps the rows as they were last sorted in each order, so sorting again takes one pass.
  sorted = new Map();

  /** `read(name)` gives the stored text. It is called only when that is first needed. */
  constructor(read) {
    this.textOf = (row) => (row.text ??= read(row.name));
  }

  add(name) {
    const row = { name, text: undefined, fields: undefined, isGone: false };
    this.remove(name);
    this.rows.set(name, row);
    for (const rows of this.sorted.values()) rows.push(row);
    if (name.includes("-"))
      this.dashed.set(keyOf(name), new Set(this.dashed.get(keyOf(name))).add(name));
  }

  remove(name) {
    if (this.rows.has(name)) this.rows.get(name).isGone = true;
    this.rows.delete(name);
  }

  fieldsOf(row) {
    try {
      row.fields ??= JSON.parse(this.textOf(row)) ?? {};
    } catch {
      row.fields = {};
    }
    return row.fields;
  }

  *parseAll() {
    let count = 0;
    for (const row of this.rows.values()) {
      this.fieldsOf(row);
      if (++count % SLICE === 0) yield;
    }
  }

  countTexts() {
    const counts = new Map();
    for (const row of this.rows.values()) {
      const text = this.textOf(row);
      counts.set(text, 1 + (counts.get(text) ?? 0));
    }
    return counts;
  }

  /**
   * Return the names of the rows that match a query. `key` selects names by the part before any
   * dash. `where` selects by stored values, as in {"first.tag": "a"}, where true matches any value
   * and false matches none. `order` names one or two numeric fields, separated by a space, and the
   * greatest come first.
   */
  find({ key, where = {}, order }) {
    const named = (name) => this.rows.get(name) ?? [];
    let rows = key
      ? [key, ...(this.dashed.get(key) ?? [])].flatMap(named)
      : (this.sorted.get(order)?.filter((row) => !row.isGone) ?? [...this.rows.values()]);
    if (order) {
      const [first, second] = order.split(" ");
      const lead = (one, other, name) => (+other.fields[name] || 0) - (+one.fields[name] || 0);
      for (const row of rows) this.fieldsOf(row);
      rows.sort(
        (one, other) =>
          lead(one, other, first) || lead(one, other, second) || (one.name < other.name ? -1 : 1),
      );
      if (!key) this.sorted.set(order, rows);
    }
    for (const [path, wanted] of Object.entries(where)) {
      const steps = path.split(".");
      const valueIn = (row) => steps.reduce((part, step) => part?.[step], this.fieldsOf(row));
      rows = rows.filter((row) => wanted === (wanted === !!wanted ? !!valueIn(row) : valueIn(row)));
    }
    return rows.map(({ name }) => name);
  }
}
