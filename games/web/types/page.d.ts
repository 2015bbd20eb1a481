// Types that many of the table's modules share. Any file may use them without an import.

/** What `h` can draw. */
type Child = import("preact").JSX.Element | string | number | boolean | null | undefined | Child[];

/** The attributes of an element `E`. Its handlers have their events, and the rest are free. */
type Attributes<E = Element> = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (
    event: HTMLElementEventMap[Name] & { currentTarget: E },
  ) => unknown;
} & { ref?: (element: E | null) => void; [name: string]: unknown };

/** The element that a selector such as "button.primary" stands for. */
type ElementOf<Selector> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : Element;

/** Words for the API's codes. A newer server may send a code that is not here. */
type Words = Record<string, string | undefined>;

type Zone = import("/static/palace-client/choice.js").Zone;
type LiveGame = import("../static/web/table/live.js").LiveGame;

/** Not every browser has Trusted Types, and TypeScript does not know them. */
interface Window {
  trustedTypes?: {
    createPolicy<Rules>(name: string, rules: Rules): Rules;
  };
}

/** What storage.js keeps, by name. */
interface Remembered {
  "new-game": Partial<import("../static/web/screens/new-game.js").Kept>;
  /** The game at which notifications were offered, or true once the offer is answered. */
  offered: string | true;
  /** The time zone that this browser last set. */
  zone: string;
  /** The puzzles that this tab has been through. */
  puzzles: string[];
  /** The sentences of the rulebook that have been shown as tips. */
  tips: string[] | "off";
  ticked: { invite: string[]; friends: number; bots: number };
  seen: string[];
  [draft: `draft.${string}`]: import("/static/palace-client/choice.js").Draft;
  [rules: `rules.${string}`]: Required<Api.SavedRuleSetRequest>;
  [seat: `seat.${string}`]: { quick: boolean };
  provider: { provider: string; nonce: string };
  purpose: {
    next?: string;
    change?: import("../static/web/screens/account/changes.js").Wish;
    deleting?: Api.Session;
  };
}
