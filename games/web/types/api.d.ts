// The API's types, as `Api.Game` and so on in any file.

export * from "../../../clients/js/types/api.js";
export as namespace Api;
