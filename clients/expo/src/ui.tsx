// The pieces that every screen is made of.

import { type ReactNode, useState } from "react";
import {
  ActivityIndicator,
  Pressable,
  type PressableProps,
  ScrollView,
  StyleSheet,
  Text,
  TextInput,
  type TextInputProps,
  type TextProps,
  View,
} from "react-native";
import { colours, serif } from "./theme";

export function Say({ kind = "body", style, ...props }: TextProps & { kind?: keyof typeof type }) {
  return <Text style={[type.body, type[kind], style]} {...props} />;
}

type ButtonProps = PressableProps & {
  label: string;
  onPress: () => void;
  primary?: boolean;
  disabled?: boolean;
};

export function Button({ label, primary, ...props }: ButtonProps) {
  const gold = primary && !props.disabled;
  return (
    <Pressable
      role="button"
      style={({ pressed }) => [
        styles.button,
        gold && styles.gold,
        (pressed || props.disabled) && styles.faint,
      ]}
      {...props}
    >
      <Say kind="strong" style={gold && { color: colours.onGold }}>
        {label}
      </Say>
    </Pressable>
  );
}

/** For what cannot be undone. It takes a second tap. */
export function SureButton({ label, onPress }: ButtonProps) {
  const [asked, setAsked] = useState(false);
  if (!asked) return <Button label={label} onPress={() => setAsked(true)} />;
  return (
    <Row>
      <Button primary label={`Yes, ${label.toLowerCase()}`} onPress={onPress} />
      <Button label="No" onPress={() => setAsked(false)} />
    </Row>
  );
}

type OptionsProps<T> = { label: string; options: T[]; value: T; onChange: (value: T) => void };

export function Options<T extends string | number>({
  label,
  options,
  value,
  onChange,
}: OptionsProps<T>) {
  return (
    <View role="radiogroup" aria-label={label} style={{ gap: 6 }}>
      <Say kind="strong">{label}</Say>
      <Row>
        {options.map((it) => (
          <Pressable
            key={it}
            role="radio"
            aria-checked={it === value}
            onPress={() => onChange(it)}
            style={[styles.button, it === value && styles.chosen]}
          >
            <Say style={{ textTransform: "capitalize" }}>{it}</Say>
          </Pressable>
        ))}
      </Row>
    </View>
  );
}

export function Field({ label, ...props }: TextInputProps & { label: string }) {
  return (
    <TextInput
      aria-label={label}
      placeholder={label}
      placeholderTextColor={colours.soft}
      autoCorrect={false}
      style={[type.body, styles.field]}
      {...props}
    />
  );
}

type Parent = { children?: ReactNode };

export const Row = ({ children }: Parent) => <View style={styles.row}>{children}</View>;
export const Panel = ({ children }: Parent) => <View style={styles.panel}>{children}</View>;

export const Fault = ({ error }: { error?: Error }) =>
  error ? (
    <Say role="alert" style={{ color: colours.error }}>
      {error.message}
    </Say>
  ) : null;

export const Loading = ({ error }: { error?: Error }) =>
  error ? <Fault error={error} /> : <ActivityIndicator aria-label="Loading" color={colours.gold} />;

type HeaderProps = Parent & { title: string; onBack?: () => void };

export function Header({ title, onBack, children }: HeaderProps) {
  return (
    <View style={styles.header}>
      {onBack && <Button label="Back" onPress={onBack} />}
      <Say kind="title" role="heading" numberOfLines={1} style={{ flex: 1 }}>
        {title}
      </Say>
      {children}
    </View>
  );
}

export function Screen({ children, ...header }: HeaderProps) {
  return (
    <>
      <Header {...header} />
      <ScrollView
        contentContainerStyle={styles.screen}
        keyboardShouldPersistTaps="handled"
        automaticallyAdjustKeyboardInsets
      >
        {children}
      </ScrollView>
    </>
  );
}

export const LoadingScreen = ({ error, ...header }: HeaderProps & { error?: Error }) => (
  <Screen {...header}>
    <Loading error={error} />
  </Screen>
);

const type = StyleSheet.create({
  body: { color: colours.text, fontSize: 16 },
  strong: { fontWeight: "600" },
  detail: { color: colours.soft, fontSize: 13 },
  title: { fontFamily: serif, fontSize: 21, fontWeight: "700" },
});

const styles = StyleSheet.create({
  button: {
    minHeight: 44,
    minWidth: 44,
    paddingHorizontal: 12,
    alignItems: "center",
    justifyContent: "center",
    borderRadius: 12,
    borderWidth: 1,
    borderColor: colours.line,
    backgroundColor: colours.panel,
  },
  gold: { backgroundColor: colours.gold, borderColor: colours.gold },
  chosen: { backgroundColor: colours.felt, borderColor: colours.gold },
  faint: { opacity: 0.5 },
  field: {
    minHeight: 46,
    padding: 12,
    borderRadius: 12,
    borderWidth: 1,
    borderColor: colours.line,
  },
  row: { flexDirection: "row", flexWrap: "wrap", alignItems: "center", gap: 8 },
  panel: { padding: 14, gap: 8, borderRadius: 16, backgroundColor: colours.panel },
  header: {
    flexDirection: "row",
    alignItems: "center",
    gap: 10,
    paddingHorizontal: 12,
    minHeight: 60,
  },
  screen: { padding: 12, gap: 14 },
});
