import { useEffect, useState } from "react";
import { AccessibilityInfo } from "react-native";

/** Calls `load` once. Leaving the screen stops it. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>) {
  const [result, setResult] = useState<{ value?: T; error?: Error }>({});
  useEffect(() => {
    const life = new AbortController();
    load(life.signal).then(
      (value) => life.signal.aborted || setResult({ value }),
      (error) => life.signal.aborted || setResult({ error }),
    );
    return () => life.abort();
  }, []);
  return result;
}

/** For a screen's buttons: whether their call is under way, and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; error?: Error }>({});
  function run(action: () => Promise<unknown>) {
    setState({ busy: true });
    action().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  }
  return { ...state, run };
}

/** How long each event of a move stays on show. Someone who asks for less motion gets no steps. */
export function useStepMs() {
  const { value: reduced } = useLoad(() => AccessibilityInfo.isReduceMotionEnabled());
  return reduced ? 0 : 350;
}
