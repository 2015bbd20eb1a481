import {
  type Api,
  type Choice,
  isAwaited,
  type Move,
  type View as GameView,
  type Zone,
} from "palace-client";
import { labelled, ordinal, powerOf } from "palace-client/words";
import { StyleSheet, View } from "react-native";
import { colours } from "../theme";
import { Button, Say } from "../ui";
import { Card, type Tap } from "./Card";

export type Controls = {
  choice: Choice;
  pick: (zone: Zone, index: number) => void;
  play: (move: Move) => void;
};
type Props = { view: GameView; seat: Api.Seat; controls?: Controls };

/** What a tap on this card does. All of it comes from the legal moves. */
function tapOf(controls: Controls | undefined, zone: Zone, index: number): Tap {
  if (!controls) return {};
  const { choice, pick, play } = controls;
  if (zone === "face_down") {
    const flip = choice.flip(index);
    return flip ? { onPress: () => play(flip), label: `Flip card ${index + 1}` } : {};
  }
  return {
    onPress: choice.canPick(zone, index) ? () => pick(zone, index) : undefined,
    picked: choice.isPicked(zone, index),
    dull: choice.isDull(zone, index),
  };
}

function Name({ view, seat }: Props) {
  const awaited = isAwaited(view, seat);
  const place = seat.place === view.seats.length ? "Lost" : seat.place && ordinal(seat.place);
  return (
    <View style={[styles.name, awaited && { backgroundColor: colours.gold }]}>
      <Say kind="strong" numberOfLines={1} style={awaited && styles.awaited}>
        {labelled(seat)}
      </Say>
      <Say kind="detail" style={awaited && styles.awaited}>
        {place || `${seat.hand_count} in hand`}
      </Say>
    </View>
  );
}

/** The face-up cards, lying on the face-down ones. */
function Rows({ view, seat, controls, width }: Props & { width: number }) {
  const faceUp = controls?.choice.cards.face_up ?? seat.face_up;
  const columns = Math.max(faceUp.length, ...seat.face_down.map((slot) => slot + 1));
  return (
    <View style={styles.cards}>
      {Array.from({ length: columns }, (_, at) => (
        <View key={at} style={{ width, height: 1.55 * width }}>
          {seat.face_down.includes(at) && (
            <Card width={width} {...tapOf(controls, "face_down", at)} />
          )}
          {at < faceUp.length && (
            <View style={{ position: "absolute", bottom: 0 }}>
              <Card
                card={faceUp[at]}
                power={powerOf(view, faceUp[at])}
                width={width}
                {...tapOf(controls, "face_up", at)}
              />
            </View>
          )}
        </View>
      ))}
    </View>
  );
}

export function FarSeat({ view, seat, controls }: Props) {
  const share = 304 / Math.min(view.seats.length - 1, 4); // Four fit across a small phone.
  const target = controls?.choice.target(seat.seat);
  return (
    <View style={[styles.far, { width: share }]}>
      <Name view={view} seat={seat} />
      <Rows view={view} seat={seat} width={Math.min(34, share / 6 + 9)} />
      {seat.hand && (
        <View style={styles.cards}>
          {seat.hand.map((card, at) => (
            <Card key={at} card={card} width={22} />
          ))}
        </View>
      )}
      {target && (
        <Button
          primary
          label="Choose"
          aria-label={`Choose ${labelled(seat)}`}
          onPress={() => controls?.play(target)}
        />
      )}
    </View>
  );
}

export function NearSeat({ view, seat, controls }: Props) {
  const hand = controls?.choice.cards.hand ?? seat.hand ?? Array<null>(seat.hand_count).fill(null);
  const width = hand.length > 10 ? 44 : 62;
  return (
    <View role="group" aria-label="Near seat" style={{ gap: 14 }}>
      <View style={[styles.cards, { alignItems: "center", gap: 12 }]}>
        <View style={{ maxWidth: 120 }}>
          <Name view={view} seat={seat} />
        </View>
        <Rows view={view} seat={seat} controls={controls} width={54} />
      </View>
      <View role="group" aria-label="Hand" style={[styles.cards, { minHeight: 87, gap: 5 }]}>
        {hand.map((card, at) => (
          <Card
            key={at}
            card={card}
            power={powerOf(view, card)}
            width={width}
            {...tapOf(controls, "hand", at)}
          />
        ))}
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  cards: { flexDirection: "row", flexWrap: "wrap", justifyContent: "center", gap: 4 },
  far: { alignItems: "center", gap: 6 },
  name: {
    minWidth: 76,
    maxWidth: "100%",
    alignItems: "center",
    paddingHorizontal: 6,
    paddingVertical: 3,
    borderRadius: 12,
    backgroundColor: colours.shade,
  },
  awaited: { color: colours.onGold },
});
