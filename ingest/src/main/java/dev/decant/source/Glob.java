package dev.decant.source;

import dev.decant.error.DecantException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern over names with {@code /} between their parts: {@code * ? [a-z] {a,b}}, and {@code **} across parts. */
public final class Glob {
    private final String text;
    private final Pattern pattern;

    /** A bracket or brace that never closes stands for itself, as does the character after a backslash. */
    public Glob(String text) {
        this.text = text;
        try {
            this.pattern = Pattern.compile(toRegex(text), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw DecantException.usage(
                    "'" + text + "' is not a valid glob", "check its brackets, or put a backslash before them");
        }
    }

    static boolean hasWildcard(String text) {
        return text.chars().anyMatch(character -> "*?[{\\".indexOf(character) >= 0);
    }

    /** A name also matches itself, whatever characters it holds. */
    public boolean matches(String name) {
        return name.equals(text) || pattern.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }

    private static String toRegex(String glob) {
        StringBuilder regex = new StringBuilder();
        int openBraces = 0;
        int index = 0;
        while (index < glob.length()) {
            char character = glob.charAt(index++);
            int setEnd = character == '[' ? glob.indexOf(']', index + 1) : -1;
            if (character == '*' && glob.startsWith("*/", index)) {
                regex.append("(?:.*/)?");
                index += 2;
            } else if (character == '*' && glob.startsWith("*", index)) {
                regex.append(".*");
                index++;
            } else if (character == '*' || character == '?') {
                regex.append(character == '*' ? "[^/]*" : "[^/]");
            } else if (setEnd > 0) {
                String set = glob.substring(index, setEnd).replaceAll("[\\[\\]\\\\&]", "\\\\$0");
                regex.append('[').append(set.replaceFirst("^!", "^")).append(']');
                index = setEnd + 1;
            } else if (character == '{' && glob.indexOf('}', index) > 0) {
                regex.append("(?:");
                openBraces++;
            } else if (openBraces > 0 && character == ',') {
                regex.append('|');
            } else if (openBraces > 0 && character == '}') {
                regex.append(')');
                openBraces--;
            } else {
                char literal = character == '\\' && index < glob.length() ? glob.charAt(index++) : character;
                regex.append(literal < 128 && !Character.isLetterOrDigit(literal) ? "\\" : "")
                        .append(literal);
            }
        }
        return regex.toString();
    }
}
