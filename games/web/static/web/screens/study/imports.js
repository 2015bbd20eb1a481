// Games that were read from a record: importing one, and listing and deleting them.

import { Problem } from "/static/palace-client/index.js";
import { signIn } from "../../account.js";
import { call, get, nextPage, post } from "../../api.js";
import { confirmed } from "../../dialogs.js";
import { h } from "../../dom.js";
import { control, form, submitButton } from "../../forms.js";
import { must } from "../../must.js";
import { go } from "../../navigation.js";
import { button, nameAndDetails, panel } from "../../widgets.js";
import { capital, count, labelled } from "../../words.js";

const HINT = "A file from a replay’s Export button. Only you see it, unless you share it.";
const NO_RECORD = "This file is not a game record. Choose one from a replay’s Export button.";

/** Resolves to a function that draws the form and the list.
 * @param {Api.User | null} user @param {Api.Limits} limits */
export async function imports(user, limits) {
  let page = user && (await get("/games", { imported: true, order: "created" }));
  let games = page?.results ?? [];
  /** @type {{record?: string}} */
  const errors = {};

  /** @param {{record?: File}} values */
  async function submit({ record }) {
    if (!record) return void (errors.record = "Choose a file first.");
    if (record.size > limits.body_bytes) {
      return void (errors.record = "This file is too large to be a game record.");
    }
    // The bytes go as they are, since the server reads every encoding that an editor may save.
    const bytes = new Blob([await record.arrayBuffer()]);
    await signIn();
    try {
      go(`/replay/${(await post("/replays", bytes, { patient: true })).id}`);
    } catch (error) {
      if (!(error instanceof Problem) || error.status !== 400) throw error;
      errors.record = whatIsWrong(error.errors);
    }
  }

  async function more() {
    page = await nextPage(must(page));
    games = [...games, ...page.results];
  }

  /** @param {Api.GameSummary} game */
  async function forget({ id }) {
    const detail = "Its analysis and its share link go too. Your file is not touched.";
    if (!(await confirmed("Delete this import?", detail, "Delete"))) return;
    await call("DELETE", `/replays/${id}`);
    games = games.filter((it) => it.id !== id);
  }

  /** @param {Api.GameSummary} game */
  function row(game) {
    const names = game.seats.map(labelled).join(", ");
    const detail = `${capital(game.rule_set)} · ${count(game.version, "move")}`;
    return h(
      "li",
      { key: game.id },
      h("a", { href: `/replay/${game.id}` }, nameAndDetails(names, detail)),
      button("Delete", () => forget(game), { "aria-label": `Delete ${names}` }),
    );
  }

  const chooser = () =>
    control("record", HINT, (_, set, attributes) =>
      h(
        "label.field",
        "Game record",
        h("input", {
          ...attributes,
          type: "file",
          onchange: (it) => set(it.currentTarget.files?.[0]),
        }),
      ),
    );
  return () =>
    panel(
      "Import a game",
      form(
        { class: "stacked", errors, submit, change: () => delete errors.record },
        chooser(),
        submitButton("Import"),
      ),
      games.length > 0 && h("ul.rows", games.map(row)),
      page?.next && button("More", more),
    );
}

/** A file that lacks a top-level field is no record at all. Any other fault is named.
 * @param {Problem["errors"]} faults */
function whatIsWrong([first]) {
  if (!first?.field || (first.code === "required" && !first.field.includes("/"))) return NO_RECORD;
  const [part, index] = first.field.split("/");
  if (part === "moves" && index) {
    return `Move ${Number(index) + 1} of this record cannot be made, so the file may have been changed.`;
  }
  return `This record has a fault in its ${part.replaceAll("_", " ")}. ${first.message}`;
}
