package dev.decant.format.text;

import dev.decant.flow.TextRows;
import dev.decant.json.Tape;
import dev.decant.json.Words;
import java.util.List;

/**
 * Cuts the lines of Apache's and nginx's common and combined formats into cells. It rewrites the time in place, as
 * ISO 8601; escapes stay as they were logged.
 */
final class AccessLogLine {
    static final List<String> NAMES = List.of(
            "host",
            "client",
            "ident",
            "user",
            "time",
            "method",
            "path",
            "protocol",
            "status",
            "bytes",
            "referer",
            "user_agent",
            "extra");

    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final String TIME = "[99/aaa/9999:99:99:99 a9999] \"";
    private static final int ISO_LENGTH = "2000-10-10T13:55:36-07:00".length();

    /** For each byte of the ISO time, its place in the logged one; 0 where it does not come from there. */
    private static final int[] ISO_SOURCES = {
        8, 9, 10, 11, 0, 0, 0, 0, 1, 2, 0, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 0, 25, 26
    };

    final long[] cells = new long[NAMES.size()];
    private final byte[] text;
    private final byte[] time = new byte[TIME.length()];
    private final boolean hasHost;
    private int at;
    private int end;
    private int count;

    /** Where one log serves several sites, each line starts with its site's name and port. */
    AccessLogLine(byte[] text, boolean hasHost) {
        this.text = text;
        this.hasHost = hasHost;
    }

    /** Fills {@link #cells}, and says how many the line has; -1 if it is in another format. */
    int cut(int from, int to) {
        at = from;
        end = to;
        count = hasHost ? 0 : 1;
        while (end > at && text[end - 1] == ' ') {
            end--;
        }
        if (!words(hasHost ? 3 : 2, false) || !userAndTime() || !request() || !words(2, true)) {
            return -1;
        }
        if (end - at > 0 && text[at] == '"' && (!quoted() || (at < end && text[at] == '"' && !quoted()))) {
            return -1;
        }
        int found = at < end ? cells.length : count;
        while (count < cells.length - 1) {
            cells[count++] = TextRows.NULL_CELL;
        }
        if (at < end && text[at] == '"' && closingQuote(at + 1) == end - 1) {
            add(at + 1, end - 1);
        } else {
            add(Math.min(at, end), end);
        }
        return found;
    }

    private boolean words(int wanted, boolean numbers) {
        for (int word = 0; word < wanted; word++) {
            if (at >= end || text[at] == ' ' || (numbers && text[at] != '-' && (text[at] < '0' || text[at] > '9'))) {
                return false;
            }
            int space = Words.indexOf(text, at, end, ' ');
            int stop = space < 0 ? end : space;
            add(at, stop);
            at = stop + 1;
        }
        return true;
    }

    private boolean userAndTime() {
        int bracket = at < end ? Words.indexOf(text, at, end, '[') : -1;
        if (bracket <= at || end - bracket < TIME.length() || !isUser(bracket - 1)) {
            return false;
        }
        add(at, bracket - 1);
        System.arraycopy(text, bracket, time, 0, time.length);
        for (int index = 0; index < time.length; index++) {
            char wanted = TIME.charAt(index);
            if (wanted == '9' ? time[index] < '0' || time[index] > '9' : wanted != 'a' && time[index] != wanted) {
                return false;
            }
        }
        int month = 0;
        while (month < 12
                && (MONTHS.charAt(3 * month) != time[4]
                        || MONTHS.charAt(3 * month + 1) != time[5]
                        || MONTHS.charAt(3 * month + 2) != time[6])) {
            month++;
        }
        for (int index = 0; index < ISO_LENGTH; index++) {
            text[bracket + index] = ISO_SOURCES[index] == 0 ? (byte) '-' : time[ISO_SOURCES[index]];
        }
        text[bracket + 5] = (byte) ('0' + (month + 1) / 10);
        text[bracket + 6] = (byte) ('0' + (month + 1) % 10);
        text[bracket + 10] = 'T';
        text[bracket + 22] = ':';
        add(bracket, bracket + ISO_LENGTH);
        at = bracket + TIME.length();
        return month < 12;
    }

    /** A name may hold spaces, but a dash beside it or a word for its ident shows a line with further fields. */
    private boolean isUser(int stop) {
        for (int index = at; index < stop; index++) {
            if (text[index] == ' '
                    && (cells[count - 1] != TextRows.NULL_CELL || text[index - 1] == '-' || text[index + 1] == '-')) {
                return false;
            }
        }
        return true;
    }

    /** What is no HTTP request, such as a TLS handshake, is kept whole as the path. */
    private boolean request() {
        int close = closingQuote(at);
        if (close < 0) {
            return false;
        }
        int method = at;
        while (text[method] >= 'A' && text[method] <= 'Z') {
            method++;
        }
        int path = method > at && text[method] == ' ' ? method + 1 : at;
        int protocol = Words.lastIndexOf(text, path, close, ' ') + 1;
        boolean hasProtocol = path > at
                && protocol > path
                && close - protocol > 5
                && text[protocol] == 'H'
                && text[protocol + 4] == '/';
        add(at, Math.max(at, path - 1));
        add(path, hasProtocol ? protocol - 1 : close);
        add(hasProtocol ? protocol : close, close);
        at = close + 2;
        return true;
    }

    private boolean quoted() {
        int close = closingQuote(at + 1);
        if (close >= 0) {
            add(at + 1, close);
            at = close + 2;
        }
        return close >= 0;
    }

    /** The next quote that ends a field and has no backslash of its own; -1 if there is none. */
    private int closingQuote(int from) {
        for (int quote = Words.indexOf(text, from, end, '"');
                quote >= 0;
                quote = Words.indexOf(text, quote + 1, end, '"')) {
            int before = quote;
            while (text[before - 1] == '\\') {
                before--;
            }
            if ((quote - before) % 2 == 0 && (quote + 1 == end || text[quote + 1] == ' ')) {
                return quote;
            }
        }
        return -1;
    }

    private void add(int from, int to) {
        boolean isNull = to <= from || (to == from + 1 && text[from] == '-');
        cells[count++] = isNull ? TextRows.NULL_CELL : Tape.entry(Tape.PLAIN_STRING, from, to - from);
    }
}
