// Measures and wraps text for canvases, which have no layout of their own.

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Breaks between words where it can, and else inside them. */
function wrap(text, width, font) {
  const lines = [""];
  for (const word of text.replace(/\s+/g, " ").split(/(?<=[ /_-])/)) {
    for (const piece of widthOf(word.trimEnd(), font) > width ? [...word] : [word]) {
      if (lines.at(-1) && widthOf((lines.at(-1) + piece).trimEnd(), font) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map(line => line.trim());
}

/** Past the most lines, the middle goes: long names tend to differ at their ends. */
function wrapWithin(text, width, font, mostLines) {
  const lines = wrap(text, width, font);
  const half = Math.floor(mostLines / 2);
  return lines.length <= mostLines ? lines : [...lines.slice(0, mostLines - half - 1), "…", ...lines.slice(-half)];
}
