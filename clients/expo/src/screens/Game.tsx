import type { Api } from "palace-client";
import { useGame } from "palace-client/react";
import { capital } from "palace-client/words";
import { useState } from "react";
import { useStepMs } from "../hooks";
import { palace } from "../palace";
import { type Go, HOME } from "../routes";
import { Board } from "../table/Board";
import { Bar, MoveButtons } from "../table/Controls";
import { Button, Fault, Header, LoadingScreen, Say, Screen, SureButton } from "../ui";
import { Lobby } from "./Lobby";
import { Rules } from "./Rules";

export function Game({ id, user, go }: { id: string; user: Api.User; go: Go }) {
  const stepMs = useStepMs();
  const { game, view, event, choice, pick, play, pending, refusal, error } = useGame(palace, id, {
    stepMs,
  });
  const [reading, setReading] = useState(false);
  const back = () => go(HOME);
  if (error || !game || !view || !choice) {
    return <LoadingScreen title="Game" onBack={back} error={error} />;
  }
  if (view.status === "cancelled") {
    return (
      <Screen title="Game" onBack={back}>
        <Say>This table was cancelled.</Say>
      </Screen>
    );
  }
  if (view.status === "lobby") return <Lobby game={game} view={view} user={user} go={go} />;
  if (reading) return <Rules view={view} onBack={() => setReading(false)} />;

  const playing = view.you != null && view.seats[view.you].place == null;
  const controls = playing ? { choice, pick, play } : undefined;
  return (
    <>
      <Header title={view.name || capital(view.rule_set)} onBack={back}>
        <Button label="Rules" onPress={() => setReading(true)} />
        {playing && <SureButton label="Resign" onPress={() => play({ type: "resign" })} />}
      </Header>
      <Board view={view} event={event} controls={controls} />
      <Fault error={refusal} />
      <Bar view={view} busy={Boolean(pending ?? event)} choice={choice}>
        {controls && <MoveButtons view={view} {...controls} />}
        {view.status === "finished" && (
          <Button primary label="Replay" onPress={() => go({ screen: "replay", id })} />
        )}
      </Bar>
    </>
  );
}
