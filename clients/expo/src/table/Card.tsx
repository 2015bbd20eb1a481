import { rankOf, suitOf } from "palace-client";
import { cardName, rankSign, suitSign } from "palace-client/words";
import { Pressable, StyleSheet, Text, View } from "react-native";
import { colours, serif } from "../theme";

export type Tap = { onPress?: () => void; label?: string; picked?: boolean; dull?: boolean };
type Props = Tap & { card?: string | null; width: number; power?: string };

const AS_TEXT = "\uFE0E"; // Without it, a phone draws a suit as an emoji.

/** With no `card`, it lies face down. */
export function Card({ card, width, power, onPress, label, picked, dull }: Props) {
  const name = label ?? (card ? cardName(card) : "face-down card");
  const style = [
    styles.card,
    { width, height: 1.4 * width, borderRadius: width / 9 },
    power != null && { backgroundColor: colours.powerPaper },
    dull && styles.dull,
    picked && styles.picked,
  ];
  const face = card ? <Face card={card} width={width} power={power} /> : <Back width={width} />;
  return onPress ? (
    <Pressable
      role="button"
      aria-label={name}
      aria-selected={picked}
      onPress={onPress}
      style={style}
    >
      {face}
    </Pressable>
  ) : (
    <View accessible role="img" aria-label={name} style={style}>
      {face}
    </View>
  );
}

function Face({ card, width, power }: { card: string; width: number; power?: string }) {
  const suit = suitSign(suitOf(card));
  const color = "DHR".includes(suitOf(card)) ? colours.red : colours.black;
  const small = width < 44;
  const sized = (share: number) => ({
    color,
    fontSize: share * width,
    lineHeight: 1.1 * share * width,
  });
  return (
    <>
      <Text allowFontScaling={false} style={[styles.rank, sized(small ? 0.52 : 0.38)]}>
        {rankSign(rankOf(card))}
      </Text>
      <Text allowFontScaling={false} style={[styles.suit, sized(0.6)]}>
        {suit ? suit + AS_TEXT : "★"}
      </Text>
      {!small && (
        <Text
          allowFontScaling={false}
          numberOfLines={1}
          style={[styles.power, { fontSize: width / 6.2, height: width / 4.4 }]}
        >
          {power}
        </Text>
      )}
    </>
  );
}

function Back({ width }: { width: number }) {
  return (
    <View style={[styles.back, { margin: width / 18, borderRadius: width / 14 }]}>
      <View style={[styles.emblem, { width: width / 3, height: width / 3 }]} />
    </View>
  );
}

const styles = StyleSheet.create({
  card: { backgroundColor: colours.paper, boxShadow: "0 1px 4px #0008" },
  dull: { backgroundColor: "#a9b3a8" },
  picked: { transform: [{ translateY: -10 }], boxShadow: `0 0 0 3px ${colours.gold}` },
  rank: { fontFamily: serif, fontWeight: "700", paddingLeft: "8%", paddingTop: "4%" },
  suit: { flex: 1, textAlign: "center" },
  power: { color: "#5c4100", fontWeight: "600", textAlign: "center" },
  back: { flex: 1, alignItems: "center", justifyContent: "center", backgroundColor: colours.back },
  emblem: { borderWidth: 1.5, borderColor: colours.gold, transform: [{ rotate: "45deg" }] },
});
