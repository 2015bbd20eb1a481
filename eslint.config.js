import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/.*/", "**/vendor/*.js", "**/dist/", "clients/js/generated/"]),
  js.configs.recommended,
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  {
    files: ["games/web/static/**", "clients/js/src/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["games/web/worker/**"], languageOptions: { globals: globals.serviceworker } },
  {
    files: [
      "clients/js/{scripts,test}/**",
      "clients/expo/*.*js",
      "tests/system/clients/library/*.js",
    ],
    languageOptions: { globals: globals.node },
  },
);
