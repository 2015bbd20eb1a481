// Where an invite link lands.

import { currentUser, logInFirst, nameField, signIn } from "../account.js";
import { get, isHidden, post } from "../api.js";
import { h } from "../dom.js";
import { form, submitButton } from "../forms.js";
import { describeTable, rulePanels } from "../house-rules.js";
import { inviteCode } from "../links.js";
import { DeadEnd, go, setTitle } from "../navigation.js";
import { ruleSets } from "../rule-sets.js";
import { deadEnd } from "../widgets.js";
import { count, terms } from "../words.js";

const CLOSED = ["table_full", "already_started", "cancelled"];

export async function join(link) {
  const code = inviteCode(link);
  const [invite, sets, user] = await Promise.all([preview(code), ruleSets(), currentUser()]);
  const host = invite.host_name ?? "Someone";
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

  async function sit({ name }) {
    await signIn(user, name);
    try {
      await post("/games/join", { code });
    } catch (error) {
      const closed = CLOSED.includes(error.code) && (await preview(code)).status !== "lobby";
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
        nameField(),
        submitButton("Take a seat"),
        logInFirst(user),
      ),
      h("div.stacked", rulePanels(described)),
    );
}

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

function tooLate({ id, status }, view) {
  return deadEnd(
    status === "finished" ? "This game is over" : "This game began without you",
    "Ask for a link to the next one, or open a table of your own.",
    view && h("a.button", { href: `/game/${id}` }, "Watch it"),
  );
}
