// The bar under the felt: whose turn it is, the time left, and the buttons of a move.

import type { Choice, View as GameView } from "palace-client";
import { capital, describeMove, duration, nameOf, outcome, question } from "palace-client/words";
import { type ReactNode, useEffect, useState } from "react";
import { ScrollView, StyleSheet, View } from "react-native";
import { palace } from "../palace";
import { colours } from "../theme";
import { Button, Row, Say } from "../ui";
import type { Controls } from "./Seats";

function headline(view: GameView, choice: Choice) {
  const ended = outcome(view);
  if (ended) return ended;
  if (choice.swapping) return "Tap two cards to swap them";
  if (choice.all("flip").length) return "Flip a face-down card";
  if (view.my_turn) return question(view) ?? "Your turn";
  return view.turn == null ? "Waiting for the others" : `${nameOf(view, view.turn)}'s turn`;
}

function TimeLeft({ deadline }: { deadline: string }) {
  const [now, setNow] = useState(() => palace.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(palace.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <Say kind="detail">{duration((Date.parse(deadline) - now) / 1000)} left</Say>;
}

type BarProps = { view: GameView; choice: Choice; busy: boolean; children: ReactNode };

export function Bar({ view, choice, busy, children }: BarProps) {
  return (
    <View style={{ padding: 12, gap: 8 }}>
      <Row>
        <Say kind="strong" role="status" style={styles.headline}>
          {busy ? "…" : headline(view, choice)}
        </Say>
        {view.deadline && <TimeLeft deadline={view.deadline} />}
      </Row>
      <View style={styles.buttons}>{children}</View>
    </View>
  );
}

/** The main button keeps its place, so that no other arrives under a finger. */
export function MoveButtons({ view, choice, play }: Controls & { view: GameView }) {
  const { main, others, swapping } = choice;
  return (
    <>
      <ScrollView horizontal contentContainerStyle={{ gap: 8 }}>
        {others.map((move, at) => (
          <Button key={at} label={capital(describeMove(view, move))} onPress={() => play(move)} />
        ))}
      </ScrollView>
      <Button
        primary
        label={swapping ? "Ready" : "Play"}
        disabled={!main}
        onPress={() => main && play(main)}
      />
    </>
  );
}

const styles = StyleSheet.create({
  headline: { flex: 1, color: colours.gold },
  buttons: { flexDirection: "row", justifyContent: "flex-end", gap: 8, minHeight: 44 },
});
