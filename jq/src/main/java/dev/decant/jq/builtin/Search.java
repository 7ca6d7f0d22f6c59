package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.ops.Texts;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import java.util.List;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.jspecify.annotations.Nullable;

/** Steps through the matches of an expression in one string. Positions are indexes of the string's bytes. */
final class Search {
    private static final Keys MATCH = Keys.of(List.of("offset", "length", "string", "captures"));
    private static final Keys CAPTURE = Keys.of(List.of("offset", "length", "string", "name"));
    /** The order in which jq writes a group that matched nothing. */
    private static final Keys EMPTY_CAPTURE = Keys.of(List.of("offset", "string", "length", "name"));

    private final Expression expression;
    private final JsonString text;
    private final boolean global;
    private final Automaton.Verdict verdict;
    private @Nullable Matcher matcher;
    private int from;
    private int start;
    private int end;
    /** A position, and its offset in characters, from which to count on. */
    private int counted;

    private int countedOffset;

    Search(Expression expression, JsonString text, boolean global) {
        this.expression = expression;
        this.text = text;
        this.global = global;
        this.verdict = expression.screen(text);
        this.from = text.start();
        this.counted = text.start();
    }

    /** Whether there is any match, wherever it may be. */
    boolean finds() {
        return verdict == Automaton.Verdict.MATCH || next();
    }

    /** Moves to the next match, if there is one. */
    boolean next() {
        if (from > text.end() || verdict == Automaton.Verdict.NO_MATCH) {
            return false;
        } else if (expression.literal != null) {
            JsonString literal = expression.literal;
            start = Texts.find(text, literal, from);
            end = start + literal.byteLength();
        } else {
            if (matcher == null) {
                matcher = expression.regexFor(text).matcher(text.bytes(), text.start(), text.end());
            }
            start = matcher.search(from, text.end(), Option.NONE) < 0 ? -1 : text.start() + matcher.getBegin();
            end = text.start() + matcher.getEnd();
        }
        if (!global || start < 0 || start == text.end()) {
            from = Integer.MAX_VALUE;
        } else {
            from = end > start ? end : Texts.advance(text, end, 1);
        }
        return start >= 0;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** What {@code match} gives. */
    Value describe() {
        countedOffset = offsetOf(start);
        counted = start;
        Value[] captures = new Value[expression.groupCount()];
        for (int group = 1; group <= captures.length; group++) {
            Value name = expression.groupName(group);
            Value found = group(group);
            JsonNumber offset = JsonNumber.of(found instanceof JsonString piece ? offsetOf(piece.start()) : -1);
            captures[group - 1] = found instanceof JsonString piece && piece.byteLength() > 0
                    ? JsonObject.of(CAPTURE, offset, Members.length(piece), piece, name)
                    : JsonObject.of(EMPTY_CAPTURE, offset, found, JsonNumber.of(0), name);
        }
        JsonString whole = text.slice(start, end);
        return JsonObject.of(MATCH, JsonNumber.of(countedOffset), Members.length(whole), whole, JsonArray.of(captures));
    }

    /** What {@code capture} gives: the named groups. */
    Value named() {
        Keys names = expression.names();
        Value[] values = new Value[names.size()];
        for (int group = 1; group <= expression.groupCount(); group++) {
            if (expression.groupName(group) instanceof JsonString name) {
                values[names.indexOf(name)] = group(group);
            }
        }
        return JsonObject.of(names, values);
    }

    /** What {@code scan} gives: the groups or, if there are none, the match. */
    Value scanned() {
        Value[] groups = new Value[expression.groupCount()];
        for (int group = 1; group <= groups.length; group++) {
            groups[group - 1] = group(group);
        }
        return groups.length == 0 ? text.slice(start, end) : JsonArray.of(groups);
    }

    private Value group(int group) {
        Region region = requireNonNull(matcher).getRegion();
        int begin = region.getBeg(group);
        return begin < 0 ? Value.NULL : text.slice(text.start() + begin, text.start() + region.getEnd(group));
    }

    private int offsetOf(int position) {
        return position >= counted
                ? countedOffset + Utf8.countCodePoints(text.bytes(), counted, position)
                : countedOffset - Utf8.countCodePoints(text.bytes(), position, counted);
    }
}
