package dev.decant.source.paging;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code paging} option, checked and with its defaults filled in. Immutable. */
public final class Paging {
    /** The keys that the option takes. */
    public static final List<String> KEYS =
            List.of("style", "records", "total", "next", "size", "cap", "start", "param", "size-param");

    /** The ways in which an API is asked for its next page, with the usual names of their parameters. */
    enum Style {
        OFFSET("offset", "limit"),
        PAGE("page", "per_page"),
        CURSOR("cursor", "limit"),
        LINK("", "per_page");

        private final String parameter;
        private final String sizeParameter;

        Style(String parameter, String sizeParameter) {
            this.parameter = parameter;
            this.sizeParameter = sizeParameter;
        }
    }

    static final long NO_CAP = Long.MAX_VALUE;

    final Style style;
    final @Nullable PagePath records;
    final @Nullable PagePath total;
    final @Nullable PagePath next;
    /** Zero leaves it to the API. */
    final long size;

    final long cap;
    final long start;
    final boolean startIsGiven;
    final String parameter;
    final String sizeParameter;

    private Paging(Map<String, String> settings) {
        this.style = styleOf(settings.getOrDefault("style", ""));
        this.records = pathOf(settings, "records");
        this.total = pathOf(settings, "total");
        this.next = pathOf(settings, "next");
        this.size = numberOf(settings, "size", 1, 0);
        this.cap = numberOf(settings, "cap", 1, NO_CAP);
        this.start = numberOf(settings, "start", 0, style == Style.PAGE ? 1 : 0);
        this.startIsGiven = settings.containsKey("start");
        this.parameter = settings.getOrDefault("param", style.parameter);
        this.sizeParameter = settings.getOrDefault("size-param", style.sizeParameter);
        if (style == Style.CURSOR && next == null) {
            throw DecantException.usage(
                    "paging by cursor must know where a page holds its cursor", "add it, as in next=.next_cursor");
        }
        if (settings.getOrDefault("records", "").matches("(?s).*\\bselect\\s*\\(.*")
                && style != Style.CURSOR
                && style != Style.LINK) {
            throw DecantException.usage(
                    "paging counts its records to find the next page and the end, so records cannot select among them",
                    "move the select to --jq");
        }
        if (next != null && (style == Style.OFFSET || style == Style.PAGE)) {
            throw DecantException.usage(
                    "paging by offset or page has no use for next", "remove it, or change the style");
        }
    }

    /**
     * Reads the option.
     *
     * @throws DecantException if a key or a value is wrong
     */
    public static Paging of(Map<String, String> settings) {
        for (String key : settings.keySet()) {
            if (!KEYS.contains(key)) {
                throw DecantException.usage(
                        "paging has no key '" + key + "'",
                        Spelling.closest(key, KEYS)
                                .map(closest -> "did you mean " + closest + "?")
                                .orElse("its keys are " + String.join(", ", KEYS)));
            }
        }
        return new Paging(settings);
    }

    private static Style styleOf(String name) {
        for (Style style : Style.values()) {
            if (style.name().equals(name.toUpperCase(Locale.ROOT))) {
                return style;
            }
        }
        throw DecantException.usage(
                name.isEmpty() ? "paging needs a style" : "paging has no style '" + name + "'",
                "set style to offset, page, cursor or link");
    }

    private static @Nullable PagePath pathOf(Map<String, String> settings, String key) {
        String program = settings.get(key);
        return program == null ? null : new PagePath(key, program);
    }

    private static long numberOf(Map<String, String> settings, String key, long least, long otherwise) {
        String text = settings.get(key);
        if (text == null) {
            return otherwise;
        }
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) < least) {
            throw DecantException.usage(
                    "paging's " + key + " cannot be '" + text + "'", "give a whole number from " + least + " up");
        }
        return Long.parseLong(text);
    }
}
