import { useLoad } from "palace-client/react";
import { useState } from "react";
import { useAction } from "../hooks";
import { palace } from "../palace";
import { type Go, HOME } from "../routes";
import { Button, Fault, Loading, Options, Say, Screen } from "../ui";

export function NewGame({ go }: { go: Go }) {
  const sets = useLoad((signal) => palace.get("/rule-sets", undefined, { signal }));
  const [ruleSet, setRuleSet] = useState("classic");
  const [players, setPlayers] = useState(2);
  const [against, setAgainst] = useState<"bots" | "friends">("bots");
  const [level, setLevel] = useState("normal");
  const { busy, error, run } = useAction();
  const all = sets.value?.results;
  async function open() {
    const bots = against === "bots" ? Array<string>(players - 1).fill(level) : [];
    const { id } = await palace.createGame({ rule_set: ruleSet, players, bots });
    go({ screen: "game", id });
  }
  return (
    <Screen title="New game" onBack={() => go(HOME)}>
      {!all && <Loading error={sets.error} />}
      {all && (
        <Options
          label="Rules"
          options={all.map((it) => it.name)}
          value={ruleSet}
          onChange={setRuleSet}
        />
      )}
      <Say kind="detail">{all?.find((it) => it.name === ruleSet)?.description}</Say>
      <Options label="Players" options={[2, 3, 4, 5]} value={players} onChange={setPlayers} />
      <Options
        label="Against"
        options={["bots", "friends"]}
        value={against}
        onChange={setAgainst}
      />
      {against === "bots" && (
        <Options
          label="Level"
          options={["easy", "normal", "medium", "hard"]}
          value={level}
          onChange={setLevel}
        />
      )}
      <Button primary label="Open the table" disabled={busy} onPress={() => run(open)} />
      <Fault error={error} />
    </Screen>
  );
}
