package dev.decant.jq.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a valid pattern as Glushkov's automaton: a position for each piece that matches one character, and for each
 * the set of positions that may follow. What only narrows a match, such as {@code \b}, is passed over.
 */
final class AutomatonParser {
    private static final Pattern ONE_CHARACTER = Pattern.compile(
            "\\\\[dDwWsStnrf\\p{Punct} ]|\\\\[pP]\\{[^}]*}|\\[\\^?+]?+(?:\\[:\\^?[a-z]+:]|\\\\[^QEc]|[^\\[\\]\\\\])*+]|[^\\\\\\[(){|*+?^$]");
    private static final Pattern ASSERTION = Pattern.compile("[$^]|\\\\[bBAzZ]");
    private static final Pattern GROUP = Pattern.compile("\\((?:\\?:|\\?<\\w+>|(?![?*]))");
    private static final Pattern REPEAT = Pattern.compile("(?:[?*+]|\\{(\\d{1,2})(,(\\d{1,2})?)?})\\??");
    private static final Part NOTHING = new Part(0, 0, true);
    private static final int MAX_PARTS = 1000;

    /** The positions that a piece of the pattern may start and end with, and whether it may be empty. */
    record Part(long first, long last, boolean optional) {}

    /** The pattern of each position. */
    final List<String> characters = new ArrayList<>();

    final long[] follow = new long[Long.SIZE];
    final Part whole;

    /** Whether nothing was passed over. */
    boolean exact = true;

    private final String pattern;
    private int at;
    private int parts;
    private boolean refused;

    AutomatonParser(String pattern) {
        this.pattern = pattern;
        this.whole = alternatives();
    }

    /** Whether the pattern is small and plain enough to have been understood. */
    boolean succeeded() {
        return !refused && at == pattern.length();
    }

    private Part alternatives() {
        Part either = sequence();
        while (!refused && pattern.startsWith("|", at)) {
            at++;
            Part other = sequence();
            either = new Part(either.first | other.first, either.last | other.last, either.optional || other.optional);
        }
        return either;
    }

    private Part sequence() {
        Part sequence = NOTHING;
        while (!refused && at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
            sequence = join(sequence, repetition());
        }
        return sequence;
    }

    private Part repetition() {
        int start = at;
        Part single = single();
        Matcher repeat = matcher(REPEAT);
        if (!repeat.lookingAt()) {
            return single;
        }
        char mark = pattern.charAt(at);
        boolean endless = mark == '{' ? repeat.group(2) != null && repeat.group(3) == null : mark != '?';
        int least = mark == '{' ? Integer.parseInt(repeat.group(1)) : mark == '+' ? 1 : 0;
        int copies = repeat.group(3) != null ? Integer.parseInt(repeat.group(3)) : Math.max(1, least);
        // To the engine, a count that falls is possessive, and a fixed one before a question mark may be optional.
        refused |= copies < Math.max(1, least)
                || (mark == '{'
                        && repeat.group(2) == null
                        && (least == 0 || repeat.group().endsWith("?")));
        Part repeated = NOTHING;
        for (int copy = 0; copy < copies && !refused; copy++) {
            if (copy > 0) {
                at = start;
                single = single();
            }
            if (endless && copy == copies - 1) {
                link(single.last, single.first);
            }
            repeated = join(repeated, new Part(single.first, single.last, single.optional || copy >= least));
        }
        at = repeat.end();
        return repeated;
    }

    private Part single() {
        Matcher token = matcher(ONE_CHARACTER);
        if (++parts > MAX_PARTS || characters.size() == Long.SIZE) {
            refused = true;
        } else if (token.lookingAt()) {
            at = token.end();
            long position = 1L << characters.size();
            characters.add(token.group());
            return new Part(position, position, false);
        } else if (token.usePattern(ASSERTION).lookingAt()) {
            at = token.end();
            exact = false;
        } else if (token.usePattern(GROUP).lookingAt()) {
            at = token.end();
            Part group = alternatives();
            at = Math.min(pattern.length(), at + 1);
            return group;
        } else {
            refused = true;
        }
        return NOTHING;
    }

    private Part join(Part left, Part right) {
        link(left.last, right.first);
        return new Part(
                left.first | (left.optional ? right.first : 0),
                right.last | (right.optional ? left.last : 0),
                left.optional && right.optional);
    }

    private void link(long from, long to) {
        for (long rest = from; rest != 0; rest &= rest - 1) {
            follow[Long.numberOfTrailingZeros(rest)] |= to;
        }
    }

    private Matcher matcher(Pattern token) {
        return token.matcher(pattern).region(at, pattern.length());
    }
}
