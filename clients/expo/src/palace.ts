// The app's one connection to its server.

import Constants from "expo-constants";
import * as crypto from "expo-crypto";
import * as SecureStore from "expo-secure-store";
import { fetch } from "expo/fetch";
import { Palace, type Storage } from "palace-client";
import { AppState, Platform } from "react-native";

const onWeb = Platform.OS === "web";

function serverUrl(): string {
  if (process.env.EXPO_PUBLIC_SERVER_URL) return process.env.EXPO_PUBLIC_SERVER_URL;
  if (__DEV__) {
    // The server runs on the computer that serves the app's code.
    const host = onWeb ? location.hostname : Constants.expoConfig?.hostUri?.split(":")[0];
    return `http://${host}:8000`;
  }
  if (onWeb) return location.origin;
  throw new Error("Set EXPO_PUBLIC_SERVER_URL when you build the app.");
}

const keychain: Storage = {
  getItem: SecureStore.getItemAsync,
  setItem: SecureStore.setItemAsync,
  removeItem: SecureStore.deleteItemAsync,
};

export const palace = new Palace({
  url: serverUrl(),
  storage: onWeb ? localStorage : keychain,
  fetch,
  crypto,
});

// The server sends no push about a game whose stream is open.
AppState.addEventListener("change", (state) => palace.setVisible(state !== "background"));
