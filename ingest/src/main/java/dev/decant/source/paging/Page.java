package dev.decant.source.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Dialect;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Kind;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.source.http.Envelope;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** One answer of an API, parsed. */
final class Page {
    static final long UNKNOWN_TOTAL = -1;

    static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    private static final Pattern WAY_ON = Pattern.compile("(?i)next|continuation");
    private static final Pattern HAS_MORE = Pattern.compile("(?i)has_?(more|next)");
    private static final int MOST_KEYS_SHOWN = 12;

    private final Place place;
    private final int number;
    private final Map<String, String> headers;
    private final Value body;

    /** The headers have names in lower case. */
    Page(Place place, int number, Map<String, String> headers, byte[] json, Charset encoding) {
        this.place = place;
        this.number = number;
        this.headers = headers;
        this.body = parse(json, encoding);
    }

    Value body() {
        return body;
    }

    Value headers() {
        ObjectBuilder object = new ObjectBuilder();
        headers.forEach((name, value) -> object.put(name, JsonString.of(value)));
        return object.build();
    }

    /** A page that lacks its records may be an error in disguise, so it is never taken for the end unasked. */
    List<Value> records(Paging paging) {
        List<Value> found = paging.records == null ? List.of(body) : paging.records.all(this);
        if (found.size() == 1 && found.get(0) instanceof JsonArray array) {
            return Arrays.asList(array.toArray());
        }
        if (paging.records == null) {
            throw unexpected("it is not an array of records", "say where they are, as in --paging records=.items");
        }
        if (found.size() == 1 && found.get(0).kind() != Kind.OBJECT) {
            if (total(paging) == 0) {
                return List.of();
            }
            throw unexpected(
                    paging.records + " finds no list of records",
                    "correct it; if the API leaves out an empty list, add // [] to it");
        }
        return found;
    }

    /** Some APIs state their total on the first page only. */
    long total(Paging paging) {
        Value total = paging.total == null ? Value.NULL : paging.total.first(this);
        if (total.toString().matches("\\d{1,18}(\\.0*)?")) {
            return Long.parseLong(total.toString().replaceFirst("\\..*", ""));
        }
        if (paging.total != null && (number == 1 || total.kind() != Kind.NULL)) {
            throw unexpected(paging.total + " finds no count", "correct or remove it");
        }
        return UNKNOWN_TOTAL;
    }

    /** The next page's cursor or URL; empty on the last page. */
    Value next(Paging paging) {
        if (paging.next == null) {
            return JsonString.of(Envelope.linkToNext(headers));
        }
        Value next = paging.next.first(this);
        if (next.kind() == Kind.STRING || next.kind() == Kind.NUMBER) {
            return next;
        }
        if (next.isTruthy()) {
            throw unexpected(paging.next + " finds neither text nor a number", "correct it");
        }
        return JsonString.EMPTY;
    }

    /** Refuses a page that shows a way on, or says that there is more. */
    void requireLast() {
        String reason = "no next page was found, although ";
        if (!Envelope.linkToNext(headers).isEmpty()) {
            throw unexpected(reason + "the Link header names one", "use --paging style=link, without next");
        }
        String way = Envelope.pathTo(
                WAY_ON,
                value -> value.kind() == Kind.STRING && !value.toString().isEmpty(),
                body);
        if (way != null) {
            throw unexpected(reason + way + " is set", "set --paging next=" + way);
        }
        String flag = Envelope.pathTo(HAS_MORE, value -> value.toJson().equals("true"), body);
        if (flag != null) {
            throw unexpected(reason + flag + " is true", "correct next in --paging");
        }
    }

    DecantException unexpected(String reason, String remedy) {
        return DecantException.badData(place, "page " + number + ": " + reason + keys(), remedy);
    }

    private String keys() {
        StringJoiner keys = new StringJoiner(", ", " (the page has ", ")").setEmptyValue("");
        if (body instanceof JsonObject object) {
            for (int index = 0; index < Math.min(object.size(), MOST_KEYS_SHOWN); index++) {
                keys.add("." + object.keyAt(index));
            }
        }
        return keys.toString();
    }

    private Value parse(byte[] bytes, Charset declared) {
        int mark = BYTE_ORDER_MARK.length;
        int start = bytes.length >= mark && Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
        Charset encoding = start > 0 ? UTF_8 : declared;
        String text;
        try {
            text = encoding.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, bytes.length - start))
                    .toString();
        } catch (CharacterCodingException e) {
            throw DecantException.badData(
                    place,
                    "page " + number + " is not valid " + encoding,
                    "name the API's encoding, as in --encoding windows-1252");
        }
        try {
            byte[] utf8 = text.getBytes(UTF_8);
            return Json.parse(utf8, 0, utf8.length, Dialect.EXACT);
        } catch (JsonSyntaxException e) {
            String problem = text.stripLeading().startsWith("<") ? "it is HTML or XML" : e.getMessage();
            throw DecantException.service(
                    place, "page " + number + " is not JSON: " + problem, "check the URL, or try again later");
        }
    }
}
