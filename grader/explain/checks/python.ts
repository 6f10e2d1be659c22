// Mistakes that only Python allows.
import { childAt, namedChildren, type SyntaxNode } from '../../languages/syntax/tree.ts';
import { bare, type Check, calleeOf, type Finding, holds } from './tree.ts';

const dialects = ['python'] as const;
const inPlace = /\.(sort|reverse|append|extend|insert|remove)$/;

export const pythonChecks: readonly Check[] = [
  {
    code: 'returns-none',
    dialects,
    confidence: 0.78,
    borneOutBy: ['nothing-used', 'function-returns-nothing'],
    find: (tree) =>
      tree.calls(inPlace).flatMap((node): Finding[] => {
        const name = calleeOf(node).split('.').at(-1) ?? '';
        const isUsed =
          /^((augmented_)?assignment|return_statement|argument_list|for_statement|subscript|attribute|binary_operator)$/.test(
            node.parent?.type ?? '',
          );
        return isUsed && !tree.functions.some((each) => each.name === name) && !/^(np|numpy)\./.test(node.text)
          ? [[node, `${name}()`]]
          : [];
      }),
  },
  {
    code: 'method-not-called',
    dialects,
    confidence: 0.76,
    borneOutBy: ['method-not-called'],
    find: (tree) =>
      tree.all('attribute').flatMap((node): Finding[] => {
        const name = childAt(node, 'attribute')?.text ?? '';
        const isMethod = /^(sort|reverse|copy|upper|lower|strip|split|pop|isdigit|isalpha|isupper|islower)$/.test(name);
        return isMethod &&
          !/^(call|keyword_argument|argument_list)$/.test(node.parent?.type ?? '') &&
          !/^self\./.test(node.text)
          ? [[node, name]]
          : [];
      }),
  },
  {
    code: 'changed-while-looping',
    dialects,
    confidence: 0.66,
    borneOutBy: ['index-outside'],
    find: (tree) =>
      tree.all('for_statement').flatMap((loop) => {
        const list = /^(?:range\((?:[\w+]+,)?len\((\w+)\)(?:-\d)?\)|enumerate\((\w+)\)|(\w+))$/
          .exec(bare(childAt(loop, 'right')))
          ?.slice(1)
          .find(Boolean);
        if (!list || /\b(break|return)\b/.test(childAt(loop, 'body')?.text ?? '')) return [];
        const deletions = tree
          .all('delete_statement')
          .filter((node) => holds(loop, node) && bare(node).startsWith(`del${list}[`));
        // A new list leaves the loop's own untouched, but not a range of its positions.
        const cuts = bare(childAt(loop, 'right')).startsWith('range')
          ? tree
              .writes(list, loop)
              .flatMap(({ node, value = '' }) =>
                new RegExp(`^${list}\\[:[^\\]]+\\]\\+${list}\\[[^\\]]+:\\]$`).test(value) ? node : [],
              )
          : [];
        const changes = [
          ...tree.calls(`${list}.remove`, loop),
          ...tree.calls(`${list}.pop`, loop),
          ...deletions,
          ...cuts,
        ];
        // Taking out one item a round, over a range that was fixed beforehand, is a way to empty the list.
        const isSafe =
          bare(childAt(loop, 'right')).startsWith('range') &&
          !loop.text.includes(`${list}[${bare(childAt(loop, 'left'))}]`);
        return isSafe ? [] : changes.slice(0, 1).map((node): Finding => [node, list]);
      }),
  },
  {
    code: 'shared-rows',
    dialects,
    confidence: 0.76,
    find: (tree) =>
      tree
        .operations('*')
        .flatMap(({ node, left }): Finding[] =>
          left.type === 'list' && namedChildren(left)[0]?.text.startsWith('[') ? [[node]] : [],
        ),
  },
  {
    code: 'set-loses-order',
    dialects,
    confidence: 0,
    borneOutBy: ['order-wrong', 'order-reversed'],
    find: (tree) =>
      tree.calls(/^sorted$|\.sort$/).length > 0
        ? []
        : tree.calls('set').flatMap((node): Finding[] => (bare(node) === 'set()' ? [] : [[node]])),
  },
  {
    code: 'sort-loses-order',
    dialects,
    confidence: 0,
    borneOutBy: ['needlessly-sorted'],
    find: (tree) =>
      tree.calls(/^sorted$|\.sort$/).flatMap((node): Finding[] => (/\bkey\b/.test(node.text) ? [] : [[node]])),
  },
  {
    code: 'input-is-text',
    dialects,
    confidence: 0,
    borneOutBy: ['text-with-number', 'any-number'],
    find: (tree) =>
      tree.operations('=').flatMap(({ node, left, right }): Finding[] => {
        if (!/^input\([^()]*\)(\.(split|strip)\(\))*$/.test(bare(right))) return [];
        if (tree.writes(bare(left)).length > 1) return [];
        const uses = bare(left)
          .split(',')
          .flatMap((name) => tree.uses(name).filter((use) => !holds(node, use)));
        const isArithmetic = uses.some(
          ({ parent }) =>
            /^(binary_operator|comparison_operator)$/.test(parent?.type ?? '') ||
            /^range\(/.test(parent?.parent?.text ?? ''),
        );
        return isArithmetic && !uses.some(({ parent }) => /^(int|float|map|len)\(/.test(parent?.parent?.text ?? ''))
          ? [[node]]
          : [];
      }),
  },
  {
    code: 'list-used-up',
    dialects,
    confidence: 0,
    borneOutBy: ['no-items', 'index-outside'],
    isAtCrash: true,
    find: (tree) =>
      tree.all('while_statement').flatMap((loop) => {
        const lists = tree.calls(/^\w+\.(remove|pop)$/, loop).map((call) => calleeOf(call).split('.')[0] ?? '');
        const list = lists.find((name) => {
          const isGuarded = new RegExp(`(^|and)(${name}|len\\(${name}\\)(>0|!=0)?|${name}!=\\[\\])($|and)`);
          const needsItem = new RegExp(`\\b((max|min)\\(${name}[,)]|${name}\\[(0|-1)\\])`);
          // Any other index may be what is out of range.
          const indexes = tree.all('subscript').some((node) => holds(loop, node) && !needsItem.test(node.text));
          return !isGuarded.test(bare(childAt(loop, 'condition'))) && needsItem.test(loop.text) && !indexes;
        });
        return list ? [[loop, list] satisfies Finding] : [];
      }),
  },
  {
    code: 'item-as-index',
    dialects,
    confidence: 0,
    borneOutBy: ['index-outside', 'not-an-index'],
    isAtCrash: true,
    find: (tree) =>
      tree.all('for_statement').flatMap((loop) => {
        const [item, list] = [bare(childAt(loop, 'left')), bare(childAt(loop, 'right'))];
        if (!/^\w+$/.test(item) || !/^\w+$/.test(list)) return [];
        // A dictionary is rightly indexed by what a loop takes from it, and only its values can then be at fault.
        const isIndexed = new RegExp(`^${list}(\\[|\\.pop\\()${item}([-+]\\d)?[\\])]$`);
        const mayBeKey = ({ parent }: SyntaxNode): boolean =>
          parent?.type === 'subscript' && /\{|\bdict\b/.test(tree.root.text);
        return tree
          .all('subscript', 'call')
          .flatMap((node): Finding[] =>
            holds(loop, node) && isIndexed.test(bare(node)) && !mayBeKey(node) ? [[node, item]] : [],
          );
      }),
  },
];
