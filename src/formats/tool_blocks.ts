// The comments with which a tool marks the block that it keeps in a Markdown file.

const OPENS = /^<!--[^\n]{0,100}(?:\b|_)(?:start|begin)\b[^\n]{0,200}-->$/i;
const CLOSES = /^<!--(?:\s*\/|[^\n]{0,100}(?:\b|_)(?:end|stop)\b)[^\n]{0,200}-->$/i;

export function opensToolBlock(comment: string): boolean {
  return OPENS.test(comment);
}

export function closesToolBlock(comment: string): boolean {
  return CLOSES.test(comment);
}
