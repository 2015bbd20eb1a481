// Where a league's link lands.

import { currentUser, logInFirst, nameField, signIn } from "../../account.js";
import { explainHidden, get, nullIfHidden, onScreen, palace } from "../../api.js";
import { h } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { describeTable, rulePanels } from "../../house-rules.js";
import { inviteCode, noSuchCode } from "../../links.js";
import { DeadEnd, go, setTitle } from "../../navigation.js";
import { count, howPlayed } from "../../words.js";
import { hasEnded, leagueTerms, progress } from "./words.js";

/** @param {string} link */
export async function leagueInvite(link) {
  const code = inviteCode(link);
  const [invite, user] = await Promise.all([
    get(`/leagues/invites/${code}`).catch(explainHidden(() => noSuchCode("league", code))),
    currentUser(),
  ]);
  const enter = () => go(`/leagues/${invite.id}`, { replace: true });
  setTitle("Invitation");
  if (user && (await get(`/leagues/${invite.id}`).catch(nullIfHidden))) return enter();
  if (hasEnded(invite)) throw new DeadEnd("This league has ended", "Ask for a link to the next.");

  /** @param {{name?: string}} values */
  async function submit({ name }) {
    await signIn(user, name);
    await palace.joinLeague(code, onScreen());
    enter();
  }

  const described = await describeTable(invite);
  const values = { name: user?.name };
  return () =>
    h(
      "div.columns",
      form(
        { class: "panel", values, submit },
        h("h1", h("bdi", invite.name)),
        h("p", h("bdi", invite.organiser_name ?? "Someone"), " invites you to this league."),
        h(
          "p.detail",
          `${progress(invite)}, with ${count(invite.entrants, "entrant")}. `,
          leagueTerms(invite),
        ),
        h("p", howPlayed(invite), " You can change that for yourself."),
        nameField(),
        submitButton("Join the league"),
        logInFirst(user),
      ),
      h("div.stacked", rulePanels(described)),
    );
}
