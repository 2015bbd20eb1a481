import { useLoad } from "palace-client/react";
import { useState } from "react";
import { AccessibilityInfo } from "react-native";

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
