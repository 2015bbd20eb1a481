import type { Api } from "palace-client";
import { useLoad } from "palace-client/react";
import { useState } from "react";
import { View } from "react-native";
import { useAction } from "../hooks";
import { palace } from "../palace";
import { Card } from "../table/Card";
import { Button, Fault, Field, LoadingScreen, Say, Screen } from "../ui";

/** Signs in with the stored token, or else asks for a name and makes a guest. */
export function Welcome({ onUser }: { onUser: (user: Api.User) => void }) {
  const [name, setName] = useState("");
  const { busy, error, run } = useAction();
  const start = () => run(() => palace.start({ name: name.trim() || null }).then(onUser));
  const { value: isNew, error: failure } = useLoad(async () => {
    if (!(await palace.token())) return true;
    onUser(await palace.start());
  });
  if (!isNew && !failure) return <LoadingScreen title="Palace" />;
  return (
    <Screen title="Palace">
      <View style={{ flexDirection: "row", justifyContent: "center", paddingVertical: 36 }}>
        {["2S", "TH", "AC"].map((card, at) => (
          <View
            key={card}
            style={{
              margin: -8,
              top: at === 1 ? -8 : 0,
              transform: [{ rotate: `${12 * (at - 1)}deg` }],
            }}
          >
            <Card card={card} width={92} />
          </View>
        ))}
      </View>
      <Say>Shed your cards, and don't be the last one holding any.</Say>
      {isNew && (
        <Field label="Your name" value={name} onChangeText={setName} onSubmitEditing={start} />
      )}
      <Button primary label="Start" disabled={busy} onPress={start} />
      <Fault error={error ?? failure} />
    </Screen>
  );
}
