import js from "@eslint/js";

export default [
  { ignores: [".venv/", "_site/"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // the type checker knows the browser's globals
      eqeqeq: "error",
      "prefer-const": "error",
      // A page's markup must reach the screen as text only.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
