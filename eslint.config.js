import js from "@eslint/js";

// Undefined names are left to tsc, which knows the browser's.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
