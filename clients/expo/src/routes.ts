// The screen on show. Links, pushes and Android's back button all change it.

import { useEffect, useState } from "react";
import { BackHandler, Linking, Platform } from "react-native";
import { onPushTapped } from "./push";

export type Route =
  { screen: "home" | "new" } | { screen: "join" | "game" | "replay"; id: string; key?: string };
export type Go = (route: Route) => void;

export const HOME: Route = { screen: "home" };

export function routeOf(link?: string | null): Route | undefined {
  const [, screen, id] = link?.match(/\/(join|game|replay)\/([\w-]+)/) ?? [];
  const key = link?.match(/[?&]key=(\w+)/)?.[1];
  if (screen === "join" || screen === "game" || screen === "replay") return { screen, id, key };
}

export function useRoute(): [Route, Go] {
  const [route, go] = useState(HOME);
  useEffect(() => {
    const open = (link?: string | null) => go((current) => routeOf(link) ?? current);
    Linking.getInitialURL().then(open);
    const links = Linking.addEventListener("url", ({ url }) => open(url));
    return () => links.remove();
  }, []);
  useEffect(() => onPushTapped((id) => go(id ? { screen: "game", id } : HOME)), []);
  useEffect(() => {
    if (route.screen === "home" || Platform.OS !== "android") return;
    const back = BackHandler.addEventListener("hardwareBackPress", () => {
      go(HOME);
      return true;
    });
    return () => back.remove();
  }, [route]);
  return [route, go];
}
