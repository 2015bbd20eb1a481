import type { Api, Game, View } from "palace-client";
import { Share } from "react-native";
import { useAction } from "../hooks";
import { palace } from "../palace";
import { type Go, HOME } from "../routes";
import { Button, Fault, Panel, Say, Screen, SureButton } from "../ui";

export function Lobby({
  game,
  view,
  user,
  go,
}: {
  game: Game;
  view: View;
  user: Api.User;
  go: Go;
}) {
  const { busy, error, run } = useAction();
  // On a server with no public URL, the link is only a path.
  const link = view.invite_url?.replace(/^\//, `${palace.url}/`);
  const hosting = view.host === user.id;
  const start = async () =>
    game.receive(await palace.post(`/games/${game.id}/start`, { fill_with: "normal" }));
  const leave = () => palace.post(`/games/${game.id}/leave`).then(() => go(HOME));
  return (
    <Screen title="Waiting for players" onBack={() => go(HOME)}>
      <Panel>
        {view.seats.map(({ seat, name }) => (
          <Say key={seat} kind={name ? "strong" : "detail"}>
            {name ?? "Open seat"}
          </Say>
        ))}
      </Panel>
      {link && (
        <Panel>
          <Say selectable>{link}</Say>
          <Button
            primary
            label="Share the link"
            onPress={() => run(() => Share.share({ message: link }))}
          />
        </Panel>
      )}
      {hosting && (
        <Button label="Fill with bots and start" disabled={busy} onPress={() => run(start)} />
      )}
      <SureButton label={hosting ? "Cancel the table" : "Leave"} onPress={() => run(leave)} />
      <Fault error={error} />
    </Screen>
  );
}
