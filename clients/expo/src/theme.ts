import { Platform } from "react-native";

export const colours = {
  page: "#0c1715",
  panel: "#182a26",
  line: "#3b5852",
  felt: "#14573f",
  shade: "#0003",
  text: "#f4efe2",
  soft: "#bccfc6",
  gold: "#f0c665",
  onGold: "#2a1f05",
  error: "#ff9a85",
  paper: "#fffdf8",
  powerPaper: "#fdf0cd",
  red: "#c0202c",
  black: "#1c2030",
  back: "#8e2c3a",
};

export const serif = Platform.select({ ios: "Georgia", android: "serif", web: "Georgia, serif" });
