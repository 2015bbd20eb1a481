// A table before the deal.

import { nameField, signIn } from "../account.js";
import { get, post } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { form, select, submitButton } from "../forms.js";
import { must } from "../must.js";
import { go } from "../navigation.js";
import { botLevels } from "../service.js";
import { inTab } from "../storage.js";
import { planSwitch } from "../table/plans.js";
import { avatar, button, deadEnd, linkToCopy } from "../widgets.js";
import { howPlayed, labelled, levelOf, NO_SEAT, terms } from "../words.js";
import { invitations } from "./friends/invitations.js";
import { lastLevel } from "./new-game.js";
import { holdQuickSeat, SEAT_LAPSED, whenSeatLapses } from "./quick-match.js";

/** Resolves to a function that draws the lobby of this `LiveGame`, and `beside` next to it.
 * @param {LiveGame} live @param {Api.User | null} user @param {Api.Meta} meta
 * @param {() => Child} beside */
export async function lobby(live, user, meta, beside) {
  const values = { name: user?.name, fill_with: lastLevel(meta) };
  const { id } = live.view;
  /** @param {string} [fill_with] */
  const start = async (fill_with) => live.receive(await post(`/games/${id}/start`, { fill_with }));
  let [mayJoin, askedAt] = [false, -1];
  await askForASeat();
  const drawInvitations = invitations(live, user);
  holdQuickSeat(live, meta.limits);

  // The view cannot say whether a seat is held for this onlooker, or whether they were removed.
  async function askForASeat() {
    const { you, status, revision } = live.view;
    if (you != null || status !== "lobby" || revision === askedAt) return;
    askedAt = revision;
    const { results } = await get("/tables", { id, status });
    if (revision === askedAt) mayJoin = results.length > 0;
    redraw();
  }

  /** @param {Api.Seat} seat */
  async function remove({ user, name }) {
    const detail = "They will not be able to join this table again.";
    if (!(await confirmed(`Remove ${name}?`, detail, "Remove"))) return;
    live.receive(await post(`/games/${id}/kick`, { user: must(user) }));
  }

  /** @param {boolean} hosting */
  async function leave(hosting) {
    const detail = "Everyone loses their seat, and the invite link stops working.";
    if (hosting && !(await confirmed("Cancel this table?", detail, "Cancel the table"))) return;
    live.leaving = true;
    await post(`/games/${id}/leave`).finally(() => (live.leaving = false));
    inTab.set(`seat.${id}`, null);
    go("/");
  }

  async function sit() {
    await signIn(user, values.name);
    await post("/games/join", { id });
    go(`/game/${id}`);
  }

  const offerOfASeat = () =>
    mayJoin
      ? form({ class: "stacked", values, submit: sit }, nameField(), submitButton("Take a seat"))
      : h("p", `${NO_SEAT} Stay here to watch.`);

  /** @param {Api.Seat} seat @param {boolean} hosting */
  function seatRow(seat, hosting) {
    const removable = hosting && seat.user && seat.user !== user?.id;
    return h(
      "li",
      { "data-open": seat.name == null },
      avatar(seat),
      h("bdi.grow", labelled(seat) || "Open seat"),
      h("span.detail", seat.user && seat.user === live.view.host ? "host" : levelOf(seat)),
      removable && button("Remove", () => remove(seat), { "aria-label": `Remove ${seat.name}` }),
    );
  }

  return () => {
    const { view } = live;
    askForASeat();
    if (view.status === "cancelled") {
      if (view.quick) return deadEnd("You are no longer waiting for a match", SEAT_LAPSED);
      return deadEnd("This table was cancelled", "Its host left, or it did not fill in time.");
    }
    const hosting = view.you != null && view.host === user?.id;
    const present = view.seats.filter((seat) => seat.name != null).length;
    // A rated game takes no bots, and a practice game's position needs every seat.
    const [mayFill, mayStart] = [hosting && !view.rated, hosting && !view.practice && present > 1];
    return h(
      "div.columns",
      h(
        "section.panel",
        h("h1", view.name ? h("bdi", view.name) : "Waiting for players"),
        h("p.detail", `${terms(view)}. The cards are dealt when the last seat fills.`),
        view.you == null ? h("p", howPlayed(view)) : planSwitch(live),
        view.quick && h("p", whenSeatLapses(view, meta.limits)),
        view.invite_url && linkToCopy("Invite link", view.invite_url),
        h(
          "ul.rows",
          view.seats.map((seat) => seatRow(seat, hosting)),
        ),
        mayFill &&
          form(
            { class: "inline", values, submit: () => start(values.fill_with) },
            select("Bot level", "fill_with", botLevels(meta)),
            submitButton("Fill with bots and start"),
          ),
        view.you == null
          ? offerOfASeat()
          : h(
              "div.row",
              mayStart && button(`Start with ${present}`, () => start()),
              button(hosting ? "Cancel the table" : "Leave", () => leave(hosting)),
            ),
      ),
      h("div.stacked", drawInvitations(), beside()),
    );
  };
}
