// A table before the deal.

import { nameField, signIn } from "../account.js";
import { getAll, post } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h } from "../dom.js";
import { form, select, submitButton } from "../forms.js";
import { go } from "../navigation.js";
import { botLevels } from "../service.js";
import { inTab } from "../storage.js";
import { avatar, button, deadEnd, linkToCopy } from "../widgets.js";
import { terms } from "../words.js";
import { invitations } from "./friends/invitations.js";
import { lastLevel } from "./new-game.js";
import { holdQuickSeat, whenSeatLapses } from "./quick-match.js";

/** Resolves to a function that draws the lobby of this `LiveGame`, and `beside` next to it. */
export async function lobby(live, user, meta, beside) {
  const values = { name: user?.name, fill_with: lastLevel(meta) };
  const { id } = live.view;
  const ask = async (action, body) => live.receive(await post(`/games/${id}/${action}`, body));
  const mayBeInvited = user && live.view.you == null && live.view.held_seats > 0;
  const invited =
    mayBeInvited && (await getAll("/me/invitations")).some((it) => it.game === id && it.held_until);
  const drawInvitations = invitations(live, user);
  holdQuickSeat(live, meta.limits);

  async function remove({ user, name }) {
    const detail = "They will not be able to join this table again.";
    if (await confirmed(`Remove ${name}?`, detail, "Remove")) await ask("kick", { user });
  }

  async function leave(hosting) {
    const detail = "Everyone loses their seat, and the invite link stops working.";
    if (hosting && !(await confirmed("Cancel this table?", detail, "Cancel the table"))) return;
    await post(`/games/${id}/leave`);
    inTab.set(`seat.${id}`, null);
    go("/");
  }

  async function sit({ name }) {
    await signIn(user, name);
    await post("/games/join", { id });
    go(`/game/${id}`);
  }

  const offerOfASeat = (free) =>
    free
      ? form({ class: "stacked", values, submit: sit }, nameField(), submitButton("Take a seat"))
      : h("p", "The seats that are left are kept for invited people. Stay here to watch.");

  function seatRow(seat, hosting) {
    const removable = hosting && seat.user && seat.user !== user.id;
    return h(
      "li",
      { "data-open": seat.name == null },
      avatar(seat),
      h("bdi.grow", seat.name ?? "Open seat"),
      h("span.detail", seat.user && seat.user === live.view.host ? "host" : seat.bot),
      removable && button("Remove", () => remove(seat), { "aria-label": `Remove ${seat.name}` }),
    );
  }

  return () => {
    const { view } = live;
    if (view.status === "cancelled") {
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
        view.quick && h("p", whenSeatLapses(view, meta.limits)),
        view.invite_url && linkToCopy("Invite link", new URL(view.invite_url, location).href),
        h(
          "ul.rows",
          view.seats.map((seat) => seatRow(seat, hosting)),
        ),
        mayFill &&
          form(
            { class: "inline", values, submit: ({ fill_with }) => ask("start", { fill_with }) },
            select("Bot level", "fill_with", botLevels(meta)),
            submitButton("Fill with bots and start"),
          ),
        view.you == null
          ? offerOfASeat(view.seats.length - present > view.held_seats || invited)
          : h(
              "div.row",
              mayStart && button(`Start with ${present}`, () => ask("start")),
              button(hosting ? "Cancel the table" : "Leave", () => leave(hosting)),
            ),
      ),
      h("div.stacked", drawInvitations(), beside()),
    );
  };
}
