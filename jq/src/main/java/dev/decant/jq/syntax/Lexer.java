package dev.decant.jq.syntax;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Cuts a program into tokens on demand, so that the parser can switch to and from the inside of a string. */
final class Lexer {
    private static final Set<String> KEYWORDS = Set.of(
            "as", "def", "if", "then", "elif", "else", "end", "and", "or", "reduce", "foreach", "try", "catch", "label",
            "break", "import", "include", "module");
    private static final List<String> LONG_SYMBOLS =
            List.of("?//", "//=", "//", "|=", "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "..");
    private static final String SHORT_SYMBOLS = ".?=;,:|+-*/%$<>\"";

    private final String file;
    private final String text;
    private int position;
    private int openBrackets;
    private Span previous;

    Lexer(String file, String text) {
        this.file = file;
        this.text = text;
        this.position = text.startsWith("\uFEFF") ? 1 : 0;
        this.previous = new Span(file, text, 0, 0);
    }

    Token next() {
        skipBlanks();
        if (position == text.length()) {
            return new Token(Token.Type.END, "", previous);
        }
        int start = position;
        char first = peek(0);
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        }
        if (isNameStart(first)) {
            String name = name(true);
            return token(KEYWORDS.contains(name) ? Token.Type.KEYWORD : Token.Type.NAME, name, start);
        }
        if ((first == '.' || first == '$' || first == '@') && isNameStart(peek(1))) {
            position++;
            Token.Type type = first == '.' ? Token.Type.FIELD : first == '$' ? Token.Type.VARIABLE : Token.Type.FORMAT;
            return token(type, name(first == '$'), start);
        }
        return symbol();
    }

    /** Reads a string's characters up to its closing quote or its next interpolation. */
    String stringText() {
        StringBuilder result = new StringBuilder();
        while (peek(0) != '"' && !text.startsWith("\\(", position)) {
            if (position >= text.length()) {
                throw new ProgramError("syntax error, unexpected end of file, expecting QQSTRING_END", previous);
            }
            result.append(peek(0) == '\\' ? escape() : text.charAt(position++));
        }
        for (int i = 0; i < result.length(); i += Character.charCount(result.codePointAt(i))) {
            if (Character.getType(result.codePointAt(i)) == Character.SURROGATE) {
                result.setCharAt(i, '\uFFFD');
            }
        }
        return result.toString();
    }

    /** Steps over what ended {@link #stringText}, and tells whether it opened an interpolation. */
    boolean opensInterpolation() {
        boolean opens = peek(0) == '\\';
        position += opens ? 2 : 1;
        openBrackets += opens ? 1 : 0;
        previous = new Span(file, text, position - 1, position);
        return opens;
    }

    /** The place of what was read last. */
    Span previous() {
        return previous;
    }

    private char escape() {
        int start = position;
        char letter = peek(1);
        position = Math.min(position + 2, text.length());
        int simple = "\"\\/bfnrt".indexOf(letter);
        if (simple >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(simple);
        }
        while (letter == 'u' && position < start + 6 && HexFormat.isHexDigit(peek(0))) {
            position++;
        }
        if (position == start + 6) {
            return (char) HexFormat.fromHexDigits(text, start + 2, position);
        }
        String quoted = '"' + text.substring(start, position) + '"';
        throw new ProgramError(
                (letter == 'u' ? "Invalid \\uXXXX escape" : "Invalid escape") + " at line 1, column "
                        + quoted.getBytes(StandardCharsets.UTF_8).length + " (while parsing '" + quoted + "')",
                new Span(file, text, start, position));
    }

    private Token number() {
        int start = position;
        skipDigits();
        if (peek(0) == '.') {
            position++;
            skipDigits();
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            position += 1 + sign;
            skipDigits();
        }
        return token(Token.Type.NUMBER, text.substring(start, position), start);
    }

    private String name(boolean qualified) {
        int start = position;
        while (true) {
            if (isNameStart(peek(0)) || isDigit(peek(0))) {
                position++;
            } else if (qualified && text.startsWith("::", position) && isNameStart(peek(2))) {
                position += 2;
            } else {
                return text.substring(start, position);
            }
        }
    }

    private Token symbol() {
        int start = position;
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                position += symbol.length();
                return token(Token.Type.SYMBOL, symbol, start);
            }
        }
        int symbol = text.codePointAt(start);
        position += Character.charCount(symbol);
        boolean valid = SHORT_SYMBOLS.indexOf(symbol) >= 0;
        if ("([{".indexOf(symbol) >= 0) {
            openBrackets++;
            valid = true;
        } else if (")]}".indexOf(symbol) >= 0) {
            valid = openBrackets-- > 0;
        }
        return token(valid ? Token.Type.SYMBOL : Token.Type.INVALID, text.substring(start, position), start);
    }

    private Token token(Token.Type type, String word, int start) {
        previous = new Span(file, text, start, position);
        return new Token(type, word, previous);
    }

    private void skipBlanks() {
        while (" \t\r\n#".indexOf(peek(0)) >= 0) {
            if (text.charAt(position++) == '#') {
                skipComment();
            }
        }
    }

    /** A backslash at the end of a line continues the comment, unless it is itself escaped. */
    private void skipComment() {
        while (position < text.length() && peek(0) != '\n') {
            if (text.startsWith("\\\r\n", position)) {
                position += 3;
            } else {
                position += peek(0) == '\\' && (peek(1) == '\\' || peek(1) == '\n') ? 2 : 1;
            }
        }
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            position++;
        }
    }

    private char peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isNameStart(char character) {
        return character == '_' || (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
    }
}
