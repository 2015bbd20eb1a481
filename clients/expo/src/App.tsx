import { StatusBar } from "expo-status-bar";
import type { Api } from "palace-client";
import { useOffline } from "palace-client/react";
import { useEffect, useState } from "react";
import { StyleSheet, View } from "react-native";
import { SafeAreaProvider, SafeAreaView } from "react-native-safe-area-context";
import { palace } from "./palace";
import { type Go, type Route, useRoute } from "./routes";
import { Game } from "./screens/Game";
import { Home } from "./screens/Home";
import { Join } from "./screens/Join";
import { NewGame } from "./screens/NewGame";
import { Replay } from "./screens/Replay";
import { Welcome } from "./screens/Welcome";
import { colours } from "./theme";
import { Say } from "./ui";

export function App() {
  const [route, go] = useRoute();
  const [user, setUser] = useState<Api.User>();
  const offline = useOffline(palace);
  useEffect(() => palace.on("signedout", () => setUser(undefined)), []);
  return (
    <SafeAreaProvider style={{ backgroundColor: colours.page }}>
      <StatusBar style="light" />
      <SafeAreaView style={styles.page}>
        <View key={JSON.stringify(route)} style={{ flex: 1 }}>
          {user ? (
            screenOf(route, go, user, () => setUser(undefined))
          ) : (
            <Welcome onUser={setUser} />
          )}
        </View>
        {offline && (
          <Say role="alert" style={styles.offline}>
            Offline. Trying again…
          </Say>
        )}
      </SafeAreaView>
    </SafeAreaProvider>
  );
}

function screenOf(route: Route, go: Go, user: Api.User, onDeleted: () => void) {
  switch (route.screen) {
    case "home":
      return <Home user={user} go={go} onDeleted={onDeleted} />;
    case "new":
      return <NewGame go={go} />;
    case "join":
      return <Join code={route.id} go={go} />;
    case "game":
      return <Game id={route.id} user={user} go={go} />;
    case "replay":
      return <Replay id={route.id} shareKey={route.key} go={go} />;
  }
}

const styles = StyleSheet.create({
  page: { flex: 1, width: "100%", maxWidth: 560, alignSelf: "center" },
  offline: {
    textAlign: "center",
    padding: 4,
    color: colours.onGold,
    backgroundColor: colours.gold,
  },
});
