// Reads {templates, contexts}, and writes each template's renderings, or null if its engine refuses it.
const [language] = process.argv.slice(2);
const engine = require(language);
const { templates, contexts } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
engine.registerHelper?.({ and: (a, b) => a && b, or: (a, b) => a || b, not: (a) => !a });

const renderings = templates.map((source) => {
  try {
    const compiled = engine.compile(source);
    return contexts.map((context) => (compiled.render ? compiled.render(context) : compiled(context)));
  } catch {
    return null;
  }
});
process.stdout.write(JSON.stringify(renderings));
