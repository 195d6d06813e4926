// Two ESLint rules that refuse what MDN's compatibility tables deny to the oldest browsers that rocviz supports.
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 17, safari_ios: 17, firefox: 121, chrome: 123 };

/** Whether a browser has a feature with no flag. A prefixed name counts only where `prefix` says that it was written. */
function has(feature, browser, version, prefix) {
  return [feature.__compat.support[browser]].flat().some((entry) => {
    const [added, removed] = [entry.version_added, entry.version_removed].map((v) =>
      parseFloat(`${v}`.replace("≤", "")),
    );
    return (
      added <= version && !(removed <= version) && !entry.flags && !entry.alternative_name && (!entry.prefix || prefix)
    );
  });
}

/** The supported browsers that lack a feature. None lacks what the tables do not list. */
const lacking = (feature, prefix = false) =>
  Object.entries(OLDEST)
    .filter(([browser, version]) => feature?.__compat && !has(feature, browser, version, prefix))
    .map((entry) => entry.join(" "));

const child = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

/** Every feature under some tables, at any depth, by name. */
function byName(tables, depth, found = new Map()) {
  for (const [name, feature] of tables.flatMap(Object.entries).filter(([name]) => name !== "__compat")) {
    found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth > 1) byName([feature], depth - 1, found);
  }
  return found;
}

/** A rule whose option lists the names that are allowed. Any other is refused if every feature of that name is
 * lacking somewhere, unless it stands inside `@supports`. */
const rule = (visitors) => ({
  meta: { schema: [{ type: "array", items: { type: "string" } }] },
  create(context) {
    const allowed = new Set(context.options[0]);
    const check = (node, name, features = [], prefix = false) => {
      const lacks = features.map((feature) => lacking(feature, prefix));
      if (!lacks.length || lacks.some(({ length }) => !length) || allowed.has(name) || allowed.has(name.split(": ")[0]))
        return;
      if (context.sourceCode.getAncestors(node).some(({ type, name }) => type === "Atrule" && name === "supports"))
        return;
      context.report({ loc: node.loc, message: `${name} is missing from ${lacks[0].join(", ")}.` });
    };
    return visitors(check, context.sourceCode);
  },
});

const globalFeature = (name) => child(javascript.builtins, name) ?? child(api, name) ?? child(api.Window, name);
const classes = [...Object.values(api), ...Object.values(javascript.builtins)];
const members = byName(
  classes.filter((each) => !lacking(each).length),
  1,
);

/** Types are unknown here, so a method is judged by its name. TypeScript's `lib` catches `iterator.map` and the like. */
const scripts = rule((check, source) => ({
  "Program:exit"() {
    const { through, variables } = source.scopeManager.globalScope;
    const references = [...through, ...variables.filter(({ defs }) => !defs.length).flatMap((v) => v.references)];
    for (const { identifier: node } of references) {
      const [feature, { object, property }] = [globalFeature(node.name), node.parent];
      check(node, node.name, [feature]);
      if (object !== node) continue;
      const member = child(feature, `${property.name}_static`) ?? child(feature, property.name);
      check(node, `${node.name}.${property.name}`, [member]);
    }
  },
  "MemberExpression[computed=false] > Identifier.property"(node) {
    // A plain word that is not called, such as `.font`, is nearly always a field of our own.
    if (/[A-Z]/.test(node.name) || node.parent.parent.callee === node.parent)
      check(node, node.name, members.get(node.name));
  },
  "CallExpression[callee.name='addEventListener'], CallExpression[callee.property.name='addEventListener']"(node) {
    const name = `${node.arguments[0]?.value}_event`;
    check(node, name, members.get(name));
  },
}));

const functions = byName([css.types], 4);
/** Forms of a value that the tables list under a name of their own. */
const FORMS = { content: [/\//, "alt_text"], "text-decoration": [/\S\s+\S/, "includes_color-and-style"] };

const styles = rule((check, source) => ({
  Atrule: (node) => check(node, `@${node.name}`, [child(css["at-rules"], node.name)]),
  Feature: (node) => check(node, node.name, [child(css["at-rules"].media, node.name)]),
  PseudoClassSelector: (node) => check(node, `:${node.name}`, [child(css.selectors, node.name)]),
  PseudoElementSelector(node) {
    // A browser's own pseudo-element is meant for that browser alone.
    if (!node.name.startsWith("-")) check(node, `::${node.name}`, [child(css.selectors, node.name)]);
  },
  "Rule Rule > SelectorList > Selector > TypeSelector:first-child"(node) {
    // The tables note this in words, as what their partial support lacks.
    const whole = Object.entries(css.selectors.nesting.__compat.support).map(([browser, entries]) => [
      browser,
      [entries].flat().filter((entry) => !entry.partial_implementation),
    ]);
    check(node, "Nesting without & before an element's name", [{ __compat: { support: Object.fromEntries(whole) } }]);
  },
  "Block > Declaration"(node) {
    const prefixed = source.getParent(node).children.some(({ property }) => property === `-webkit-${node.property}`);
    const feature = child(css.properties, node.property);
    check(node, node.property, [feature], prefixed);
    // A custom property's value is not parsed, so every value is read as text.
    const value = source.getText(node.value).replace(/"[^"]*"|--[\w-]+/g, "");
    const [pattern, form] = child(FORMS, node.property) ?? [];
    if (pattern?.test(value)) check(node, `${node.property} with ${form}`, [feature[form]]);
    for (const [, word, call] of value.matchAll(/([a-z][\w-]*)(\()?/g)) {
      if (call) check(node, `${word}()`, functions.get(word));
      else if (!prefixed)
        check(node, `${node.property}: ${word}`, [child(feature, word) ?? child(css.types.length, word)]);
    }
  },
}));

export default { rules: { scripts, styles } };
