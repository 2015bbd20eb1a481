// A lobby's invitations: who has been asked, and asking someone more.

import { call, get, post } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { field, form, submitButton } from "../../forms.js";
import { button, nameAndDetails, panel } from "../../widgets.js";
import { labelled } from "../../words.js";

const SUGGESTED = 8;

/** Returns a function that draws them, for someone who sits in the lobby of this `LiveGame`.
 * @param {LiveGame} live @param {Api.User | null} user */
export function invitations(live, user) {
  const game = live.view.id;
  const values = { username: "" };
  const sent = new Set(); // The view does not say who sent each, and a sender may withdraw theirs.
  /** @param {Api.Game} view */
  const open = ({ status, you, quick }) => status === "lobby" && you != null && !quick;
  /** @type {Api.Opponent[]} */
  let opponents = [];
  // An onlooker may yet sit down, on another device.
  if (user && live.view.status === "lobby" && !live.view.quick) suggest();

  async function suggest() {
    opponents = (await get("/me/opponents", { limit: SUGGESTED })).results;
    redraw();
  }

  /** @param {Api.InvitationRequest} whom */
  async function invite(whom) {
    const before = new Set(live.view.invited.map((it) => it.user));
    await post(`/games/${game}/invitations`, whom);
    const view = await get(`/games/${game}`);
    for (const { user } of view.invited) if (!before.has(user)) sent.add(user);
    live.receive(view);
  }

  async function submit() {
    await invite(values);
    values.username = "";
  }

  /** @param {Api.Invited} invited */
  function row({ user: id, name, bot, state }) {
    const declined = state === "declined";
    return h(
      "li",
      { key: id },
      nameAndDetails(labelled({ name, bot }), declined ? "Declined" : "Invited"),
      declined
        ? button("Ask again", () => invite({ user: id }), { "aria-label": `Ask again: ${name}` })
        : (live.view.host === user?.id || sent.has(id)) &&
            button("Withdraw", () => call("DELETE", `/games/${game}/invitations/${id}`), {
              "aria-label": `Withdraw the invitation to ${name}`,
            }),
    );
  }

  return () => {
    const { invited, seats } = live.view;
    if (!open(live.view)) return null;
    const asked = new Set([...invited, ...seats].map((it) => it.user));
    /** @param {Api.Opponent} opponent */
    const offer = ({ user, name, bot }) =>
      button(["+ ", h("bdi", labelled({ name, bot }))], () => invite({ user }), {
        ...{ key: user, class: "chip", "aria-label": `Invite ${name}` },
      });
    return panel(
      "Invite people",
      invited.length > 0 && h("ul.rows.invited", invited.map(row)),
      h("div.chips", opponents.filter((it) => !asked.has(it.user)).map(offer)),
      form(
        { class: "inline", values, submit },
        field("By username", "username", { autocapitalize: "none", autocomplete: "off" }),
        submitButton("Invite"),
      ),
    );
  };
}
