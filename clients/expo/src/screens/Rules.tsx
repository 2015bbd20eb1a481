// The table's whole rules in the server's sentences, after those that explain the last move.

import { type Api, rulesOfEntry, type View as GameView } from "palace-client";
import { useLoad } from "palace-client/react";
import { describeEntry } from "palace-client/words";
import { palace } from "../palace";
import { Loading, Panel, Say, Screen } from "../ui";

export function Rules({ view, onBack }: { view: GameView; onBack: () => void }) {
  const { value: book, error } = useLoad((signal) =>
    palace.get(`/games/${view.id}/rulebook`, undefined, { signal }),
  );
  const last = view.last_move;
  return (
    <Screen title="Rules" onBack={onBack}>
      {!book && <Loading error={error} />}
      {book && last && (
        <Section title={describeEntry(view, last)} rules={rulesOfEntry(book, last)} />
      )}
      {book?.sections.map(({ id, title, rules }) => (
        <Section key={id} title={title} rules={rules} />
      ))}
    </Screen>
  );
}

function Section({ title, rules }: { title: string; rules: Api.RulebookRule[] }) {
  return (
    <Panel>
      <Say kind="strong" role="heading">
        {title}
      </Say>
      {rules.map((rule) => (
        <Say key={rule.code}>{rule.text}</Say>
      ))}
    </Panel>
  );
}
