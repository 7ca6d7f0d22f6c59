package dev.decant.googlesql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of GoogleSQL, whose quotes, escapes and comments are unlike those of other dialects.
 *
 * @param text without quotes, escapes or a parameter's sign
 */
record Lexeme(Kind kind, String text, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        BYTES,
        NUMBER,
        PARAMETER,
        SYMBOL,
        END
    }

    private static final Pattern NEXT = Pattern.compile(
            "(?<blank>[\\s\\p{Z}\\uFEFF]+|(?:--|#)[^\\n\\r]*|/\\*.*?\\*/)"
                    + "|(?<prefix>[rb]|rb|br|)(?<quote>'''|\"\"\"|['\"`])"
                    + "|(?<number>0x\\p{XDigit}+|(?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d+)?)"
                    + "|(?<sign>[@$]?)(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*)"
                    + "|@@\\w+|<=|>=|<>|!=|\\|\\||\\|>|=>|<<|/\\*|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-3][0-7]{2})|[xX](\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|(.))",
            Pattern.DOTALL);
    private static final String ESCAPE_LETTERS = "abfnrtv\\?\"'`";
    private static final String ESCAPED = "\u0007\b\f\n\r\t\u000B\\?\"'`";

    /** Whether it is one of these keywords or symbols. */
    boolean is(String... keywords) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && List.of(keywords).contains(upper());
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    String upper() {
        return text.toUpperCase(Locale.ROOT);
    }

    /** All of a script, the last being {@link Kind#END}. */
    static List<Lexeme> allIn(Script script) {
        String sql = script.text();
        List<Lexeme> lexemes = new ArrayList<>();
        Matcher next = NEXT.matcher(sql);
        int position = 0;
        while (next.region(position, sql.length()).lookingAt()) {
            if (next.group("blank") != null) {
                position = next.end();
                continue;
            }
            Lexeme lexeme = next.group("quote") != null ? quoted(script, next) : plain(next);
            lexemes.add(lexeme);
            position = lexeme.end;
        }
        lexemes.add(new Lexeme(Kind.END, "", sql.length(), sql.length()));
        return lexemes;
    }

    private static Lexeme plain(Matcher match) {
        if (match.group("word") != null) {
            Kind kind = match.group("sign").isEmpty() ? Kind.WORD : Kind.PARAMETER;
            return new Lexeme(kind, match.group("word"), match.start(), match.end());
        }
        Kind kind = match.group("number") == null ? Kind.SYMBOL : Kind.NUMBER;
        return new Lexeme(kind, match.group(), match.start(), match.end());
    }

    private static Lexeme quoted(Script script, Matcher opening) {
        String sql = script.text();
        String quote = opening.group("quote");
        String prefix = opening.group("prefix").toLowerCase(Locale.ROOT);
        int end = opening.end();
        while (!sql.startsWith(quote, end)) {
            if (end >= sql.length() || (quote.length() == 1 && sql.charAt(end) == '\n')) {
                throw script.mistake(opening.start(), "this " + quote + " never closes", "close it");
            }
            end += sql.charAt(end) == '\\' ? 2 : 1;
        }
        String body = sql.substring(opening.end(), end);
        Kind kind = quote.equals("`") ? Kind.QUOTED_NAME : prefix.contains("b") ? Kind.BYTES : Kind.STRING;
        String text = prefix.contains("r") ? body : unescape(body, script, opening.end());
        return new Lexeme(kind, text, opening.start(), end + quote.length());
    }

    private static String unescape(String body, Script script, int offset) {
        return ESCAPE.matcher(body).replaceAll(escape -> {
            int letter = escape.group(5) == null ? -1 : ESCAPE_LETTERS.indexOf(escape.group(5));
            int character = letter < 0 ? -1 : ESCAPED.charAt(letter);
            for (int group = 1; group <= 4; group++) {
                if (escape.group(group) != null) {
                    character = Integer.parseInt(escape.group(group), group == 1 ? 8 : 16);
                }
            }
            if (character < 0 || Character.getType(character) == Character.SURROGATE) {
                throw script.mistake(
                        offset + escape.start(),
                        escape.group() + " is not an escape in GoogleSQL",
                        "double the backslash, or write a raw string, as in r'\\d+'");
            }
            return Matcher.quoteReplacement(Character.toString(character));
        });
    }
}
