// The package's entry point for TypeScript. JavaScript has no way to export types alone.

export * from "../generated/index.js";
export type { Zone } from "../generated/choice.js";
export type { Inbox, InboxState } from "../generated/inbox.js";
export type { Storage } from "../generated/session.js";
export type { Step } from "../generated/steps.js";
export type { Game as View, GameEvent, InboxEvent, Move } from "./api.js";
export type * as Api from "./api.js";
