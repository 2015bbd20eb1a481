// The positions that teach the game. The player has seat 0, and wins by doing as `text` says.

/** @typedef {{title: string, text: string, rule_set: string, pace_seconds?: number,
 *   position: Api.Position}} Lesson */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: "Beat the pile",
    text: "Get rid of your cards, by laying one that is equal to the pile’s top card or higher. Cards of one rank may go together: tap both sixes and press Play. Then play your 9.",
    rule_set: "classic",
    position: { pile: ["5D"], seats: [{ hand: ["6C", "6H", "9C"] }, { hand: ["3D", "4D", "7S"] }] },
  },
  {
    title: "Pick it up",
    text: "Your 4 does not beat the king, so you must pick up the pile. The bot then starts a new one. Play your 4 on that, and keep the king for last.",
    rule_set: "classic",
    position: { pile: ["KD"], seats: [{ hand: ["4C"] }, { hand: ["3S", "5S", "6D"] }] },
  },
  {
    title: "Tens and twos",
    text: "Both go on anything. A 10 burns the pile, and you go again: play it, and then your 3. Keep the 2 for when nothing else fits.",
    rule_set: "classic",
    position: {
      pile: ["9D", "AS"],
      seats: [{ hand: ["2C", "3C", "TC"] }, { hand: ["8S", "QS", "KS"] }],
    },
  },
  {
    title: "Four of a kind",
    text: "Four cards of one rank in a row also burn the pile. Add both your sevens, and go again with the 4 before the bot can go out.",
    rule_set: "classic",
    position: { pile: ["7D", "7S"], seats: [{ hand: ["4C", "7C", "7H"] }, { hand: ["9S"] }] },
  },
  {
    title: "Your last cards",
    text: "Play your hand first, then your face-up card. Last, tap the face-down card to flip it unseen. If it did not fit, you would take it with the pile.",
    rule_set: "classic",
    position: {
      seats: [{ hand: ["5C"], face_up: ["JC"], face_down: ["AC"] }, { hand: ["6S", "QS", "KS"] }],
    },
  },
  {
    title: "Cutting in",
    text: "Under Pub rules you may complete four of a kind out of turn. Play your 5. When a bot lays two sixes, press Cut in. Then go out with your 4.",
    rule_set: "pub",
    pace_seconds: 3,
    position: {
      pile: ["5D"],
      seats: [
        { hand: ["4C", "5C", "6C", "6D"] },
        { hand: ["6H", "6S", "QD"] },
        { hand: ["9S", "KS"] },
      ],
    },
  },
  {
    title: "Taking a chance",
    text: "Under Vandtia rules, when nothing fits you may try the top card of the draw pile. Press Take a chance. A 2 lets you go again here, so follow it with all your threes.",
    rule_set: "vandtia",
    position: {
      pile: ["KS"],
      draw: ["2D"],
      seats: [{ hand: ["3C", "3D", "3H"] }, { hand: ["5S", "8S", "9S"] }],
    },
  },
];
