// An app's view of the packed types. `tsc` must take all of it but the marked lines.

import { type GameEvent, isProblem, type Move, Palace, type View } from "palace-client";
import { useGame } from "palace-client/react";
import { describeMove } from "palace-client/words";

const palace = new Palace({ url: location.origin, storage: localStorage });
const game = await palace.createGame({ bots: ["normal"], seed: 1, bot_names: ["Bo"] });

export function cardsOf(move: Move): string[] {
  // @ts-expect-error Not every move has cards.
  move.cards.at(0);
  // @ts-expect-error There is no such move.
  if (move.type === "paly") return [];
  return move.type === "play" ? move.cards : [describeMove(game.view, move)];
}

export const placeOf = (event: GameEvent): number => (event.type === "went_out" ? event.place : 0);
export const newer = (error: unknown): View =>
  isProblem(error, "stale_version") ? error.game : game.view;
export const shown = (): View | undefined => useGame(palace, game.id).view;
export const frames: View[] = await palace.getAll(`/games/${game.id}/frames`);

// @ts-expect-error A flip needs its slot.
game.play({ type: "flip" });
// @ts-expect-error There is no such code.
isProblem(null, "stale");
// @ts-expect-error There is no such route.
palace.get("/gmaes");
// @ts-expect-error The body has no such field.
palace.call("PUT", "/me/name", { nmae: "Ada" });
