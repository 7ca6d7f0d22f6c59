package dev.decant.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Kind;
import dev.decant.json.Value;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** What an API's answer says around its records: that it has failed, or that there are more. */
public final class Envelope {
    /** A larger answer is a file rather than a page. */
    private static final int MOST_BYTES = 16 << 20;

    private static final int BLOCK = 8 << 10;
    private static final Pattern LINK = Pattern.compile("<([^>]*)>([^<]*)");
    private static final Pattern NEXT_RELATION = Pattern.compile("(?i);\\s*rel\\s*=\\s*(\"[^\"]*\\b)?next\\b");
    private static final Pattern HAS_MORE =
            Pattern.compile("(?i)\\.has_?(more|next)_?(pages?|results|items|records|data)?$");
    private static final Pattern NEXT_PAGE = Pattern.compile(
            "(?i)\\.(next[_.]?(page|records)?[_.]?(cursor|token|link|url|uri|href|after)?|continuation_?token)$");
    private static final Pattern PAGE_NUMBER = Pattern.compile("(?i)(current_?)?page(_?number)?");
    private static final Pattern PAGE_COUNT = Pattern.compile("(?i)(total_?|num_?)?pages|page_?count|last_?page");
    private static final Pattern ANY_MEMBER = Pattern.compile("^\\.");

    private Envelope() {}

    /** The next page that a {@code Link} header names; empty if there is none. The headers have names in lower case. */
    public static String linkToNext(Map<String, String> headers) {
        Matcher link = LINK.matcher(headers.getOrDefault("link", ""));
        while (link.find()) {
            if (NEXT_RELATION.matcher(link.group(2)).find()) {
                return link.group(1);
            }
        }
        return "";
    }

    /**
     * The first path with a match of the name and such a value, in jq as a shell takes it. It looks outside the records,
     * which lie in an array.
     */
    public static @Nullable String pathTo(Pattern name, Predicate<Value> isSet, Value answer) {
        String path = pathBelow(name, isSet, answer, "");
        return path == null || !path.contains("\"") ? path : "'" + path.replace("'", "'\\''") + "'";
    }

    private static @Nullable String pathBelow(Pattern name, Predicate<Value> isSet, Value value, String keys) {
        if (!(value instanceof JsonObject object)) {
            return name.matcher(keys).find() && isSet.test(value) ? "" : null;
        }
        for (int index = 0; index < object.size(); index++) {
            String key = object.keyAt(index).toString();
            String rest = pathBelow(name, isSet, object.valueAt(index), keys + "." + key);
            if (rest != null) {
                return "."
                        + (key.matches("[A-Za-z_]\\w*")
                                ? key
                                : JsonString.of(key).toJson()) + rest;
            }
        }
        return null;
    }

    /** The messages under {@code errors}; empty if there are none. */
    static String errorsIn(Value answer) {
        Value errors = answer instanceof JsonObject object ? object.get("errors") : Value.NULL;
        StringJoiner messages = new StringJoiner("; ");
        if (errors instanceof JsonArray list) {
            for (Value error : list.toArray()) {
                boolean hasMessage = error instanceof JsonObject object
                        && object.get("message").isTruthy();
                messages.add((hasMessage ? ((JsonObject) error).get("message") : error).toJson());
            }
        } else if (errors instanceof JsonObject object ? !object.isEmpty() : errors.kind() == Kind.STRING) {
            messages.add(errors.toString());
        }
        return messages.toString();
    }

    static void requireOnlyPage(Place place, Value answer, Map<String, String> headers) {
        String sign = linkToNext(headers).isEmpty() ? signOfMore(answer) : "its Link header names one";
        if (sign.isEmpty()) {
            return;
        }
        String next = pathToNext(answer);
        String records = pathToRecords(answer);
        String style = !linkToNext(headers).isEmpty()
                ? "style=link"
                : next == null
                        ? "style=offset, page or cursor"
                        : pathTo(NEXT_PAGE, value -> value.toString().matches("(https?:|[/?]).*"), answer) != null
                                ? "style=link --paging next=" + next
                                : "style=cursor --paging next=" + next;
        throw DecantException.usage(
                place,
                "the answer has a next page, which would be left out: " + sign,
                "follow the pages with " + (records == null ? "" : "--paging records=" + records + " ") + "--paging "
                        + style + "; or add --as-is to read only this one");
    }

    /** Gives the answer if it is a single JSON object that may have to be refused, else null, and sets the stream back. */
    static Value peek(InputStream body, WebResponse response) throws IOException {
        if (response.length() > MOST_BYTES) {
            return Value.NULL;
        }
        body.mark(2 * MOST_BYTES);
        Value answer;
        try {
            answer = loneObject(response.isGzipped() ? new GZIPInputStream(body) : body);
        } catch (JsonSyntaxException | EOFException | ZipException leftToTheReader) {
            answer = Value.NULL;
        }
        body.reset();
        body.mark(0);
        return answer;
    }

    /** It reads no further than it must, since JSON lines may come slowly and without end. */
    private static Value loneObject(InputStream text) throws IOException {
        ByteArrayOutputStream object = new ByteArrayOutputStream();
        Nesting nesting = new Nesting();
        Value answer = null;
        byte[] block = new byte[BLOCK];
        long size = 0;
        for (int count = text.read(block); count >= 0; count = text.read(block)) {
            size += count;
            int start = 0;
            for (int at = 0; at < count; at++) {
                if (nesting.depth == 0 && (block[at] <= ' ')) {
                    // Bytes above 127 are negative, which passes over a byte order mark too.
                    start = at + 1;
                } else if (nesting.depth == 0 && (answer != null || block[at] != '{')) {
                    return Value.NULL;
                } else if (nesting.endsWith(block[at])) {
                    object.write(block, start, at + 1 - start);
                    start = at + 1;
                    answer = Json.parse(object.toString(UTF_8));
                    if (errorsIn(answer).isEmpty() && signOfMore(answer).isEmpty()) {
                        return answer;
                    }
                }
            }
            object.write(block, start, count - start);
            if (size > MOST_BYTES || (size > BLOCK && object.size() == 0)) {
                return Value.NULL;
            }
        }
        return answer == null ? Value.NULL : answer;
    }

    private static String signOfMore(Value answer) {
        if (pathToRecords(answer) == null) {
            return "";
        }
        String flag = pathTo(HAS_MORE, value -> value.kind() == Kind.TRUE, answer);
        if (flag != null) {
            return flag + " is true";
        }
        // Some APIs give a cursor on their last page too, for asking again later.
        String next = pathTo(HAS_MORE, value -> value.kind() == Kind.FALSE, answer) == null ? pathToNext(answer) : null;
        return next == null ? signOfLaterPages(answer) : next + " is set";
    }

    /** A page's number, beside a higher count of pages. */
    private static String signOfLaterPages(Value answer) {
        if (!(answer instanceof JsonObject object)) {
            return "";
        }
        long page = numberNamed(PAGE_NUMBER, object);
        long pages = numberNamed(PAGE_COUNT, object);
        String sign = page >= 0 && pages > Math.max(page, 1) ? "it is page " + page + " of " + pages : "";
        for (int index = 0; sign.isEmpty() && index < object.size(); index++) {
            sign = signOfLaterPages(object.valueAt(index));
        }
        return sign;
    }

    /** It is -1 if there is none. */
    private static long numberNamed(Pattern name, JsonObject object) {
        for (int index = 0; index < object.size(); index++) {
            if (name.matcher(object.keyAt(index).toString()).matches()
                    && object.valueAt(index).toString().matches("\\d{1,9}")) {
                return Long.parseLong(object.valueAt(index).toString());
            }
        }
        return -1;
    }

    private static @Nullable String pathToNext(Value answer) {
        return pathTo(
                NEXT_PAGE,
                value -> (value.kind() == Kind.STRING || value.kind() == Kind.NUMBER)
                        && !value.toString().matches("|0|-1"),
                answer);
    }

    private static @Nullable String pathToRecords(Value answer) {
        return pathTo(ANY_MEMBER, value -> value instanceof JsonArray list && !list.isEmpty(), answer);
    }

    /** Follows the braces of JSON. */
    private static final class Nesting {
        private int depth;
        private boolean inString;
        private boolean isEscaped;

        /** Takes the next byte, and tells whether it closes the outermost object. */
        boolean endsWith(byte next) {
            if (inString) {
                inString = isEscaped || next != '"';
                isEscaped = !isEscaped && next == '\\';
                return false;
            }
            inString = next == '"';
            depth += next == '{' ? 1 : next == '}' ? -1 : 0;
            return depth == 0;
        }
    }
}
