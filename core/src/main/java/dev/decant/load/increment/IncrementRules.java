package dev.decant.load.increment;

import dev.decant.error.DecantException;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.IncrementOptions;
import dev.decant.options.SourceOptions;
import dev.decant.options.TableOptions;
import dev.decant.source.database.Watermark;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses the options of an increment that would lose or double rows. */
public final class IncrementRules {
    private static final Pattern MARGIN = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?([smhd]?)");
    private static final Map<String, Long> SECONDS = Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);
    private static final Pattern DATED_PARAMETER = Pattern.compile("[?&]([^?&=]+)=[^&]*\\$\\{\\s*date\\b");
    private static final Pattern LOWER_BOUND = Pattern.compile(
            "(?i)since|after|gte?\\b|(updated|modified|changed).*(min|from)|(min|from).*(updated|modified|changed)");

    private IncrementRules() {}

    public static void validate(TableOptions options) {
        IncrementOptions increment = options.increment;
        Mode mode = options.commit.mode;
        if (mode != Mode.MERGE && (increment.deletes || increment.deleteWhen != null || increment.history)) {
            throw DecantException.usage(
                    "--deletes, --delete-when and --history need --mode merge",
                    "add it, with the --key that identifies a row");
        }
        if (increment.since != null) {
            validateSince(options);
        } else if (increment.sinceStart != null || increment.lookback != null) {
            throw DecantException.usage(
                    "--since-start and --lookback need --since", "name the column to follow with it");
        }
        if (mode != Mode.MERGE && mode != Mode.REPLACE) {
            refuseOpenDays(options.source);
        }
        if (increment.deletes) {
            validateDeletes(options);
        }
    }

    /** The first value, if one is given. */
    static @Nullable Watermark start(IncrementOptions options) {
        Watermark start = options.sinceStart == null ? null : Watermark.tryParse(options.sinceStart);
        if (start == null && options.sinceStart != null) {
            throw DecantException.usage(
                    "--since-start cannot be " + options.sinceStart,
                    "write a number, 2024-01-31 or 2024-01-31T12:00:00Z");
        }
        return start;
    }

    /** Goes back from a mark by the {@code lookback}. */
    static Watermark withMargin(Watermark mark, IncrementOptions options) {
        if (options.lookback == null) {
            return mark;
        }
        Matcher margin = margin(options.lookback);
        Long seconds = SECONDS.get(margin.group(2));
        if (mark.isTime() != (seconds != null)) {
            throw DecantException.usage(
                    "--lookback " + options.lookback + " does not suit the column " + options.since,
                    mark.isTime() ? "give it a unit: s, m, h or d" : "write a plain number, in the column's own unit");
        }
        BigDecimal amount = new BigDecimal(margin.group(1));
        return mark.minus(
                seconds == null
                        ? amount
                        : amount.multiply(BigDecimal.valueOf(seconds)).movePointRight(6));
    }

    private static Matcher margin(String text) {
        Matcher margin = MARGIN.matcher(text);
        if (!margin.matches()) {
            throw DecantException.usage(
                    "--lookback cannot be " + text, "write it as in 90s, 15m, 1h or 3d, or as a number");
        }
        return margin;
    }

    private static void validateSince(TableOptions options) {
        if (options.commit.mode != Mode.MERGE && options.commit.mode != Mode.APPEND) {
            throw DecantException.usage(
                    "--since needs --mode merge or append",
                    "choose merge for the latest row of each key, or append for every version that is read");
        } else if (options.source.links != null) {
            throw DecantException.usage(
                    "--since and --links do not go together",
                    "remove --since: files that are loaded are skipped anyway");
        }
        start(options.increment);
        if (options.increment.lookback != null) {
            margin(options.increment.lookback);
        }
    }

    private static void validateDeletes(TableOptions options) {
        boolean hasProgram = options.jq.program != null || options.jq.file != null || options.sql.isGiven();
        if (options.source.missing != SourceOptions.Missing.FAIL) {
            throw DecantException.usage(
                    "--deletes would remove the rows of an input that --missing passes over", "remove one of them");
        } else if (options.increment.since == null && options.commit.maxRejects != null) {
            throw DecantException.usage(
                    "--deletes would take a rejected row for a deleted one", "remove --max-rejects");
        } else if (options.increment.since != null && hasProgram) {
            throw DecantException.usage(
                    "with --since, --deletes asks the database for its keys, which --jq or --sql may change",
                    "shape the rows with --query, or in a model");
        }
    }

    /** A request for all that has changed since a day, with no end, is no request for that day. */
    private static void refuseOpenDays(SourceOptions source) {
        for (String from : source.from) {
            StringBuilder request = new StringBuilder(from);
            source.params.forEach((name, value) ->
                    request.append('&').append(name).append('=').append(value));
            List<String> dated = !from.contains("${") && source.params.isEmpty()
                    ? List.of()
                    : DATED_PARAMETER
                            .matcher(request)
                            .results()
                            .map(match -> match.group(1))
                            .toList();
            if (dated.size() == 1 && LOWER_BOUND.matcher(dated.get(0)).find()) {
                throw DecantException.usage(
                        dated.get(0) + "=${date} asks for every later day too, so catching up would double rows",
                        "write " + dated.get(0)
                                + "=${since}, with --since COLUMN and --since-start; or end the range with a second parameter, or use --mode merge");
            }
        }
    }
}
