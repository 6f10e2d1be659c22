// The kinds of node that the grammars of C, C++, Java and Python have in common.
import { ancestorOf, type SyntaxNode } from '../languages/syntax/tree.ts';

export const loopTypes = [
  'for_statement',
  'while_statement',
  'do_statement',
  'enhanced_for_statement',
  'for_range_loop',
];
export const functionTypes = ['function_definition', 'method_declaration', 'constructor_declaration'];

/** The start of a statement that prints. */
export const prints: RegExp =
  /^(printf|puts|putchar|print|(sys\.)?stdout\.write|System\.out\.print\w*)\s*\(|^(std::)?cout\b/;

export const isBlock = ({ type }: SyntaxNode): boolean => type === 'compound_statement' || type === 'block';
export const isLoop = ({ type }: SyntaxNode): boolean => loopTypes.includes(type);
export const isFunction = ({ type }: SyntaxNode): boolean => functionTypes.includes(type);
export const functionOf = (node: SyntaxNode): SyntaxNode | undefined => ancestorOf(node, isFunction);
