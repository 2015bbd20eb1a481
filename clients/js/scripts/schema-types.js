// Writes the types of docs/openapi.json. The schema keeps moves, events and words loose, so that
// clients in every language can read a new one. TypeScript can be exact and still allow for that.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

/** @typedef {{description?: string, type?: unknown}} Field */
/** @typedef {{description: string, properties: Record<string, Field>, required: string[]}} Shape */

// No server sends this. It stands for any word from a newer one, so a `switch` needs a default.
const NEWER = "(newer)";

// The fields of each `type`, with "?" after one that may be absent. Other types may have any.
const FIELDS = {
  Move: {
    ready: "face_up? version?",
    play: "cards version?",
    match: "cards version?",
    cut_in: "cards version?",
    flip: "slot version?",
    target: "seat version?",
    choose: "rank? must_play? version?",
    pick_up: "cards? version?",
    chance: "version?",
    resign: "version?",
  },
  GameEvent: {
    ready: "seat cards",
    started: "seat",
    played: "seat cards zone slot?",
    drew: "seat count cards?",
    flip_failed: "seat slot cards?",
    chance_failed: "seat cards?",
    picked_up: "seat count reason cards?",
    burned: "reason cards",
    skipped: "seat",
    targeted: "seat",
    chose: "seat rank? must_play?",
    reversed: "direction",
    inverted: "on",
    resigned: "seat",
    went_out: "seat place",
    finished: "seat",
  },
};

/** @param {Field} field */
function knownWords({ description }) {
  const [, listed = ""] = description?.split("Known values:") ?? [];
  return Array.from(listed.matchAll(/`([^`]+)`/g), ([, word]) => word);
}

/** @param {Shape} shape @param {string} type @param {string | undefined} fields */
function variant(shape, type, fields) {
  const own = fields?.split(" ");
  const properties = Object.entries(shape.properties).map(([name, field]) => {
    if (name === "type") return [name, { const: type }];
    const belongs = !own || own.includes(name) || own.includes(`${name}?`);
    return [name, belongs ? field : { "x-absent": true }];
  });
  const required = [...shape.required, ...(own ?? [])];
  return { type: "object", properties: Object.fromEntries(properties), required };
}

/** @param {Shape} shape @param {Record<string, string>} fields */
function union(shape, fields) {
  const types = [...knownWords(shape.properties.type), NEWER];
  const oneOf = types.map((type) => variant(shape, type, fields[type]));
  return { description: shape.description, oneOf };
}

/** @param {Field} field */
function transform(field) {
  if ("x-absent" in field) return ts.factory.createTypeReferenceNode("undefined");
  const words = knownWords(field).map((word) => JSON.stringify(word));
  const types = [field.type].flat();
  if (!words.length || !types.includes("string")) return undefined;
  const nullable = types.includes("null") || "nullable" in field;
  // A plain `string` would swallow the words, and an editor would not offer them.
  const members = [...words, "(string & {})", ...(nullable ? ["null"] : [])];
  return ts.factory.createUnionTypeNode(
    members.map((it) => ts.factory.createTypeReferenceNode(it)),
  );
}

const schema = JSON.parse(
  readFileSync(new URL("../../../docs/openapi.json", import.meta.url), "utf8"),
);
const { schemas } = schema.components;
for (const [name, fields] of Object.entries(FIELDS)) schemas[name] = union(schemas[name], fields);
schemas.ProblemCode = {
  type: "string",
  enum: [...knownWords(schemas.Problem.properties.code), NEWER],
};

const options = { defaultNonNullable: false, rootTypes: true, rootTypesNoSchemaPrefix: true };
const types = astToString(await openapiTS(schema, { ...options, transform }));
const folder = new URL("../generated/", import.meta.url);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
writeFileSync(new URL("schema.d.ts", folder), types);
