const NOT_STRICT = ["allOf", "oneOf", "not", "if", "uniqueItems", "prefixItems"];

/** Why OpenAI would refuse this JSON schema, or null. */
export function checkSchema(schema, strict) {
  if (schema?.type !== "object") return `schema must be a JSON Schema of 'type: "object"'.`;

  const atRoot = ["anyOf", "oneOf", "allOf", "enum", "not"].find((keyword) => keyword in schema);
  if (atRoot) return `schema must not have '${atRoot}' at the top level.`;

  return strict ? checkStrict(schema) : null;
}

function checkStrict(schema) {
  const nodes = [...walk(schema, "#", 1)];
  const total = (count) => nodes.reduce((sum, { node }) => sum + count(node), 0);

  for (const { node, path, depth } of nodes) {
    const reason = checkNode(node, depth);
    if (reason) return `In context=${path}, ${reason}`;
  }

  if (total((node) => Object.keys(node.properties ?? {}).length) > 5000) return "more than 5000 properties.";
  if (total((node) => node.enum?.length ?? 0) > 1000) return "more than 1000 enum values.";

  return null;
}

function checkNode(node, depth) {
  const keyword = NOT_STRICT.find((candidate) => candidate in node);
  if (keyword) return `'${keyword}' is not permitted.`;
  if (Array.isArray(node.items)) return "tuples are not permitted.";
  if (![node.type].flat().includes("object")) return null;

  if (depth > 10) return "objects are nested more than 10 levels deep.";
  if (node.additionalProperties !== false) return "'additionalProperties' must be supplied and be false.";

  const optional = Object.keys(node.properties ?? {}).find((name) => !node.required?.includes(name));
  return optional ? `'required' must include every key in properties. Missing '${optional}'.` : null;
}

function* walk(node, path, depth) {
  if (typeof node !== "object" || node === null) return;

  yield { node, path, depth };
  yield* walk(node.items, `${path}/items`, depth);

  for (const group of ["properties", "anyOf", "$defs", "definitions"]) {
    for (const [name, child] of Object.entries(node[group] ?? {})) {
      yield* walk(child, `${path}/${group}/${name}`, group === "properties" ? depth + 1 : depth);
    }
  }
}
