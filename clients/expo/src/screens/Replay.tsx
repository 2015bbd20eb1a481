import { useReplay } from "palace-client/react";
import { useEffect, useState } from "react";
import { View } from "react-native";
import { useStepMs } from "../hooks";
import { palace } from "../palace";
import { type Go, HOME } from "../routes";
import { Board } from "../table/Board";
import { Button, Header, LoadingScreen, Row, Say } from "../ui";

const MOVE_MS = 1200;

export function Replay({ id, shareKey, go }: { id: string; shareKey?: string; go: Go }) {
  const options = { key: shareKey, stepMs: useStepMs() };
  const { view, event, at, last, seek, error } = useReplay(palace, id, options);
  const [wanted, setWanted] = useState(false);
  const running = wanted && at < last;
  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(() => seek(at + 1), MOVE_MS);
    return () => clearTimeout(timer);
  }, [running, at]);
  const back = () => go(HOME);
  if (!view) return <LoadingScreen title="Replay" onBack={back} error={error} />;
  return (
    <>
      <Header title="Replay" onBack={back}>
        <Say kind="detail">
          Move {at} of {last}
        </Say>
      </Header>
      <Board view={view} event={event} />
      <View style={{ alignItems: "center", padding: 12 }}>
        <Row>
          <Button label="Previous" disabled={at === 0} onPress={() => seek(at - 1)} />
          <Button
            primary
            label={running ? "Pause" : "Watch"}
            disabled={at === last}
            onPress={() => setWanted(!running)}
          />
          <Button label="Next" disabled={at === last} onPress={() => seek(at + 1)} />
          <Button label="End" disabled={at === last} onPress={() => seek(last)} />
        </Row>
      </View>
    </>
  );
}
