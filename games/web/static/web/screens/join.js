// Where an invite link lands.

import { isProblem } from "/static/palace-client/index.js";
import { currentUser, logInFirst, nameField, signIn } from "../account.js";
import { get, isHidden, post } from "../api.js";
import { h } from "../dom.js";
import { form, submitButton } from "../forms.js";
import { describeTable, rulePanels } from "../house-rules.js";
import { inviteCode } from "../links.js";
import { DeadEnd, go, setTitle } from "../navigation.js";
import { rulebookPanel } from "../rulebook.js";
import { ruleSets } from "../rule-sets.js";
import { deadEnd } from "../widgets.js";
import { count, hostOf, howPlayed, NO_SEAT, terms } from "../words.js";

/** @type {Api.ProblemCode[]} */
const CLOSED = ["table_full", "already_started", "cancelled"];

/** @param {string} link */
export async function join(link) {
  const code = inviteCode(link);
  const [invite, sets, user] = await Promise.all([preview(code), ruleSets(), currentUser()]);
  const host = hostOf(invite) ?? "Someone";
  setTitle("Invitation");
  if (invite.status === "cancelled") {
    throw new DeadEnd(
      "This table was cancelled",
      "Ask for a new link, or open a table of your own.",
    );
  }
  // Someone who has a seat already needs no invitation.
  const view = await get(`/games/${invite.id}`).catch((error) =>
    isHidden(error) ? null : Promise.reject(error),
  );
  if (view?.you != null) return go(`/game/${invite.id}`, { replace: true });
  if (invite.status !== "lobby") return () => tooLate(invite, view);

  /** @param {{name?: string}} values */
  async function sit({ name }) {
    await signIn(user, name);
    try {
      await post("/games/join", { code });
    } catch (error) {
      const closed = isProblem(error, ...CLOSED) && (await preview(code)).status !== "lobby";
      if (!closed) throw error;
      return go(location.pathname);
    }
    go(`/game/${invite.id}`, { replace: true });
  }

  const described = await describeTable(invite, sets);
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

/** @param {string} code */
async function preview(code) {
  try {
    return await get(`/invites/${code}`);
  } catch (error) {
    if (!isHidden(error)) throw error;
    throw new DeadEnd(
      `No table has the code ${code}`,
      "The link may be cut off or mistyped. Copy the whole link, or ask for it again.",
    );
  }
}

/** @param {Api.Invite} invite @param {Api.Game | null} view */
function tooLate({ id, status }, view) {
  return deadEnd(
    status === "finished" ? "This game is over" : "This game began without you",
    "Ask for a link to the next one, or open a table of your own.",
    view && h("a.button", { href: `/game/${id}` }, "Watch it"),
  );
}
