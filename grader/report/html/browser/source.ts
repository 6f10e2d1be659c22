const keywords = new Set(
  `and array as auto begin bool boolean break case catch char class const constexpr continue def default div do double
  downto elif else end enum except export extends false final float fn for from func function if impl import in int
  integer interface lambda let long longint loop match mod mut namespace new nil none not null nullptr of or package
  private procedure program pub public range record repeat return self short sizeof static string struct switch
  template then this throw throws to true try type typedef typename unsigned until use uses using var void while with
  yield`.split(/\s+/),
);

const slashComments = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const hashComments = /#.*|"""[\s\S]*?(?:"""|$)/;
const comments: Readonly<Record<string, RegExp>> = {
  python: hashComments,
  pypy: hashComments,
  script: hashComments,
  pascal: /\/\/.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/,
};
const others = /("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*')|(\b\d[\w.]*)|(#?[a-zA-Z_]\w*)/;

/** Numbers the lines of each source under `root`, marks those at fault, and colours it well enough to read. */
export function decorateSources(root: Element): void {
  for (const block of root.querySelectorAll<HTMLElement>('pre.source')) {
    const faults = block.dataset.faults?.split(' ').map(Number) ?? [];
    const code = document.createElement('code');
    const addLine = (): HTMLElement => {
      const line = code.appendChild(document.createElement('span'));
      if (faults.includes(code.childNodes.length)) line.className = 'fault';
      return line;
    };
    let line = addLine();
    for (const [text, kind] of splitTokens((block.textContent ?? '').trimEnd(), block.dataset.language ?? '')) {
      for (const piece of text.split(/(?<=\n)/)) {
        line.append(
          kind ? Object.assign(document.createElement('span'), { className: kind, textContent: piece }) : piece,
        );
        if (piece.endsWith('\n')) line = addLine();
      }
    }
    block.replaceChildren(code);
  }
}

function* splitTokens(text: string, language: string): Generator<[text: string, kind?: string]> {
  const pattern = new RegExp(`(${(comments[language] ?? slashComments).source})|${others.source}`, 'g');
  let done = 0;
  for (const { 0: token, 1: comment, 4: word, index } of text.matchAll(pattern)) {
    if (word && !word.startsWith('#') && !keywords.has(language === 'pascal' ? word.toLowerCase() : word)) continue;
    yield [text.slice(done, index)];
    yield [token, comment ? 'comment' : word ? 'keyword' : 'literal'];
    done = index + token.length;
  }
  yield [text.slice(done)];
}
