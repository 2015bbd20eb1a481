// Hooks for React and React Native. Each follows the server only while its component is mounted.

import { useCallback, useEffect, useReducer, useState, useSyncExternalStore } from "react";
import { stepThrough } from "./playback.js";
import { Table } from "./table.js";

/** @import * as Api from "../types/api.js" */
/** @import { Zone } from "./choice.js" */
/** @import { InboxState } from "./inbox.js" */
/** @import { Palace } from "./palace.js" */
/** @import { Playback, Shown } from "./playback.js" */
/** @typedef {{stepMs?: number}} Pace How long each event stays on show. With 0, none is shown. */

const STEP_MS = 350;

/** @param {Palace} palace */
export function useOffline(palace) {
  const subscribe = useCallback(
    (/** @type {() => void} */ changed) => palace.on("offline", changed),
    [palace],
  );
  return useSyncExternalStore(
    subscribe,
    () => palace.offline,
    () => false,
  );
}

/** `inbox` is null until the first sync.
 * @param {Palace} palace @returns {{inbox: InboxState | null, error?: Error}} */
export function useInbox(palace) {
  const [state, setState] = useState(
    /** @type {ReturnType<typeof useInbox>} */ ({ inbox: palace.inbox.state }),
  );
  useEffect(
    () =>
      palace.inbox.subscribe(
        (inbox) => setState({ inbox }),
        (error) => setState({ inbox: palace.inbox.state, error }),
      ),
    [palace],
  );
  return state;
}

/** A live game, animated. `view` is undefined until it has loaded, and `error` says if it cannot.
 * `choice` is what the player has picked. It offers nothing while `pending` is on its way.
 * @param {Palace} palace @param {string} id @param {Pace} [pace] */
export function useGame(palace, id, { stepMs = STEP_MS } = {}) {
  const { value: game, error } = useLoad((signal) => palace.openGame(id, { signal }), [palace, id]);
  const [table, setTable] = useState(/** @type {Table | undefined} */ (undefined));
  const [, redraw] = useReducer((count) => count + 1, 0);
  useEffect(() => {
    if (!game) return undefined;
    const opened = new Table(palace, game, stepMs, redraw);
    setTable(opened);
    return () => opened.close();
  }, [palace, game, stepMs]);
  const current = table?.game === game ? table : undefined;
  return {
    game,
    view: current?.shown.view,
    event: current?.shown.event,
    choice: current?.choice,
    pending: current?.pending ?? null,
    /** Why the player's last move was refused, if it was. */
    refusal: current?.refusal,
    error: error ?? current?.error,
    /** @param {Zone} zone @param {number} index */
    pick: (zone, index) => current?.pick(zone, index),
    /** @param {Api.Move} move */
    play: (move) => current?.play(move),
  };
}

/** A game's frames. A `seek` to the next one is animated.
 * @param {Palace} palace @param {string} id @param {Pace & {key?: string}} [options] `key` is a
 *   share link's. */
export function useReplay(palace, id, { stepMs = STEP_MS, key } = {}) {
  const { value: frames, error } = useLoad(
    (signal) => palace.getAll(`/games/${id}/frames`, { key }, { signal }),
    [palace, id, key],
  );
  const [playback, setPlayback] = useState(/** @type {Playback | undefined} */ (undefined));
  const [shown, setShown] = useState(/** @type {Shown | undefined} */ (undefined));
  const [at, setAt] = useState(0);
  useEffect(() => {
    setAt(0);
    setShown(frames && { view: frames[0] });
    if (!frames) return undefined;
    const { playback, stop } = stepThrough(frames[0], stepMs, setShown);
    setPlayback(playback);
    return stop;
  }, [frames, stepMs]);
  const last = (frames?.length ?? 1) - 1;
  /** @param {number} to */
  function seek(to) {
    if (!frames) return;
    to = Math.max(0, Math.min(to, last));
    setAt(to);
    playback?.push(frames[to]);
  }
  return { view: shown?.view, event: shown?.event, at, last, seek, error };
}

/** Calls `fetchValue` once, and again when one of `inputs` changes. Unmounting aborts its signal.
 * @template T @param {(signal: AbortSignal) => Promise<T>} fetchValue @param {unknown[]} [inputs]
 * @returns {{value?: T, error?: Error}} */
export function useLoad(fetchValue, inputs = []) {
  const load = useCallback(fetchValue, inputs);
  const [result, setResult] = useState(
    /** @type {{load?: unknown, value?: T, error?: Error}} */ ({}),
  );
  useEffect(() => {
    const life = new AbortController();
    load(life.signal).then(
      (value) => life.signal.aborted || setResult({ load, value }),
      (error) => life.signal.aborted || setResult({ load, error }),
    );
    return () => life.abort();
  }, [load]);
  return result.load === load ? result : {};
}
