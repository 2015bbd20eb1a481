// The schema's types, and those that check a call against it.

import type * as Schema from "../generated/schema.js";

export * from "../generated/schema.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** "/games/{id}" as `/games/${string}`, which is the type of the template that a caller writes. */
type Template<Route> = Route extends `${infer Start}{${string}}${infer Rest}`
  ? `${Start}${string}${Template<Rest>}`
  : Route;

/** The fit must hold both ways, or `/games/${string}` would take every path below it. */
type Operation<M extends Method, P extends string> = {
  [Route in keyof Schema.paths]: [Template<Route>, `/api/v1${P}`] extends [
    `/api/v1${P}`,
    Template<Route>,
  ]
    ? NonNullable<Schema.paths[Route][Lowercase<M>]>
    : never;
}[keyof Schema.paths];

export type Path<M extends Method, P extends string> = [Operation<M, P>] extends [never]
  ? `The schema has no ${M} ${P}`
  : P;

/** In an optional field, the API takes null as absent. */
export type Sent<T> = { [K in keyof T]: undefined extends T[K] ? T[K] | null : T[K] };

/** The API refuses an unknown field, but TypeScript would let one in by a spread or a variable. */
type Only<T, Given> = Sent<T> & { [K in keyof Given]: K extends keyof T ? unknown : never };

type Json<T> = { content: { "application/json": T } };

export type Body<M extends Method, P extends string, Given> =
  Required<Operation<M, P>> extends { requestBody: Json<infer T> }
    ? Only<T, Given> | Blob
    : undefined;

export type Query<P extends string, Given> =
  Operation<"GET", P> extends { parameters: { query?: infer T } } ? Only<T, Given> : never;

export type Answer<M extends Method, P extends string> =
  Operation<M, P> extends { responses: infer R }
    ? | (R[keyof R & (200 | 201)] extends Json<infer T> ? Known<T> : never)
      | (keyof R & (202 | 204) extends never ? never : null)
    : never;

/** Nothing is inferred for a route whose answer has no body. */
type Known<T> = unknown extends T ? never : T;

export type Call<Last> = <M extends Method, P extends string, Given>(
  method: M,
  path: Path<M, P>,
  body?: Body<M, P, Given>,
  last?: Last,
) => Promise<Answer<M, P>>;

export type Post<Last> = <P extends string, Given>(
  path: Path<"POST", P>,
  body?: Body<"POST", P, Given>,
  last?: Last,
) => Promise<Answer<"POST", P>>;

export type Get<Last> = <P extends string, Given>(
  path: Path<"GET", P>,
  query?: Query<P, Given>,
  last?: Last,
) => Promise<Answer<"GET", P>>;

export type GetAll<Last> = <P extends string, Given>(
  path: Path<"GET", P>,
  query?: Query<P, Given>,
  last?: Last,
) => Promise<Answer<"GET", P> extends { results: infer Rows } ? Rows : never>;

export type Limits = Schema.Meta["limits"];

/** The schema has streams only as text, so their events are written out here. */
export type InboxEvent =
  | { event: "summary"; data: Schema.GameSummary }
  | { event: "invitation"; data: Schema.Invitation }
  | { event: "message"; data: Schema.Message & { game: string } }
  | { event: "notice"; data: Schema.Notice }
  | { event: "removed"; data: { id: string } }
  | { event: "opened"; data: null }
  | { event: "(newer)"; data: unknown };
