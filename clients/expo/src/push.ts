// Pushes through Expo's service. The web build takes push.web.ts instead.

import { isRunningInExpoGo } from "expo";
import Constants from "expo-constants";
import * as Notifications from "expo-notifications";
import { Platform } from "react-native";
import { palace } from "./palace";

const projectId: string | undefined = Constants.expoConfig?.extra?.eas?.projectId;

// Expo Go cannot take pushes. A development build can.
export const canPush = Boolean(projectId) && !isRunningInExpoGo();

/** Whether pushes are on. With `ask`, the phone asks the player if it has not yet. */
export async function registerForPushes({ ask }: { ask: boolean }): Promise<boolean> {
  if (!canPush) return false;
  if (Platform.OS === "android") {
    // Android asks for permission only once the app has a channel.
    const importance = Notifications.AndroidImportance.HIGH;
    await Notifications.setNotificationChannelAsync("default", { name: "Games", importance });
  }
  const check = ask ? Notifications.requestPermissionsAsync : Notifications.getPermissionsAsync;
  if (!(await check()).granted) return false;
  const { data: token } = await Notifications.getExpoPushTokenAsync({ projectId });
  await palace.registerPush({ token });
  return true;
}

/** Calls `open` with the game of a tapped push, even one that started the app. */
export function onPushTapped(open: (game?: string) => void): () => void {
  function tapped({ notification }: Notifications.NotificationResponse) {
    const { type, game } = notification.request.content.data ?? {};
    // Someone who is invited has no seat yet. The invitation is on the home screen.
    open(typeof game === "string" && type !== "invited" ? game : undefined);
  }
  const first = Notifications.getLastNotificationResponse();
  if (first) tapped(first);
  const taps = Notifications.addNotificationResponseReceivedListener(tapped);
  return () => taps.remove();
}
