package dev.decant.jq.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.JsonString;
import dev.decant.json.Utf8;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.joni.Option;
import org.joni.Regex;
import org.jspecify.annotations.Nullable;

/**
 * Tells in one pass, with no backtracking, whether a text holds a match. Its state is a set of the pattern's positions.
 * Which characters a position takes is asked of the regex engine, once for each character, so the two agree.
 */
final class Automaton {
    enum Verdict {
        NO_MATCH,
        MATCH,
        UNSURE
    }

    private static final int PAGE = 256;

    /** Set for a character whose other case is several characters, which one position cannot stand for. */
    private static final long IRREGULAR = Long.MIN_VALUE;

    private final Regex[] characters;
    private final boolean ignoresCase;
    private final long first;
    private final long last;
    private final Verdict found;

    /** For each byte of a state and each value of that byte, the positions that may follow. */
    private final long[] follow;

    /** The positions that take each character, plus one, so that zero means not yet known. */
    private final long[] @Nullable [] pages = new long[Character.MAX_CODE_POINT / PAGE + 1][];

    private final long[] ascii = new long[128];

    private Automaton(AutomatonParser parsed, int options) {
        Map<String, Regex> compiled = new HashMap<>();
        characters = parsed.characters.stream()
                .map(source -> compiled.computeIfAbsent(source, key -> RegexDialect.compile(key, options, false)))
                .toArray(Regex[]::new);
        ignoresCase = (options & Option.IGNORECASE) != 0;
        first = parsed.whole.first();
        last = parsed.whole.last();
        found = parsed.exact ? Verdict.MATCH : Verdict.UNSURE;
        follow = new long[(characters.length + Byte.SIZE - 1) / Byte.SIZE * PAGE];
        for (int index = 0; index < follow.length; index++) {
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                follow[index] |= (index >> bit & 1) == 0 ? 0 : parsed.follow[index / PAGE * Byte.SIZE + bit];
            }
        }
        for (int unit = 0; unit < ascii.length; unit++) {
            ascii[unit] = classify(unit);
        }
    }

    /** The automaton for a valid pattern, or null if it has none or would gain nothing. */
    static @Nullable Automaton of(String source, int flags) {
        boolean inlineFlag = source.startsWith("(?i)");
        String pattern = inlineFlag ? source.substring("(?i)".length()) : source;
        int options = inlineFlag ? flags | Option.IGNORECASE : flags;
        if ((options & Option.EXTEND) != 0
                || pattern.startsWith("^")
                || ((options & Option.IGNORECASE) != 0 && pattern.codePoints().anyMatch(Automaton::hasIrregularCase))) {
            return null;
        }
        AutomatonParser parsed = new AutomatonParser(pattern);
        boolean useful = parsed.succeeded() && !parsed.whole.optional() && parsed.characters.size() < Long.SIZE;
        return useful ? new Automaton(parsed, options) : null;
    }

    Verdict scan(JsonString text) {
        byte[] bytes = text.bytes();
        int end = text.end();
        int at = text.start();
        long state = 0;
        while (at < end) {
            long takers;
            if (bytes[at] >= 0) {
                takers = ascii[bytes[at++]];
            } else {
                takers = takersOf(Utf8.codePointAt(bytes, at));
                at += Utf8.sequenceLength(bytes[at]);
                if (takers < 0) {
                    return Verdict.UNSURE;
                }
            }
            long next = first;
            for (int table = 0; table < follow.length; table += PAGE) {
                next |= follow[table + (int) (state & 0xFF)];
                state >>>= Byte.SIZE;
            }
            state = next & takers;
            if ((state & last) != 0) {
                return found;
            }
        }
        return Verdict.NO_MATCH;
    }

    private long takersOf(int codePoint) {
        long[] page = pages[codePoint / PAGE];
        if (page == null) {
            page = new long[PAGE];
            pages[codePoint / PAGE] = page;
        }
        if (page[codePoint % PAGE] == 0) {
            page[codePoint % PAGE] = classify(codePoint) + 1;
        }
        return page[codePoint % PAGE] - 1;
    }

    private long classify(int codePoint) {
        if (ignoresCase && hasIrregularCase(codePoint)) {
            return IRREGULAR;
        }
        byte[] bytes = Character.toString(codePoint).getBytes(UTF_8);
        long takers = 0;
        for (int position = 0; position < characters.length; position++) {
            takers |= characters[position].matcher(bytes).match(0, bytes.length, Option.NONE) > 0 ? 1L << position : 0;
        }
        return takers;
    }

    /** Whether a change of case alters the character's length in bytes, as for the long s, or its number. */
    private static boolean hasIrregularCase(int codePoint) {
        String character = Character.toString(codePoint);
        String lower = character.toLowerCase(Locale.ROOT);
        String upper = lower.toUpperCase(Locale.ROOT);
        int length = character.getBytes(UTF_8).length;
        return upper.length() != character.length()
                || lower.getBytes(UTF_8).length != length
                || upper.getBytes(UTF_8).length != length;
    }
}
