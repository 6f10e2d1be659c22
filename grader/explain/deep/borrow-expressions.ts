// Candidates from an accepted program that is built too differently to be aligned: one of its conditions or formulas
// takes the place of a like one in the submission.
import { namedChildren, type SyntaxNode, walk } from '../../languages/syntax/tree.ts';
import { likeness, squeeze } from '../output/readings.ts';
import { type Candidate, type Draft, isString, replace } from './draft.ts';
import { isAssignment, isBinary } from './mutations/expressions.ts';
import { type Variable, variableOf, variablesAt } from './mutations/variables.ts';

/** A whole condition or formula. */
interface Expression {
  readonly node: SyntaxNode;
  readonly isCondition: boolean;
  /** The variables that it uses, in the order in which they first stand in it. */
  readonly variables: readonly Variable[];
  readonly uses: readonly SyntaxNode[];
}

const maxLength = 80;
const maxCandidates = 40;
const fewestCandidates = 10;
const acts = /\+\+|--|\b(\w*scanf|cin|cout|getc\w*|f?gets|input|print\w*|next\w*)\b/;

/** `names` gives the submission's name for those of `other`, where an alignment found one. */
export function borrowExpressions(
  draft: Draft,
  other: Draft,
  rank: number,
  names: ReadonlyMap<string, string>,
): Candidate[] {
  const theirs = expressionsOf(other);
  const candidates = expressionsOf(draft).flatMap((own) => {
    const visible = variablesAt(draft, own.node.offset);
    return theirs.flatMap((expression) => {
      if (expression.isCondition !== own.isCondition) return [];
      const aligned = expression.variables.map((each) =>
        visible.find(({ name }) => name.text === names.get(each.name.text)),
      );
      const choices = expression.variables.length === own.variables.length ? [aligned, own.variables] : [aligned];
      return choices.flatMap((chosen): Candidate[] => {
        const text = rewrite(expression, chosen);
        const keeps = own.variables.filter((each) => chosen.includes(each)).length;
        // One that drops most of the variables would be another statement, and not this one mended.
        if (!text || 2 * keeps < own.variables.length) return [];
        const alike = likeness(squeeze(text), squeeze(own.node.text));
        const rarity = 5.6 + rank / 5 - alike - keeps / Math.max(chosen.length, own.variables.length);
        return [{ code: 'fix-from-accepted', rarity, edits: [replace(own.node, text)], borrowed: true }];
      });
    });
  });
  return candidates.sort((a, b) => a.rarity - b.rarity).slice(0, Math.max(fewestCandidates, maxCandidates - 4 * rank));
}

function expressionsOf(draft: Draft): Expression[] {
  return draft.nodes.flatMap((outer) => {
    const { parent, field } = outer;
    const isCondition = field === 'condition';
    const isValue =
      !!parent &&
      outer.named &&
      (/^(argument_list|return_statement)$/.test(parent.type) ||
        (field === 'value' && parent.type.endsWith('declarator')) ||
        (field === 'right' && (isAssignment(parent) || parent.children[1]?.text === '<<')));
    if ((!isCondition && !isValue) || outer.text.length > maxLength || /\n/.test(outer.text) || acts.test(outer.text))
      return [];
    const isWrapped = isCondition && /^(parenthesized_expression|condition_clause)$/.test(outer.type);
    const node = (isWrapped && namedChildren(outer)[0]) || outer;
    const parts = [...walk(node)];
    const uses = parts.filter((each) => variableOf(draft, each));
    const variables = [...new Set(uses.flatMap((use) => variableOf(draft, use) ?? []))];
    // A string could be an answer, and a lone variable in its place would skip the code that works it out.
    const isFormula = parts.some(isBinary) && !parts.some((each) => isString(each) || isAssignment(each));
    return isFormula && variables.length > 0 ? { node, isCondition, variables, uses } : [];
  });
}

/** With `chosen` for its variables. Undefined if one is lacking, or is an array where a number is needed. */
function rewrite({ node, variables, uses }: Expression, chosen: readonly (Variable | undefined)[]): string | undefined {
  const depthOf = ({ type }: Variable): number => type.split('[]').length;
  if (!variables.every((each, at) => chosen[at] && depthOf(chosen[at]) === depthOf(each))) return undefined;
  return uses.reduceRight((text, use) => {
    const name = chosen[variables.findIndex((each) => each.name.text === use.text)]?.name.text;
    const start = use.offset - node.offset;
    return text.slice(0, start) + name + text.slice(start + use.text.length);
  }, node.text);
}
