package dev.decant.format.text;

import dev.decant.error.Place;
import dev.decant.json.ByteSink;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Rewrites columns of fixed widths as delimited text, line for line, so that the table is found as in CSV. */
final class FixedWidths extends RewrittenText {
    /** Unlike a comma or a tab, this says nothing about the decimal mark. */
    static final String DELIMITER = "|";

    private static final int BATCH_BYTES = 64 << 10;

    private final InputStream source;
    private final TextWindow window;
    private final List<Integer> widths;

    FixedWidths(InputStream source, Place input, ReadOptions options) {
        this.source = source;
        this.window = new TextWindow(source, input, options.maxRecordSize);
        this.widths = options.widths.stream()
                .map(width -> Integer.valueOf(width.strip()))
                .toList();
    }

    @Override
    void refill(ByteSink sink) throws IOException {
        do {
            int length = window.lineEnd(0);
            int next = window.nextLine(length);
            if (next == 0) {
                return;
            }
            if (length > 0) {
                cut(window.data(), window.start(), window.start() + length, sink);
            }
            sink.append('\n');
            window.consume(next, 1);
        } while (sink.size() < BATCH_BYTES && availableAtSource() > 0);
    }

    @Override
    int availableAtSource() throws IOException {
        return window.size() > 0 ? 1 : source.available();
    }

    /** Widths count characters. Text past the last column becomes one cell too many, and so a bad row. */
    private void cut(byte[] text, int from, int to, ByteSink sink) {
        int at = from;
        for (int column = 0; column < widths.size(); column++) {
            int start = at;
            for (int left = widths.get(column); left > 0 && at < to; left--) {
                do {
                    at++;
                } while (at < to && (text[at] & 0xC0) == 0x80);
            }
            appendCell(text, start, at, column > 0, sink);
        }
        while (at < to && text[at] == ' ') {
            at++;
        }
        if (at < to) {
            appendCell(text, at, to, true, sink);
        }
    }

    private static void appendCell(byte[] text, int from, int to, boolean follows, ByteSink sink) {
        int start = from;
        int end = to;
        while (start < end && (text[start] == ' ' || isNoBreakSpace(text, start, end))) {
            start += text[start] == ' ' ? 1 : 2;
        }
        while (end > start && (text[end - 1] == ' ' || (end - start > 1 && isNoBreakSpace(text, end - 2, end)))) {
            end -= text[end - 1] == ' ' ? 1 : 2;
        }
        if (follows) {
            sink.append('|');
        }
        boolean needsQuotes = start < end && text[start] == '"';
        for (int at = start; at < end; at++) {
            needsQuotes |= text[at] == '|';
        }
        if (!needsQuotes) {
            sink.append(text, start, end);
            return;
        }
        sink.append('"');
        for (int at = start; at < end; at++) {
            sink.append(text[at]);
            if (text[at] == '"') {
                sink.append('"');
            }
        }
        sink.append('"');
    }

    /** Text that was copied from a web page is padded with these. */
    private static boolean isNoBreakSpace(byte[] text, int at, int end) {
        return at + 1 < end && text[at] == (byte) 0xC2 && text[at + 1] == (byte) 0xA0;
    }
}
