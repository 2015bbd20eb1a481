// Put your own ids here before a build for a store.
const APP_ID = "com.example.palace";
const EAS_PROJECT_ID = undefined; // `eas init` prints it. Pushes need it.

// A phone hands the app its server's links, if that server has HTTPS and names the app.
const host = process.env.EXPO_PUBLIC_SERVER_URL?.match(/^https:\/\/([^/:]+)/)?.[1];
const links = {
  action: "VIEW",
  autoVerify: true,
  category: ["BROWSABLE", "DEFAULT"],
  data: ["/join/", "/game/", "/replay/"].map((pathPrefix) => ({
    scheme: "https",
    host,
    pathPrefix,
  })),
};

export default {
  name: "Palace",
  slug: "palace",
  scheme: "palace",
  version: "1.0.0",
  icon: "./assets/icon.png",
  orientation: "portrait",
  platforms: ["ios", "android", "web"],
  ios: { bundleIdentifier: APP_ID, associatedDomains: host && [`applinks:${host}`] },
  android: { package: APP_ID, intentFilters: host && [links] },
  web: { favicon: "./assets/icon.png" },
  plugins: ["expo-notifications", "expo-secure-store"],
  extra: { eas: { projectId: EAS_PROJECT_ID } },
};
