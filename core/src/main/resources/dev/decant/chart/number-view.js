// Large figures, each under its column's name.

const FLOAT_DIGITS = 4;

/** Groups the digits of a number, though not of a year. A long float is rounded, and says so. */
function figureText({text, isNumber, isFloat}) {
  const parts = isNumber && /^(-?\d+)(\.\d+)?$/.exec(text);
  if (!parts) return text ?? "NULL";
  const [, whole, fraction = ""] = parts;
  if (isFloat) {
    const decimals = Math.max(2, Math.min(20, FLOAT_DIGITS - 1 - Math.floor(Math.log10(Math.abs(text) || 1))));
    const short = Number(Number(text).toFixed(decimals));
    return (short === Number(text) ? "" : "≈ ") + figureText({text: String(short), isNumber});
  }
  return (Math.abs(whole) < 10000 ? whole : counted(BigInt(whole))) + fraction;
}

function numberView({body}) {
  return {
    show({figures}) {
      body.replaceChildren(element("dl", {className: "decant-figures"}, ...figures.map(figure =>
        element("div", {},
          element("dt", {hidden: figures.length === 1}, figure.name),
          element("dd", {title: figure.text ?? "NULL"}, figureText(figure))))));
    },
  };
}
