package dev.decant.json;

import dev.decant.json.JsonSyntaxException.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON that arrives in pieces cut anywhere, and reports it as the events of {@code jq --stream}. It is much
 * slower than the {@link Tokenizer}, but notices a mistake where jq does, and says what it is in jq's words.
 */
public final class EventParser {
    /** What must come next. A container's opener is followed by its {@code FIRST_} state. */
    private enum Due {
        VALUE,
        FIRST_ELEMENT,
        KEY,
        FIRST_KEY,
        COLON,
        SEPARATOR
    }

    private final Dialect dialect;
    private final @Nullable Consumer<Value> events;
    /** For each open container: an index in an array, or in an object its key, which is null at first. */
    private final List<Value> path = new ArrayList<>();

    private final ByteSink token = new ByteSink();
    private Due due = Due.VALUE;
    private boolean inString;
    private boolean escaped;
    private boolean ended;
    /** A value that was read but is reported only once its separator shows it to be in place. */
    private @Nullable Value held;
    /** How many bytes came before the current one. */
    private long offset = -1;

    private long tokenOffset;
    private long line = 1;
    private long lineOffset = -1;

    /** A parser that gives {@code [path, leaf]} and {@code [path]} events to a consumer, if there is one. */
    public EventParser(Dialect dialect, @Nullable Consumer<Value> events) {
        this.dialect = dialect;
        this.events = events;
    }

    /** Says what is wrong with text that the tokenizer refused. */
    public static JsonSyntaxException diagnose(byte[] bytes, int from, int to, Dialect dialect) {
        EventParser parser = new EventParser(dialect, null);
        try {
            parser.feed(bytes, from, to);
            parser.finish();
            return parser.mistake("A string or number is longer than 1 GiB");
        } catch (JsonSyntaxException e) {
            return e;
        }
    }

    public void feed(byte[] bytes, int from, int to) {
        for (int index = from; index < to; index++) {
            if (inString && !escaped) {
                int end = Escapes.skipPlain(bytes, index, to);
                token.append(bytes, index, end);
                offset += end - index;
                index = end;
            }
            if (index < to) {
                accept(bytes[index]);
            }
        }
    }

    /** Says that the text is at its end. */
    public void finish() {
        ended = true;
        if (inString) {
            checkEncoding(true);
            throw failure(Problem.UNFINISHED, "Unfinished string", offset);
        }
        endWord();
        if (!path.isEmpty()) {
            throw failure(Problem.UNFINISHED, "Unfinished JSON term", offset);
        }
        release();
    }

    /** Where in the document the parser is. */
    public JsonArray path() {
        Value[] keys = new Value[path.size()];
        for (int index = 0; index < keys.length; index++) {
            keys[index] = path.get(index);
        }
        return JsonArray.of(keys);
    }

    /** The line that the parser is on, counted from 1. */
    public long line() {
        return line;
    }

    /** How long the unfinished token is. */
    public int tokenSize() {
        return token.size();
    }

    private void accept(byte character) {
        offset++;
        if (character == '\n') {
            line++;
            lineOffset = offset;
        }
        if (inString) {
            if (character == '"' && !escaped) {
                endString();
            } else {
                escaped = character == '\\' && !escaped;
                token.append(character);
            }
            return;
        }
        switch (character) {
            case ' ', '\t', '\r', '\n', '"', '[', '{', ':', ',', ']', '}' -> {
                endWord();
                punctuate(character);
                tokenOffset = offset + 1;
            }
            default -> token.append(character);
        }
    }

    private void punctuate(byte character) {
        switch (character) {
            case '"' -> inString = true;
            case '[', '{' -> open(character == '[');
            case ':' -> colon();
            case ',' -> comma();
            case ']' -> closeArray();
            case '}' -> closeObject();
            default -> {}
        }
        if (path.isEmpty()) {
            release();
        }
    }

    private void open(boolean array) {
        if (path.size() >= dialect.maxDepth()) {
            throw failure(Problem.TOO_DEEP, "Exceeds depth limit for parsing", offset);
        }
        expectValue(offset);
        if (due == Due.KEY || due == Due.FIRST_KEY) {
            throw mistake("Object keys must be strings");
        }
        path.add(array ? JsonNumber.of(0) : Value.NULL);
        due = array ? Due.FIRST_ELEMENT : Due.FIRST_KEY;
    }

    private void colon() {
        if (due == Due.SEPARATOR && !path.isEmpty()) {
            throw mistake("':' not as part of an object");
        } else if (due != Due.COLON) {
            throw mistake("Expected string key before ':'");
        } else if (!(innermost() instanceof JsonString)) {
            throw mistake("Object keys must be strings");
        }
        due = Due.VALUE;
    }

    private void comma() {
        if (due == Due.COLON) {
            throw mistake("Objects must consist of key:value pairs");
        } else if (due != Due.SEPARATOR || path.isEmpty()) {
            throw mistake("Expected value before ','");
        }
        release();
        due = inArray() ? Due.VALUE : Due.KEY;
        if (innermost() instanceof JsonNumber index) {
            path.set(path.size() - 1, JsonNumber.of(index.doubleValue() + 1));
        }
    }

    private void closeArray() {
        if (!inArray()) {
            throw mistake("Unmatched ']'");
        } else if (due == Due.VALUE) {
            throw mistake("Expected another array element");
        }
        close(JsonArray.EMPTY);
    }

    private void closeObject() {
        if (due == Due.COLON || (inArray() && due == Due.SEPARATOR)) {
            throw mistake("Objects must consist of key:value pairs");
        } else if (due == Due.KEY) {
            throw mistake("Expected another key-value pair");
        } else if (path.isEmpty() || inArray() || due == Due.VALUE) {
            throw mistake("Unmatched '}'");
        }
        close(JsonObject.EMPTY);
    }

    private void close(Value ifEmpty) {
        boolean empty = due != Due.SEPARATOR;
        if (!empty && events != null) {
            release();
            events.accept(JsonArray.of(path()));
        }
        path.remove(path.size() - 1);
        held = empty ? ifEmpty : null;
        due = Due.SEPARATOR;
    }

    private void release() {
        if (held != null && events != null) {
            events.accept(JsonArray.of(path(), held));
        }
        held = null;
    }

    private void endWord() {
        if (token.size() == 0) {
            return;
        }
        checkEncoding(false);
        byte[] text = token.toByteArray();
        token.clear();
        if (text[0] == '\'') {
            throw malformed("Invalid string literal; expected \", but got '", tokenOffset);
        } else if (text[0] == 't' || text[0] == 'f' || (text[0] == 'n' && text.length > 1 && text[1] == 'u')) {
            Value constant = text[0] == 't' ? Value.TRUE : text[0] == 'f' ? Value.FALSE : Value.NULL;
            if (!JsonString.of(text).toString().equals(constant.toJson())) {
                throw failure(Problem.NO_VALUE, "Invalid literal", tokenOffset);
            }
            scalar(constant);
            return;
        }
        JsonNumber number = NumberLiteral.parse(text, 0, text.length);
        if (number == null || !(dialect.lenient() || NumberLiteral.isStrict(number))) {
            throw failure(Problem.NO_VALUE, "Invalid numeric literal", tokenOffset);
        }
        scalar(number);
    }

    private void endString() {
        checkEncoding(false);
        byte[] text = token.bytes();
        int end = token.size();
        int plainEnd = Escapes.skipPlain(text, 0, end);
        for (int index = plainEnd; index < end; index = Escapes.skipPlain(text, index, end)) {
            int length = text[index] != '\\' ? 1 : text[index + 1] != 'u' ? 2 : unicodeLength(index);
            if (text[index] < ' ') {
                throw malformed(
                        "Invalid string: control characters from U+0000 through U+001F must be escaped",
                        tokenOffset + index);
            } else if (length == 2 && !Escapes.isLetter(text[index + 1])) {
                throw malformed("Invalid escape", tokenOffset + index);
            }
            index += length;
        }
        inString = false;
        token.clear();
        scalar(
                plainEnd == end
                        ? new JsonString(Arrays.copyOf(text, end), 0, end, JsonString.PLAIN)
                        : Escapes.decode(text, 0, end));
        tokenOffset = offset + 1;
        if (path.isEmpty()) {
            release();
        }
    }

    private int unicodeLength(int backslash) {
        int length = Escapes.unicodeLength(token.bytes(), backslash, token.size(), dialect.lenient());
        if (length > 0) {
            return length;
        }
        String reason = backslash + 6 > token.size()
                ? "Invalid \\uXXXX escape"
                : Escapes.hexValue(token.bytes(), backslash + 2) < 0
                        ? "Invalid characters in \\uXXXX escape"
                        : "Invalid \\uXXXX\\uXXXX surrogate pair escape";
        throw malformed(reason, tokenOffset + backslash);
    }

    /** A string that is cut off may well be cut inside its last character. */
    private void checkEncoding(boolean cutOff) {
        int invalid = Utf8.firstInvalid(token.bytes(), 0, token.size());
        if (invalid >= 0 && !(cutOff && invalid + Utf8.sequenceLength(token.bytes()[invalid]) > token.size())) {
            String reason = "byte 0x%02X is not valid UTF-8".formatted(token.bytes()[invalid]);
            long culprit = tokenOffset + invalid;
            throw new JsonSyntaxException(Problem.NOT_UTF8, reason, line, Math.max(0, culprit - lineOffset), culprit);
        }
    }

    private void scalar(Value value) {
        expectValue(tokenOffset - (value instanceof JsonString ? 1 : 0));
        if (due == Due.KEY || due == Due.FIRST_KEY) {
            path.set(path.size() - 1, value instanceof JsonString ? value : Value.NULL);
            due = Due.COLON;
        } else {
            held = value;
            due = Due.SEPARATOR;
        }
    }

    private void expectValue(long culprit) {
        if (path.isEmpty()) {
            release();
        } else if (due == Due.SEPARATOR || due == Due.COLON) {
            throw malformed("Expected separator between values", culprit);
        }
    }

    private Value innermost() {
        return path.isEmpty() ? Value.NULL : path.get(path.size() - 1);
    }

    private boolean inArray() {
        return innermost() instanceof JsonNumber;
    }

    private JsonSyntaxException mistake(String reason) {
        return malformed(reason, offset);
    }

    private JsonSyntaxException malformed(String reason, long culprit) {
        return failure(Problem.MALFORMED, reason, culprit);
    }

    private JsonSyntaxException failure(Problem problem, String reason, long culprit) {
        return new JsonSyntaxException(problem, reason, ended, line, offset - lineOffset, culprit);
    }
}
