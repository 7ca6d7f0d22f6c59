// Large figures, each under its column's name.

const FLOAT_DIGITS = 4;

/** Groups the digits of a number, though not of a year. A long float is rounded, and says so. */
function figureText({text, isNumber, isFloat}) {
  const parts = isNumber && /^(-?\d+)(\.\d+)?$/.exec(text);
  if (!parts) return text ?? "NULL";
  const [, whole, fraction = ""] = parts;
  const decimals = Math.max(2, Math.min(20, FLOAT_DIGITS - 1 - Math.floor(Math.log10(Math.abs(text) || 1))));
  if (isFloat && fraction.length - 1 > decimals) {
    return `≈ ${figureText({text: Number(text).toFixed(decimals), isNumber})}`;
  }
  const mayBeYear = Math.abs(whole) < 2200;
  return (mayBeYear ? whole : counted(BigInt(whole))) + (isFloat && fraction === ".0" ? "" : fraction);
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
