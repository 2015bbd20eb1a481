// Messages and emotes among the people who sit at a table.

import { call, get, getAll, palace, post } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { field, form, submitButton } from "../../forms.js";
import { must } from "../../must.js";
import { untilLeft } from "../../navigation.js";
import { notify } from "../../notices.js";
import { button, panel } from "../../widgets.js";
import { count, inWords, labelled, moment } from "../../words.js";
import { blockOrReport } from "./person.js";

const [LONGEST_NOTICE, GAMES_LOOKED_AT] = [80, 5];
const NEAR_THE_END = 24; // In pixels.

/** @param {Partial<Api.Message>} message */
const said = ({ text, emote }) => text ?? inWords(must(emote));
/** @param {Api.Game} view */
const otherPeople = (view) =>
  view.seats.flatMap(({ seat, user, name, bot }) =>
    user && seat !== view.you ? { user, name: labelled({ name, bot }) } : [],
  );
/** @param {Api.Game} view */
const hasCompany = (view) => view.you != null && otherPeople(view).length > 0;

export class Talk {
  /** By number, since one can arrive as an answer, an event and in a list.
   * @type {Map<number, Api.Message>} */
  messages = new Map();
  values = { text: "" };
  game = "";
  series = "";
  read = 0;
  unread = 0;
  counts = 0;
  /** @type {string | undefined} Another game that has a new message, such as the one before a rematch. */
  elsewhere;

  /** @param {Api.User | null} user @param {Api.Meta} meta */
  constructor(user, { emotes }) {
    this.userId = user?.id;
    this.emotes = emotes;
    this.observer = new IntersectionObserver((entries) => {
      this.inSight = entries.at(-1)?.isIntersecting;
      this.markRead();
      if (!this.inSight || !this.unread) return;
      this.unread = 0;
      redraw();
    });
    untilLeft(() => this.observer.disconnect());
  }

  /** Call this with each view.
   * @param {Api.Game} view */
  watch(view) {
    // The host of a rematch waits alone, and the others may still write at the last table.
    const inRematch = view.you != null && view.series !== view.id && view.status === "lobby";
    if (this.game || !(hasCompany(view) || inRematch)) return;
    [this.game, this.series] = [view.id, view.series];
    untilLeft(palace.inbox.listen((event) => this.receive(event)));
  }

  async load() {
    const known = [...this.messages.keys()];
    const listed = await getAll(`/games/${this.game}/messages`);
    for (const number of known) this.messages.delete(number); // A block may have hidden it.
    this.keep(...listed);
    await this.countUnread();
  }

  async countUnread() {
    const asked = ++this.counts;
    const { results } = await get("/games", { series: this.series, limit: GAMES_LOOKED_AT });
    if (asked !== this.counts) return;
    if (!this.inSight) this.unread = results.find((it) => it.id === this.game)?.unread ?? 0;
    this.elsewhere ??= results.find((it) => it.id !== this.game && it.unread)?.id;
    redraw();
  }

  /** @param {Api.InboxEvent} event */
  receive({ event, data: message }) {
    // This stream does not resume, so the list is read each time that it opens.
    if (event === "opened") this.load();
    if (event !== "message") return;
    const [here, own] = [message.game === this.game, message.user === this.userId];
    if (!here && !own) this.elsewhere = message.game;
    if (here && !own && !this.inSight) this.countUnread();
    if (here) this.keep(message);
    else redraw();
    if (own || (here && this.inSight)) return;
    const words = [...said(message)];
    const cut = words.length > LONGEST_NOTICE ? "…" : "";
    notify(`${labelled(message)}: ${words.slice(0, LONGEST_NOTICE).join("")}${cut}`);
  }

  /** @param {Api.Message[]} messages */
  keep(...messages) {
    for (const message of messages) this.messages.set(message.number, message);
    const list = document.querySelector(".messages");
    const atEnd = list && list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
    redraw();
    // Someone who has scrolled back is reading, unless they have just written.
    const wrote = messages.length === 1 && messages[0].user === this.userId;
    if (atEnd || wrote) list?.scrollTo(0, list.scrollHeight);
    this.markRead();
  }

  markRead() {
    const number = Math.max(0, ...this.messages.keys());
    if (!this.inSight || document.hidden || number <= this.read) return;
    this.read = number;
    call("PUT", `/games/${this.game}/messages/read`, { number });
  }

  async say() {
    const { text } = this.values;
    const message = await post(`/games/${this.game}/messages`, { text });
    // They may have begun the next message by now.
    if (this.values.text === text) this.values.text = "";
    this.keep(message);
  }

  /** @param {{user: string, name: string}} person @param {number} [message] */
  async about(person, message) {
    if (await blockOrReport(person, { game: this.game, message })) await this.load();
  }

  /** @param {Element | null} list */
  observe = (list) => {
    this.observer.disconnect();
    this.inSight = false;
    if (list) this.observer.observe(list);
    list?.scrollTo(0, list.scrollHeight);
  };

  /** @param {Api.Message} message */
  line(message) {
    const { number, emote } = message;
    const name = labelled(message);
    const own = message.user === this.userId;
    const attributes = { class: "author", "aria-label": `${name}: block, or report this message` };
    return h(
      "p",
      { key: number, "data-own": own },
      own
        ? h("span.unseen", "You: ")
        : button(
            h("bdi", name),
            () => this.about({ user: message.user, name }, number),
            attributes,
          ),
      h(emote ? "i" : "span", { dir: "auto" }, said(message)),
      h("time.detail", { datetime: message.at }, moment(message.at)),
    );
  }

  /** These stay on the screen while the panel is out of sight. */
  signs() {
    const { unread, elsewhere } = this;
    const show = () => document.querySelector(".messages")?.scrollIntoView({ block: "center" });
    return h(
      "div.talk-signs",
      unread > 0 && button(count(unread, "new message"), show, { class: "primary" }),
      elsewhere && [
        h("a.button", { href: `/game/${elsewhere}` }, "Message at another table"),
        button("×", () => (this.elsewhere = undefined), { "aria-label": "Dismiss" }),
      ],
    );
  }

  /** @param {Api.Game} view */
  draw(view) {
    if (!this.game || view.you == null) return null;
    const lines = [...this.messages.values()].sort((a, b) => a.number - b.number);
    const emotes = this.emotes.map((emote) => {
      const send = async () => this.keep(await post(`/games/${view.id}/messages`, { emote }));
      return button(said({ emote }), send, { class: "chip" });
    });
    const people = otherPeople(view).map((it) =>
      button(h("bdi", it.name), () => this.about(it), {
        ...{ key: it.user, class: "author", "aria-label": `Block or report ${it.name}` },
      }),
    );
    return panel(
      "Talk",
      this.signs(),
      h(
        "div.messages",
        { role: "log", "aria-label": "Messages", tabindex: 0, ref: this.observe },
        lines.length ? lines.map((it) => this.line(it)) : h("span.detail", "Nothing is said yet."),
      ),
      view.public || view.quick
        ? h("p.detail", "Strangers can sit here, so this table has only set phrases.")
        : form(
            { class: "inline", values: this.values, submit: () => this.say() },
            field("Message", "text", { autocomplete: "off", enterkeyhint: "send" }),
            submitButton("Send"),
          ),
      h("div.chips", emotes),
      hasCompany(view) && h("p.people.detail", "Block or report:", people),
    );
  }
}
