package dev.decant.server.dashboard;

import dev.decant.report.Words;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One page of a long list. The address holds its number, from 1, under a parameter.
 *
 * @param noun what the list counts, in the singular
 */
record Pager(String parameter, String noun, long total, int size, long page) {
    /** A number that is out of range gives the nearest page, since the list may have shrunk. */
    static Pager of(String parameter, String noun, long total, int size, UnaryOperator<@Nullable String> address) {
        String wanted = address.apply(parameter);
        long page = wanted != null && wanted.matches("\\d{1,18}") ? Long.parseLong(wanted) : 1;
        return new Pager(parameter, noun, total, size, Math.max(1, Math.min(page, (total + size - 1) / size)));
    }

    /** The position of its first item, from 0. */
    long start() {
        return (page - 1) * size;
    }

    long end() {
        return Math.min(total, start() + size);
    }

    <T> List<T> cut(List<T> all) {
        return all.subList((int) start(), (int) end());
    }

    boolean isNeeded() {
        return total > size;
    }

    long last() {
        return (total + size - 1) / size;
    }

    long previous() {
        return Math.max(1, page - 1);
    }

    long next() {
        return Math.min(last(), page + 1);
    }

    boolean atFirst() {
        return page == 1;
    }

    boolean atLast() {
        return page == last();
    }

    /** Such as "26–50 of 1,200 rows". */
    String extent() {
        return (isNeeded() ? Formats.number(start() + 1) + "–" + Formats.number(end()) + " of " : "")
                + Words.count(total, noun);
    }
}
