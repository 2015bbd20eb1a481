// The people whom the player has played, and a table with seats held for some of them.

import { currentUser } from "../../account.js";
import { getAll } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { ruleChoices } from "../../house-rules.js";
import { setTitle, untilLeft } from "../../navigation.js";
import { serviceMeta } from "../../service.js";
import { inTab } from "../../storage.js";
import { button, deadEnd, panel } from "../../widgets.js";
import { count, day, labelled } from "../../words.js";
import { lastChoices, newGame } from "../new-game.js";
import { blockOrReport } from "./person.js";

export async function friends() {
  const [choices, user, meta] = await Promise.all([ruleChoices(), currentUser(), serviceMeta()]);
  let opponents = user ? await getAll("/me/opponents") : [];
  setTitle("Friends");
  const values = {
    ...lastChoices(meta, choices, user),
    friends: 0,
    bots: 0,
    ...inTab.get("ticked"),
  };
  // The form has a link to the house rules, which lead back here.
  untilLeft(() => {
    const { invite, friends, bots } = values;
    inTab.set("ticked", location.pathname.startsWith("/rules") ? { invite, friends, bots } : null);
  });

  /** @param {string[]} ids */
  function hold(ids) {
    const friends = values.friends + ids.length - values.invite.length;
    Object.assign(values, { invite: ids, friends: Math.min(friends, meta.limits.max_players - 1) });
    redraw();
  }

  /** @param {Api.Opponent} person */
  async function more(person) {
    if (!(await blockOrReport(person))) return;
    opponents = await getAll("/me/opponents");
    hold(values.invite.filter((id) => opponents.some((it) => it.user === id)));
  }

  /** @param {Api.Opponent} person */
  function row(person) {
    const { user: id, games, ahead, behind, last_played } = person;
    const name = labelled(person);
    const others = values.invite.filter((it) => it !== id);
    const checked = values.invite.includes(id);
    return h(
      "li",
      { key: id },
      h(
        "label.option.person",
        h("input", {
          ...{ type: "checkbox", checked, disabled: others.length >= meta.limits.max_players - 1 },
          oninput: () => hold(checked ? others : [...others, id]),
        }),
        h(
          "span.grow",
          h("b", h("bdi", name)),
          h("span.detail", `${count(games, "game")} · ${day(last_played)}`),
        ),
        h(
          "b.rating",
          { role: "img", "aria-label": `You ${ahead}, they ${behind}` },
          `${ahead}–${behind}`,
        ),
      ),
      button("⋯", () => more(person), { "aria-label": `Block or report ${name}` }),
    );
  }

  return () =>
    opponents.length
      ? [
          h("div.title", h("h1", "Friends")),
          h(
            "div.columns",
            panel(
              "People you have played",
              h("p.detail", "The score is how often each of you finished ahead, yours first."),
              h("ul.rows", opponents.map(row)),
            ),
            values.invite.length
              ? newGame(values, choices, user, meta)
              : panel(
                  "Play again",
                  h("p", "Tick some people, and open a table with seats held for them."),
                ),
          ),
        ]
      : deadEnd(
          "No friends here yet",
          "Open a table and send someone its link. Once you have finished a game together, they are listed here with your score, and you can hold a seat for them.",
        );
}
