import type { Api } from "palace-client";
import { useInbox, useLoad } from "palace-client/react";
import { capital, describeEntry, labelled, opponentNames, progress } from "palace-client/words";
import { useState } from "react";
import { Pressable, View } from "react-native";
import { useAction } from "../hooks";
import { palace } from "../palace";
import { canPush, registerForPushes } from "../push";
import { type Go, routeOf } from "../routes";
import { colours } from "../theme";
import { Button, Fault, Field, Loading, Panel, Row, Say, Screen, SureButton } from "../ui";

export function Home({ user, go, onDeleted }: { user: Api.User; go: Go; onDeleted: () => void }) {
  const { inbox, error: inboxError } = useInbox(palace);
  const { error, run } = useAction();
  const [code, setCode] = useState("");
  const join = () => go(routeOf(code) ?? { screen: "join", id: code.trim() });
  const decline = (id: string) =>
    palace.call("DELETE", `/me/invitations/${id}`).then(() => palace.inbox.sync());
  async function deleteAccount() {
    await palace.call("DELETE", "/me", {});
    await palace.setToken(null);
    onDeleted();
  }
  return (
    <Screen title={`Hello, ${user.name}`}>
      <Button primary label="New game" onPress={() => go({ screen: "new" })} />
      <Field
        label="Invite code or link"
        value={code}
        onChangeText={setCode}
        autoCapitalize="none"
      />
      {code.trim() !== "" && <Button label="Find the table" onPress={join} />}
      {(!inbox || inboxError) && <Loading error={inboxError} />}
      {inbox?.invitations.map(({ id, code, sender_name, sender_bot }) => (
        <Panel key={id}>
          <Say kind="strong">{labelled({ name: sender_name, bot: sender_bot })} invites you</Say>
          <Row>
            <Button
              primary
              label="See the table"
              onPress={() => go({ screen: "join", id: code })}
            />
            <Button label="Decline" onPress={() => run(() => decline(id))} />
          </Row>
        </Panel>
      ))}
      {inbox?.games.map((game) => (
        <GameRow key={game.id} game={game} go={go} />
      ))}
      {inbox?.hasMore && (
        <Button label="Older games" onPress={() => run(() => palace.inbox.more())} />
      )}
      {canPush && <PushOffer />}
      <Fault error={error} />
      <View style={{ alignItems: "center", paddingTop: 24 }}>
        <SureButton label="Delete my account" onPress={() => run(deleteAccount)} />
      </View>
    </Screen>
  );
}

function GameRow({ game, go }: { game: Api.GameSummary; go: Go }) {
  return (
    <Pressable role="button" onPress={() => go({ screen: "game", id: game.id })}>
      <Panel>
        <Row>
          <Say kind="strong" style={{ flex: 1 }}>
            {opponentNames(game)}
          </Say>
          <Say style={{ color: game.needs_you ? colours.gold : colours.soft }}>
            {progress(game)}
          </Say>
        </Row>
        <Say kind="detail">
          {capital(game.rule_set)}. {game.last_move && describeEntry(game, game.last_move)}
        </Say>
      </Panel>
    </Pressable>
  );
}

function PushOffer() {
  // A phone's token can change, so each visit sends it again.
  const atFirst = useLoad(() => registerForPushes({ ask: false }));
  const [granted, setGranted] = useState<boolean>();
  const { error, run } = useAction();
  if (granted || atFirst.value !== false) return <Fault error={atFirst.error} />;
  const ask = () => registerForPushes({ ask: true }).then(setGranted);
  return (
    <>
      <Button label="Tell me when it is my turn" onPress={() => run(ask)} />
      {granted === false && <Say kind="detail">Allow notifications in the phone's settings.</Say>}
      <Fault error={error} />
    </>
  );
}
