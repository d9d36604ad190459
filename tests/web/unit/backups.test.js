// Two devices play, edit decks and exchange backups at random. Each seed is one such story.

import assert from "node:assert/strict";
import { test } from "node:test";
import { edited, undoing } from "../../../src/piramides/web/decks/edits.js";
import { counted, recordAgainst } from "../../../src/piramides/web/rivals/record.js";
import { checked } from "../../../src/piramides/web/store/formats.js";
import { contentOf, merge } from "../../../src/piramides/web/store/merge.js";

const [SEEDS, STEPS] = [200, 60];
const KEY_OF = {
  games: (game) => game.room,
  events: (event) => `${event.room} ${event.version}`,
  ...Object.fromEntries(
    ["results", "puzzles", "decks", "images"].map((name) => [name, (one) => one.id]),
  ),
};

/** Random choices that follow from a seed, and ids that never repeat. */
function chance(seed) {
  let [state, count] = [seed, 0];
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  return { below, pick: (items) => items[below(items.length)], id: () => `id${++count}` };
}

class Device {
  tables = Object.fromEntries(Object.keys(KEY_OF).map((name) => [name, new Map()]));

  all = (name) => [...this.tables[name].values()];
  put = (name, record) => this.tables[name].set(KEY_OF[name](record), record);
  contents = () => Object.fromEntries(Object.keys(KEY_OF).map((name) => [name, this.all(name)]));
  decks = () => this.all("decks").filter((deck) => !deck.removedAt);
  log = (room) => this.all("events").flatMap((event) => (event.room === room ? [event.body] : []));
  logs = () => this.all("games").map(({ room }) => this.log(room));
  backup = () => JSON.stringify({ ...this.contents(), decks: this.decks() });

  restore(file, { id }) {
    const { contents, unreadable } = checked(JSON.parse(file));
    const { writes, report } = merge(this.contents(), contents, id);
    assert.equal(unreadable, 0);
    for (const [name, records] of Object.entries(writes))
      records.forEach((one) => this.put(name, one));
    return report;
  }

  append(room, body) {
    this.put("events", { room, version: this.log(room).length + 1, body });
  }
}

const endingOf = (log) => log.find((body) => /^(won|lost)/.test(body));

const ACTIONS = {
  startAGame(device, { id }) {
    const room = id();
    device.put("games", { room, backend: "browser", tokens: [id()], lostTokens: [], at: 0 });
    device.append(room, `created ${room}`);
  },
  playOn(device, { pick, id }) {
    const { room } = pick(device.all("games")) ?? {};
    if (!room) return;
    // A rematch or a new name can follow the ending, and differently on each device.
    if (endingOf(device.log(room))) return device.append(room, `renamed ${id()}`);
    const kind = pick(["moved", "moved", "won", "lost"]);
    const body = kind === "moved" ? `moved ${pick(["r3-t", "g3-t"])}` : `${kind} ${id()}`;
    device.append(room, body);
    if (kind === "moved") return;
    const won = kind === "won";
    device.put("results", { id: body, room, level: "easy", won, helped: false, at: 0 });
  },
  startADeck(device, chance) {
    const id = chance.id();
    device.put("decks", { id, origin: id, name: "My deck", cards: [], addedAt: 1, at: 1 });
  },
  editADeck(device, { pick, id }) {
    const deck = pick(device.decks());
    if (!deck) return;
    const fresh = { id: id(), frame: "red", figure: [], name: "", picture: "none" };
    const card = pick([...deck.cards, fresh]);
    const fields = pick([{ name: id() }, { frame: "blue" }, { picture: `own-${id()}` }]);
    if (fields.picture) device.put("images", { id: fields.picture, jpeg: "", width: 1, height: 1 });
    const edit = pick([{ name: id() }, { remove: card.id }, { card, fields }, { card, fields }]);
    assert.deepEqual(edited(edited(deck, edit), undoing(deck, edit)), deck);
    device.put("decks", edited(deck, edit));
  },
  removeADeck(device, { pick, below }) {
    const deck = pick(device.decks());
    if (deck && !below(3)) device.put("decks", { ...deck, removedAt: 2 });
  },
  solveAPuzzle(device, { pick, below }) {
    const id = pick(["a", "b"]);
    const stars = Math.max(1 + below(3), device.tables.puzzles.get(id)?.stars ?? 0);
    device.put("puzzles", { id, stars, hadAHint: false });
  },
};

function assertHolds(device, file) {
  const other = new Device();
  for (const [name, records] of Object.entries(JSON.parse(file)))
    records.forEach((one) => other.put(name, one));
  const decks = device.decks().map(contentOf);
  for (const deck of other.decks()) assert.ok(decks.includes(contentOf(deck)), "a deck is lost");
  for (const { id } of other.all("images")) assert.ok(device.tables.images.has(id));
  for (const { id, stars } of other.all("puzzles"))
    assert.ok(device.tables.puzzles.get(id).stars >= stars);
  for (const { room, tokens } of other.all("games")) {
    const opens = (game) =>
      game.tokens.includes(tokens[0]) &&
      other.log(room).every((body, n) => device.log(game.room)[n] === body);
    assert.ok(device.all("games").some(opens), "a game is lost");
  }
}

function assertRecordEqualsGames(device) {
  const endings = [...new Set(device.logs().map(endingOf).filter(Boolean))];
  const wins = endings.filter((body) => body.startsWith("won")).length;
  const record = recordAgainst(counted(device.all("results")), "easy");
  assert.deepEqual(record, { wins, helped: 0, losses: endings.length - wins });
}

test("nothing is lost, a second restore changes nothing, and each record equals its games", () => {
  const doubled = { games: 0, decks: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const [luck, devices, files] = [chance(seed), [new Device(), new Device()], []];
    for (let step = 0; step < STEPS; step++) {
      const device = luck.pick(devices);
      const action = luck.pick([
        ...Object.values(ACTIONS),
        ACTIONS.playOn,
        "save",
        "restore",
        "restore",
      ]);
      if (action === "save") files.push(device.backup());
      else if (action !== "restore") action(device, luck);
      else if (files.length) {
        const [before, file] = [device.backup(), luck.pick(files)];
        const report = device.restore(file, luck);
        [before, file].forEach((held) => assertHolds(device, held));
        const once = device.backup();
        assert.deepEqual(Object.values(device.restore(file, luck)).flat().filter(Boolean), []);
        assert.equal(device.backup(), once);
        doubled.games += report.doubledGames.length;
        doubled.decks += report.doubledDecks.length;
      }
      assertRecordEqualsGames(device);
    }
    // Passing files to and fro must come to rest, with the same on both.
    const [one, other] = devices;
    other.restore(one.backup(), luck);
    one.restore(other.backup(), luck);
    const rested = other.backup();
    other.restore(one.backup(), luck);
    assert.equal(other.backup(), rested);
    assert.deepEqual(one.logs().map(String).sort(), other.logs().map(String).sort());
  }
  assert.ok(doubled.games > 20 && doubled.decks > 20, "the stories had no conflicts");
});
