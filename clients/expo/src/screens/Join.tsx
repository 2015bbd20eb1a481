import { useLoad } from "palace-client/react";
import { capital, count, hostOf } from "palace-client/words";
import { useAction } from "../hooks";
import { palace } from "../palace";
import { type Go, HOME } from "../routes";
import { Button, Fault, Loading, Panel, Say, Screen } from "../ui";

export function Join({ code, go }: { code: string; go: Go }) {
  const preview = useLoad((signal) =>
    palace.get(`/invites/${encodeURIComponent(code)}`, undefined, { signal }),
  );
  const { busy, error, run } = useAction();
  const join = () => palace.joinGame(code).then(({ id }) => go({ screen: "game", id }));
  const table = preview.value;
  return (
    <Screen title="Invitation" onBack={() => go(HOME)}>
      {table ? (
        <Panel>
          <Say kind="title">{table.name || `${hostOf(table) ?? "Someone"}'s table`}</Say>
          <Say kind="detail">
            {capital(table.rule_set)} for {table.players}, with{" "}
            {count(table.open_seats, "open seat")}.
            {table.differences.length > 0 && " It has house rules."}
            {table.practice && " It is a practice game, and not fairly dealt."}
          </Say>
          <Button primary label="Join" disabled={busy} onPress={() => run(join)} />
        </Panel>
      ) : (
        <Loading error={preview.error} />
      )}
      <Fault error={error} />
    </Screen>
  );
}
