package dev.decant.googlesql;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's query, and the names and strings that were taken out of it before parsing. */
final class Script {
    final TypeLookup types;

    /** The project in which the query has first named each table. */
    final Map<TableName, String> projects = new HashMap<>();

    private final String text;
    private final Place place;
    private final List<Name> names = new ArrayList<>();

    Script(String text, Place place) {
        this(text, place, TypeLookup.NONE);
    }

    Script(String text, Place place, TypeLookup types) {
        this.types = types;
        this.text = text;
        this.place = place;
    }

    String text() {
        return text;
    }

    /** Gives a word to stand for the name, which is no keyword in any dialect. */
    String keep(Name name) {
        names.add(name);
        return "w" + (names.size() - 1);
    }

    /** The name for which a word stands. */
    Name name(String word) {
        if (!word.matches("w\\d+")) {
            throw refusal(word.replaceAll("'w\\d+'", "a string in place of a name"));
        }
        return names.get(Integer.parseInt(word.substring(1)));
    }

    DecantException mistake(int offset, String reason, String remedy) {
        long line = text.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count()
                + 1;
        Place query = place.input().isEmpty() ? Place.of("the query") : place;
        // A place that has a line already is the query's own in a larger file.
        Place at = place.line() > 0 ? place : query.at(line, offset - text.lastIndexOf('\n', offset - 1));
        return DecantException.usage(at, reason, remedy);
    }

    DecantException refusal(int offset, String what) {
        DecantException unplaced = refusal(what);
        return mistake(offset, unplaced.reason(), unplaced.remedy());
    }

    DecantException refusal(String what) {
        return DecantException.usage(
                place,
                "--dialect bigquery does not translate " + what,
                "write it another way, use DuckDB's own SQL, or run it with --engine bigquery://PROJECT/DATASET");
    }
}
