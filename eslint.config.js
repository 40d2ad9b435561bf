// Lints the page's files that begin with `// @ts-check`, which are also the ones that tsc checks.

import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const FOLDER = "companion/web/static/js";
const scripts = readdirSync(FOLDER).filter((name) => name.endsWith(".js")).map((name) => `${FOLDER}/${name}`);
const unchecked = scripts.filter((path) => !readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: [".venv*", "build", ...unchecked] },
  js.configs.recommended,
  { languageOptions: { ecmaVersion: 2022, globals: globals.browser }, rules: { "prefer-const": "error", eqeqeq: ["error", "smart"] } },
];
