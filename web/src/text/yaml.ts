// YAML for the solver's reader of Olive files, as web/solver/compat/libraries.cpp takes it.
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";

import { wellFormed } from "../protocol.ts";

/** Bytes, lines and columns before a place. */
type Mark = [number, number, number];

interface Listed {
  /** Null, a scalar, a list or a map. */
  type: 0 | 1 | 2 | 3;
  mark: Mark;
  value: string;
  /** Places in the list. Those of a map are keys and values in turn. */
  parts: number[];
}

const encoder = new TextEncoder();

function parse(text: string): Listed[] | { error: string; mark: Mark } {
  const lineCounter = new LineCounter();
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter };
  const { contents, errors } = parseDocument(text, options);
  const markOf = (offset: number): Mark => {
    const { line, col } = lineCounter.linePos(offset);
    return [encoder.encode(text.slice(0, offset)).length, Math.max(line - 1, 0), col - 1];
  };
  if (errors[0]) return { error: errors[0].message, mark: markOf(errors[0].pos[0]) };
  const nodes: Listed[] = [];
  const anchors = new Map<string, number>();
  const add = (node: Node | null): number => {
    if (isAlias(node)) {
      const place = anchors.get(node.source);
      if (place === undefined) throw new Error(`*${node.source} follows no whole anchor`);
      return place;
    }
    const listed: Listed = { type: 0, mark: markOf(node?.range?.[0] ?? 0), value: "", parts: [] };
    if (isScalar(node)) {
      listed.value = node.source ?? "";
      if (node.type !== "PLAIN" || !/^(|~|null|Null|NULL)$/.test(listed.value)) listed.type = 1;
    } else if (isSeq<Node | null>(node)) {
      [listed.type, listed.parts] = [2, node.items.map(add)];
    } else if (isMap<Node | null, Node | null>(node)) {
      listed.type = 3;
      listed.parts = node.items.flatMap(({ key, value }) => [add(key), add(value)]);
    }
    if (node?.anchor) anchors.set(node.anchor, nodes.length);
    return nodes.push(listed) - 1;
  };
  try {
    add(contents);
  } catch (error) {
    return { error: (error as Error).message, mark: [0, 0, 0] };
  }
  return nodes;
}

/** Each request reads the whole collection again. */
const known = new Map<string, string>();
const mostKnown = 5000;

/** One document's nodes in JSON, each after its parts. */
export function yamlNodes(text: string): string {
  if (known.size > mostKnown) known.clear();
  const nodes = known.get(text) ?? JSON.stringify(parse(text), wellFormed);
  known.set(text, nodes);
  return nodes;
}
