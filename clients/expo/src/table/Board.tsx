// The felt. It draws any view: a live one, a step of an animation, or a replay's frame.

import { type GameEvent, seatsAfter, type View as GameView } from "palace-client";
import { demand, describeEntry, powerOf } from "palace-client/words";
import { type ReactNode, useEffect, useState } from "react";
import { Animated, Platform, ScrollView, StyleSheet, View } from "react-native";
import { colours } from "../theme";
import { Say } from "../ui";
import { Card } from "./Card";
import { type Controls, FarSeat, NearSeat } from "./Seats";

type Props = { view: GameView; event?: GameEvent; controls?: Controls };

const [PILE_WIDTH, PILE_SHOWN, FAN, SLIDE_MS] = [68, 4, 28, 220];

export function Board({ view, event, controls }: Props) {
  const near = view.you ?? 0;
  return (
    <ScrollView style={styles.felt} contentContainerStyle={styles.layout}>
      <View style={styles.others}>
        {seatsAfter(view, near).map((seat) => (
          <FarSeat key={seat.seat} view={view} seat={seat} controls={controls} />
        ))}
      </View>
      <View style={{ alignItems: "center", gap: 8 }}>
        <View style={{ flexDirection: "row", gap: 2 * FAN }}>
          <Heap label={`Draw ${view.draw_count}`}>
            {view.draw_count > 0 && <Card width={PILE_WIDTH} />}
          </Heap>
          <Pile view={view} from={event?.seat == null ? 0 : event.seat === near ? 140 : -140} />
        </View>
        {view.status === "playing" && (
          <Say kind="title" style={styles.demand}>
            {demand(view)}
          </Say>
        )}
        <Say kind="detail" aria-live="polite" style={styles.story}>
          {view.last_move && describeEntry(view, view.last_move)}
        </Say>
        {view.practice && <Say kind="detail">Practice game</Say>}
      </View>
      <NearSeat view={view} seat={view.seats[near]} controls={controls} />
    </ScrollView>
  );
}

function Pile({ view, from }: { view: GameView; from: number }) {
  const shown = view.pile.slice(-PILE_SHOWN);
  const under = view.pile.length - shown.length;
  return (
    <Heap label={`Pile ${view.pile.length}`}>
      {shown.map((card, at) => (
        <SlideIn
          key={`${under + at} ${card}`}
          from={from}
          left={FAN * (at - (shown.length - 1) / 2)}
        >
          <Card
            card={card}
            power={at === shown.length - 1 ? powerOf(view, card) : undefined}
            width={PILE_WIDTH}
          />
        </SlideIn>
      ))}
    </Heap>
  );
}

function Heap({ label, children }: { label: string; children: ReactNode }) {
  return (
    <View style={{ alignItems: "center", gap: 4 }}>
      <View style={styles.heap}>{children}</View>
      <Say kind="detail">{label}</Say>
    </View>
  );
}

/** A card that is new on the pile comes from the side of whoever laid it. */
function SlideIn({ from, left, children }: { from: number; left: number; children: ReactNode }) {
  const [translateY] = useState(() => new Animated.Value(from));
  useEffect(() => {
    const useNativeDriver = Platform.OS !== "web";
    Animated.timing(translateY, { toValue: 0, duration: SLIDE_MS, useNativeDriver }).start();
  }, [translateY]);
  return (
    <Animated.View style={{ position: "absolute", left, transform: [{ translateY }] }}>
      {children}
    </Animated.View>
  );
}

const styles = StyleSheet.create({
  felt: {
    marginHorizontal: 6,
    borderRadius: 26,
    borderWidth: 4,
    borderColor: "#3d2617",
    backgroundColor: colours.felt,
    boxShadow: "inset 0 0 70px #0007",
  },
  layout: {
    flexGrow: 1,
    justifyContent: "space-between",
    gap: 10,
    padding: 10,
    paddingVertical: 14,
  },
  others: { flexDirection: "row", flexWrap: "wrap", justifyContent: "space-evenly", gap: 3 },
  heap: {
    width: PILE_WIDTH,
    height: 1.4 * PILE_WIDTH,
    borderRadius: 8,
    backgroundColor: colours.shade,
  },
  demand: { color: colours.gold, fontSize: 18, textAlign: "center" },
  story: { minHeight: 34, textAlign: "center", color: colours.text },
});
