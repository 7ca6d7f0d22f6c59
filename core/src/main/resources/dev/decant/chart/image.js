// Saves a chart as a PNG, with the title, filters, legend and notes that the page sets around its canvas.

const IMAGE_SCALE = 2;
const IMAGE_MARGIN = 20;
const IMAGE_LINE = 20;

/** @param legend the items to list, each a name and a colour */
function saveImage({title, notes, settings = []}, {canvas: plot, captions}, legend, theme) {
  const width = plot.width / IMAGE_SCALE;
  const strokes = [];
  let y = 0;

  function write(text, x, font, colour) {
    for (const line of wrap(text, width - x, font)) {
      strokes.push({line, x, y, font, colour});
      y += IMAGE_LINE;
    }
  }

  write(title, 0, `600 16px ${theme.family}`, theme.ink);
  if (settings.length > 0) write(settings.join(" · "), 0, theme.font, theme.faint);
  y += 6;
  let [x, rowTop] = [0, y];
  for (const {name, colour} of legend) {
    const room = widthOf(name, theme.font) + 32;
    if (x > 0 && x + room > width) [x, rowTop] = [0, y];
    strokes.push({line: "●", x, y: rowTop, font: theme.font, colour});
    y = rowTop;
    write(name, x + 14, theme.font, theme.ink);
    x += room;
  }
  const plotTop = y;
  y += plot.height / IMAGE_SCALE + 8;
  [...captions, ...notes].forEach(note => write(note, 0, theme.font, theme.faint));

  const image = element("canvas", {width: (width + 2 * IMAGE_MARGIN) * IMAGE_SCALE, height: (y + 2 * IMAGE_MARGIN) * IMAGE_SCALE});
  const pen = Object.assign(image.getContext("2d"), {fillStyle: theme.paper, textBaseline: "top"});
  pen.fillRect(0, 0, image.width, image.height);
  pen.scale(IMAGE_SCALE, IMAGE_SCALE);
  pen.translate(IMAGE_MARGIN, IMAGE_MARGIN);
  pen.drawImage(plot, 0, plotTop, width, plot.height / IMAGE_SCALE);
  for (const stroke of strokes) {
    Object.assign(pen, {font: stroke.font, fillStyle: stroke.colour}).fillText(stroke.line, stroke.x, stroke.y);
  }
  element("a", {href: image.toDataURL(), download: `${title}.png`}).click();
}
