// `npm run check` must refuse each of these calls. It fails here if it lets one through.

import { call, get, getAll, post } from "../../../games/web/static/web/api.js";

declare const id: string;
declare const anyPath: string;
const spread = { name: "Ada", nmae: "Ada" };

// @ts-expect-error There is no such path.
get("/gmaes");
// @ts-expect-error Nor is there this one, below a path that exists.
get(`/games/${id}/mvoes`);
// @ts-expect-error A misspelt word is not an id.
get("/games/jion");
// @ts-expect-error A path that is only known as a string cannot be checked.
get(anyPath);
// @ts-expect-error The path has no such method.
call("PUT", "/games");
// @ts-expect-error The query has no such parameter.
get("/games", { needs_me: true });
// @ts-expect-error This path takes no query.
get("/me", { limit: 1 });
// @ts-expect-error The body has no such field, however it gets there.
post("/auth/guest", { ...spread });
// @ts-expect-error Nor has a part of the body.
post("/games", { rules: { decks: 2, packs: 2 } });
// @ts-expect-error The field has another type.
post("/games", { players: "2" });
// @ts-expect-error A required field is missing.
post("/auth/login", { username: "ada" });
// @ts-expect-error A required field cannot be null.
call("PUT", "/me/name", { name: null });
// @ts-expect-error This path takes no body.
post("/auth/logout", { all: true });
// @ts-expect-error The answer has no such field.
get(`/games/${id}`).then((view) => view.winner);
// @ts-expect-error Nor has a row of a list.
getAll("/me/devices").then(([device]) => device.name);
// @ts-expect-error The answer may be 204.
get(`/games/${id}/share`).then((link) => link.url);
