package dev.decant.error;

import java.io.Serializable;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Where in the user's data or configuration something is. Empty names and zeros stand for parts that are not known.
 *
 * @param input the file, URL or table
 * @param member the path inside an archive
 * @param line counted from 1
 * @param column counted from 1
 */
public record Place(String input, String member, long line, int column) implements Serializable {
    public static final Place NOWHERE = of("");

    public static Place of(String input) {
        return new Place(input, "", 0, 0);
    }

    /** Descends into an archive; the members of nested archives are joined by {@code !}. */
    public Place inMember(String name) {
        return new Place(input, member.isEmpty() ? name : member + "!" + name, 0, 0);
    }

    public Place at(long atLine) {
        return at(atLine, 0);
    }

    public Place at(long atLine, int atColumn) {
        return new Place(input, member, atLine, atColumn);
    }

    /** The input and its member as one name. */
    public String name() {
        return member.isEmpty() ? input : input + "!" + member;
    }

    /** Puts this place before a sentence about it. */
    public String describe(String sentence) {
        String place = toString();
        return place.isEmpty() ? sentence : place + ": " + sentence;
    }

    /** Written out, since Java takes many milliseconds to link a record's own, and every run would wait for that. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place that
                && input.equals(that.input)
                && member.equals(that.member)
                && line == that.line
                && column == that.column;
    }

    @Override
    public int hashCode() {
        return Objects.hash(input, member, line, column);
    }

    @Override
    public String toString() {
        StringJoiner parts = new StringJoiner(", ");
        if (!input.isEmpty()) {
            parts.add(input);
        }
        if (!member.isEmpty()) {
            parts.add("member " + member);
        }
        if (line > 0) {
            parts.add("line " + line);
        }
        if (column > 0) {
            parts.add("column " + column);
        }
        return parts.toString();
    }
}
