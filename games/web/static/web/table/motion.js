// Animates a move's events over the table as it was before the move.

import { h, toElement } from "../dom.js";
import { must } from "../must.js";
import { capital, rankName } from "../words.js";
import { card } from "./cards.js";

const FLIGHT_MS = 340;
const MOST_FLYING = 6;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Redraw straight after this, so that the real cards replace the animated ones.
 * @param {Api.LogEntry | null} entry */
export async function animate(entry) {
  const felt = document.querySelector(".felt");
  if (!entry || !felt || reduced.matches || document.hidden) return;
  const stage = new Stage(felt);
  for (const event of entry.events) await stage.act(event);
  stage.clear();
}

class Stage {
  /** @type {Element[]} */
  onPile = [];
  /** @type {Element[]} */
  hidden = [];

  /** @param {Element} felt */
  constructor(felt) {
    this.felt = felt;
    this.layer = must(felt.parentNode?.querySelector(".stage"));
  }

  /** @param {string} name */
  spot(name) {
    return must(this.felt.querySelector(`[data-spot="${name}"]`));
  }

  /** @param {Api.GameEvent} event */
  async act(event) {
    const [hand, table] = [`hand-${event.seat}`, `table-${event.seat}`];
    const cards = event.cards ?? Array(event.count ?? 1).fill(null);
    const seat = this.felt.querySelector(`[data-seat="${event.seat}"] .plate`);
    /** @type {Words} */
    const sources = { hand, draw: "draw", chance_failed: "draw" };
    const from = sources[event.zone ?? event.type] ?? table;
    switch (event.type) {
      case "played":
        return this.onPile.push(...(await this.fly(cards, from, "pile")));
      case "flip_failed":
      case "chance_failed":
        this.onPile.push(...(await this.fly(cards, from, "pile")));
        return this.shout("No luck", this.spot("pile"));
      case "drew":
        return this.fly(cards, "draw", hand);
      case "picked_up":
        this.hide([...this.onPile, ...this.spot("pile").children]);
        return this.fly(cards, "pile", hand);
      case "burned":
        if (event.reason === "vengeance") return this.hide(this.onPile);
        if (event.reason === "attack") return this.fly(cards, "pile", "burned");
        await this.shout("Burn!", this.spot("pile"));
        this.hide([...this.onPile, ...this.spot("pile").children]);
        return this.fly(cards, "pile", "burned");
      case "skipped":
        return this.shout("Skipped", seat);
      case "targeted":
        return this.shout("Chosen", seat);
      case "chose":
        return this.shout(capital(event.must_play ?? rankName(event.rank ?? "")), this.spot("pile"));
      case "went_out":
        return this.shout("Out!", seat);
      case "reversed":
        return this.shout("Reverse", this.spot("pile"));
      case "inverted":
        return this.shout(event.on ? "Inverted" : "Upright", this.spot("pile"));
    }
  }

  /** The transform that moves something from the stage's corner to the middle of `element`.
   * @param {Element} element */
  over(element) {
    const [box, origin] = [element.getBoundingClientRect(), this.layer.getBoundingClientRect()];
    const [x, y] = [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
    return `translate(${x}px, ${y}px) translate(-50%, -50%)`;
  }

  /** @param {(string | null)[]} cards @param {string} from @param {string} to */
  async fly(cards, from, to) {
    /** @param {string} name */
    const size = (name) => (this.spot(name).closest(".seat") ? 0.4 : 1);
    const flights = cards.slice(-MOST_FLYING).map(async (code, index) => {
      const real = [...this.spot(from).querySelectorAll(`[data-card="${code}"]`)].find(
        (it) => !this.hidden.includes(it),
      );
      const start = `${this.over(real ?? this.spot(from))} scale(${size(from)})`;
      const end = `${this.over(this.spot(to))} scale(${size(to)}) rotate(${index * 5 - 3}deg)`;
      if (real) this.hide([real]);
      const flying = this.layer.appendChild(toElement(card(code)));
      /** @type {KeyframeAnimationOptions} */
      const timing = { duration: FLIGHT_MS, delay: index * 45, easing: "ease-out", fill: "both" };
      await flying.animate({ transform: [start, end] }, timing).finished;
      return flying;
    });
    return Promise.all(flights);
  }

  /** @param {string} text @param {Element | null} element */
  async shout(text, element) {
    const at = this.over(must(element));
    const frames = {
      transform: [0.5, 1.1, 1, 1].map((scale) => `${at} scale(${scale})`),
      opacity: [0, 1, 1, 0],
      offset: [0, 0.2, 0.8, 1],
    };
    const word = this.layer.appendChild(toElement(h("span.shout", text)));
    await word.animate(frames, { duration: 520, fill: "both" }).finished;
  }

  /** @param {Element[]} elements */
  hide(elements) {
    for (const element of elements) element.classList.add("gone");
    this.hidden.push(...elements);
  }

  clear() {
    for (const element of this.hidden) element.classList.remove("gone");
    this.layer.replaceChildren();
  }
}
