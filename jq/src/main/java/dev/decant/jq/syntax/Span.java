package dev.decant.jq.syntax;

/** A stretch of a program's text, from {@code start} up to {@code end}. */
public record Span(String file, String text, int start, int end) {

    /** The line on which the stretch starts, counted from 1. */
    public int line() {
        int line = 1;
        for (int at = text.indexOf('\n'); at >= 0 && at < start; at = text.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    /** The column at which the stretch starts, counted from 1. */
    public int column() {
        return text.codePointCount(lineStart(), start) + 1;
    }

    /** The first line of the stretch, and under it a row of carets. */
    public String excerpt() {
        int newline = text.indexOf('\n', start);
        int lineEnd = newline < 0 ? text.length() : newline;
        int width = Math.max(1, text.codePointCount(start, Math.min(end, lineEnd)));
        String line = text.substring(lineStart(), lineEnd).replace('\t', ' ').replace("\r", "");
        return "    " + line + "\n    " + " ".repeat(column() - 1) + "^".repeat(width);
    }

    Span through(Span last) {
        return new Span(file, text, start, last.end);
    }

    private int lineStart() {
        return text.lastIndexOf('\n', start - 1) + 1;
    }
}
