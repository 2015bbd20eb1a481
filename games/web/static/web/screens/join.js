// Where an invite link lands.

import { isProblem } from "/static/palace-client/index.js";
import { currentUser, logInFirst, nameField, signIn } from "../account.js";
import { explainHidden, get, nullIfHidden, post } from "../api.js";
import { h } from "../dom.js";
import { form, submitButton } from "../forms.js";
import { describeTable, rulePanels } from "../house-rules.js";
import { inviteCode, noSuchCode } from "../links.js";
import { DeadEnd, go, setTitle } from "../navigation.js";
import { rulebookPanel } from "../rulebook.js";
import { deadEnd } from "../widgets.js";
import { count, hostOf, howPlayed, NO_SEAT, terms } from "../words.js";

/** @type {Api.ProblemCode[]} */
const CLOSED = ["table_full", "already_started", "cancelled"];

/** @param {string} link */
export async function join(link) {
  const code = inviteCode(link);
  const preview = () =>
    get(`/invites/${code}`).catch(explainHidden(() => noSuchCode("table", code)));
  const [invite, user] = await Promise.all([preview(), currentUser()]);
  const host = hostOf(invite) ?? "Someone";
  setTitle("Invitation");
  if (invite.status === "cancelled") {
    throw new DeadEnd(
      "This table was cancelled",
      "Ask for a new link, or open a table of your own.",
    );
  }
  // Someone who has a seat already needs no invitation.
  const view = await get(`/games/${invite.id}`).catch(nullIfHidden);
  if (view?.you != null) return go(`/game/${invite.id}`, { replace: true });
  if (invite.status !== "lobby") return () => tooLate(invite, view);

  /** @param {{name?: string}} values */
  async function sit({ name }) {
    await signIn(user, name);
    try {
      await post("/games/join", { code });
    } catch (error) {
      const closed = isProblem(error, ...CLOSED) && (await preview()).status !== "lobby";
      if (!closed) throw error;
      return go(location.pathname);
    }
    go(`/game/${invite.id}`, { replace: true });
  }

  const described = await describeTable(invite);
  const values = { name: user?.name };
  return () =>
    h(
      "div.columns",
      form(
        { class: "panel", values, submit: sit },
        h("h1", h("bdi", host), " invites you to play"),
        invite.name && h("p", h("bdi", invite.name)),
        h(
          "p.detail",
          `${terms(invite)}. ${count(invite.open_seats, "open seat")} of ${invite.players}.`,
        ),
        h("p", howPlayed(invite), " You can change that for yourself."),
        invite.open_seats ? [nameField(), submitButton("Take a seat")] : h("p", NO_SEAT),
        logInFirst(user),
      ),
      h("div.stacked", rulePanels(described), invite.rulebook && rulebookPanel(invite.rulebook)),
    );
}

/** @param {Api.Invite} invite @param {Api.Game | null} view */
function tooLate({ id, status }, view) {
  return deadEnd(
    status === "finished" ? "This game is over" : "This game began without you",
    "Ask for a link to the next one, or open a table of your own.",
    view && h("a.button", { href: `/game/${id}` }, "Watch it"),
  );
}
