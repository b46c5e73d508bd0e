import speak from "../vendor/katex/contrib/render-a11y-string.mjs";
import katex from "../vendor/katex/katex.mjs";

const KATEX_OPTIONS = { trust: false, strict: "ignore", maxExpand: 500, maxSize: 20, errorColor: "currentColor" };

// Pandoc's rules: no space just inside either dollar, and no digit after the closing one. So "$5 and $10" is text.
const INLINE = /\$(?!\s)((?:\\[^]|[^\\$])+)(?<!(?<!\\)\s)\$(?!\d)/y;
const DISPLAY = /\$\$((?:\\[^]|[^\\$]|\$(?!\$))+)\$\$/y;

/** A markdown-it plugin for `$…$` and `$$…$$`. */
export function maths(markdown) {
  const { escapeHtml } = markdown.utils;
  markdown.inline.ruler.after("escape", "maths", readInline);
  markdown.block.ruler.before("fence", "maths", readBlock, { alt: ["paragraph", "blockquote", "list"] });
  markdown.renderer.rules.maths = (tokens, index, _options, { isLabel }) => {
    const { content, markup } = tokens[index];
    const displayMode = markup === "$$" && !isLabel;
    try {
      const html = katex.renderToString(content, { ...KATEX_OPTIONS, displayMode });
      // Browsers leave MathML out of a button's name, so a label's formula is put into words.
      if (isLabel) return `<span role="img" aria-label="${escapeHtml(inWords(content))}">${html}</span>`;
      return displayMode ? `<span class="formula scroller">${html}</span>` : html;
    } catch {
      return `<code class="bad-formula">${escapeHtml(content)}</code>`;
    }
  };
}

function inWords(formula) {
  try {
    return speak(formula, KATEX_OPTIONS).replaceAll(", ", " ") || formula;
  } catch {
    return formula;
  }
}

function matchAt(pattern, source, position) {
  pattern.lastIndex = position;
  return pattern.exec(source);
}

function readInline(state, silent) {
  if (state.src[state.pos] !== "$") return false;
  const markup = state.src.startsWith("$$", state.pos) ? "$$" : "$";
  const match = matchAt(markup === "$$" ? DISPLAY : INLINE, state.src, state.pos);
  if (!match || state.pos + match[0].length > state.posMax) return false;
  if (!silent) Object.assign(state.push("maths", "", 0), { content: match[1], markup });
  state.pos += match[0].length;
  return true;
}

/** A formula on lines of its own is read first, or a line of it that starts with a minus would begin a list. */
function readBlock(state, firstLine, endLine, silent) {
  const lineAt = (line) => state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
  let source = lineAt(firstLine);
  if (!source.startsWith("$$")) return false;
  let line = firstLine + 1;
  while (!source.includes("$$", 2) && line < endLine && !state.isEmpty(line)) source += `\n${lineAt(line++)}`;
  const match = matchAt(DISPLAY, source, 0);
  if (match?.[0] !== source.trimEnd()) return false;
  if (!silent) {
    Object.assign(state.push("maths", "", 0), { content: match[1], markup: "$$" });
    state.line = line;
  }
  return true;
}
