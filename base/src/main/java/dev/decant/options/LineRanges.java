package dev.decant.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A choice of line numbers, counted from 1, written as {@code 6..}, {@code 12..72}, {@code 1,3..} or {@code ..-2}. */
@SuppressWarnings("serial") // Its collections are the JDK's own, which are serializable.
public final class LineRanges implements Serializable {
    private static final long END = Long.MAX_VALUE;

    private record Range(long first, long last) implements Serializable {
        @Override
        public String toString() {
            return first == last ? Long.toString(first) : first + ".." + (last == END ? "" : last);
        }
    }

    private final List<Range> ranges;

    private final int leftAtEnd;

    private LineRanges(List<Range> ranges, int leftAtEnd) {
        this.ranges = ranges;
        this.leftAtEnd = leftAtEnd;
    }

    /** Returns the choice of every line. */
    public static LineRanges all() {
        return new LineRanges(List.of(new Range(1, END)), 0);
    }

    /** Returns how many of the last lines are left out, whatever {@link #contains} says of them. */
    public int leftAtEnd() {
        return leftAtEnd;
    }

    /** Returns this choice less its input's last lines, for use in a remedy. */
    public LineRanges withoutLast(int count) {
        return new LineRanges(ranges, count);
    }

    public boolean contains(long line) {
        for (Range range : ranges) {
            if (line >= range.first && line <= range.last) {
                return true;
            }
        }
        return false;
    }

    /** Returns the highest chosen line, or {@code Long.MAX_VALUE} when the choice runs to the end. */
    public long last() {
        return ranges.stream().mapToLong(Range::last).max().orElse(0);
    }

    /** Returns this choice less the lines from {@code first} to {@code last}, for use in a remedy. */
    public LineRanges without(long first, long last) {
        List<Range> rest = new ArrayList<>();
        for (Range range : ranges) {
            if (range.first < first) {
                rest.add(new Range(range.first, Math.min(range.last, first - 1)));
            }
            if (range.last > last) {
                rest.add(new Range(Math.max(range.first, last + 1), range.last));
            }
        }
        return new LineRanges(rest, last == END ? 0 : leftAtEnd);
    }

    @Override
    public String toString() {
        String text = ranges.stream().map(Range::toString).collect(Collectors.joining(","));
        return leftAtEnd == 0 ? text : (text.equals("1..") ? ".." : text) + (-1 - leftAtEnd);
    }

    /** Parses the value of {@code --lines}. */
    public static final class Converter implements ITypeConverter<LineRanges> {
        @Override
        public LineRanges convert(String text) {
            List<Range> ranges = new ArrayList<>();
            Matcher fromEnd = Pattern.compile("(?<=\\.\\.)-([1-9]\\d{0,3}) *$").matcher(text);
            int leftAtEnd = fromEnd.find() ? Integer.parseInt(fromEnd.group(1)) - 1 : 0;
            for (String part : fromEnd.replaceFirst("").split(",", -1)) {
                ranges.add(range(part.strip()));
            }
            return new LineRanges(ranges, leftAtEnd);
        }

        private static Range range(String text) {
            Matcher bounds =
                    Pattern.compile("(\\d{1,18})?(\\.\\.(\\d{1,18})?)?").matcher(text);
            if (!text.isEmpty() && bounds.matches()) {
                long first = bounds.group(1) == null ? 1 : Long.parseLong(bounds.group(1));
                long openEnd = bounds.group(2) == null ? first : END;
                long last = bounds.group(3) == null ? openEnd : Long.parseLong(bounds.group(3));
                if (first >= 1 && last >= first) {
                    return new Range(first, last);
                }
            }
            throw new TypeConversionException(
                    "'" + text + "' is not a range of lines, counted from 1, such as 6.., 12..72 or ..-2");
        }
    }
}
